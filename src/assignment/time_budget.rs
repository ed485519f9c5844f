//! How long one submission may take, and what becomes of its checks when that has run out.

use std::time::{Duration, Instant};

use crate::evidence::{Assumption, BUILD, Check, Code, Reading, Verdict};
use crate::process::Budget;
use crate::suite::RunLimits;

/// The defaults, as multiples of `cpu_seconds` or of ten seconds, whichever is more.
const IN_ALL: f64 = 60.0;
const FOR_STALLS: f64 = 6.5;
/// A proof plays hundreds of games more.
const FOR_A_PROOF: f64 = 10.0;

pub fn of(limits: &RunLimits, proves: bool, deadline: Option<Instant>) -> Budget {
    let seconds = |given: Option<f64>, usual: f64| given.unwrap_or(usual * limits.cpu_seconds.max(10.0));
    let in_all = seconds(limits.submission_seconds, IN_ALL) * if proves { FOR_A_PROOF } else { 1.0 };
    let for_stalls = seconds(limits.stall_seconds, FOR_STALLS);
    Budget::new(Duration::from_secs_f64(in_all), Duration::from_secs_f64(for_stalls), deadline)
}

/// A program may sleep in silence for a sixth of its wall time, and for ten seconds if that fits.
pub fn longest_sleep(limits: &RunLimits) -> Duration {
    Duration::from_secs_f64((limits.wall_seconds / 6.0).max(limits.wall_seconds.min(10.0)))
}

/// What passed stands. Any failure may have been undone by something that was not tried, such as another entry point, and
/// what seems absent may not have been looked for.
pub fn after_running_out(checks: Vec<Check>) -> Vec<Check> {
    let all_was_tried = Assumption::new(
        Code::OutOfTime,
        "The submission used up its time before everything had been tried. What passed until then is kept.",
    );
    let hold = |mut check: Check| {
        if check.part == BUILD || check.passed() {
            return vec![check];
        }
        if check.has_code(&Code::OutOfTime) || check.findings.is_empty() || check.verdict == Verdict::Absent {
            check.findings.retain(|finding| finding.code == Code::OutOfTime);
            check.findings.extend(check.findings.is_empty().then(|| all_was_tried.finding()));
            return vec![Check { verdict: Verdict::Review, credit: None, ..check }];
        }
        Reading::of([check]).assuming([all_was_tried.clone()]).settled()
    };
    checks.into_iter().flat_map(hold).collect()
}
