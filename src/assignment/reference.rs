//! The instructor's own solution, and whether it is right by the suite's rules.

use std::path::{Path, PathBuf};

use super::exam::Exam;
use super::examiner::Examiner;
use crate::drive::Fault;
use crate::evidence::{Check, Examination, Verdict};
use crate::process;
use crate::submission::{Invocation, Submission};
use crate::suite::{Case, Setting};
use crate::tape::Tape;

/// A search for the settings that reconcile tries so many cases, and changes so many keys.
const MOST_CASES: usize = 16;
const MOST_SETTINGS: usize = 4;

pub enum ModelAnswer {
    /// A program that is ready to run.
    Command(Invocation),
    /// Work as a student would hand it in.
    Submission(Box<Submission>),
}

/// Why a model answer cannot stand for a suite.
pub struct Shortfall {
    /// Never empty.
    pub unpassed: Vec<Check>,
    /// The changes to `suite.yaml` under which it passes, if any were found.
    pub reconciling: Vec<Setting>,
}

struct Trial {
    exam: Exam,
    /// The text of `suite.yaml`.
    rules: String,
    examination: Examination,
    unpassed: Vec<Check>,
}

impl ModelAnswer {
    /// The submission that `text` names from a folder. A file that can be run as it is counts as a command.
    pub fn submission_in(folder: &Path, text: &str, exam: &Exam) -> Option<PathBuf> {
        let path = folder.join(text.trim());
        (path.exists() && (exam.assignment.console().is_none() || which::which(&path).is_err())).then_some(path)
    }

    /// Judges it with every answer from the engine, since the snapshots are what is in question.
    pub fn shortfall(&self, exam: &Exam, rules: &str) -> Result<Option<Shortfall>, Fault> {
        let cases: Vec<Case> = exam.suite.cases.iter().filter(|case| case.is_scored).cloned().collect();
        let Some(first) = self.trial(exam, rules, &cases)?.filter(|trial| !trial.unpassed.is_empty()) else {
            return Ok(None);
        };
        let is_failed = |case: &Case| first.unpassed.iter().any(|check| check.case.as_ref() == Some(&case.name));
        let (failed, passed): (Vec<Case>, Vec<Case>) =
            cases.into_iter().filter(|case| !exam.assignment.is_costly(case)).partition(is_failed);
        let spread = |cases: Vec<Case>| {
            let step = cases.len().div_ceil(MOST_CASES / 2).max(1);
            cases.into_iter().step_by(step)
        };
        let sample: Vec<Case> = spread(failed).chain(spread(passed)).collect();
        Ok(Some(Shortfall { reconciling: self.reconcile(exam, rules, &sample)?, unpassed: first.unpassed }))
    }

    /// Takes the setting that helps most, again and again, until nothing fails or none helps.
    fn reconcile(&self, exam: &Exam, rules: &str, cases: &[Case]) -> Result<Vec<Setting>, Fault> {
        let (mut current, mut settings) = (self.trial(exam, rules, cases)?, Vec::new());
        while let Some(last) = current.take().filter(|_| settings.len() < MOST_SETTINGS) {
            let mut best: Option<(Setting, Trial)> = None;
            for setting in last.exam.assignment.rival_settings(&last.examination) {
                let Ok(changed) = setting.applied_to(&last.rules) else { continue };
                match self.trial(exam, &changed, cases)? {
                    Some(trial) if trial.unpassed.is_empty() => return Ok([settings, vec![setting]].concat()),
                    Some(trial)
                        if trial.unpassed.len() < best.as_ref().map_or(&last, |(_, best)| best).unpassed.len() =>
                    {
                        best = Some((setting, trial))
                    }
                    _ => {}
                }
            }
            current = best.map(|(setting, trial)| {
                settings.push(setting);
                trial
            });
        }
        Ok(Vec::new())
    }

    /// None where the rules cannot be, or leave no case.
    fn trial(&self, exam: &Exam, rules: &str, cases: &[Case]) -> Result<Option<Trial>, Fault> {
        let Some(exam) = Exam::by_the_rules(&exam.suite, rules, cases)
            .ok()
            .filter(|exam| exam.suite.scored_cases().next().is_some())
        else {
            return Ok(None);
        };
        let (examination, unseen) = match (self, exam.assignment.console()) {
            (Self::Command(invocation), Some(game)) => (
                Examiner::trusting(&exam).examine_command(game, invocation.clone(), false)?,
                game.parts_needing_source(),
            ),
            (Self::Command(_), None) => return Ok(None),
            (Self::Submission(work), _) => (
                Examiner::new(&exam, process::best_containment(), Vec::new()).examine(work, None, &Tape::off())?,
                &[][..],
            ),
        };
        let is_excused = |check: &Check| {
            let is_bonus = exam.suite.rules.part(&check.part).is_some_and(|rule| rule.bonus);
            check.passed() || unseen.contains(&check.part.as_str()) || is_bonus && check.verdict == Verdict::Absent
        };
        let unpassed = examination.checks.iter().filter(|check| !is_excused(check)).cloned().collect();
        Ok(Some(Trial { exam, rules: rules.to_owned(), examination, unpassed }))
    }
}
