//! The squares' numbers may stand in a legend beside each board, in its blanks, or over its columns. Such lines look like
//! moves with values.

use super::tokens::Number;
use crate::game::Shape;

/// What a line may be of a board.
#[derive(Clone, Copy)]
pub struct BoardLine {
    /// The rows that it may be, as a bit set, where squares show their numbers.
    numbered_rows: u64,
    heads_columns: bool,
    /// Whether it holds nothing but marks, after the row's name if there is one.
    is_drawn_row: bool,
}

fn cells(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| !byte.is_ascii_alphanumeric()).filter(|cell| !cell.is_empty())
}

fn is_a_mark(cell: &[u8]) -> bool {
    matches!(cell, b"X" | b"x" | b"O" | b"o")
}

/// The rows whose first square may have this number: counted from 0 or 1, and from the top or as on a number pad.
fn rows_from(first: usize, Shape { rows, cols, .. }: Shape) -> u64 {
    let is_its_start = |row: &usize| [*row, rows - 1 - row].iter().any(|it| first.wrapping_sub(it * cols) < 2);
    (0..rows).filter(is_its_start).fold(0, |set, row| set | 1 << row)
}

/// The rows that it may be, if each cell is a mark or its square's number.
fn numbered_rows(line: &[u8], shape: Shape) -> Option<u64> {
    let rows_with = |(col, cell): (usize, &[u8])| match is_a_mark(cell) {
        true => Some(u64::MAX),
        false => Some(rows_from(std::str::from_utf8(cell).ok()?.parse::<usize>().ok()?.checked_sub(col)?, shape)),
    };
    let common = cells(line).enumerate().try_fold(u64::MAX, |set, cell| Some(set & rows_with(cell)?));
    common.filter(|_| cells(line).count() == shape.cols)
}

impl BoardLine {
    pub fn of(line: &[u8], numbers: &[Number], shape: Shape) -> Self {
        let counts_up = numbers.len() == shape.cols && numbers.windows(2).all(|it| it[1].value == it[0].value + 1.0);
        let first = numbers.first().filter(|first| counts_up && first.value >= 0.0);
        let is_bare = |first: &Number| line[first.start..].iter().all(|byte| b" \t|0123456789".contains(byte));
        Self {
            numbered_rows: first
                .map(|it| rows_from(it.value as usize, shape))
                .or_else(|| numbered_rows(line, shape))
                .unwrap_or(0),
            heads_columns: first.is_some_and(|first| first.value <= 1.0 && is_bare(first)),
            is_drawn_row: cells(line).enumerate().all(|(at, cell)| is_a_mark(cell) || at == 0 && cell.len() == 1),
        }
    }

    fn may_be_row(self, row: usize) -> bool {
        self.numbered_rows >> row & 1 == 1
    }
}

#[derive(Default)]
pub struct BoardNumbers {
    rows: usize,
    records_before: usize,
    follows_a_heading: bool,
}

impl BoardNumbers {
    /// Takes a line, and how many records came before it. Where it shows that some were a board's numbers, gives how many
    /// came before those.
    pub fn ends_with(&mut self, line: BoardLine, records: usize, shape: Shape) -> Option<usize> {
        let was_headed = std::mem::replace(&mut self.follows_a_heading, line.heads_columns) && line.is_drawn_row;
        let before_heading = was_headed.then_some(self.records_before);
        self.count_row(line, before_heading.unwrap_or(records), shape).or(before_heading)
    }

    fn count_row(&mut self, line: BoardLine, records: usize, shape: Shape) -> Option<usize> {
        if self.rows == 0 || !line.may_be_row(self.rows) {
            (self.rows, self.records_before) = (usize::from(line.may_be_row(0)), records);
            return None;
        }
        self.rows = (self.rows + 1) % shape.rows;
        (self.rows == 0).then_some(self.records_before)
    }
}
