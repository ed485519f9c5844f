//! Gathers what the desk's page shows.

use std::collections::{BTreeMap, BTreeSet};

use super::files;
use super::form::DeskPlace;
use super::state::{ScoredClass, Seat};
use super::veil::Veil;
use crate::batch;
use crate::evidence::SubmissionResult;
use crate::grade::ADJUSTMENT;
use crate::report::html::desk::{
    Content, DeskForms, DeskPage, Exhibits, JustDone, MarkDraft, MarkingAids, QueueItem, RubricLine,
};
use crate::text::Problem;
use crate::web::exchange::Fields;

const MOST_EARLIER_COMMENTS: usize = 12;

/// What was entered, and why it was not saved.
pub struct Unsaved {
    pub draft: Option<MarkDraft>,
    pub cause: String,
}

pub fn item_at(class: &ScoredClass, spot: DeskPlace) -> QueueItem<'_> {
    let result = &class.results[spot.submission];
    QueueItem { result, part: &result.parts[spot.part] }
}

pub fn draw(
    seat: &Seat,
    class: &mut ScoredClass,
    spot: DeskPlace,
    query: &Fields,
    unsaved: Option<Unsaved>,
) -> Result<String, Problem> {
    let mut notices = std::mem::take(&mut class.book.notices);
    notices.extend(seat.publisher.take_notice());
    let (class, id) = (&*class, class.id(spot.submission));
    let mut result = SubmissionResult { history: class.book.history_of(id), ..class.results[spot.submission].clone() };
    let mut transcript = seat.folder.stored(id)?.and_then(|stored| stored.examination.transcript);
    let mut files = files::shown(&seat.folder.files_of(id));
    if seat.hides_names {
        let (own, class_ids) =
            (seat.veil(class, spot.submission), Veil::of(class.book.manifest.ids.iter().map(String::as_str)));
        own.cover_result(&mut result);
        result.origin.flags.iter_mut().chain(&mut notices).for_each(|text| class_ids.cover(text));
        transcript.iter_mut().for_each(|text| own.cover(text));
        for file in &mut files {
            own.cover(&mut file.name);
            if let Content::Text(text) = &mut file.content {
                own.cover(text);
            }
        }
    }
    let (item, report) = (QueueItem { result: &result, part: &result.parts[spot.part] }, batch::page_address(id));
    let has_answer_key = class.book.manifest.rules.part(&item.part.id).is_some_and(|rule| rule.answer_key.is_some());
    let (draft, refusal) = unsaved.map_or((None, None), |unsaved| (unsaved.draft, Some(unsaved.cause)));
    let forms = DeskForms {
        queue: &seat.queue(class),
        aids: aids(class, spot),
        draft: draft.unwrap_or_else(|| as_entered(class, id, item)),
        adjustment: class.book.mark_now(id, ADJUSTMENT),
        item,
        refusal,
    };
    let page = DeskPage {
        forms,
        exhibits: Exhibits { files: &files, transcript: transcript.as_deref(), has_answer_key },
        marker: &seat.folder.marker,
        report: Some(report.as_str()).filter(|_| !seat.hides_names),
        notices: &notices,
        done: just_done(class, query),
    };
    Ok(page.page())
}

fn as_entered(class: &ScoredClass, id: &str, QueueItem { part, .. }: QueueItem) -> MarkDraft {
    match (class.book.entered(id, &part.id), &part.mark) {
        (Some(own), _) if !own.items.is_empty() => {
            MarkDraft { points: String::new(), comment: own.comment, items: own.items }
        }
        (_, Some(mark)) => {
            MarkDraft { points: mark.points.to_string(), comment: mark.comment.clone(), items: Vec::new() }
        }
        (_, None) => MarkDraft::default(),
    }
}

fn just_done<'a>(class: &'a ScoredClass, query: &Fields) -> Option<JustDone<'a>> {
    let saved =
        query.get("saved").zip(query.get("saved-part")).and_then(|(id, part)| DeskPlace::named(class, id, part).ok());
    let changes = query.get("done").map(|time| class.book.changes_at(time)).unwrap_or_default();
    (saved.is_some() || !changes.is_empty())
        .then(|| JustDone { saved: saved.map(|spot| item_at(class, spot)), changes })
}

fn aids(class: &ScoredClass, spot: DeskPlace) -> MarkingAids {
    let part = item_at(class, spot).part;
    let (entered, mut counts) = (class.book.all_entered(&part.id), BTreeMap::<&str, usize>::new());
    entered
        .iter()
        .filter(|mark| !mark.comment.is_empty())
        .for_each(|mark| *counts.entry(&mark.comment).or_default() += 1);
    let mut comments = Vec::from_iter(counts);
    comments.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let line = |item: crate::suite::RubricItem| RubricLine {
        uses: entered.iter().filter(|mark| mark.items.contains(&item.id)).count(),
        item,
    };
    let codes: BTreeSet<String> = part
        .findings
        .iter()
        .filter(|finding| !finding.code.is_note())
        .map(|finding| finding.code.to_string())
        .collect();
    let shared =
        codes.into_iter().map(|code| (spot.unmarked_with(class, &code).len(), code)).filter(|(count, _)| *count > 0);
    MarkingAids {
        rubric: class.book.rubric_of(&part.id).into_iter().map(line).collect(),
        comments: comments.into_iter().take(MOST_EARLIER_COMMENTS).map(|(comment, _)| comment.to_owned()).collect(),
        shared_findings: shared.map(|(count, code)| (code, count)).collect(),
    }
}
