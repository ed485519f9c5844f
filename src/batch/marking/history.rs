//! The journal in words.

use std::collections::BTreeSet;

use super::book::MarkBook;
use super::entry::{Grading, JournalEntry, Matter, Stated, ToolsMark, Via};
use super::standing::in_words;
use crate::evidence::PastChange;
use crate::text;

impl MarkBook {
    pub fn history(&self) -> Vec<PastChange> {
        self.told(self.journal.entries().iter())
    }

    /// Its gradings and its marks, with each change to an item that those have used.
    pub fn history_of(&self, id: &str) -> Vec<PastChange> {
        let is_own = |matter: &&Matter| matches!(matter, Matter::Mark { submission, .. } if submission == id);
        let mut matters: BTreeSet<Matter> = BTreeSet::from([Matter::Grading { submission: id.to_owned() }]);
        for matter in self.journal.matters_from(Matter::mark(id, "")).take_while(is_own) {
            let Matter::Mark { part, .. } = matter else { continue };
            let items = self.journal.about(matter).filter_map(JournalEntry::mark).flat_map(|given| &given.items);
            matters.extend(items.map(|item| Matter::item(part, item)).chain([matter.clone()]));
        }
        self.told(matters.iter().flat_map(|matter| self.journal.about(matter)))
    }

    pub fn changes_at(&self, time: &str) -> Vec<PastChange> {
        self.told(self.journal.entries().iter().filter(|entry| entry.time == time))
    }

    fn told<'a>(&self, entries: impl Iterator<Item = &'a JournalEntry>) -> Vec<PastChange> {
        let (mut entries, mut ids) = (Vec::from_iter(entries), BTreeSet::new());
        entries.sort_by_key(|entry| (&entry.time, &entry.about, &entry.id));
        entries.into_iter().filter(|entry| ids.insert(&entry.id)).map(|entry| self.tell(entry)).collect()
    }

    fn tell(&self, entry: &JournalEntry) -> PastChange {
        let (submission, part) = match &entry.about {
            Matter::Mark { submission, part } => (Some(submission.clone()), Some(part.clone())),
            Matter::Item { part, .. } => (None, Some(part.clone())),
            Matter::Grading { submission } => (Some(submission.clone()), None),
            Matter::Share { .. } => (None, None),
        };
        let stands = self.journal.heads(&entry.about).iter().any(|head| head.id == entry.id);
        let by_sheet = (entry.via == Via::Sheet && entry.reason.is_empty()).then(|| "Edited in marks.csv.".to_owned());
        PastChange {
            time: entry.time.clone(),
            marker: entry.author().to_owned(),
            change: self.change_in(entry),
            reason: by_sheet.unwrap_or_else(|| entry.reason.clone()),
            can_be_undone: stands && entry.via != Via::Tool,
            submission,
            part,
        }
    }

    fn change_in(&self, entry: &JournalEntry) -> String {
        let none = match &entry.about {
            Matter::Item { part, item } => {
                let in_suite =
                    self.manifest.rules.part(part).and_then(|rule| rule.rubric.iter().find(|own| own.id == *item));
                in_suite.map_or("no item".to_owned(), |item| value(&Stated::Item(item.clone())))
            }
            _ => "no mark".to_owned(),
        };
        match (&entry.old, &entry.new) {
            (Some(Stated::Grading(old)), Some(Stated::Grading(new))) => regrade(old, new),
            (_, Some(new @ (Stated::Grading(_) | Stated::Share(_)))) => value(new),
            (old, new) => {
                let [old, new] = [old, new].map(|side| side.as_ref().map_or(none.clone(), value));
                if entry.replaces.len() > 1 {
                    format!("a conflict settled as {new}")
                } else {
                    format!("{old} → {new}")
                }
            }
        }
    }
}

fn value(stated: &Stated) -> String {
    let or_all = |names: &[String], all: &str| if names.is_empty() { all.to_owned() } else { text::some_of(names) };
    match stated {
        Stated::Mark(given) => in_words(&given.shown),
        Stated::Item(item) => format!("item {} ({})", item.points, item.comment),
        Stated::Share(share) => format!(
            "takes {} of {}",
            or_all(&share.parts, "every part"),
            or_all(&share.submissions, "every submission")
        ),
        Stated::Grading(grading) => {
            let parts = grading.parts.iter().map(|(id, mark)| format!("{id} {}", tools(Some(mark))));
            let late = (grading.late_percent > 0.0).then(|| format!("late penalty {}%", grading.late_percent));
            format!("graded: {}", parts.chain(late).collect::<Vec<_>>().join(", "))
        }
    }
}

fn tools(mark: Option<&ToolsMark>) -> String {
    mark.map_or("no part".to_owned(), |mark| format!("{} {}", mark.verdict, mark.points))
}

fn regrade(old: &Grading, new: &Grading) -> String {
    let ids: BTreeSet<&String> = old.parts.keys().chain(new.parts.keys()).collect();
    let moved = ids.into_iter().filter(|id| old.parts.get(*id) != new.parts.get(*id));
    let mut changes: Vec<String> =
        moved.map(|id| format!("{id} {} → {}", tools(old.parts.get(id)), tools(new.parts.get(id)))).collect();
    if old.late_percent != new.late_percent {
        changes.push(format!("late penalty {}% → {}%", old.late_percent, new.late_percent));
    }
    let heading = if old.files == new.files { "regraded" } else { "graded on new files" };
    format!("{heading}: {}", if changes.is_empty() { "no part moved".to_owned() } else { changes.join(", ") })
}
