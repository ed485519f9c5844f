//! Where a count starts.

use crate::engine::Shape;
use crate::game::{Mark, SmallBoard};

/// A position on a board of any shape up to 16 squares.
#[derive(Clone, Debug)]
pub struct CountStart {
    pub(super) lines: Vec<u16>,
    pub(super) x: u16,
    pub(super) o: u16,
    pub(super) blanks: u16,
    pub(super) mover: Mark,
}

impl CountStart {
    /// The empty board, with X to move.
    pub fn empty(shape: Shape) -> Self {
        Self { lines: shape.lines(), x: 0, o: 0, blanks: shape.squares(), mover: Mark::X }
    }

    pub fn of(board: SmallBoard, mover: Mark) -> Self {
        Self { lines: board.lines().to_vec(), x: board.x, o: board.o, blanks: board.blanks(), mover }
    }

    pub(super) fn marks(&self, player: Mark) -> u16 {
        if player == Mark::X { self.x } else { self.o }
    }

    pub(super) fn is_win(&self, marks: u16) -> bool {
        self.lines.iter().any(|line| line & !marks == 0)
    }

    pub(super) fn winner(&self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&player| self.is_win(self.marks(player)))
    }
}
