//! `tictac play`: the reference program of each handout.

use std::io;
use std::path::PathBuf;

use super::answer::{VariantArg, read_searchable};
use super::exit::{Exit, Outcome};
use crate::assignment::players::{self, Player};
use crate::text::Problem;

#[derive(clap::Args)]
#[command(after_help = "The computer plays the file's mover. Type a move as ROW COL, counted from 0; Ctrl-D leaves.

Examples:
  tictac play --player opps start.board
  tictac play --player alpha-beta start.board < moves.txt")]
pub struct Args {
    /// Which program to play against
    #[arg(long, value_enum)]
    player: Opponent,
    /// A board file: the size, the player to move, then the rows. The classic player takes none
    #[arg(required_if_eq_any = [("player", "opps"), ("player", "minimax"), ("player", "alpha-beta")])]
    file: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Opponent {
    /// The heuristic, which prints its arrays; C starts a new game (3x3 to 26x26)
    Opps,
    /// Perfect play, which prints its minimax tree
    Minimax,
    /// Perfect play, which prints its pruned tree, threats first
    AlphaBeta,
    /// Perfect play as O from the empty board, with no tree
    Classic,
}

pub fn run(args: Args) -> Outcome {
    let (file, variant) = (args.file.unwrap_or_default(), args.variant.read()?);
    let (player, start) = match args.player {
        Opponent::Classic if file.as_os_str().is_empty() => {
            (Player::Classic, args.variant.empty_board()?.under(variant.game))
        }
        Opponent::Classic => {
            return Err(
                Problem::in_file(&file, "the classic player starts from the empty board, and takes no file").into()
            );
        }
        Opponent::Opps => (Player::Opps, super::answer::read_square(&file)?),
        Opponent::Minimax => (Player::Minimax, read_searchable(&file, &variant)?.0),
        Opponent::AlphaBeta => (Player::AlphaBeta, read_searchable(&file, &variant)?.0),
    };
    players::play(player, &variant, &start, &mut io::stdin().lock(), &mut io::stdout().lock())?;
    Ok(Exit::Success)
}
