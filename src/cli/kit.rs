//! Finds the suite and the work where `check` is not told them.

use std::path::{Path, PathBuf};

use crate::submission::KIT_FILE;
use crate::text::Problem;

/// A folder with one suite under `cases`: a kit, or a repository into which an instructor has put a suite.
pub struct Kit {
    top: PathBuf,
    suite: PathBuf,
}

impl Kit {
    /// In the work's folder or the current one, above either, or just inside either.
    pub fn near(work: Option<&Path>) -> Option<Self> {
        let starts: Vec<PathBuf> =
            work.into_iter().chain([Path::new(".")]).filter_map(|path| path.canonicalize().ok()).collect();
        let above = starts.iter().flat_map(|start| start.ancestors()).map(Path::to_owned);
        let inside = starts.iter().flat_map(|start| folders_in(start)).filter(|folder| folder.join(KIT_FILE).is_file());
        above.chain(inside).find_map(Self::at)
    }

    fn at(top: PathBuf) -> Option<Self> {
        let mut suites =
            folders_in(&top.join("cases")).into_iter().filter(|folder| folder.join("suite.yaml").is_file());
        let is_meant = [KIT_FILE, ".git"].iter().any(|name| top.join(name).exists());
        Some(Self { suite: suites.next().filter(|_| is_meant && suites.next().is_none())?, top })
    }

    /// Whether `publish` wrote it, and so may have left cases out.
    pub fn is_published(&self) -> bool {
        self.top.join(KIT_FILE).is_file()
    }

    /// Whether `-a` with this word means the kit's suite.
    pub fn answers_to(&self, word: &str) -> bool {
        let is_named = Path::new(word.strip_prefix("cases/").unwrap_or(word)).as_os_str()
            == self.suite.file_name().unwrap_or_default();
        self.is_published() && (is_named || Path::new(word).canonicalize().is_ok_and(|path| path == self.suite))
    }

    /// What `-a` takes from the current folder.
    pub fn argument(&self) -> String {
        let path = from_here(&self.suite).display().to_string().replace('\\', "/");
        if path.contains('/') { path } else { format!("./{path}") }
    }

    /// A repository is handed in whole, wherever in it the student stands.
    pub fn work(&self) -> PathBuf {
        let is_inside = Path::new(".").canonicalize().is_ok_and(|here| here.starts_with(&self.top));
        if is_inside && self.top.join(".git").exists() { from_here(&self.top) } else { ".".into() }
    }
}

pub fn not_found() -> Problem {
    Problem::new("name the suite, as in `tictac check . -a opps`, or run this inside the kit that your course gave out")
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect();
    folders.sort();
    folders
}

fn from_here(path: &Path) -> PathBuf {
    let relative = Path::new(".").canonicalize().ok().and_then(|here| pathdiff::diff_paths(path, here));
    relative
        .map_or_else(|| path.to_owned(), |relative| if relative.as_os_str().is_empty() { ".".into() } else { relative })
}
