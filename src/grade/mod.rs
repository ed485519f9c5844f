//! Rubric, findings and a person's marks become a score. Nothing here runs a program or reads a file.

mod bands;
pub mod late;
mod points;

use std::collections::BTreeMap;

pub use points::rounded;

use crate::evidence::{
    Adjustment, CaseVerdict, Check, Code, Examination, Finding, Origin, Paperwork, PartResult, PersonsMark,
    SubmissionResult, Verdict,
};
use crate::suite::{Paper, PartRule, Rules};

/// A person's marks for one submission, by part, or under one of these two names where no part has it.
pub type Marks = BTreeMap<String, PersonsMark>;
/// Stands for every part that awaits a person and has no mark of its own.
pub const REST: &str = "rest";
/// Points added or taken after the bands.
pub const ADJUSTMENT: &str = "adjustment";

pub fn score(
    id: &str,
    mut origin: Origin,
    examination: &Examination,
    rules: &Rules,
    marks: &Marks,
) -> SubmissionResult {
    if examination.checks.iter().any(|check| check.has_code(&Code::LastTermsRules)) {
        origin.flags.push("It follows the rules of an earlier handout, and may be a recycled solution.".to_owned());
    }
    if examination.checks.iter().any(|check| check.has_code(&Code::KnowsBoardsByHeart)) {
        origin.flags.push("It is right only on the published boards, and may know them by heart.".to_owned());
    }
    let special = |name: &str| marks.get(name).filter(|_| rules.part(name).is_none());
    let settle = |rule: &PartRule| {
        let part = score_part(rule, examination, rules, marks.get(&rule.id));
        let awaits = matches!(part.verdict, Verdict::Manual | Verdict::Review) && part.max > 0.0;
        special(REST).filter(|_| awaits).map_or(part, |rest| score_part(rule, examination, rules, Some(rest)))
    };
    let parts: Vec<_> = rules.parts.iter().map(settle).collect();
    let mut adjustments: Vec<_> =
        rules.bands.iter().flat_map(|bands| bands::adjust(bands, &parts, examination)).collect();
    let total = |adjustments: &[Adjustment]| {
        rounded(parts.iter().map(|part| part.points).chain(adjustments.iter().map(|one| one.points)).sum())
    };
    if let Some(PersonsMark { points, comment }) = special(ADJUSTMENT) {
        let points = rounded(points.max(-total(&adjustments)));
        adjustments.push(Adjustment { reason: comment.clone(), points, explanation: None });
    }
    SubmissionResult {
        id: id.to_owned(),
        points: total(&adjustments),
        max: rounded(parts.iter().filter(|part| !part.bonus).map(|part| part.max).sum()),
        provisional: parts.iter().any(PartResult::holds_up_the_score),
        parts,
        adjustments,
        origin,
        inferred: examination.inferred.clone(),
        settings: examination.settings.clone(),
        paperwork: examination.paperwork.clone(),
        missing_files: rules.parts.iter().flat_map(|rule| missing_files(rule, &examination.paperwork)).collect(),
        ..SubmissionResult::default()
    }
}

fn missing_files(rule: &PartRule, paperwork: &Paperwork) -> Vec<String> {
    let squeezed_name = |path: &str| crate::text::sheet::squeezed(path.rsplit('/').next().unwrap_or(path));
    let document = paperwork.documents.iter().find(|document| document.part == rule.id);
    let named = rule.file.as_ref().zip(document).filter(|(_, found)| !rule.bonus || !found.files.is_empty());
    let misnamed =
        named.filter(|(file, found)| found.files.iter().all(|own| squeezed_name(own) != squeezed_name(file)));
    let lacking = rule.needs.iter().filter_map(|paper| match paper {
        Paper::Readme => paperwork.readme.is_none().then_some("a readme"),
        Paper::TestCases => paperwork.test_descriptions.is_empty().then_some("a description of your test cases"),
    });
    misnamed
        .map(|(file, _)| file.as_str())
        .into_iter()
        .chain(lacking)
        .map(|file| format!("{file} (for {})", rule.id))
        .collect()
}

fn score_part(rule: &PartRule, examination: &Examination, rules: &Rules, mark: Option<&PersonsMark>) -> PartResult {
    let checks: Vec<&Check> = examination.checks.iter().filter(|check| check.part == rule.id).collect();
    let mut findings: Vec<Finding> = checks.iter().flat_map(|check| check.findings.clone()).collect();
    // A case may have been hidden since it was run.
    findings
        .iter_mut()
        .for_each(|finding| finding.hidden |= finding.case.as_ref().is_some_and(|case| rules.hides(case)));
    findings.sort_by_key(Finding::difficulty);
    findings.dedup();

    let (verdict, points) = match mark {
        Some(mark) => (if mark.points >= rule.points { Verdict::Pass } else { Verdict::Fail }, mark.points),
        None if rule.manual => (written_verdict(rule, examination), 0.0),
        None if checks.is_empty() => {
            findings
                .push(Finding::new(Code::NoCases, "No case of the suite tests this part, so it has not been judged."));
            (Verdict::Error, 0.0)
        }
        None => (verdict_of(&checks), rule.points * share(&checks, rules)),
    };
    let case = |check: &&Check| {
        let case = check.case.clone()?;
        Some(CaseVerdict { hidden: rules.hides(&case), case, verdict: check.verdict })
    };
    PartResult {
        id: rule.id.clone(),
        title: if rule.title.is_empty() { rule.id.clone() } else { rule.title.clone() },
        verdict,
        points: rounded(points),
        max: rule.points,
        bonus: rule.bonus,
        findings,
        cases: checks.iter().filter_map(case).collect(),
        mark: mark.cloned(),
        marked_by: None,
    }
}

/// Whether a mark replaces what the tool decided, and does not say why.
pub fn lacks_reason(rule: &PartRule, examination: &Examination, mark: &PersonsMark) -> bool {
    let checks: Vec<&Check> = examination.checks.iter().filter(|check| check.part == rule.id).collect();
    let is_decided = !checks.is_empty() && !matches!(verdict_of(&checks), Verdict::Review | Verdict::Error);
    !rule.manual && is_decided && mark.comment.trim().is_empty()
}

/// A required part always goes to a person, since its answers may be in a file that we did not recognise.
fn written_verdict(rule: &PartRule, examination: &Examination) -> Verdict {
    let document = examination.paperwork.documents.iter().find(|document| document.part == rule.id);
    if rule.bonus && document.is_some_and(|found| found.files.is_empty()) { Verdict::Absent } else { Verdict::Manual }
}

/// While one case is unread the part's points are unknown, so `review` outranks `fail`.
pub fn verdict_of(checks: &[&Check]) -> Verdict {
    let any = |verdict: &Verdict| checks.iter().any(|check| check.verdict == *verdict);
    match [Verdict::Error, Verdict::Review, Verdict::Fail, Verdict::Blocked, Verdict::Absent].into_iter().find(any) {
        Some(Verdict::Blocked | Verdict::Absent) if any(&Verdict::Pass) => Verdict::Fail,
        worst => worst.unwrap_or(Verdict::Pass),
    }
}

/// The share of the part that was earned: each group of checks is worth as much as its worst.
pub fn share(checks: &[&Check], rules: &Rules) -> f64 {
    let mut groups: BTreeMap<Result<&str, usize>, f64> = BTreeMap::new();
    for (index, check) in checks.iter().enumerate() {
        let credit = if check.passed() { 1.0 } else { check.credit.map_or(0.0, |credit| rules.worth(credit)) };
        let earned = groups.entry(check.group.as_deref().ok_or(index)).or_insert(1.0);
        *earned = earned.min(credit);
    }
    groups.values().sum::<f64>() / groups.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::CommentCount;
    use crate::suite::Source;

    /// Scores a submission that passes one check of every part, plus `more`.
    fn scored(suite: &str, more: &[(&str, Verdict)], comment_lines: usize, marks: &[(&str, f64)]) -> SubmissionResult {
        let rules = Source::built_in(suite).unwrap().read_rules(Rules::parse).unwrap();
        let mut examination = Examination::default();
        examination.checks.extend(rules.parts.iter().filter(|part| !part.manual).map(|part| Check::pass(&part.id)));
        examination.checks.extend(more.iter().map(|&(part, verdict)| Check::new(part, verdict, None)));
        examination.paperwork.comments.push(CommentCount { language: "Java".into(), code_lines: 100, comment_lines });
        let marks =
            marks.iter().map(|&(part, points)| (part.to_owned(), PersonsMark { points, comment: "why".into() }));
        score("a", Origin::default(), &examination, &rules, &marks.collect())
    }

    #[test]
    fn the_maximum_leaves_out_the_bonus() {
        let result = scored("minimax", &[], 0, &[("documentation", 20.0), ("bonus-answers", 6.0)]);
        assert_eq!((result.points, result.max, result.provisional), (130.0, 100.0, false));
    }

    #[test]
    fn each_section_falls_in_its_band() {
        assert_eq!(scored("opps", &[], 20, &[]).points, 60.0);
        assert_eq!(scored("opps", &[], 0, &[]).points, 42.0);
        // 25 of Part II's 30 points: five sixths of the way from 21% to 50%.
        assert_eq!(scored("opps", &[("arrays", Verdict::Fail)], 20, &[]).points, 13.55 + 30.0);
    }

    #[test]
    fn marking_a_submission_that_never_built_earns_it_no_band() {
        let unread = ["build", "paths", "arrays", "moves", "game", "state", "memory", "new-game"];
        let unread: Vec<_> = unread.iter().map(|&part| (part, Verdict::Review)).collect();
        assert_eq!(scored("opps", &unread, 0, &[("build", 0.0), (REST, 0.0)]).points, 0.0);
    }

    #[test]
    fn an_adjustment_follows_the_bands_and_stops_at_zero() {
        assert_eq!([18.0, -50.0].map(|points| scored("opps", &[], 0, &[(ADJUSTMENT, points)]).points), [60.0, 0.0]);
    }

    #[test]
    fn an_unread_case_keeps_the_score_provisional_until_a_person_marks_it() {
        let unread = [("play", Verdict::Fail), ("play", Verdict::Review)];
        let open = scored("classic", &unread, 0, &[]);
        assert_eq!((open.parts[1].verdict, open.provisional), (Verdict::Review, true));
        let marked = scored("classic", &unread, 0, &[("play", 90.0)]);
        assert_eq!((marked.parts[1].verdict, marked.points, marked.provisional), (Verdict::Pass, 100.0, false));
    }
}
