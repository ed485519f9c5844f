//! Joins the marks of other copies of a results folder. A journal is a set of entries, so the order does not matter.

use std::path::{Path, PathBuf};

use super::book::MarkBook;
use super::entry::{JournalEntry, Matter};
use super::journal::Journal;
use super::sheet::check_mark;
use crate::batch::folder::Folder;
use crate::text::Problem;

impl MarkBook {
    /// Each copy is a results folder or a journal, and is only read. Gives how many entries each added.
    pub fn merge(&mut self, copies: &[PathBuf]) -> Result<Vec<usize>, Problem> {
        let journals = copies.iter().map(|copy| self.journal_of(copy)).collect::<Result<Vec<_>, _>>()?;
        self.change(|book| journals.iter().map(|other| book.journal.absorb(other)).collect())
    }

    fn journal_of(&self, copy: &Path) -> Result<Journal, Problem> {
        let journal = if copy.is_dir() {
            let folder = Folder::at(copy).marked_by("");
            let manifest = folder.graded()?;
            if manifest.rules.assignment != self.manifest.rules.assignment {
                return Err(Problem::in_file(
                    copy,
                    format!("this holds the results of {}, another assignment", manifest.suite),
                ));
            }
            Self::peek(&folder, &manifest)?.journal
        } else {
            Some(Journal::read(&[copy.to_owned()])?)
                .filter(|journal| !journal.entries().is_empty())
                .ok_or_else(|| Problem::in_file(copy, "this is neither a results folder nor its journal.jsonl"))?
        };
        self.check_fit(&journal).map_err(|cause| Problem::in_file(copy, cause)).map(|()| journal)
    }

    fn check_fit(&self, other: &Journal) -> Result<(), String> {
        let submission = |entry: &JournalEntry| match &entry.about {
            Matter::Mark { submission, .. } | Matter::Grading { submission } => Some(submission.clone()),
            _ => None,
        };
        let mut ids = other.entries().iter().filter_map(submission).peekable();
        if ids.peek().is_some() && !ids.any(|id| self.manifest.ids.contains(&id)) {
            return Err("this is of another class: it shares no submission with the results folder".to_owned());
        }
        for head in other.matters_from(Matter::mark("", "")).flat_map(|matter| other.heads(matter)) {
            if let (Matter::Mark { submission, part }, Some(given)) =
                (&head.about, head.mark().filter(|given| given.items.is_empty()))
            {
                check_mark(&self.manifest.rules, part, &given.shown)
                    .map_err(|cause| format!("its mark for {submission} is of another suite: {cause}"))?;
            }
        }
        Ok(())
    }
}
