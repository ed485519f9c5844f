//! `tictac solve`: a position's value and its optimal moves.

use std::path::PathBuf;

use super::answer::{meaning, print, print_json, read_searchable};
use super::exit::Outcome;
use crate::engine::solver::{Solution, solve};
use crate::game::Square;
use crate::text::Problem;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac solve start.board
  tictac solve start.board --json")]
pub struct Args {
    /// A board file: the size (3 or 4), the player to move, then the rows
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let (position, _) = read_searchable(&args.file)?;
    let solution = solve(&position).ok_or_else(|| Problem::in_file(&args.file, "the board is too large to solve"))?;
    if args.json {
        return print_json(&solution);
    }
    let Solution { value, optimal } = solution;
    let moves = if optimal.is_empty() { "none, because the game is over".to_owned() } else { Square::list(&optimal) };
    let board = position.board.rows('-', " ").join("\n");
    print(&format!("{} to move:\n{board}\nvalue: {value} ({})\noptimal: {moves}\n", position.mover, meaning(value)))
}
