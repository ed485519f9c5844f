//! A score and its reasons, for an LMS's box of comments. Each LMS shows that box as HTML.

use maud::html;

use crate::evidence::SubmissionResult;
use crate::text::plain;

const OPENING: &str = "<p>Score: ";

pub fn remark(result: &SubmissionResult) -> String {
    let markup = html! {
        p { "Score: " (result.points) " / " (result.max) }
        @for part in result.parts.iter().filter(|part| part.max > 0.0) {
            p {
                (plain(&part.title)) ": " (part.points) " / " (part.max)
                @for line in part.mark.iter().flat_map(|mark| mark.comment.lines()) { br; (plain(line)) }
            }
        }
        @for adjustment in &result.adjustments { p { (format!("{:+}", adjustment.points)) ": " (plain(&adjustment.reason)) } }
    };
    markup.into_string()
}

/// What a person typed in the LMS stays, and an earlier remark of ours goes.
pub(super) fn added_to(cell: &str, result: &SubmissionResult) -> String {
    let theirs = cell.rsplit_once(OPENING).map_or(cell, |(before, _)| before);
    format!("{theirs}{}", crate::text::spreadsheet_text(&remark(result)))
}
