//! The places where tools are installed.

use std::path::{Path, PathBuf};

use super::tool::ToolVersion;

pub fn resolved(path: PathBuf) -> Option<PathBuf> {
    // On Windows a canonical path has a prefix that compilers do not understand.
    if cfg!(windows) { path.is_file().then_some(path) } else { path.canonicalize().ok() }
}

pub fn executable(name: &str) -> String {
    format!("{name}{}", std::env::consts::EXE_SUFFIX)
}

pub fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn path_folders() -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).filter(|it| it.is_absolute()).collect()
}

/// Every program of this name on `PATH`, in its order.
pub fn on_path(name: &str) -> impl Iterator<Item = PathBuf> {
    which::which_all(name).into_iter().flatten()
}

/// The version in a name that is a prefix and then numbers alone, such as `g++-14` or `3.13.0`.
pub fn numbered(path: &Path, prefix: &str) -> Option<ToolVersion> {
    let number = path.file_name()?.to_str()?.trim_end_matches(".exe").strip_prefix(prefix)?;
    number.chars().all(|c| c.is_ascii_digit() || c == '.').then(|| ToolVersion::parse(number))?
}

/// Keeps the first name of each file.
pub fn distinct(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut seen = std::collections::BTreeSet::new();
    paths.into_iter().filter(|path| resolved(path.clone()).is_some_and(|real| seen.insert(real))).collect()
}

/// A conda environment keeps the libraries of all its programs at its top.
pub fn environment_of(program: &Path) -> Vec<PathBuf> {
    program.ancestors().filter(|folder| folder.join("conda-meta").is_dir()).take(1).map(Path::to_owned).collect()
}

/// The subfolder with the highest version number.
pub fn newest(folder: &Path) -> Option<PathBuf> {
    let version = |path: &PathBuf| -> Vec<u32> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.split(['.', '-']).map_while(|piece| piece.parse().ok()).collect()
    };
    entries_of(folder).into_iter().filter(|path| !version(path).is_empty()).max_by_key(version)
}
