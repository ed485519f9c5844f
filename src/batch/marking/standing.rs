//! Which of the journal's marks count.

use std::collections::BTreeMap;

use super::entry::{GivenMark, JournalEntry, Matter};
use super::journal::Journal;
use super::rubric::Rubric;
use crate::evidence::{PersonsMark, SubmissionResult, Verdict};
use crate::grade::{Marks, REST};
use crate::suite::Rules;

/// The journal, read under one suite's rules.
pub struct Standings<'a> {
    pub journal: &'a Journal,
    rubrics: BTreeMap<&'a str, Rubric>,
}

pub enum MarkState<'a> {
    Unmarked,
    /// `mark` is what the entry is worth today.
    Given {
        entry: &'a JournalEntry,
        given: &'a GivenMark,
        mark: PersonsMark,
    },
    /// With the cause, which shows each side.
    Disputed(String),
}

/// One submission's marks, by part.
#[derive(Clone, Default, PartialEq)]
pub struct SubmissionMarks {
    pub counting: Marks,
    pub markers: BTreeMap<String, String>,
    /// Given for other files.
    stale: Marks,
    disputed: BTreeMap<String, String>,
}

impl SubmissionMarks {
    /// As they would be once this mark was saved.
    pub fn with(&self, part: &str, mark: PersonsMark) -> Self {
        let mut marks = self.clone();
        marks.stale.remove(part);
        marks.disputed.remove(part);
        marks.counting.insert(part.to_owned(), mark);
        marks
    }
}

impl MarkState<'_> {
    /// What the sheet shows for it.
    pub fn shown(self) -> Option<PersonsMark> {
        if let Self::Given { mark, .. } = self { Some(mark) } else { None }
    }
}

impl<'a> Standings<'a> {
    pub fn of(journal: &'a Journal, rules: &'a Rules) -> Self {
        Self {
            journal,
            rubrics: rules.parts.iter().map(|rule| (rule.id.as_str(), Rubric::of(rule, journal))).collect(),
        }
    }

    pub fn rubric(&self, part: &str) -> Option<&Rubric> {
        self.rubrics.get(part)
    }

    /// `files` gives the digest of the submission's files, and is asked only where entries compete.
    pub fn state(&self, id: &str, part: &str, files: impl FnOnce() -> Option<String>) -> MarkState<'a> {
        let mut heads = self.journal.heads(&Matter::mark(id, part));
        if heads.len() > 1 {
            let files = files();
            let is_for = |head: &&JournalEntry| head.mark().map(|mark| mark.files.is_none() || mark.files == files);
            // A mark for replaced files is no rival to anything else.
            if heads.iter().any(|head| is_for(head) != Some(false)) {
                heads.retain(|head| is_for(head) != Some(false));
            }
        }
        let worth = |head: &JournalEntry| {
            let worth =
                |given: &GivenMark| self.rubric(part).map_or(Ok(given.shown.clone()), |rubric| rubric.worth_of(given));
            head.mark().map(worth).transpose()
        };
        let worths = match heads.iter().map(|head| worth(head)).collect::<Result<Vec<_>, _>>() {
            Ok(worths) => worths,
            Err(cause) => return MarkState::Disputed(cause),
        };
        if worths.iter().any(|other| *other != worths[0]) {
            return MarkState::Disputed(
                heads.iter().zip(&worths).map(|(head, mark)| side(head, mark.as_ref())).collect::<Vec<_>>().join("; "),
            );
        }
        let given = heads
            .first()
            .and_then(|&entry| Some(MarkState::Given { entry, given: entry.mark()?, mark: worths[0].clone()? }));
        given.unwrap_or(MarkState::Unmarked)
    }

    /// Each submission and part that has ever had a mark, from this submission on.
    pub fn marked_from(&self, id: &str) -> impl Iterator<Item = (&'a String, &'a String)> + use<'a> {
        self.journal.matters_from(Matter::mark(id, "")).map_while(|matter| match matter {
            Matter::Mark { submission, part } => Some((submission, part)),
            _ => None,
        })
    }

    pub fn marks_of(&self, id: &str, files: &str) -> SubmissionMarks {
        let mut marks = SubmissionMarks::default();
        for (_, part) in self.marked_from(id).take_while(|(submission, _)| *submission == id) {
            match self.state(id, part, || Some(files.to_owned())) {
                MarkState::Unmarked => {}
                MarkState::Disputed(cause) => drop(marks.disputed.insert(part.clone(), cause)),
                MarkState::Given { given, mark, .. } if given.files.as_ref().is_some_and(|marked| marked != files) => {
                    marks.stale.insert(part.clone(), mark);
                }
                MarkState::Given { entry, mark, .. } => {
                    marks.counting.insert(part.clone(), mark);
                    marks.markers.insert(part.clone(), entry.author().to_owned());
                }
            }
        }
        marks
    }
}

fn side(head: &JournalEntry, mark: Option<&PersonsMark>) -> String {
    match mark {
        None => format!("{} cleared it", head.author()),
        Some(mark) => format!("{} gave {}", head.author(), in_words(mark)),
    }
}

pub fn in_words(mark: &PersonsMark) -> String {
    if mark.comment.is_empty() { mark.points.to_string() } else { format!("{} ({})", mark.points, mark.comment) }
}

/// Names the markers, and sends each stale or disputed mark back to a person. The tool's own points stand meanwhile.
pub fn hold(result: &mut SubmissionResult, marks: &SubmissionMarks) {
    for part in result.parts.iter_mut().filter(|part| part.mark.is_some()) {
        part.marked_by = marks.markers.get(&part.id).or(marks.markers.get(REST)).cloned();
    }
    // The parts that a stale `rest` stood for are open again.
    for (name, mark) in marks.stale.iter().filter(|(name, _)| *name != REST) {
        if reopen(result, name, Some(mark)) {
            result.stale_marks.push(name.clone());
        }
    }
    if !result.stale_marks.is_empty() {
        result.origin.flags.push(format!(
            "The files have changed since the marking of `{}`. Save each mark again at the desk, or change or delete its row.",
            result.stale_marks.join("`, `")
        ));
    }
    for (name, cause) in marks.disputed.iter().filter(|(name, _)| *name != REST) {
        if reopen(result, name, None) {
            result.disputed_marks.push(name.clone());
            result
                .origin
                .flags
                .push(format!("The mark of `{name}` is to be settled: {cause}. Save the one that is to stand."));
        }
    }
}

/// False for a part with no points, which holds nothing up.
fn reopen(result: &mut SubmissionResult, name: &str, mark: Option<&PersonsMark>) -> bool {
    match result.parts.iter_mut().find(|part| part.id == name) {
        Some(part) if part.max == 0.0 => return false,
        Some(part) => (part.verdict, part.mark, part.marked_by) = (Verdict::Review, mark.cloned(), None),
        None => {}
    }
    result.provisional = true;
    true
}
