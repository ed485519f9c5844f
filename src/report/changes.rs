//! What a student's last edit has mended and broken.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::{GREEN, RED};
use crate::evidence::{SubmissionResult, Verdict};
use crate::text::{one_line, some_of};

/// Whether each part, and each case of it, was right when it was last judged. A build that fails judges no case.
#[derive(Default)]
pub struct Outcomes(BTreeMap<(String, Option<String>), bool>);

impl Outcomes {
    /// Takes in a new result, and says how it differs.
    pub fn update(&mut self, result: &SubmissionResult) -> String {
        let (mut mended, mut broken) = (Vec::new(), Vec::new());
        for part in result.parts.iter().filter(|part| !matches!(part.verdict, Verdict::Blocked | Verdict::Manual)) {
            let mut changed = |case: Option<&str>, is_right: bool| {
                self.0.insert((part.id.clone(), case.map(str::to_owned)), is_right).is_some_and(|was| was != is_right)
            };
            let cases: Vec<(&str, bool)> =
                part.outcomes().into_iter().filter(|&(case, is_right)| changed(Some(case), is_right)).collect();
            let is_whole_changed = changed(None, part.verdict == Verdict::Pass);
            for (list, now_right) in [(&mut mended, true), (&mut broken, false)] {
                let names: Vec<&str> =
                    cases.iter().filter(|(_, is_right)| *is_right == now_right).map(|(case, _)| *case).collect();
                if !names.is_empty() {
                    list.push(format!("{} ({})", part.id, some_of(&names)));
                } else if is_whole_changed && (part.verdict == Verdict::Pass) == now_right {
                    list.push(part.id.clone());
                }
            }
        }
        let lines =
            [(GREEN, "Mended", mended), (RED, "Broken", broken)].into_iter().filter(|(.., names)| !names.is_empty());
        let told: String = lines
            .map(|(style, heading, names)| format!("{style}{heading}:{style:#} {}\n", one_line(&names.join("; "))))
            .collect();
        if told.is_empty() { "Nothing was mended or broken.\n".to_owned() } else { told }
    }
}

pub fn has_cases(result: &SubmissionResult) -> bool {
    result.parts.iter().any(|part| !part.cases.is_empty())
}

/// The simplest first.
pub fn failed_cases(result: &SubmissionResult) -> Vec<&str> {
    let failed = result.parts.iter().filter(|part| part.verdict != Verdict::Pass).flat_map(|part| &part.findings);
    let (mut findings, mut seen) = (Vec::from_iter(failed.filter(|finding| !finding.code.is_note())), BTreeSet::new());
    findings.sort_by_key(|finding| finding.difficulty());
    findings.into_iter().filter_map(|finding| finding.case.as_deref()).filter(|case| seen.insert(*case)).collect()
}
