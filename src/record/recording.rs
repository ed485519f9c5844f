//! One game with one program: what was said, and what the referee saw happen.

use super::{Ending, Hang, Output};
use crate::game::{Board, Position, Square};
use crate::text;

#[derive(Clone, Debug)]
pub struct Recording {
    pub exchanges: Vec<Exchange>,
    pub turns: Vec<Turn>,
    pub invalid_moves: Vec<InvalidMove>,
    pub restarts: Vec<Restart>,
    pub close: Close,
    /// The last position known, and the moves of both sides that led to it.
    pub position: Position,
    pub moves: Vec<Square>,
    /// How many arguments the program was given.
    pub arguments: usize,
    pub stderr: String,
    /// Whether the program draws the positions' X as O, and their O as X.
    pub swapped: bool,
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
    pub hang: Option<Hang>,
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
    /// As in [`Recording`].
    pub swapped: bool,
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
pub struct InvalidMove {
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
    /// How many boards it remembered on either side of the `C`, where an adapter can look.
    pub remembered_before: Option<usize>,
    pub remembered_after: Option<usize>,
}

/// Why the recording stops.
#[derive(Clone, Debug, PartialEq)]
pub enum Close {
    /// The game is over, or all that the case asks has been seen.
    Done,
    /// The program stopped playing where neither side can still win.
    Drawn,
    /// The program's move was due and may have ended the game, and no board shows it.
    Unseen,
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
    /// It showed this board in place of the one that it was given.
    Misread(Board),
    /// The referee lost track of the game, which is not the program's fault.
    Unreadable(String),
}

impl Close {
    pub const FOR_THE_OTHER: &str = "was taken for the other player's";

    /// Whether the game may have run its course. Whether it did is for a judge to say.
    pub fn is_orderly(&self) -> bool {
        matches!(self, Self::Done | Self::Drawn | Self::Unseen)
    }

    /// Whether two of the human's moves in a row were given to different players.
    pub fn is_of_a_game_for_two(&self) -> bool {
        matches!(self, Self::Unreadable(why) if why.ends_with(Self::FOR_THE_OTHER))
    }

    /// Whether a move was made or taken once the game was over.
    pub fn is_past_the_end(&self) -> bool {
        matches!(self, Self::AcceptedAfterEnd(_) | Self::MovedAfterEnd(_))
    }
}

impl Restart {
    /// How many boards it remembered before and after, if it lost some.
    pub fn forgetting(&self) -> Option<[usize; 2]> {
        let (before, after) = self.remembered_before.zip(self.remembered_after)?;
        (after < before).then_some([before, after])
    }
}

impl Recording {
    /// A position with the marks that the program shows for it.
    pub fn as_drawn(&self, position: &Position) -> Position {
        if self.swapped { position.swapped() } else { position.clone() }
    }

    /// How it ended before taking any input, if it did.
    pub fn ending_at_once(&self) -> Option<Ending> {
        self.exchanges.first()?.ending
    }

    pub fn last_ending(&self) -> Option<Ending> {
        self.exchanges.last()?.ending
    }

    pub fn hang(&self) -> Option<&Hang> {
        self.exchanges.last()?.hang.as_ref()
    }

    /// Its last reply, where that shows no move and came in a position that one move would win.
    pub fn words_in_place_of_a_win(&self) -> Option<String> {
        let turn = self.turns.last().filter(|turn| turn.exchanges.end == self.exchanges.len())?;
        (self.close == Close::Unseen && turn.position.has_a_winning_move())
            .then(|| text::without_escapes(&self.printed_in(turn)).to_string())
    }

    /// What it printed while it thought about one position, with the middle of long output left out.
    pub fn printed_in(&self, turn: &Turn) -> String {
        // The Enter after an answer ends its prompt's line.
        let replies = self.exchanges[turn.exchanges.clone()].iter().map(|exchange| exchange.output.ends());
        replies.collect::<Vec<_>>().join("\n")
    }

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
