use std::fmt;

use serde::{Deserialize, Serialize};

/// A player, and what that player writes on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mark {
    X,
    O,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::X => 'X',
            Self::O => 'O',
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::BOTH.into_iter().find(|mark| mark.letter() == letter.to_ascii_uppercase())
    }

    /// 1 for X and -1 for O: the factor that turns a value for X into a value for this player.
    pub fn sign(self) -> i8 {
        match self {
            Self::X => 1,
            Self::O => -1,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
