//! The ways in which a student's class may keep its board: what holds the cells, and what stands for each mark.

use serde_json::Value;

use super::members::{Field, Method, Subject};
use crate::game::{Board, Mark, Symmetry};

/// The adapter's word for a null cell.
const NULL: &str = "null";
const BOARD_WORDS: [&str; 5] = ["board", "grid", "ttt", "cells", "squares"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Nesting {
    Nested,
    Flat,
    /// A string for each row.
    Rows,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Storage {
    pub field: Field,
    shape: Nesting,
    blank: String,
    is_blank_seen: bool,
    /// What stands for X, and for O.
    marks: [String; 2],
    /// The unused rows and columns of a board that is counted from 1.
    pub margin: usize,
    /// Whether the column is the first index.
    pub is_transposed: bool,
}

impl Storage {
    /// The ways in which a field could be the board, the likeliest first.
    pub fn candidates(subject: &Subject, field: &Field, blank: char) -> Vec<Self> {
        let ((depth, cell), blank) = (field.nesting(), blank.to_string());
        let is_scores = subject.holds_scores(field) || field.is_named(&["sum", "way", "line", "win", "path"]);
        if field.is_untyped() {
            let is_another = is_scores || field.is_final || subject.memory() == Some(field);
            return if is_another { Vec::new() } else { Self::untyped(field, &blank) };
        }
        let (blank, marks): (&str, Vec<[&str; 2]>) = match cell {
            "char" | "Character" | "String" | "StringBuilder" | "StringBuffer" => {
                (&blank, vec![["X", "O"], ["x", "o"]])
            }
            "int" | "Integer" | "byte" if !is_scores => ("0", vec![["1", "2"], ["1", "-1"], ["0", "1"]]),
            _ => match &field.constants[..] {
                [x, o] => (NULL, vec![[x, o]]),
                [a, b, c] => (a, vec![[b, c], [a, b], [a, c]]),
                _ => return Vec::new(),
            },
        };
        let shape = match depth {
            2 => Nesting::Nested,
            1 if cell.starts_with("StringBu") => Nesting::Rows,
            1 => Nesting::Flat,
            _ => return Vec::new(),
        };
        marks.into_iter().map(|marks| Self::new(field, shape, blank, marks)).collect()
    }

    /// For a method that gives a letter for each square, as if it were a field.
    pub fn behind(getter: &Method, blank: char) -> Self {
        let field = Field {
            path: format!("{}#{}(row, column)", getter.class, getter.name),
            name: getter.name.clone(),
            type_name: "char[]".to_owned(),
            is_static: false,
            is_final: false,
            constants: Vec::new(),
        };
        Self::new(&field, Nesting::Flat, &blank.to_string(), ["X", "O"])
    }

    fn new(field: &Field, shape: Nesting, blank: &str, marks: [&str; 2]) -> Self {
        Self {
            field: field.clone(),
            shape,
            blank: blank.into(),
            is_blank_seen: false,
            marks: marks.map(str::to_owned),
            margin: 0,
            is_transposed: false,
        }
    }

    /// Any variable that is filled later could be the board, so only one that is named like it is tried every way.
    fn untyped(field: &Field, blank: &str) -> Vec<Self> {
        let mut ways = vec![Self::new(field, Nesting::Nested, blank, ["X", "O"])];
        if field.is_named(&BOARD_WORDS) {
            ways.push(Self::new(field, Nesting::Flat, blank, ["X", "O"]));
            ways.extend([["1", "2"], ["1", "-1"]].map(|marks| Self::new(field, Nesting::Nested, "0", marks)));
        }
        ways
    }

    /// Smaller for a likelier board.
    pub fn rarity(&self) -> impl Ord + use<> {
        (self.field.is_untyped() && !self.field.is_named(&BOARD_WORDS), self.marks != ["X", "O"], self.shape)
    }

    /// Whether the cells are the letters themselves, so that X cannot be taken for O.
    pub fn holds_letters(&self) -> bool {
        self.marks[0].eq_ignore_ascii_case("X") && self.marks[1].eq_ignore_ascii_case("O")
    }

    pub fn mark(&self, mark: Mark) -> &str {
        &self.marks[mark as usize]
    }

    pub fn swap_marks(&mut self) {
        self.marks.reverse();
    }

    /// Takes the blank, and whether a string is a row, from a board that the class has emptied itself. False where
    /// that shows this to be the wrong way of keeping it.
    pub fn learn_from(&mut self, empty: &Value) -> bool {
        let is_row = |row: &Value| row.as_str().is_some_and(|row| Some(row.len()) == empty.as_array().map(Vec::len));
        if self.shape == Nesting::Flat && empty.as_array().is_some_and(|rows| rows.len() > 2 && rows.iter().all(is_row))
        {
            self.shape = Nesting::Rows;
        }
        // The second cell of the second row is on the board, with or without a margin.
        let seen = self.rows(empty).and_then(|rows| rows.get(1)?.get(1).cloned());
        self.is_blank_seen |= seen.is_some();
        let is_filled = |cell: &String| match self.field.nesting().1 {
            "char" | "Character" | "String" if cell.chars().all(char::is_numeric) => false,
            _ if self.field.is_untyped()
                && self.holds_letters()
                && cell.parse::<u8>().is_ok_and(|number| number > 0) =>
            {
                false
            }
            _ => !cell.contains([',', ';', '\t']),
        };
        self.blank = seen.filter(is_filled).unwrap_or(self.blank.clone());
        !self.marks.contains(&self.blank)
    }

    /// The same with this blank, if its own is only what a new array holds. The class may not have filled it yet.
    pub fn filled_with(&self, blank: char) -> Option<Self> {
        (self.holds_letters() && self.field.constants.is_empty() && ["\0", NULL].contains(&self.blank.as_str()))
            .then(|| Self { blank: blank.into(), ..self.clone() })
    }

    /// The same with each blank that it may have, where the class makes its board only once its game begins.
    pub fn with_other_blanks(&self) -> Vec<Self> {
        let unfilled = if self.field.nesting().1 == "char" { "\0" } else { NULL };
        let is_open = !self.is_blank_seen && self.holds_letters() && self.field.constants.is_empty();
        let blanks = [unfilled, " ", "-"].into_iter().filter(|&blank| is_open && blank != self.blank);
        blanks.map(|blank| Self { blank: blank.into(), ..self.clone() }).collect()
    }

    /// How many rows it holds, with any margin.
    pub fn side(&self, value: &Value) -> Option<usize> {
        self.rows(value).map(|rows| rows.len())
    }

    fn rows(&self, value: &Value) -> Option<Vec<Vec<String>>> {
        let text = |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), str::to_owned);
        let items = value.as_array()?;
        let rows: Vec<Vec<String>> = match self.shape {
            Nesting::Nested => {
                items.iter().map(|row| Some(row.as_array()?.iter().map(text).collect())).collect::<Option<_>>()?
            }
            Nesting::Flat => {
                items.chunks(items.len().isqrt().max(1)).map(|row| row.iter().map(text).collect()).collect()
            }
            Nesting::Rows => items.iter().map(|row| text(row).chars().map(String::from).collect()).collect(),
        };
        rows.iter().all(|row| row.len() == rows.len()).then_some(rows)
    }

    pub fn read(&self, value: &Value) -> Option<Board> {
        let rows = self.rows(value)?;
        let (first, size) = (self.margin.min(1), rows.len().checked_sub(self.margin)?);
        let mark = |cell: &String| {
            Mark::BOTH.into_iter().find(|&mark| self.marks[mark as usize].eq_ignore_ascii_case(cell.trim()))
        };
        let cells = rows[first..][..size].iter().flat_map(|row| &row[first..][..size]).map(mark).collect();
        Some(self.turned(&Board::from_cells(cells)?))
    }

    fn turned(&self, board: &Board) -> Board {
        if self.is_transposed { Symmetry::transposition(board.shape()).board(board) } else { board.clone() }
    }

    /// As the adapter takes it.
    pub fn written(&self, board: &Board) -> String {
        let board = self.turned(board);
        let (side, first) = (board.size() + self.margin, self.margin.min(1));
        let mut rows = vec![vec![self.blank.as_str(); side]; side];
        for (square, mark) in board.squares().filter_map(|square| Some((square, board.at(square)?))) {
            rows[first + square.row][first + square.col] = &self.marks[mark as usize];
        }
        let (within, between) = match self.shape {
            Nesting::Nested => (",", ";"),
            Nesting::Flat => (",", ","),
            Nesting::Rows => ("", ","),
        };
        rows.iter().map(|row| row.join(within)).collect::<Vec<_>>().join(between)
    }
}
