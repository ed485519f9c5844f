//! The ways of turning and mirroring a board, none of which changes the game.

use super::{Board, Position, Shape, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Symmetry {
    shape: Shape,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
    /// The first changes nothing. Only a square board can be turned onto its side.
    pub fn all(shape: Shape) -> impl Iterator<Item = Self> {
        (0..if shape.rows == shape.cols { 8 } else { 4u8 }).map(move |bits| Self {
            shape,
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// For a square on the board.
    pub fn square(self, Square { row, col }: Square) -> Square {
        let (row, col) = if self.transposes { (col, row) } else { (row, col) };
        Square::new(
            if self.flips_rows { self.shape.rows - 1 - row } else { row },
            if self.flips_columns { self.shape.cols - 1 - col } else { col },
        )
    }

    /// Makes rows of the columns of a square board.
    pub fn transposition(shape: Shape) -> Self {
        Self { shape, flips_rows: false, flips_columns: false, transposes: true }
    }

    pub fn board(self, board: &Board) -> Board {
        board.squares().fold(board.clone(), |image, square| image.with(self.square(square), board.at(square)))
    }

    pub fn position(self, Position { board, mover }: &Position) -> Position {
        Position::new(self.board(board), *mover)
    }
}
