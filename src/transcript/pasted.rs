//! Cuts a program's pasted output into turns: the arrays of each, and the boards on either side of them.

use super::arrays::{self, PrintedArray};
use super::boards::{self, Page};
use crate::game::{Board, Grid, Shape};
use crate::record::Exchange;
use crate::text::{self, counted};

pub struct PastedTurn {
    pub size: usize,
    pub defensive: Option<Grid>,
    pub offensive: Option<Grid>,
    /// The nearest boards with a mark on them.
    pub board_before: Option<Board>,
    pub board_after: Option<Board>,
}

/// `size` is tried first where numbers could be cut up in several ways. The error says what was found instead.
pub fn turns(text: &str, size: usize) -> Result<Vec<PastedTurn>, String> {
    let text = text::without_escapes(text);
    let lines: Vec<String> = text::lines(&text).map(|(_, line)| line.to_owned()).collect();
    let found = if arrays::mentioned(&text) { headed(&lines) } else { unheaded(&lines, size) };
    let mut groups: Vec<Vec<PrintedArray>> = Vec::new();
    for array in found {
        let goes_with = |group: &&mut Vec<PrintedArray>| {
            group.iter().all(|other| other.is_defensive != array.is_defensive && other.grid.size() == array.grid.size())
        };
        match groups.last_mut().filter(goes_with) {
            Some(group) => group.push(array),
            None => groups.push(vec![array]),
        }
    }
    let starts: Vec<usize> = groups.iter().map(|group| group[0].line).collect();
    let turn = |(index, group): (usize, &Vec<PrintedArray>)| {
        let (size, start) = (group[0].grid.size(), starts[index]);
        let grid = |is_defensive| {
            group.iter().find(|array| array.is_defensive == is_defensive).map(|array| array.grid.clone())
        };
        let before = &lines[index.checked_sub(1).map_or(0, |earlier| starts[earlier])..start];
        let after = &lines[start..starts.get(index + 1).copied().unwrap_or(lines.len())];
        let (board_before, board_after) =
            (marked_boards(before, size).pop(), marked_boards(after, size).into_iter().next());
        PastedTurn { size, defensive: grid(true), offensive: grid(false), board_before, board_after }
    };
    if groups.is_empty() { Err(what_was_found(&lines)) } else { Ok(groups.iter().enumerate().map(turn).collect()) }
}

fn is_row_of_numbers(line: &str) -> bool {
    !arrays::is_prose(line) && arrays::numbers(line).len() > 2
}

/// A person may paste sentences between a heading and its numbers. A line that draws a board ends the array.
fn headed(lines: &[String]) -> Vec<PrintedArray> {
    let is_aside =
        |line: &str| super::rows::is_prose(line) || line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
    let kept: Vec<&str> =
        lines.iter().map(|line| if is_aside(line) && !arrays::mentioned(line) { "" } else { line }).collect();
    (0..kept.len())
        .flat_map(|line| {
            Board::SIZES.rev().map(|size| arrays::under(&kept, line, size)).find(|found| !found.is_empty())
        })
        .flatten()
        .collect()
}

/// The defensive array comes first.
fn unheaded(lines: &[String], size: usize) -> Vec<PrintedArray> {
    let heads_a_board = |at: usize| {
        lines.get(at + 1).is_some_and(|next| next.contains(['*', 'X', 'O']) && !next.contains(char::is_lowercase))
    };
    let counts = |at: usize| arrays::numbers(&lines[at]).windows(2).all(|pair| pair[1] == pair[0] + 1);
    let rows: Vec<usize> =
        (0..lines.len()).filter(|&at| is_row_of_numbers(&lines[at]) && !(counts(at) && heads_a_board(at))).collect();
    let cut = |size: usize| {
        let shapes = [(size, 1), (size + 1, 1), (size, 2), (1, 1), (1, 2)];
        shapes.into_iter().filter(|(height, _)| rows.len().is_multiple_of(*height)).find_map(|(height, count)| {
            let read = |block: &[usize]| {
                let texts: Vec<&str> = block.iter().map(|&at| lines[at].as_str()).collect();
                Some(arrays::in_rows(&texts, size, count)?.into_iter().map(|grid| (block[0], grid)).collect::<Vec<_>>())
            };
            rows.chunks(height).map(read).collect::<Option<Vec<_>>>()
        })
    };
    let grids = [size].into_iter().chain(Board::SIZES).find_map(cut).unwrap_or_default().concat();
    grids
        .into_iter()
        .enumerate()
        .map(|(index, (line, grid))| PrintedArray { is_defensive: index % 2 == 0, grid, line })
        .collect()
}

fn marked_boards(lines: &[String], size: usize) -> Vec<Board> {
    let page = Page::of(&[Exchange { output: lines.join("\n").into(), ..Exchange::default() }]);
    let drawings = boards::drawings_with(&[crate::record::glyphs(["X", "O"])]);
    let read = |drawing| {
        Vec::from_iter(page.boards(drawing, Shape::square(size)).into_iter().filter(|board| board.marks() > 0))
    };
    page.plausible(&drawings, Shape::square(size)).map(read).find(|boards| !boards.is_empty()).unwrap_or_default()
}

fn what_was_found(lines: &[String]) -> String {
    let headings = lines.iter().filter(|line| arrays::mentioned(line)).count();
    let widths: Vec<String> = lines
        .iter()
        .filter(|line| is_row_of_numbers(line))
        .map(|line| arrays::numbers(line).len().to_string())
        .collect();
    let rows = match widths.len() {
        0 => "no row of three numbers or more".to_owned(),
        count => format!("{} of numbers, of the lengths {}", counted(count, "row"), text::some_of(&widths)),
    };
    format!(
        "The arrays were not found. The text has {} that name one, and {rows}. An array has as many rows as columns.",
        counted(headings, "line")
    )
}
