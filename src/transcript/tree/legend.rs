//! The squares' numbers may stand in a legend beside each board, or in its blanks. Such rows look like moves with values.

use super::tokens::Number;
use crate::game::Shape;

/// The rows of a board that a line may be, as a bit set.
#[derive(Clone, Copy)]
pub struct PossibleRows(u64);

impl PossibleRows {
    pub fn of(line: &[u8], numbers: &[Number], Shape { rows, cols, .. }: Shape) -> Self {
        // Squares are counted from 0 or 1, and from the top or as on a number pad.
        let starts_with = |first: usize| {
            let is_its_start = |row: &usize| [*row, rows - 1 - row].iter().any(|it| first.wrapping_sub(it * cols) < 2);
            (0..rows).filter(is_its_start).fold(0, |set, row| set | 1 << row)
        };
        let is_a_legend = numbers.len() == cols && numbers.windows(2).all(|pair| pair[1].value == pair[0].value + 1.0);
        if is_a_legend && numbers[0].value >= 0.0 {
            return Self(starts_with(numbers[0].value as usize));
        }
        let cells = || line.split(|byte| !byte.is_ascii_alphanumeric()).filter(|cell| !cell.is_empty());
        let rows_with = |(col, cell): (usize, &[u8])| match cell {
            b"X" | b"x" | b"O" | b"o" => Some(u64::MAX),
            _ => std::str::from_utf8(cell).ok()?.parse::<usize>().ok()?.checked_sub(col).map(starts_with),
        };
        let common = cells().enumerate().try_fold(u64::MAX, |set, cell| Some(set & rows_with(cell)?));
        Self(common.filter(|_| cells().count() == cols).unwrap_or(0))
    }

    fn has(self, row: usize) -> bool {
        self.0 >> row & 1 == 1
    }
}

#[derive(Default)]
pub struct NumberedBoard {
    rows: usize,
    records_before: usize,
}

impl NumberedBoard {
    /// Takes a line, and how many records came before it. Where it ends a board, gives how many came before that.
    pub fn ends_with(&mut self, line: PossibleRows, records: usize, shape: Shape) -> Option<usize> {
        if self.rows == 0 || !line.has(self.rows) {
            *self = Self { rows: usize::from(line.has(0)), records_before: records };
            return None;
        }
        self.rows = (self.rows + 1) % shape.rows;
        (self.rows == 0).then_some(self.records_before)
    }
}
