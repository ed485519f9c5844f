//! Measures and removes a folder that a program has had its way with.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use walkdir::{Metadata, WalkDir};

/// Charged for each file and folder at the least, so that empty ones are not free.
const ENTRY_COST: u64 = 4096;

/// A scratch folder and how far it may grow.
pub(super) struct Allowance<'a> {
    folder: &'a Path,
    ceiling: u64,
}

impl<'a> Allowance<'a> {
    pub fn starting_now(folder: &'a Path, growth: u64) -> Self {
        Self { folder, ceiling: size(folder).saturating_add(growth) }
    }

    /// `unlisted` counts files that were deleted but are still open.
    pub fn is_exceeded(&self, unlisted: u64) -> bool {
        size(self.folder).saturating_add(unlisted) > self.ceiling
    }
}

/// A folder that cannot be looked into could hold anything, so it counts as endless.
fn size(folder: &Path) -> u64 {
    let cost = |entry: Result<walkdir::DirEntry, walkdir::Error>| match entry.and_then(|entry| entry.metadata()) {
        Ok(metadata) => bytes_taken(&metadata).max(ENTRY_COST),
        Err(error) => match error.io_error().map(io::Error::kind) {
            Some(ErrorKind::PermissionDenied | ErrorKind::InvalidFilename) if cfg!(unix) => u64::MAX,
            _ => 0,
        },
    };
    WalkDir::new(folder).into_iter().map(cost).fold(0, u64::saturating_add)
}

#[cfg(unix)]
fn bytes_taken(metadata: &Metadata) -> u64 {
    metadata.len().max(walkdir::os::unix::MetadataExt::blocks(metadata) * 512)
}

#[cfg(not(unix))]
fn bytes_taken(metadata: &Metadata) -> u64 {
    metadata.len()
}

/// Removes a scratch folder whatever permissions were left in it, without following links. Drop its sessions first.
/// What cannot be removed is left behind, since no mark depends on it.
pub fn remove_scratch(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        unlock(folder);
        let _ = fs::remove_dir_all(folder);
    }
}

fn unlock(folder: &Path) {
    let mut locked = vec![folder.to_owned()];
    while let Some(path) = locked.pop() {
        if fs::symlink_metadata(&path).is_ok_and(|metadata| metadata.is_dir()) {
            #[cfg(unix)]
            let _ = fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
            locked.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()));
        }
    }
}
