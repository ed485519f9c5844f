//! A catalogue holds deliberately wrong players. A student whose answers match one is told which, and `audit` tests a
//! suite against them all.

use crate::evidence::{Check, Code, Finding};

/// A player's flaw, its stable code, and a sentence that a student can act on.
#[derive(Clone, Copy, Debug)]
pub struct Mistake<F> {
    pub flaw: F,
    pub code: &'static str,
    pub advice: &'static str,
}

pub const fn mistake<F>(flaw: F, code: &'static str, advice: &'static str) -> Mistake<F> {
    Mistake { flaw, code, advice }
}

/// A mistake as it is told.
pub struct KnownMistake {
    pub code: &'static str,
    pub advice: String,
}

impl<F> Mistake<F> {
    pub fn known(&self) -> KnownMistake {
        KnownMistake { code: self.code, advice: self.advice.to_owned() }
    }
}

impl KnownMistake {
    /// Gives its name and its advice to its symptoms.
    pub fn name(&self, checks: &mut [Check], is_symptom: impl Fn(&str, &Finding) -> bool) {
        for Check { part, findings, .. } in checks {
            for finding in findings.iter_mut().filter(|finding| is_symptom(part, finding)) {
                finding.code = Code::named(self.code);
                finding.message = format!("{} The answers match a known mistake. {}", finding.message, self.advice);
            }
        }
    }
}
