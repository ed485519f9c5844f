//! The program of the minimax handout, its alpha-beta bonus, and the classic game.

use std::io;

use super::Player;
use super::console::{Answer, Console};
use crate::engine::solver::Solver;
use crate::engine::tree::{TreeOptions, write_text};
use crate::engine::{Order, count};
use crate::game::{Mark, Position, SmallBoard, Square};

/// A 4x4 tree with this many blanks has at most 109,601 nodes, and is printed whole.
const MOST_BLANKS: u32 = 8;

/// An earlier 4x4 tree is printed as deep as this many lines allow.
const MOST_LINES: u64 = 1000;

pub fn play(console: &mut Console<'_>, mut position: Position, pruning: Option<Order>) -> io::Result<()> {
    let is_classic = console.player == Player::Classic;
    let (computer, mut solver) = (if is_classic { position.mover.other() } else { position.mover }, Solver::new());
    loop {
        let too_large = || io::Error::new(io::ErrorKind::InvalidInput, "this player needs a 3x3 or 4x4 board");
        let board = SmallBoard::of(&position.board).ok_or_else(too_large)?;
        console.show(&position.board)?;
        let Some(square) = choose(&mut solver, board, position.mover) else {
            return console.announce_result(&position.board);
        };
        position = if position.mover == computer {
            if !is_classic {
                show_tree(console, &position, board, pruning)?;
            }
            console.make(&position, square)?
        } else if let Answer::Move(square) = console.ask(&position)? {
            position.play(square)
        } else {
            return Ok(());
        };
    }
}

/// Of the optimal moves, the first in threat order: it takes a win at once, and still blocks in a lost game.
fn choose(solver: &mut Solver, board: SmallBoard, mover: Mark) -> Option<Square> {
    let optimal = solver.optimal(board, mover);
    let mut moves =
        Order::Threats.moves_on(board, mover).map(|index| Square::from_index(index.into(), board.size.into()));
    moves.find(|square| optimal.contains(square))
}

fn show_tree(
    console: &mut Console<'_>,
    position: &Position,
    board: SmallBoard,
    pruning: Option<Order>,
) -> io::Result<()> {
    let (mut options, blanks) = (TreeOptions { pruning, depth: None }, board.blanks().count_ones());
    if board.size > 3 && blanks > MOST_BLANKS {
        let (depth, _) = count::deepest_within(board, position.mover, &options, MOST_LINES);
        options.depth = (depth < blanks).then_some(depth);
    }
    if let Some(depth) = options.depth {
        let note = "its labels are still those of the whole search";
        writeln!(console.output, "The whole tree is too large to print, so it stops at depth {depth}; {note}.")?;
    }
    writeln!(console.output, "The {} tree, with values for X:", options.search_name())?;
    write_text(console.output, position, &options)
}
