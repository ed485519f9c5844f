//! The window of an alpha-beta search.

use crate::game::Mark;

/// The values for X that still matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    pub alpha: i8,
    pub beta: i8,
}

impl Window {
    /// Stands for infinity, being beyond every value.
    pub const INFINITY: i8 = 2;
    pub const UNBOUNDED: Self = Self { alpha: -Self::INFINITY, beta: Self::INFINITY };

    /// The window once `mover` has found a move of this value.
    pub fn narrowed(self, mover: Mark, value: i8) -> Self {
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
pub fn better(mover: Mark, best: Option<i8>, value: i8) -> i8 {
    best.filter(|best| best * mover.sign() > value * mover.sign()).unwrap_or(value)
}
