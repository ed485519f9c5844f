//! Bounded reads and atomic writes, with errors that name the file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{Problem, decode};

/// The name of a file that is being written begins so, and has six random letters after that.
const DRAFT: &str = ".draft-";

/// Reads a whole file, refusing one of more than `limit` bytes without reading it all.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    if path.is_dir() {
        return Err(Problem::in_file(path, "this is a folder, and a file is needed"));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes))
        .map_err(|error| Problem::in_file(path, format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > limit {
        return Err(Problem::in_file(path, format!("the file is larger than the limit of {} KB", limit / 1024)));
    }
    Ok(bytes)
}

/// Like [`read_bytes`], then decoded.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Problem> {
    Ok(decode(&read_bytes(path, limit)?).0)
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old content whole.
pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Problem> {
    let write = || -> std::io::Result<()> {
        // Renaming over a device or a pipe would replace it.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fs::write(path, content.as_ref());
        }
        // A link stays a link, and the file behind it changes.
        let path = &if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        remove_abandoned_drafts(folder);
        // Opened by us, so that it gets the user's usual permissions and not a temporary file's.
        let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |name| File::create_new(name))?;
        // Some network drives have no locks, and there no draft is ever taken for abandoned.
        let _ = draft.as_file().try_lock();
        draft.write_all(content.as_ref())?;
        if let Ok(old) = fs::metadata(path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_data()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| Problem::unwritten(path, error))
}

/// A draft is locked for as long as its writer lives. Each folder is swept once, before this process first writes there.
fn remove_abandoned_drafts(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let entries = swept.insert(folder.to_owned()).then(|| fs::read_dir(folder).ok()).flatten();
    for entry in entries.into_iter().flatten().flatten() {
        let is_draft =
            entry.file_name().to_str().and_then(|name| name.strip_prefix(DRAFT)).is_some_and(|rest| rest.len() == 6);
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft && is_file && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn a_dead_writers_draft_is_removed_and_a_live_ones_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let files = [".draft-dead00", ".draft-alive0", ".draft-of-my-essay"].map(|name| folder.path().join(name));
        let open = files.each_ref().map(|path| std::fs::File::create(path).unwrap());
        open[1].lock().unwrap();
        super::write_atomically(&folder.path().join("marks.csv"), "new").unwrap();
        assert_eq!(files.map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn a_write_goes_through_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (shared, link) = (folder.path().join("shared"), folder.path().join("link"));
        std::fs::write(&shared, "old").unwrap();
        std::os::unix::fs::symlink(&shared, &link).unwrap();
        super::write_atomically(&link, "new").unwrap();
        assert!(link.is_symlink() && std::fs::read(&shared).unwrap() == b"new");
    }
}
