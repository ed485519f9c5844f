//! Scores a results folder, and writes its reports.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::folder::{Folder, Manifest};
use super::ledger::Ledger;
use super::marking::MarkBook;
use crate::evidence::Results;
use crate::report;
use crate::text::{self, Problem};

pub fn results(folder: &Folder, manifest: &Manifest) -> Result<Results, Problem> {
    let book = MarkBook::open(folder, manifest)?;
    Ok(Ledger::read(folder, &book)?.results(&book))
}

/// The same, where the journal notes each grading that has changed, and the sheet gains a row for each open part.
pub fn results_on_record(folder: &Folder, manifest: &Manifest, reason: &str) -> Result<Results, Problem> {
    let mut book = MarkBook::open(folder, manifest)?;
    let ledger = Ledger::read(folder, &book)?;
    let mut results = ledger.results(&book);
    book.record(ledger.gradings(), reason)?;
    book.add_waiting(&results)?;
    results.submissions.iter_mut().for_each(|result| result.history = book.history_of(&result.id));
    Ok(results)
}

/// To be called before a run or new rules replace the `earlier` ones. The sheet's edits are for the files as they are
/// now. Gives what to tell now, and the notices that stay with the results.
pub fn before_a_change(folder: &Folder, earlier: &Manifest, new: &Manifest) -> Result<[Vec<String>; 2], Problem> {
    let mut book = MarkBook::open(folder, new)?;
    // A folder that had no journal gets its gradings noted, so that the change shows in its history.
    if earlier.ids.iter().all(|id| book.gradings_of(id).is_empty())
        && let Ok(ledger) = Ledger::under(earlier, folder, &book)
    {
        book.record(ledger.gradings(), "As the journal found it.")?;
    }
    Ok([std::mem::take(&mut book.notices), book.rescaled(&earlier.rules)])
}

/// Each submission's points in the last reports, if there are any.
pub fn published_points(folder: &Folder) -> Option<BTreeMap<String, f64>> {
    #[derive(Deserialize)]
    struct Score {
        id: String,
        points: f64,
    }
    #[derive(Deserialize)]
    struct Scores {
        submissions: Vec<Score>,
    }
    let scores: Scores = super::folder::read(&folder.path().join("results.json")).ok()??;
    Some(scores.submissions.into_iter().map(|score| (score.id, score.points)).collect())
}

/// Writes every report of a results folder.
pub fn publish(folder: &Folder, results: &Results) -> Result<(), Problem> {
    text::write_atomically(&folder.path().join("results.json"), report::json(results))?;
    super::pages::write(folder, results)?;
    text::write_atomically(&folder.path().join("grades.csv"), report::grades_csv(results))
}
