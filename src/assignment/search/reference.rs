//! The program of the minimax handout, its alpha-beta bonus, and the classic game.

use std::io;

use crate::assignment::common::prompter::{Prompter, Response};
use crate::engine::solver::Solver;
use crate::engine::tree::{TreeOptions, write_text};
use crate::engine::{Order, count};
use crate::game::{Mark, Position, SmallBoard, Square};

/// A 4x4 tree with this many blanks has at most 109,601 nodes, and is printed whole.
const MOST_BLANKS: u32 = 8;

/// An earlier 4x4 tree is printed as deep as this many lines allow.
const MOST_LINES: u64 = 1000;

/// With no tree to print, the human starts.
pub fn play(prompter: &mut Prompter<'_>, mut position: Position, tree: Option<TreeOptions>) -> io::Result<()> {
    let (computer, mut solver) = (if tree.is_none() { position.mover.other() } else { position.mover }, Solver::new());
    loop {
        let too_large = || io::Error::new(io::ErrorKind::InvalidInput, "this player needs a 3x3 or 4x4 board");
        let board = SmallBoard::of(&position.board).ok_or_else(too_large)?;
        prompter.show(&position.board)?;
        let Some(square) = choose(&mut solver, board, position.mover) else {
            return prompter.announce_result(&position.board);
        };
        position = if position.mover == computer {
            if let Some(options) = tree {
                show_tree(prompter, &position, board, options)?;
            }
            prompter.make(&position, square)?
        } else if let Response::Move(square) = prompter.ask(&position)? {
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
    prompter: &mut Prompter<'_>,
    position: &Position,
    board: SmallBoard,
    mut options: TreeOptions,
) -> io::Result<()> {
    let blanks = board.blanks().count_ones();
    if board.size > 3 && blanks > MOST_BLANKS {
        let (depth, _) = count::deepest_within(board, position.mover, &options, MOST_LINES);
        options.depth = (depth < blanks).then_some(depth);
    }
    if let Some(depth) = options.depth {
        let note = "its labels are still those of the whole search";
        writeln!(prompter.output, "The whole tree is too large to print, so it stops at depth {depth}; {note}.")?;
    }
    writeln!(prompter.output, "The {} tree, with values for X:", options.search_name())?;
    write_text(prompter.output, position, &options)
}
