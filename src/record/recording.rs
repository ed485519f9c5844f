//! One game with one program: what was said, and what the referee saw happen.

use super::{Ending, Output};
use crate::game::{Board, Position, Square};
use crate::text;

#[derive(Clone, Debug)]
pub struct Recording {
    pub exchanges: Vec<Exchange>,
    pub turns: Vec<Turn>,
    pub trials: Vec<Trial>,
    pub restarts: Vec<Restart>,
    pub close: Close,
    /// The last position known, and the moves of both sides that led to it.
    pub position: Position,
    pub moves: Vec<Square>,
    pub stderr: String,
    /// The files that it had written when it first came to rest, and again at the end where they had changed.
    pub files: Vec<Output>,
}

/// What was typed, if anything, and all that the program printed until it next waited or ended.
#[derive(Clone, Debug, Default)]
pub struct Exchange {
    pub sent: Option<String>,
    pub output: Output,
    /// The boards seen inside the program meanwhile, where an adapter can look.
    pub boards: Option<Vec<Board>>,
    /// How many boards the program remembers afterwards, where an adapter can look.
    pub remembered: Option<usize>,
    pub ending: Option<Ending>,
}

/// A position in which the program was to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub position: Position,
    /// The moves that led here.
    pub after: Vec<Square>,
    /// None where it made no move, or none was seen.
    pub played: Option<Square>,
    /// The move that the last board of its reply shows.
    pub shown: Option<Square>,
    /// The exchanges in which it thought about this position.
    pub exchanges: std::ops::Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalid {
    Taken,
    OffBoard,
    Letters,
}

/// An invalid move that was typed on purpose.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub kind: Invalid,
    pub typed: String,
    pub position: Position,
    pub reaction: Reaction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reaction {
    /// It asked again, took the next valid move and answered it.
    PlayedOn,
    /// It asked again, and nothing more is known.
    Waited,
    ChangedBoard,
    Ended(Ending),
}

/// What followed a `C`.
#[derive(Clone, Debug, PartialEq)]
pub struct Restart {
    pub before: Position,
    /// None where no board was shown.
    pub board: Option<Board>,
    pub remembered: (Option<usize>, Option<usize>),
}

/// Why the recording stops.
#[derive(Clone, Debug, PartialEq)]
pub enum Close {
    /// The game is over, or all that the case asks has been seen.
    Done,
    /// The program ended while the game was open.
    Ended(Ending),
    /// The program took the human's move, and asked for another without making its own.
    Passed,
    /// The board changed in a way that no move explains.
    WrongMark(Board),
    ExtraMarks(Board),
    Overwrote(Board),
    /// After the game was over, the program made a move, or took one.
    MovedAfterEnd(Board),
    AcceptedAfterEnd(Board),
    /// The referee lost track of the game, which is not the program's fault.
    Unreadable(String),
}

impl Recording {
    /// The conversation as a person would have seen it, with each long reply shortened.
    pub fn dialogue(&self) -> String {
        Exchange::dialogue(&self.exchanges, &self.stderr)
    }
}

impl Exchange {
    pub fn dialogue(exchanges: &[Self], stderr: &str) -> String {
        let mut lines = Vec::new();
        for exchange in exchanges {
            lines.extend(exchange.sent.iter().map(|sent| format!(">>> {}", sent.trim_end())));
            lines.push(text::clip_lines(crate::text::without_escapes(&exchange.output.ends()).trim_end(), 12, 12));
        }
        lines.push(text::clip_lines(stderr.trim_end(), 8, 6));
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }
}
