//! The `opps` keys of `suite.yaml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::opps::{Scoring, Ties};
use crate::game::Mark;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct OppsRules {
    pub block: i64,
    pub win: i64,
    pub ties: Ties,
    pub blank: char,
    /// The mark that a class plays in its game against the user.
    pub computer: Mark,
    /// From the handout's name to this course's.
    pub names: BTreeMap<String, String>,
    pub language: OppsLanguage,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OppsLanguage {
    Java,
    Python,
}

impl Default for OppsRules {
    fn default() -> Self {
        let Scoring { block, win, ties, blank } = Scoring::HANDOUT;
        Self { block, win, ties, blank, computer: Mark::O, names: BTreeMap::new(), language: OppsLanguage::Java }
    }
}

impl OppsRules {
    pub fn scoring(&self) -> Scoring {
        Scoring { block: self.block, win: self.win, ties: self.ties, blank: self.blank }
    }
}
