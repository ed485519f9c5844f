//! Names the mistake behind a function's wrong answers, where one accounts for every answer.

use super::mistakes::{CATALOGUE, FunctionFlaw};
use super::model::ModelModule;
use super::survey::CallSurvey;
use super::topic::{Answered, Topic};
use super::{judge, notation};
use crate::assignment::common::mistake::{KnownMistake, Mistake};
use crate::drive::Trouble;

/// A module may have several mistakes, so each is held to all the answers of the calls that it bears on.
pub fn diagnose(survey: &CallSurvey, surveys: &[CallSurvey]) -> Option<KnownMistake> {
    let is_a_broken_helper =
        |other: &CallSurvey| other.topic != Topic::Minimax && !other.topic.should_raise() && errs(other);
    if !errs(survey) || survey.topic == Topic::Minimax && surveys.iter().any(is_a_broken_helper) {
        return None;
    }
    let fits = |mistake: &&Mistake<FunctionFlaw>| {
        let topics = mistake.flaw.topics();
        let source = surveys.iter().find(|other| Some(&other.topic) == topics.first());
        topics.contains(&survey.topic)
            && explains(mistake.flaw, survey)
            && source.is_some_and(|source| source.topic == survey.topic || explains(mistake.flaw, source))
    };
    // The catalogue lists a cause, such as a wrong `player`, before the flaws that only look like it.
    CATALOGUE.iter().find(fits).map(Mistake::known)
}

pub fn is_wrong_by_the_engine(answer: &Answered) -> bool {
    judge::shares(&answer.call).iter().any(|share| !judge::is_right(answer, share, &answer.call.spot.facts))
}

fn errs(survey: &CallSurvey) -> bool {
    survey.answers.iter().any(is_wrong_by_the_engine)
}

/// A flaw that leaves a right answer open on every board would fit almost any module, and so explains nothing.
fn explains(flaw: FunctionFlaw, survey: &CallSurvey) -> bool {
    let mut forces_a_mistake = false;
    for answer in &survey.answers {
        let possible = ModelModule(Some(flaw)).answers(answer.call);
        if !possible.iter().any(|modelled| agree(modelled, answer)) {
            return false;
        }
        forces_a_mistake |= possible.iter().all(is_wrong_by_the_engine);
    }
    forces_a_mistake
}

fn agree(modelled: &Answered, seen: &Answered) -> bool {
    let same_outcome = match (&modelled.outcome, &seen.outcome) {
        (Ok(one), Ok(other)) => notation::are_alike(one, other),
        (Err(Trouble::Threw(_)), Err(Trouble::Threw(_))) => true,
        _ => false,
    };
    same_outcome && (seen.call.topic != Topic::FreeSquare || modelled.left_behind == seen.left_behind)
}
