//! Finds the two opps arrays in printed output, by the words in their headings.

use std::sync::LazyLock;

use regex::Regex;

use crate::game::{Arrays, Grid};
use crate::text;

static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?im)defen[sc]|offen[sc]|\b(def|off)\.? *[:=]|^ *(def|off) *$").expect("a valid pattern")
});
static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(-?\d+)(?:\.0+\b)?").expect("a valid pattern"));

pub struct PrintedArray {
    pub is_defensive: bool,
    pub grid: Grid,
    /// Of its heading.
    pub line: usize,
}

/// The first array under each heading.
pub fn read(output: &str, size: usize) -> Option<Arrays> {
    let output = text::without_escapes(output);
    let lines: Vec<&str> = output.lines().collect();
    let found: Vec<PrintedArray> = (0..lines.len()).flat_map(|line| under(&lines, line, size)).collect();
    let first = |is_defensive| Some(found.iter().find(|array| array.is_defensive == is_defensive)?.grid.clone());
    Some(Arrays { defensive: first(true)?, offensive: first(false)? })
}

/// The arrays that the headings on one line stand for.
pub(super) fn under(lines: &[&str], line: usize, size: usize) -> Vec<PrintedArray> {
    let (text, mut headings) = (lines[line], Vec::from_iter(HEADING.find_iter(lines[line])));
    let is_defensive = |word: &regex::Match| word.as_str().trim_start().starts_with(['d', 'D']);
    headings.dedup_by_key(|word| is_defensive(word));
    let ends = headings.iter().skip(1).map(|next| next.start()).chain([text.len()]);
    let inline: Option<Vec<Grid>> =
        headings.iter().zip(ends).map(|(word, end)| after_a_heading(&text[word.end()..end], size)).collect();
    let columns = headings.len() + usize::from(headings.len() == 2 && text.to_lowercase().contains("sum"));
    let grids = inline.or_else(|| below(&lines[line + 1..], size, columns)).unwrap_or_default();
    headings
        .iter()
        .zip(grids)
        .map(|(word, grid)| PrintedArray { is_defensive: is_defensive(word), grid, line })
        .collect()
}

/// Whether either heading is there at all.
pub fn mentioned(output: &str) -> bool {
    HEADING.is_match(output)
}

pub(super) fn numbers(line: &str) -> Vec<i64> {
    NUMBER.captures_iter(line).filter_map(|found| found[1].parse().ok()).collect()
}

pub(super) fn is_prose(line: &str) -> bool {
    line.to_lowercase().replace("row", "").replace("col", "").contains(char::is_alphabetic)
}

/// The heading may go on, with numbers of its own, up to a colon.
fn after_a_heading(rest: &str, size: usize) -> Option<Grid> {
    let past_colon = rest.split_once([':', '=']).map(|(_, numbers)| numbers);
    past_colon.into_iter().chain([rest]).find_map(|numbers| on_one_line(numbers, size, 1)?.pop())
}

fn on_one_line(line: &str, size: usize, count: usize) -> Option<Vec<Grid>> {
    let (values, grid) = (numbers(line), |cells: &[i64]| Grid(cells.chunks(size).map(<[i64]>::to_vec).collect()));
    (values.len() == count * size * size).then(|| values.chunks(size * size).map(grid).collect())
}

fn below(lines: &[&str], size: usize, count: usize) -> Option<Vec<Grid>> {
    let rows = lines.iter().copied().take_while(|line| !is_prose(line)).filter(|line| NUMBER.is_match(line));
    let rows: Vec<&str> = rows.take(size + 1).collect();
    let is_board_row = |line: &&str| line.contains(['*', 'X', 'O', '|', '.']) && !line.contains(char::is_lowercase);
    // The numbers above a board's columns are no row of an array.
    let heads_a_board = || {
        let mut filled = lines.iter().filter(|line| line.contains(char::is_alphanumeric) || line.contains('*'));
        filled.nth(size + 1).is_some_and(is_board_row)
            && counts(&numbers(rows[size]), size)
            && numbers(rows[1]).len() == numbers(rows[0]).len()
    };
    let has_header = rows.len() > size && counts(&numbers(rows[0]), size) && !heads_a_board();
    on_one_line(rows.first()?, size, count)
        .or_else(|| in_rows(rows.get(..size + usize::from(has_header))?, size, count))
}

/// Whether the first numbers count up from 0 or 1.
fn counts(numbers: &[i64], size: usize) -> bool {
    numbers.len() >= size && (0..2).any(|base| numbers[..size].iter().copied().eq(base..base + size as i64))
}

/// So many arrays side by side in just these lines, perhaps with row and column numbers.
pub(super) fn in_rows(lines: &[&str], size: usize, count: usize) -> Option<Vec<Grid>> {
    let rows: Vec<Vec<i64>> = lines.iter().map(|line| numbers(line)).collect();
    let rows = match &rows[..] {
        [_] => return on_one_line(lines[0], size, count),
        [header, rest @ ..] if rest.len() == size && counts(header, size) => rest,
        rows => Some(rows).filter(|rows| rows.len() == size)?,
    };
    let is_labelled = counts(&rows.iter().filter_map(|row| row.first().copied()).collect::<Vec<_>>(), size);
    let width = [size, size + usize::from(is_labelled)]
        .into_iter()
        .find(|width| rows.iter().all(|row| row.len() == width * count))?;
    let grid = |which: usize| Grid(rows.iter().map(|row| row[(which + 1) * width - size..][..size].to_vec()).collect());
    Some((0..count).map(grid).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrays_are_read_stacked_labelled_inline_and_side_by_side() {
        let wanted = Arrays {
            defensive: Grid(vec![vec![0, 1, 2], vec![4, 0, 6], vec![7, 8, 13]]),
            offensive: Grid(vec![vec![9, 8, 7], vec![6, 0, 4], vec![3, 2, 103]]),
        };
        for printed in [
            "Offensive:\n9 8 7\n6 0 4\n3 2 103\n\nDEFENSIVE\n-----\n0\t1\t2\n4\t0\t6\n7\t8\t13\nX * *",
            "Offensive\n9 8 7\n6 0 4\n3 2 103\nDefensive\n0 1 2\n4 0 6\n7 8 13\n\n  0 1 2\n0 * * *\n1 * X *\n2 * * *",
            "defensiveOppsArray = [[0, 1, 2], [4, 0, 6], [7, 8, 13]]\noffensiveOppsArray\n[[9, 8, 7], [6, 0, 4], [3, 2, 103]]",
            "Defense   Offense\n0 1 2 | 9 8 7\n4 0 6 | 6 0 4\n7 8 13 | 3 2 103",
            "defensive\n  0 1 2\n0 0 1 2\n1 4 0 6\n2 7 8 13\noffensive\nrow 0: 9 8 7\nrow 1: 6 0 4\nrow 2: 3 2 103",
        ] {
            assert_eq!(read(printed, 3), Some(wanted.clone()), "{printed}");
        }
        assert_eq!(read("defensive\n1 2 3\noffensive\n1 2 3", 3), None);
    }
}
