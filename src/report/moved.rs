//! Whose marks have moved between two judgings of a class, and why.

use std::collections::BTreeSet;

use crate::evidence::{Finding, PartResult, Results, SubmissionResult};
use crate::text::{self, counted, one_line};

pub fn moved(before: &Results, after: &Results) -> String {
    let pairs = before.submissions.iter().zip(&after.submissions);
    let told: Vec<String> = pairs.filter_map(|(old, new)| submission(old, new)).collect();
    match told.len() {
        0 => "No mark moved.\n".to_owned(),
        count => format!("Marks moved for {}:\n{}", counted(count, "submission"), told.concat()),
    }
}

fn submission(old: &SubmissionResult, new: &SubmissionResult) -> Option<String> {
    let part_moved = |part: &PartResult| match old.parts.iter().find(|earlier| earlier.id == part.id) {
        Some(earlier) if (earlier.verdict, earlier.points) == (part.verdict, part.points) => None,
        Some(earlier) => {
            let change = format!("{} {} to {} {}", earlier.verdict, earlier.points, part.verdict, part.points);
            Some(format!("{}: {change}, {}", part.id, why(earlier, part)))
        }
        None => Some(format!("{}: a new part, {} {}", part.id, part.verdict, part.points)),
    };
    let mut lines: Vec<String> = new.parts.iter().filter_map(part_moved).collect();
    let gone = old.parts.iter().filter(|earlier| new.parts.iter().all(|part| part.id != earlier.id));
    lines.extend(gone.map(|earlier| format!("{}: no longer a part", earlier.id)));
    lines.extend(
        new.adjustments.iter().filter(|one| !old.adjustments.contains(one)).map(|one| format!("now: {}", one.reason)),
    );
    lines.extend(
        old.adjustments
            .iter()
            .filter(|one| !new.adjustments.contains(one))
            .map(|one| format!("no longer: {}", one.reason)),
    );
    let details: String = lines.iter().map(|line| format!("    {}\n", one_line(line))).collect();
    (!lines.is_empty()).then(|| format!("  {}: {} to {}\n{details}", one_line(&new.id), old.points, new.points))
}

fn why(old: &PartResult, new: &PartResult) -> String {
    let only_in = |part: &PartResult, other: &PartResult| {
        let known: BTreeSet<_> = other.findings.iter().map(|finding| (&finding.code, &finding.case)).collect();
        part.findings
            .iter()
            .find(|finding| !finding.code.is_note() && !known.contains(&(&finding.code, &finding.case)))
            .cloned()
    };
    let named = |finding: &Finding| {
        format!("{}{}", finding.code, finding.case.as_ref().map(|case| format!(" on {case}")).unwrap_or_default())
    };
    match (only_in(new, old), only_in(old, new)) {
        (Some(finding), _) => format!("for {}: {}", named(&finding), text::clip(&finding.message, 200)),
        (None, Some(finding)) => format!("since {} is no longer found", named(&finding)),
        (None, None) => "since the suite's points, cases or policy have changed".to_owned(),
    }
}
