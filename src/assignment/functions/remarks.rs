//! What is worth saying and costs nothing: the coverage, and habits that the handout leaves alone.

use super::survey::CallSurvey;
use super::topic::Topic;
use super::{notation, part, spots};
use crate::assignment::common::unplayed::in_the_wake_of;
use crate::evidence::{Check, Code, Examination, Finding};
use crate::text::grouped;

pub fn coverage(examination: &mut Examination, surveys: &[CallSurvey]) {
    let total = grouped(spots::all().len() as u64);
    let helpers = || surveys.iter().filter(|survey| survey.topic != Topic::Minimax);
    let cut_short: Vec<&str> = helpers().filter(|it| !it.unasked.is_empty()).map(|it| it.topic.function()).collect();
    let mut told = Vec::new();
    if helpers().count() == Topic::ALL.len() - 1 && cut_short.is_empty() {
        told.push(format!("the first six functions on all {total} positions"));
    }
    if let Some(minimax) = surveys.iter().find(|survey| survey.topic == Topic::Minimax) {
        told.push(match minimax.coverage() {
            count if count == spots::all().len() => format!("minimax on all {total} positions"),
            count => format!("minimax on {} of {total} positions", grouped(count as u64)),
        });
    }
    if !told.is_empty() {
        examination.infer("Coverage", told.join("; "));
    }
}

pub fn habits(examination: &mut Examination, surveys: &[CallSurvey]) {
    for survey in surveys {
        let function = survey.topic.function();
        if function != part::RESULT && survey.answers.iter().any(|answer| answer.left_behind.is_some()) {
            examination.infer(function, "it changes the board that it is given, so each call had its own");
        }
        let mut values = survey.answers.iter().filter_map(|answer| answer.outcome.as_deref().ok());
        if function == part::MINIMAX
            && values.any(|text| text.starts_with('[') && notation::read_square(text).is_some())
        {
            examination.infer(function, "it gives a move as a list, which was read as a tuple");
        }
    }
}

/// Decides the optional part, and notes a list on an `actions` that is otherwise right.
pub fn form_of_actions(checks: &mut Vec<Check>, surveys: &[CallSurvey]) {
    let of_actions: Vec<&Check> = checks.iter().filter(|check| check.part == part::ACTIONS).collect();
    let is_right = of_actions.iter().all(|check| check.passed());
    let answers = surveys.iter().filter(|survey| survey.topic == Topic::Actions).flat_map(|survey| &survey.answers);
    let values: Vec<&str> = answers.filter_map(|answer| answer.outcome.as_deref().ok()).collect();
    let Some(first) = of_actions.first() else { return };
    if values.is_empty() {
        return checks.push(Check::new(part::ACTIONS_SET, in_the_wake_of(first), None));
    }
    let message = "`actions` should give a set of (row, col) tuples, and does not use a set.";
    let is_no_set = values.iter().any(|text| !text.starts_with('{') && !text.starts_with("<set>"));
    let finding = is_no_set.then(|| Finding::new(Code::named("not-a-set"), message));
    if let Some(check) = checks.iter_mut().rfind(|check| check.part == part::ACTIONS && is_right) {
        check.findings.extend(finding.clone());
    }
    checks.push(Check::unless(part::ACTIONS_SET, finding));
}
