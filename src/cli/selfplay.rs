//! `tictac selfplay`: the heuristic's game against itself.

use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use serde_json::json;

use super::answer::{VariantArg, print, print_json, tell};
use super::exit::{Exit, Outcome};
use crate::engine::opps::{Scoring, selfplay};
use crate::game::Board;
use crate::report::html::simulator::{SELFPLAY_SIZES, selfplay_site};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac selfplay 4
  tictac selfplay 9 --json
  tictac selfplay --html site")]
pub struct Args {
    /// The board's size, from 3 to 26
    #[arg(value_name = "N", value_parser = size_parser(), required_unless_present = "html")]
    size: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write the game as pages for a course site; without N, the games for 3 to 9
    #[arg(long, value_name = "DIR", conflicts_with = "json")]
    html: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
}

pub fn size_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*Board::SIZES.start() as u64..=*Board::SIZES.end() as u64)
}

pub fn run(args: Args) -> Outcome {
    let scoring = args.variant.read()?.opps.scoring();
    if let Some(folder) = &args.html {
        return write_site(scoring, folder, args.size);
    }
    let size = args.size.unwrap_or(*Board::SIZES.start());
    let game = selfplay(scoring, size);
    if !args.json {
        return print(&game.to_string());
    }
    let turns = game.turns.iter().map(|turn| {
        json!({
            "mover": turn.position.mover,
            "state": scoring.state_string(&turn.position),
            "defensive": turn.arrays.defensive,
            "offensive": turn.arrays.offensive,
            "move": turn.square,
        })
    });
    print_json(&json!({
        "size": size,
        "moves": game.turns.iter().map(|turn| turn.square).collect::<Vec<_>>(),
        "turns": turns.collect::<Vec<_>>(),
        "board": game.end.board,
        "winner": game.end.board.winner(),
    }))
}

fn write_site(scoring: Scoring, folder: &Path, size: Option<usize>) -> Outcome {
    let games: Vec<_> = size.map_or(SELFPLAY_SIZES, |size| size..=size).map(|size| selfplay(scoring, size)).collect();
    selfplay_site(&games).iter().try_for_each(|(name, page)| text::write_atomically(&folder.join(name), page))?;
    tell(&format!("The games are in {}.\n", text::one_line(&folder.join("index.html").display().to_string())));
    Ok(Exit::Success)
}
