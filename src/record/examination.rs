//! Everything that was learnt about one submission, before any points are given.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Finding;
use crate::game::Position;

/// The ids of the parts that the tool judges.
pub mod part {
    pub const BUILD: &str = "build";
    pub const PATHS: &str = "paths";
    pub const ARRAYS: &str = "arrays";
    pub const MOVES: &str = "moves";
    pub const GAME: &str = "game";
    pub const STATE: &str = "state";
    pub const MEMORY: &str = "memory";
    pub const NEW_GAME: &str = "new-game";
    pub const PLAY: &str = "play";
    pub const INPUT: &str = "input";
    pub const TREE: &str = "tree";
    pub const ALPHA_BETA: &str = "alpha-beta";
}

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
    /// Whether a failure still earns the suite's partial credit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
}

impl Check {
    pub fn new(part: &str, verdict: Verdict, finding: impl Into<Option<Finding>>) -> Self {
        let findings = finding.into().into_iter().collect();
        Self { part: part.to_owned(), case: None, verdict, group: None, partial: false, findings }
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Examination {
    pub checks: Vec<Check>,
    /// What was inferred about the program, as a heading and a description each.
    pub inferred: Vec<(String, String)>,
    /// A `tictac.yaml` to start from, given when something could not be read.
    pub settings: Option<String>,
    /// One whole game as it was played, shortened, for a person who reviews the submission.
    pub transcript: Option<String>,
    pub paperwork: Paperwork,
}

impl Examination {
    pub fn has(&self, verdict: Verdict) -> bool {
        self.checks.iter().any(|check| check.verdict == verdict)
    }

    pub fn infer(&mut self, heading: &str, description: impl ToString) {
        self.inferred.push((heading.to_owned(), description.to_string()));
    }
}

/// Evidence for the parts that a person marks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paperwork {
    pub comments: Vec<CommentCount>,
    /// The readme's path in the submission.
    pub readme: Option<String>,
    /// Files that seem to describe test cases.
    pub test_descriptions: Vec<String>,
    /// The written answers that the suite asks for.
    pub documents: Vec<Document>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommentCount {
    pub language: String,
    pub code_lines: usize,
    pub comment_lines: usize,
}

/// What was found for one part that a person marks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub part: String,
    /// Files that hold the answers, or may.
    pub files: Vec<String>,
    /// Whether the required header is there; null where none is required.
    pub has_header: Option<bool>,
}

impl Paperwork {
    /// Comment lines for each hundred lines of code.
    pub fn comment_percent(&self) -> f64 {
        let code: usize = self.comments.iter().map(|count| count.code_lines).sum();
        100.0 * self.comments.iter().map(|count| count.comment_lines).sum::<usize>() as f64 / code.max(1) as f64
    }
}
