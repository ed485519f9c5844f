//! What the subcommands share: reading a board that can be searched, and printing an answer.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::exit::{Exit, Outcome};
use crate::assignment::read_rules;
use crate::engine::{Horizon, solvable};
use crate::game::{Board, Mark, Position, SmallBoard, board_file};
use crate::suite::{Source, Variant};
use crate::text::Problem;

#[derive(clap::Args)]
pub struct VariantArg {
    /// Go by this suite's rules [default: the handouts']
    #[arg(short = 'a', long = "assignment", visible_alias = "suite", value_name = "SUITE")]
    suite: Option<String>,
}

impl VariantArg {
    pub fn read(&self) -> Result<Variant, Problem> {
        let Some(suite) = &self.suite else { return Ok(Variant::default()) };
        Ok(read_rules(&Source::find(suite)?.1)?.variant())
    }

    /// The empty board of the suite's first case, or else 3x3.
    pub fn empty_board(&self) -> Result<Position, Problem> {
        let boards = self.suite.as_ref().map(|suite| Source::find(suite)?.1.boards()).transpose()?.unwrap_or_default();
        Ok(boards.first().map_or(Position::start(3), |first| Position::new(Board::blank(first.shape()), Mark::X)))
    }
}

/// Reads a board file whose game has a value under these rules.
pub fn read_searchable(path: &Path, variant: &Variant) -> Result<(Position, SmallBoard), Problem> {
    let position = board_file::read(path)?.under(variant.game);
    let board = solvable(&position, variant.horizon().as_ref()).map_err(|cause| Problem::in_file(path, cause))?;
    Ok((position, board))
}

pub fn print(text: &str) -> Outcome {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()?;
    Ok(Exit::Success)
}

/// Prints for a person, in colour where that suits. The work goes on, and keeps its exit code, if nobody is reading.
pub fn tell(text: &str) {
    let mut out = anstream::stdout().lock();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

/// Like [`tell`], on standard error.
pub fn warn(line: &str) {
    let _ = writeln!(anstream::stderr(), "warning: {}", crate::text::one_line(line));
}

pub fn print_json(value: &impl Serialize) -> Outcome {
    print(&(serde_json::to_string(value).map_err(io::Error::from)? + "\n"))
}

/// What a value for X means.
pub fn meaning(value: i32, board: SmallBoard, horizon: Option<&Horizon>) -> String {
    match horizon {
        Some(horizon) if value.abs() < horizon.win(board) => format!("the evaluation at depth {}", horizon.depth),
        _ => ["O wins", "a draw", "X wins"][(value.signum() + 1) as usize].to_owned(),
    }
}

/// A board file for the opps heuristic.
pub fn read_square(path: &Path) -> Result<Position, Problem> {
    let position = board_file::read(path)?;
    position.board.check_square().map_err(|cause| Problem::in_file(path, cause))?;
    Ok(position)
}
