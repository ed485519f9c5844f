//! How a board is written inside a tree: what stands between its cells, and what stands for a blank.

use std::io;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arena::Root;
use super::source::{self, TreeSyntax};
use super::tokens;
use crate::game::{Mark, Shape, SmallBoard};
use crate::record::Output;

const SAMPLE_LINES: usize = 120;
const WIDEST_SAMPLE: usize = 200;
/// Stands for any digit, where a blank shows its square's number.
const DIGIT: u8 = b'0';

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BoardText {
    between_cells: Vec<u8>,
    rows: Rows,
    blank: u8,
    /// Connectors on the left, or a mover on the right, can look like cells. One of the two directions avoids them.
    from_right: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Rows {
    /// On one line, with this between them.
    Joined(Vec<u8>),
    /// Each on a line, so many lines apart.
    Stacked(usize),
}

/// A line's trailing blanks may have been trimmed.
fn byte(line: &[u8], at: usize) -> u8 {
    line.get(at).copied().unwrap_or(b' ')
}

fn holds(line: &[u8], at: usize, text: &[u8]) -> bool {
    text.iter().enumerate().all(|(offset, &wanted)| byte(line, at + offset) == wanted)
}

impl BoardText {
    pub fn height(&self, rows: usize) -> usize {
        match self.rows {
            Rows::Joined(_) => 1,
            Rows::Stacked(step) => (rows - 1) * step + 1,
        }
    }

    fn row_width(&self, cols: usize) -> usize {
        cols + (cols - 1) * self.between_cells.len()
    }

    pub fn width(&self, Shape { rows, cols, .. }: Shape) -> usize {
        match &self.rows {
            Rows::Joined(between) => rows * self.row_width(cols) + (rows - 1) * between.len(),
            Rows::Stacked(_) => self.row_width(cols),
        }
    }

    /// The line and column at which a row starts.
    fn row_start(&self, row: usize, column: usize, cols: usize) -> (usize, usize) {
        match &self.rows {
            Rows::Joined(between) => (0, column + row * (self.row_width(cols) + between.len())),
            Rows::Stacked(step) => (row * step, column),
        }
    }

    /// The board whose first cell is at `column` of the first line, if it grows from the root.
    fn read(&self, lines: &[Vec<u8>], column: usize, root: SmallBoard) -> Option<SmallBoard> {
        let [rows, cols] = root.shape().sides();
        let mut board = root.holding(0, 0);
        for row in 0..rows {
            let (line, start) = self.row_start(row, column, cols);
            let line = lines.get(line)?;
            for col in 0..cols {
                let at = start + col * (self.between_cells.len() + 1);
                match byte(line, at) {
                    b'X' | b'x' => board = board.with((row * cols + col) as u8, Mark::X),
                    b'O' | b'o' => board = board.with((row * cols + col) as u8, Mark::O),
                    cell if cell == self.blank || self.blank == DIGIT && cell.is_ascii_digit() => {}
                    _ => return None,
                }
                let after: &[u8] = match &self.rows {
                    _ if col + 1 < cols => &self.between_cells,
                    Rows::Joined(between) if row + 1 < rows => between,
                    _ if byte(line, at + 1).is_ascii_alphanumeric() => return None,
                    _ => &[],
                };
                if !holds(line, at + 1, after) {
                    return None;
                }
            }
        }
        let before = column.checked_sub(1).map_or(b' ', |at| byte(&lines[0], at));
        let unbounded = self.blank == b' ' && self.between_cells.is_empty() && before == b' ';
        (board.extends(root) && !before.is_ascii_alphabetic() && !unbounded).then_some(board)
    }

    /// The boards that start on the first line, with their columns, from left to right.
    pub fn find(&self, lines: &[Vec<u8>], root: SmallBoard, found: &mut Vec<(usize, SmallBoard)>) {
        found.clear();
        let (width, end) = (self.width(root.shape()), lines[0].len());
        // Only a blank that is a space can lie past the end of the line.
        let places = if self.blank == b' ' { end } else { (end + 1).saturating_sub(width) };
        let mut step = 0;
        while step < places {
            let column = if self.from_right { places - 1 - step } else { step };
            let board = self.read(lines, column, root);
            found.extend(board.map(|board| (column, board)));
            step += if board.is_some() { width } else { 1 };
        }
        if self.from_right {
            found.reverse();
        }
        // A parent may be drawn beside each child. Siblings side by side are all nodes.
        if self.height(root.shape().rows) > 1 && found.len() == 2 && found[0].1.marks() != found[1].1.marks() {
            found.swap_remove(if self.from_right { 0 } else { 1 });
        }
    }

    /// The shape that a board would have if it started at this column with this spacing.
    fn at(lines: &[Vec<u8>], column: usize, gap: usize, rows: Result<usize, usize>, board: Shape) -> Option<Self> {
        let cols = board.cols;
        let slice = |start: usize, length: usize| lines[0].get(start..start + length).map(<[u8]>::to_vec);
        let row_end = column + cols + (cols - 1) * gap;
        let rows =
            rows.map_or_else(|between| slice(row_end, between).map(Rows::Joined), |step| Some(Rows::Stacked(step)))?;
        let mut shape = Self { between_cells: slice(column + 1, gap)?, rows, blank: 0, from_right: false };
        let cell = |index: usize| {
            let (line, start) = shape.row_start(index / cols, column, cols);
            lines.get(line).map(|line| byte(line, start + index % cols * (gap + 1)))
        };
        let blank = (0..board.area()).map_while(cell).find(|cell| !b"XxOo".contains(cell))?;
        shape.blank = if blank.is_ascii_digit() { DIGIT } else { blank };
        let joined = if let Rows::Joined(between) = &shape.rows { &between[..] } else { &[] };
        let separates = |&byte: &u8| !byte.is_ascii_alphanumeric() && (byte != shape.blank || byte == b' ');
        let invisible = shape.blank == b' ' && gap > 0 && shape.between_cells.iter().all(|&byte| byte == b' ');
        let is_blank = b" -._*#?+~0eE".contains(&shape.blank);
        (is_blank && !invisible && shape.between_cells.iter().chain(joined).all(separates)).then_some(shape)
    }
}

/// The shapes that show the most different boards in the first lines of the output.
pub fn discover(output: &Output, source: TreeSyntax, root: Root) -> io::Result<Vec<BoardText>> {
    let mut lines: Vec<Vec<u8>> = Vec::new();
    source::each_line(output, source, &mut |line| {
        if lines.len() < SAMPLE_LINES {
            let mut plain = Vec::new();
            tokens::to_ascii(&line[..line.len().min(WIDEST_SAMPLE * 3)], &mut plain);
            lines.push(plain);
        }
    })?;
    let mut seen: FxHashMap<BoardText, FxHashSet<SmallBoard>> = FxHashMap::default();
    for start in 0..lines.len() {
        let lines = &lines[start..];
        let may_start = |&column: &usize| match root.board.at(0) {
            Some(mark) => lines[0][column].to_ascii_uppercase() == mark.letter() as u8,
            None => b"XxOo-._*#? 01".contains(&lines[0][column]),
        };
        for column in (0..lines[0].len().min(WIDEST_SAMPLE)).filter(may_start) {
            for (gap, rows) in (0..5).flat_map(|gap| (0..9).map(Err).chain([Ok(1), Ok(2)]).map(move |rows| (gap, rows)))
            {
                let Some(shape) = BoardText::at(lines, column, gap, rows, root.board.shape()) else { continue };
                if let Some(board) = shape.read(lines, column, root.board) {
                    seen.entry(shape).or_default().insert(board);
                }
            }
        }
    }
    let mut ranked: Vec<(usize, BoardText)> = seen.into_iter().map(|(shape, boards)| (boards.len(), shape)).collect();
    ranked.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    let both_ways = |(_, shape): (usize, BoardText)| [BoardText { from_right: true, ..shape.clone() }, shape];
    Ok(ranked.into_iter().filter(|&(boards, _)| boards > 1).take(3).flat_map(both_ways).collect())
}
