//! `tictac publish`: the kit that an instructor hands out.

mod contents;
mod secrets;

use std::path::PathBuf;

use super::answer::{tell, warn};
use super::exit::{Exit, Outcome};
use super::judging::{self, SuiteArg};
use crate::assignment::Exam;
use crate::batch::bundles;
use crate::text::{self, Problem, counted};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac publish -a course/cases/opps -o kit
  tictac publish -a course/cases/minimax -o kit --binary target/dist/*")]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArg,
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Wheels, archives or programs of tictac itself, to hand out with the suite
    #[arg(long, value_name = "FILE", num_args = 1..)]
    binary: Vec<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let exam = Exam::open_stored(&args.suite.name)?;
    if judging::report_problems(&exam.suite)? != Exit::Success {
        return Err(Problem::new("nothing was written, since the suite has cases that cannot be used").into());
    }
    let binaries = args.binary.iter().map(|path| contents::binary(path)).collect::<Result<Vec<_>, _>>()?;
    let files = contents::all(&exam, binaries)?;
    let doubts =
        secrets::verify(&exam, &files).map_err(|problem| Problem::new(format!("nothing was written: {problem}")))?;
    let runs_on_github = files.iter().any(|(name, _)| contents::is_for_linux(name));
    bundles::write_folder(&args.output, files)?;
    contents::make_runnable(&args.output)?;

    doubts.iter().for_each(|doubt| warn(doubt));
    if !runs_on_github {
        warn("No --binary is for x86-64 Linux, so the kit's GitHub workflow has no tictac to run.");
    }
    let hidden = exam.suite.cases.iter().filter(|case| case.hidden).count();
    tell(&format!(
        "Wrote {}, with {}. It was checked to hold no hidden case ({hidden} left out), no seed, no reference and no rubric.\n",
        text::one_line(&args.output.display().to_string()),
        counted(exam.suite.cases.len() - hidden, "case"),
    ));
    Ok(Exit::Success)
}
