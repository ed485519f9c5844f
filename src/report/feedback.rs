//! What a student is sent about their own submission.

use super::html::{Reader, student_page};
use super::{add_replays, terminal};
use crate::evidence::SubmissionResult;
use crate::text::{one_line, plain, without_escapes};

/// Without hidden cases or the TA's flags, and with replays to run in the student's own folder.
pub(super) fn for_student(result: &SubmissionResult, suite: &str) -> SubmissionResult {
    let mut result = result.clone();
    add_replays(&mut result, &["check", ".", "-a", suite].map(str::to_owned), &[]);
    result.redacted()
}

pub fn feedback(result: &SubmissionResult, suite: &str, suite_to_replay: &str) -> String {
    let result = for_student(result, suite_to_replay);
    let names: Vec<&str> = result.origin.people.iter().map(|person| person.label()).collect();
    let who = if names.is_empty() { result.id.clone() } else { names.join("; ") };
    let commented = result
        .parts
        .iter()
        .filter_map(|part| Some((&part.id, part.mark.as_ref().filter(|mark| !mark.comment.is_empty())?)));
    let comments: String =
        commented.map(|(part, mark)| format!("  {part}: {}\n", plain(&mark.comment).replace('\n', "\n    "))).collect();
    format!(
        "Feedback on {suite} for {}\n\nScore: {} / {}{}\n{}{comments}\n{}",
        one_line(&who),
        result.points,
        result.max,
        if result.provisional { " so far" } else { "" },
        if comments.is_empty() { "" } else { "\nThe marker's comments:\n" },
        without_escapes(&terminal::submission(&result, false)),
    )
}

pub fn feedback_page(result: &SubmissionResult, suite: &str, suite_to_replay: &str) -> String {
    student_page(suite, &for_student(result, suite_to_replay), Reader::Author)
}
