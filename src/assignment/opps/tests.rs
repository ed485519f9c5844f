use super::catalogue::catalogue;
use super::mistakes::OppsFlaw;
use super::observe::ClassRun;
use super::{Opps, assess, part, simulated};
use crate::assignment::Exam;
use crate::drive::Trouble;
use crate::evidence::{Check, Code, Verdict};
use crate::suite::{Policy, Rules, Suite};

fn suite() -> Suite {
    Exam::open("opps", None).unwrap().suite
}

fn observed(suite: &Suite, flaw: Option<OppsFlaw>) -> ClassRun<'_> {
    simulated::observe(&Opps::default(), suite, flaw).unwrap()
}

fn checks(rules: &Rules, run: ClassRun) -> Vec<Check> {
    assess::submission(&Opps::default(), rules, &[run], None, &[]).checks
}

fn verdict(checks: &[Check], id: &str) -> Verdict {
    crate::grade::verdict_of(&checks.iter().filter(|check| check.part == id).collect::<Vec<_>>())
}

fn has(checks: &[Check], code: Code) -> bool {
    checks.iter().any(|check| check.has_code(&code))
}

#[test]
fn each_mistake_is_named_by_its_own_code() {
    let suite = suite();
    assert!(checks(&suite.rules, observed(&suite, None)).iter().all(Check::passed));
    for mistake in catalogue(&Opps::default()) {
        let checks = checks(&suite.rules, observed(&suite, Some(mistake.flaw)));
        assert!(has(&checks, Code::named(mistake.known.code)), "{}", mistake.known.code);
    }
}

#[test]
fn the_other_reading_goes_as_the_suite_says() {
    let suite = suite();
    for (policy, expected) in
        [(Policy::Review, Verdict::Review), (Policy::Accept, Verdict::Pass), (Policy::Fail, Verdict::Fail)]
    {
        let mut rules = suite.rules.clone();
        rules.java.other_reading = policy;
        let checks = checks(&rules, observed(&suite, Some(OppsFlaw::OtherReading)));
        assert_eq!(
            (verdict(&checks, part::PATHS), has(&checks, Code::OtherReading)),
            (expected, policy != Policy::Accept)
        );
    }
}

#[test]
fn a_class_for_one_size_is_judged_there_and_otherwise_goes_as_the_suite_says() {
    let suite = suite();
    let moves = |flaw, policy| {
        let (mut run, mut rules) = (observed(&suite, flaw), suite.rules.clone());
        (run.staging.own_size, rules.java.fixed_size) = (Some(3), policy);
        for calls in run.calls.iter_mut().filter(|calls| calls.position.board.size() > 3) {
            calls.moved = Err(Trouble::Threw("out of bounds".into()));
        }
        verdict(&checks(&rules, run), part::MOVES)
    };
    let policies = [Policy::Review, Policy::Accept, Policy::Fail];
    assert_eq!(policies.map(|policy| moves(None, policy)), [Verdict::Review, Verdict::Pass, Verdict::Fail]);
    assert_eq!(policies.map(|policy| moves(Some(OppsFlaw::LastMaximum), policy)), [Verdict::Fail; 3]);
}

#[test]
fn a_staging_that_is_not_borne_out_holds_back_only_what_rests_on_it() {
    let suite = suite();
    let mut run = observed(&suite, Some(OppsFlaw::NoBonus));
    run.staging.is_faithful = false;
    let checks = checks(&suite.rules, run);
    assert_eq!(
        [part::PATHS, part::ARRAYS, part::STATE].map(|id| verdict(&checks, id)),
        [Verdict::Fail, Verdict::Review, Verdict::Pass]
    );
    assert!(has(&checks, Code::StateNotFound));
}

#[test]
fn a_mistake_is_not_named_when_the_game_goes_otherwise() {
    let suite = suite();
    let mut run = observed(&suite, Some(OppsFlaw::LastMaximum));
    run.loops = observed(&suite, None).loops;
    let checks = checks(&suite.rules, run);
    assert!(has(&checks, Code::WrongMove) && !has(&checks, Code::named("last-maximum")));
}
