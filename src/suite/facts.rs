//! The answers that a snapshot holds.

use crate::game::{Arrays, Mark, Square};

/// The right answers in one position. Those of other assignments stay empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    /// Any one of them is right. None means that no move is made.
    pub moves: Vec<Square>,
    pub arrays: Option<Arrays>,
    pub state: Option<String>,
    pub paths: Vec<PathFact>,
    /// For X.
    pub value: Option<i8>,
    /// Of the minimax tree, root included.
    pub nodes: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PathFact {
    pub cells: Vec<Option<Mark>>,
    pub defensive: i64,
    pub offensive: i64,
}

impl PathFact {
    /// `X*O`.
    pub fn letters(&self) -> String {
        self.cells.iter().map(|cell| cell.map_or('*', Mark::letter)).collect()
    }
}
