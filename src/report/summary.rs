//! A class's results for a terminal: what needs the TA, and what has changed.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::YELLOW;
use crate::evidence::{MarkerProgress, PartResult, Results, SubmissionResult, Verdict};
use crate::text::{self, counted, one_line};

const COMMONEST: usize = 8;
/// In a larger class, the table holds only the submissions that need a person.
const MOST_LISTED: usize = 40;

/// `earlier` has each submission's points in the reports that these replace.
pub fn summary(results: &Results, earlier: Option<&BTreeMap<String, f64>>) -> String {
    let class = &results.submissions;
    let having = |verdict| class.iter().filter(|result| !unsettled(result, verdict).is_empty()).count();
    let mut lines = vec![format!(
        "{}: {} to review, {} with a grader's error, {} awaiting a person's mark.",
        counted(class.len(), "submission"),
        having(Verdict::Review),
        having(Verdict::Error),
        having(Verdict::Manual)
    )];
    lines.extend(class.iter().any(|result| result.provisional).then(|| "A score marked * is provisional.".to_owned()));
    lines.extend(
        (class.len() > MOST_LISTED)
            .then(|| "Only those to review or with an error are listed; grades.csv has all.".to_owned()),
    );
    lines.extend(commonest(class));
    lines.extend(results.markers.iter().map(progress));
    lines.extend(earlier.into_iter().flat_map(|earlier| changes(class, earlier)));
    let cautions = results.cautions.iter().filter(|caution| !results.notices.contains(caution));
    let notices = results.notices.iter().chain(cautions).cloned().chain(flags(class.iter()));
    lines.extend(notices.map(|notice| format!("{YELLOW}Notice:{YELLOW:#} {}", one_line(&notice))));
    format!("{}{}\n", table(class), lines.join("\n"))
}

fn progress(MarkerProgress { marker, part, marked, mean, left }: &MarkerProgress) -> String {
    let mean = mean.map(|mean| format!(", with a mean of {mean}")).unwrap_or_default();
    let left = left.map(|left| format!("; {left} left")).unwrap_or_default();
    one_line(&format!("{marker} has marked {marked} of `{part}`{mean}{left}."))
}

/// Each different flag once, after the submissions that have it.
pub fn flags<'a>(class: impl Iterator<Item = &'a SubmissionResult>) -> Vec<String> {
    let flags = class.flat_map(|result| result.origin.flags.iter().map(|flag| (result.id.as_str(), flag)));
    text::by_cause(flags).into_iter().map(|(ids, flag)| format!("{}: {flag}", ids.join(", "))).collect()
}

/// A part that a person has marked leaves the summary, as does one without points once the score is final.
fn unsettled(result: &SubmissionResult, verdict: Verdict) -> Vec<&str> {
    let matters = |part: &PartResult| part.max > 0.0 || result.provisional || verdict == Verdict::Fail;
    let parts = result.parts.iter().filter(|part| part.verdict == verdict && !part.is_marked() && matters(part));
    parts.map(|part| part.id.as_str()).collect()
}

fn table(class: &[SubmissionResult]) -> String {
    let row = |result: &SubmissionResult| {
        let [fail, review, error] =
            [Verdict::Fail, Verdict::Review, Verdict::Error].map(|verdict| unsettled(result, verdict).join(" "));
        let is_listed = class.len() <= MOST_LISTED || !review.is_empty() || !error.is_empty();
        let points = format!("{} / {}{}", result.points, result.max, if result.provisional { " *" } else { "" });
        is_listed.then(|| vec![text::clip(&one_line(&result.id), 40), points, fail, review, error])
    };
    let rows: Vec<_> = class.iter().filter_map(row).collect();
    if rows.is_empty() {
        String::new()
    } else {
        text::table(&["submission", "points", "fail", "review", "error"], rows, 5) + "\n"
    }
}

fn commonest(class: &[SubmissionResult]) -> Option<String> {
    let mut mistakes: BTreeMap<String, usize> = BTreeMap::new();
    for result in class {
        let failed = result.parts.iter().filter(|part| part.verdict == Verdict::Fail).flat_map(|part| &part.findings);
        let codes: BTreeSet<String> =
            failed.filter(|found| !found.code.is_note()).map(|found| found.code.to_string()).collect();
        codes.into_iter().for_each(|code| *mistakes.entry(code).or_default() += 1);
    }
    let mut mistakes = Vec::from_iter(mistakes);
    mistakes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let told: Vec<String> = mistakes.iter().take(COMMONEST).map(|(code, count)| format!("{code} ({count})")).collect();
    (!told.is_empty()).then(|| format!("Commonest findings: {}.", told.join(", ")))
}

fn changes(class: &[SubmissionResult], earlier: &BTreeMap<String, f64>) -> Vec<String> {
    let (mut changed, mut new, mut gone) = (Vec::new(), Vec::new(), earlier.clone());
    for result in class {
        match gone.remove(&result.id) {
            Some(points) if points == result.points => {}
            Some(points) => changed.push(format!("{} ({points} to {})", result.id, result.points)),
            None => new.push(result.id.clone()),
        }
    }
    let left_out = "Not in this download, and left out until a download with them is graded";
    let lists = [("Changed scores", changed), ("New submissions", new), (left_out, gone.into_keys().collect())];
    let told = lists.into_iter().filter(|(_, ids)| !ids.is_empty());
    told.map(|(heading, ids)| one_line(&format!("{heading}, {} in all: {}.", ids.len(), text::some_of(&ids)))).collect()
}
