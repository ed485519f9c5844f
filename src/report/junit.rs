//! JUnit XML: a test suite for each submission, and a test for each part.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::evidence;
use crate::evidence::{PartResult, Results, Verdict};
use crate::text::one_line;

pub fn junit(results: &Results) -> Vec<u8> {
    let mut report = Report::new(results.suite.as_str());
    for result in &results.submissions {
        let mut suite = TestSuite::new(legal(&one_line(&result.id)));
        let (points, max) = (result.points.to_string(), result.max.to_string());
        suite.add_properties([("points", &*points), ("max", &max), ("provisional", &result.provisional.to_string())]);
        for part in &result.parts {
            let mut case = TestCase::new(part.id.as_str(), status(part));
            case.set_classname(legal(&one_line(&result.id)));
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    report.to_string().unwrap_or_default().into_bytes()
}

fn status(part: &PartResult) -> TestCaseStatus {
    let mut status = match part.verdict {
        Verdict::Pass => return TestCaseStatus::success(),
        Verdict::Manual | Verdict::Review => TestCaseStatus::skipped(),
        Verdict::Absent if part.bonus => TestCaseStatus::skipped(),
        Verdict::Fail | Verdict::Blocked | Verdict::Absent => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_message(format!("{}: {} of {} points", part.verdict, part.points, part.max));
    status.set_description(legal(&evidence::of_part(part)));
    status
}

/// XML cannot hold these two, even escaped.
fn legal(text: &str) -> String {
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
