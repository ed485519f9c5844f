//! Who is working in a results folder, and why.

use std::path::Path;

use crate::batch::Folder;
use crate::text;

const MOST_NAME_CHARS: usize = 80;

#[derive(clap::Args)]
pub struct MarkerArg {
    /// Your name, for the journal [default: $TICTAC_MARKER, or your login]
    #[arg(long, value_name = "NAME", value_parser = name)]
    marker: Option<String>,
}

fn name(typed: &str) -> Result<String, String> {
    let is_usable = |name: &String| (1..=MOST_NAME_CHARS).contains(&name.chars().count());
    Some(text::tidy(typed)).filter(is_usable).ok_or(format!("a name has from 1 to {MOST_NAME_CHARS} characters"))
}

impl MarkerArg {
    pub fn in_folder(&self, path: &Path) -> Folder {
        self.marker.iter().fold(Folder::at(path), |folder, marker| folder.marked_by(marker))
    }
}

#[derive(clap::Args)]
pub struct RegradeArgs {
    #[command(flatten)]
    pub marker: MarkerArg,
    /// Why, for the journal's entry of each score that changes
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

impl RegradeArgs {
    /// `command` stands in for a reason.
    pub fn reason(&self, command: &str) -> String {
        self.reason.clone().unwrap_or_else(|| format!("`tictac {command}`"))
    }
}
