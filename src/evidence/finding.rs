//! One thing that was wrong, or worth saying, with its evidence. A finding carries no points.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use super::code::Code;
use super::walkthrough::Walkthrough;
use crate::game::{Grid, Mark, Position, Square};
use crate::record::{Glyph, Recording, Syntax};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Stable, for scripts and for counting a class's mistakes.
    pub code: Code,
    pub case: Option<String>,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
    /// The moves that lead from the case's board to `position`, in a game or in a tree.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Square>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// How the program counts squares, where that is not by row and column from 0. The message and the figures follow it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notation: Option<Box<Syntax>>,
    /// What the program draws for X and for O, where that is something else. The message and the figures follow it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marks: Option<Box<[String; 2]>>,
    /// The program's or the compiler's own words, shortened. Lines that the grader typed start with `>>> `.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub walkthrough: Option<Box<Walkthrough>>,
    /// A command that shows the finding again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
    /// Whether the case is one that students may not see.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// What was expected beside what was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Comparison {
    Text {
        expected: String,
        actual: String,
    },
    Grids {
        name: String,
        expected: Grid,
        actual: Grid,
    },
    /// Any of `expected` is right. Where it is empty, no move should be made.
    Move {
        expected: Vec<Square>,
        actual: Option<Square>,
    },
}

impl Finding {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), ..Self::default() }
    }

    pub fn at(self, position: &Position) -> Self {
        Self { position: Some(position.clone()), ..self }
    }

    pub fn after(self, moves: Vec<Square>) -> Self {
        Self { moves, ..self }
    }

    pub fn comparing(self, comparison: Comparison) -> Self {
        Self { comparison: Some(comparison), ..self }
    }

    pub fn with_texts(self, expected: impl ToString, actual: impl ToString) -> Self {
        self.comparing(Comparison::Text { expected: expected.to_string(), actual: actual.to_string() })
    }

    pub fn quoting(self, output: impl AsRef<str>) -> Self {
        let output = crate::text::clip_lines(&crate::text::plain(output.as_ref()), 30, 40);
        Self { output: (!output.trim().is_empty()).then_some(output), ..self }
    }

    pub fn shown_by(self, walkthrough: impl Into<Option<Walkthrough>>) -> Self {
        Self { walkthrough: walkthrough.into().map(Box::new), ..self }
    }

    /// With the game's output, and the game itself to step through.
    pub fn in_game(self, recording: &Recording) -> Self {
        self.quoting(recording.dialogue()).shown_by(Walkthrough::of_game(recording))
    }

    /// Restates the squares and marks as the program has them. What stands in backticks was typed, and is left alone.
    pub fn adopt(&mut self, syntax: &Syntax, marks: Option<[Glyph; 2]>) {
        if self.position.is_none() || self.notation.is_some() || self.marks.is_some() {
            return;
        }
        self.notation = (!syntax.is_plain()).then(|| syntax.clone().into());
        self.marks = marks.map(|marks| marks.map(|glyph| glyph.to_string()).into());
        self.message = self.restated(&self.message, "`");
        if let Some(Comparison::Text { expected, actual }) = self.comparison.as_ref().filter(|_| marks.is_some()) {
            let [expected, actual] = [expected, actual].map(|text| self.restated(text, ""));
            self.comparison = Some(Comparison::Text { expected, actual });
        }
    }

    /// `quote` stands on either side of a mark of the program's own.
    fn restated(&self, text: &str, quote: &str) -> String {
        static NAME: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"`[^`]*`|\((\d+),(\d+)\)|\b([XO])\b").expect("a valid pattern"));
        let restate = |found: &Captures| {
            let number = |index: usize| found.get(index)?.as_str().parse().ok();
            let mark = found.get(3).and_then(|letter| letter.as_str().chars().find_map(Mark::from_letter));
            match (number(1).zip(number(2)), mark) {
                (Some((row, col)), _) => self.name(&[Square::new(row, col)]),
                (_, Some(mark)) if self.marks.is_some() => format!("{quote}{}{quote}", self.sign(mark)),
                _ => found[0].to_owned(),
            }
        };
        NAME.replace_all(text, restate).into_owned()
    }

    /// A mark, as the program draws it.
    pub fn sign(&self, mark: Mark) -> String {
        let own = |marks: &[String; 2]| crate::text::one_line(&marks[usize::from(mark == Mark::O)]);
        self.marks.as_deref().map_or_else(|| mark.to_string(), own)
    }

    /// Some squares, as the program counts them.
    pub fn name(&self, squares: &[Square]) -> String {
        let Some((syntax, position)) = self.notation.as_ref().zip(self.position.as_ref()) else {
            return Square::list(squares);
        };
        let names: Vec<String> = squares.iter().map(|&square| syntax.name(square, position.shape())).collect();
        crate::text::one_line(&names.join(" ")).replace(" square ", ", ")
    }

    /// What to write beside a square's row and above its column, and inside it while it is blank.
    pub fn legend(&self, square: Square) -> Legend {
        let plain = Legend { row: square.row.to_string(), col: square.col.to_string(), inside: None };
        let Some((syntax, position)) = self.notation.as_ref().zip(self.position.as_ref()) else { return plain };
        match syntax.axes(square, position.shape()) {
            Some([row, col]) => Legend { row, col, inside: None },
            None => {
                let inside = crate::text::one_line(&syntax.parts(square, position.shape()).concat());
                // Where the marks are digits, a blank must not look like one.
                let is_like_a_mark = Mark::BOTH.iter().any(|&mark| self.sign(mark) == inside);
                Legend { inside: (!is_like_a_mark).then_some(inside), ..Legend::default() }
            }
        }
    }

    pub fn difficulty(&self) -> Difficulty {
        let board = self.position.as_ref().map(|at| &at.board);
        Difficulty {
            is_aside: self.code.is_note() || self.code == Code::NotRun,
            is_hidden: self.hidden,
            size: board.map_or(0, |board| board.shape().area()),
            moves: self.moves.len(),
            blanks: board.map_or(0, |board| board.blanks().count()),
        }
    }
}

#[derive(Default)]
pub struct Legend {
    pub row: String,
    pub col: String,
    pub inside: Option<String>,
}

/// Smaller for a finding that is easier to follow: a small board, reached soon, with few squares left to weigh.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty {
    is_aside: bool,
    pub is_hidden: bool,
    pub size: usize,
    moves: usize,
    blanks: usize,
}
