//! What a marker has to do, in order.

use maud::{Markup, html};

use crate::evidence::{PartResult, SubmissionResult};
use crate::report::html::frame::{called, meter};
use crate::text::one_line;

/// How many of the queue's entries are listed on each side of the current one.
const NEARBY: usize = 30;

#[derive(Clone, Copy)]
pub struct QueueItem<'a> {
    pub result: &'a SubmissionResult,
    pub part: &'a PartResult,
}

/// What needs a person or has had one. A part is marked across the class before the next, which keeps marks even.
pub struct Queue<'a>(Vec<QueueItem<'a>>);

impl<'a> QueueItem<'a> {
    /// With no such part, the first that awaits a person, or else the last.
    pub fn near(result: &'a SubmissionResult, part: &str) -> Option<Self> {
        let find = |test: &dyn Fn(&PartResult) -> bool| result.parts.iter().find(|own| test(own));
        let part =
            find(&|own| own.id == part).or_else(|| find(&PartResult::holds_up_the_score)).or(result.parts.last())?;
        Some(Self { result, part })
    }

    pub fn address(self) -> String {
        self.address_of("desk")
    }

    pub fn address_of(self, page: &str) -> String {
        let fields = [("submission", &self.result.id), ("part", &self.part.id)];
        format!("{page}?{}", serde_urlencoded::to_string(fields).unwrap_or_default())
    }

    fn is(self, other: QueueItem) -> bool {
        self.result.id == other.result.id && self.part.id == other.part.id
    }
}

impl<'a> Queue<'a> {
    /// `is_mine` takes a submission's place in the class, and a part.
    pub fn of(class: &'a [SubmissionResult], is_mine: impl Fn(usize, &str) -> bool) -> Self {
        let mut in_order: Vec<(usize, &SubmissionResult)> = class.iter().enumerate().collect();
        in_order.sort_by_key(|(_, result)| &result.id);
        let mut queue = Vec::new();
        for column in 0..class.first().map_or(0, |first| first.parts.len()) {
            for &(index, result) in &in_order {
                let is_queued =
                    |part: &&PartResult| part.mark.is_some() || part.holds_up_the_score() && !result.origin.superseded;
                let part = result.parts.get(column).filter(is_queued).filter(|part| is_mine(index, &part.id));
                queue.extend(part.map(|part| QueueItem { result, part }));
            }
        }
        Self(queue)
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

    pub(super) fn neighbours(&self, current: QueueItem) -> Markup {
        let place = self.place(current);
        let neighbour = |id: &str, label: &str, at: Option<usize>| match at.and_then(|at| self.0.get(at)) {
            Some(item) => html! { a.button id=(id) href=(item.address()) { (label) } },
            None => html! { span.button { (label) } },
        };
        html! {
            div.actions {
                (neighbour("previous", "← Previous", place.and_then(|place| place.checked_sub(1))))
                (neighbour("next", "Next →", Some(place.map_or(0, |place| place + 1))))
            }
        }
    }

    pub(super) fn list(&self, current: QueueItem) -> Markup {
        let items = &self.0;
        let marked = items.iter().filter(|item| !item.part.is_open()).count();
        html! {
            h2 #progress { (marked) " of " (items.len()) " marked" }
            (meter(marked as f64, items.len() as f64))
            @for group in items.chunk_by(|a, b| a.part.id == b.part.id) {
                @let waiting = || group.iter().filter(|item| item.part.is_open());
                h4 { a href=(waiting().next().unwrap_or(&group[0]).address()) { (one_line(&group[0].part.id)) } " · " (waiting().count()) " left" }
                @if let Some(place) = group.iter().position(|item| item.is(current)) {
                    ol {
                        @for item in group.iter().take(place + NEARBY + 1).skip(place.saturating_sub(NEARBY)) {
                            li { a href=(item.address()) aria-current=[item.is(current).then_some("true")] {
                                span { (called(item.result)) }
                                @if item.part.is_marked() { span.pass { "✓ " (item.part.points) } }
                            } }
                        }
                    }
                }
            }
        }
    }
}
