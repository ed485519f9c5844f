//! The board file of the minimax handout: a size, the mover, then the rows.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Board, Mark, Position, Shape};
use crate::text::{self, Problem};

/// A 26x26 board with spaces, in UTF-16, takes under 4 KB.
const MOST_BYTES: u64 = 64 * 1024;

/// The ways in which the handout shows the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileForm {
    Bare,
    Labelled,
    BareSpaced,
    LabelledSpaced,
}

impl FileForm {
    pub const ALL: [Self; 4] = [Self::Bare, Self::Labelled, Self::BareSpaced, Self::LabelledSpaced];
}

/// As `tictac.yaml` names it.
impl std::fmt::Display for FileForm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Bare => "bare",
            Self::Labelled => "labelled",
            Self::BareSpaced => "bare-spaced",
            Self::LabelledSpaced => "labelled-spaced",
        })
    }
}

pub fn write(position: &Position, form: FileForm) -> String {
    let (size, mover) = (size_line(&position.board, " "), position.mover);
    let mut lines = match form {
        FileForm::Bare | FileForm::BareSpaced => vec![size, mover.to_string()],
        FileForm::Labelled | FileForm::LabelledSpaced => vec![format!("SIZE: {size}"), format!("PLAYER: {mover}")],
    };
    lines.extend(position.board.rows('-', ""));
    lines.join(if matches!(form, FileForm::Bare | FileForm::Labelled) { "\n" } else { "\n\n" }) + "\n"
}

/// One number for a square board, and otherwise the rows and the columns.
pub fn size_line(board: &Board, between: &str) -> String {
    let Shape { rows, cols, .. } = board.shape();
    if board.is_square() { rows.to_string() } else { format!("{rows}{between}{cols}") }
}

pub fn read(path: &Path) -> Result<Position, Problem> {
    parse(&text::read_text(path, MOST_BYTES)?).map_err(|problem| problem.of_file(path))
}

pub fn parse(source: &str) -> Result<Position, Problem> {
    let lines = text::lines(source).map(|(number, line)| (number, text::tidy(line)));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).peekable();
    lines.next_if(|(_, line)| is_title(line));
    let fail = |number: usize, cause: String| Problem::at_line(source, number, cause);

    let mut first = lines.next().ok_or_else(|| Problem::new("the file is empty: it needs a size, a mover and rows"))?;
    let mut second = lines.next().ok_or_else(|| fail(first.0, "the mover and the rows are missing".into()))?;
    if first.1.to_lowercase().starts_with("player") && second.1.to_lowercase().starts_with("size") {
        std::mem::swap(&mut first, &mut second);
    }
    let shape = read_shape(unlabelled(&first.1, "size")).map_err(|cause| fail(first.0, cause))?;
    let size = size_line(&Board::blank(shape), " by ");
    let mover = read_mover(unlabelled(&second.1, "player")).map_err(|cause| fail(second.0, cause))?;

    let (mut cells, mut last) = (Vec::new(), second.0);
    for (number, line) in lines {
        if cells.len() == shape.area() {
            return Err(fail(number, format!("the size is {size}, and this line comes after the last row")));
        }
        cells.extend(read_row(&line, shape.cols, &size).map_err(|cause| fail(number, cause))?);
        last = number;
    }
    let rows = cells.len() / shape.cols;
    let board = Board::of(shape, cells);
    let short = || fail(last, format!("the size is {size}, and the file ends after {}", text::counted(rows, "row")));
    Ok(Position::new(board.ok_or_else(short)?, mover))
}

/// Such as "Sample File 1:", which is copied along with the handout's boards.
fn is_title(line: &str) -> bool {
    let words = line.to_lowercase();
    let has_word = words.split(|c: char| !c.is_alphabetic() || "xo".contains(c)).any(|word| word.chars().count() > 1);
    has_word && !words.starts_with("size") && !words.starts_with("player")
}

fn unlabelled<'a>(line: &'a str, label: &str) -> &'a str {
    let value = match line.split_at_checked(label.len()) {
        Some((head, rest)) if head.eq_ignore_ascii_case(label) => rest,
        _ => line,
    };
    value.trim_matches([' ', ':', '=', '[', ']', ',', ';', '"'])
}

fn read_shape(value: &str) -> Result<Shape, String> {
    let (low, high) = (Board::SIZES.start(), Board::SIZES.end());
    let numbers =
        value.split([' ', ',', ';', 'x', 'X', '×', '[', ']']).filter(|word| !word.is_empty()).map(str::parse::<usize>);
    match numbers.collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[size]) if Board::SIZES.contains(&size) => Ok(Shape::square(size)),
        Ok(&[size]) => Err(format!("the size is {size}, and it must be from {low} to {high}")),
        Ok(&[rows, cols]) => Shape::of(rows, cols),
        _ => Err(format!("expected the board's size: a number from {low} to {high}, or its rows and columns")),
    }
}

fn read_mover(value: &str) -> Result<Mark, String> {
    match value {
        "X" | "x" => Ok(Mark::X),
        "O" | "o" => Ok(Mark::O),
        "0" => Err("the mover is the digit zero: write the letter O".to_owned()),
        _ => Err("expected the player to move, X or O".to_owned()),
    }
}

/// Editors turn a run of hyphens into one dash, and dots into an ellipsis, so a dash stands for one to three blanks.
/// The row's length settles how many, or the row is refused.
fn read_row(line: &str, cols: usize, size: &str) -> Result<Vec<Option<Mark>>, String> {
    let glyphs: Vec<char> = line.replace('…', "...").chars().filter(|c| !" ,;|[]\"".contains(*c)).collect();
    let is_dash = |c: char| matches!(c, '–' | '—' | '―');
    if let Some(odd) = glyphs.iter().find(|&&c| !"XxOo-*._‐‑‒−·".contains(c) && !is_dash(c)) {
        let hint = if *odd == '0' { "it is the digit zero: write the letter O" } else { "use X, O, and - for a blank" };
        return Err(format!("`{odd}` is not a cell; {hint}"));
    }
    let dashes: Vec<usize> = (0..glyphs.len()).filter(|&index| is_dash(glyphs[index])).collect();
    let missing = cols
        .checked_sub(glyphs.len())
        .filter(|&missing| missing <= 2 * dashes.len())
        .ok_or_else(|| format!("the size is {size}, and this row has {}", text::counted(glyphs.len(), "cell")))?;
    let mut cells: Vec<Option<Mark>> = glyphs.iter().map(|&c| Mark::from_letter(c)).collect();
    let (Some(&first), Some(&last)) = (dashes.first(), dashes.last()) else { return Ok(cells) };
    if cells[first..=last].iter().all(Option::is_none) {
        cells.splice(first..first, vec![None; missing]);
    } else if missing == 2 * dashes.len() {
        dashes.iter().rev().for_each(|&at| drop(cells.splice(at..at, [None, None])));
    } else if missing > 0 {
        return Err("an editor has joined hyphens into dashes, and this row could be read two ways; retype it".into());
    }
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn files_as_people_save_them_read_like_clean_ones() {
        let clean: Position = "XX--/----/---O/---- O".parse().unwrap();
        for source in [
            "4\n\nO\n\nXX--\n\n----\n\n---O\n\n----\n",
            "size : 4 \r\nPlayer:o\r\nx x * *\r\n. . . .\r\n_ _ _ o\r\n- - - -",
            "PLAYER: O\rSIZE: ４\rXX–\r——\r—O\r….\r",
            "Sample File 2:\n\n4\n\nO\n\nXX--\n\n----\n\n---O\n\n----\n",
            "# a comment\n4\nO\n[X][X][-][-]\n-,-,-,-\n-\t-\t-\tO\n-|-|-|-\n",
        ] {
            assert_eq!(parse(source), Ok(clean.clone()), "{source}");
        }
        for form in FileForm::ALL {
            assert_eq!(parse(&write(&clean, form)), Ok(clean.clone()));
        }
    }

    #[test]
    fn a_board_that_is_not_square_gives_its_rows_and_columns() {
        for (clean, size) in [("XO-/---/---/--X O", "4 3"), ("X-O-/ X", "1 4"), ("X-/-O X", "2 2")] {
            let position: Position = clean.parse().unwrap();
            assert_eq!(position.to_string(), clean);
            let file = write(&position, FileForm::Labelled);
            assert!(file.starts_with(&format!("SIZE: {size}\n")));
            assert_eq!(
                [parse(&file), parse(&file.replacen(size, &size.replace(' ', "x"), 1))],
                [Ok(position.clone()), Ok(position)]
            );
        }
        assert!(parse("9 8\nX\n").unwrap_err().to_string().contains("past the limit of 64 squares"));
        assert!(
            parse("4 3\nX\n----").unwrap_err().to_string().contains("the size is 4 by 3, and this row has 4 cells")
        );
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        for (source, message) in [
            ("27\nX\n", "line 1: the size is 27, and it must be from 3 to 26"),
            ("3\n0\n---", "line 2: the mover is the digit zero: write the letter O"),
            ("3\nX\n---\n--\n---", "line 4: the size is 3, and this row has 2 cells"),
            ("3\nX\n---\n---", "line 4: the size is 3, and the file ends after 2 rows"),
            ("3\nX\n---\n---\n---\n---", "line 6: the size is 3, and this line comes after the last row"),
            ("3\nX\n-?-", "line 3: `?` is not a cell; use X, O, and - for a blank"),
            ("4\nX\n–X–", "line 3: an editor has joined hyphens into dashes"),
        ] {
            assert!(parse(source).unwrap_err().to_string().starts_with(message), "{:?}", parse(source));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]
        #[test]
        fn whatever_is_read_is_written_back_the_same(source in "(SIZE: )?[34]\n[XO]\n([XO—–* -]{2,4}\n){3,4}|\\PC{0,40}") {
            if let Ok(position) = parse(&source) {
                prop_assert_eq!(parse(&write(&position, FileForm::Bare)), Ok(position));
            }
        }
    }
}
