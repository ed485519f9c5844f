//! The changes that a marker or a run can make.

use super::book::MarkBook;
use super::entry::{GivenMark, Grading, JournalEntry, MarkingShare, Matter, Stated, Via, digest};
use super::sheet::{check_mark, normal};
use super::standing::{MarkState, in_words};
use crate::evidence::{PersonsMark, Results, Verdict};
use crate::grade::{self, REST};
use crate::suite::{PartRule, RubricItem, Rules};
use crate::text::{self, Problem};

const MOST_COMMENT_CHARS: usize = 10_000;

#[derive(Debug, thiserror::Error)]
pub enum MarkError {
    /// With what has changed since the marker looked.
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    File(#[from] Problem),
}

/// What a marker entered. With items, the points are theirs.
#[derive(Clone, Default)]
pub struct NewMark {
    pub points: f64,
    pub comment: String,
    pub items: Vec<String>,
}

/// One part of one submission, as the marker saw it.
pub struct SeenPart {
    pub id: String,
    pub part: String,
    pub mark: Option<PersonsMark>,
    /// The digest of its files, where that is known.
    pub files: Option<String>,
}

impl MarkBook {
    /// What a mark would come to, if it is one that the part can have.
    pub fn worth(&self, part: &str, new: &NewMark) -> Result<PersonsMark, MarkError> {
        if new.comment.chars().count() > MOST_COMMENT_CHARS {
            return Err(MarkError::Invalid(format!("a comment may have at most {MOST_COMMENT_CHARS} characters")));
        }
        let mark = match self.standings().rubric(part).filter(|_| !new.items.is_empty()) {
            Some(rubric) => rubric.apply(&new.items, &new.comment).map_err(MarkError::Invalid)?,
            None => normal(new.points, &new.comment),
        };
        check_mark(&self.manifest.rules, part, &mark).map_err(MarkError::Invalid).map(|()| mark)
    }

    /// Sets or clears the mark of each, unless any has changed since it was seen. Gives the time of the act.
    pub fn save(&mut self, targets: &[SeenPart], new: Option<&NewMark>, reason: &str) -> Result<String, MarkError> {
        self.change(|book| {
            let act = book.act(Via::Desk, reason);
            let given = targets.iter().map(|target| book.checked(target, new)).collect::<Result<Vec<_>, _>>()?;
            for (target, given) in targets.iter().zip(given) {
                // Clearing a part that `rest` stands for clears that.
                let is_inherited =
                    new.is_none() && book.mark_now(&target.id, &target.part).is_none() && target.mark.is_some();
                book.add(
                    &act,
                    Matter::mark(&target.id, if is_inherited { REST } else { &target.part }),
                    given.map(Stated::Mark),
                );
            }
            Ok(act.time)
        })
    }

    /// Stale or not.
    pub fn mark_now(&self, id: &str, part: &str) -> Option<PersonsMark> {
        self.standings().state(id, part, || self.folder.files_digest(id)).shown()
    }

    fn checked(&self, target: &SeenPart, new: Option<&NewMark>) -> Result<Option<GivenMark>, MarkError> {
        let SeenPart { id, part, mark: seen, files } = target;
        let (stored, shown) = (self.folder.stored(id)?, new.map(|new| self.worth(part, new)).transpose()?);
        let judged = self.manifest.rules.part(part).zip(stored.as_ref()).zip(shown.as_ref());
        if judged.is_some_and(|((rule, stored), mark)| grade::lacks_reason(rule, &stored.examination, mark)) {
            return Err(MarkError::Invalid("this overrides the tool's mark, so it needs a reason".to_owned()));
        }
        let files_now = stored.map(|stored| stored.origin.files_digest);
        if files.as_deref().is_some_and(|seen| seen != files_now.as_deref().unwrap_or_default()) {
            return Err(MarkError::Conflict(
                "new files have been graded meanwhile. Look at them, and save again".to_owned(),
            ));
        }
        let now = self.mark_now(id, part);
        if now.clone().or_else(|| self.mark_now(id, REST).filter(|rest| seen.as_ref() == Some(rest))) != *seen {
            let now = now.as_ref().map_or("no mark".to_owned(), in_words);
            return Err(MarkError::Conflict(format!(
                "another change was made meanwhile, which now gives this part {now}. Save again to replace that"
            )));
        }
        Ok(shown.zip(new).map(|(shown, new)| {
            let note = if new.items.is_empty() { String::new() } else { new.comment.trim().to_owned() };
            GivenMark { shown, items: new.items.clone(), note, files: files_now }
        }))
    }

    /// What the desk's form should hold for a part.
    pub fn entered(&self, id: &str, part: &str) -> Option<NewMark> {
        as_entered(self.standings().state(id, part, || self.folder.files_digest(id)))
    }

    pub fn all_entered(&self, part: &str) -> Vec<NewMark> {
        let standings = self.standings();
        let entered = |id: &String| as_entered(standings.state(id, part, || self.folder.files_digest(id)));
        self.manifest.ids.iter().filter_map(entered).collect()
    }

    pub fn rubric_of(&self, part: &str) -> Vec<RubricItem> {
        self.standings().rubric(part).map(|rubric| rubric.items.clone()).unwrap_or_default()
    }

    /// Changes an item of a rubric, or with no id adds one.
    pub fn save_item(&mut self, part: &str, mut item: RubricItem) -> Result<String, MarkError> {
        item.check().map_err(MarkError::Invalid)?;
        self.change(|book| {
            let (act, standings) = (book.act(Via::Desk, ""), book.standings());
            let rubric =
                standings.rubric(part).ok_or_else(|| MarkError::Invalid("only a part has a rubric".to_owned()))?;
            if item.id.is_empty() {
                // Two markers who add the same words have added one item.
                item.id = digest(&item.comment)[..8].to_owned();
                let all = [&rubric.items[..], std::slice::from_ref(&item)].concat();
                RubricItem::check_all(&all)
                    .map_err(|_| MarkError::Invalid("the rubric has this item already, or is full".to_owned()))?;
            } else if rubric.item(&item.id).is_none() {
                return Err(MarkError::Invalid("the rubric has no such item".to_owned()));
            }
            book.add(&act, Matter::item(part, &item.id), Some(Stated::Item(item)));
            Ok(act.time)
        })
    }

    /// Puts back whatever the act of that time replaced, both sides of a conflict included.
    pub fn undo(&mut self, time: &str) -> Result<String, MarkError> {
        self.change(|book| {
            let (act, journal) = (book.act(Via::Desk, "Undone."), &book.journal);
            let done: Vec<&JournalEntry> =
                journal.entries().iter().filter(|entry| entry.time == time && entry.via != Via::Tool).collect();
            let stands = |entry: &&JournalEntry| journal.heads(&entry.about).iter().any(|head| head.id == entry.id);
            if done.is_empty() || !done.iter().all(stands) {
                return Err(MarkError::Conflict(
                    "that change has been replaced since, so it cannot be undone".to_owned(),
                ));
            }
            let reverse = |entry: &&JournalEntry| {
                let earlier: Vec<_> =
                    journal.replaced_by(entry).into_iter().map(|earlier| earlier.new.clone()).collect();
                let values = if earlier.is_empty() { vec![None] } else { earlier };
                values.into_iter().map(|value| act.entry(journal, entry.about.clone(), value)).collect::<Vec<_>>()
            };
            let entries: Vec<JournalEntry> = done.iter().flat_map(reverse).collect();
            entries.into_iter().for_each(|entry| book.journal.add(entry));
            Ok(act.time)
        })
    }

    pub fn shares(&self) -> Vec<(&str, &MarkingShare)> {
        let latest = |matter| match (matter, &self.journal.heads(matter).pop()?.new) {
            (Matter::Share { marker }, Some(Stated::Share(share))) => Some((marker.as_str(), share)),
            _ => None,
        };
        self.journal.matters_from(Matter::Share { marker: String::new() }).filter_map(latest).collect()
    }

    pub fn take_share(&mut self, share: &MarkingShare) -> Result<(), Problem> {
        self.change(|book| {
            let marker = book.folder.marker.clone();
            if !book.shares().contains(&(&marker, share)) {
                book.add(&book.act(Via::Tool, ""), Matter::Share { marker }, Some(Stated::Share(share.clone())));
            }
            Ok(())
        })
    }

    pub fn gradings_of(&self, id: &str) -> Vec<&Grading> {
        self.journal
            .heads(&Matter::Grading { submission: id.to_owned() })
            .into_iter()
            .filter_map(JournalEntry::grading)
            .collect()
    }

    /// Notes each grading that differs from the last.
    pub fn record(&mut self, gradings: Vec<(String, Grading)>, reason: &str) -> Result<(), Problem> {
        self.change(|book| {
            let act = book.act(Via::Tool, reason);
            for (submission, grading) in gradings {
                if !book.gradings_of(&submission).contains(&&grading) {
                    book.add(&act, Matter::Grading { submission }, Some(Stated::Grading(grading)));
                }
            }
            Ok(())
        })
    }

    /// Adds an empty row for each part that awaits a person and has none, so that the sheet shows all that is left to do.
    pub fn add_waiting(&mut self, results: &Results) -> Result<(), Problem> {
        self.change(|book| {
            for result in results.submissions.iter().filter(|result| !result.origin.superseded) {
                for part in
                    result.parts.iter().filter(|part| part.holds_up_the_score() && part.verdict != Verdict::Error)
                {
                    let key = (result.id.clone(), part.id.clone());
                    if !book.sheet.has_row(&key) {
                        book.sheet.set(&key, None);
                    }
                }
            }
            Ok(())
        })
    }

    /// A notice for each part that has typed marks, and is worth something else than under the `old` rules.
    pub fn rescaled(&self, old: &Rules) -> Vec<String> {
        let notice = |rule: &PartRule| {
            let was = old.part(&rule.id).map(|old| old.points).filter(|&was| was != rule.points)?;
            let marks = self.all_entered(&rule.id).into_iter();
            let count = marks.filter(|mark| mark.points > 0.0 && mark.items.is_empty()).count();
            let (id, now, marks) = (&rule.id, rule.points, text::counted(count, "mark"));
            (count > 0).then(|| {
                format!("`{id}` went from {was} to {now} points, and marks.csv was not scaled: check its {marks}.")
            })
        };
        self.manifest.rules.parts.iter().filter_map(notice).collect()
    }
}

fn as_entered(state: MarkState) -> Option<NewMark> {
    let MarkState::Given { given, mark, .. } = state else { return None };
    let comment = if given.items.is_empty() { mark.comment } else { given.note.clone() };
    Some(NewMark { points: mark.points, comment, items: given.items.clone() })
}
