//! The window of an alpha-beta search.

use crate::game::Mark;

/// The values for X that still matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Stands for infinity, being beyond every value.
    pub const INFINITY: i32 = i32::MAX;
    pub const UNBOUNDED: Self = Self { alpha: -Self::INFINITY, beta: Self::INFINITY };

    /// The window once `mover` has found a move of this value.
    pub fn narrowed(self, mover: Mark, value: i32) -> Self {
        match mover {
            Mark::X => Self { alpha: self.alpha.max(value), ..self },
            Mark::O => Self { beta: self.beta.min(value), ..self },
        }
    }

    /// Whether the remaining moves are cut.
    pub fn is_closed(self) -> bool {
        self.alpha >= self.beta
    }
}

/// The value that `mover` prefers, of the best so far and another.
pub fn better(mover: Mark, best: Option<i32>, value: i32) -> i32 {
    best.filter(|best| if mover == Mark::X { *best > value } else { *best < value }).unwrap_or(value)
}
