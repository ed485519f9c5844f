//! What a course may change in the heuristic.

use serde::{Deserialize, Serialize};

use crate::game::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// A critical defensive path is worth its marks and this much more.
    pub block: i64,
    /// The same for a critical offensive path.
    pub win: i64,
    pub ties: Ties,
    pub blank: char,
}

/// Which of several equal sums is played, in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ties {
    First,
    Last,
}

impl Scoring {
    pub const HANDOUT: Self = Self { block: 11, win: 101, ties: Ties::First, blank: '*' };

    /// A path's cells as the handout writes them, with `between` between them.
    pub fn spell(self, cells: &[Option<Mark>], between: &str) -> String {
        cells.iter().map(|cell| cell.map_or(self.blank, Mark::letter).to_string()).collect::<Vec<_>>().join(between)
    }
}
