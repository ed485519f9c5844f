//! Tests a suite: each player of the catalogue goes through the ordinary referee and judges, and must fail.

use serde::Serialize;

use super::common::mistake::KnownMistake;
use super::exam::Exam;
use crate::drive::Fault;
use crate::evidence::{Check, Verdict};
use crate::game::Position;
use crate::process::parallel;
use crate::suite::script::Entry;
use crate::suite::{Case, Suite};

/// How many small cases are tried for a mistake that survives.
const MOST_TRIES: usize = 400;
const FIRST_TRIED: usize = 10;

#[derive(Serialize)]
pub struct Audited {
    pub code: &'static str,
    pub advice: String,
    /// The stored cases on which it fails.
    pub caught_by: Vec<String>,
    /// For a survivor, a case that would catch it.
    pub suggestion: Option<Suggestion>,
}

#[derive(Serialize)]
pub struct Suggestion {
    pub position: Position,
    pub moves: Vec<String>,
    #[serde(skip)]
    script: Vec<Entry>,
}

pub fn audit(exam: &Exam) -> Result<Vec<Audited>, Fault> {
    let (costly, cheap): (Vec<Case>, Vec<Case>) =
        exam.suite.cases.iter().cloned().partition(|case| exam.assignment.is_costly(case));
    let audit_one = |&KnownMistake { code, ref advice }: &KnownMistake| {
        let mut caught_by = catching(exam, &cheap, code)?;
        if caught_by.is_empty() && !costly.is_empty() {
            caught_by = catching(exam, &costly, code)?;
        }
        let suggestion = if caught_by.is_empty() { suggest(exam, code)? } else { None };
        Ok(Audited { code, advice: advice.clone(), caught_by, suggestion })
    };
    parallel::map(&exam.assignment.mistakes(), parallel::cores(), audit_one)
}

/// The same, with a case added for each survivor that a small one catches.
pub fn completed(mut exam: Exam) -> Result<Exam, Fault> {
    let mistakes = exam.assignment.mistakes();
    let caught = parallel::map(&mistakes, parallel::cores(), |mistake| is_caught(&exam, mistake.code))?;
    let given = exam.suite.cases.len();
    for (KnownMistake { code, .. }, _) in mistakes.into_iter().zip(caught).filter(|(_, is_caught)| !is_caught) {
        let added = &exam.suite.cases[given..];
        if added.is_empty() || catching(&exam, added, code)?.is_empty() {
            let name = format!("catches/{code}");
            let suggestion = suggest(&exam, code)?;
            exam.suite
                .cases
                .extend(suggestion.map(|Suggestion { position, script, .. }| Case::unlisted(&name, position, script)));
        }
    }
    Ok(exam)
}

/// Most mistakes fail at once, so a few cheap cases are tried before the others, and at first on the cheap parts.
fn is_caught(exam: &Exam, code: &str) -> Result<bool, Fault> {
    let mut cases: Vec<Case> = exam.suite.scored_cases().cloned().collect();
    cases.sort_by_key(|case| (!case.has_invalid_moves(), case.position.board.blanks().count()));
    let (first, rest) = cases.split_at(cases.len().min(FIRST_TRIED));
    let (mut brief, costly) = (exam.suite.with_cases(first.to_vec()), exam.assignment.costly_parts());
    brief.rules.parts.retain(|rule| !costly.contains(&rule.id.as_str()));
    if !costly.is_empty() && !failed_cases(exam, &brief, code)?.is_empty() {
        return Ok(true);
    }
    Ok(!catching(exam, first, code)?.is_empty() || !rest.is_empty() && !catching(exam, rest, code)?.is_empty())
}

/// The names of the cases that the mistake fails.
fn catching(exam: &Exam, cases: &[Case], code: &str) -> Result<Vec<String>, Fault> {
    failed_cases(exam, &exam.suite.with_cases(cases.to_vec()), code)
}

fn failed_cases(exam: &Exam, suite: &Suite, code: &str) -> Result<Vec<String>, Fault> {
    let checks = exam.assignment.play_mistake(suite, code)?;
    let counts = |check: &Check| {
        check.verdict == Verdict::Fail && suite.rules.part(&check.part).is_some_and(|rule| !rule.manual)
    };
    let mut names: Vec<String> = checks.into_iter().filter(counts).filter_map(|check| check.case).collect();
    names.sort();
    names.dedup();
    Ok(names)
}

/// The first of many small cases, the simplest first, that catches the mistake by itself.
fn suggest(exam: &Exam, code: &str) -> Result<Option<Suggestion>, Fault> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut candidates: Vec<Case> =
        (0..MOST_TRIES).map(|number| exam.assignment.small_case(number, &mut rng)).collect();
    candidates.sort_by_key(|case| (case.position.board.cells().len(), case.script.len()));
    for batch in candidates.chunks(40) {
        let caught = catching(exam, batch, code)?;
        for case in batch.iter().filter(|case| caught.contains(&case.name)) {
            if !catching(exam, std::slice::from_ref(case), code)?.is_empty() {
                let moves = case.script.iter().map(Entry::to_string).collect();
                return Ok(Some(Suggestion { position: case.position.clone(), moves, script: case.script.clone() }));
            }
        }
    }
    Ok(None)
}
