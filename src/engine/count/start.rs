//! Where an alpha-beta count starts.

use crate::game::{Mark, SmallBoard};

/// A position on a board of up to 16 squares, whose sets of squares are narrow enough to count billions of nodes with.
#[derive(Clone, Debug)]
pub struct CountStart {
    pub(super) board: SmallBoard,
    pub(super) lines: Vec<u16>,
    pub(super) mover: Mark,
}

impl CountStart {
    pub const MOST_SQUARES: usize = 16;

    pub fn of(board: SmallBoard, mover: Mark) -> Option<Self> {
        let lines = board.lines().iter().map(|&line| line as u16).collect();
        (board.shape().area() <= Self::MOST_SQUARES).then_some(Self { board, lines, mover })
    }
}
