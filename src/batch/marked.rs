//! Remembers which files each of a person's marks was given for, so that a mark on replaced files is held back. This
//! is kept apart from `marks.csv`, whose rows a TA may type.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::folder::{self, Folder};
use crate::evidence::{PersonsMark, SubmissionResult, Verdict};
use crate::grade::{Marks, REST};
use crate::text::Problem;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Marked {
    /// By submission, then part: the mark, and the digest of the files.
    marks: BTreeMap<String, BTreeMap<String, (PersonsMark, String)>>,
}

impl Marked {
    fn path(folder: &Folder) -> PathBuf {
        folder.path().join("marked.json")
    }

    pub fn read(folder: &Folder) -> Result<Self, Problem> {
        Ok(folder::read(&Self::path(folder))?.unwrap_or_default())
    }

    /// Takes out the marks that were given for other files than those with this digest.
    pub fn take_stale(&self, id: &str, files_digest: &str, marks: &mut Marks) -> Marks {
        let is_stale = |(part, mark): &(String, PersonsMark)| {
            let earlier = self.marks.get(id).and_then(|parts| parts.get(part));
            earlier.is_some_and(|(same, files)| same == mark && files != files_digest)
        };
        let (stale, fresh) = std::mem::take(marks).into_iter().partition(is_stale);
        *marks = fresh;
        stale
    }

    /// Notes the files that each of these marks was given for, unless it was noted for earlier ones.
    pub fn remember(folder: &Folder, ids: &[String], marks_of: impl Fn(&str) -> Marks) -> Result<(), Problem> {
        let mut marked = Self::read(folder)?;
        for id in ids {
            let (marks, known) = (marks_of(id), marked.marks.remove(id).unwrap_or_default());
            let Some(stored) = (!marks.is_empty()).then(|| folder.stored(id)).transpose()?.flatten() else { continue };
            let with_files = |(part, mark): (String, PersonsMark)| {
                let same = known.get(&part).filter(|(earlier, _)| *earlier == mark).cloned();
                (part, same.unwrap_or_else(|| (mark, stored.origin.files_digest.clone())))
            };
            marked.marks.insert(id.clone(), marks.into_iter().map(with_files).collect());
        }
        folder::write(&Self::path(folder), &marked)
    }

    pub fn confirm(folder: &Folder, id: &str, part: &str) -> Result<(), Problem> {
        let mut marked = Self::read(folder)?;
        let forgotten = marked.marks.get_mut(id).and_then(|parts| parts.remove(part));
        forgotten.map_or(Ok(()), |_| folder::write(&Self::path(folder), &marked))
    }
}

/// Sends each stale mark back to a person, with the tool's own points standing meanwhile.
pub(super) fn hold(result: &mut SubmissionResult, stale: Marks) {
    for (name, mark) in stale {
        match result.parts.iter_mut().find(|part| part.id == name) {
            Some(part) if part.max == 0.0 => continue,
            Some(part) => (part.verdict, part.mark) = (Verdict::Review, Some(mark)),
            // The parts that it stood for are open again.
            None if name == REST => continue,
            None => {}
        }
        result.stale_marks.push(name);
    }
    if !result.stale_marks.is_empty() {
        result.provisional = true;
        result.origin.flags.push(format!(
            "The files have changed since the marking of `{}`. Save each mark again at the desk, or change or delete its row.",
            result.stale_marks.join("`, `")
        ));
    }
}
