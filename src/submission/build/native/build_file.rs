//! The Makefiles and `CMakeLists.txt` of a submission, and what can be read from them without running them.

use std::sync::LazyLock;

use regex::Regex;

use crate::submission::{Submission, paths};
use crate::text;

const MOST_BUILD_FILES: usize = 4;

static OPTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?m)[\s=("]-D(\w+=[\w.-]+)(?:[\s)"]|$)"#).expect("a valid pattern"));
static CMAKE_DEFINITIONS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)_compile_definitions\s*\(([^)]*)\)").expect("a valid pattern"));
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\w+=[\w.-]+$").expect("a valid pattern"));
static CMAKE_VERSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)cmake_minimum_required\s*\([^)]*\)").expect("a valid pattern"));

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BuildSystem {
    Make,
    CMake,
}

pub struct BuildFile {
    pub path: String,
    pub system: BuildSystem,
    pub text: String,
}

/// Those nearest the top first. A Makefile that CMake wrote holds the paths of its author's machine.
pub fn find(submission: &Submission) -> Vec<BuildFile> {
    let build_file = |(path, bytes): (&String, &Vec<u8>)| {
        let system = match paths::name(path).to_lowercase().as_str() {
            "makefile" | "makefile.txt" | "gnumakefile" => BuildSystem::Make,
            "cmakelists.txt" => BuildSystem::CMake,
            _ => return None,
        };
        let written = text::decode(bytes).0.replace("\r\n", "\n");
        // An IDE asks for its own version of CMake, whatever the project needs.
        let text = CMAKE_VERSION.replace(&written, "cmake_minimum_required(VERSION 3.13)").into_owned();
        (!text.contains("CMAKE generated file")).then(|| BuildFile { path: path.clone(), system, text })
    };
    let mut found: Vec<BuildFile> = submission.files.iter().filter_map(build_file).collect();
    found.sort_by_key(|file| (file.path.matches('/').count(), file.system));
    found.truncate(MOST_BUILD_FILES);
    found
}

impl BuildFile {
    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn governs(&self, path: &str) -> bool {
        self.folder().is_empty() || path.strip_prefix(self.folder()).is_some_and(|rest| rest.starts_with('/'))
    }

    /// The macros that it gives a value, as `NAME=value`. One with no value is as often for a target such as `debug`.
    pub fn definitions(&self) -> Vec<String> {
        let live: Vec<&str> = self.text.lines().filter_map(|line| line.split('#').next()).collect();
        let live = live.join("\n").replace(' ', "  ");
        let options = OPTION.captures_iter(&live).map(|found| found[1].to_owned());
        let lists = CMAKE_DEFINITIONS.captures_iter(&live).filter_map(|found| found.get(1));
        let listed = lists.flat_map(|list| list.as_str().split_whitespace()).filter(|word| ASSIGNMENT.is_match(word));
        options.chain(listed.map(str::to_owned)).filter(|definition| !definition.contains("DEBUG")).collect()
    }
}
