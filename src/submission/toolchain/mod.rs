//! Finds the newest compilers and runtimes of this machine, once each.

mod dotnet;
mod java;
mod native;
mod python;
mod search;
mod tool;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use search::newest;
pub use tool::{Tool, ToolVersion};

use super::Language;

struct Kind {
    languages: &'static [Language],
    /// The variable that names the one tool to use, in place of a search.
    pin: Option<&'static str>,
    /// The tools worth using, the newest first.
    find: fn(Option<PathBuf>) -> Vec<Tool>,
    advice: &'static str,
}

const KINDS: [Kind; 5] = [
    Kind {
        languages: &[Language::Java],
        pin: Some("TICTAC_JDK"),
        find: java::find,
        advice: "install a JDK, version 11 at least and the newest that you can (Debian: default-jdk-headless), or set JAVA_HOME",
    },
    Kind {
        languages: &[Language::Python],
        pin: Some("TICTAC_PYTHON"),
        find: python::find,
        advice: "install Python 3 (Debian: python3)",
    },
    Kind {
        languages: &[Language::Cpp],
        pin: Some("TICTAC_CXX"),
        find: native::find_for_cpp,
        advice: "install g++ or clang++ (Debian: g++)",
    },
    Kind {
        languages: &[Language::C],
        pin: Some("TICTAC_CC"),
        find: native::find_for_c,
        advice: "install gcc or clang (Debian: gcc)",
    },
    Kind {
        languages: &[Language::CSharp, Language::VisualBasic],
        pin: None,
        find: |_| dotnet::find().into_iter().collect(),
        advice: "install the .NET SDK (conda-forge: dotnet-sdk), and put `dotnet` on PATH or set DOTNET_ROOT",
    },
];

impl Kind {
    fn pinned(&self) -> Option<PathBuf> {
        std::env::var_os(self.pin?).filter(|value| !value.is_empty()).map(PathBuf::from)
    }

    fn remedy(&self) -> String {
        match self.pin.zip(self.pinned()) {
            Some((variable, path)) => format!("{variable} names {}, which cannot be used", path.display()),
            None => self.advice.to_owned(),
        }
    }
}

#[derive(Default)]
pub struct Toolchains([OnceLock<Vec<Tool>>; KINDS.len()]);

fn index_of(language: Language) -> usize {
    KINDS.iter().position(|kind| kind.languages.contains(&language)).unwrap_or_default()
}

impl Toolchains {
    fn found(&self, language: Language) -> &[Tool] {
        let kind = &KINDS[index_of(language)];
        self.0[index_of(language)].get_or_init(|| (kind.find)(kind.pinned()))
    }

    /// The newest tool for a language, or what to do about its absence.
    pub fn get(&self, language: Language) -> Result<&Tool, String> {
        let lacking = || format!("this machine cannot build {language}: {}", KINDS[index_of(language)].remedy());
        self.found(language).first().ok_or_else(lacking)
    }

    /// The newest tool among those that have the most of these modules.
    pub fn offering(&self, language: Language, modules: &BTreeSet<&str>) -> Result<&Tool, String> {
        let lacked = |tool: &&Tool| modules.iter().filter(|module| !tool.offers(module)).count();
        self.found(language).iter().min_by_key(lacked).map_or_else(|| self.get(language), Ok)
    }

    pub fn all(&self) -> impl Iterator<Item = (Language, Result<&Tool, String>)> {
        KINDS.iter().flat_map(|kind| kind.languages).map(|&language| (language, self.get(language)))
    }

    /// Changes when a tool for any of these languages is replaced, or is given a package.
    pub fn fingerprint(&self, languages: impl Iterator<Item = Language>) -> String {
        let stamp =
            |path: &Path| path.metadata().ok().map(|found| (path.to_owned(), found.len(), found.modified().ok()));
        let describe = |tool: &Tool| {
            let packages = tool.libraries.iter().filter(|folder| folder.to_string_lossy().ends_with("-packages"));
            let packages: Vec<_> = packages.map(|folder| stamp(folder)).collect();
            format!("{:?} {:?} {packages:?}", stamp(&tool.program), newest(&tool.home.join("sdk")))
        };
        let languages: BTreeSet<Language> = languages.collect();
        let mut stamps: Vec<String> = languages.iter().flat_map(|&it| self.found(it)).map(describe).collect();
        if languages.iter().any(|language| language.is_native()) {
            stamps.extend(["make", "cmake"].map(|name| format!("{:?}", which::which(name).ok())));
        }
        stamps.join(" ")
    }
}

/// A program that helps a compiler, such as `make`.
pub fn build_tool(name: &str) -> Option<Tool> {
    native::installed_at(which::which(name).ok()?)
}
