//! The handout has readings that a suite may accept, fail, or leave to a person.

use crate::assignment::common::standing::of_part;
use crate::assignment::opps::key::Key;
use crate::assignment::opps::part::PART_TWO;
use crate::assignment::opps::rules::Opps;
use crate::evidence::{Assumption, Check, Code, Reading, Verdict, resolve};
use crate::suite::Policy;

/// The readings of one part that a policy leaves standing. The strict one assumes that the lenient one is not allowed.
pub fn by_policy(policy: Policy, mut strict: Vec<Check>, lenient: Vec<Check>, assumption: Assumption) -> Vec<Reading> {
    match policy {
        Policy::Accept => vec![Reading::of(lenient)],
        Policy::Review => vec![Reading::of(strict).assuming([assumption]), Reading::of(lenient)],
        Policy::Fail => {
            strict
                .iter_mut()
                .filter(|check| check.costs_points())
                .take(1)
                .for_each(|check| check.findings.insert(0, assumption.finding()));
            vec![Reading::of(strict)]
        }
    }
}

pub fn settle(readings: Vec<Reading>) -> Vec<Check> {
    resolve(readings).map(|reading| reading.found).unwrap_or_default()
}

/// Judges by the snapshots. The handout's other reading is a rival only if it accounts for every answer of Part II.
pub fn under_either_reading(opps: &Opps, policy: Policy, judge: impl Fn(Key) -> Vec<Check>) -> Vec<Check> {
    let is_of_part_two = |check: &Check| PART_TWO.contains(&check.part.as_str());
    let is_right =
        |checks: &[Check]| !checks.iter().any(|check| is_of_part_two(check) && check.verdict == Verdict::Fail);
    let [snapshots, other_reading] = Key::both(opps);
    let strict = judge(snapshots);
    let Some(lenient) = (!is_right(&strict)).then(|| judge(other_reading)).filter(|other| is_right(other)) else {
        return strict;
    };
    let assumption = Assumption::new(
        Code::OtherReading,
        "The program gives 1 for a defensive path that holds only the mover's marks, where 0 is expected. It is right throughout under that reading of the handout, and the course decides whether that counts.",
    );
    let settle_part =
        |part| settle(by_policy(policy, of_part(&strict, part), of_part(&lenient, part), assumption.clone()));
    PART_TWO
        .into_iter()
        .flat_map(settle_part)
        .chain(strict.iter().filter(|check| !is_of_part_two(check)).cloned())
        .collect()
}
