//! Arguments, wiring and exit codes. Each subcommand has a file, with its `Args` and its `run`.

mod answer;
mod audit;
mod check;
mod completions;
mod count;
mod course;
mod doctor;
mod exit;
mod export;
mod grade;
mod gradescope;
mod history;
mod init;
mod judging;
mod kit;
mod man;
mod marker;
mod merge;
mod opps;
mod ops;
mod play;
mod progress;
mod publish;
mod replay;
mod report;
mod rules;
mod run;
mod selfplay;
mod serve;
mod snapshot;
mod solve;
mod teach;
mod tree;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use exit::Outcome;

/// An autograder and reference engine for two tic-tac-toe assignments.
#[derive(Parser)]
#[command(name = "tictac", version)]
struct Cli {
    #[command(subcommand)]
    command: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Check one submission, and explain what is wrong with it
    Check(check::Args),
    /// Play one game with a program that could not be read, and get its tictac.yaml
    Teach(teach::Args),
    /// Grade a class into a results folder
    Grade(grade::Args),
    /// Rescore a results folder or judge its tapes again, without running anything
    Report(report::Args),
    /// Show what a submission printed and was typed when it was graded
    Replay(replay::Args),
    /// Show every mark, override and regrade, with who made it and why
    History(history::Args),
    /// Join the marks given on other copies of a results folder
    Merge(merge::Args),
    /// Turn a results folder into a gradebook, feedback files or cleaned sources
    Export(export::Args),
    /// Build an autograder zip for Gradescope
    Gradescope(gradescope::Args),
    /// Serve the simulator, and the marking desk of a results folder, on this machine
    Serve(serve::Args),
    /// Run a suite through any ready program
    Run(run::Args),
    /// Write a built-in suite out, to edit
    Init(init::Args),
    /// Write the kit that students check their work with, without anything hidden
    Publish(publish::Args),
    /// Print a suite's rules and a worked example, for pasting into the handout
    Rules(rules::Args),
    /// Check, update, review or prune a suite's golden outputs
    Snapshot(snapshot::Args),
    /// List the known mistakes that a suite catches, and those that it misses
    Audit(audit::Args),
    /// Show what this machine can build, run and contain
    Doctor(doctor::Args),
    /// Give the opps heuristic's arrays and move for a board
    Opps(opps::Args),
    /// Give a board's value and every optimal move
    Solve(solve::Args),
    /// Print a board's labelled minimax or alpha-beta tree
    Tree(tree::Args),
    /// Count the positions and the nodes of the minimax and alpha-beta trees
    Count(count::Args),
    /// Print the opps heuristic's game against itself
    Selfplay(selfplay::Args),
    /// Count the operations of the opps handout's array and list methods
    Ops(ops::Args),
    /// Play against a handout's reference program
    Play(play::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Print or install the manual pages
    Man(man::Args),
}

pub fn main() -> ExitCode {
    let exit = dispatch(Cli::parse().command).unwrap_or_else(|failure| failure.report());
    ExitCode::from(exit.code())
}

fn dispatch(command: Task) -> Outcome {
    match command {
        Task::Check(args) => check::run(args),
        Task::Teach(args) => teach::run(args),
        Task::Grade(args) => grade::run(args),
        Task::Report(args) => report::run(args),
        Task::Replay(args) => replay::run(args),
        Task::History(args) => history::run(args),
        Task::Merge(args) => merge::run(args),
        Task::Export(args) => export::run(args),
        Task::Gradescope(args) => gradescope::run(args),
        Task::Serve(args) => serve::run(args),
        Task::Run(args) => run::run(args),
        Task::Init(args) => init::run(args),
        Task::Publish(args) => publish::run(args),
        Task::Rules(args) => rules::run(args),
        Task::Snapshot(args) => snapshot::run(args),
        Task::Audit(args) => audit::run(args),
        Task::Doctor(args) => doctor::run(args),
        Task::Opps(args) => opps::run(args),
        Task::Solve(args) => solve::run(args),
        Task::Tree(args) => tree::run(args),
        Task::Count(args) => count::run(args),
        Task::Selfplay(args) => selfplay::run(args),
        Task::Ops(args) => ops::run(args),
        Task::Play(args) => play::run(args),
        Task::Completions(args) => completions::run(args, Cli::command()),
        Task::Man(args) => man::run(args, Cli::command()),
    }
}
