use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A row and a column, both from 0. Squares sort in row-major order, and are `[row, col]` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[usize; 2]", into = "[usize; 2]")]
pub struct Square {
    pub row: usize,
    pub col: usize,
}

impl Square {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// On a board with so many columns.
    pub fn from_index(index: usize, cols: usize) -> Self {
        Self::new(index / cols, index % cols)
    }

    pub fn index(self, cols: usize) -> usize {
        self.row * cols + self.col
    }

    /// `(0,1) (2,2)`.
    pub fn list(squares: &[Self]) -> String {
        squares.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl From<[usize; 2]> for Square {
    fn from([row, col]: [usize; 2]) -> Self {
        Self::new(row, col)
    }
}

impl From<Square> for [usize; 2] {
    fn from(square: Square) -> Self {
        [square.row, square.col]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// Reads `1 2`, `1,2`, `(1, 2)` or `[1,2]`.
impl FromStr for Square {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fields = text.split(|c: char| c.is_whitespace() || ",;()[]".contains(c)).filter(|field| !field.is_empty());
        match fields.map(str::parse::<u16>).collect::<Result<Vec<_>, _>>().as_deref() {
            Ok(&[row, col]) => Ok(Self::new(row.into(), col.into())),
            _ => Err("expected a row and a column, both counted from 0, such as `1 2`".to_owned()),
        }
    }
}
