//! Why a build gave no program, and whose fault that is.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::evidence::{Code, Finding};
use crate::process::Finished;
use crate::record::{Ending, Limit};

static BREAKDOWN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("internal compiler error|signal terminated program|No space left on device|the compiler gave up")
        .expect("a valid pattern")
});

/// Why there is no program.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unbuilt {
    /// The student's fault.
    Broken(Finding),
    /// It may be right on its author's machine.
    Foreign(Finding),
    /// This machine lacks the toolchain.
    NoTool(String),
}

impl Unbuilt {
    /// Excuses a refusal whose words show that the source needs something which this machine lacks.
    pub fn excused(self, signs: &Regex, name: &str, need: &str) -> Self {
        self.excused_if(|said| signs.is_match(said), name, need)
    }

    pub fn excused_if(self, is_a_sign: impl Fn(&str) -> bool, name: &str, need: &str) -> Self {
        match self {
            Self::Broken(finding) if finding.output.as_deref().is_some_and(is_a_sign) => {
                let message = format!("{name} needs {need} that this machine lacks. It may build on its author's.");
                Self::Foreign(Finding { code: Code::NeedsAnotherPlatform, message, ..finding })
            }
            other => other,
        }
    }
}

/// What a build step that did not succeed says about the submission.
pub fn failure(finished: &Finished, name: &str) -> Option<Unbuilt> {
    let said = format!("{}\n{}", finished.stdout.trim(), finished.stderr.trim());
    let said = crate::text::clip_lines(said.trim(), 24, 2);
    match finished.ending {
        Ending::Exited(0) => None,
        Ending::Exceeded(limit) => Some(Unbuilt::Broken(over_limit(limit).quoting(said))),
        Ending::Signalled(_) => Some(compiler_failed(name, &said)),
        Ending::Exited(_) => Some(rejected(name, &said)),
    }
}

/// A compiler's refusal, unless its words show that the compiler itself broke down.
pub fn rejected(name: &str, said: &str) -> Unbuilt {
    if BREAKDOWN.is_match(said) {
        return compiler_failed(name, said);
    }
    let message = format!("{name} does not compile. Start with the first error: the rest often follow from it.");
    Unbuilt::Broken(Finding::new(Code::DoesNotCompile, message).quoting(said))
}

fn compiler_failed(name: &str, said: &str) -> Unbuilt {
    let message = format!("The compiler broke down on {name}, which may be no fault in the source.");
    Unbuilt::Foreign(Finding::new(Code::CompilerFailed, message).quoting(said))
}

pub fn over_limit(limit: Limit) -> Finding {
    Finding::new(
        Code::Named(format!("build-{}", Code::for_passing(limit))),
        format!("The build was stopped for passing its limit on {limit}."),
    )
}
