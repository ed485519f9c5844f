//! Turns the answers into checks: one for each case and share, and one for each share over all other positions.

use std::collections::{BTreeMap, BTreeSet};

use super::diagnose::{diagnose, is_wrong_by_the_engine};
use super::observe::placed_cases;
use super::rules::Functions;
use super::spots::Spot;
use super::survey::{CallSurvey, distinct_positions};
use super::topic::{Answered, FunctionCall, Topic};
use super::{judge, part};
use crate::assignment::common::mistake::KnownMistake;
use crate::assignment::common::unplayed::in_the_wake_of;
use crate::drive::Trouble;
use crate::evidence::{Assumption, Check, Code, Finding, Reading, Verdict};
use crate::suite::{Case, Facts, Suite};
use crate::text::grouped;

/// `sweeps` says that the whole game was surveyed. A few cases alone are too little to name a mistake by.
pub fn assess(suite: &Suite, surveys: &[CallSurvey], sweeps: bool) -> Vec<Check> {
    let (cases, mut checks) = (placed_cases(suite), Vec::new());
    for survey in surveys {
        let legal_moves = surveys.iter().find(|other| other.topic == Topic::FreeSquare);
        match legal_moves.filter(|_| survey.topic.should_raise()).and_then(never_returns) {
            // Raising for every move is no test of a move.
            Some(verdict) => checks.push(Check::new(part::RESULT, verdict, None)),
            None if is_unwritten(survey) => checks.push(unwritten(survey.topic.function())),
            None => {
                let assessor = SurveyAssessor { survey, mistake: sweeps.then(|| diagnose(survey, surveys)).flatten() };
                checks.extend(cases.iter().flat_map(|(case, spot)| assessor.on_case(case, spot)));
                checks.extend(assessor.elsewhere(&cases));
            }
        }
    }
    checks
}

fn is_unwritten(survey: &CallSurvey) -> bool {
    let is_placeholder = |answer: &Answered| match &answer.outcome {
        Err(Trouble::Threw(trace)) => trace.lines().any(|line| line.starts_with("NotImplementedError")),
        _ => false,
    };
    !survey.topic.should_raise() && !survey.answers.is_empty() && survey.answers.iter().all(is_placeholder)
}

fn unwritten(function: &str) -> Check {
    let message = format!("`{function}` raises NotImplementedError on every board.");
    Check::new(function, Verdict::Absent, Finding::new(Code::named("not-implemented"), message))
}

/// Where no call returned, the verdict of what depends on them.
fn never_returns(survey: &CallSurvey) -> Option<Verdict> {
    let first = survey.answers.first().filter(|_| survey.answers.iter().all(|answer| answer.outcome.is_err()))?;
    Some(if is_unwritten(survey) { Verdict::Absent } else { wake_of(first) })
}

fn wake_of(unanswered: &Answered) -> Verdict {
    let call = &unanswered.call;
    in_the_wake_of(&judge::fault(unanswered, judge::shares(call)[0], &call.spot.facts))
}

struct SurveyAssessor<'a> {
    survey: &'a CallSurvey,
    mistake: Option<KnownMistake>,
}

impl SurveyAssessor<'_> {
    fn on_case(&self, case: &Case, spot: &Spot) -> Vec<Check> {
        let facts = case.facts(&case.position, &Functions);
        let checks = self.by_share(|call| call.spot.index == spot.index, Some(&facts));
        checks.into_iter().map(|check| case.label(check)).collect()
    }

    /// A case's position is left to the case, whose snapshot may differ and whose board may be hidden.
    fn elsewhere(&self, cases: &[(&Case, &Spot)]) -> Vec<Check> {
        let taken: BTreeSet<usize> = cases.iter().map(|(_, spot)| spot.index).collect();
        self.by_share(|call| !taken.contains(&call.spot.index), None)
    }

    /// One check for each share that the chosen calls bear on. Without `facts`, the engine's are used.
    fn by_share(&self, is_chosen: impl Fn(&FunctionCall) -> bool, facts: Option<&Facts>) -> Vec<Check> {
        let mut wrong = BTreeMap::<&str, Vec<&Answered>>::new();
        for answer in self.survey.answers.iter().filter(|answer| is_chosen(&answer.call)) {
            for share in judge::shares(&answer.call) {
                let is_right = judge::is_right(answer, share, facts.unwrap_or(&answer.call.spot.facts));
                wrong.entry(share).or_default().extend((!is_right).then_some(answer));
            }
        }
        let unasked = self.survey.unasked.iter().filter(|call| is_chosen(call));
        let unfinished: BTreeSet<&str> = unasked.flat_map(judge::shares).copied().collect();
        if self.survey.is_given_up() {
            for share in &unfinished {
                wrong.entry(share).or_default();
            }
        }
        let check = |(share, wrong): (&str, Vec<&Answered>)| {
            let check = match self.smallest_fault(share, &wrong, facts) {
                Some(check) => check,
                None if unfinished.contains(share) => self.cut_short(),
                None => Check::pass(self.survey.topic.function()),
            };
            Check { group: Some(share.to_owned()), ..check }
        };
        wrong.into_iter().map(check).collect()
    }

    fn smallest_fault(&self, share: &str, wrong: &[&Answered], facts: Option<&Facts>) -> Option<Check> {
        let answer = wrong.iter().min_by_key(|answer| answer.call.spot.index)?;
        let mut check = judge::fault(answer, share, facts.unwrap_or(&answer.call.spot.facts));
        let others = distinct_positions(wrong.iter().copied()) as u64 - 1;
        if let Some(finding) = check.findings.last_mut().filter(|_| others > 0) {
            finding.message.push_str(&format!(" Other boards that go wrong: {}.", grouped(others)));
        }
        if let Some(mistake) = self.mistake.as_ref().filter(|_| is_wrong_by_the_engine(answer)) {
            mistake.name(std::slice::from_mut(&mut check), |_, _| true);
        }
        Some(check)
    }

    /// For a share with no wrong answer, some of whose calls were never made.
    fn cut_short(&self) -> Check {
        let (survey, function) = (self.survey, self.survey.topic.function());
        if survey.is_given_up() {
            let verdicts = survey.breakdowns.iter().map(|&index| wake_of(&survey.answers[index]));
            let message = format!("`{function}` was not called on every board, since it had broken down on others.");
            return Check::new(
                function,
                verdicts.min().unwrap_or(Verdict::Blocked),
                Finding::new(Code::NotRun, message),
            );
        }
        // For `minimax` the cases suffice, and its coverage is told.
        let doubt = format!("`{function}` is too slow to call on every board.");
        let unseen = (survey.topic != Topic::Minimax).then(|| Assumption::unseen(Code::NotReached, doubt));
        Reading::of([Check::pass(function)]).assuming(unseen).settled().remove(0)
    }
}
