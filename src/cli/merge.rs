//! `tictac merge`: joins the marks that were given on copies of a results folder.

use std::path::PathBuf;

use super::answer::{tell, warn};
use super::exit::{Exit, Outcome};
use super::marker::MarkerArg;
use crate::batch::MarkBook;
use crate::text::{counted, one_line};

#[derive(clap::Args)]
#[command(after_help = "The copies are only read. The order does not matter, and merging one twice changes nothing.

Examples:
  tictac merge results laptop-b/results journal-from-c.jsonl")]
pub struct Args {
    /// The results folder that takes the marks
    output: PathBuf,
    /// Copies of that folder, or their journal.jsonl
    #[arg(required = true)]
    copies: Vec<PathBuf>,
    #[command(flatten)]
    marker: MarkerArg,
}

pub fn run(args: Args) -> Outcome {
    let folder = args.marker.in_folder(&args.output);
    folder.graded()?;
    let (_lock, manifest) = (folder.lock()?, folder.graded()?);
    let mut book = MarkBook::open(&folder, &manifest)?;
    for (copy, count) in args.copies.iter().zip(book.merge(&args.copies)?) {
        tell(&format!("{}: {}.\n", one_line(&copy.display().to_string()), counted(count, "new change")));
    }
    book.notices.iter().for_each(|notice| warn(notice));
    let results = super::report::publish(&folder, &manifest, "`tictac merge`")?;
    match results.submissions.iter().map(|result| result.disputed_marks.len()).sum() {
        0 => Ok(Exit::Success),
        count => {
            tell(&format!(
                "To settle, at the desk or in marks.csv: {}. The notices show each side.\n",
                counted(count, "conflict")
            ));
            Ok(Exit::NeedsReview)
        }
    }
}
