//! The time that all the programs of one submission may take between them.
//!
//! It counts a program's own time, at work or asleep, so a loaded machine does not use it up.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

#[derive(Debug)]
pub struct Budget {
    left: Mutex<TimeLeft>,
    deadline: Option<Instant>,
}

#[derive(Debug)]
struct TimeLeft {
    in_all: Duration,
    /// For sleep, and for replies that never come.
    for_stalls: Duration,
    has_run_out: bool,
}

/// Without end.
impl Default for Budget {
    fn default() -> Self {
        Self::new(Duration::MAX, Duration::MAX, None)
    }
}

impl Budget {
    /// Past the deadline nothing is left, whoever used the time.
    pub fn new(in_all: Duration, for_stalls: Duration, deadline: Option<Instant>) -> Self {
        Self { left: Mutex::new(TimeLeft { in_all, for_stalls, has_run_out: false }), deadline }
    }

    /// Whether it has stopped a program. It then stops every later one.
    pub fn has_run_out(&self) -> bool {
        self.left().has_run_out
    }

    /// Whether a reply that has taken so long may go on. Until it comes it may be a stall, unless the program's pace so
    /// far makes it `expected`.
    pub(super) fn allows(&self, so_far: Duration, expected: Duration) -> bool {
        let mut left = self.left();
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        let has_stalled = left.for_stalls.is_zero() || so_far > left.for_stalls.max(expected);
        left.has_run_out |= is_late || has_stalled || so_far >= left.in_all;
        !left.has_run_out
    }

    pub(super) fn charge(&self, took: Duration, stalled: Duration) {
        let mut left = self.left();
        (left.in_all, left.for_stalls) = (left.in_all.saturating_sub(took), left.for_stalls.saturating_sub(stalled));
    }

    fn left(&self) -> MutexGuard<'_, TimeLeft> {
        self.left.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_slow_program_may_take_what_its_pace_predicts_and_no_more() {
        let budget = Budget::new(600 * SECOND, 65 * SECOND, None);
        budget.charge(200 * SECOND, Duration::ZERO);
        assert!(budget.allows(64 * SECOND, Duration::ZERO) && budget.allows(90 * SECOND, 100 * SECOND));
        assert!(!budget.allows(101 * SECOND, 100 * SECOND));
        assert!(!budget.allows(Duration::ZERO, SECOND) && budget.has_run_out());
    }

    #[test]
    fn stalls_add_up_and_so_does_honest_work() {
        for (took, stalled) in [(65, 65), (600, 0)] {
            let budget = Budget::new(600 * SECOND, 65 * SECOND, None);
            budget.charge(took * SECOND, stalled * SECOND);
            assert!(!budget.has_run_out() && !budget.allows(Duration::ZERO, SECOND));
        }
    }
}
