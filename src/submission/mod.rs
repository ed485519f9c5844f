//! What a student handed in: its files, what they are written in, and how they become programs.

pub mod build;
mod comments;
mod data;
mod intake;
mod invocation;
mod language;
pub mod paperwork;
mod settings;
mod toolchain;

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

#[cfg(any(test, fuzzing))]
pub use intake::read_lms_name;
pub use intake::{Class, Handin, KIT_BINARIES, KIT_FILE, KIT_INSTRUCTIONS};
pub use invocation::{Confines, DataFile, Invocation, Scratch};
pub use language::Language;
pub use settings::{Settings, Words};
pub use toolchain::{Tool, ToolVersion, Toolchains};

use self::intake::paths;
use crate::evidence::Origin;
use crate::text;

#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub id: String,
    /// By relative path, with forward slashes. Sources are UTF-8 here, however they were saved.
    pub files: BTreeMap<String, Vec<u8>>,
    pub origin: Origin,
    /// Why some of it could not be read. Such a submission goes to a person.
    pub unreadable: Option<String>,
}

/// One source file.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: String,
    pub language: Language,
    pub text: String,
    /// The text without its comments and the insides of its strings.
    pub code: String,
}

impl Submission {
    /// Leaves out what build tools and virtual environments generate.
    pub fn sources(&self) -> Vec<SourceFile> {
        let source = |(path, bytes): (&String, &Vec<u8>)| {
            let language = Language::of(path).filter(|_| !is_below(path, &["obj", "venv"]))?;
            let text = text::decode(bytes).0;
            Some(SourceFile { path: path.clone(), language, code: language.split(&text).code, text })
        };
        self.files.iter().filter_map(source).collect()
    }

    /// Changes when any file does.
    pub fn fingerprint(&self) -> String {
        let mut hash = Sha256::new();
        for (path, bytes) in &self.files {
            hash.update(format!("{path:?} {}\n", bytes.len()));
            hash.update(bytes);
        }
        hash.update(format!("{:?}", self.unreadable));
        text::hex(&hash.finalize())
    }
}

fn is_below(path: &str, folders: &[&str]) -> bool {
    path.split('/').any(|name| folders.contains(&name))
}

impl SourceFile {
    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn name(&self) -> &str {
        paths::name(&self.path)
    }

    pub fn is_header(&self) -> bool {
        self.language == Language::Cpp && paths::extension(&self.path).starts_with('h')
    }

    pub fn is_below(&self, folders: &[&str]) -> bool {
        is_below(&self.path, folders)
    }

    /// Whether it imports a Python module, or names a Java class.
    pub fn uses(&self, other: &Self) -> bool {
        let name = match other.stem() {
            "__init__" => other.folder().rsplit('/').next().unwrap_or_default(),
            stem => stem,
        };
        let may_name_it = |line: &&str| match (self.language, other.language) {
            (Language::Python, Language::Python) => {
                ["import ", "from "].iter().any(|it| line.trim_start().starts_with(it))
            }
            (own, other) => own == Language::Java && other == Language::Java && name != self.stem(),
        };
        let names_it = |line: &str| line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
        self.code.lines().filter(may_name_it).any(names_it)
    }

    pub fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }
}
