//! Examines a class in parallel. Each result is stored as it comes, so the same command resumes after any interruption.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::folder::{Folder, Stored, Taping};
use super::tapes;
use crate::assignment::{Examiner, throughout};
use crate::evidence::{Code, Examination, Finding, Verdict};
use crate::process::{Budget, parallel};
use crate::submission::{Class, Handin, Language, Settings, Submission};
use crate::suite::Rules;
use crate::tape::{self, Fault, Tape};
use crate::text::{self, Problem};

/// What has happened to one submission.
pub enum Event {
    Started,
    /// It is to be tried again alone.
    PutOff,
    Examined,
    /// Nothing has changed since it was last examined.
    Reused,
    /// The grader failed on it. An earlier result, if there is one, stands.
    Faulted,
}

#[derive(Debug, thiserror::Error)]
pub enum Stopped {
    #[error("interrupted")]
    Interrupted,
    /// The results folder could not be read or written.
    #[error(transparent)]
    Storage(#[from] Problem),
}

/// A seed that no student can know beforehand, and that the same class always gives. Zero is the public one.
pub fn seed_for(class: &Class) -> u32 {
    let mut hash = Sha256::new();
    class.handins.iter().for_each(|handin| hash.update(&handin.id));
    class.handins.iter().take(4).for_each(|handin| hash.update(handin.open().fingerprint()));
    let digest = hash.finalize();
    u32::from_be_bytes([0, digest[0], digest[1], digest[2]]).max(1)
}

pub fn grade_class(
    examiner: &Examiner,
    class: &Class,
    folder: &Folder,
    jobs: usize,
    tell: &(dyn Fn(&str, Event) + Sync),
) -> Result<(), Stopped> {
    let grader = std::env::current_exe().and_then(std::fs::read).map(|bytes| text::hex(&Sha256::digest(bytes))).ok();
    let setting = format!(
        "{} {grader:?} {} {} {}",
        env!("CARGO_PKG_VERSION"),
        examiner.exam.suite.fingerprint(),
        examiner.workshop.confines.containment,
        examiner.proves
    );
    let worker = Worker { examiner, folder, setting, tell };
    let first_try = |handin: &Handin| {
        let budget = examiner.budget();
        Ok::<_, Stopped>((!worker.grade(handin, &budget, false)?).then_some(budget))
    };
    let left_over = parallel::map(&class.handins, jobs, first_try)?;
    let mut crowded_out = class.handins.iter().zip(left_over).filter_map(|(handin, budget)| Some((handin, budget?)));
    crowded_out.try_for_each(|(handin, budget)| worker.grade(handin, &budget, true).map(drop))?;
    Ok(folder.ensure_in_place()?)
}

struct Worker<'a> {
    examiner: &'a Examiner<'a>,
    folder: &'a Folder,
    /// Everything but the submission that an examination depends on.
    setting: String,
    tell: &'a (dyn Fn(&str, Event) + Sync),
}

impl Worker<'_> {
    /// False where the machine's load may have ended a program, so that it must be tried again alone.
    fn grade(&self, handin: &Handin, budget: &Arc<Budget>, is_alone: bool) -> Result<bool, Stopped> {
        if crate::process::interrupted() {
            return Err(Stopped::Interrupted);
        }
        let mut submission = handin.open();
        submission.complete_from(|| Handin::at(&self.folder.files_of(&handin.id)).ok().map(|earlier| earlier.open()));
        let settings = tas_settings(self.folder, &mut submission);
        let tools =
            self.examiner.workshop.tools.fingerprint(submission.files.keys().filter_map(|path| Language::of(path)));
        let fingerprint =
            text::hex(&Sha256::digest(format!("{} {tools} {} {settings:?}", self.setting, submission.fingerprint())));
        let earlier =
            self.folder.stored_intact(&submission.id)?.filter(|stored| !stored.examination.has(Verdict::Error));
        if let Some(stored) =
            earlier.as_ref().filter(|stored| stored.fingerprint == fingerprint && !tapes::is_lost(self.folder, stored))
        {
            if stored.origin != submission.origin {
                self.folder.store(&Stored { origin: submission.origin, ..stored.clone() })?;
            }
            (self.tell)(&handin.id, Event::Reused);
            return Ok(true);
        }

        (self.tell)(&handin.id, Event::Started);
        let (casualties, tape) = (crate::process::ended_by_load(), Tape::blank(tape::MOST_BYTES));
        let examined = surviving_panics(&self.examiner.exam.suite.rules, || {
            self.examiner.examine_within(budget, &submission, settings.as_ref(), &tape)
        });
        let examination = examined.ok().filter(|_| !crate::process::interrupted()).ok_or(Stopped::Interrupted)?;
        // Not only those that became findings: one while the dialect was learnt can change every verdict.
        if !is_alone && crate::process::ended_by_load() > casualties && !budget.has_run_out() {
            (self.tell)(&handin.id, Event::PutOff);
            return Ok(false);
        }
        self.folder.ensure_in_place()?;
        let event = if examination.has(Verdict::Error) { Event::Faulted } else { Event::Examined };
        let (id, origin) = (submission.id.clone(), submission.origin.clone());
        self.store(&submission, Stored { id, fingerprint, origin, examination, tape: Taping::None }, tape, earlier)?;
        (self.tell)(&handin.id, event);
        Ok(true)
    }

    /// Where the grader has failed, an earlier result stands.
    fn store(
        &self,
        submission: &Submission,
        mut new: Stored,
        tape: Tape,
        earlier: Option<Stored>,
    ) -> Result<(), Problem> {
        let errors = new.examination.checks.iter().filter(|check| check.verdict == Verdict::Error);
        let faults: Vec<&Finding> = errors.flat_map(|check| &check.findings).collect();
        if let (Some(fault), Some(mut stored)) = (faults.first(), earlier) {
            stored.origin.flags.retain(|flag| !flag.starts_with(KEPT));
            stored.origin.flags.push(format!("{KEPT} {}", fault.message));
            return self.folder.store(&stored);
        }
        self.folder.store_files(submission)?;
        if faults.iter().all(|fault| fault.code == Code::UnusableCase) {
            let conditions =
                tapes::conditions(self.folder, &self.examiner.exam.suite, submission, self.examiner.proves);
            new.tape = tapes::store(self.folder, &submission.id, conditions, tape)?;
        }
        self.folder.store(&new)
    }
}

const KEPT: &str = "This result is from an earlier run, because the latest one failed:";

/// The TA's settings for a submission. A mistake in them sends that submission, and no other, to review.
pub(super) fn tas_settings(folder: &Folder, submission: &mut Submission) -> Option<Settings> {
    let path = folder.settings_path(&submission.id);
    let settings = path.exists().then(|| Settings::read(&path))?;
    settings.map_err(|problem| submission.unreadable.get_or_insert_with(|| problem.to_string())).ok()
}

/// A bug that one submission brings out would otherwise stop the class at the same place on every run.
pub(super) fn surviving_panics(
    rules: &Rules,
    examine: impl FnOnce() -> Result<Examination, Fault>,
) -> Result<Examination, Fault> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(examine)).unwrap_or_else(|_| {
        let finding = Finding::new(Code::GraderFault, "A bug in tictac stopped the grading of this submission.");
        Ok(throughout(rules, Verdict::Error, finding))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::Source;

    #[test]
    fn a_panic_is_an_error_in_every_part() {
        let rules = Source::built_in("classic").unwrap().read_rules(Rules::parse).unwrap();
        let examination = surviving_panics(&rules, || panic!("a bug")).unwrap();
        assert_eq!(examination.checks.iter().map(|check| check.verdict).collect::<Vec<_>>(), [Verdict::Error; 3]);
    }
}
