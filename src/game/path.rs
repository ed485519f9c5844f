//! The lines of a square board, under the names that the opps handout gives them.

use std::fmt;

use super::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    Row(usize),
    Column(usize),
    Diagonal,
    AntiDiagonal,
}

impl Path {
    pub fn all(size: usize) -> impl Iterator<Item = Self> {
        (0..size).map(Self::Row).chain((0..size).map(Self::Column)).chain([Self::Diagonal, Self::AntiDiagonal])
    }

    /// The two, three or four paths that hold a square.
    pub fn through(square: Square, size: usize) -> impl Iterator<Item = Self> {
        let diagonal = (square.row == square.col).then_some(Self::Diagonal);
        let anti_diagonal = (square.row + square.col + 1 == size).then_some(Self::AntiDiagonal);
        [Self::Row(square.row), Self::Column(square.col)].into_iter().chain(diagonal).chain(anti_diagonal)
    }

    pub fn squares(self, size: usize) -> impl Iterator<Item = Square> {
        (0..size).map(move |step| match self {
            Self::Row(row) => Square::new(row, step),
            Self::Column(col) => Square::new(step, col),
            Self::Diagonal => Square::new(step, step),
            Self::AntiDiagonal => Square::new(step, size - 1 - step),
        })
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(col) => write!(f, "column {col}"),
            Self::Diagonal => f.write_str("the diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
        }
    }
}
