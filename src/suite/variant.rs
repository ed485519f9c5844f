//! What an instructor changes in a handout from one term to the next. Each default is the handout's own.

use serde::{Deserialize, Serialize};

use super::opps_rules::OppsRules;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    pub game: GameRules,
    pub opps: OppsRules,
    pub search: SearchRules,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct GameRules {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SearchRules {}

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
