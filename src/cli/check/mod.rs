//! `tictac check`: one submission, for its author.

mod checker;
mod watch;

pub use checker::Args;

use super::exit::Outcome;
use checker::Checker;

pub fn run(args: Args) -> Outcome {
    let checker = Checker::new(args)?;
    crate::process::catch_interrupts();
    if checker.args.watch { watch::run(&checker) } else { Ok(checker.check(&checker.read()?)?.0) }
}
