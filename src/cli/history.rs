//! `tictac history`: the journal of a results folder.

use std::path::PathBuf;

use super::answer::{print, print_json, warn};
use super::exit::Outcome;
use crate::batch::{Folder, MarkBook};
use crate::report;
use crate::text::Problem;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac history results
  tictac history results 48213 --json")]
pub struct Args {
    /// A results folder
    output: PathBuf,
    /// A submission's id [default: the whole class]
    submission: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let folder = Folder::at(&args.output);
    let book = MarkBook::open(&folder, &folder.graded()?)?;
    book.notices.iter().for_each(|notice| warn(notice));
    let changes = args.submission.as_ref().map_or_else(|| book.history(), |id| book.history_of(id));
    if let Some(id) = args.submission.filter(|id| changes.is_empty() && !book.manifest.ids.contains(id)) {
        return Err(
            Problem::in_file(&args.output, format!("there is no submission `{id}`; grades.csv lists them")).into()
        );
    }
    if args.json {
        print_json(&serde_json::json!({"version": 1, "changes": changes}))
    } else {
        print(&report::history(&changes))
    }
}
