//! One compiler or runtime, and what it must see to work.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::submission::Invocation;

#[derive(Clone, Debug, Default)]
pub struct Tool {
    pub program: PathBuf,
    /// The folder that it was installed in.
    pub home: PathBuf,
    /// Known for Java and Python.
    pub version: ToolVersion,
    /// Other folders that it reads.
    pub also: Vec<PathBuf>,
    /// Where Python looks for modules.
    pub libraries: Vec<PathBuf>,
    /// What this compiler needs on each build.
    pub options: Vec<&'static str>,
    /// The option for the newest standard that a C or C++ compiler knows.
    pub newest_standard: &'static str,
    /// Added to its environment.
    pub env: Vec<(OsString, OsString)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ToolVersion {
    pub major: u32,
    pub minor: u32,
}

impl ToolVersion {
    /// From the first numbers of a text such as `3.13.0` or `"25"`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        Some(Self { major: numbers.next()?, minor: numbers.next().unwrap_or(0) })
    }
}

impl Tool {
    pub fn invocation(&self) -> Invocation {
        let readable =
            [&self.home].into_iter().chain(&self.also).filter(|folder| is_safe_to_show(folder)).cloned().collect();
        Invocation { program: self.program.clone(), readable, env: self.env.clone(), ..Invocation::default() }
    }

    /// Compiled modules are not counted, since one Python keeps in a file what another has built in.
    pub fn offers(&self, module: &str) -> bool {
        self.libraries.iter().any(|folder| folder.join(module).is_dir() || folder.join(format!("{module}.py")).exists())
    }
}

/// A tool in `~/bin` must not lay the whole home folder open.
fn is_safe_to_show(folder: &Path) -> bool {
    folder.parent().is_some() && !std::env::home_dir().is_some_and(|home| home.starts_with(folder))
}
