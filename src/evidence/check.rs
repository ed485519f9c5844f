//! How one part came out on one case.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::finding::Finding;
use crate::game::Position;

/// The one part that every assignment has.
pub const BUILD: &str = "build";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Fail,
    /// Could not be read.
    Review,
    /// By an earlier failure.
    Blocked,
    /// Not handed in.
    Absent,
    /// Awaits a person's mark.
    Manual,
    /// The grader's fault.
    Error,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Review => "review",
            Self::Blocked => "blocked",
            Self::Absent => "absent",
            Self::Manual => "manual",
            Self::Error => "error",
        })
    }
}

/// How one part came out on one case, or as a whole where there is no case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub part: String,
    pub case: Option<String>,
    pub verdict: Verdict,
    /// Checks of one group earn one share of the part together. A check without a group earns its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The kind of partial credit that a failure still earns. The suite says how much that is.
    #[serde(default, alias = "partial", deserialize_with = "Credit::read", skip_serializing_if = "Option::is_none")]
    pub credit: Option<Credit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credit {
    /// The tree is sound, and stops at a depth.
    ShallowTree,
    /// The tree has the right nodes, and wrong labels.
    WrongLabels,
}

impl Credit {
    /// The first release knew one kind, and stored it as `partial: true`.
    fn read<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Self>, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Either {
            Flag(bool),
            Kind(Credit),
        }
        Ok(match Either::deserialize(deserializer)? {
            Either::Flag(is_partial) => is_partial.then_some(Self::ShallowTree),
            Either::Kind(kind) => Some(kind),
        })
    }
}

impl Check {
    pub fn new(part: &str, verdict: Verdict, finding: impl Into<Option<Finding>>) -> Self {
        let findings = finding.into().into_iter().collect();
        Self { part: part.to_owned(), case: None, verdict, group: None, credit: None, findings }
    }

    pub fn pass(part: &str) -> Self {
        Self::new(part, Verdict::Pass, None)
    }

    pub fn fail(part: &str, finding: Finding) -> Self {
        Self::new(part, Verdict::Fail, finding)
    }

    pub fn review(part: &str, finding: Finding) -> Self {
        Self::new(part, Verdict::Review, finding)
    }

    /// A pass, unless there is something wrong.
    pub fn unless(part: &str, wrong: Option<Finding>) -> Self {
        wrong.map_or_else(|| Self::pass(part), |finding| Self::fail(part, finding))
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    pub fn costs_points(&self) -> bool {
        matches!(self.verdict, Verdict::Fail | Verdict::Blocked)
    }

    pub fn has_code(&self, code: &Code) -> bool {
        self.findings.iter().any(|finding| finding.code == *code)
    }

    /// The same outcome, for another part.
    pub fn for_part(self, part: &str) -> Self {
        Self { part: part.to_owned(), ..self }
    }

    /// Gives a board to the findings that have none.
    pub fn placed_at(mut self, position: &Position) -> Self {
        for finding in &mut self.findings {
            finding.position.get_or_insert_with(|| position.clone());
        }
        self
    }

    pub fn on_case(mut self, name: &str, hidden: bool) -> Self {
        self.case = Some(name.to_owned());
        for finding in &mut self.findings {
            (finding.case, finding.hidden) = (self.case.clone(), hidden);
        }
        self
    }
}
