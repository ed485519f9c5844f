//! Pauses for effect are skipped, since a class would wait for them in every game.
//!
//! Each language has a stand-in with one rule. A pause of up to 30 seconds is skipped, until the program has skipped five
//! minutes or 10,000 pauses. Any other is real, so a program that sleeps for good still hangs.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;

use super::bench::Bench;
use crate::process::ProcessError;
use crate::record::Ending;
use crate::submission::{Language, SourceFile};

pub const IN_JAVA: (&str, &str) = ("tictac/pauses/Pauses.java", include_str!("stand_ins/Pauses.java"));
const IN_C: &str = include_str!("stand_ins/pauses.c");
const IN_CSHARP: &str = include_str!("stand_ins/Pauses.cs");
const IN_VISUAL_BASIC: &str = include_str!("stand_ins/Pauses.vb");

static JAVA: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:java\.[a-z.]+)?(?:Thread(?:\.currentThread\(\))?|(?<unit>TimeUnit\.[A-Z]+))\.sleep *\(")
        .expect("a valid pattern")
});
/// A delay counts only where it is waited for at once. Any other may be a timer.
static DOTNET: LazyLock<Regex> = LazyLock::new(|| {
    let (sleep, delay) = (r"(?:(?:System\.)?Threading\.)?Thread\.Sleep", r"(?:System\.Threading\.Tasks\.)?Task\.Delay");
    let waited = r"(?<waited>\([^(),]*\)\.(?:Wait|GetAwaiter)\(\))";
    let forms = format!(r"\b{sleep} *\(|\b(?<awaited>[Aa]wait +){delay} *(?<alone>\([^(),]*\))|\b{delay} *{waited}");
    Regex::new(&forms).expect("a valid pattern")
});

static IMPORTED_THREAD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"using +static +System\.Threading\.Thread\b").expect("a valid pattern"));
static BARE_SLEEP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"([;{})]\s*)Sleep *\(").expect("a valid pattern"));

pub fn are_in(sources: &[SourceFile], is_wanted: impl Fn(Language) -> bool) -> bool {
    let pauses = |source: &SourceFile| source.code.contains("sleep") || source.code.contains("srand");
    sources.iter().any(|source| is_wanted(source.language) && pauses(source))
}

/// Every line keeps its number.
pub fn skipped_in_java(source: &str) -> Cow<'_, str> {
    JAVA.replace_all(source, |call: &regex::Captures| match call.name("unit") {
        Some(unit) => format!("tictac.pauses.Pauses.sleep(java.util.concurrent.{}, ", unit.as_str()),
        None => "tictac.pauses.Pauses.sleep(".to_owned(),
    })
}

/// Rewrites the files in the bench's folder. Each gets its own copy of the stand-in, since any set of them may be compiled.
pub fn skip_in_dotnet(bench: &Bench, sources: &[&SourceFile]) -> Result<(), ProcessError> {
    for (number, source) in sources.iter().enumerate() {
        let text = match IMPORTED_THREAD.is_match(&source.code) {
            true => BARE_SLEEP.replace_all(&source.text, "${1}Thread.Sleep("),
            false => Cow::from(&source.text),
        };
        if !DOTNET.is_match(&source.code) && text == source.text {
            continue;
        }
        let name = format!("TictacPauses{number}");
        let stand_in = if source.language == Language::CSharp { IN_CSHARP } else { IN_VISUAL_BASIC };
        let own =
            DOTNET.replace_all(&text, |call: &regex::Captures| match call.name("alone").or(call.name("waited")) {
                Some(rest) => {
                    format!("{}{name}.Delay{}", call.name("awaited").map_or("", |it| it.as_str()), rest.as_str())
                }
                None => format!("{name}.Sleep("),
            });
        bench.folder.write(&source.path, format!("{own}\n{}", stand_in.replace("TictacPauses", &name)))?;
    }
    Ok(())
}

/// A library to load before a C or C++ program, however that was built. None where this system has no such thing.
pub fn native_library(bench: &Bench) -> Result<Option<PathBuf>, ProcessError> {
    if !cfg!(target_os = "linux") {
        return Ok(None);
    }
    bench.folder.write("pauses.c", IN_C)?;
    let compile = bench.tool.invocation().with_args(["-shared", "-fPIC", "-o", "pauses.so", "pauses.c"]);
    Ok((bench.run(&compile)?.ending == Ending::Exited(0)).then(|| bench.folder.path().join("pauses.so")))
}
