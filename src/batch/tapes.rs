//! Each submission's tape, in the results folder.

use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::folder::{Folder, Stored, Taping};
use crate::submission::{Settings, Submission};
use crate::suite::Suite;
use crate::tape::{self, Conditions, Take, Tape};
use crate::text::{self, Problem};

fn path(folder: &Folder, id: &str) -> PathBuf {
    folder.files_of(id).with_file_name("tape.zip")
}

fn digest(content: impl AsRef<[u8]>) -> String {
    text::hex(&Sha256::digest(content))
}

/// What a submission's programs are about to be run under.
pub fn conditions(folder: &Folder, suite: &Suite, submission: &Submission, proves: bool) -> Conditions {
    let settings = text::read_bytes(&folder.settings_path(&submission.id), Settings::MOST_BYTES as u64);
    Conditions {
        files: submission.fingerprint(),
        settings: settings.map(digest).unwrap_or_default(),
        suite: suite.conditions(),
        unreadable: submission.unreadable.clone(),
        proves,
    }
}

pub fn store(folder: &Folder, id: &str, conditions: Conditions, tape: Tape) -> Result<Taping, Problem> {
    let path = path(folder, id);
    let Some(takes) = tape.into_takes() else {
        // An earlier tape would only mislead, and nothing depends on its going.
        let _ = std::fs::remove_file(&path);
        return Ok(Taping::TooLarge);
    };
    let bytes = tape::write(conditions, takes).map_err(|error| Problem::unwritten(&path, error))?;
    // A tape that a crash cuts short no longer has its digest, so it need not wait for the disk.
    std::fs::write(&path, &bytes).map_err(|error| Problem::unwritten(&path, error))?;
    Ok(Taping::Kept(digest(bytes)))
}

/// The error says why a submission has no tape that can be used.
fn bytes(folder: &Folder, stored: &Stored) -> Result<Vec<u8>, String> {
    let expected = match &stored.tape {
        Taping::Kept(digest) => digest,
        Taping::None => return Err("it was graded without a tape".to_owned()),
        Taping::TooLarge => return Err(format!("its tape passed the limit of {} MB", tape::MOST_BYTES >> 20)),
    };
    let bytes = text::read_bytes(&path(folder, &stored.id), 2 * tape::MOST_BYTES).map_err(|_| "its tape is missing")?;
    if digest(&bytes) == *expected { Ok(bytes) } else { Err("its tape is damaged".to_owned()) }
}

/// Whether running the submission again would give it a tape that it now lacks.
pub fn is_lost(folder: &Folder, stored: &Stored) -> bool {
    stored.tape != Taping::TooLarge && bytes(folder, stored).is_err()
}

pub fn read(folder: &Folder, stored: &Stored) -> Result<(Conditions, Vec<Take>), String> {
    tape::read(&bytes(folder, stored)?).map_err(|problem| problem.to_string())
}
