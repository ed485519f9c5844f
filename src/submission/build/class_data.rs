//! An archive of Java's own classes, ready linked. A console program is started a hundred times, and this takes a quarter
//! off each start. No student's code has a part in it, and none can write to it.

use std::sync::{Mutex, PoisonError};

use super::bench::Bench;
use super::javac::{Compiler, runtime, runtime_options};
use crate::process::ProcessError;
use crate::record::Ending;
use crate::submission::{Invocation, Scratch};

const REHEARSAL: (&str, &str) = ("Rehearsal.java", include_str!("Rehearsal.java"));
const ARCHIVE: &str = "classes.jsa";
/// An older Java lacks the last two.
const OPTIONS: [&str; 4] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
    "-XX:+AOTClassLinking",
];

/// Made when first needed.
#[derive(Default)]
pub struct ClassData(Mutex<Option<Archive>>);

enum Archive {
    In(Scratch),
    /// This Java cannot make one or use it, which is only slower.
    Unusable,
}

impl ClassData {
    /// A Java program's command, which starts from the archive if it can.
    pub fn speed_up(&self, bench: &Bench, javac: &Compiler, program: Invocation) -> Result<Invocation, ProcessError> {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let archive = match made.take() {
            Some(archive) => archive,
            None => make(bench, javac)?,
        };
        Ok(match made.insert(archive) {
            Archive::In(folder) => starting_from(folder, program),
            Archive::Unusable => program,
        })
    }
}

fn starting_from(folder: &Scratch, mut program: Invocation) -> Invocation {
    let archive = format!("-XX:SharedArchiveFile={}", folder.path().join(ARCHIVE).display());
    program.args.splice(..0, OPTIONS.into_iter().chain([archive.as_str()]).map(Into::into));
    program.reading(folder.path())
}

fn make(bench: &Bench, javac: &Compiler) -> Result<Archive, ProcessError> {
    let folder = Scratch::new()?;
    let bench = Bench { folder: &folder, ..*bench };
    let classes = javac.compile(bench.confines, bench.tool, &[REHEARSAL])?.write(&folder, "rehearsal")?;
    let rehearse = |option: &str| runtime(bench.tool, bench.confines, &classes).with_args([option, "Rehearsal"]);
    let dump = bench.tool.invocation().with_args(runtime_options(bench.confines));
    let steps = [
        rehearse("-XX:DumpLoadedClassList=classes.list"),
        starting_from(&folder, dump.with_args(["-Xshare:dump", "-XX:SharedClassListFile=classes.list"])),
    ];
    for step in &steps {
        if bench.run(step)?.ending != Ending::Exited(0) {
            return Ok(Archive::Unusable);
        }
    }
    // A runtime's warning would be taken for the student's output.
    let trial = bench.run(&starting_from(&folder, rehearse("-Xshare:on")))?;
    let is_clean = trial.ending == Ending::Exited(0) && trial.stderr.is_empty() && !trial.stdout.contains('[');
    Ok(if is_clean { Archive::In(folder) } else { Archive::Unusable })
}
