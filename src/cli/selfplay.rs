//! `tictac selfplay`: the heuristic's game against itself.

use clap::builder::RangedU64ValueParser;
use serde_json::json;

use super::answer::{print, print_json};
use super::exit::Outcome;
use crate::engine::opps::{selfplay, state_string};
use crate::game::Board;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac selfplay 4
  tictac selfplay 9 --json")]
pub struct Args {
    /// The board's size, from 3 to 26
    #[arg(value_name = "N", value_parser = size_parser())]
    size: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn size_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*Board::SIZES.start() as u64..=*Board::SIZES.end() as u64)
}

pub fn run(args: Args) -> Outcome {
    let game = selfplay(args.size);
    if !args.json {
        return print(&game.to_string());
    }
    let turns = game.turns.iter().map(|turn| {
        json!({
            "mover": turn.position.mover,
            "state": state_string(&turn.position),
            "defensive": turn.arrays.defensive,
            "offensive": turn.arrays.offensive,
            "move": turn.square,
        })
    });
    print_json(&json!({
        "size": args.size,
        "moves": game.turns.iter().map(|turn| turn.square).collect::<Vec<_>>(),
        "turns": turns.collect::<Vec<_>>(),
        "board": game.end.board,
        "winner": game.end.board.winner(),
    }))
}
