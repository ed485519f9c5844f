//! The choices that the handouts leave to the student, settled once for each program.

use std::fmt;

use super::Syntax;
use crate::game::board_file::FileForm;

#[derive(Clone, Debug, PartialEq)]
pub struct Dialect {
    pub file: FileForm,
    pub terminal: bool,
    /// Answers to the questions before the game. `{size}`, `{file}`, `{you}` and `{me}` are filled in for each case.
    pub opening: Vec<String>,
    /// Other answers, which make the other side start.
    pub other_opening: Option<Vec<String>>,
    /// What to answer to the questions that come between moves.
    pub between: Vec<Cue>,
    /// Whether `C` is offered at one of those questions, and so belongs there.
    pub restarts_between: bool,
    /// Whether an opening answer was a guess that may have chosen a weaker player.
    pub guessed: bool,
    /// Whether the last board before a prompt is the live one. If not, it may be a node of the tree.
    pub shows_move: bool,
    /// Words by which, a person says, it tells that it has won. These are never guessed.
    pub victory: Option<String>,
    pub drawing: Drawing,
    pub syntax: Syntax,
}

/// A question, known by some of the words on its last line, and its answer. No words stand for a silent wait.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub prompt: String,
    pub answer: String,
}

/// What a board shows for a mark.
pub type Glyph = arrayvec::ArrayString<12>;

/// For texts that are known to be short.
pub fn glyphs(texts: [&str; 2]) -> [Glyph; 2] {
    texts.map(|text| Glyph::from(text).unwrap_or_default())
}

/// How a program draws its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub split: Split,
    /// Cells beside the board on each line: a row label, or a legend.
    pub skip: usize,
    pub frame: Frame,
    /// What stands for X, and for O.
    pub glyphs: [Glyph; 2],
    /// Whether a letter may stand for a blank: any small one, even `o`, and any capital that is no mark.
    pub has_lettered_blanks: bool,
}

/// Lines that look like rows and are not: column numbers, and rules drawn with the blank's own character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub above: usize,
    pub between: usize,
    pub below: usize,
}

/// What separates the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Bars,
    /// Bars, where all the lines between two rules make one row: tall cells, and marks drawn as pictures.
    Bands,
    /// Two bars for each cell.
    Boxes,
    Brackets,
    Words,
    /// Words, with a legend to their right.
    Leading,
    Packed,
    /// Nothing but position: cell `c` is in column `first + c * step`.
    Columns {
        first: usize,
        step: usize,
    },
    /// The whole board is on one line.
    OneLine,
}

impl Drawing {
    pub fn has_usual_marks(&self) -> bool {
        self.glyphs == glyphs(["X", "O"])
    }
}

impl Dialect {
    pub fn asks_size(&self) -> bool {
        self.opening.iter().any(|answer| answer.contains("{size}"))
    }

    /// The opening's answers that could set the board's size, where `{size}` stands for `size`.
    pub fn sizes_typed(&self, size: usize) -> impl Iterator<Item = usize> {
        let number = move |answer: &String| if answer.contains("{size}") { Some(size) } else { answer.parse().ok() };
        self.opening.iter().filter_map(number).filter(|&number| number >= 3)
    }
}

impl Default for Dialect {
    /// The reference player's.
    fn default() -> Self {
        Self {
            file: FileForm::Bare,
            terminal: false,
            opening: Vec::new(),
            other_opening: None,
            between: Vec::new(),
            restarts_between: false,
            guessed: false,
            shows_move: true,
            victory: None,
            drawing: Drawing {
                split: Split::Words,
                skip: 0,
                frame: Frame::default(),
                glyphs: glyphs(["X", "O"]),
                has_lettered_blanks: false,
            },
            syntax: Syntax::plain(),
        }
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = match self.split {
            Split::Bars => "cells between bars",
            Split::Boxes => "each cell between bars of its own",
            Split::Brackets => "cells in brackets",
            Split::Leading => "cells separated by spaces, beside a legend",
            Split::Words => "cells separated by spaces or commas",
            Split::Packed => "cells packed together",
            Split::Columns { .. } => "cells in fixed columns",
            Split::OneLine => "the whole board on one line",
            Split::Bands => "cells between bars and rules",
        };
        write!(f, "{cells}, with the marks {} and {}", self.glyphs[0], self.glyphs[1])
    }
}
