//! From the values of paths to the two arrays, the move and the state string.

use super::rules::Ruling;
use super::scoring::{Scoring, Ties};
use crate::game::{Arrays, Grid, Mark, Path, Position, Square};

/// What one path adds to a square's two numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathValue {
    pub path: Path,
    pub cells: Vec<Option<Mark>>,
    pub defensive: Ruling,
    pub offensive: Ruling,
}

impl Scoring {
    /// Each blank square holds the sum of its paths' values, and each played square 0.
    pub fn arrays(self, position: &Position) -> Arrays {
        let (board, size) = (&position.board, position.board.size());
        let grid = |value: fn(Self, &[Option<Mark>], Mark) -> i64| {
            let mut grid = Grid::from_fn(size, |_| 0);
            for path in Path::all(size) {
                let worth = value(self, &board.cells_of(path), position.mover);
                for square in path.squares(size).filter(|&square| board.is_free(square)) {
                    grid.0[square.row][square.col] += worth;
                }
            }
            grid
        };
        Arrays { defensive: grid(Self::defensive_value), offensive: grid(Self::offensive_value) }
    }

    /// The maximum of the sum that the tie-break picks; none if every sum is 0.
    pub fn best_square(self, arrays: &Arrays) -> Option<Square> {
        let sum = arrays.sum();
        let most = sum.cells().map(|(_, value)| value).max().filter(|&most| most > 0)?;
        let mut maxima = sum.cells().filter(|&(_, value)| value == most).map(|(square, _)| square);
        match self.ties {
            Ties::First => maxima.next(),
            Ties::Last => maxima.last(),
        }
    }

    /// The heuristic's move; none when either side has won or every sum is 0.
    pub fn choose(self, position: &Position) -> Option<Square> {
        if position.board.winner().is_some() { None } else { self.best_square(&self.arrays(position)) }
    }

    /// The key of the handout's memory, such as `X * X O O * O X O @ X`.
    pub fn state_string(self, position: &Position) -> String {
        format!("{} @ {}", self.spell(position.board.cells(), " "), position.mover)
    }

    /// The paths through a square. None count for a square that is played or off the board, so the values listed
    /// always add up to the square's entries in the arrays.
    pub fn explain(self, position: &Position, square: Square) -> Vec<PathValue> {
        let Position { board, mover } = position;
        let assess = |path| {
            let cells = board.cells_of(path);
            let (defensive, offensive) = (self.defensive_ruling(&cells, *mover), self.offensive_ruling(&cells, *mover));
            PathValue { path, cells, defensive, offensive }
        };
        Path::through(square, board.size()).filter(|_| board.is_free(square)).map(assess).collect()
    }
}

/// Both arrays, each under its heading.
pub fn headed_arrays(arrays: &Arrays) -> String {
    format!("defensive array:\n{}offensive array:\n{}", arrays.defensive, arrays.offensive)
}
