//! A submission's C and C++, as any compiler here should see it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::build_file::{self, BuildFile};
use super::mending::{self, included_names};
use crate::process::ProcessError;
use crate::submission::build::names::likeliest;
use crate::submission::build::stand_ins::HEADERS;
use crate::submission::{Language, Scratch, SourceFile, Submission};

/// On a pipe the C library would hold a prompt back. With these settings it writes before it reads.
const FLUSH_STDIO: &str = "#include <stdio.h>
__attribute__((constructor)) static void tictac_flush(void) {
    setvbuf(stdin, 0, _IONBF, 0);
#ifdef __linux__
    setvbuf(stdout, 0, _IOLBF, 8192);
#else
    setvbuf(stdout, 0, _IONBF, 0);
#endif
}
";
/// A program that unties `cin` from `cout` shows no prompt even on a terminal.
const FLUSH_COUT: &str = "#include <iostream>\nstatic bool tictac_unbuffered = bool(std::cout << std::unitbuf);\n";

static MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(main|_tmain)\s*\([^;{]*\)\s*(try\s*)?\{").expect("a valid pattern"));
static FUNCTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\w[\s*]+(\w+)\s*\([^;{()]*\)\s*\{").expect("a valid pattern"));
static SWITCH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"#\s*if(?:n?def)?\s+(?:defined\W*)?(\w*(?:PRUN|ALPHA_?BETA)[A-Z]*|(?:USE_)?AB)\b")
        .expect("a valid pattern")
});

pub struct NativeProject<'a> {
    submission: &'a Submission,
    /// With their habits of Windows mended.
    pub sources: Vec<SourceFile>,
    /// The likeliest first.
    pub mains: Vec<&'a SourceFile>,
    /// A macro that turns one source into the alpha-beta version.
    pub switch: Option<String>,
    pub build_files: Vec<BuildFile>,
}

/// One program to build.
pub struct NativeTarget<'a> {
    pub main: &'a SourceFile,
    /// The macro that is defined for it.
    pub switch: Option<&'a str>,
}

impl NativeTarget<'_> {
    pub fn name(&self) -> String {
        self.switch.map_or_else(|| self.main.path.clone(), |switch| format!("{} -D{switch}", self.main.path))
    }
}

pub fn has_main(source: &SourceFile) -> bool {
    !source.is_header() && MAIN.is_match(&source.code)
}

impl<'a> NativeProject<'a> {
    pub fn of(submission: &'a Submission, sources: &'a [SourceFile]) -> Self {
        let native = || sources.iter().filter(|source| source.language.is_native());
        Self {
            submission,
            sources: native().map(|source| mending::mended(source, submission)).collect(),
            mains: likeliest(native().filter(|source| has_main(source)).collect()),
            switch: native().find_map(|source| Some(SWITCH.captures(&source.code)?[1].to_owned())),
            build_files: build_file::find(submission),
        }
    }

    /// In sets that one run of a build file can give: every main as it is, and then the likeliest with the switch on.
    pub fn targets(&self) -> Vec<Vec<NativeTarget<'_>>> {
        let plain = self.mains.iter().map(|&main| NativeTarget { main, switch: None }).collect();
        let switched = self.mains.first().zip(self.switch.as_deref());
        [plain]
            .into_iter()
            .chain(switched.map(|(main, switch)| vec![NativeTarget { main, switch: Some(switch) }]))
            .collect()
    }

    /// Writes the submission into a new folder, with a postscript to each source.
    pub fn copy(&self, postscript: impl Fn(&SourceFile) -> String) -> Result<Scratch, ProcessError> {
        let folder = Scratch::new()?;
        for (path, content) in &self.submission.files {
            folder.write(path, content)?;
        }
        for source in &self.sources {
            folder.write(&source.path, source.text.clone() + &postscript(source))?;
        }
        Ok(folder)
    }

    /// Source that makes a program show each prompt before it waits.
    pub fn flusher(&self, language: Language) -> String {
        let unties = language == Language::Cpp && self.sources.iter().any(|source| source.code.contains(".tie"));
        [FLUSH_STDIO, if unties { FLUSH_COUT } else { "" }].concat()
    }

    pub fn defines(&self, function: &str) -> bool {
        self.sources.iter().flat_map(|source| FUNCTION.captures_iter(&source.code)).any(|found| &found[1] == function)
    }

    pub fn included(&self) -> BTreeSet<&str> {
        self.sources.iter().flat_map(included_names).collect()
    }

    pub fn uses_stand_ins(&self) -> bool {
        let included = self.included();
        HEADERS.iter().any(|(name, _)| included.contains(name))
    }

    /// A program that asks which system it is on has code for this one.
    pub fn is_for_windows_alone(&self) -> bool {
        let asks = |source: &SourceFile| {
            ["WIN32", "WIN64", "__linux"].iter().any(|name| source.code.replace("WIN32_LEAN", "").contains(name))
        };
        self.uses_stand_ins() && !self.sources.iter().any(asks)
    }
}
