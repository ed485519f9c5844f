//! What was seen when an opps program's methods were called, or its printed arrays were read.

use super::names::Name;
use crate::drive::{Seen, Trouble};
use crate::game::{Arrays, Board, Mark, Position, Square};
use crate::suite::Case;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Defensive,
    Offensive,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Defensive, Self::Offensive];

    pub fn method(self) -> Name {
        match self {
            Self::Defensive => Name::AssessDefensive,
            Self::Offensive => Name::AssessOffensive,
        }
    }

    pub fn array(self) -> Name {
        match self {
            Self::Defensive => Name::Defensive,
            Self::Offensive => Name::Offensive,
        }
    }

    pub fn of(self, arrays: &Arrays) -> &crate::game::Grid {
        match self {
            Self::Defensive => &arrays.defensive,
            Self::Offensive => &arrays.offensive,
        }
    }
}

/// One call of `makeMove`.
#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    /// None where it returns nothing.
    pub returned: Option<bool>,
    pub board: Board,
    /// With any arrays under the handout's names.
    pub printed: String,
    /// The arrays, where it keeps them in fields.
    pub fields: Option<Arrays>,
}

/// One entry of `memory`.
#[derive(Clone, Debug, PartialEq)]
pub struct MemoryEntry {
    /// Its fields of text, the likeliest to be the state first. A student may keep more than the handout asks.
    pub texts: Vec<String>,
    pub arrays: Option<Arrays>,
}

/// The state string for some cells. None where they are followed by a mover already.
pub fn with_mover(cells: &str, mover: Mark) -> Option<String> {
    (!cells.contains('@')).then(|| format!("{} @ {mover}", cells.trim_end()))
}

/// What the two assess methods made of one path.
#[derive(Clone, Debug, PartialEq)]
pub struct AssessedPath {
    pub cells: Vec<Option<Mark>>,
    pub defensive: i64,
    pub offensive: i64,
}

/// One case, put to the methods.
#[derive(Clone, Debug)]
pub struct Calls<'a> {
    pub case: &'a Case,
    /// The case's, or the same with its letters exchanged for a program that plays one side only.
    pub position: Position,
    /// False where the program could not be given this position with this mover, so that only its paths count.
    pub playable: bool,
    pub paths: Seen<Vec<AssessedPath>>,
    /// The same paths spelt with the handout's blank, where the suite has another.
    pub paths_with_former_blank: Option<Seen<Vec<AssessedPath>>>,
    pub state: Seen<String>,
    pub moved: Seen<Moved>,
    /// The entry that the move added to `memory`.
    pub stored: Option<MemoryEntry>,
}

impl Calls<'_> {
    /// Where `makeMove` put its mark, if it did just that.
    pub fn played(&self) -> Option<Square> {
        self.moved.as_ref().ok()?.square(&self.position.board)
    }

    pub fn has_overrun(&self) -> bool {
        matches!(self.moved, Err(Trouble::Exceeded(..)))
    }
}

/// The experiments on `memory`, all within one life of the class.
#[derive(Clone, Debug)]
pub struct Recall {
    pub position: Position,
    /// The program's own string for it.
    pub state: Option<String>,
    pub at_start: usize,
    pub after_new: Vec<MemoryEntry>,
    pub after_repeat: usize,
    /// What became of the first entry when another board was scored.
    pub after_another: Vec<MemoryEntry>,
    pub planted: Option<Planted>,
    /// How many entries the same board added, with the other mover.
    pub other_mover: Option<usize>,
}

/// The square that an altered entry points at, and the move that followed.
#[derive(Clone, Copy, Debug)]
pub struct Planted {
    pub target: Square,
    pub played: Option<Square>,
    /// The move before the entry was altered.
    pub usual: Option<Square>,
}

impl Moved {
    /// The square that gained a mark, if nothing else changed.
    pub fn square(&self, before: &Board) -> Option<Square> {
        match self.board.changes(before)[..] {
            [square] if before.is_free(square) => Some(square),
            _ => None,
        }
    }
}
