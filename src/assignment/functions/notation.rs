//! Python's values as `adapter.py` writes them. Anything unforeseen starts with the name of its type, and so is never
//! taken for one of these.

use crate::game::{Mark, Square};

pub const NONE: &str = "None";

pub fn mark(mark: Option<Mark>) -> &'static str {
    match mark {
        Some(Mark::X) => "'X'",
        Some(Mark::O) => "'O'",
        None => NONE,
    }
}

pub fn truth(is_so: bool) -> &'static str {
    if is_so { "True" } else { "False" }
}

pub fn square(square: Square) -> String {
    format!("({}, {})", square.row, square.col)
}

pub fn set(squares: impl Iterator<Item = Square>) -> String {
    let mut squares: Vec<Square> = squares.collect();
    squares.sort();
    format!("{{{}}}", squares.into_iter().map(square).collect::<Vec<_>>().join(", "))
}

/// A tuple or a list of a row and a column.
pub fn read_square(text: &str) -> Option<Square> {
    let (row, col) = text.strip_prefix(['(', '['])?.strip_suffix([')', ']'])?.split_once(", ")?;
    Some(Square::new(row.parse().ok()?, col.parse().ok()?))
}

/// Whether two values mean the same. `True` is 1, as in Python, and a list may stand for a set or a square.
pub fn are_alike(one: &str, other: &str) -> bool {
    fn meaning(text: &str) -> impl Iterator<Item = char> {
        let text = match text {
            "True" => "1",
            "False" => "0",
            text => text,
        };
        text.chars().map(|c| match c {
            '[' | '{' => '(',
            ']' | '}' => ')',
            c => c,
        })
    }
    one == other || meaning(one).eq(meaning(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_means_what_its_set_would() {
        assert!(are_alike("[[0, 1], [2, 2]]", "{(0, 1), (2, 2)}") && are_alike("1", "True"));
        assert!(!are_alike("(0, 1)", "{(0, 1)}") && !are_alike("None", "False") && !are_alike("'1'", "1"));
        assert_eq!(["[2, 0]", "[(2, 0)]", "(-1, 0)"].map(read_square), [Some(Square::new(2, 0)), None, None]);
    }
}
