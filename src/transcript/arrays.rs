//! Finds the two opps arrays in printed output, by the words in their headings.

use std::sync::LazyLock;

use regex::Regex;

use crate::game::{Arrays, Grid};
use crate::text;

static HEADING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)defen[sc]|offen[sc]").expect("a valid pattern"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"-?\d+").expect("a valid pattern"));

/// The first array under each heading.
pub fn read(output: &str, size: usize) -> Option<Arrays> {
    let output = text::without_escapes(output);
    let lines: Vec<&str> = output.lines().collect();
    let (mut defensive, mut offensive) = (None, None);
    for (index, line) in lines.iter().enumerate() {
        let mut headings: Vec<bool> =
            HEADING.find_iter(line).map(|word| word.as_str().starts_with(['d', 'D'])).collect();
        headings.dedup();
        let Some(end) = HEADING.find_iter(line).last().map(|word| word.end()) else { continue };
        let columns = headings.len() + usize::from(headings.len() == 2 && line.to_lowercase().contains("sum"));
        let grids = on_the_line(&line[end..], size).or_else(|| below(&lines[index + 1..], size, columns));
        for (is_defensive, grid) in headings.into_iter().zip(grids.into_iter().flatten()) {
            (if is_defensive { &mut defensive } else { &mut offensive }).get_or_insert(grid);
        }
    }
    Some(Arrays { defensive: defensive?, offensive: offensive? })
}

/// What a person pasted. Without headings, the first half of the rows is the defensive array.
pub fn read_pasted(text: &str, size: usize) -> Option<Arrays> {
    if mentioned(text) {
        return read(text, size);
    }
    let rows: Vec<&str> = text.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit())).collect();
    let (first, second) = rows.split_at(rows.len() / 2);
    let headed = format!("defensive\n{}\noffensive\n{}", first.join("\n"), second.join("\n"));
    read(&headed, size).filter(|_| [2, 2 * size, 2 * size + 2].contains(&rows.len()))
}

/// Whether either heading is there at all.
pub fn mentioned(output: &str) -> bool {
    HEADING.is_match(output)
}

fn numbers(line: &str) -> Vec<i64> {
    NUMBER.find_iter(line).filter_map(|found| found.as_str().parse().ok()).collect()
}

fn on_the_line(rest: &str, size: usize) -> Option<Vec<Grid>> {
    let values = numbers(rest);
    (values.len() == size * size).then(|| vec![Grid(values.chunks(size).map(<[i64]>::to_vec).collect())])
}

/// So many arrays side by side, perhaps with row and column numbers.
fn below(lines: &[&str], size: usize, count: usize) -> Option<Vec<Grid>> {
    if count == 1
        && let Some(whole) = on_the_line(lines.first()?, size)
    {
        return Some(whole);
    }
    let is_prose = |line: &str| line.to_lowercase().replace("row", "").replace("col", "").contains(char::is_alphabetic);
    let rows = lines.iter().take_while(|line| !is_prose(line)).map(|line| numbers(line)).filter(|row| !row.is_empty());
    let rows: Vec<Vec<i64>> = rows.take(size + 1).collect();
    let is_board_row = |line: &&&str| line.contains(['*', 'X', 'O', '|', '.']) && !line.contains(char::is_lowercase);
    // The numbers above a board's columns are no row of an array.
    let heads_a_board = lines
        .iter()
        .filter(|line| line.contains(char::is_alphanumeric) || line.contains('*'))
        .skip(size + 1)
        .take(1)
        .any(|line| is_board_row(&line));
    let counts =
        |row: &[i64]| row.len() >= size && (0..2).any(|base| row[..size].iter().copied().eq(base..base + size as i64));
    let has_header = rows.len() > size
        && counts(&rows[0])
        && !(heads_a_board && counts(&rows[size]) && rows[1].len() == rows[0].len());
    let rows = rows.get(usize::from(has_header)..)?.get(..size)?;
    let width = [size, size + 1].into_iter().find(|width| rows.iter().all(|row| row.len() == width * count))?;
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
