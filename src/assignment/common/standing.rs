//! Which of a submission's programs, classes or games counts for a part: the one that does best.

use crate::evidence::{Check, Verdict};
use crate::grade;
use crate::suite::Rules;

/// Larger for checks that came out better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    pub passes: bool,
    /// Of the part's points, in ten-thousandths.
    pub share: u32,
    may_earn_more: bool,
    is_attempted: bool,
}

impl Standing {
    pub fn of(checks: &[Check], part: &str, rules: &Rules) -> Self {
        let own: Vec<&Check> = checks.iter().filter(|check| check.part == part).collect();
        let verdict = (!own.is_empty()).then(|| grade::verdict_of(&own));
        Self {
            passes: verdict == Some(Verdict::Pass),
            share: (grade::share(&own, rules) * 10_000.0) as u32,
            may_earn_more: verdict == Some(Verdict::Review),
            is_attempted: verdict.is_some_and(|verdict| verdict != Verdict::Absent),
        }
    }
}

/// The first of those that rank highest.
pub fn best<T, Rank: Ord>(rivals: impl IntoIterator<Item = T>, rank: impl Fn(&T) -> Rank) -> Option<T> {
    rivals.into_iter().min_by_key(|rival| std::cmp::Reverse(rank(rival)))
}

pub fn of_part(checks: &[Check], part: &str) -> Vec<Check> {
    checks.iter().filter(|check| check.part == part).cloned().collect()
}
