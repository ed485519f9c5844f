//! Arguments, wiring and exit codes. Each subcommand has a file, with its `Args` and its `run`.

mod answer;
mod count;
mod exit;
mod opps;
mod ops;
mod play;
mod selfplay;
mod solve;
mod tree;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::{Exit, Outcome};

/// An autograder and reference engine for two tic-tac-toe assignments.
#[derive(Parser)]
#[command(name = "tictac", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show what this machine can build, run and contain
    Doctor,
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
}

pub fn main() -> ExitCode {
    let exit = dispatch(Cli::parse().command).unwrap_or_else(|failure| failure.report());
    ExitCode::from(exit.code())
}

fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Doctor => Ok(Exit::Success),
        Command::Opps(args) => opps::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Tree(args) => tree::run(args),
        Command::Count(args) => count::run(args),
        Command::Selfplay(args) => selfplay::run(args),
        Command::Ops(args) => ops::run(args),
        Command::Play(args) => play::run(args),
    }
}
