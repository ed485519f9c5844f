//! What a late submission loses.

use jiff::ZonedDateTime;

use super::rounded;
use crate::evidence::{Adjustment, SubmissionResult};
use crate::text::counted;

/// Days begun since the deadline, by the course's clocks. A deadline lasts to the end of its minute.
pub fn days_late(due: &ZonedDateTime, submitted: &ZonedDateTime) -> usize {
    if submitted.duration_since(due).as_secs() < 60 {
        return 0;
    }
    let seconds = submitted.datetime().duration_since(due.datetime()).as_secs() - 60;
    usize::try_from(seconds / (24 * 60 * 60)).unwrap_or(0) + 1
}

/// Takes a share of the maximum for each day, and never more than was earned.
pub fn penalise(result: &mut SubmissionResult, days: usize, percent_a_day: f64) {
    let points = rounded((result.max * percent_a_day / 100.0 * days as f64).min(result.points));
    if points > 0.0 {
        let reason = format!("{} late, at {percent_a_day}% of {} points a day", counted(days, "day"), result.max);
        result.adjustments.push(Adjustment { reason, points: -points, explanation: None });
        result.points = rounded(result.points - points);
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::TimeZone;

    use super::*;
    use crate::text::Moment;

    #[test]
    fn days_follow_the_clocks_when_they_change() {
        let zone = TimeZone::get("America/New_York").unwrap();
        let at = |text| Moment::parse(text).unwrap().in_zone(&zone).unwrap();
        let late = |submitted| days_late(&at("2026-10-31 23:59"), &at(submitted));
        // The next day has 25 hours.
        let times = ["2026-11-01T03:59:59Z", "2026-11-01T04:00:00Z", "2026-11-01 23:59:59", "2026-11-02 00:00"];
        assert_eq!(times.map(late), [0, 1, 1, 2]);
    }
}
