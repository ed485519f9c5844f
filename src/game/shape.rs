//! What a line is. Every board, search and judge takes its lines from here.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Square;

/// What completing a line does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// It wins.
    #[default]
    Make,
    /// It loses.
    Avoid,
}

/// The `game` keys of `suite.yaml`, which hold on boards of every size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LineRule {
    /// How many marks in a line end the game, if not as many as the board's shorter side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<usize>,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
    pub rule: LineRule,
}

/// So many squares in a row, a column or a diagonal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    first: Square,
    down: usize,
    across: isize,
    length: usize,
}

impl LineRule {
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

impl Line {
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let Self { first, down, across, length } = self;
        (0..length).map(move |step| {
            Square::new(first.row + down * step, first.col.wrapping_add_signed(across * step as isize))
        })
    }

    pub fn is_anti_diagonal(self) -> bool {
        self.across < 0
    }
}

impl Shape {
    /// Of a board that is searched, or is not square. A player's marks then fit in a `u64`.
    pub const MOST_SQUARES: usize = 64;

    pub fn square(size: usize) -> Self {
        Self { rows: size, cols: size, rule: LineRule::default() }
    }

    pub fn of(rows: usize, cols: usize) -> Result<Self, String> {
        match rows.saturating_mul(cols) {
            0 => Err(format!("a {rows}x{cols} board has no squares")),
            1..=Self::MOST_SQUARES => Ok(Self { rows, cols, rule: LineRule::default() }),
            _ => Err(format!("a {rows}x{cols} board is past the limit of {} squares", Self::MOST_SQUARES)),
        }
    }

    pub fn under(self, rule: LineRule) -> Self {
        Self { rule, ..self }
    }

    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    pub fn sides(self) -> [usize; 2] {
        [self.rows, self.cols]
    }

    pub fn run(self) -> usize {
        self.rule.run.unwrap_or(self.rows.min(self.cols))
    }

    pub fn check_run(self) -> Result<Self, String> {
        let (run, longest) = (self.run(), self.rows.max(self.cols));
        let cause = || format!("the run is {run}, and on a {self} board it must be from 1 to {longest}");
        (1..=longest).contains(&run).then_some(self).ok_or_else(cause)
    }

    pub fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.col < self.cols
    }

    /// The square of a row-major index.
    pub fn square_at(self, index: usize) -> Square {
        Square::new(index / self.cols, index % self.cols)
    }

    pub fn index_of(self, square: Square) -> usize {
        square.row * self.cols + square.col
    }

    /// Rows, then columns, then diagonals, then anti-diagonals.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        let (length, reach) = (self.run(), self.run().saturating_sub(1));
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().take(if length > 1 { 4 } else { length });
        directions.flat_map(move |(down, across): (usize, isize)| {
            let rows = 0..self.rows.saturating_sub(down * reach);
            let cols =
                if across < 0 { reach..self.cols } else { 0..self.cols.saturating_sub(across.unsigned_abs() * reach) };
            rows.flat_map(move |row| {
                cols.clone().map(move |col| Line { first: Square::new(row, col), down, across, length })
            })
        })
    }

    /// `4x3, 3 in a row`.
    pub fn with_its_rule(self) -> String {
        format!("{self}, {} in a row{}", self.run(), if self.rule.goal == Goal::Avoid { " loses" } else { "" })
    }
}

/// `4x3`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl std::str::FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?)));
        sides
            .ok_or_else(|| "expected rows and columns, such as 4x3".to_owned())
            .and_then(|(rows, cols)| Self::of(rows, cols))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_there_once_and_on_the_board() {
        // Counted by hand: rows, columns, and twice the diagonals.
        for (shape, run, count) in
            [("3x3", 3, 8), ("4x3", 3, 14), ("4x4", 3, 24), ("2x5", 3, 6), ("8x8", 5, 96), ("2x2", 1, 4), ("3x3", 4, 0)]
        {
            let shape = shape.parse::<Shape>().unwrap().under(LineRule { run: Some(run), goal: Goal::Make });
            let lines: std::collections::BTreeSet<Vec<Square>> =
                shape.lines().map(|line| line.squares().collect()).collect();
            assert_eq!((lines.len(), shape.lines().count()), (count, count), "{shape}");
            assert!(lines.iter().flatten().all(|&square| shape.contains(square)));
        }
    }
}
