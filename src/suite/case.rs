//! One board, the human's moves on it, and the answers expected.

use super::script::Entry;
use super::{Facts, Handout, Snapshot};
use crate::evidence::Check;
use crate::game::Position;
use crate::game::board_file::FileForm;
use crate::record::Invalid;
use crate::text::Problem;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub position: Position,
    pub script: Vec<Entry>,
    pub hidden: bool,
    /// False for a case that only the reference is asked to play.
    pub is_scored: bool,
    pub snapshot: Result<Snapshot, Problem>,
}

impl Case {
    /// A case that is in no suite's files, so that the engine gives every answer.
    pub fn unlisted(name: &str, position: Position, script: Vec<Entry>) -> Self {
        let snapshot = Ok(Snapshot {
            rules: None,
            script: script.clone(),
            file: FileForm::Bare,
            turns: Vec::new(),
            transcript: Vec::new(),
        });
        Self { name: name.to_owned(), position, script, hidden: false, is_scored: true, snapshot }
    }

    /// The right answers in a position: the snapshot's where it has them, and the engine's off its line.
    pub fn facts(&self, position: &Position, handout: &dyn Handout) -> Facts {
        let stored = self.snapshot.iter().flat_map(|snapshot| &snapshot.turns).find(|(known, _)| known == position);
        stored.map_or_else(|| handout.facts(position), |(_, facts)| facts.clone())
    }

    /// Whether students cannot have seen it in the suite's files.
    pub fn is_unpublished(&self) -> bool {
        self.hidden || seed_of_case(&self.name).is_some()
    }

    pub fn label(&self, check: Check) -> Check {
        check.on_case(&self.name, self.hidden)
    }

    /// What is invalid about the script's entry at `index`, if it is invalid whatever the program plays.
    pub fn invalid_at(&self, index: usize) -> Option<Invalid> {
        let entry = self.script.get(index)?;
        let game_start = self.script[..index].iter().rposition(|earlier| *earlier == Entry::NewGame);
        let repeated = self.script[game_start.unwrap_or(0)..index].contains(entry);
        match (entry, entry.square(self.position.shape())) {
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
}

/// The seed that a generated case's name holds.
pub fn seed_of_case(name: &str) -> Option<u32> {
    name.strip_prefix("generated/")?.split('-').next()?.parse().ok()
}
