//! The `.moves` file: what the human does, one entry a line.

use std::fmt;

use crate::game::{Shape, Square};
use crate::text::{self, Problem};

const MOST_ENTRIES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Put into the program's own syntax. It may lie off the board, on purpose.
    Square {
        row: i64,
        col: i64,
    },
    NewGame,
    /// Sent as it is.
    Typed(String),
}

impl Entry {
    /// The square, if this is one on a board of that shape.
    pub fn square(&self, shape: Shape) -> Option<Square> {
        let on_board = |index: i64, side| usize::try_from(index).ok().filter(|&index| index < side);
        match *self {
            Self::Square { row, col } => Some(Square::new(on_board(row, shape.rows)?, on_board(col, shape.cols)?)),
            _ => None,
        }
    }
}

impl From<Square> for Entry {
    fn from(square: Square) -> Self {
        Self::Square { row: square.row as i64, col: square.col as i64 }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Square { row, col } => write!(f, "{row} {col}"),
            Self::NewGame => f.write_str("C"),
            Self::Typed(text) => write!(f, "type: {text}"),
        }
    }
}

pub fn parse(source: &str) -> Result<Vec<Entry>, Problem> {
    let mut entries = Vec::new();
    for (number, line) in text::lines(source) {
        entries.extend(parse_entry(line).map_err(|cause| Problem::at_line(source, number, cause))?);
        if entries.len() > MOST_ENTRIES {
            return Err(Problem::at_line(source, number, format!("a case may have at most {MOST_ENTRIES} moves")));
        }
    }
    Ok(entries)
}

/// None for a blank line or a comment.
pub(super) fn parse_entry(line: &str) -> Result<Option<Entry>, &'static str> {
    if let Some((label, typed)) = line.split_once([':', '：'])
        && text::tidy(label).eq_ignore_ascii_case("type")
    {
        return Ok(Some(Entry::Typed(typed.trim().to_owned())));
    }
    let line = text::tidy(line.split('#').next().unwrap_or_default()).replace(['−', '–'], "-");
    let fields = line.split([' ', ',', ';', '(', ')', '[', ']', '"']).filter(|field| !field.is_empty());
    let number = |field: &str| field.parse::<i16>().map(i64::from).map_err(|_| EXPECTED);
    match fields.collect::<Vec<_>>()[..] {
        [] => Ok(None),
        ["C" | "c"] => Ok(Some(Entry::NewGame)),
        [row, col] => Ok(Some(Entry::Square { row: number(row)?, col: number(col)? })),
        _ => Err(EXPECTED),
    }
}

const EXPECTED: &str = "expected `ROW COL` counted from 0, `C`, or `type: TEXT`";

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn entries_read_as_people_type_them() {
        let entries = parse("# opening\r\n(1, 2) # edge\r\n\r\nc\r\nType : a #b \r\n−1\t０").unwrap();
        assert_eq!(entries.iter().map(Entry::to_string).collect::<Vec<_>>(), ["1 2", "C", "type: a #b", "-1 0"]);
        assert!(parse("1 2\n5").unwrap_err().to_string().starts_with("line 2: expected `ROW COL`"));
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]
        #[test]
        fn whatever_is_read_is_written_back_the_same(source in "((-?[0-9]{1,6}[ ,]){2}\n|C\n|type:\\PC{0,5}\n){0,4}\\PC{0,3}") {
            if let Ok(entries) = parse(&source) {
                let written: String = entries.iter().map(|entry| format!("{entry}\n")).collect();
                prop_assert_eq!(parse(&written), Ok(entries));
            }
        }
    }
}
