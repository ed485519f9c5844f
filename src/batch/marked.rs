//! Remembers which files each of a person's marks was given for, so that a mark on replaced files is flagged. This is
//! kept apart from `marks.csv`, whose rows a TA may type.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::folder::{self, Folder, Manifest};
use super::marks::MarkSheet;
use crate::record::{PersonsMark, SubmissionResult};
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

    pub fn flag(&self, result: &mut SubmissionResult) {
        for part in &result.parts {
            let earlier = self.marks.get(&result.id).and_then(|parts| parts.get(&part.id));
            if earlier
                .is_some_and(|(mark, files)| part.mark.as_ref() == Some(mark) && *files != result.origin.files_digest)
            {
                result.origin.flags.push(format!(
                    "The files have changed since `{}` was marked. Change its points or its comment to confirm the mark.",
                    part.id
                ));
            }
        }
    }
}

/// To be called before a run replaces any submission's files. `manifest` is the new run's.
pub fn remember_marked_files(folder: &Folder, manifest: &Manifest) -> Result<(), Problem> {
    let (sheet, mut marked) = (MarkSheet::read_for(folder, manifest)?, Marked::read(folder)?);
    for id in &manifest.ids {
        let (marks, known) = (sheet.of(id), marked.marks.remove(id).unwrap_or_default());
        let Some(stored) = (!marks.is_empty()).then(|| folder.stored(id)).transpose()?.flatten() else { continue };
        let with_files = |(part, mark): (String, PersonsMark)| {
            let same = known.get(&part).filter(|(earlier, _)| *earlier == mark).cloned();
            (part, same.unwrap_or_else(|| (mark, stored.origin.files_digest.clone())))
        };
        marked.marks.insert(id.clone(), marks.into_iter().map(with_files).collect());
    }
    folder::write(&Marked::path(folder), &marked)
}
