//! `tictac init`: a built-in suite, written out to edit.

use std::path::PathBuf;

use super::exit::Outcome;
use crate::suite::Source;
use crate::text::{self, Problem};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac init course -a opps")]
pub struct Args {
    /// Where to write cases/NAME and snapshots/NAME
    dir: PathBuf,
    /// The built-in suite to start from: opps, minimax or classic
    #[arg(short = 'a', long = "assignment", visible_alias = "suite", value_name = "NAME")]
    name: String,
}

pub fn run(args: Args) -> Outcome {
    let built_in = Source::built_in(&args.name)?;
    let (cases, snapshots) = (args.dir.join("cases").join(&args.name), args.dir.join("snapshots").join(&args.name));
    if let Some(taken) = [&cases, &snapshots].into_iter().find(|folder| folder.exists()) {
        return Err(Problem::in_file(taken, "this already exists, and nothing was changed").into());
    }
    let copy = Source::Folder { cases: cases.clone(), snapshots };
    for file in built_in.case_files()? {
        text::write_atomically(&copy.case_path(&file), built_in.read_case_file(&file)?)?;
    }
    for case in built_in.snapshot_names()? {
        text::write_atomically(&copy.snapshot_path(&case), built_in.snapshot_text(&case)?)?;
    }
    let folder = text::one_line(&cases.display().to_string());
    super::answer::print(&format!(
        "Wrote {folder} and its snapshots. After changing a case, run: tictac snapshot update -a {folder}\n"
    ))
}
