//! Other rules, under which a reference's answers might be right.

use std::collections::BTreeSet;

use super::rules::Opps;
use crate::engine::opps::Ties;
use crate::evidence::{Comparison, Examination};
use crate::game::Grid;
use crate::suite::Setting;

/// A square on two critical paths is out by twice as much, so only the least differences are tried.
const MOST_DIFFERENCES: usize = 3;

pub fn settings(opps: &Opps, examination: &Examination) -> Vec<Setting> {
    let scoring = opps.scoring;
    let (mut differences, mut blanks) = (BTreeSet::new(), BTreeSet::new());
    for comparison in
        examination.checks.iter().flat_map(|check| &check.findings).filter_map(|finding| finding.comparison.as_ref())
    {
        match comparison {
            Comparison::Grids { expected, actual, .. } => differences.extend(differences_between(expected, actual)),
            Comparison::Text { expected, actual } => {
                blanks.extend(
                    expected
                        .chars()
                        .zip(actual.chars())
                        .filter(|&(due, seen)| due == scoring.blank && seen != due)
                        .map(|(_, seen)| seen)
                        .take(1),
                );
            }
            Comparison::Move { .. } => {}
        }
    }
    let mut differences = Vec::from_iter(differences);
    differences.sort_by_key(|difference| difference.unsigned_abs());
    let bonuses = differences.into_iter().take(MOST_DIFFERENCES).flat_map(|difference| {
        [
            Setting::new("opps.block", scoring.block.saturating_add(difference)),
            Setting::new("opps.win", scoring.win.saturating_add(difference)),
        ]
    });
    let ties = Setting::new("opps.ties", if scoring.ties == Ties::First { "last" } else { "first" });
    let blank = blanks.first().map(|blank| Setting::new("opps.blank", blank.to_string()));
    bonuses
        .chain([ties])
        .chain(blank)
        .chain([Setting::new("opps.computer", opps.computer.other().to_string())])
        .collect()
}

fn differences_between<'a>(expected: &'a Grid, actual: &'a Grid) -> impl Iterator<Item = i64> + 'a {
    let cells = expected.0.iter().flatten().zip(actual.0.iter().flatten());
    cells.map(|(due, seen)| seen.saturating_sub(*due)).filter(|&difference| difference != 0)
}
