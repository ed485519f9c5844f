//! The squares' numbers may stand in a legend beside each board, or in its blanks. Such rows look like moves with values.

use super::tokens::Number;
use crate::game::Shape;

#[derive(Default)]
pub struct LegendRows {
    /// The first number of each row so far.
    starts: Vec<f64>,
    records_before: usize,
}

impl LegendRows {
    /// Takes a line's numbers, and how many records came before it. Where it ends a legend, gives how many came before that.
    pub fn ends_with(&mut self, numbers: &[Number], records: usize, shape: Shape) -> Option<usize> {
        let first = numbers.first()?.value;
        let is_a_row =
            numbers.len() == shape.cols && numbers.windows(2).all(|pair| pair[1].value == pair[0].value + 1.0);
        if !is_a_row || self.starts.last().is_some_and(|last| (first - last).abs() != shape.cols as f64) {
            self.starts.clear();
        }
        if self.starts.is_empty() {
            self.records_before = records;
        }
        self.starts.extend(is_a_row.then_some(first));
        (self.starts.len() == shape.rows).then(|| {
            self.starts.clear();
            self.records_before
        })
    }
}

#[derive(Default)]
pub struct NumberedRows {
    rows: usize,
    records_before: usize,
}

impl NumberedRows {
    /// The same for a board whose cells are marks, or their own numbers.
    pub fn ends_with(&mut self, line: &[u8], records: usize, shape: Shape) -> Option<usize> {
        if self.rows == 0 || !is_numbered_row(line, self.rows, shape) {
            *self = Self { rows: usize::from(is_numbered_row(line, 0, shape)), records_before: records };
            return None;
        }
        self.rows = (self.rows + 1) % shape.rows;
        (self.rows == 0).then_some(self.records_before)
    }
}

/// Squares are counted from 0 or 1, or as on a number pad.
fn is_numbered_row(line: &[u8], row: usize, Shape { rows, cols, .. }: Shape) -> bool {
    let mut cells = line.split(|byte| !byte.is_ascii_alphanumeric()).filter(|cell| !cell.is_empty());
    let fits = |col: usize, cell: &[u8]| {
        let number = || std::str::from_utf8(cell).ok()?.parse::<usize>().ok()?.checked_sub(col);
        matches!(cell, b"X" | b"x" | b"O" | b"o")
            || number().is_some_and(|first| [row * cols, row * cols + 1, (rows - 1 - row) * cols + 1].contains(&first))
    };
    (0..cols).all(|col| cells.next().is_some_and(|cell| fits(col, cell))) && cells.next().is_none()
}
