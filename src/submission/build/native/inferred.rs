//! Compiles one program from the sources alone. Students' compilers differ, so a failure is tried in other ways.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;
use sha2::{Digest, Sha256};

use super::project::{NativeProject, NativeTarget, has_main};
use crate::process::{Finished, ProcessError};
use crate::record::Ending;
use crate::submission::build::bench::Bench;
use crate::submission::build::stand_ins::{BORROWED, StandInFolders, WINDOWS_LIBRARY};
use crate::submission::{Invocation, Language, SourceFile};

/// What GCC 12 lets pass, and GCC 14 and clang refuse.
const LENIENT_C: &str = "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-return-type";
/// Headers that other compilers bring in unasked.
const IMPLIED: [&str; 9] =
    ["cstdlib", "cstdio", "cstring", "climits", "ctime", "cstdint", "algorithm", "limits", "string"];

/// A name that the compiler or the linker could not find.
static MISSED: LazyLock<Regex> = LazyLock::new(|| {
    let before = r"(?:undefined reference to|undeclared identifier|unknown type name) .(\w+)";
    Regex::new(&format!(r"{before}|(\w+). (?:was not declared|undeclared|does not name|has not been)"))
        .expect("a valid pattern")
});
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^#define (\w+)").expect("a valid pattern"));

/// How each standard refused the whole of the sources.
pub struct Refusals {
    pub by_standard: Vec<Finished>,
}

impl Refusals {
    /// The usual standard comes first, and the newest second.
    pub fn of_newest_standard(&self) -> Option<&Finished> {
        self.by_standard.get(1)
    }
}

pub struct Inference<'a> {
    pub bench: &'a Bench<'a>,
    pub stand_ins: &'a StandInFolders,
    pub project: &'a NativeProject<'a>,
    pub target: &'a NativeTarget<'a>,
}

impl Inference<'_> {
    pub fn build(&self) -> Result<Result<Invocation, Refusals>, ProcessError> {
        let (mut refusals, mut borrowed) = (Refusals { by_standard: Vec::new() }, BTreeSet::new());
        for standard in self.standards() {
            for (rank, files) in self.file_sets().iter().enumerate() {
                let mut finished = self.compile(&standard, files, &borrowed)?;
                while finished.ending != Ending::Exited(0) && self.borrow_what_was_missed(&finished, &mut borrowed) {
                    finished = self.compile(&standard, files, &borrowed)?;
                }
                let ending = finished.ending;
                refusals.by_standard.extend((rank == 0).then_some(finished));
                match ending {
                    Ending::Exited(0) => return Ok(Ok(self.program())),
                    Ending::Exceeded(_) => return Ok(Err(refusals)),
                    _ => {}
                }
            }
        }
        Ok(Err(refusals))
    }

    /// Whether anything new could be borrowed.
    fn borrow_what_was_missed(&self, finished: &Finished, borrowed: &mut BTreeSet<&'static str>) -> bool {
        let missed = MISSED.captures_iter(&finished.stderr).filter_map(|found| found.get(1).or(found.get(2)));
        let (missed, before) = (missed.map(|name| name.as_str()).collect::<BTreeSet<_>>(), borrowed.len());
        let is_lent = |name: &&str| cfg!(unix) && missed.contains(name) && !self.project.defines(name);
        borrowed.extend(BORROWED.lines().filter_map(defined_by).filter(is_lent));
        borrowed.len() > before
    }

    fn program(&self) -> Invocation {
        Invocation { program: self.output(), ..self.bench.tool.invocation() }.reading(self.bench.folder.path())
    }

    fn output(&self) -> PathBuf {
        let tag = crate::text::hex(&Sha256::digest(self.target.name())[..4]);
        self.bench.folder.path().join(format!(".tictac/program{tag}{}", std::env::consts::EXE_SUFFIX))
    }

    fn standards(&self) -> Vec<String> {
        let newest = self.bench.tool.newest_standard;
        if self.target.main.language == Language::C {
            let standards = ["-std=gnu17", &format!("{newest} -include stdbool.h"), "-std=gnu89"];
            return standards.map(|standard| format!("{standard} -fcommon {LENIENT_C}")).into();
        }
        let implied: String = IMPLIED.iter().map(|header| format!(" -include {header}")).collect();
        ["-std=gnu++17", &format!("{newest}{implied}"), "-std=gnu++11", "-std=gnu++98"]
            .map(|standard| format!("{standard} -fpermissive -Wno-c++11-narrowing"))
            .into()
    }

    /// The other sources to link: all of them, those beside the main, or none.
    fn file_sets(&self) -> Vec<Vec<&SourceFile>> {
        let (main, included) = (self.target.main, self.project.included());
        let is_part = |source: &&SourceFile| {
            source.language == main.language
                && !source.is_header()
                && !has_main(source)
                && !included.contains(source.name())
        };
        let parts: Vec<&SourceFile> = self.project.sources.iter().filter(is_part).collect();
        let beside = parts.iter().copied().filter(|part| part.folder() == main.folder()).collect();
        let mut sets = vec![parts, beside, Vec::new()];
        sets.dedup_by_key(|files| files.len());
        sets
    }

    /// Unoptimised, as students build: an optimiser turns a missing `return` into a crash.
    fn compile(
        &self,
        standard: &str,
        files: &[&SourceFile],
        borrowed: &BTreeSet<&str>,
    ) -> Result<Finished, ProcessError> {
        let Self { bench, stand_ins, project, target } = self;
        let own: BTreeSet<&str> = project.sources.iter().map(|source| source.folder()).collect();
        // `include/game/board.h` may be included as `game/board.h`.
        let above = own.iter().flat_map(|folder| folder.match_indices('/').map(|(end, _)| &folder[..end]));
        let folders: Vec<String> = own.iter().copied().chain(above).map(|folder| format!("-I./{folder}")).collect();
        let paths = [target.main].into_iter().chain(files.iter().copied()).map(|source| format!("./{}", source.path));
        let step = (bench.tool.invocation().reading(&stand_ins.top))
            .with_args(["-w", "-fdiagnostics-color=never", "-pthread", "-o"])
            .with_args([self.output()])
            .with_args(&bench.tool.options)
            .with_args(self.definitions())
            .with_args(standard.split(' '))
            .with_args(folders)
            .with_args(["-idirafter".as_ref(), stand_ins.headers.as_os_str()])
            .with_args(self.write_additions(borrowed)?)
            .with_args(paths)
            .with_args(["-lm"]);
        bench.run(&step)
    }

    /// A build file that could not be followed still says which values its program was written for.
    fn definitions(&self) -> Vec<String> {
        let nearest = self.project.build_files.iter().rfind(|file| file.governs(&self.target.main.path));
        let mut definitions = nearest.map(|file| file.definitions()).unwrap_or_default();
        definitions.retain(|definition| definition.split('=').next() != self.project.switch.as_deref());
        // Of several values for one name, the first is likeliest to be the default target's, and the last one given wins.
        definitions.iter().rev().map(String::as_str).chain(self.target.switch).map(|it| format!("-D{it}")).collect()
    }

    /// Writes what the grader adds to the program, and gives the arguments that bring it in.
    fn write_additions(&self, borrowed: &BTreeSet<&str>) -> Result<Vec<&'static str>, ProcessError> {
        let language = self.target.main.language;
        let needs_library = cfg!(unix) && (self.project.uses_stand_ins() || !borrowed.is_empty());
        let source = if language == Language::C { ".tictac/added.c" } else { ".tictac/added.cpp" };
        self.bench
            .folder
            .write(source, self.project.flusher(language) + if needs_library { WINDOWS_LIBRARY } else { "" })?;
        if borrowed.is_empty() {
            return Ok(vec![source]);
        }
        let is_kept = |line: &&str| defined_by(line).is_none_or(|name| borrowed.contains(name));
        self.bench
            .folder
            .write(".tictac/borrowed.h", BORROWED.lines().filter(is_kept).collect::<Vec<_>>().join("\n"))?;
        Ok(vec!["-include", ".tictac/borrowed.h", source])
    }
}

/// The name that a line of [`BORROWED`] lends. Its own helpers are always kept.
fn defined_by(line: &str) -> Option<&str> {
    Some(DEFINITION.captures(line)?.get(1)?.as_str()).filter(|name| !name.starts_with("TICTAC"))
}
