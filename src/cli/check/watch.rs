//! `check --watch`: the edit loop.

use std::time::Duration;

use super::checker::Checker;
use crate::cli::answer::{tell, warn};
use crate::cli::exit::{Failure, Outcome};
use crate::evidence::SubmissionResult;
use crate::process;
use crate::report::changes::{self, Outcomes};
use crate::submission::Submission;
use crate::text::counted;

const POLL: Duration = Duration::from_millis(300);
/// Enough to tell whether a change has helped, and few enough to tell it soon.
const MOST_TRIED_FIRST: usize = 4;

/// Ends only when it is interrupted.
pub fn run(checker: &Checker) -> Outcome {
    let (mut submission, mut known) = (checker.read()?, Outcomes::default());
    let mut last: Option<SubmissionResult> = None;
    loop {
        let checked = last
            .iter()
            .try_for_each(|last| try_failed(checker, &submission, last))
            .and_then(|()| checker.check(&submission));
        match checked {
            Ok((_, result)) => {
                let change = known.update(&result);
                tell(&last.as_ref().map(|_| format!("\n{change}")).unwrap_or_default());
                last = Some(result).filter(changes::has_cases).or(last).or(Some(SubmissionResult::default()));
            }
            // The next save may mend it.
            Err(Failure::Input(problem)) => warn(&problem.to_string()),
            Err(failure) => return Err(failure),
        }
        tell("\nWaiting for a save. Ctrl-C stops.\n");
        submission = next_save(checker, &submission)?;
        tell(&format!("\n{}\n", "─".repeat(60)));
    }
}

fn try_failed(checker: &Checker, submission: &Submission, last: &SubmissionResult) -> Result<(), Failure> {
    let failed: Vec<&str> = changes::failed_cases(last).into_iter().take(MOST_TRIED_FIRST).collect();
    if failed.is_empty() {
        return Ok(());
    }
    let result = checker.try_cases(submission, &failed)?;
    if changes::has_cases(&result) {
        let passing = failed.len() - changes::failed_cases(&result).len().min(failed.len());
        tell(&format!(
            "Tried first, {} that had failed: {passing} right now. Checking the rest.\n\n",
            counted(failed.len(), "case")
        ));
    }
    Ok(())
}

/// An editor may save in several steps, so the files must be the same at two looks.
fn next_save(checker: &Checker, checked: &Submission) -> Result<Submission, Failure> {
    let (checked, mut seen) = (checked.fingerprint(), None);
    while !process::interrupted() {
        std::thread::sleep(POLL);
        let Ok(now) = checker.read() else { continue };
        let fingerprint = now.fingerprint();
        if fingerprint != checked && seen.as_ref() == Some(&fingerprint) {
            return Ok(now);
        }
        seen = Some(fingerprint);
    }
    Err(Failure::Interrupted)
}
