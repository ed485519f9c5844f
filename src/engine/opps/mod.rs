//! The heuristic of the opps assignment, followed to the letter even where it loses.

mod memory;
mod rules;
mod selfplay;

pub use memory::Memory;
pub use rules::{Ruling, defensive_ruling, defensive_value, offensive_ruling, offensive_value};
pub use selfplay::{Game, SelfplayTurn, selfplay};

use crate::game::{Arrays, Grid, Mark, Path, Position, Square};

/// What one path adds to a square's two numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathValue {
    pub path: Path,
    pub cells: Vec<Option<Mark>>,
    pub defensive: Ruling,
    pub offensive: Ruling,
}

/// Each blank square holds the sum of its paths' values, and each played square 0.
pub fn arrays(position: &Position) -> Arrays {
    let (board, size) = (&position.board, position.board.size());
    let grid = |value: fn(&[Option<Mark>], Mark) -> i64| {
        let mut grid = Grid::from_fn(size, |_| 0);
        for path in Path::all(size) {
            let worth = value(&board.cells_of(path), position.mover);
            for square in path.squares(size).filter(|&square| board.is_free(square)) {
                grid.0[square.row][square.col] += worth;
            }
        }
        grid
    };
    Arrays { defensive: grid(defensive_value), offensive: grid(offensive_value) }
}

/// The first maximum of the sum in row-major order; none if every sum is 0.
pub fn best_square(arrays: &Arrays) -> Option<Square> {
    let first_maximum = arrays.sum().cells().reduce(|best, next| if next.1 > best.1 { next } else { best });
    first_maximum.filter(|&(_, sum)| sum > 0).map(|(square, _)| square)
}

/// The heuristic's move; none when either side has won or every sum is 0.
pub fn choose(position: &Position) -> Option<Square> {
    if position.board.winner().is_some() { None } else { best_square(&arrays(position)) }
}

/// The key of the handout's memory, such as `X * X O O * O X O @ X`.
pub fn state_string(position: &Position) -> String {
    format!("{} @ {}", position.board.rows('*', " ").join(" "), position.mover)
}

/// The paths through a square. None count for a square that is played or off the board, so the values listed always
/// add up to the square's entries in the arrays.
pub fn explain(position: &Position, square: Square) -> Vec<PathValue> {
    let Position { board, mover } = position;
    let assess = |path| {
        let cells = board.cells_of(path);
        let (defensive, offensive) = (defensive_ruling(&cells, *mover), offensive_ruling(&cells, *mover));
        PathValue { path, cells, defensive, offensive }
    };
    Path::through(square, board.size()).filter(|_| board.is_free(square)).map(assess).collect()
}

/// Both arrays, each under its heading.
pub fn headed_arrays(arrays: &Arrays) -> String {
    format!("defensive array:\n{}offensive array:\n{}", arrays.defensive, arrays.offensive)
}

#[cfg(test)]
mod tests;
