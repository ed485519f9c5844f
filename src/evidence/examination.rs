//! Everything that was learnt about one submission, before any points are given.

use serde::{Deserialize, Serialize};

use super::check::{Check, Verdict};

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
    /// Whether the required header is there; null where none is required, or it may be in a file that was not read.
    pub has_header: Option<bool>,
}

impl Paperwork {
    /// Comment lines for each hundred lines of code.
    pub fn comment_percent(&self) -> f64 {
        let code: usize = self.comments.iter().map(|count| count.code_lines).sum();
        100.0 * self.comments.iter().map(|count| count.comment_lines).sum::<usize>() as f64 / code.max(1) as f64
    }
}
