//! One thing that was wrong, or worth saying, with its evidence. A finding carries no points.

use serde::{Deserialize, Serialize};

use super::code::Code;
use crate::game::{Grid, Position, Square};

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
    /// The program's or the compiler's own words, shortened. Lines that the grader typed start with `>>> `.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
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

/// Smaller for a finding that is easier to follow: a small board, reached soon, with few squares left to weigh.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty {
    is_aside: bool,
    pub is_hidden: bool,
    pub size: usize,
    moves: usize,
    blanks: usize,
}
