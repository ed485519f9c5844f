//! The examinations of submissions that gave no program to play.

use super::settings_text::settings_to_start_from;
use crate::evidence::{BUILD, Check, Code, Examination, Finding, Verdict};
use crate::submission::build::Unbuilt;
use crate::submission::{Settings, Submission};
use crate::suite::{PartRule, Rules};

/// Every part with one verdict. The finding is given once.
pub fn throughout(rules: &Rules, verdict: Verdict, finding: Finding) -> Examination {
    let check = |rule: &PartRule| Check::new(&rule.id, verdict, (rule.id == BUILD).then(|| finding.clone()));
    Examination {
        checks: rules.parts.iter().filter(|rule| !rule.manual).map(check).collect(),
        ..Examination::default()
    }
}

/// How a part comes out whose program could not be built.
pub fn failed_build(part: &str, why: Unbuilt) -> Check {
    match why {
        Unbuilt::Broken(finding) => Check::fail(part, finding),
        Unbuilt::Foreign(finding) => Check::review(part, finding),
        Unbuilt::NoTool(advice) => {
            let message = crate::text::plain(&format!("Not graded, because {advice}."));
            Check::new(part, Verdict::Error, Finding::new(Code::NoToolchain, message))
        }
    }
}

/// The verdict of the parts that depend on one that did not pass.
pub fn in_the_wake_of(check: &Check) -> Verdict {
    if check.verdict == Verdict::Fail { Verdict::Blocked } else { check.verdict }
}

/// The examination of a submission that gave no program.
pub fn unbuilt(rules: &Rules, why: Unbuilt) -> Examination {
    let build = failed_build(BUILD, why);
    let check = |rule: &PartRule| {
        if rule.id == BUILD { build.clone() } else { Check::new(&rule.id, in_the_wake_of(&build), None) }
    };
    let checks = rules.parts.iter().filter(|rule| !rule.manual).map(check).collect();
    Examination { checks, settings: Some(settings_to_start_from(None, None)), ..Examination::default() }
}

/// The examination of a submission with no source that can be built.
pub fn without_source(rules: &Rules, submission: &Submission) -> Examination {
    if submission.files.is_empty() {
        return throughout(
            rules,
            Verdict::Absent,
            Finding::new(Code::EmptySubmission, "The submission holds no files."),
        );
    }
    let names: Vec<&str> = submission.files.keys().take(8).map(String::as_str).collect();
    let message = format!(
        "No program was found in a language that this assignment takes. The files include: {}.",
        names.join(", ")
    );
    throughout(rules, Verdict::Review, Finding::new(Code::NoSource, crate::text::plain(&message)))
}

pub fn unknown_entry<'a>(known: impl Iterator<Item = &'a str>) -> Finding {
    let known: Vec<&str> = known.collect::<std::collections::BTreeSet<_>>().into_iter().collect();
    let message = format!("{} names an entry that was not found. These were: {}.", Settings::FILE, known.join(", "));
    Finding::new(Code::BadSettings, crate::text::plain(&message))
}
