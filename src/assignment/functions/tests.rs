use super::assess::assess;
use super::mistakes::{CATALOGUE, FunctionFlaw};
use super::model::ModelModule;
use super::survey::CallSurvey;
use super::topic::Topic;
use super::{part, spots};
use crate::assignment::Exam;
use crate::drive::Trouble;
use crate::evidence::{Check, Code, Verdict};
use crate::record::Limit;
use crate::suite::Suite;

fn suite() -> Suite {
    Exam::open("functions", Some(1)).unwrap().suite
}

fn surveyed(flaw: Option<FunctionFlaw>) -> Vec<CallSurvey> {
    ModelModule(flaw).surveyed_on(&spots::all().iter().collect::<Vec<_>>())
}

fn of_topic(surveys: &mut [CallSurvey], topic: Topic) -> &mut CallSurvey {
    surveys.iter_mut().find(|survey| survey.topic == topic).unwrap()
}

fn outcome(checks: &[Check], part: &str) -> (Verdict, f64) {
    let checks: Vec<&Check> = checks.iter().filter(|check| check.part == part).collect();
    (crate::grade::verdict_of(&checks), crate::grade::share(&checks, &suite().rules))
}

#[test]
fn a_module_with_no_flaw_passes_everywhere() {
    let checks = assess(&suite(), &surveyed(None), true);
    assert!(checks.len() > part::FUNCTIONS.len() && checks.iter().all(Check::passed));
}

#[test]
fn each_mistake_fails_and_gets_its_own_name_or_none() {
    let (suite, mut unnamed) = (suite(), Vec::new());
    for mistake in CATALOGUE {
        let checks = assess(&suite, &surveyed(Some(mistake.flaw)), true);
        assert!(checks.iter().any(Check::costs_points), "{}", mistake.code);
        let is_given = |code: &&str| checks.iter().any(|check| check.has_code(&Code::named(code)));
        match CATALOGUE.iter().map(|known| known.code).filter(is_given).collect::<Vec<_>>()[..] {
            [] => unnamed.push(mistake.code),
            ref names => assert_eq!(names, [mistake.code]),
        }
    }
    // These leave a right move open on every board, so matching them shows nothing.
    assert_eq!(unnamed, ["settles-for-a-draw", "looks-two-ahead", "looks-four-ahead"]);
}

#[test]
fn one_stray_answer_keeps_a_mistake_from_being_named() {
    let mut surveys = surveyed(Some(FunctionFlaw::NoColumns));
    of_topic(&mut surveys, Topic::Winner).answers.last_mut().unwrap().outcome = Ok("'O'".to_owned());
    let checks = assess(&suite(), &surveys, true);
    assert_eq!(outcome(&checks, part::WINNER), (Verdict::Fail, 0.0));
    assert!(!checks.iter().any(|check| check.has_code(&Code::named("missing-columns"))));
}

#[test]
fn a_result_that_always_raises_earns_nothing_for_raising() {
    let mut surveys = surveyed(None);
    for answer in &mut of_topic(&mut surveys, Topic::FreeSquare).answers {
        answer.outcome = Err(Trouble::Threw("TypeError".to_owned()));
    }
    assert_eq!(outcome(&assess(&suite(), &surveys, true), part::RESULT), (Verdict::Fail, 0.0));
}

#[test]
fn running_out_of_time_fails_on_a_small_tree_and_goes_to_a_person_on_a_large_one() {
    for (index, verdict) in [(0, Verdict::Fail), (spots::all().len() - 1, Verdict::Review)] {
        let mut surveys = surveyed(None);
        of_topic(&mut surveys, Topic::Minimax).answers[index].outcome =
            Err(Trouble::Exceeded(Limit::Cpu, Default::default()));
        assert_eq!(outcome(&assess(&suite(), &surveys, true), part::MINIMAX), (verdict, 5.0 / 6.0));
    }
}

#[test]
fn a_helper_that_was_not_seen_everywhere_does_not_pass() {
    for (topic, verdict) in [(Topic::Winner, Verdict::Review), (Topic::Minimax, Verdict::Pass)] {
        let mut surveys = surveyed(None);
        let survey = of_topic(&mut surveys, topic);
        survey.unasked = survey.answers.drain(3000..4000).map(|answer| answer.call).collect();
        assert_eq!(outcome(&assess(&suite(), &surveys, true), topic.function()).0, verdict);
    }
}
