//! What the human is to do in one game.

use super::program::Patience;
use super::protocol::{Protocol, Sides};
use crate::game::{Mark, Position, Square};
use crate::record::Invalid;
use crate::suite::Case;
use crate::suite::script::Entry;

#[derive(Clone)]
pub struct Plan {
    pub protocol: Protocol,
    /// None for an experiment of the grader's own.
    pub case: Option<String>,
    pub start: Position,
    pub script: Vec<(Entry, Option<Invalid>)>,
    /// Whether the engine plays the human's side once the script has run out.
    pub to_the_end: bool,
    /// Whether a move that would fill the board is typed. No answer to it is due, and some programs hang there.
    pub types_last_square: bool,
    pub typing: Typing,
    pub patience: Patience,
}

/// A program that wants two answers may check each at once or both together, and may pause after its complaint.
/// Whatever it does, one of these ways of typing an invalid move leaves it at the start of the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typing {
    Plain,
    /// Half of a move that has two answers, or twice over a move that has one.
    OtherLength,
    ThenEnter,
    TwiceThenEnter,
}

impl Plan {
    pub fn of(case: &Case, protocol: &Protocol) -> Self {
        let script = case.script.iter().enumerate().map(|(index, entry)| (entry.clone(), case.invalid_at(index)));
        Self {
            case: Some(case.name.clone()),
            script: script.collect(),
            to_the_end: protocol.plays_unscripted || !case.script.is_empty(),
            ..Self::scripted(protocol, case.position.clone(), &[])
        }
    }

    /// A game of valid moves that stops with its script.
    pub fn scripted(protocol: &Protocol, start: Position, squares: &[Square]) -> Self {
        Self {
            protocol: protocol.clone(),
            case: None,
            start,
            script: squares.iter().map(|&square| (square.into(), None)).collect(),
            to_the_end: false,
            types_last_square: true,
            typing: Typing::Plain,
            patience: Patience::Usual,
        }
    }

    /// The same game from an empty board, with the program as `mark`. A mark on the board is the human's first move.
    pub fn on_empty_board(&self, mark: Mark) -> Self {
        let board = &self.start.board;
        let first = board.squares().find(|&square| !board.is_free(square));
        Self {
            start: Position { mover: mark, ..Position::start(board.size()) },
            script: first.map(|square| (square.into(), None)).into_iter().chain(self.script.clone()).collect(),
            ..self.clone()
        }
    }

    pub(super) fn reads_file(&self) -> bool {
        self.protocol.reads_file()
    }

    pub(super) fn chooses_sides(&self) -> bool {
        self.protocol.sides == Sides::Chosen
    }

    pub(super) fn invalid_answers(&self, mut answers: Vec<String>) -> Vec<String> {
        match (self.typing, answers.len()) {
            (Typing::OtherLength | Typing::TwiceThenEnter, 1) => answers.push(answers[0].clone()),
            (Typing::OtherLength, _) => answers.truncate(1),
            _ => {}
        }
        answers.extend(matches!(self.typing, Typing::ThenEnter | Typing::TwiceThenEnter).then(|| "\n".to_owned()));
        answers
    }

    /// The engine's choices for the mover, the best first, then every other blank.
    pub(super) fn preferences(&self, position: &Position) -> Vec<Square> {
        let mut squares = self.protocol.partner.preferred(position);
        squares.extend(position.board.blanks());
        squares
    }

    /// Whether the mover should make no move.
    pub(super) fn is_over(&self, position: &Position) -> bool {
        self.protocol.partner.is_over(position)
    }
}
