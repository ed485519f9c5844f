//! A search that stops at a depth, and values the positions there by their open lines.

use super::solver::Solution;
use super::window::{Window, better};
use crate::game::{Mark, SmallBoard};

#[derive(Clone, Debug, PartialEq)]
pub struct Horizon {
    /// In plies below the root.
    pub depth: u32,
    /// What a line is worth to a side that has so many marks on it, where the other side has none.
    pub worths: Vec<i32>,
}

impl Horizon {
    /// Keeps every value far inside an `i32`.
    pub const MOST_WORTH: i32 = 100_000;

    /// One that sees only wins and losses.
    pub fn blind(&self) -> Self {
        Self { depth: self.depth, worths: Vec::new() }
    }

    /// The value of a won game: the first power of ten that no evaluation reaches.
    pub fn win(&self, board: SmallBoard) -> i32 {
        let most = self.worths.iter().map(|worth| worth.abs()).max().unwrap_or(0) * board.lines().len() as i32;
        most.checked_ilog10().map_or(1, |digits| 10_i32.pow(digits + 1))
    }

    /// For X, on a board that nobody has won.
    pub fn evaluate(&self, board: SmallBoard) -> i32 {
        let worth =
            |own: u64, other: u64| self.worths.get(own.count_ones() as usize).filter(|_| other == 0).unwrap_or(&0);
        board.lines().iter().map(|line| (line & board.x, line & board.o)).map(|(x, o)| worth(x, o) - worth(o, x)).sum()
    }

    /// For X, of a node so many plies below the root.
    pub fn value(&self, board: SmallBoard, mover: Mark, depth: u32) -> i32 {
        self.search(board, mover, self.depth.saturating_sub(depth), Window::UNBOUNDED)
    }

    pub fn solve(&self, board: SmallBoard, mover: Mark) -> Solution {
        let value = self.value(board, mover, 0);
        let keeps_it = |&index: &u8| self.value(board.with(index, mover), mover.other(), 1) == value;
        Solution {
            value,
            optimal: SmallBoard::indices(board.legal_moves())
                .filter(keeps_it)
                .map(|index| board.square(index))
                .collect(),
        }
    }

    fn search(&self, board: SmallBoard, mover: Mark, plies: u32, mut window: Window) -> i32 {
        if let Some(winner) = board.winner() {
            return i32::from(winner.sign()) * self.win(board);
        }
        let mut best = None;
        for index in SmallBoard::indices(if plies == 0 { 0 } else { board.blanks() }) {
            let value = self.search(board.with(index, mover), mover.other(), plies - 1, window);
            (best, window) = (Some(better(mover, best, value)), window.narrowed(mover, value));
            if window.is_closed() {
                break;
            }
        }
        best.unwrap_or_else(|| self.evaluate(board))
    }
}
