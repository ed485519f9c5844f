//! C and C++: one program for each file with a `main`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::bench::{Bench, BuiltPrograms};
use super::names::likeliest;
use super::unbuilt::failure;
use crate::record::Ending;
use crate::submission::{Invocation, Language, SourceFile};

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
/// What GCC 12 lets pass, and GCC 14 and clang refuse.
const LENIENT_C: &str = "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-return-type";
/// Headers that other compilers bring in unasked.
const IMPLIED: [&str; 9] =
    ["cstdlib", "cstdio", "cstring", "climits", "ctime", "cstdint", "algorithm", "limits", "string"];

static MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(main|_tmain)\s*\([^;{]*\)\s*(try\s*)?\{").expect("a valid pattern"));
/// A macro that turns one source into the alpha-beta version.
static SWITCH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"#\s*if(?:n?def)?\s+(?:defined\W*)?(\w*(?:PRUN|ALPHA_?BETA)[A-Z]*|(?:USE_)?AB)\b")
        .expect("a valid pattern")
});
static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"fatal error: .*(No such file|not found)|\b(\w+_s|_?getche?|Sleep|_kbhit|_TCHAR|_?itoa|_?stricmp)\b.*(not declared|undeclared)|undefined reference to .(\w+_s|_?getche?|Sleep|initscr)\b|main. must return")
        .expect("a valid pattern")
});

pub(super) fn entries(bench: &Bench, sources: &[SourceFile], language: Language) -> BuiltPrograms {
    let is_native = |source: &&SourceFile| matches!(source.language, Language::C | Language::Cpp);
    let native: Vec<&SourceFile> = sources.iter().filter(is_native).collect();
    let included: BTreeSet<&str> = native.iter().flat_map(|source| includes(source)).collect();

    let (mains, parts): (Vec<&SourceFile>, Vec<&SourceFile>) =
        native.iter().filter(|source| !source.is_header()).partition(|source| MAIN.is_match(&source.code));
    let parts: Vec<&SourceFile> =
        parts.into_iter().filter(|source| source.language == language && !included.contains(source.name())).collect();
    let folders: BTreeSet<String> = native.iter().map(|source| format!("-I./{}", source.folder())).collect();

    let unties = language == Language::Cpp && native.iter().any(|source| source.code.contains(".tie"));
    let flusher = if language == Language::C { ".tictac/flush.c" } else { ".tictac/flush.cpp" };
    bench.folder.write(flusher, [FLUSH_STDIO, if unties { FLUSH_COUT } else { "" }].concat())?;

    let mains = likeliest(mains.into_iter().filter(|source| source.language == language).collect());
    let switch = native.iter().find_map(|source| Some(format!("-D{}", &SWITCH.captures(&source.code)?[1])));
    let variants = mains.iter().map(|&main| (main, None)).chain(mains.first().copied().zip(switch.as_ref().map(Some)));
    let mut programs = Vec::new();
    for (number, (main, switch)) in variants.enumerate() {
        let output = bench.folder.path().join(format!(".tictac/program{number}{}", std::env::consts::EXE_SUFFIX));
        let compile = |files: &[&SourceFile], options: &[String]| {
            let paths = [main].into_iter().chain(files.iter().copied()).map(|source| format!("./{}", source.path));
            // Unoptimised, as students build: an optimiser turns a missing `return` into a crash.
            let step = bench
                .tool
                .invocation()
                .with_args(["-w", "-fdiagnostics-color=never", "-pthread", "-o"])
                .with_args([&output]);
            bench.run(
                &step
                    .with_args(&bench.tool.options)
                    .with_args(switch)
                    .with_args(options)
                    .with_args(&folders)
                    .with_args(paths)
                    .with_args([flusher, "-lm"]),
            )
        };
        let beside: Vec<&SourceFile> = parts.iter().copied().filter(|part| part.folder() == main.folder()).collect();
        let mut file_sets = vec![parts.clone(), beside, Vec::new()];
        file_sets.dedup_by_key(|files| files.len());
        let mut first = None;
        let mut built = false;
        for (options, files) in
            dialects(language).iter().flat_map(|options| file_sets.iter().map(move |files| (options, files)))
        {
            let finished = compile(files, options)?;
            built = finished.ending == Ending::Exited(0);
            let hopeless = matches!(finished.ending, Ending::Exceeded(_));
            first.get_or_insert(finished);
            if built || hopeless {
                break;
            }
        }
        let program = match first.filter(|_| !built).and_then(|finished| failure(&finished, &main.path)) {
            None => Ok(Invocation { program: output, ..bench.tool.invocation() }),
            Some(unbuilt) => Err(unbuilt.excused(&FOREIGN, &main.path, "a header or function")),
        };
        programs.push((switch.map_or_else(|| main.path.clone(), |switch| format!("{} {switch}", main.path)), program));
    }
    Ok(programs)
}

/// The names of the files that a source includes. `code` keeps the lines of `text`, and shows which are comments.
fn includes(source: &SourceFile) -> impl Iterator<Item = &str> {
    let live = source.text.lines().zip(source.code.lines()).filter(|(_, code)| code.trim_start().starts_with('#'));
    live.filter_map(|(line, _)| line.split_once("include")?.1.split(['"', '<', '>']).nth(1)?.rsplit(['/', '\\']).next())
}

/// Students' compilers differ in their standard and their leniency, so a failure is tried under each.
fn dialects(language: Language) -> Vec<Vec<String>> {
    let options = |line: &str| line.split(' ').map(str::to_owned).collect::<Vec<_>>();
    if language == Language::C {
        return ["-std=gnu17 -fcommon", "-std=gnu2x -fcommon -include stdbool.h", "-std=gnu89 -fcommon"]
            .map(|standard| options(&format!("{standard} {LENIENT_C}")))
            .to_vec();
    }
    let implied: String = IMPLIED.iter().map(|header| format!(" -include {header}")).collect();
    ["-std=gnu++17 -fpermissive", &format!("-std=gnu++2a -fpermissive{implied}"), "-std=gnu++11 -fpermissive"]
        .map(|standard| options(&format!("{standard} -Wno-c++11-narrowing")))
        .to_vec()
}
