//! What every page shares: its head, its styles and its small pieces.

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use crate::evidence::{PartResult, PastChange, SubmissionResult, Verdict};
use crate::text::{one_line, plain};

/// A page's own style sheet and script, which are ours and never hold anybody's text.
#[derive(Clone, Copy, Default)]
pub struct Assets {
    pub style: &'static str,
    pub script: &'static str,
}

pub fn page(title: &str, assets: Assets, links: Markup, content: Markup) -> String {
    // A browser hashes a script with its line ends as LF, however this source was checked out.
    let script = assets.script.replace('\r', "");
    let hash = base64::engine::general_purpose::STANDARD.encode(Sha256::digest(&script));
    let policy = format!(
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{hash}'; img-src 'self' data:; \
         connect-src 'self'; frame-src blob:; object-src blob:; form-action 'self'; base-uri 'none'"
    );
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                title { (one_line(title)) " · tictac" }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("base.css"))) (PreEscaped(assets.style)) }
            }
            body {
                div #page {
                    header.top { span.brand { span.x { "tic" } span.o { "tac" } } nav { (links) } }
                    main { (content) }
                }
                @if !script.is_empty() { script { (PreEscaped(script)) } }
            }
        }
    };
    document.into_string()
}

/// A sign for each verdict, so that none is told by its colour alone.
pub fn sign(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "✓",
        Verdict::Fail => "✗",
        Verdict::Review => "?",
        Verdict::Blocked => "⊘",
        Verdict::Absent => "–",
        Verdict::Manual => "✎",
        Verdict::Error => "!",
    }
}

pub fn part_badge(part: &PartResult) -> Markup {
    if part.is_marked() {
        html! { span.badge { (sign(Verdict::Manual)) " marked" } }
    } else {
        badge(part.verdict)
    }
}

pub fn badge(verdict: Verdict) -> Markup {
    html! { span class={ "badge " (verdict) } { (sign(verdict)) " " (verdict) } }
}

/// A message, with what stands between backticks set as code.
pub fn prose(message: &str) -> Markup {
    let message = plain(message);
    if message.matches('`').count() % 2 == 1 {
        return html! { (message) };
    }
    html! { @for (index, piece) in message.split('`').enumerate() { @if index % 2 == 1 { code { (piece) } } @else { (piece) } } }
}

/// A program's output, with what the grader typed set apart.
pub fn dialogue(output: &str) -> Markup {
    html! {
        pre.dialogue tabindex="0" {
            @for line in plain(output).lines() { @if line.starts_with(">>> ") { b { (line) } } @else { (line) } "\n" }
        }
    }
}

pub fn meter(part: f64, whole: f64) -> Markup {
    let percent = if whole > 0.0 { (100.0 * part / whole).clamp(0.0, 100.0) } else { 0.0 };
    html! { span.meter aria-hidden="true" { i style=(format!("width:{percent:.0}%")) {} } }
}

/// The people behind a submission, where the download named them.
pub fn names(result: &SubmissionResult) -> String {
    let names: Vec<&str> = result.origin.people.iter().map(|person| person.name.as_str()).collect();
    one_line(&names.join(", "))
}

/// The id, and the names where it is not one of them.
pub fn called(result: &SubmissionResult) -> String {
    match names(result) {
        names if names.is_empty() || names == result.id => one_line(&result.id),
        names => format!("{} · {names}", one_line(&result.id)),
    }
}

/// `action` gives what can be done about a change.
pub fn history(changes: &[PastChange], action: impl Fn(&PastChange) -> Markup) -> Markup {
    html! {
        @if !changes.is_empty() {
            section.card #history {
                h2 { "History" }
                @for change in changes.iter().rev() {
                    div.more {
                        span.quiet { (change.when()) " · " (one_line(&change.marker)) " " (prose(&change.reason)) } " " (action(change))
                        p.message { @if let Some(part) = &change.part { b { (one_line(part)) } " " } (plain(&change.change)) }
                    }
                }
            }
        }
    }
}

/// Says why a request was not answered.
pub fn refusal_page(heading: &str, cause: &str) -> String {
    let content = html! { h1 { (heading) } p {} p.notice.bad role="alert" { (prose(cause)) } };
    page(heading, Assets::default(), html! { a href="/" { "Simulator" } }, content)
}
