//! Results for a terminal: one submission for its author, or a class for a TA.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::Style;

use super::evidence::{self, BOLD, DIM, GREEN, RED, YELLOW, indented};
use crate::record::{PartResult, Results, SubmissionResult, Verdict};
use crate::submission::Settings;
use crate::text::{self, counted, one_line, plain};

const COMMONEST: usize = 8;

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GREEN,
        Verdict::Fail | Verdict::Error => RED,
        Verdict::Review | Verdict::Blocked => YELLOW,
        Verdict::Absent | Verdict::Manual => DIM,
    }
}

/// The simplest failure comes first, with all its evidence. `every` shows each finding, and not only each part's first.
pub fn submission(result: &SubmissionResult, every: bool) -> String {
    let mut out = String::new();
    let is_trouble = |part: &&PartResult| matches!(part.verdict, Verdict::Fail | Verdict::Review | Verdict::Error);
    let mut troubled: Vec<&PartResult> =
        result.parts.iter().filter(is_trouble).filter(|part| !part.findings.is_empty()).collect();
    troubled.sort_by_key(|part| {
        let (_, hidden, size, ..) = part.findings[0].difficulty();
        (part.verdict != Verdict::Fail, hidden, size)
    });
    let mut told: Vec<(&str, &str)> = Vec::new();
    for (index, part) in troubled.iter().enumerate() {
        let mut shown = 0;
        for finding in &part.findings {
            // One mistake often fails several parts, and is explained once.
            let is_new = |&(code, id): &(&str, &str)| {
                code != finding.code || id != part.id && finding.case.is_some() && index < 2
            };
            if !every && (shown == 2 || !told.iter().all(is_new)) {
                continue;
            }
            told.push((&finding.code, &part.id));
            let (colour, case) = (
                style(part.verdict),
                finding.case.as_ref().map(|case| format!(" on {}", one_line(case))).unwrap_or_default(),
            );
            let _ = writeln!(
                out,
                "{colour}{BOLD}{}{BOLD:#} {BOLD}{}{BOLD:#}{case} {DIM}[{}]{DIM:#}",
                part.verdict, part.id, finding.code
            );
            let _ = writeln!(out, "{}", evidence::finding(finding, every || finding.comparison.is_none()));
            shown += 1;
        }
    }
    out + &rubric(result) + &notes(result)
}

fn rubric(result: &SubmissionResult) -> String {
    let mut out = String::new();
    let width = result.parts.iter().map(|part| part.id.len()).max().unwrap_or(0);
    for part in &result.parts {
        let (colour, points) = (style(part.verdict), format!("{} / {}", part.points, part.max));
        let names = |passed: bool| {
            part.cases
                .iter()
                .filter(move |case| (case.verdict == Verdict::Pass) == passed)
                .map(|case| &case.case)
                .collect::<std::collections::BTreeSet<_>>()
        };
        let (failed, total) = (names(false).len(), names(false).union(&names(true)).count());
        let cases = if total == 0 {
            String::new()
        } else {
            format!(" ({} of {} right)", total - failed, counted(total, "case"))
        };
        let bonus = if part.bonus { ", bonus" } else { "" };
        let _ = writeln!(
            out,
            "{:width$}  {colour}{:7}{colour:#}  {points:>10}  {}{bonus}{cases}",
            part.id,
            part.verdict,
            one_line(&part.title)
        );
    }
    for adjustment in &result.adjustments {
        let _ = writeln!(out, "{:+}: {}", adjustment.points, one_line(&adjustment.reason));
    }
    let open: Vec<&str> =
        result.parts.iter().filter(|part| part.is_open() && part.max > 0.0).map(|part| part.id.as_str()).collect();
    let waiting =
        if open.is_empty() { String::new() } else { format!(" so far; still to be decided: {}", open.join(", ")) };
    let _ = writeln!(out, "\n{BOLD}{} of {} points{BOLD:#}{waiting}", result.points, result.max);
    out
}

fn notes(result: &SubmissionResult) -> String {
    let is_quiet = |part: &&PartResult| matches!(part.verdict, Verdict::Pass | Verdict::Absent | Verdict::Blocked);
    let remarks = result
        .parts
        .iter()
        .filter(is_quiet)
        .flat_map(|part| part.findings.first().map(|finding| format!("{}: {}", part.id, finding.message)));
    let headless = result
        .paperwork
        .documents
        .iter()
        .filter(|document| !document.files.is_empty() && document.has_header == Some(false));
    let headless = headless.map(|document| {
        format!("{}: the required header was not found in {}", document.part, document.files.join(", "))
    });
    let inferred = result.inferred.iter().map(|(heading, description)| format!("{heading}: {description}"));
    let mut out = String::new();
    let lists: [(&str, Vec<String>); 3] = [
        ("Notes", remarks.chain(headless).collect()),
        ("Repairs", result.origin.repairs.clone()),
        ("How the program was read", inferred.collect()),
    ];
    for (heading, lines) in lists.iter().filter(|(_, lines)| !lines.is_empty()) {
        let _ = writeln!(out, "\n{heading}:");
        out.extend(lines.iter().map(|line| format!("  {}\n", one_line(line))));
    }
    if let Some(settings) = &result.settings {
        let _ = write!(out, "\nA {} to start from, beside the source:\n{}", Settings::FILE, indented(&plain(settings)));
    }
    out
}

/// A part that a person has marked leaves the summary, as does one without points once the score is final.
fn is_unsettled(result: &SubmissionResult, part: &PartResult) -> bool {
    part.mark.is_none() && (part.max > 0.0 || result.provisional || part.verdict == Verdict::Fail)
}

pub fn class(results: &Results) -> String {
    let row = |result: &SubmissionResult| {
        let with = |verdicts: &[Verdict]| {
            result
                .parts
                .iter()
                .filter(|part| verdicts.contains(&part.verdict) && is_unsettled(result, part))
                .map(|part| part.id.as_str())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let points = format!("{} / {}{}", result.points, result.max, if result.provisional { " *" } else { "" });
        vec![
            text::clip(&one_line(&result.id), 40),
            points,
            with(&[Verdict::Fail]),
            with(&[Verdict::Review]),
            with(&[Verdict::Error]),
        ]
    };
    let mut out =
        text::table(&["submission", "points", "fail", "review", "error"], results.submissions.iter().map(row), 5);
    let mut mistakes: BTreeMap<&str, usize> = BTreeMap::new();
    for result in &results.submissions {
        let failed = result.parts.iter().filter(|part| part.verdict == Verdict::Fail).flat_map(|part| &part.findings);
        failed
            .filter(|finding| !finding.is_note())
            .map(|finding| finding.code.as_str())
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .for_each(|code| *mistakes.entry(code).or_default() += 1);
    }
    let mut mistakes: Vec<_> = mistakes.into_iter().collect();
    mistakes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let commonest: Vec<String> =
        mistakes.iter().take(COMMONEST).map(|(code, count)| format!("{code} ({count})")).collect();

    let having = |verdict| {
        results
            .submissions
            .iter()
            .filter(|result| result.parts.iter().any(|part| part.verdict == verdict && is_unsettled(result, part)))
            .count()
    };
    let _ = writeln!(
        out,
        "\n{}: {} to review, {} with a grader's error, {} awaiting a person's mark.",
        counted(results.submissions.len(), "submission"),
        having(Verdict::Review),
        having(Verdict::Error),
        having(Verdict::Manual)
    );
    out.push_str(if results.submissions.iter().any(|result| result.provisional) {
        "A score marked * is provisional.\n"
    } else {
        ""
    });
    if !commonest.is_empty() {
        let _ = writeln!(out, "Commonest findings: {}.", commonest.join(", "));
    }
    let flags = results
        .submissions
        .iter()
        .flat_map(|result| result.origin.flags.iter().map(|flag| format!("{}: {flag}", result.id)));
    out.extend(
        results
            .notices
            .iter()
            .cloned()
            .chain(flags)
            .map(|notice| format!("{YELLOW}Notice:{YELLOW:#} {}\n", one_line(&notice))),
    );
    out
}
