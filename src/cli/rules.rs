//! `tictac rules`: a suite's rules in words, for its handout.

use super::exit::Outcome;
use super::judging::SuiteArg;
use crate::assignment::Exam;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac rules -a course/cases/opps > rules.md")]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArg,
}

pub fn run(args: Args) -> Outcome {
    super::answer::print(&Exam::open_stored(&args.suite.name)?.assignment.rules_in_words())
}
