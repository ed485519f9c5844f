//! `tictac solve`: a position's value and its optimal moves.

use std::path::PathBuf;

use super::answer::{VariantArg, meaning, print, print_json, read_searchable};
use super::exit::Outcome;
use crate::engine::solver::{Solution, solve};
use crate::game::Square;
use crate::text::Problem;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac solve start.board
  tictac solve start.board --json
  tictac solve start.board -a course/cases/minimax")]
pub struct Args {
    /// A board file: the size, or the rows and columns, the player to move, then the rows
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: VariantArg,
}

pub fn run(args: Args) -> Outcome {
    let variant = args.variant.read()?;
    let ((position, small), horizon) = (read_searchable(&args.file, &variant)?, variant.horizon());
    let solution = horizon.as_ref().map(|horizon| horizon.solve(small, position.mover)).or_else(|| solve(&position));
    let solution = solution.ok_or_else(|| Problem::in_file(&args.file, "the board is too large to solve"))?;
    if args.json {
        return print_json(&solution);
    }
    let Solution { value, optimal } = solution;
    let moves = if optimal.is_empty() { "none, because the game is over".to_owned() } else { Square::list(&optimal) };
    let board = position.board.rows('-', " ").join("\n");
    print(&format!(
        "{} to move:\n{board}\nvalue: {value} ({})\noptimal: {moves}\n",
        position.mover,
        meaning(value, small, horizon.as_ref())
    ))
}
