//! What was observed of an opps submission becomes checks. Nothing here runs a program.

pub mod arrays;
mod class;
pub mod diagnose;
pub mod games;
pub mod leniency;
mod memory;
mod methods;
mod stale_names;

use super::names::Name;
use super::observe::ClassRun;
use super::part;
use super::rules::Opps;
use crate::assignment::common::standing::{Standing, best, of_part};
use crate::assignment::common::unplayed::{failed_build, in_the_wake_of};
use crate::evidence::{Assumption, Check, Code, Examination, Reading, Verdict};
use crate::submission::build::Unbuilt;
use crate::suite::Rules;
use class::JudgedClass;

/// Each part takes the best class that has it. `failure` is that of any files that did not compile, and
/// `stale` holds the names that it has from an earlier handout.
pub fn submission(
    opps: &Opps,
    rules: &Rules,
    runs: &[ClassRun],
    failure: Option<Unbuilt>,
    stale: &[Name],
) -> Examination {
    let classes: Vec<JudgedClass> = runs.iter().map(|run| class::judge(opps, rules, run)).collect();
    let (mut merged, build) = (
        Examination::default(),
        failure.map_or_else(|| Check::pass(part::BUILD), |why| failed_build(part::BUILD, why)),
    );
    for id in part::PART_TWO.into_iter().chain(part::PART_THREE) {
        let having = classes.iter().filter(|class| class.examination.checks.iter().any(|check| check.part == id));
        let Some(class) = best(having, |class| Standing::of(&class.examination.checks, id, rules)) else { continue };
        let shown =
            (id == part::ARRAYS && !class.shows_arrays).then(|| arrays_of_a_twin(rules, class, &classes)).flatten();
        let shown = fault_left_in_part_two(rules, id, class, &classes).or(shown);
        merged.checks.extend(shown.unwrap_or_else(|| of_part(&class.examination.checks, id)));
        take_notes(&mut merged, &class.examination);
    }
    // What is missing may be in the files that did not compile.
    for check in merged.checks.iter_mut().filter(|check| check.verdict == Verdict::Absent && !build.passed()) {
        *check = Check { verdict: in_the_wake_of(&build), findings: Vec::new(), ..check.clone() };
    }
    merged.checks = merged.checks.into_iter().map(|check| stale_names::weigh(opps, rules, stale, check)).collect();
    merged.checks.push(build);
    merged
}

/// A mistake may have been mended in Part III's class alone. Part II's is then wrong, unless it is only an old draft.
fn fault_left_in_part_two(
    rules: &Rules,
    id: &str,
    best_class: &JudgedClass,
    classes: &[JudgedClass],
) -> Option<Vec<Check>> {
    let standing = |class: &JudgedClass| Standing::of(&class.examination.checks, id, rules);
    let own = best(classes.iter().filter(|class| class.is_part_two), |class| standing(class))?;
    let found = of_part(&own.examination.checks, id);
    // Arrays that are not shown are only blamed for the moves, and another class may show them to be right.
    let is_left = part::PART_TWO.contains(&id)
        && (id != part::ARRAYS || own.shows_arrays)
        && standing(best_class).passes
        && found.iter().any(|check| matches!(check.verdict, Verdict::Fail | Verdict::Review));
    let doubt =
        "Part II's own class is wrong here, and another class is right. A person will say which of them counts.";
    is_left.then(|| Reading::of(found).assuming([Assumption::new(Code::SeveralClasses, doubt)]).settled())
}

fn take_notes(merged: &mut Examination, class: &Examination) {
    let new: Vec<_> = class.inferred.iter().filter(|line| !merged.inferred.contains(line)).cloned().collect();
    merged.inferred.extend(new);
    merged.transcript = merged.transcript.take().or_else(|| class.transcript.clone());
    merged.settings = merged.settings.take().or_else(|| class.settings.clone());
}

/// Where Part II's class shows no arrays, Part III's may. That the two share their scoring is an assumption, which is
/// borne out when they always move alike and Part II's class goes wrong too.
fn arrays_of_a_twin(rules: &Rules, class: &JudgedClass, classes: &[JudgedClass]) -> Option<Vec<Check>> {
    let moves = |class: &JudgedClass| -> Vec<_> {
        of_part(&class.examination.checks, part::MOVES).into_iter().map(|check| (check.case, check.verdict)).collect()
    };
    let twin = classes.iter().find(|other| other.shows_arrays).filter(|twin| moves(twin) == moves(class))?;
    let seems_right =
        [part::PATHS, part::ARRAYS].iter().all(|id| Standing::of(&class.examination.checks, id, rules).passes);
    let doubt =
        "Part III's class shows wrong arrays. Part II's shows none and moves rightly, and may share the mistake.";
    let reading = Reading::of(of_part(&twin.examination.checks, part::ARRAYS));
    Some(reading.assuming(seems_right.then(|| Assumption::new(Code::ArraysOfPartThree, doubt))).settled())
}
