//! Judges a class again from its tapes, under today's judges and the suite as it now is. Nothing is built or run.

use super::folder::{Folder, Manifest, Stored};
use super::schedule::{surviving_panics, tas_settings};
use super::tapes;
use crate::assignment::{Exam, Examiner};
use crate::evidence::{Code, Examination};
use crate::process::parallel;
use crate::submission::Submission;
use crate::tape::Tape;
use crate::text::Problem;

/// A submission that cannot be judged again without being run. Its stored result stands.
pub struct NeedsRun {
    pub id: String,
    pub why: String,
}

pub fn rejudge(folder: &Folder, manifest: &Manifest, exam: &Exam) -> Result<Vec<NeedsRun>, Problem> {
    let rejudge_one = |id: &String| {
        let needs_run = |why: String| Ok::<_, Problem>(Some(NeedsRun { id: id.clone(), why }));
        let Some(stored) = folder.stored_intact(id)? else { return needs_run("it has no stored result".to_owned()) };
        match from_tape(folder, manifest, exam, &stored) {
            Ok(examination) if examination == stored.examination => Ok(None),
            // The fingerprint is that of the suite which gave the old result, and would let `grade` keep this one for it.
            Ok(examination) => {
                folder.store(&Stored { examination, fingerprint: String::new(), ..stored }).map(|()| None)
            }
            Err(why) => needs_run(why),
        }
    };
    Ok(parallel::map(&manifest.ids, parallel::cores(), rejudge_one)?.into_iter().flatten().collect())
}

/// The error says why the tape no longer speaks for the submission.
fn from_tape(folder: &Folder, manifest: &Manifest, exam: &Exam, stored: &Stored) -> Result<Examination, String> {
    let (then, takes) = tapes::read(folder, stored)?;
    let (id, files) = (stored.id.clone(), folder.stored_files(&stored.id));
    let mut submission = Submission { id, files, origin: stored.origin.clone(), unreadable: then.unreadable.clone() };
    let now = tapes::conditions(folder, &exam.suite, &submission, then.proves);
    let changes = [
        (now.files != then.files, "its stored files have changed"),
        (now.settings != then.settings, "its tictac.yaml has changed"),
        (now.suite != then.suite, "the suite's limits or provided classes have changed"),
    ];
    if let Some((_, change)) = changes.iter().find(|(has_changed, _)| *has_changed) {
        return Err((*change).to_owned());
    }
    let settings = tas_settings(folder, &mut submission);
    let mut examiner = Examiner::new(exam, manifest.containment, Vec::new());
    examiner.proves = then.proves;
    let examine = || examiner.examine(&submission, settings.as_ref(), &Tape::replaying(takes));
    let examination = surviving_panics(&exam.suite.rules, examine).map_err(|fault| fault.to_string())?;
    let mut findings = examination.checks.iter().flat_map(|check| &check.findings);
    match findings.find(|finding| finding.code == Code::GraderFault) {
        Some(fault) => Err(format!("the grader failed on its tape: {}", fault.message.trim_end_matches('.'))),
        None => Ok(examination),
    }
}
