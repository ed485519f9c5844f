//! The first handout's scale, which moves each section's points into a band.

use super::rounded;
use crate::evidence::{Adjustment, BUILD, Examination, PartResult, Verdict};
use crate::suite::Bands;

pub fn adjust(bands: &Bands, parts: &[PartResult], examination: &Examination) -> Vec<Adjustment> {
    let compiled = examination.checks.iter().all(|check| check.part != BUILD || check.passed());
    // Where no source could be read, as in a damaged archive that a person has marked, nothing says that comments are few.
    let paperwork = &examination.paperwork;
    let documented = paperwork.comments.is_empty() || paperwork.comment_percent() >= bands.comment_percent;
    let adjust_section = |name: &str, members: Vec<&PartResult>| {
        let (earned, max) = members.iter().fold((0.0, 0.0), |(earned, max), one| (earned + one.points, max + one.max));
        let all = |test: fn(&PartResult) -> bool| members.iter().all(|one| test(one));
        // No band fits while a part is undecided, and none applies to work that was not handed in or does not compile.
        let unattempted = all(|one| matches!(one.verdict, Verdict::Absent | Verdict::Blocked));
        if max == 0.0 || !all(|one| !one.is_open()) || unattempted || !compiled && earned == 0.0 {
            return None;
        }
        let [least, most] = bands.wrong;
        let (percent, band) = match (earned >= max, documented) {
            (true, true) => (bands.documented, "right and documented"),
            (true, false) => (bands.undocumented, "right, with too few comments"),
            _ if earned == 0.0 && all(never_answered) => (bands.does_not_run, "compiles but does not run"),
            _ => (least + (most - least) * earned / max, "runs, with wrong results"),
        };
        let points = rounded(max * percent / 100.0 - earned);
        let reason = format!("{name} is in the band \"{band}\", and earns {percent:.0}% of its {max} points");
        let ids: Vec<&str> = members.iter().map(|one| one.id.as_str()).collect();
        let explanation = format!(
            "{name} ({}) is marked as a whole: {}% if it is all right and has {} comment lines for each 100 of code, {}% if it is right with fewer, and {least}% to {most}% if anything in it is wrong.",
            ids.join(", "),
            bands.documented,
            bands.comment_percent,
            bands.undocumented
        );
        (points != 0.0).then_some(Adjustment { reason, points, explanation: Some(explanation) })
    };
    let members = |ids: &[String]| parts.iter().filter(|result| ids.contains(&result.id)).collect();
    bands.sections.iter().filter_map(|section| adjust_section(&section.name, members(&section.parts))).collect()
}

fn never_answered(result: &PartResult) -> bool {
    result.verdict != Verdict::Fail || result.findings.iter().all(|finding| finding.code.is_breakdown())
}
