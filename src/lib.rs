//! An autograder and reference engine for two university tic-tac-toe assignments.
//!
//! The command line and its JSON are the interface. The library exposes little, because whatever it exposes must keep
//! working in every later release.

mod assignment;
mod batch;
mod cli;
mod drive;
mod engine;
mod evidence;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod grade;
mod gradebook;
mod process;
mod record;
mod report;
mod submission;
mod suite;
mod tape;
mod text;
mod transcript;
mod web;

#[doc(hidden)]
pub use engine::benchmarks as engine_benchmarks;

/// Runs the `tictac` command line on this process's arguments.
pub fn main() -> std::process::ExitCode {
    process::become_launcher_if_asked();
    cli::main()
}

/// Settings for a property test that draws the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(3);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
