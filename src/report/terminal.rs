//! One submission's results for a terminal.

use std::fmt::Write;

use anstyle::Style;

use super::evidence::{self, BOLD, DIM, GREEN, RED, YELLOW, indented};
use crate::evidence::{Code, PartResult, SubmissionResult, Verdict};
use crate::submission::Settings;
use crate::text::{counted, one_line, plain};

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

    let troubled: Vec<&PartResult> =
        result.in_order_of_telling().into_iter().map(|(_, part)| part).filter(|part| is_trouble(part)).collect();
    let mut told: Vec<(&Code, &str)> = Vec::new();
    for (index, part) in troubled.iter().enumerate() {
        let mut shown = 0;
        for finding in part.findings.iter().filter(|finding| !finding.code.is_note()) {
            // One mistake often fails several parts, and is explained once.
            let is_new = |&(code, id): &(&Code, &str)| {
                *code != finding.code || id != part.id && finding.case.is_some() && index < 2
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

fn is_trouble(part: &PartResult) -> bool {
    matches!(part.verdict, Verdict::Fail | Verdict::Review | Verdict::Error)
        || part.verdict == Verdict::Absent && !part.bonus
}

fn rubric(result: &SubmissionResult) -> String {
    let mut out = String::new();
    let width = result.parts.iter().map(|part| part.id.len()).max().unwrap_or(0);
    for part in &result.parts {
        let (colour, verdict) = if part.is_marked() {
            (BOLD, "marked".to_owned())
        } else {
            (style(part.verdict), part.verdict.to_string())
        };
        let points = format!("{} / {}", part.points, part.max);
        let (right, total) = part.cases_right();
        let cases = if total == 0 { String::new() } else { format!(" ({right} of {} right)", counted(total, "case")) };
        let bonus = if part.bonus { ", bonus" } else { "" };
        let _ = writeln!(
            out,
            "{:width$}  {colour}{verdict:7}{colour:#}  {points:>10}  {}{bonus}{cases}",
            part.id,
            one_line(&part.title)
        );
    }
    for adjustment in &result.adjustments {
        let _ = writeln!(out, "{:+}: {}", adjustment.points, one_line(&adjustment.reason));
        out.extend(adjustment.explanation.iter().map(|sentence| format!("  {DIM}{}{DIM:#}\n", one_line(sentence))));
    }
    let open: Vec<&str> =
        result.parts.iter().filter(|part| part.holds_up_the_score()).map(|part| part.id.as_str()).collect();
    let waiting =
        if open.is_empty() { String::new() } else { format!(" so far; still to be decided: {}", open.join(", ")) };
    let _ = writeln!(out, "\n{BOLD}{} of {} points{BOLD:#}{waiting}", result.points, result.max);
    if !result.missing_files.is_empty() {
        let _ = writeln!(
            out,
            "{YELLOW}Not found among the files:{YELLOW:#} {}.",
            one_line(&result.missing_files.join("; "))
        );
    }
    out
}

fn notes(result: &SubmissionResult) -> String {
    let remarks = result.parts.iter().filter_map(|part| {
        let untold = part.findings.iter().find(|finding| finding.code.is_note() || !is_trouble(part))?;
        Some(format!("{}: {}", part.id, untold.message))
    });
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
