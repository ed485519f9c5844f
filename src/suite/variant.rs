//! What an instructor changes in a handout from one term to the next. Each default is the handout's own.

use serde::{Deserialize, Serialize};

use super::opps_rules::OppsRules;
use crate::engine::Horizon;
use crate::game::{Goal, LineRule, Shape};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    pub game: LineRule,
    pub opps: OppsRules,
    pub search: SearchRules,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SearchRules {
    /// Plies below the root, if the search does not go to the end.
    pub depth: Option<u32>,
    /// What a line is worth at that depth, by how many marks one side alone has on it. Without it, each student chooses.
    pub lines: Option<Vec<i32>>,
}

impl Variant {
    /// Where the suite's search stops. For an evaluation of the student's own, the reference's stands in: each further
    /// mark on a line is worth three times as much.
    pub fn horizon(&self) -> Option<Horizon> {
        let tripling =
            (0..Shape::MOST_SQUARES as u32).map(|marks| if marks == 0 { 0 } else { 3_i32.pow((marks - 1).min(4)) });
        let sign = if self.game.goal == Goal::Make { 1 } else { -1 };
        let usual = || tripling.take(self.game.run.unwrap_or(8)).map(|worth| sign * worth).collect();
        Some(Horizon { depth: self.search.depth?, worths: self.search.lines.clone().unwrap_or_else(usual) })
    }
}

/// A rule that cannot be, and the key of `suite.yaml` whose line is shown for it.
#[derive(Debug)]
pub struct BadRule {
    pub key: String,
    pub cause: String,
}

impl BadRule {
    pub fn new(key: &str, cause: impl Into<String>) -> Self {
        Self { key: key.to_owned(), cause: cause.into() }
    }
}
