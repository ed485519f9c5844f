//! Compiles the Java adapter, whose sources stand beside this file, and a submission for it.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use regex::Regex;

use super::classes::{Classes, CompiledClass, MOST_CLASSES};
use super::runtime::{MOST_SLEEPERS, Prepared};
use crate::drive::Fault;
use crate::submission::build::javac::{self, Compiled};
use crate::submission::build::{Bench, Workshop, java, write_classes};
use crate::submission::{Language, Scratch, SourceFile, Tool};
use crate::suite::Provided;

const ADAPTER: [(&str, &str); 7] = [
    ("Adapter.java", include_str!("Adapter.java")),
    ("Json.java", include_str!("Json.java")),
    ("Loader.java", include_str!("Loader.java")),
    ("Mirror.java", include_str!("Mirror.java")),
    ("Snapshot.java", include_str!("Snapshot.java")),
    ("Terminal.java", include_str!("Terminal.java")),
    ("Values.java", include_str!("Values.java")),
];

/// The classes come straight from the compiler, so verifying them again for each case is waste. So is generating code for
/// a reflective call whose class lives for one case.
const OPTIONS: [&str; 6] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-Dsun.reflect.inflationThreshold=1000000",
    "-Djdk.reflect.useNativeAccessorOnly=true",
    "tictac.adapter.Adapter",
];

pub const SIZE_NAME: &str =
    r"(?i:\w*(?:size|dim|dimensions?|length|side|width|height|rows|cols|columns|order)\w*|n|len|sz)";

/// The compiler copies a constant into the code that uses it, where reflection cannot change it.
static SIZE_CONSTANT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"((?:static|final)[\w ]*\bint\s+(?:{SIZE_NAME}|(?<odd>\w+))\s*=\s*)(?<value>[3-9]|10)\s*;"))
        .expect("a valid pattern")
});

/// The adapter's classes, compiled when first needed.
#[derive(Default)]
pub struct Adapter(Mutex<Option<Scratch>>);

impl Adapter {
    fn folder(&self, workshop: &Workshop, tool: &Tool) -> Result<PathBuf, Fault> {
        let mut compiled = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(scratch) = &*compiled {
            return Ok(scratch.path().to_owned());
        }
        let classes = workshop.javac.compile(&workshop.confines, tool, &ADAPTER)?;
        if classes.failure().is_some() {
            return Err(Fault::machine(format!(
                "the Java adapter does not compile, and needs Java 11: {:?}",
                classes.errors
            )));
        }
        let scratch = compiled.insert(Scratch::new()?);
        classes.write(scratch, ".")?;
        Ok(scratch.path().to_owned())
    }
}

pub fn prepare(
    workshop: &Workshop,
    tool: &Tool,
    adapter: &Adapter,
    sources: &[&SourceFile],
    provided: &[Provided],
) -> Result<Prepared, Fault> {
    let files = ClassFiles::compile(workshop, tool, sources, provided)?;
    let runtime = javac::runtime(tool, &workshop.confines, &adapter.folder(workshop, tool)?);
    Ok(Prepared {
        classes: files.listed(),
        invocation: runtime.with_args(OPTIONS).reading(files.top.path()),
        // Java's own `IO` keeps its first reader for good, and a sleeping thread keeps that reader's lock.
        most_sleepers: if files.mention("java/lang/IO") { 0 } else { MOST_SLEEPERS },
        folders: files.folders,
        top: files.top,
    })
}

/// A submission's class files, with a folder for each unit.
struct ClassFiles {
    top: Scratch,
    folders: Vec<PathBuf>,
    units: Vec<Compiled>,
}

impl ClassFiles {
    /// `provided` stands in for classes that the submission lacks.
    fn compile(
        workshop: &Workshop,
        tool: &Tool,
        sources: &[&SourceFile],
        provided: &[Provided],
    ) -> Result<Self, Fault> {
        let mut files = Self { top: Scratch::new()?, folders: Vec::new(), units: Vec::new() };
        for (number, unit) in java::units(sources).into_iter().enumerate() {
            let in_java = provided.iter().filter(|file| Language::of(&file.name) == Some(Language::Java));
            let lacking = in_java.filter(|file| !unit.iter().any(|source| declares(source, &file.name)));
            let own = unit.iter().map(|source| (source.path.as_str(), source.text.as_str()));
            let written: Vec<_> = own.chain(lacking.map(|file| (file.name.as_str(), file.text.as_str()))).collect();
            let compiled = compile_resizable(workshop, tool, &written)?;
            let bench = Bench { confines: &workshop.confines, folder: &files.top, tool };
            files.folders.push(write_classes(&bench, &workshop.javac, &unit, &compiled, &number.to_string())?);
            files.units.push(compiled);
        }
        Ok(files)
    }

    fn mention(&self, name: &str) -> bool {
        let mut classes = self.units.iter().flat_map(|compiled| compiled.classes.values());
        classes.any(|bytes| memchr::memmem::find(bytes, name.as_bytes()).is_some())
    }

    fn listed(&self) -> Classes {
        Classes { units: self.units.iter().map(list).collect(), failure: self.units.iter().find_map(Compiled::failure) }
    }
}

fn list(unit: &Compiled) -> Vec<CompiledClass> {
    let classes = || unit.classes.iter().take(MOST_CLASSES);
    let class = |(name, bytes): (&String, &Vec<u8>)| {
        // A class file holds each name after its length.
        let is_mentioned = |other: &&String| {
            let constant = [&[other.len().min(255) as u8], other.replace('.', "/").as_bytes()].concat();
            memchr::memmem::find(bytes, &constant).is_some()
        };
        CompiledClass {
            name: name.clone(),
            mentions: classes().map(|(other, _)| other).filter(is_mentioned).cloned().collect(),
        }
    };
    classes().map(class).collect()
}

/// Whether a source has the class that a file is named after.
fn declares(source: &SourceFile, file: &str) -> bool {
    let class = file.rsplit('/').next().unwrap_or(file).trim_end_matches(".java");
    let words: Vec<&str> = source.code.split_whitespace().collect();
    words.windows(2).any(|pair| pair[0] == "class" && pair[1].trim_end_matches('{') == class)
}

/// A constant of any name is the size if it gives both sides of an array that is small, or that most loops run through.
/// Otherwise it is room to spare.
fn is_the_size(name: &str, value: &str, written: &[(&str, &str)]) -> bool {
    static LOOP_BOUND: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\bfor *\([^;]*;[^;<]*<=? *([\w.]+)").expect("a valid pattern"));
    let texts = || written.iter().map(|(_, text)| *text);
    let bounds: Vec<_> = texts().flat_map(|text| LOOP_BOUND.captures_iter(text)).collect();
    let own = bounds.iter().filter(|bound| bound[1].rsplit('.').next() == Some(name)).count();
    texts().any(|text| text.contains(&format!("[{name}][{name}]")))
        && (["3", "4"].contains(&value) || own * 2 > bounds.len())
}

fn compile_resizable(workshop: &Workshop, tool: &Tool, written: &[(&str, &str)]) -> Result<Compiled, Fault> {
    let resize = |found: &regex::Captures| match found.name("odd") {
        Some(name) if !is_the_size(name.as_str(), &found["value"], written) => found[0].to_owned(),
        _ => format!("{}Integer.getInteger(\"tictac.size\", {});", &found[1], &found["value"]),
    };
    let rewrite = |text| SIZE_CONSTANT.replace_all(text, resize);
    let texts: Vec<_> = written.iter().map(|(_, text)| rewrite(text)).collect();
    let resizable: Vec<(&str, &str)> = written.iter().zip(&texts).map(|(&(name, _), text)| (name, &**text)).collect();
    let resized =
        (resizable != written).then(|| workshop.javac.compile(&workshop.confines, tool, &resizable)).transpose()?;
    Ok(match resized.filter(|compiled| compiled.errors.is_empty()) {
        Some(compiled) => compiled,
        None => workshop.javac.compile_leniently(&workshop.confines, tool, written)?,
    })
}
