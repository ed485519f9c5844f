//! One submission's page: its score, its rubric, and each finding.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::desk::queue::QueueItem;
use super::finding::{evidence, label};
use super::frame::{Assets, history, meter, names, page, part_badge, prose, sign};
use crate::evidence::{PartResult, SubmissionResult, Verdict};
use crate::submission::Settings;
use crate::text::{counted, one_line, plain};

/// The bytes of repeated findings on one page of a class, which keeps a thousand pages under 200 MB.
const ROOM_IN_A_CLASS: usize = 96 * 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// Gets a page that stands alone.
    Author,
    /// Gets a page two folders below the class report.
    Staff { is_served: bool },
}

pub fn student_page(suite: &str, result: &SubmissionResult, reader: Reader) -> String {
    let explained = result.in_order_of_telling();
    let is_for_staff = reader != Reader::Author;
    let room = if is_for_staff { ROOM_IN_A_CLASS / explained.len().max(1) } else { usize::MAX };
    let open: Vec<&str> =
        result.parts.iter().filter(|part| part.is_open() && part.max > 0.0).map(|part| part.id.as_str()).collect();
    let shows_hidden = result.parts.iter().flat_map(|part| &part.cases).any(|case| case.hidden);
    let content = html! {
        div.heading {
            div { h1 { (one_line(&result.id)) } p.quiet { (one_line(suite)) @if !names(result).is_empty() { " · " (names(result)) } } }
            p #score { b { (result.points) } " / " (result.max) }
        }
        @if result.provisional { p.notice { "This score is provisional. Still to be decided: " (open.join(", ")) "." } }
        @if is_for_staff && shows_hidden { p.notice { "This page shows hidden cases, so it is for staff only." } }
        @if result.origin.late { p.notice { "Handed in late" @if let Some(time) = &result.origin.submitted { ", at " (one_line(time)) } "." } }
        @for flag in &result.origin.flags { p.notice { (prose(flag)) } }
        @if !result.missing_files.is_empty() { p.notice #missing { "Not found among the files: " (one_line(&result.missing_files.join("; "))) "." } }
        (comments(result))
        section.card { h2 { "Rubric" } (rubric(result)) }
        @for (index, part) in explained {
            section.card id={ "part-" (index) } {
                h2 { (one_line(&part.title)) " " (part_badge(part)) }
                (findings(part, room))
            }
        }
        (background(result))
        (history(&result.history, |_| html! {}))
    };
    let at_the_desk = QueueItem::near(result, "").filter(|_| reader == Reader::Staff { is_served: true });
    let links = html! {
        @if is_for_staff { a href="../../index.html" { "Class report" } }
        @if let Some(item) = at_the_desk { a #to-desk href={ "../../" (item.address()) } { "Mark at the desk" } }
    };
    page(&result.id, Assets { script: include_str!("walkthrough.js"), style: "" }, links, content)
}

fn comments(result: &SubmissionResult) -> Markup {
    let commented = result
        .parts
        .iter()
        .filter_map(|part| Some((part, part.mark.as_ref().filter(|mark| !mark.comment.is_empty())?)));
    let commented: Vec<_> = commented.collect();
    html! {
        @if !commented.is_empty() {
            section.card #comments {
                h2 { "The marker's comments" }
                @for (part, mark) in commented {
                    h4 { (one_line(&part.title)) ": " (part.points) " / " (part.max) }
                    p.comment { (plain(&mark.comment)) }
                }
            }
        }
    }
}

fn rubric(result: &SubmissionResult) -> Markup {
    html! {
        table.list #rubric {
            thead { tr { th { "Part" } th { "Verdict" } th.wide { "Cases right" } th.wide {} th.number { "Points" } } }
            @for (index, part) in result.parts.iter().enumerate() {
                @let (right, total) = part.cases_right();
                tr {
                    td {
                        @if part.findings.is_empty() { (one_line(&part.title)) } @else { a href={ "#part-" (index) } { (one_line(&part.title)) } }
                        @if part.bonus { span.quiet { " (bonus)" } }
                        @if let Some(marker) = &part.marked_by { span.quiet { " · marked by " (one_line(marker)) } }
                    }
                    td { (part_badge(part)) }
                    td.wide { @if total > 0 { (right) " of " (total) } }
                    td.wide { @if part.max > 0.0 { (meter(part.points, part.max)) } }
                    td.number { @if part.verdict == Verdict::Manual { "–" } @else { (part.points) } span.quiet { " / " (part.max) } }
                }
            }
            @for adjustment in &result.adjustments {
                tr { td colspan="2" { (one_line(&adjustment.reason)) @if let Some(sentence) = &adjustment.explanation { p.quiet { (one_line(sentence)) } } } td.wide {} td.wide {} td.number { (format!("{:+}", adjustment.points)) } }
            }
        }
    }
}

/// The simplest finding of each kind is open. The others are folded, and drawn while `room` bytes last.
pub fn findings(part: &PartResult, mut room: usize) -> Markup {
    let mut kinds = BTreeSet::new();
    let (mut first, repeats): (Vec<_>, Vec<_>) = part.findings.iter().partition(|finding| kinds.insert(&finding.code));
    first.sort_by_key(|finding| finding.code.is_note());
    let fits = |drawn: Markup| {
        room = room.checked_sub(drawn.0.len())?;
        Some(drawn)
    };
    let folded = |finding| html! { details.finding { summary { (label(finding)) } (evidence(finding)) } };
    let drawn: Vec<Markup> = repeats.iter().copied().map(folded).map_while(fits).collect();
    let undrawn = &repeats[drawn.len()..];
    html! {
        @for finding in first {
            article.finding {
                h3 { (label(finding)) @if finding.code.is_note() { " " span.badge { "note" } } }
                (evidence(finding))
            }
        }
        @if !repeats.is_empty() {
            details.more {
                summary { (counted(repeats.len(), "more finding")) " like this" }
                @for finding in &drawn { (finding) }
                @if !undrawn.is_empty() {
                    p { "Not drawn here: " (counted(undrawn.len(), "finding")) ". To see one, give its case to a replay command's " code { "--case" } "." }
                }
            }
        }
        @if !part.cases.is_empty() {
            details.more {
                summary { "Every case" }
                ul.chips { @for case in &part.cases { li class=(case.verdict) title=(case.verdict) { (sign(case.verdict)) " " (one_line(&case.case)) } } }
            }
        }
    }
}

/// What the grader inferred and repaired.
pub fn background(result: &SubmissionResult) -> Markup {
    let documents = result.paperwork.documents.iter();
    let headless = documents.filter(|document| !document.files.is_empty() && document.has_header == Some(false));
    let headless = headless.map(|document| {
        (document.part.clone(), format!("the required header was not found in {}", document.files.join(", ")))
    });
    let repairs = result.origin.repairs.iter().map(|repair| ("Repair".to_owned(), repair.clone()));
    let facts: Vec<(String, String)> = result.inferred.iter().cloned().chain(headless).chain(repairs).collect();
    html! {
        @if !facts.is_empty() || result.settings.is_some() {
            section.card {
                h2 { "How the submission was read" }
                dl { @for (heading, fact) in &facts { dt { (one_line(heading)) } dd { (prose(fact)) } } }
                @if let Some(settings) = &result.settings {
                    h4 { "A " code { (Settings::FILE) } " to start from" }
                    pre tabindex="0" { (plain(settings)) }
                }
            }
        }
    }
}
