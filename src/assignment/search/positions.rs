//! Draws positions that suit any shape and rule: open, small enough to print, and with a wrong move in them.

use fastrand::Rng;

use crate::engine::solver::{Solution, Solver};
use crate::engine::{Horizon, most_nodes};
use crate::game::{Board, Mark, Position, Shape, SmallBoard};
use crate::suite::below;

/// The empty 3x3 board has the largest tree that anyone is asked to print.
const MOST_PRINTED_NODES: u64 = 1_000_000;
/// On a larger board fewer games end early, and eight blanks give up to 109,601 nodes.
const MOST_PRINTED_BLANKS: u32 = 8;
/// A random game may leave only moves that complete a line.
const MOST_RESTARTS: usize = 200;
/// Positions drawn, of which the most telling is taken.
const SAMPLE: usize = 24;

/// Whether a plain search can print the position's whole tree.
pub fn is_printable(board: SmallBoard, horizon: Option<&Horizon>) -> bool {
    let blanks = board.blanks().count_ones();
    match horizon {
        None => blanks <= MOST_PRINTED_BLANKS || board.shape().area() <= 9,
        Some(_) => most_nodes(blanks, horizon) <= MOST_PRINTED_NODES,
    }
}

/// The most blanks that keep a tree within so many nodes, on a board with a mark or more.
pub fn most_blanks(shape: Shape, horizon: Option<&Horizon>, nodes: u64) -> usize {
    (1..shape.area()).take_while(|&blanks| most_nodes(blanks as u32, horizon) <= nodes).last().unwrap_or(1)
}

pub fn solve(board: SmallBoard, mover: Mark, horizon: Option<&Horizon>) -> Solution {
    let mut solver = Solver::new();
    match horizon {
        Some(horizon) => horizon.solve(board, mover),
        None => Solution { value: solver.value(board, mover).into(), optimal: solver.optimal(board, mover) },
    }
}

/// A position that play can reach, and nobody has won.
pub fn open_position(shape: Shape, blanks: usize, rng: &mut Rng) -> Option<Position> {
    let empty = SmallBoard::of(&Board::blank(shape))?;
    let play_out = |_| {
        let (mut board, mut mover) = (empty, Mark::X);
        while board.blanks().count_ones() as usize > blanks {
            let next = SmallBoard::indices(board.blanks()).map(|index| board.with(index, mover));
            let open: Vec<SmallBoard> = next.filter(|next| next.winner().is_none()).collect();
            (board, mover) = (*open.get(below(open.len().max(1), rng))?, mover.other());
        }
        Some(Position::new(board.to_board(), mover))
    };
    (0..MOST_RESTARTS).find_map(play_out)
}

/// The best of a sample by some measure, the first among equals.
pub fn best_position<Rank: Ord>(
    shape: Shape,
    blanks: usize,
    rng: &mut Rng,
    rank: impl Fn(SmallBoard, Mark) -> Rank,
) -> Option<Position> {
    let sample = (0..SAMPLE).map_while(|_| open_position(shape, blanks, rng));
    sample.min_by_key(|position| {
        std::cmp::Reverse(SmallBoard::of(&position.board).map(|board| rank(board, position.mover)))
    })
}

/// Larger where a player can go wrong, and larger still where finding the right move takes a search.
pub fn interest(board: SmallBoard, mover: Mark, horizon: Option<&Horizon>) -> impl Ord + use<> {
    let has_wrong_move = solve(board, mover, horizon).optimal.len() < board.blanks().count_ones() as usize;
    (has_wrong_move, SmallBoard::indices(board.blanks()).all(|index| board.with(index, mover).winner() != Some(mover)))
}

/// How many plies the game lasts at the least.
pub fn shortest_game(board: SmallBoard, mover: Mark) -> u32 {
    let plies = |mark: Mark| {
        let open = board.lines().iter().filter(move |&line| line & board.bits(mark.other()) == 0);
        open.map(move |line| 2 * (line & board.blanks()).count_ones() - u32::from(mark == mover))
    };
    Mark::BOTH.into_iter().flat_map(plies).min().unwrap_or(u32::MAX).min(board.blanks().count_ones())
}
