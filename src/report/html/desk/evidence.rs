//! What a marker reads: the tool's findings, the engine's answers and the student's files.

use maud::{Markup, html};

use super::queue::QueueItem;
use crate::evidence::{BUILD, Document, SubmissionResult};
use crate::report::html::frame::{dialogue, prose};
use crate::report::html::student::{background, findings};
use crate::text::{counted, one_line, plain};

const ROOM_FOR_FINDINGS: usize = 256 * 1024;

pub struct File {
    pub name: String,
    pub content: Content,
}

pub enum Content {
    Text(String),
    Image,
    Pdf,
    /// Too long to show, or not text.
    Other,
}

pub struct Exhibits<'a> {
    pub files: &'a [File],
    pub transcript: Option<&'a str>,
    pub has_answer_key: bool,
}

impl Exhibits<'_> {
    /// What bears on this part comes first.
    pub(super) fn about(&self, item: QueueItem) -> Markup {
        let QueueItem { result, part } = item;
        let paperwork = &result.paperwork;
        let document = paperwork.documents.iter().find(|document| document.part == part.id);
        let role = |name: &String| match document {
            Some(document) if document.files.contains(name) => (0, "written answers"),
            _ if paperwork.readme.as_ref() == Some(name) => (1, "readme"),
            _ if paperwork.test_descriptions.contains(name) => (2, "test cases"),
            _ => (3, ""),
        };
        let mut files: Vec<(usize, &File)> = self.files.iter().enumerate().collect();
        files.sort_by_key(|(_, file)| role(&file.name));
        let transcript = html! {
            @if let Some(transcript) = self.transcript { details.card.file open { summary { "One game, as it was played" } (dialogue(transcript)) } }
        };
        let is_judged = !part.findings.is_empty() || !part.cases.is_empty();
        // Why nothing ran is told once, with the build.
        let unbuilt = result.parts.iter().find(|own| {
            own.id == BUILD && own.id != part.id && own.findings.iter().any(|finding| !finding.code.is_note())
        });
        html! {
            @for flag in &result.origin.flags { p.notice { (prose(flag)) } }
            @if let Some(build) = unbuilt { section.card #unbuilt { h2 { "Why no program ran" } (findings(build, ROOM_FOR_FINDINGS)) } }
            @if is_judged {
                section.card { h2 { "What the tool found" } (findings(part, ROOM_FOR_FINDINGS)) }
                (transcript)
            } @else { (paperwork_chips(result, document)) }
            @if self.has_answer_key {
                details.card open { summary { "The engine's answers" } div #key data-source=(item.address_of("key")) { p.quiet { "Counting…" } } }
            }
            @for (number, file) in files { (shown_file(file, &format!("{}&number={number}", item.address_of("file")), role(&file.name).1)) }
            @if !is_judged { (transcript) }
            (background(result))
        }
    }
}

fn paperwork_chips(result: &SubmissionResult, document: Option<&Document>) -> Markup {
    let paperwork = &result.paperwork;
    html! {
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
}

fn shown_file(file: &File, address: &str, role: &str) -> Markup {
    html! {
        details.card.file open {
            summary { (one_line(&file.name)) @if !role.is_empty() { " " span.badge.manual { (role) } } }
            @match &file.content {
                Content::Text(text) if text.trim().is_empty() => p.quiet { "This file is empty." },
                Content::Text(text) => pre.source { @for line in plain(text).lines() { span { (line) "\n" } } },
                Content::Image => { img src=(address) alt=(one_line(&file.name)) loading="lazy"; },
                Content::Pdf => { iframe.pdf data-source=(address) title=(one_line(&file.name)) {} p { a href=(address) download { "Download it" } } },
                Content::Other => p { "This file is not shown here. " a href=(address) download { "Download it" } },
            }
        }
    }
}
