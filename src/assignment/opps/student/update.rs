//! The ways in which `updateTTT` may take a square and a mark. They come from an earlier assignment, and differ by student.

use super::members::Method;
use crate::game::{Mark, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UpdateForm {
    /// The number of the first row and column.
    base: usize,
    is_column_first: bool,
    /// For a mark that is a number too.
    is_mark_first: bool,
}

impl UpdateForm {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { base: bits & 1, is_column_first: bits & 2 > 0, is_mark_first: bits & 4 > 0 })
    }

    /// The forms of a method that takes no mark.
    pub fn of_a_square() -> impl Iterator<Item = Self> {
        Self::all().filter(|form| !form.is_mark_first)
    }

    /// `stored` is the mark as the board keeps it.
    pub fn arguments(self, update: &Method, square: Square, mark: Mark, stored: &str) -> Vec<String> {
        let mut numbers = [square.row, square.col].map(|index| (index + self.base).to_string()).to_vec();
        numbers.rotate_left(usize::from(self.is_column_first));
        numbers.splice(0..0, self.is_mark_first.then(|| stored.to_owned()));
        let mut numbers = numbers.into_iter();
        let argument = |kind: &&str| match *kind {
            "int" => numbers.next().unwrap_or_else(|| stored.to_owned()),
            "char" | "java.lang.String" => mark.to_string(),
            _ => stored.to_owned(),
        };
        update.parameter_types().iter().map(argument).collect()
    }
}
