//! One board, the human's moves on it, and the answers expected.

use super::script::Entry;
use super::{Assignment, Facts, Snapshot};
use crate::game::board_file::FileForm;
use crate::game::{Mark, Position};
use crate::record::{Check, Invalid};
use crate::text::Problem;

/// With more blanks than this, no plain search of a 4x4 board can print its tree.
const MOST_BLANKS_ON_4X4: usize = 8;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub position: Position,
    pub script: Vec<Entry>,
    pub hidden: bool,
    pub snapshot: Result<Snapshot, Problem>,
}

impl Case {
    /// A case that is in no suite's files, so that the engine gives every answer.
    pub fn unlisted(name: &str, position: Position, script: Vec<Entry>) -> Self {
        let snapshot =
            Ok(Snapshot { script: script.clone(), file: FileForm::Bare, turns: Vec::new(), transcript: Vec::new() });
        Self { name: name.to_owned(), position, script, hidden: false, snapshot }
    }

    /// The right answers in a position: the snapshot's where it has them, and the engine's off its line.
    pub fn facts(&self, position: &Position, assignment: Assignment) -> Facts {
        let stored = self.snapshot.iter().flat_map(|snapshot| &snapshot.turns).find(|(known, _)| known == position);
        stored.map_or_else(|| Facts::of(position, assignment), |(_, facts)| facts.clone())
    }

    pub fn label(&self, check: Check) -> Check {
        check.on_case(&self.name, self.hidden)
    }

    pub fn is_scored(&self, assignment: Assignment) -> bool {
        let board = &self.position.board;
        assignment != Assignment::Minimax || board.size() == 3 || board.blanks().count() <= MOST_BLANKS_ON_4X4
    }

    /// What is invalid about the script's entry at `index`, if it is invalid whatever the program plays.
    pub fn invalid_at(&self, index: usize) -> Option<Invalid> {
        let entry = self.script.get(index)?;
        let game_start = self.script[..index].iter().rposition(|earlier| *earlier == Entry::NewGame);
        let repeated = self.script[game_start.unwrap_or(0)..index].contains(entry);
        match (entry, entry.square(self.position.board.size())) {
            (Entry::NewGame, _) => None,
            (Entry::Typed(_), _) => Some(Invalid::Letters),
            (_, None) => Some(Invalid::OffBoard),
            (_, Some(square)) => {
                (repeated || game_start.is_none() && !self.position.board.is_free(square)).then_some(Invalid::Taken)
            }
        }
    }

    pub fn has_invalid_moves(&self) -> bool {
        (0..self.script.len()).any(|index| self.invalid_at(index).is_some())
    }

    pub fn restarts(&self) -> bool {
        self.script.contains(&Entry::NewGame)
    }

    pub(super) fn check_fits(&self, assignment: Assignment) -> Result<(), &'static str> {
        let board = &self.position.board;
        match assignment {
            Assignment::Opps => Ok(()),
            _ if self.restarts() => Err("its moves hold `C`, which only the opps assignment has"),
            _ if Mark::BOTH.iter().all(|&mark| board.has_won(mark)) => Err("both players have won on this board"),
            Assignment::Minimax if board.size() > 4 => Err("the minimax assignment has only 3x3 and 4x4 boards"),
            Assignment::Classic if board.size() != 3 || board.marks() > 0 => {
                Err("a classic game starts from the empty 3x3 board")
            }
            _ => Ok(()),
        }
    }
}
