//! Arguments, wiring and exit codes. Each subcommand has a file, with its `Args` and its `run`.

mod exit;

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
}

pub fn main() -> ExitCode {
    let exit = dispatch(Cli::parse().command).unwrap_or_else(|failure| failure.report());
    ExitCode::from(exit.code())
}

fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Doctor => Ok(Exit::Success),
    }
}
