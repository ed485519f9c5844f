//! The program of the minimax handout, its alpha-beta bonus, and the classic game.

use std::io;

use super::positions::is_printable;
use crate::assignment::common::prompter::{Prompter, Response};
use crate::engine::solver::Solver;
use crate::engine::tree::{TreeOptions, write_text};
use crate::engine::{Horizon, Order, count};
use crate::game::{Mark, Position, SmallBoard, Square};

/// A tree that is too large is printed as deep as this many lines allow.
const MOST_LINES: u64 = 1000;

/// With no tree to print, the human starts.
pub fn play(
    prompter: &mut Prompter<'_>,
    mut position: Position,
    options: TreeOptions,
    prints_tree: bool,
) -> io::Result<()> {
    let (computer, mut solver) = (if prints_tree { position.mover } else { position.mover.other() }, Solver::new());
    loop {
        let board =
            SmallBoard::of(&position.board).ok_or_else(|| io::Error::other("the board is too large to search"))?;
        prompter.show(&position.board)?;
        let Some(square) = choose(&mut solver, board, position.mover, options.horizon) else {
            return prompter.announce_result(&position.board);
        };
        position = if position.mover == computer {
            if prints_tree {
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

/// Of the best moves, the first in threat order: it takes a win at once, and still blocks in a lost game.
fn choose(solver: &mut Solver, board: SmallBoard, mover: Mark, horizon: Option<&Horizon>) -> Option<Square> {
    let optimal = horizon.map_or_else(|| solver.optimal(board, mover), |horizon| horizon.solve(board, mover).optimal);
    Order::Threats.moves_on(board, mover).map(|index| board.square(index)).find(|square| optimal.contains(square))
}

fn show_tree(
    prompter: &mut Prompter<'_>,
    position: &Position,
    board: SmallBoard,
    mut options: TreeOptions,
) -> io::Result<()> {
    let blanks = board.blanks().count_ones();
    if !is_printable(board, options.horizon) {
        let (depth, _) = count::deepest_within(board, position.mover, &options, MOST_LINES);
        options.depth = (depth < blanks.min(options.horizon.map_or(blanks, |horizon| horizon.depth))).then_some(depth);
    }
    if let Some(depth) = options.depth {
        let note = "its labels are still those of the whole search";
        writeln!(prompter.output, "The whole tree is too large to print, so it stops at depth {depth}; {note}.")?;
    }
    writeln!(prompter.output, "The {} tree, with values for X:", options.search_name())?;
    write_text(prompter.output, position, &options)
}
