//! Where a suite's files are: in a folder, or inside the binary.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::{Setting, snapshot};
use crate::game::{Position, board_file};
use crate::text::{self, Problem};

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");

const MOST_CASE_BYTES: u64 = 256 * 1024;
const MOST_SNAPSHOT_BYTES: u64 = 16 * 1024 * 1024;
const MOST_FILES: usize = 10_000;

#[derive(Clone, Debug)]
pub enum Source {
    BuiltIn(&'static str),
    Folder { cases: PathBuf, snapshots: PathBuf },
}

impl Source {
    /// A name means `./cases/NAME` where that holds a suite, else the built-in one. A path is a suite's folder.
    pub fn find(wanted: &str) -> Result<(String, Self), Problem> {
        let is_path = wanted.contains(['/', '\\']) || wanted == ".";
        let folder = if is_path {
            PathBuf::from(wanted.strip_suffix("suite.yaml").unwrap_or(wanted))
        } else {
            Path::new("cases").join(wanted)
        };
        if !folder.join("suite.yaml").is_file() {
            let inside = std::fs::read_dir(Path::new(wanted).join("cases")).into_iter().flatten().flatten();
            let inner = inside.map(|entry| entry.path()).filter(|suite| suite.join("suite.yaml").is_file()).min();
            if let Some(inner) = inner.filter(|_| Self::built_in(wanted).is_err()) {
                return Err(Problem::in_file(
                    wanted.as_ref(),
                    format!("this is not a suite, and {} is", inner.display()),
                ));
            }
            if is_path {
                return Err(Problem::in_file(
                    &folder,
                    "there is no suite.yaml here; a suite's folder is DIR/cases/NAME",
                ));
            }
            return Ok((wanted.to_owned(), Self::built_in(wanted)?));
        }
        let cases = std::path::absolute(&folder)
            .and_then(|path| if path.ends_with("..") { path.canonicalize() } else { Ok(path) })
            .map_err(|error| Problem::in_file(&folder, error.to_string()))?;
        let cases: PathBuf = cases.components().collect();
        match (cases.file_name(), cases.parent().and_then(Path::parent)) {
            (Some(name), Some(top)) => {
                let snapshots = top.join("snapshots").join(name);
                Ok((name.to_string_lossy().into_owned(), Self::Folder { cases, snapshots }))
            }
            _ => Err(Problem::in_file(&folder, "a suite's folder is DIR/cases/NAME")),
        }
    }

    pub fn built_in(name: &str) -> Result<Self, Problem> {
        built_in_names().find(|&known| known == name).map(Self::BuiltIn).ok_or_else(|| {
            let known = built_in_names().collect::<Vec<_>>().join(", ");
            Problem::new(format!(
                "there is no suite `{name}`: the built-in ones are {known}, and ./cases holds no such one"
            ))
        })
    }

    pub fn all_built_in() -> impl Iterator<Item = Self> {
        built_in_names().map(Self::BuiltIn)
    }

    /// `the built-in suite opps`, or `the suite in FOLDER`.
    pub fn describe(&self) -> String {
        match self {
            Self::BuiltIn(name) => format!("the built-in suite {name}"),
            Self::Folder { cases, .. } => format!("the suite in {}", text::one_line(&cases.display().to_string())),
        }
    }

    /// What `-a` takes to find this suite again.
    pub fn argument(&self) -> String {
        match self {
            Self::BuiltIn(name) => (*name).to_owned(),
            Self::Folder { cases, .. } => cases.display().to_string(),
        }
    }

    /// What `read` makes of the text of `suite.yaml`.
    pub fn read_rules<T>(&self, read: impl FnOnce(&str) -> Result<T, Problem>) -> Result<T, Problem> {
        read(&self.rules_text()?).map_err(|problem| problem.of_file(&self.case_path("suite.yaml")))
    }

    pub fn rules_text(&self) -> Result<String, Problem> {
        Ok(text::decode(&self.read_case_file("suite.yaml")?).0)
    }

    /// Changes one key of `suite.yaml`.
    pub fn store(&self, setting: &Setting) -> Result<(), Problem> {
        text::write_atomically(&self.case_path("suite.yaml"), self.read_rules(|text| setting.applied_to(text))?)
    }

    pub fn case_path(&self, file: &str) -> PathBuf {
        match self {
            Self::BuiltIn(name) => Path::new("cases").join(name).join(file),
            Self::Folder { cases, .. } => cases.join(file),
        }
    }

    pub fn snapshot_path(&self, case: &str) -> PathBuf {
        let file = format!("{case}.{}", snapshot::EXTENSION);
        match self {
            Self::BuiltIn(name) => Path::new("snapshots").join(name).join(file),
            Self::Folder { snapshots, .. } => snapshots.join(file),
        }
    }

    /// Sorted paths below the cases folder, with forward slashes.
    pub fn case_files(&self) -> Result<Vec<String>, Problem> {
        match self {
            Self::BuiltIn(name) => Ok(embedded_files(&CASES, name)),
            Self::Folder { cases, .. } => files_below(cases),
        }
    }

    /// The boards of its cases, less any that cannot be read.
    pub fn boards(&self) -> Result<Vec<Position>, Problem> {
        let read = |file: &String| board_file::parse(&text::decode(&self.read_case_file(file).ok()?).0).ok();
        Ok(self.case_files()?.iter().filter(|file| file.to_lowercase().ends_with(".board")).filter_map(read).collect())
    }

    /// The names of the cases that have a snapshot.
    pub fn snapshot_names(&self) -> Result<Vec<String>, Problem> {
        let files = match self {
            Self::BuiltIn(name) => embedded_files(&SNAPSHOTS, name),
            Self::Folder { snapshots, .. } if snapshots.is_dir() => files_below(snapshots)?,
            Self::Folder { .. } => Vec::new(),
        };
        let suffix = format!(".{}", snapshot::EXTENSION);
        Ok(files.iter().filter_map(|file| file.strip_suffix(&suffix)).map(str::to_owned).collect())
    }

    pub fn read_case_file(&self, file: &str) -> Result<Vec<u8>, Problem> {
        match self {
            Self::BuiltIn(name) => embedded(&CASES, name, file),
            Self::Folder { .. } => text::read_bytes(&self.case_path(file), MOST_CASE_BYTES),
        }
    }

    pub fn snapshot_text(&self, case: &str) -> Result<String, Problem> {
        let path = self.snapshot_path(case);
        let bytes = match self {
            Self::BuiltIn(name) => embedded(&SNAPSHOTS, name, &format!("{case}.{}", snapshot::EXTENSION)),
            Self::Folder { .. } if path.exists() => text::read_bytes(&path, MOST_SNAPSHOT_BYTES),
            Self::Folder { .. } => {
                Err(Problem::in_file(&path, "the snapshot is missing; run `tictac snapshot update`"))
            }
        };
        Ok(text::decode(&bytes?).0)
    }
}

/// What `-a` takes on another machine. The name alone would fall back on the built-in suite in silence.
pub fn argument_for_students(name: &str, argument: &str) -> String {
    if name == argument { name.to_owned() } else { format!("cases/{name}") }
}

fn built_in_names() -> impl Iterator<Item = &'static str> {
    CASES.dirs().filter_map(|folder| folder.path().to_str())
}

fn embedded(top: &Dir, suite: &str, file: &str) -> Result<Vec<u8>, Problem> {
    let found = top.get_file(format!("{suite}/{file}")).map(|found| found.contents().to_vec());
    found.ok_or_else(|| Problem::new(format!("the built-in suite {suite} has no {file}")))
}

fn embedded_files(top: &Dir, suite: &str) -> Vec<String> {
    let (mut folders, mut files) = (Vec::from_iter(top.get_dir(suite)), Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| relative(file.path(), Path::new(suite))));
    }
    files.sort();
    files
}

fn files_below(folder: &Path) -> Result<Vec<String>, Problem> {
    let visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(visible) {
        let entry = entry.map_err(|error| Problem::in_file(folder, format!("cannot be read: {error}")))?;
        if entry.file_type().is_file() {
            files.push(relative(entry.path(), folder));
        }
        if files.len() > MOST_FILES {
            return Err(Problem::in_file(folder, format!("a suite may hold at most {MOST_FILES} files")));
        }
    }
    files.sort();
    Ok(files)
}

fn relative(path: &Path, top: &Path) -> String {
    path.strip_prefix(top).unwrap_or(path).to_string_lossy().replace('\\', "/")
}
