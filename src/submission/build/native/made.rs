//! Runs a submission's own build files, and finds the programs that they leave.

use std::io::Read;
use std::path::Path;

use memchr::memmem;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::build_file::{BuildFile, BuildSystem};
use super::project::{NativeProject, NativeTarget};
use crate::process::{self, Finished, ProcessError};
use crate::record::{Ending, Limit};
use crate::submission::build::stand_ins::{StandInFolders, WINDOWS_LIBRARY};
use crate::submission::toolchain::build_tool;
use crate::submission::{Confines, Invocation, Language, Scratch, SourceFile, Toolchains, paths};

const COMPILERS: [(Language, [&str; 3]); 2] =
    [(Language::C, ["cc", "gcc", "clang"]), (Language::Cpp, ["c++", "g++", "clang++"])];
/// These come last, and so overrule the build file. No warning stops the build, no sanitizer meets the limit on memory,
/// and no optimiser turns a missing `return` into a crash.
const OVERRULING: [&str; 4] = ["-w", "-O0", "-fno-sanitize=all", "-fdiagnostics-color=never"];
const CMAKE_OUTPUT: &str = ".tictac/cmake";
/// How a program starts on Linux and on macOS.
const MAGIC: [&[u8]; 2] = [b"\x7fELF", b"\xcf\xfa\xed\xfe"];
const MOST_PROGRAM_BYTES: u64 = 64 << 20;

pub struct Maker<'a> {
    pub confines: &'a Confines,
    pub tools: &'a Toolchains,
    pub stand_ins: &'a StandInFolders,
    pub project: &'a NativeProject<'a>,
}

#[derive(Default)]
pub struct Made {
    pub programs: Vec<MadeProgram>,
    /// Where the programs lie.
    pub folders: Vec<Scratch>,
    /// The first build file that did not do its work.
    pub setback: Option<Setback>,
}

pub struct MadeProgram {
    /// The path of the source that starts it.
    pub main: String,
    /// What the build file called it.
    pub name: String,
    pub invocation: Invocation,
}

pub enum Setback {
    NoTool { file: String, tool: &'static str },
    Failed { file: String, finished: Finished },
}

/// Compiled into a program, this tells which source starts it, and that it is no old binary that was handed in.
fn stamp(main: &SourceFile) -> String {
    format!("tictac_main_{}", crate::text::hex(&Sha256::digest(&main.path)[..8]))
}

impl Maker<'_> {
    /// The targets share one switch.
    pub fn make(&self, targets: &[NativeTarget]) -> Result<Made, ProcessError> {
        let mut made = Made::default();
        for file in &self.project.build_files {
            let is_wanted = |target: &&NativeTarget| {
                file.governs(&target.main.path) && made.programs.iter().all(|program| program.main != target.main.path)
            };
            let wanted: Vec<&NativeTarget> = targets.iter().filter(is_wanted).collect();
            if !wanted.is_empty() {
                let setback = self.follow(file, &wanted, &mut made)?;
                made.setback = made.setback.or(setback);
            }
        }
        Ok(made)
    }

    /// Each build has a folder of its own, since it may leave links there, and nothing must be written through them.
    fn follow(
        &self,
        file: &BuildFile,
        targets: &[&NativeTarget],
        made: &mut Made,
    ) -> Result<Option<Setback>, ProcessError> {
        let steps = match steps(file) {
            Ok(steps) => steps,
            Err(tool) => return Ok(Some(Setback::NoTool { file: file.path.clone(), tool })),
        };
        let folder = self.project.copy(|source| self.postscript(source))?;
        folder.write(&file.path, &file.text)?;
        let base = self.with_compilers(&folder, targets[0].switch)?;
        let mut failure = None;
        for step in steps {
            let step =
                Invocation { env: base.env.clone(), readable: [step.readable, base.readable.clone()].concat(), ..step };
            let finished = process::run_to_end(&self.confines.for_building().launch(&step, &folder))?;
            if finished.ending != Ending::Exited(0) {
                failure = Some(finished);
                break;
            }
        }
        // A last rule often runs the game, which fails or floods for want of input. A build cut short is not trusted.
        let ending = failure.as_ref().map_or(Ending::Exited(0), |finished| finished.ending);
        if matches!(ending, Ending::Exited(_) | Ending::Exceeded(Limit::Output)) {
            made.programs.extend(programs_in(folder.path(), targets, &base));
        }
        made.folders.push(folder);
        Ok(failure.map(|finished| Setback::Failed { file: file.path.clone(), finished }))
    }

    /// A build file decides what is linked, so whatever the grader adds must be in the source that has `main`.
    fn postscript(&self, source: &SourceFile) -> String {
        if self.project.mains.iter().all(|main| main.path != source.path) {
            return String::new();
        }
        let (stamp, flusher) = (stamp(source), self.project.flusher(source.language));
        let library = if self.project.is_for_windows_alone() { WINDOWS_LIBRARY } else { "" };
        format!("\n\n__attribute__((used)) static const char {stamp}[] = \"{stamp}\";\n{flusher}{library}")
    }

    /// Whatever compiler the build file names, it gets this machine's newest.
    fn with_compilers(&self, folder: &Scratch, switch: Option<&str>) -> Result<Invocation, ProcessError> {
        let mut base = Invocation::default().reading(&self.stand_ins.top);
        let switching =
            self.project.switch.as_ref().map(|name| format!("-{}{name}", if switch.is_some() { 'D' } else { 'U' }));
        for (language, names) in COMPILERS {
            let Ok(tool) = self.tools.get(language) else { continue };
            let quoted = |path: &Path| shlex::try_quote(&path.to_string_lossy()).unwrap_or_default().into_owned();
            let options: Vec<&str> =
                OVERRULING.iter().chain(&tool.options).copied().chain(switching.as_deref()).collect();
            let (compiler, headers) = (quoted(&tool.program), quoted(&self.stand_ins.headers));
            let script = format!("#!/bin/sh\nexec {compiler} \"$@\" {} -idirafter {headers}\n", options.join(" "));
            names.iter().try_for_each(|name| folder.write(&format!(".tictac/bin/{name}"), &script).map(drop))?;
            base.readable.extend(tool.invocation().readable);
        }
        process::make_executable(folder.path(), &[b"#!"]);
        Ok(base.searching_first("PATH", [folder.path().join(".tictac/bin")]))
    }
}

/// The commands to run at the top of the submission, or the tool that is missing.
fn steps(file: &BuildFile) -> Result<Vec<Invocation>, &'static str> {
    // The compilers are reached through shell scripts.
    let find = |name: &'static str| build_tool(name).filter(|_| cfg!(unix)).map(|tool| tool.invocation()).ok_or(name);
    let folder = format!("./{}", file.folder());
    if file.system == BuildSystem::Make {
        // With `-B`, no object file that was handed in passes for new.
        return Ok(vec![find("make")?.with_args(["-B", "-k", "-s", "-C", &folder, "-f", paths::name(&file.path)])]);
    }
    let (mut cmake, make) = (find("cmake")?, find("make")?);
    cmake.readable.extend(make.readable.clone());
    let trusted = ["-DCMAKE_C_COMPILER_WORKS=1", "-DCMAKE_CXX_COMPILER_WORKS=1"];
    let configure =
        cmake.clone().with_args(["-S", &folder, "-B", CMAKE_OUTPUT, "-G", "Unix Makefiles"]).with_args(trusted);
    Ok(vec![configure, cmake.with_args(["--build", CMAKE_OUTPUT, "--", "-k", "-s"])])
}

fn programs_in(folder: &Path, targets: &[&NativeTarget], base: &Invocation) -> Vec<MadeProgram> {
    let is_linked =
        |path: &Path| !path.extension().is_some_and(|it| ["o", "obj", "so", "dylib"].iter().any(|no| it == *no));
    let files = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let mut programs = Vec::new();
    for file in files.filter(|entry| entry.file_type().is_file() && is_linked(entry.path())) {
        let Some(bytes) = binary(folder, file.path()) else { continue };
        let target = targets.iter().find(|target| memmem::find(&bytes, stamp(target.main).as_bytes()).is_some());
        if let Some(target) = target {
            let name = file.file_name().to_string_lossy().into_owned();
            let own =
                Invocation { program: file.into_path(), readable: base.readable.clone(), ..Invocation::default() };
            programs.push(MadeProgram { main: target.main.path.clone(), name, invocation: own.reading(folder) });
        }
    }
    programs
}

fn binary(folder: &Path, path: &Path) -> Option<Vec<u8>> {
    let (mut file, mut bytes) = (process::open_inside(folder, path).ok()?, vec![0; 4]);
    file.read_exact(&mut bytes).ok().filter(|()| MAGIC.contains(&&bytes[..]))?;
    file.take(MOST_PROGRAM_BYTES).read_to_end(&mut bytes).ok().map(|_| bytes)
}
