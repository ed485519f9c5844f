use std::fmt;

use serde::{Deserialize, Serialize};

use super::Square;

/// A number for each square, as rows. A student's grid may be ragged or of the wrong size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Grid(pub Vec<Vec<i64>>);

impl Grid {
    pub fn from_fn(size: usize, mut value: impl FnMut(Square) -> i64) -> Self {
        Self((0..size).map(|row| (0..size).map(|col| value(Square::new(row, col))).collect()).collect())
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn at(&self, square: Square) -> Option<i64> {
        self.0.get(square.row)?.get(square.col).copied()
    }

    /// Every square with its number, in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = (Square, i64)> + '_ {
        let rows = self.0.iter().enumerate();
        rows.flat_map(|(row, values)| values.iter().enumerate().map(move |(col, &n)| (Square::new(row, col), n)))
    }

    /// The squares of this grid on which `other` has another number, or none.
    pub fn changes(&self, other: &Self) -> Vec<Square> {
        self.cells().filter(|&(square, value)| other.at(square) != Some(value)).map(|(square, _)| square).collect()
    }
}

/// Right-aligned columns, each row ended by a newline.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.cells().map(|(_, value)| value.to_string().len()).max().unwrap_or(1);
        for row in &self.0 {
            writeln!(f, "{}", row.iter().map(|value| format!("{value:>width$}")).collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

/// The two arrays of the opps assignment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrays {
    pub defensive: Grid,
    pub offensive: Grid,
}

impl Arrays {
    pub fn sum(&self) -> Grid {
        let add =
            |square| self.defensive.at(square).unwrap_or(0).saturating_add(self.offensive.at(square).unwrap_or(0));
        Grid::from_fn(self.defensive.size(), add)
    }

    pub fn swapped(&self) -> Self {
        Self { defensive: self.offensive.clone(), offensive: self.defensive.clone() }
    }
}
