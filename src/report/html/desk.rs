//! The marking desk: one part of one submission, beside a box for its mark.

use maud::{Markup, html};

use super::frame::{Assets, dialogue, meter, names, page, part_badge, prose};
use super::student::{background, findings};
use crate::evidence::{PartResult, Results, SubmissionResult, Verdict};
use crate::text::{counted, one_line, plain};

const ASSETS: Assets = Assets { style: include_str!("desk.css"), script: include_str!("desk.js") };
/// How many of the queue's entries are listed on each side of the current one.
const NEARBY: usize = 30;

#[derive(Clone, Copy)]
pub struct QueueItem<'a> {
    pub result: &'a SubmissionResult,
    pub part: &'a PartResult,
}

/// What needs a person or has had one. A part is marked across the class before the next, which keeps marks even.
pub struct Queue<'a>(Vec<QueueItem<'a>>);

pub struct File {
    pub name: String,
    pub content: Content,
}

pub enum Content {
    Text(String),
    Image,
    /// Too long to show, or not text.
    Other,
}

/// What the form holds.
pub struct MarkDraft {
    pub points: String,
    pub comment: String,
}

pub struct DeskPage<'a> {
    pub queue: &'a Queue<'a>,
    pub item: QueueItem<'a>,
    pub files: &'a [File],
    pub transcript: Option<&'a str>,
    /// The address of the submission's own page.
    pub report: &'a str,
    pub saved: Option<QueueItem<'a>>,
    /// A mark that was not saved, and why.
    pub refused: Option<(MarkDraft, String)>,
}

impl<'a> QueueItem<'a> {
    pub fn find(results: &'a Results, id: &str, part: &str) -> Option<Self> {
        let result = results.submissions.iter().find(|result| result.id == id)?;
        Some(Self { result, part: result.parts.iter().find(|own| own.id == part)? })
    }

    pub fn address(self) -> String {
        address("desk", [("submission", &self.result.id), ("part", &self.part.id)])
    }

    fn is(self, other: QueueItem) -> bool {
        self.result.id == other.result.id && self.part.id == other.part.id
    }
}

fn address(page: &str, fields: [(&str, &str); 2]) -> String {
    format!("{page}?{}", serde_urlencoded::to_string(fields).unwrap_or_default())
}

impl<'a> Queue<'a> {
    pub fn of(results: &'a Results) -> Self {
        let parts = results.submissions.first().map_or(0, |first| first.parts.len());
        let column = |index: usize| {
            results
                .submissions
                .iter()
                .filter_map(move |result| Some(QueueItem { result, part: result.parts.get(index)? }))
        };
        let is_queued = |item: &QueueItem| {
            item.part.mark.is_some() || item.part.holds_up_the_score() && !item.result.origin.superseded
        };
        Self((0..parts).flat_map(column).filter(is_queued).collect())
    }

    /// The first unmarked entry after `current`, going round to the start.
    pub fn next_open(&self, current: Option<QueueItem>) -> Option<QueueItem<'a>> {
        let (before, after) = self.0.split_at(current.and_then(|item| self.place(item)).map_or(0, |place| place + 1));
        after.iter().chain(before).find(|item| item.part.is_open()).copied()
    }

    pub fn first(&self) -> Option<QueueItem<'a>> {
        self.next_open(None).or(self.0.first().copied())
    }

    fn place(&self, item: QueueItem) -> Option<usize> {
        self.0.iter().position(|other| other.is(item))
    }
}

fn links() -> Markup {
    html! { a href="index.html" { "Class report" } a href="desk" aria-current="page" { "Marking desk" } }
}

pub fn empty_page() -> String {
    page("Marking desk", Assets::default(), links(), html! { p.notice.good { "No part awaits a mark." } })
}

impl DeskPage<'_> {
    pub fn page(&self) -> String {
        let QueueItem { result, part } = self.item;
        let content = html! {
            div.heading {
                div {
                    h1 { (one_line(&result.id)) }
                    p.quiet { (one_line(&part.title)) " " (part_badge(part)) " " (names(result)) }
                }
                @if let Some(QueueItem { result, part }) = self.saved {
                    p.notice.good #saved role="status" {
                        @if part.mark.is_some() { "✓ Saved " (part.points) " for " } @else { "✓ Cleared " }
                        (one_line(&part.id)) ": " (one_line(&result.id)) " now has " (result.points) " / " (result.max) "."
                        @if self.queue.next_open(None).is_none() { " Everything is marked." }
                    }
                }
            }
            div.desk {
                div #marking { section.card { (self.form()) } section.card { (self.totals()) } }
                div #evidence { (self.evidence()) }
                nav.card #queue aria-label="Queue" { (self.queue()) }
            }
        };
        page(&format!("Marking {}", result.id), ASSETS, links(), content)
    }

    fn form(&self) -> Markup {
        let QueueItem { result, part } = self.item;
        let unread = result.parts.iter().filter(|own| own.verdict == Verdict::Review && own.mark.is_none()).count();
        let (points, comment) = match (&self.refused, &part.mark) {
            (Some((draft, _)), _) => (draft.points.clone(), draft.comment.as_str()),
            (None, Some(mark)) => (mark.points.to_string(), mark.comment.as_str()),
            (None, None) => (String::new(), ""),
        };
        let place = self.queue.place(self.item);
        let neighbour = |id: &str, label: &str, at: Option<usize>| match at.and_then(|at| self.queue.0.get(at)) {
            Some(item) => html! { a.button id=(id) href=(item.address()) { (label) } },
            None => html! { span.button { (label) } },
        };
        html! {
            form #mark method="post" action=(self.item.address()) autocomplete="off" data-unsaved[self.refused.is_some()] {
                @if let Some((_, cause)) = &self.refused { p.notice.bad role="alert" { "Not saved: " (prose(cause)) } }
                input type="hidden" name="seen" value=(serde_json::to_string(&part.mark).unwrap_or_default());
                label.points { "Points" input #points name="points" value=(points) inputmode="decimal" data-max=(part.max) required autofocus; "of " (part.max) }
                @if part.verdict == Verdict::Review { p.quiet { "The passed cases earn " (part.points) "." } }
                label for="comment" { "Comment" }
                textarea #comment name="comment" rows="4" { "\n" (comment) }
                div.actions {
                    button.primary #save { "Save and go on" }
                    @if part.mark.is_some() { button #clear name="clear" value="yes" formnovalidate { "Clear" } }
                }
                @if unread > 1 && part.verdict == Verdict::Review {
                    div.actions { button #rest name="rest" value="yes" formnovalidate { "Give 0 to all that is unmarked" } }
                }
                div.actions {
                    (neighbour("previous", "← Previous", place.and_then(|place| place.checked_sub(1))))
                    (neighbour("next", "Next →", Some(place.map_or(0, |place| place + 1))))
                }
                p.quiet.keys {
                    @for (key, action) in [("Enter", "save"), ("f", "full marks"), ("c", "comment"), ("Ctrl+Enter", "save from the comment"), ("j k", "next, previous"), ("n p", "next file, previous file")] {
                        span { kbd { (key) } " " (action) } " "
                    }
                }
            }
        }
    }

    fn totals(&self) -> Markup {
        let result = self.item.result;
        html! {
            h2 #total { "Total " (result.points) " / " (result.max) @if result.provisional { span.quiet { " so far" } } }
            table.list {
                @for part in &result.parts {
                    tr { td { a href=(QueueItem { result, part }.address()) { (one_line(&part.id)) } } td { (part_badge(part)) } td.number { (part.points) " / " (part.max) } }
                }
                @for adjustment in &result.adjustments { tr { td colspan="2" { (one_line(&adjustment.reason)) } td.number { (format!("{:+}", adjustment.points)) } } }
            }
            p { a href=(self.report) { "The full report" } }
        }
    }

    fn queue(&self) -> Markup {
        let items = &self.queue.0;
        let marked = items.iter().filter(|item| !item.part.is_open()).count();
        html! {
            h2 #progress { (marked) " of " (items.len()) " marked" }
            (meter(marked as f64, items.len() as f64))
            @for group in items.chunk_by(|a, b| a.part.id == b.part.id) {
                @let waiting = || group.iter().filter(|item| item.part.is_open());
                h4 { a href=(waiting().next().unwrap_or(&group[0]).address()) { (one_line(&group[0].part.id)) } " · " (waiting().count()) " left" }
                @if let Some(place) = group.iter().position(|item| item.is(self.item)) {
                    ol {
                        @for item in group.iter().take(place + NEARBY + 1).skip(place.saturating_sub(NEARBY)) {
                            li { a href=(item.address()) aria-current=[item.is(self.item).then_some("true")] {
                                span { (one_line(&item.result.id)) }
                                @if item.part.is_marked() { span.pass { "✓ " (item.part.points) } }
                            } }
                        }
                    }
                }
            }
        }
    }

    /// What bears on this part comes first.
    fn evidence(&self) -> Markup {
        let QueueItem { result, part } = self.item;
        let paperwork = &result.paperwork;
        let document = paperwork.documents.iter().find(|document| document.part == part.id);
        let role = |name: &String| match document {
            Some(document) if document.files.contains(name) => (0, "written answers"),
            _ if paperwork.readme.as_ref() == Some(name) => (1, "readme"),
            _ if paperwork.test_descriptions.contains(name) => (2, "test cases"),
            _ => (3, ""),
        };
        let mut files: Vec<&File> = self.files.iter().collect();
        files.sort_by_key(|file| role(&file.name));
        let transcript = html! {
            @if let Some(transcript) = self.transcript { details.card.file open { summary { "One game, as it was played" } (dialogue(transcript)) } }
        };
        let is_judged = !part.findings.is_empty() || !part.cases.is_empty();
        html! {
            @for flag in &result.origin.flags { p.notice { (prose(flag)) } }
            @if is_judged { section.card { h2 { "What the tool found" } (findings(part, 256 * 1024)) } (transcript) } @else {
                ul.chips {
                    @if let Some(document) = document {
                        @if document.files.is_empty() { li.review { "? no file of answers was recognised" } }
                        @else if let Some(found) = document.has_header { @if found { li.pass { "✓ required header" } } @else { li.fail { "✗ required header missing" } } }
                    }
                    li { @if paperwork.readme.is_some() { "has a readme" } @else { "no readme" } }
                    li { (counted(paperwork.test_descriptions.len(), "file")) " of test cases" }
                    li { (format!("{:.0}", paperwork.comment_percent())) " comment lines per 100 of code" }
                }
            }
            @for file in files { (self.file(file, role(&file.name).1)) }
            @if !is_judged { (transcript) }
            (background(result))
        }
    }

    fn file(&self, file: &File, role: &str) -> Markup {
        let address = address("file", [("submission", &self.item.result.id), ("name", &file.name)]);
        html! {
            details.card.file open {
                summary { (one_line(&file.name)) @if !role.is_empty() { " " span.badge.manual { (role) } } }
                @match &file.content {
                    Content::Text(text) if text.trim().is_empty() => p.quiet { "This file is empty." },
                    Content::Text(text) => pre.source { @for line in plain(text).lines() { span { (line) "\n" } } },
                    Content::Image => { img src=(address) alt=(one_line(&file.name)) loading="lazy"; },
                    Content::Other => p { "This file is not shown here. " a href=(address) download { "Download it" } },
                }
            }
        }
    }
}
