//! The results folder: what is stored in it, and where.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::evidence::{Examination, Origin};
use crate::record::Containment;
use crate::submission::{Settings, Submission};
use crate::suite::Rules;
use crate::text::{self, Problem};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 * 1024 * 1024;

/// What a run of `grade` was given.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub suite: String,
    /// What `-a` takes to find the suite again.
    pub suite_argument: String,
    /// A copy, for when the suite's folder has gone.
    pub rules: Rules,
    pub seed: u32,
    pub containment: Containment,
    pub notices: Vec<String>,
    /// The class, in order.
    pub ids: Vec<String>,
}

impl Manifest {
    pub fn suite_for_students(&self) -> String {
        crate::suite::argument_for_students(&self.suite, &self.suite_argument)
    }
}

/// One submission's examination, written as soon as it is finished.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stored {
    pub id: String,
    /// Of everything that the examination depends on.
    pub fingerprint: String,
    pub origin: Origin,
    pub examination: Examination,
    #[serde(default)]
    pub tape: Taping,
}

/// What became of the tape that an examination was made from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Taping {
    /// The grader failed, or an earlier release kept none.
    #[default]
    None,
    TooLarge,
    /// With its digest.
    Kept(String),
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    /// Whom the journal names for the changes that are made here.
    pub marker: String,
}

impl Folder {
    pub fn at(path: &Path) -> Self {
        let named =
            ["TICTAC_MARKER", "USER", "USERNAME", "LOGNAME"].map(|name| std::env::var(name).unwrap_or_default());
        let marker = named.into_iter().find(|name| !name.trim().is_empty()).unwrap_or_else(|| "unnamed".to_owned());
        Self { path: path.to_owned(), marker }
    }

    pub fn marked_by(self, marker: &str) -> Self {
        Self { marker: marker.to_owned(), ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Keeps other runs out until the returned file is dropped, or this process ends in any way.
    pub fn lock(&self) -> Result<File, Problem> {
        let failed = |error: std::io::Error| Problem::unwritten(&self.path, error);
        fs::create_dir_all(&self.path).map_err(failed)?;
        let file =
            File::options().create(true).truncate(false).write(true).open(self.path.join(".lock")).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                Err(Problem::in_file(&self.path, "another tictac is working in this folder; wait for it to finish"))
            }
            Err(TryLockError::Error(error)) => Err(failed(error)),
        }
    }

    /// A file name for a submission's id, which may hold anything. Different ids give different names, in any letter case.
    pub fn key(id: &str) -> String {
        let plain: String = id
            .chars()
            .map(|c| if c.is_ascii_alphanumeric() || c == '_' { c.to_ascii_lowercase() } else { '-' })
            .take(60)
            .collect();
        // Windows keeps these names for devices.
        let is_device =
            ["con", "prn", "aux", "nul", "com", "lpt"].contains(&id.trim_end_matches(|c: char| c.is_ascii_digit()));
        let is_safe = plain == id && !id.is_empty() && !is_device && !id.starts_with('-');
        if is_safe {
            plain
        } else {
            format!("{}.{}", plain.trim_start_matches('-'), &text::hex(&Sha256::digest(id))[..8])
                .trim_start_matches('.')
                .replace('.', "+")
        }
    }

    /// The submission's files as they were graded.
    pub fn files_of(&self, id: &str) -> PathBuf {
        self.path.join("submissions").join(Self::key(id)).join("files")
    }

    fn examination_of(&self, id: &str) -> PathBuf {
        self.files_of(id).with_file_name("examination.json")
    }

    /// Where a TA puts a `tictac.yaml` for one submission.
    pub fn settings_path(&self, id: &str) -> PathBuf {
        self.files_of(id).with_file_name(Settings::FILE)
    }

    pub fn manifest(&self) -> Result<Option<Manifest>, Problem> {
        read(&self.path.join("run.json"))
    }

    /// For commands that need a run to have been made.
    pub fn graded(&self) -> Result<Manifest, Problem> {
        self.manifest()?.ok_or_else(|| {
            Problem::in_file(
                &self.path,
                "this is not a results folder: it has no run.json; make one with `tictac grade`",
            )
        })
    }

    /// For a run that has saved its manifest. Without this, it would go on into a new folder of the old name.
    pub fn ensure_in_place(&self) -> Result<(), Problem> {
        let cause = "the results folder was moved or deleted during the run; move it back, or give its new name";
        if self.path.join("run.json").exists() { Ok(()) } else { Err(Problem::in_file(&self.path, cause)) }
    }

    pub fn save_manifest(&self, manifest: &Manifest) -> Result<(), Problem> {
        write(&self.path.join("run.json"), manifest)
    }

    pub fn stored(&self, id: &str) -> Result<Option<Stored>, Problem> {
        read(&self.examination_of(id))
    }

    /// For a run that can examine the submission again, and so takes a damaged file for none.
    pub fn stored_intact(&self, id: &str) -> Result<Option<Stored>, Problem> {
        let path = self.examination_of(id);
        Ok(bytes_of(&path)?.and_then(|bytes| parse(&path, &bytes).ok()))
    }

    /// None until the submission has been graded.
    pub fn files_digest(&self, id: &str) -> Option<String> {
        Some(self.stored_intact(id).ok()??.origin.files_digest)
    }

    pub fn store(&self, stored: &Stored) -> Result<(), Problem> {
        write(&self.examination_of(&stored.id), stored)
    }

    /// The files as they were graded, with no repair made again. What cannot be read is left out.
    pub fn stored_files(&self, id: &str) -> BTreeMap<String, Vec<u8>> {
        let top = self.files_of(id);
        let files = walkdir::WalkDir::new(&top).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let read = |entry: walkdir::DirEntry| {
            let names: Option<Vec<&str>> =
                entry.path().strip_prefix(&top).ok()?.iter().map(|name| name.to_str()).collect();
            Some((names?.join("/"), text::read_bytes(entry.path(), MOST_BYTES).ok()?))
        };
        files.filter_map(read).collect()
    }

    /// Moves the files that were graded before to `earlier/N`, with a copy of what was made of them.
    fn set_files_aside(&self, id: &str) -> std::io::Result<()> {
        let top = self.files_of(id);
        let mut places = (1..).map(|count: u32| top.with_file_name("earlier").join(count.to_string()));
        let place = places.find(|place| !place.join("files").exists()).unwrap_or_default();
        fs::create_dir_all(&place)?;
        for name in ["examination.json", "tape.zip"].into_iter().filter(|name| top.with_file_name(name).exists()) {
            fs::copy(top.with_file_name(name), place.join(name))?;
        }
        fs::rename(&top, place.join("files"))
    }

    pub fn store_files(&self, submission: &Submission) -> Result<(), Problem> {
        let top = self.files_of(&submission.id);
        let store = || -> std::io::Result<()> {
            if top.exists() && self.stored_files(&submission.id) == submission.files {
                return Ok(());
            }
            // Files that were half written must never pass for an earlier submission.
            let draft = top.with_file_name("files.draft");
            if draft.exists() {
                fs::remove_dir_all(&draft)?;
            }
            fs::create_dir_all(&draft)?;
            for (name, content) in &submission.files {
                let path = draft.join(name);
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, content))?;
            }
            if top.exists() {
                self.set_files_aside(&submission.id)?;
            }
            fs::rename(&draft, &top)
        };
        store().map_err(|error| Problem::unwritten(&top, error))
    }
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Problem> {
    bytes_of(path)?.map(|bytes| parse(path, &bytes)).transpose()
}

fn bytes_of(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    path.exists().then(|| text::read_bytes(path, MOST_BYTES)).transpose()
}

fn parse<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T, Problem> {
    #[derive(Deserialize)]
    struct Nothing {}
    let damaged =
        |error: serde_json::Error| Problem::in_file(path, format!("is damaged ({error}); delete it, and grade again"));
    match serde_json::from_slice::<Versioned<Nothing>>(bytes).map_err(damaged)?.version {
        VERSION => serde_json::from_slice(bytes).map_err(damaged),
        other => Err(Problem::other_version(other, VERSION).of_file(path)),
    }
}

pub(super) fn write(path: &Path, content: &impl Serialize) -> Result<(), Problem> {
    let json = serde_json::to_vec(&Versioned { version: VERSION, content })
        .map_err(|error| Problem::in_file(path, error.to_string()))?;
    text::write_atomically(path, json)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_plain_and_distinct() {
        let keys = ["student-a", "Student-A", "student a", "../..", "", "con", "-rf x", "é"].map(Folder::key);
        assert_eq!(keys[0], "student-a");
        assert_eq!(keys.iter().collect::<std::collections::BTreeSet<_>>().len(), keys.len());
        assert!(
            keys.iter()
                .all(|key| key.starts_with(|c: char| c.is_ascii_alphanumeric()) && !key.contains(['/', '.', ' '])),
            "{keys:?}"
        );
    }
}
