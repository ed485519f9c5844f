//! Finds the submissions in a class, and reads one.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Submission;
use crate::text::{self, Problem};

const MOST_FILE_BYTES: u64 = 32 * 1024 * 1024;

pub struct Class {
    pub handins: Vec<Handin>,
    pub notices: Vec<String>,
}

/// A submission that has been found and not yet read.
pub struct Handin {
    pub id: String,
    path: PathBuf,
}

impl Class {
    pub fn read(folder: &Path) -> Result<Self, Problem> {
        let entries =
            std::fs::read_dir(folder).map_err(|error| Problem::in_file(folder, format!("cannot be read: {error}")))?;
        let mut handins = entries.flatten().map(|entry| Handin::at(&entry.path())).collect::<Result<Vec<_>, _>>()?;
        handins.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(Self { handins, notices: Vec::new() })
    }
}

impl Handin {
    /// One folder or file.
    pub fn at(path: &Path) -> Result<Self, Problem> {
        let whole = path.canonicalize().map_err(|error| Problem::in_file(path, format!("cannot be read: {error}")))?;
        Ok(Self { id: whole.file_name().unwrap_or_default().to_string_lossy().into_owned(), path: whole })
    }

    pub fn open(&self) -> Submission {
        let mut submission = Submission { id: self.id.clone(), ..Submission::default() };
        let top = if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(&self.path) };
        for entry in WalkDir::new(&self.path).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            let name = entry.path().strip_prefix(top).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
            match text::read_bytes(entry.path(), MOST_FILE_BYTES) {
                Ok(bytes) => drop(submission.files.insert(name, bytes)),
                Err(problem) => submission.unreadable = Some(problem.to_string()),
            }
        }
        submission
    }
}
