//! Python: finds the scripts, and checks their syntax so that one mistake gives one message.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::bench::{Bench, BuiltPrograms};
use super::names::likeliest;
use super::newer;
use super::stand_ins::StandInFolders;
use super::unbuilt::{Unbuilt, failure};
use crate::evidence::Code;
use crate::evidence::Finding;
use crate::submission::{Invocation, Language, SourceFile};

const CHECK: &str = "\
import sys, traceback
for path in sys.argv[1:]:
    try:
        compile(open(path, 'rb').read(), path, 'exec')
    except (SyntaxError, ValueError) as error:
        sys.exit(''.join(traceback.format_exception_only(type(error), error)) + '(Python %d.%d)' % sys.version_info[:2])
";

static PYTHON_2: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?m)^\s*print +["\w]|\b(raw_input|xrange)\s*\("#).expect("a valid pattern"));
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)(?:^|[:;])[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import|import[ \t]+([\w., \t]+))")
        .expect("a valid pattern")
});
static SHIMMED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(raw_input|xrange)\s*=|def (raw_input|xrange)|except NameError|version_info")
        .expect("a valid pattern")
});

pub(super) fn entries(bench: &Bench, sources: &[&SourceFile]) -> BuiltPrograms {
    let is_script = |source: &&SourceFile| {
        let imported = sources.iter().any(|other| other.path != source.path && other.uses(source));
        source.code.contains("__name__") || !imported && source.stem() != "__init__"
    };
    let mut programs = Vec::new();
    for script in likeliest(sources.iter().copied().filter(is_script).collect()) {
        let mut used = vec![script];
        while let Some(more) = sources
            .iter()
            .find(|next| used.iter().all(|known| known.path != next.path) && used.iter().any(|known| known.uses(next)))
        {
            used.push(more);
        }
        let paths = used.iter().map(|source| format!("./{}", source.path));
        let checked =
            bench.run(&bench.tool.invocation().with_args(["-I", "-S", "-Wignore", "-c", CHECK]).with_args(paths))?;
        let is_newer = |said: &str| newer::PYTHON.explain(bench.tool.version, said);
        let failed =
            failure(&checked, &script.path).map(|why| why.excused_if(is_newer, &script.path, "a version of Python"));
        let is_old = |source: &&SourceFile| {
            PYTHON_2.find(&source.code).is_some_and(|old| failed.is_some() || !old.as_str().contains("print"))
                && !SHIMMED.is_match(&source.code)
        };
        let program = match used.iter().copied().find(is_old) {
            Some(old) => Err(Unbuilt::Foreign(Finding::new(
                Code::Python2,
                format!("{} seems to be Python 2, and only Python 3 is run here.", old.path),
            ))),
            None => failed.map_or_else(|| Ok(command(bench, script, &used)), Err),
        };
        programs.push((script.path.clone(), program));
    }
    Ok(programs)
}

/// The top-level modules that the sources import and do not hold.
pub(super) fn outside_modules(sources: &[SourceFile]) -> BTreeSet<&str> {
    let python = || sources.iter().filter(|source| source.language == Language::Python);
    let lists = python().flat_map(|source| IMPORT.captures_iter(&source.code)).filter_map(|it| it.get(1).or(it.get(2)));
    let names = lists.flat_map(|list| list.as_str().split(',')).filter_map(|name| name.trim().split(['.', ' ']).next());
    names.filter(|name| !name.is_empty() && python().all(|own| own.stem() != *name)).collect()
}

/// What a program that imports these modules needs around it.
pub(super) fn with_surroundings(
    python: Invocation,
    modules: &BTreeSet<&str>,
    stand_ins: &StandInFolders,
    has_pauses: bool,
) -> Invocation {
    // numpy would start a thread for each core, and threads count as processes.
    let python = python.with_env("OPENBLAS_NUM_THREADS", "1").with_env("OMP_NUM_THREADS", "1");
    // A newer Python warns of a backslash in a banner, and colours a traceback. Neither is the program's own output.
    let python = python.with_env("PYTHONWARNINGS", "ignore").with_env("PYTHON_COLORS", "0");
    let imports_any = |names: &[&str]| names.iter().any(|name| modules.contains(name));
    // A program that knows `termios` has code of its own for this system.
    let wants_modules =
        imports_any(&["IPython"]) || imports_any(&["msvcrt", "winsound"]) && !imports_any(&["termios", "tty"]);
    let wanted: Vec<&str> =
        [wants_modules.then_some("modules"), has_pauses.then_some("pauses")].into_iter().flatten().collect();
    if wanted.is_empty() {
        return python;
    }
    python.searching_last("PYTHONPATH", [stand_ins.python.clone()]).with_env("TICTAC_STAND_INS", wanted.join(" "))
}

/// A package may be kept apart from the script, as under `src`, by an author whose IDE finds it there.
fn homes_of_packages(top: &Path, used: &[&SourceFile]) -> Vec<PathBuf> {
    let packages = used.iter().filter(|source| source.stem() == "__init__");
    let homes = packages.filter_map(|source| Some(top.join(Path::new(source.folder()).parent()?)));
    homes.filter(|home| !home.join("__init__.py").exists()).collect()
}

fn command(bench: &Bench, script: &SourceFile, used: &[&SourceFile]) -> Invocation {
    let (top, path) = (bench.folder.path(), bench.folder.path().join(&script.path));
    let package = path.parent().filter(|_| script.code.contains("from ."));
    let above = path.parent().and_then(Path::parent).filter(|above| above.starts_with(top));
    let roots = [top].into_iter().chain(above).map(Path::to_owned).chain(homes_of_packages(top, used));
    // `input` flushes its prompt, and nothing else that reads does. Unbuffered output is slower, so it is kept for those.
    let unbuffered = used.iter().any(|source| source.code.contains("stdin") || source.code.contains("fileinput"));
    let python = bench.tool.invocation().with_args(["-B", "-s", "-X", "utf8"]).with_args(unbuffered.then_some("-u"));
    let python = python.with_env("PYTHONHASHSEED", "0").searching_first("PYTHONPATH", roots);
    match package.and_then(|folder| folder.file_name()) {
        Some(package) => {
            python.with_args(["-m".to_owned(), format!("{}.{}", package.to_string_lossy(), script.stem())])
        }
        None => python.with_args([path]),
    }
}
