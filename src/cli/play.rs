//! `tictac play`: the reference program of each handout.

use std::io;
use std::path::PathBuf;

use super::answer::read_searchable;
use super::exit::{Exit, Outcome};
use crate::game::board_file;
use crate::reference::{self, Player};

#[derive(clap::Args)]
#[command(after_help = "The computer plays the file's mover. Type a move as ROW COL, counted from 0; Ctrl-D leaves.

Examples:
  tictac play --player opps start.board
  tictac play --player alpha-beta start.board < moves.txt")]
pub struct Args {
    /// Which program to play against
    #[arg(long, value_enum)]
    player: Opponent,
    /// A board file: the size, the player to move, then the rows
    file: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Opponent {
    /// The heuristic, which prints its arrays; C starts a new game (3x3 to 26x26)
    Opps,
    /// Perfect play, which prints its minimax tree (3x3 or 4x4)
    Minimax,
    /// Perfect play, which prints its pruned tree, threats first (3x3 or 4x4)
    AlphaBeta,
}

pub fn run(args: Args) -> Outcome {
    let (player, start) = match args.player {
        Opponent::Opps => (Player::Opps, board_file::read(&args.file)?),
        Opponent::Minimax => (Player::Minimax, read_searchable(&args.file)?.0),
        Opponent::AlphaBeta => (Player::AlphaBeta, read_searchable(&args.file)?.0),
    };
    reference::play(player, &start, &mut io::stdin().lock(), &mut io::stdout().lock())?;
    Ok(Exit::Success)
}
