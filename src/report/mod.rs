//! Renders results. Every function here is pure, and treats students' text as text.

pub mod changes;
mod evidence;
mod feedback;
mod grades;
pub mod gradescope;
mod history;
pub mod html;
mod junit;
mod markdown;
mod moved;
mod replay;
mod summary;
pub mod terminal;

pub use evidence::diff;
pub use feedback::{feedback, feedback_page};
pub use grades::grades_csv;
pub use history::history;
pub use junit::junit;
pub use markdown::markdown;
pub use moved::moved;
pub use replay::replay;
pub use summary::{flags, summary};

use crate::evidence::{Results, SubmissionResult};

pub fn json(results: &Results) -> Vec<u8> {
    let mut json = serde_json::to_vec(results).unwrap_or_default();
    json.push(b'\n');
    json
}

/// Gives each finding the command that shows it again: `before`, the case, then `after`.
pub fn add_replays(result: &mut SubmissionResult, before: &[String], after: &[String]) {
    let quoted =
        |word: &str| shlex::try_quote(&crate::text::one_line(word)).map(|word| word.into_owned()).unwrap_or_default();
    for finding in result.parts.iter_mut().flat_map(|part| &mut part.findings) {
        let case = finding.case.iter().flat_map(|case| ["--case", case]);
        let words = ["tictac"]
            .into_iter()
            .chain(before.iter().map(String::as_str))
            .chain(case)
            .chain(after.iter().map(String::as_str));
        finding.replay = Some(words.map(quoted).collect::<Vec<_>>().join(" "));
    }
}
