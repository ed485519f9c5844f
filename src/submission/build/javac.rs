//! One warm Java compiler, which serves the whole class in memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use regex::Regex;

use super::unbuilt::{Unbuilt, over_limit, rejected};
use super::{annotations, newer, pauses};
use crate::evidence::Finding;
use crate::process::{ProcessError, Session};
use crate::record::Ending;
use crate::submission::{Confines, Invocation, Scratch, Tool, ToolVersion};
use crate::text;

const SERVER: &str = include_str!("CompileServer.java");
/// Files that fail are left out and the rest tried again, so that a broken part does not cost a working one.
const MOST_ROUNDS: usize = 4;

static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r"package (javafx|org|com|lombok)\S* does not exist|preview feature|not supported in -source|",
        // Libraries that Java had until version 8 or 10, and that an IDE imports by accident.
        r"package \S+ is not visible|package (sun|jdk|javax)\.\S+ does not exist|",
        // A course's own class, whose name a later Java has taken.
        r"location: class IO\b|reference to (IO|Record|Module) is ambiguous",
    ))
    .expect("a valid pattern")
});

static IMPORT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*import [^;\n]+;").expect("a valid pattern"));

#[derive(Default)]
pub struct Compiler(Mutex<Option<(Session, Scratch)>>);

#[derive(Clone, Debug, Default)]
pub struct Compiled {
    /// Class files, by binary name.
    pub classes: BTreeMap<String, Vec<u8>>,
    /// The file that each error is in, and the compiler's words.
    pub errors: Vec<(String, String)>,
    /// Set when the compiler itself was stopped.
    pub stopped: Option<Finding>,
    /// The compiler's.
    pub version: ToolVersion,
}

pub fn runtime_options(confines: &Confines) -> Vec<String> {
    let fixed = [
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:-UsePerfData",
        "-Xms16m",
        "-XX:ReservedCodeCacheSize=48m",
        "-Djava.awt.headless=true",
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
    ];
    fixed.map(str::to_owned).into_iter().chain([format!("-Xmx{}m", confines.heap_megabytes())]).collect()
}

pub fn runtime(tool: &Tool, confines: &Confines, classes: &Path) -> Invocation {
    tool.invocation().with_args(runtime_options(confines)).with_args(["-cp"]).with_args([classes]).reading(classes)
}

/// The same names, each with a new text.
fn with_texts<'a>(files: &[(&'a str, &str)], texts: &'a [impl AsRef<str>]) -> Vec<(&'a str, &'a str)> {
    files.iter().zip(texts).map(|(&(name, _), text)| (name, text.as_ref())).collect()
}

impl Compiler {
    /// Compiles named texts together. Any errors are those of the texts as they were written.
    pub fn compile(&self, confines: &Confines, tool: &Tool, files: &[(&str, &str)]) -> Result<Compiled, ProcessError> {
        let compiled = self.compile_helped(confines, tool, files)?;
        if compiled.errors.is_empty() {
            return Ok(compiled);
        }
        let texts: Vec<_> = files.iter().map(|&(name, text)| compiled.without_foreign_imports(name, text)).collect();
        let tidied = with_texts(files, &texts);
        if tidied == files {
            return Ok(compiled);
        }
        Ok(Some(self.compile_helped(confines, tool, &tidied)?).filter(|it| it.failure().is_none()).unwrap_or(compiled))
    }

    /// With their pauses skipped and their IDE's annotations supplied.
    fn compile_helped(
        &self,
        confines: &Confines,
        tool: &Tool,
        files: &[(&str, &str)],
    ) -> Result<Compiled, ProcessError> {
        let texts: Vec<_> = files.iter().map(|(_, text)| pauses::skipped_in_java(text)).collect();
        let mut helped = with_texts(files, &texts);
        helped.extend((helped != files).then_some(pauses::IN_JAVA));
        let declarations = annotations::declarations(files);
        helped.extend(declarations.iter().map(|it| (it.path.as_str(), it.text.as_str())));
        if helped != files {
            let compiled = self.compile_as_written(confines, tool, &helped)?;
            if compiled.errors.is_empty() {
                return Ok(compiled);
            }
        }
        self.compile_as_written(confines, tool, files)
    }

    /// The compiler never sees a disk, so one student's code cannot reach another's.
    fn compile_as_written(
        &self,
        confines: &Confines,
        tool: &Tool,
        files: &[(&str, &str)],
    ) -> Result<Compiled, ProcessError> {
        let confines = confines.for_building();
        let mut server = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut session, folder) = match server.take() {
            Some(running) => running,
            None => start_server(tool, &confines)?,
        };
        session.renew(confines.limits);
        let request: Vec<String> = files
            .iter()
            .map(|(name, text)| format!("{}:{}", text::hex(name.as_bytes()), text::hex(text.as_bytes())))
            .collect();
        session.send(format!("{}\n", request.join(" ")).as_bytes())?;
        let mut compiled = Compiled { version: tool.version, ..Compiled::default() };
        loop {
            let mut line = Vec::new();
            match session.until_line(&mut line)? {
                Some(Ending::Exceeded(limit)) => {
                    return Ok(Compiled { stopped: Some(over_limit(limit)), ..Compiled::default() });
                }
                Some(_) => {
                    return Err(ProcessError::Machine(format!(
                        "the Java compiler stopped: {}",
                        session.stderr().trim()
                    )));
                }
                None => {}
            }
            let line = String::from_utf8_lossy(&line);
            let word = |hex: &str| String::from_utf8_lossy(&text::unhex(hex)).into_owned();
            match line.trim_end().split(' ').collect::<Vec<_>>()[..] {
                ["class", name, bytes] => drop(compiled.classes.insert(word(name), text::unhex(bytes))),
                ["error", file, said] => compiled.errors.push((word(file), word(said))),
                ["done"] => break,
                _ => {}
            }
        }
        *server = Some((session, folder));
        Ok(compiled)
    }

    /// Compiles as much as will compile. The errors are those of the first round.
    pub fn compile_leniently(
        &self,
        confines: &Confines,
        tool: &Tool,
        files: &[(&str, &str)],
    ) -> Result<Compiled, ProcessError> {
        let mut files = files.to_vec();
        let first = self.compile(confines, tool, &files)?;
        let mut latest = first.clone();
        for _ in 1..MOST_ROUNDS {
            files.retain(|(name, _)| latest.errors.iter().all(|(broken, _)| broken != name));
            if latest.errors.is_empty() || files.is_empty() {
                break;
            }
            latest = self.compile(confines, tool, &files)?;
        }
        Ok(Compiled { classes: if latest.errors.is_empty() { latest.classes } else { BTreeMap::new() }, ..first })
    }
}

fn start_server(tool: &Tool, confines: &Confines) -> Result<(Session, Scratch), ProcessError> {
    let folder = Scratch::new()?;
    let source = folder.write("CompileServer.java", SERVER)?;
    let mut launch =
        confines.launch(&tool.invocation().with_args(runtime_options(confines)).with_args([source]), &folder);
    // Starting up is the grader's own work, and is not charged to the first submission.
    (launch.limits.cpu, launch.limits.wall) =
        (std::time::Duration::from_secs(120), std::time::Duration::from_secs(600));
    let mut session = Session::start(&launch)?;
    let mut line = Vec::new();
    while line.trim_ascii() != b"ready" {
        line.clear();
        if session.until_line(&mut line)?.is_some() {
            return Err(ProcessError::Machine(format!("the Java compiler did not start: {}", session.stderr().trim())));
        }
    }
    Ok((session, folder))
}

impl Compiled {
    pub fn write(&self, scratch: &Scratch, folder: &str) -> Result<PathBuf, ProcessError> {
        for (name, bytes) in &self.classes {
            scratch.write(&format!("{folder}/{}.class", name.replace('.', "/")), bytes)?;
        }
        Ok(scratch.path().join(folder))
    }

    /// An IDE may import a library that the program never uses. Every line keeps its number.
    fn without_foreign_imports(&self, name: &str, text: &str) -> String {
        let foreign = self.errors.iter().filter(|(file, said)| file == name && FOREIGN.is_match(said));
        let imports = foreign.filter_map(|(_, said)| Some(IMPORT.find(said)?.as_str().trim()));
        imports.fold(text.to_owned(), |text, import| text.replacen(import, "", 1))
    }

    /// Why some of it did not compile.
    pub fn failure(&self) -> Option<Unbuilt> {
        let (file, _) = match (&self.stopped, self.errors.first()) {
            (Some(finding), _) => return Some(Unbuilt::Broken(finding.clone())),
            (None, first) => first?,
        };
        let said = self.errors.iter().take(4).map(|(_, said)| said.as_str()).collect::<Vec<_>>().join("\n");
        let is_foreign = |said: &str| FOREIGN.is_match(said) || newer::JAVA.explain(self.version, said);
        Some(rejected(file, &said).excused_if(is_foreign, file, "a library or a version of Java"))
    }
}
