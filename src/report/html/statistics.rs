//! The numbers of the class report.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::finding::is_mistake;
use crate::evidence::{Code, Finding, PartResult, SubmissionResult};

/// Ten bins of ten percent each, and one for full marks or more.
pub const BINS: usize = 11;

pub fn bin(result: &SubmissionResult) -> usize {
    // Whole hundredths, so that a score on a bin's edge is not rounded down into the bin below.
    let [points, max] = [result.points, result.max].map(|points| (points * 100.0).round() as u64);
    points.saturating_mul(10).checked_div(max).map_or(0, |tenths| tenths.min(10) as usize)
}

pub fn median_and_mean(class: &[SubmissionResult]) -> Option<(f64, f64)> {
    let mut points: Vec<f64> = class.iter().map(|result| result.points).collect();
    points.sort_by(f64::total_cmp);
    let middle = points.get(points.len() / 2)? + points[(points.len() - 1) / 2];
    Some((middle / 2.0, points.iter().sum::<f64>() / points.len() as f64))
}

pub struct CaseRate<'a> {
    pub case: &'a str,
    pub hidden: bool,
    pub passed: usize,
    pub ran: usize,
}

/// For each case, how many of the submissions that ran it passed all of its checks. The hardest comes first.
pub fn case_rates<'a>(parts: impl Iterator<Item = &'a PartResult>) -> Vec<CaseRate<'a>> {
    let mut rates: BTreeMap<&str, CaseRate> = BTreeMap::new();
    for part in parts {
        for (case, passed) in part.outcomes() {
            let hidden = part.cases.iter().any(|one| one.hidden && one.case == case);
            let rate = rates.entry(case).or_insert(CaseRate { case, hidden, passed: 0, ran: 0 });
            rate.passed += usize::from(passed);
            rate.ran += 1;
        }
    }
    let mut rates: Vec<_> = rates.into_values().collect();
    rates.sort_by(|a, b| (a.passed * b.ran).cmp(&(b.passed * a.ran)));
    rates
}

pub struct ClassMistake<'a> {
    pub example: &'a Finding,
    pub makers: Vec<&'a SubmissionResult>,
}

/// The commonest first.
pub fn mistakes(class: &[SubmissionResult]) -> Vec<ClassMistake<'_>> {
    let mut found: BTreeMap<&Code, ClassMistake> = BTreeMap::new();
    for result in class {
        for part in &result.parts {
            for example in part.findings.iter().filter(|finding| is_mistake(part, finding)) {
                let makers =
                    &mut found.entry(&example.code).or_insert(ClassMistake { example, makers: Vec::new() }).makers;
                if makers.last().is_none_or(|last| last.id != result.id) {
                    makers.push(result);
                }
            }
        }
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.sort_by_key(|mistake| Reverse(mistake.makers.len()));
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::{CaseVerdict, Code, Verdict};

    fn scoring(points: f64) -> SubmissionResult {
        SubmissionResult { points, max: 70.0, ..SubmissionResult::default() }
    }

    fn part(checks: &[(&str, Verdict, &str)]) -> PartResult {
        let finding = |&(case, _, code): &(&str, _, &str)| Finding {
            case: Some(case.into()),
            ..Finding::new(Code::named(code), "")
        };
        PartResult {
            id: "play".into(),
            title: "Play".into(),
            verdict: Verdict::Fail,
            points: 0.0,
            max: 1.0,
            bonus: false,
            findings: checks.iter().map(finding).collect(),
            cases: checks
                .iter()
                .map(|&(case, verdict, _)| CaseVerdict { case: case.into(), verdict, hidden: false })
                .collect(),
            mark: None,
            marked_by: None,
        }
    }

    #[test]
    fn scores_fall_in_their_bins() {
        let bins = [-3.0, 0.0, 6.99, 7.0, 49.0, 69.99, 70.0, 100.0].map(|points| bin(&scoring(points)));
        assert_eq!(bins, [0, 0, 0, 1, 7, 9, 10, 10]);
        assert_eq!(median_and_mean(&[10.0, 1.0, 2.0, 3.0].map(scoring)), Some((2.5, 4.0)));
        assert_eq!(median_and_mean(&[]), None);
    }

    #[test]
    fn a_case_and_a_mistake_count_once_for_each_submission() {
        let first = part(&[("a", Verdict::Pass, "proved"), ("b", Verdict::Fail, "lost"), ("b", Verdict::Pass, "lost")]);
        let second = part(&[("a", Verdict::Review, "unread"), ("b", Verdict::Fail, "invalid-move-noted")]);
        let rates = case_rates([&first, &second].into_iter());
        assert_eq!(
            rates.iter().map(|rate| (rate.case, rate.passed, rate.ran)).collect::<Vec<_>>(),
            [("b", 0, 2), ("a", 1, 2)]
        );
        let class = [("A", first), ("B", second)].map(|(id, part)| SubmissionResult {
            id: id.into(),
            parts: vec![part],
            ..scoring(0.0)
        });
        let found = mistakes(&class);
        assert_eq!(
            found.iter().map(|one| format!("{} {}", one.example.code, one.makers.len())).collect::<Vec<_>>(),
            ["lost 1"]
        );
    }
}
