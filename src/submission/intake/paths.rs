//! What a file's name says about it, and how a name is made safe to join under a folder.

use crate::submission::Language;

const MOST_NAME_BYTES: usize = 200;
const MOST_PATH_BYTES: usize = 600;

const CLUTTER_FOLDERS: [&str; 21] = [
    "__MACOSX",
    ".git",
    ".svn",
    ".hg",
    ".history",
    ".ipynb_checkpoints",
    ".idea",
    ".vs",
    ".vscode",
    ".gradle",
    ".venv",
    "__pycache__",
    "node_modules",
    "site-packages",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
    ".metadata",
    "CMakeFiles",
    "cmake-build-debug",
    "cmake-build-release",
];
const CLUTTER_FILES: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];
const ARCHIVES: [&str; 13] = [
    ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".zip", ".zipx", ".tgz", ".tar", ".gz", ".rar", ".7z", ".bz2", ".xz",
];

pub fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn extension(path: &str) -> String {
    name(path).rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// The start of a path that is an editor's or a system's leaving, and no part of anyone's work.
pub fn clutter(path: &str) -> Option<&str> {
    let mut end = 0;
    path.split_inclusive('/').find_map(|piece| {
        end += piece.len();
        let is_file = CLUTTER_FILES.contains(&piece) || piece.starts_with("._");
        piece.strip_suffix('/').map_or(is_file, |folder| CLUTTER_FOLDERS.contains(&folder)).then(|| &path[..end])
    })
}

/// An archive's path without its extension.
pub fn archive_stem(path: &str) -> Option<&str> {
    let lower = path.to_ascii_lowercase();
    ARCHIVES.iter().find_map(|ending| lower.strip_suffix(ending)).map(|stem| &path[..stem.len()])
}

/// `Main.java` for `Main.java.txt`, as Notepad and some LMSs save it.
pub fn without_txt(path: &str) -> Option<&str> {
    path.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| extension(path) == "txt" && Language::of(stem).is_some())
}

pub fn is_notebook(path: &str) -> bool {
    extension(path) == "ipynb"
}

pub fn is_source(path: &str) -> bool {
    Language::of(path).is_some() || is_notebook(path) || without_txt(path).is_some()
}

pub fn may_hold_program(path: &str) -> bool {
    is_source(path) || archive_stem(path).is_some() || extension(path) == "jar"
}

/// A relative path that stays under its folder on any system, or why there is none.
pub fn safe(path: &str) -> Result<String, &'static str> {
    let has_drive = matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
    if path.starts_with('/') || has_drive || path.split('/').any(|piece| piece == "..") {
        return Err("its path leads outside the submission");
    }
    let pieces: Vec<String> = path.split('/').filter(|piece| !["", "."].contains(piece)).map(portable).collect();
    if path.len() > MOST_PATH_BYTES || pieces.iter().any(|piece| piece.len() > MOST_NAME_BYTES) {
        return Err("its name is too long");
    }
    (!pieces.is_empty()).then(|| pieces.join("/")).ok_or("it has no name")
}

/// Windows drops a name's last dots and spaces, and takes some names for devices.
fn portable(piece: &str) -> String {
    let piece = piece.replace(|c: char| c.is_control() || "\\:*?\"<>|".contains(c), "_");
    let (trimmed, stem) = (piece.trim_end_matches(['.', ' ']), piece.split('.').next().unwrap_or_default());
    let devices = ["con", "prn", "aux", "nul", "com", "lpt"];
    let is_device = cfg!(windows) && devices.contains(&stem.to_lowercase().trim_end_matches(char::is_numeric));
    if trimmed.is_empty() || is_device { format!("_{trimmed}") } else { trimmed.to_owned() }
}

/// The folder that holds every one of the paths, with its slash.
pub fn wrapper<'a>(mut paths: impl Iterator<Item = &'a str>) -> Option<String> {
    let top = format!("{}/", paths.next()?.split_once('/')?.0);
    paths.all(|path| path.starts_with(&top)).then_some(top)
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn a_safe_path_stays_under_its_folder(path in r"(\.\.|[./\\: a\x00é]|C:){0,10}") {
            if let Ok(safe) = safe(&path) {
                prop_assert!(Path::new(&safe).components().all(|piece| matches!(piece, Component::Normal(_))));
                prop_assert!(!safe.contains(['\\', ':', '\0']) && safe.split('/').all(|piece| !piece.ends_with('.')));
            }
        }
    }
}
