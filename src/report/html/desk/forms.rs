//! The desk's forms: the mark with its rubric, the rubric's own items, and the adjustment.

use maud::{Markup, html};

use super::queue::{Queue, QueueItem};
use crate::evidence::{BUILD, PersonsMark, SubmissionResult, Verdict};
use crate::report::html::frame::prose;
use crate::suite::RubricItem;
use crate::text::{clip, counted, one_line};

/// There is no vowel among them, so a word that is typed for the points is never all keys.
const ITEM_KEYS: &str = "qwrtsdgzxvbm";
const KEYS: [(&str, &str); 6] = [
    ("Enter", "save"),
    ("f", "full marks"),
    ("c", "comment"),
    ("Ctrl+Enter", "save from the comment"),
    ("j k", "next, previous"),
    ("n p", "next file, previous file"),
];

#[derive(Default)]
pub struct MarkDraft {
    pub points: String,
    pub comment: String,
    pub items: Vec<String>,
}

pub struct RubricLine {
    pub item: RubricItem,
    /// How many marks have it.
    pub uses: usize,
}

#[derive(Default)]
pub struct MarkingAids {
    pub rubric: Vec<RubricLine>,
    /// The commonest first.
    pub comments: Vec<String>,
    /// Each of this part's findings, and how many others have it there and no mark.
    pub shared_findings: Vec<(String, usize)>,
}

/// The parts that a zero for the rest would settle. None where the program ran, and so may have earned something.
pub fn rest_stands_for(result: &SubmissionResult) -> Vec<&str> {
    let has_run = result.parts.iter().any(|part| part.id == BUILD && part.verdict == Verdict::Pass);
    let open = result
        .parts
        .iter()
        .filter(|part| !has_run && part.holds_up_the_score() && part.verdict != Verdict::Error && part.mark.is_none());
    open.map(|part| part.id.as_str()).collect()
}

pub struct DeskForms<'a> {
    pub queue: &'a Queue<'a>,
    pub item: QueueItem<'a>,
    pub aids: MarkingAids,
    pub draft: MarkDraft,
    pub adjustment: Option<PersonsMark>,
    /// Why the draft was not saved.
    pub refusal: Option<String>,
}

impl DeskForms<'_> {
    pub(super) fn mark_form(&self) -> Markup {
        let QueueItem { result, part } = self.item;
        html! {
            form #mark method="post" action=(self.item.address()) autocomplete="off" data-preview=(self.item.address_of("preview")) data-unsaved[self.refusal.is_some()] {
                p.notice.bad #refusal role="alert" hidden[self.refusal.is_none()] { @if let Some(cause) = &self.refusal { "Not saved: " (prose(cause)) } }
                input type="hidden" name="seen" value=(serde_json::to_string(&part.mark).unwrap_or_default());
                input type="hidden" name="files" value=(result.origin.files_digest);
                label.points { "Points" input #points name="points" value=(self.draft.points) inputmode="decimal" data-max=(part.max) autofocus; "of " (part.max) }
                @if part.verdict == Verdict::Review { p.quiet { "The passed cases earn " (part.points) "." } }
                (self.rubric())
                label for="comment" { "Comment" }
                textarea #comment name="comment" rows="3" { "\n" (self.draft.comment) }
                @if part.mark.is_some() { label.wide-field { "Why it changes, for staff" input name="reason" maxlength="500"; } }
                div.preview #preview aria-live="polite" {}
                div.actions {
                    button.primary #save { "Save and go on" }
                    @if part.mark.is_some() { button #clear name="clear" value="yes" { "Clear" } }
                }
                (self.queue.neighbours(self.item))
                (self.earlier_comments())
                (self.for_others())
                (self.rest())
            }
        }
    }

    fn rubric(&self) -> Markup {
        let mut keys = ITEM_KEYS.chars();
        html! {
            ul #items {
                @for RubricLine { item, .. } in &self.aids.rubric {
                    @let key = keys.next();
                    li { label {
                        input type="checkbox" name={ "item-" (item.id) } data-key=[key] checked[self.draft.items.contains(&item.id)];
                        @if let Some(key) = key { kbd { (key) } }
                        b { (item.points) } span { (one_line(&item.comment)) }
                    } }
                }
            }
        }
    }

    fn earlier_comments(&self) -> Markup {
        html! {
            @if !self.aids.comments.is_empty() {
                details #earlier {
                    summary { "Earlier comments" }
                    @for comment in &self.aids.comments { button type="button" value=(comment) { (clip(&one_line(comment), 120)) } }
                }
            }
        }
    }

    fn for_others(&self) -> Markup {
        html! {
            details #others {
                summary { "Give this mark to others too" }
                @for (code, count) in &self.aids.shared_findings {
                    label.wide-field { input type="radio" name="finding" value=(code); " the " (count) " unmarked with " code { (one_line(code)) } }
                }
                label.wide-field { "Unmarked submissions, by id, with commas between" input #also name="also"; }
            }
        }
    }

    fn rest(&self) -> Markup {
        let parts = rest_stands_for(self.item.result);
        html! {
            @if parts.len() > 1 && self.item.part.verdict == Verdict::Review {
                details #zero {
                    summary { "Give 0 to all that is unmarked" }
                    p.quiet { "This settles " (one_line(&parts.join(", "))) ", with the comment above." }
                    button #rest name="rest" value=(parts.join(",")) { "Yes, give 0 to " (counted(parts.len(), "part")) }
                }
            }
        }
    }

    pub(super) fn other_forms(&self) -> Markup {
        let form = |item: Option<&RubricItem>, action: &str| {
            html! {
                form.item method="post" action=(self.item.address_of("item")) autocomplete="off" {
                    input type="hidden" name="item" value=[item.map(|item| &item.id)];
                    input name="off" value=[item.map(|item| item.points.abs())] inputmode="decimal" placeholder="Off" aria-label="Points off" required;
                    input name="comment" value=[item.map(|item| &item.comment)] placeholder="Comment" aria-label="The item's comment" required;
                    button { (action) }
                }
            }
        };
        html! {
            details #edit {
                summary { "Add or change rubric items" }
                (form(None, "Add"))
                @for RubricLine { item, uses } in &self.aids.rubric { (form(Some(item), &format!("Change, and rescore {uses}"))) }
            }
            p.quiet.keys { @for (key, action) in KEYS { span { kbd { (key) } " " (action) } " " } }
        }
    }

    pub(super) fn adjustment_form(&self) -> Markup {
        let mark = self.adjustment.as_ref();
        html! {
            details #adjust open[mark.is_some()] {
                summary { "Adjust the total" }
                form method="post" action=(self.item.address()) autocomplete="off" data-preview=(self.item.address_of("preview")) {
                    input type="hidden" name="adjustment" value="yes";
                    input type="hidden" name="seen" value=(serde_json::to_string(&mark).unwrap_or_default());
                    input type="hidden" name="files" value=(self.item.result.origin.files_digest);
                    label.wide-field { "Points to add, or with a minus to take" input name="points" value=[mark.map(|mark| mark.points)]; }
                    label.wide-field { "Reason, which the student sees" input name="comment" value=[mark.map(|mark| &mark.comment)]; }
                    div.preview aria-live="polite" {}
                    div.actions { button { "Save" } @if mark.is_some() { button name="clear" value="yes" { "Clear" } } }
                }
            }
        }
    }
}
