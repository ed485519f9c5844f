//! The marking desk: one part of one submission, beside a box for its mark.

mod answer_key;
mod evidence;
mod forms;
pub(super) mod queue;

use maud::{Markup, html};

pub use answer_key::answer_key;
pub use evidence::{Content, Exhibits, File};
pub use forms::{DeskForms, MarkDraft, MarkingAids, RubricLine, rest_stands_for};
pub use queue::{Queue, QueueItem};

use super::frame::{Assets, called, history, names, page, part_badge, prose};
use crate::evidence::{PastChange, PersonsMark, SubmissionResult};
use crate::text::one_line;

const ASSETS: Assets = Assets {
    style: include_str!("desk.css"),
    script: concat!(include_str!("../walkthrough.js"), include_str!("desk.js")),
};

pub struct DeskPage<'a> {
    pub forms: DeskForms<'a>,
    pub exhibits: Exhibits<'a>,
    pub marker: &'a str,
    /// The address of the submission's own page. None while names are hidden.
    pub report: Option<&'a str>,
    pub notices: &'a [String],
    pub done: Option<JustDone<'a>>,
}

/// The save that led to this page.
pub struct JustDone<'a> {
    /// The part that was saved, where it was one.
    pub saved: Option<QueueItem<'a>>,
    pub changes: Vec<PastChange>,
}

fn links(has_report: bool) -> Markup {
    html! { @if has_report { a href="index.html" { "Class report" } } a href="desk" aria-current="page" { "Marking desk" } }
}

fn search(part: &str) -> Markup {
    html! {
        form #find action="desk" role="search" {
            input type="hidden" name="part" value=(part);
            input type="search" name="find" placeholder="Find a student" aria-label="Find a student" required;
        }
    }
}

pub fn empty_page(has_report: bool) -> String {
    let content = html! { p.notice.good { "No part awaits a mark." } (search("")) };
    page("Marking desk", Assets::default(), links(has_report), content)
}

pub fn found_page(wanted: &str, part: &str, found: &[QueueItem], has_report: bool) -> String {
    let content = html! {
        div.heading { h1 { @if found.is_empty() { "Nobody matches " } @else { "Matches for " } (one_line(wanted)) } (search(part)) }
        ul.chips #found { @for item in found { li { a href=(item.address()) { (called(item.result)) } } } }
    };
    page("Marking desk", Assets::default(), links(has_report), content)
}

/// What a save would lead to.
pub fn preview(before: &SubmissionResult, after: &SubmissionResult, mark: &PersonsMark, others: usize) -> String {
    let markup = html! {
        p {
            "With " (mark.points) " here, the total goes from " (before.points) " to " b { (after.points) } " / " (after.max) "."
            @if others > 0 { " " (others) " more get the same mark." }
        }
        @for adjustment in &after.adjustments { p.quiet { (format!("{:+}", adjustment.points)) ": " (one_line(&adjustment.reason)) } }
    };
    markup.into_string()
}

pub fn refused_preview(cause: &str) -> String {
    html! { p.fail { "This cannot be saved: " (prose(cause)) } }.into_string()
}

impl DeskPage<'_> {
    pub fn page(&self) -> String {
        let QueueItem { result, part } = self.forms.item;
        let content = html! {
            div.heading {
                div {
                    h1 { (one_line(&result.id)) }
                    p.quiet { (one_line(&part.title)) " " (part_badge(part)) " " (names(result)) }
                }
                @if let Some(done) = &self.done { (self.confirmation(done)) }
            }
            @for notice in self.notices { p.notice { (prose(notice)) } }
            div.desk {
                div #marking {
                    section.card { (self.forms.mark_form()) (self.forms.other_forms()) }
                    section.card { (self.totals()) (self.forms.adjustment_form()) }
                }
                nav.card #queue aria-label="Queue" {
                    p.quiet { "Marking as " (one_line(self.marker)) }
                    (search(&part.id))
                    (self.forms.queue.list(self.forms.item))
                }
                div #evidence { (self.exhibits.about(self.forms.item)) (history(&result.history, |change| self.undo(change))) }
            }
        };
        page(&format!("Marking {}", result.id), ASSETS, links(self.report.is_some()), content)
    }

    fn confirmation(&self, JustDone { saved, changes }: &JustDone) -> Markup {
        html! {
            div.notice.good #saved role="status" {
                @if let Some(QueueItem { result, part }) = saved {
                    @if part.mark.is_some() { "✓ Saved " (part.points) " for " } @else { "✓ Cleared " }
                    (one_line(&part.id)) ": " (called(result)) " now has " (result.points) " / " (result.max) "."
                } @else if let Some(first) = changes.first() {
                    "✓ " (one_line(first.part.as_deref().unwrap_or_default())) ": " (one_line(&first.change)) "."
                }
                @if changes.len() > 1 { " So did " (changes.len() - 1) " more." }
                @if self.forms.queue.next_open(None).is_none() { " Everything is marked." }
                @if let Some(first) = changes.first() { " " (self.undo(first)) }
            }
        }
    }

    fn undo(&self, change: &PastChange) -> Markup {
        html! {
            @if change.can_be_undone {
                form.undo method="post" action=(self.forms.item.address_of("undo")) { button name="time" value=(change.time) { "Undo" } }
            }
        }
    }

    fn totals(&self) -> Markup {
        let result = self.forms.item.result;
        html! {
            h2 #total { "Total " (result.points) " / " (result.max) @if result.provisional { span.quiet { " so far" } } }
            table.list {
                @for part in &result.parts {
                    tr { td { a href=(QueueItem { result, part }.address()) { (one_line(&part.id)) } } td { (part_badge(part)) } td.number { (part.points) " / " (part.max) } }
                }
                @for adjustment in &result.adjustments { tr { td colspan="2" { (one_line(&adjustment.reason)) } td.number { (format!("{:+}", adjustment.points)) } } }
            }
            @if let Some(report) = self.report { p { a href=(report) { "The full report" } } }
        }
    }
}
