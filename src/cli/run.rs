//! `tictac run`: any program that is ready to run.

use super::exit::Outcome;
use super::judging;
use crate::assignment::Examiner;
use crate::evidence::Origin;
use crate::grade::{self, Marks};
use crate::process;
use crate::submission::Invocation;

#[derive(clap::Args)]
#[command(
    after_help = "The command runs in this folder, with limits and no sandbox. The board file is its last argument.

Examples:
  tictac run -a minimax -- python3 tictac.py
  tictac run -a opps --exact -- tictac play --player opps"
)]
pub struct Args {
    #[command(flatten)]
    suite: judging::SuiteArg,
    #[command(flatten)]
    options: judging::Options,
    /// Compare the output's text with the snapshots, for a course that fixes a format
    #[arg(long, conflicts_with = "prove")]
    exact: bool,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

pub fn run(args: Args) -> Outcome {
    let exam = args.options.open_exam(&args.suite.name)?;
    let suite = &exam.suite;
    let no_game = || crate::text::Problem::new(format!("{} is no game at a console; use `tictac check`", suite.name));
    let game = exam.assignment.console().ok_or_else(no_game)?;
    let invocation = Invocation::of_users_command(&args.command)?;
    process::catch_interrupts();
    let mut examiner = Examiner::trusting(&exam);
    examiner.proves = args.options.prove;
    let examination =
        super::progress::while_spinning("Playing", || examiner.examine_command(game, invocation, args.exact))?;

    // Only source can earn a band.
    let mut rules = args.options.rules_for(suite, &examination);
    rules.parts.retain(|rule| !rule.manual && !game.parts_needing_source().contains(&rule.id.as_str()));
    rules.bands = None;
    let result = grade::score(&args.command.join(" "), Origin::default(), &examination, &rules, &Marks::new());
    let before: Vec<String> = ["run"]
        .into_iter()
        .chain(args.exact.then_some("--exact"))
        .chain(["-a", &args.suite.name])
        .map(str::to_owned)
        .collect();
    let after = [&["--".to_owned()], &args.command[..]].concat();
    Ok(args.options.show(suite, examiner.workshop.confines.containment, result, [&before, &after])?.0)
}
