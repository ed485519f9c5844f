//! Positions for the engine's tests.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use proptest::prelude::*;

use crate::game::{Board, Mark, Position, SmallBoard, Square};

pub fn position(text: &str) -> Position {
    text.parse().unwrap()
}

pub fn small(position: &Position) -> SmallBoard {
    SmallBoard::of(&position.board).unwrap()
}

/// Every position that play can reach from `start`, found move by move.
pub fn reachable(start: &Position) -> HashSet<Position> {
    let (mut seen, mut waiting) = (HashSet::new(), vec![start.clone()]);
    while let Some(position) = waiting.pop() {
        if seen.insert(position.clone()) {
            waiting.extend(position.legal_moves().into_iter().map(|square| position.play(square)));
        }
    }
    seen
}

/// A board with this many blanks and either mover. One player may be up to five marks ahead, or may have won.
pub fn positions(size: usize, blanks: RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    let squares = Just((0..size * size).collect::<Vec<_>>()).prop_shuffle();
    (squares, blanks, 0..=4_usize, 0..2_usize).prop_map(move |(ranks, blanks, lead, mover)| {
        let marks = size * size - blanks;
        let crosses = (marks / 2 + lead).saturating_sub(2);
        let cell = |rank| (rank < marks).then_some(if rank < crosses { Mark::X } else { Mark::O });
        Position::new(Board::from_cells(ranks.into_iter().map(cell).collect()).unwrap(), Mark::BOTH[mover])
    })
}

/// Where a square goes under one of the board's eight rotations and reflections.
pub fn turn(square: Square, size: usize, symmetry: u8) -> Square {
    let flip = |line: usize, bit: u8| if symmetry & bit == 0 { line } else { size - 1 - line };
    let (row, col) = (flip(square.row, 1), flip(square.col, 2));
    if symmetry & 4 == 0 { Square::new(row, col) } else { Square::new(col, row) }
}

pub fn turned(Position { board, mover }: &Position, symmetry: u8) -> Position {
    let place = |image: Board, square| image.with(turn(square, board.size(), symmetry), board.at(square));
    Position::new(board.squares().fold(board.clone(), place), *mover)
}
