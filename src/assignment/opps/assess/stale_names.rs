//! Judges a submission that has an earlier handout's names. It was examined under those, and is told of this term's.

use crate::assignment::opps::names::Name;
use crate::assignment::opps::rules::Opps;
use crate::evidence::{Check, Code, Finding, Verdict};
use crate::suite::Rules;

/// A part earns nothing without the names that it asks for, as when a method is misspelt. Its other findings stay.
pub fn weigh(opps: &Opps, rules: &Rules, stale: &[Name], check: Check) -> Check {
    let asked = stale.iter().filter(|name| name.naming().part == Some(&check.part));
    let wanted: Vec<String> =
        asked.map(|&name| format!("`{}` in place of `{}`", opps.names.of(name), name.naming().handouts)).collect();
    if wanted.is_empty() {
        return check;
    }
    let message =
        format!("The program has the names of an earlier handout. This term's asks for {}.", wanted.join(", "));
    let findings = [Finding::new(Code::LastTermsRules, message)].into_iter().chain(check.findings).collect();
    let failed = Check { verdict: Verdict::Fail, credit: None, findings, ..check };
    match failed.case.clone() {
        Some(case) => failed.on_case(&case, rules.hides(&case)),
        None => failed,
    }
}
