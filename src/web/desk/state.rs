//! The class as the desk has scored it. A save scores again only those whose marks have changed.

use std::fs;
use std::time::SystemTime;

use super::publisher::Publisher;
use super::veil::{self, Veil};
use crate::batch::{Folder, Ledger, MarkBook, MarkingShare, SubmissionMarks};
use crate::evidence::SubmissionResult;
use crate::report::html::desk::Queue;
use crate::text::Problem;

pub struct ScoredClass {
    pub book: MarkBook,
    pub ledger: Ledger,
    pub marks: Vec<SubmissionMarks>,
    /// In the order of the class, and under aliases where names are hidden.
    pub results: Vec<SubmissionResult>,
    hides_names: bool,
    basis: Basis,
}

/// What scores depend on, besides the marks.
#[derive(PartialEq)]
struct Basis {
    run: Option<SystemTime>,
    /// Times are too coarse to tell two quick edits apart.
    sheets: [Option<Vec<u8>>; 3],
}

impl Basis {
    fn of(folder: &Folder) -> Self {
        Self {
            run: fs::metadata(folder.path().join("run.json")).and_then(|found| found.modified()).ok(),
            sheets: ["roster.csv", "extensions.csv", "deadline.yaml"]
                .map(|name| fs::read(folder.path().join(name)).ok()),
        }
    }
}

impl ScoredClass {
    pub fn read(folder: &Folder, hides_names: bool) -> Result<Self, Problem> {
        let (basis, book) = (Basis::of(folder), MarkBook::open(folder, &folder.graded()?)?);
        let ledger = Ledger::read(folder, &book)?;
        let mut class = Self { marks: ledger.marks(&book), results: Vec::new(), book, ledger, hides_names, basis };
        class.results = class.marks.iter().enumerate().map(|(index, marks)| class.score(index, marks)).collect();
        Ok(class)
    }

    pub fn refresh(&mut self, folder: &Folder) -> Result<(), Problem> {
        if self.basis != Basis::of(folder) {
            return Self::read(folder, self.hides_names).map(|class| *self = class);
        }
        self.book.refresh()?;
        let marks = self.ledger.marks(&self.book);
        for (index, new) in marks.iter().enumerate().filter(|&(index, new)| self.marks[index] != *new) {
            self.results[index] = self.score(index, new);
        }
        self.marks = marks;
        Ok(())
    }

    pub fn score(&self, index: usize, marks: &SubmissionMarks) -> SubmissionResult {
        let mut result = self.ledger.score(index, marks);
        if self.hides_names {
            (result.id, result.origin.people) = (veil::alias(&result.id, self.book.manifest.seed), Vec::new());
        }
        result
    }

    /// By the id that the desk shows.
    pub fn place_of(&self, shown: &str) -> Option<usize> {
        self.results.iter().position(|result| result.id == shown)
    }

    pub fn id(&self, index: usize) -> &str {
        &self.book.manifest.ids[index]
    }
}

/// Who is marking, and what.
pub struct Seat {
    pub folder: Folder,
    share: MarkingShare,
    pub hides_names: bool,
    pub publisher: Publisher,
}

impl Seat {
    pub fn new(folder: Folder, share: MarkingShare, hides_names: bool) -> Self {
        Self { publisher: Publisher::start(&folder), folder, share, hides_names }
    }

    pub fn queue<'a>(&self, class: &'a ScoredClass) -> Queue<'a> {
        Queue::of(&class.results, |index, part| self.share.includes(class.id(index), part))
    }

    /// What finds this submission's authors in a text. It finds nothing unless names are hidden.
    pub fn veil(&self, class: &ScoredClass, index: usize) -> Veil {
        if self.hides_names {
            Veil::over(&class.ledger.score(index, &class.marks[index]))
        } else {
            Veil::of([].into_iter())
        }
    }
}
