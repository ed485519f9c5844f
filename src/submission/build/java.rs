//! Java, compiled in memory by one warm compiler that serves the whole class.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use regex::Regex;

use super::bench::{Bench, BuiltPrograms};
use super::unbuilt::{Unbuilt, over_limit, rejected};
use crate::evidence::Finding;
use crate::process::{ProcessError, Session};
use crate::record::Ending;
use crate::submission::{Confines, Invocation, Scratch, SourceFile, Tool};
use crate::text;

const SERVER: &str = include_str!("CompileServer.java");
/// Files that fail are left out and the rest tried again, so that a broken part does not cost a working one.
const MOST_ROUNDS: usize = 4;
const MOST_UNITS: usize = 4;

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+([\w.]+)").expect("a valid pattern"));
static TYPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^(?:\w+ )*(?:class|interface|enum) +(\w+)").expect("a valid pattern"));
static MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"void\s+main\s*\(").expect("a valid pattern"));
static NO_CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new("class, interface").expect("a valid pattern"));
static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r"package (javafx|org|com|lombok)\S* does not exist|preview feature|not supported in -source|'_' is a keyword|",
        r"symbol: +(variable IO|class record)\b|symbol: +method ((get|remove|add)(First|Last)|reversed|toList|formatted|clamp)\(|",
        // A newer form of declaration or of switch, as an older compiler quotes it.
        r"(?m)^\s*(\w+ )*record \w+\(|illegal start of (expression|type)\n.*switch \(|: expected\n\s*case .*->",
    ))
    .expect("a valid pattern")
});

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

impl Compiler {
    /// Compiles named texts together. The compiler never sees a disk, so one student's code cannot reach another's.
    pub fn compile(&self, confines: &Confines, tool: &Tool, files: &[(&str, &str)]) -> Result<Compiled, ProcessError> {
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
        let mut compiled = Compiled::default();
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

    /// Why some of it did not compile.
    pub fn failure(&self) -> Option<Unbuilt> {
        let (file, _) = match (&self.stopped, self.errors.first()) {
            (Some(finding), _) => return Some(Unbuilt::Broken(finding.clone())),
            (None, first) => first?,
        };
        let said = self.errors.iter().take(4).map(|(_, said)| said.as_str()).collect::<Vec<_>>().join("\n");
        Some(rejected(file, &said).excused(&FOREIGN, file, "a library or a version of Java"))
    }
}

fn declared(source: &SourceFile) -> Vec<String> {
    let package = PACKAGE.captures(&source.code).map(|found| format!("{}.", &found[1])).unwrap_or_default();
    TYPE.captures_iter(&source.code).map(|found| format!("{package}{}", &found[1])).collect()
}

/// The sets of files that can be compiled together. Where a class is declared twice, each folder or file that declares
/// it gives a set, filled out with whatever does not clash.
pub fn units<'a>(sources: &[&'a SourceFile]) -> Vec<Vec<&'a SourceFile>> {
    let is_used = |source: &&SourceFile| source.stem() != "module-info" && !source.code.contains("org.junit");
    let sources: Vec<(&SourceFile, Vec<String>)> =
        sources.iter().copied().filter(is_used).map(|source| (source, declared(source))).collect();
    let mut units: Vec<Vec<&SourceFile>> = Vec::new();
    while let Some((seed, _)) =
        sources.iter().find(|(source, _)| !units.iter().flatten().any(|used| used.path == source.path))
    {
        let mut nearest: Vec<_> = sources.iter().collect();
        nearest.sort_by_key(|(source, _)| (source.path != seed.path, source.folder() != seed.folder()));
        let mut names = BTreeSet::new();
        nearest.retain(|(_, own)| {
            own.iter().all(|name| !names.contains(name)) && {
                names.extend(own);
                true
            }
        });
        // A folder that declares some of the same classes is another program, and lends only what this one names.
        let is_rival = |folder: &str| {
            folder != seed.folder()
                && sources.iter().any(|(other, _)| {
                    other.folder() == folder && nearest.iter().all(|(kept, _)| kept.path != other.path)
                })
        };
        let (mut lent, mut nearest): (Vec<_>, Vec<_>) =
            nearest.iter().copied().partition(|(source, _)| is_rival(source.folder()));
        let names = |user: &SourceFile, class: &str| {
            user.code
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|word| Some(word) == class.rsplit('.').next())
        };
        while let Some(next) =
            lent.iter().position(|(_, own)| own.iter().any(|class| nearest.iter().any(|(user, _)| names(user, class))))
        {
            nearest.push(lent.remove(next));
        }
        units.push(nearest.into_iter().map(|&(source, _)| source).collect());
        if units.len() == MOST_UNITS {
            break;
        }
    }
    units
}

pub(super) fn entries(bench: &Bench, javac: &Compiler, sources: &[&SourceFile]) -> BuiltPrograms {
    let (mut programs, units) = (Vec::new(), units(sources));
    let mut started: Vec<&str> = Vec::new();
    for (number, unit) in units.iter().enumerate() {
        let files: Vec<(&str, &str)> = unit.iter().map(|source| (source.path.as_str(), source.text.as_str())).collect();
        let compiled = javac.compile_leniently(bench.confines, bench.tool, &files)?;
        let classes = compiled.write(bench.folder, &format!(".tictac/classes{number}"))?;
        let holds = |bytes: &[u8], text: &str| memchr::memmem::find(bytes, text.as_bytes()).is_some();
        for source in unit.iter().filter(|source| MAIN.is_match(&source.code)) {
            if started.contains(&source.path.as_str()) {
                continue;
            }
            started.push(&source.path);
            let has_main = |bytes: &[u8], descriptor: &str| {
                holds(bytes, &format!("{}{}", char::from(source.name().len().min(127) as u8), source.name()))
                    && holds(bytes, "\x04main")
                    && holds(bytes, descriptor)
            };
            // Since Java 25, `main` needs no parameter.
            let main = ["([Ljava/lang/String;)V", "()V"]
                .into_iter()
                .find_map(|descriptor| compiled.classes.iter().find(|(_, bytes)| has_main(bytes, descriptor)));
            let program = match (main, compiled.failure()) {
                (Some((class, _)), _) => Ok(runtime(bench.tool, bench.confines, &classes).with_args([class])),
                // A file with no class around its methods is a program since Java 25.
                (None, Some(unbuilt)) if !source.code.contains("class ") => {
                    Err(unbuilt.excused(&NO_CLASS, &source.path, "a version of Java"))
                }
                (None, Some(unbuilt)) => Err(unbuilt),
                (None, None) => continue,
            };
            programs.push((source.path.clone(), program));
        }
        if let (true, Some(unbuilt)) = (programs.is_empty(), compiled.failure()) {
            programs.push((unit[0].path.clone(), Err(unbuilt)));
        }
    }
    Ok(programs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submission::Submission;

    #[test]
    fn a_rival_folder_lends_only_what_is_named() {
        let files = [
            ("bonus/Board.java", "class Board extends Grid {}"),
            ("bonus/Pruner.java", "class Pruner { Board b; }"),
            ("plain/Board.java", "class Board {}"),
            ("plain/Grid.java", "class Grid {}"),
            ("plain/Main.java", "class Main { Board b; }"),
        ];
        let sources =
            Submission { files: files.map(|(path, text)| (path.into(), text.into())).into(), ..Submission::default() }
                .sources();
        let paths =
            |unit: &Vec<&SourceFile>| unit.iter().map(|source| source.path.as_str()).collect::<Vec<_>>().join(" ");
        let units: Vec<String> = units(&sources.iter().collect::<Vec<_>>()).iter().map(paths).collect();
        assert_eq!(
            units,
            ["bonus/Board.java bonus/Pruner.java plain/Grid.java", "plain/Board.java plain/Grid.java plain/Main.java"]
        );
    }
}
