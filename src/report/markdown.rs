//! One submission's results as Markdown, for a job summary.

use super::terminal;
use crate::evidence::SubmissionResult;
use crate::text::{clip, without_escapes};

/// GitHub takes 1 MB for a step.
const MOST_CHARS: usize = 200_000;

/// Whatever a student or a suite wrote goes inside a fence that it cannot close.
pub fn markdown(suite: &str, result: &SubmissionResult) -> String {
    let report = clip(&format!("{suite}\n\n{}", without_escapes(&terminal::submission(result, false))), MOST_CHARS);
    let fence = "`".repeat(report.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    let row = |part: &crate::evidence::PartResult| {
        format!("| {} | {} | {} / {} |\n", part.id, part.verdict, part.points, part.max)
    };
    format!(
        "## {} of {} points{}\n\n| Part | Verdict | Points |\n|---|---|--:|\n{}\n{fence}text\n{report}\n{fence}\n",
        result.points,
        result.max,
        if result.provisional { " so far" } else { "" },
        result.parts.iter().map(row).collect::<String>()
    )
}
