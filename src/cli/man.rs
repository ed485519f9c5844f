//! `tictac man`: manual pages, made from the same text as `--help`.

use std::path::PathBuf;

use super::exit::Outcome;
use crate::text::{self, Problem};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac man | man -l -
  tictac man -o ~/.local/share/man/man1")]
pub struct Args {
    /// Write a page for tictac and one for each subcommand into this folder, and print none
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, command: clap::Command) -> Outcome {
    let command = command.disable_help_subcommand(true);
    let Some(folder) = args.output else {
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page)?;
        return super::answer::print(&String::from_utf8_lossy(&page));
    };
    std::fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(command, &folder))
        .map_err(|error| Problem::unwritten(&folder, error))?;
    super::answer::print(&format!("Wrote the manual pages to {}.\n", text::one_line(&folder.display().to_string())))
}
