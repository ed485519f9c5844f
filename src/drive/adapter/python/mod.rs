//! Lays a submission's modules out for the Python adapter, whose sources stand beside this file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::classes::{Classes, CompiledClass, MOST_CLASSES};
use super::runtime::{MOST_SLEEPERS, Prepared};
use crate::drive::Fault;
use crate::submission::build::{Unbuilt, Workshop};
use crate::submission::{Language, Scratch, Settings, SourceFile, Submission, Tool};
use crate::suite::Provided;

const SCRIPT: &str = "tictac_adapter.py";
const ADAPTER: [(&str, &str); 7] = [
    (SCRIPT, include_str!("tictac_adapter.py")),
    ("tictac_loader.py", include_str!("tictac_loader.py")),
    ("tictac_members.py", include_str!("tictac_members.py")),
    ("tictac_mirror.py", include_str!("tictac_mirror.py")),
    ("tictac_source.py", include_str!("tictac_source.py")),
    ("tictac_terminal.py", include_str!("tictac_terminal.py")),
    ("tictac_values.py", include_str!("tictac_values.py")),
];

const MOST_UNITS: usize = 6;

static CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^class\s+(\w+)").expect("a valid pattern"));
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*(?:from\s+(\S+)\s+import|import\s+(\w+\.[\w.]+))").expect("a valid pattern"));

/// A source, under its path from the folder that it is imported from.
struct PythonModule<'a> {
    path: String,
    source: &'a SourceFile,
}

pub fn prepare(
    workshop: &Workshop,
    tool: &Tool,
    sources: &[&SourceFile],
    provided: &[Provided],
) -> Result<Prepared, Fault> {
    let top = Scratch::new()?;
    for (name, text) in ADAPTER {
        top.write(&format!("adapter/{name}"), text)?;
    }
    let (mut folders, mut listed) = (Vec::new(), Vec::new());
    for (number, unit) in units(sources).into_iter().enumerate() {
        // The student's own files come second, and so replace those that the course provides.
        let provided = provided.iter().filter(|file| Language::of(&file.name) == Some(Language::Python));
        let own = unit.iter().map(|module| (&module.path, &module.source.text));
        for (path, text) in provided.map(|file| (&file.name, &file.text)).chain(own) {
            top.write(&format!("{number}/{path}"), text)?;
        }
        folders.push(top.path().join(number.to_string()));
        listed.push(list(&unit));
    }
    let invocation = tool.invocation().with_args(["-B", "-s", "-X", "utf8"]).with_env("PYTHONHASHSEED", "0");
    Ok(Prepared {
        classes: Classes { units: listed, failure: first_failure(workshop, sources)? },
        invocation: invocation.with_args([top.path().join("adapter").join(SCRIPT)]).reading(top.path()),
        folders,
        most_sleepers: MOST_SLEEPERS,
        top,
    })
}

/// The ordinary build checks the syntax, and knows Python 2 when it sees it.
fn first_failure(workshop: &Workshop, sources: &[&SourceFile]) -> Result<Option<Unbuilt>, Fault> {
    let files = sources.iter().map(|source| (source.path.clone(), source.text.clone().into_bytes())).collect();
    let built = workshop.build(&Submission { files, ..Submission::default() }, &Settings::default())?;
    Ok(built.entries.iter().find_map(|entry| entry.program.clone().err()))
}

/// The sets of modules that can import each other: those of one folder, with the packages below it.
fn units<'a>(sources: &[&'a SourceFile]) -> Vec<Vec<PythonModule<'a>>> {
    let packages = packages(sources);
    let mut units: BTreeMap<&str, Vec<PythonModule>> = BTreeMap::new();
    for source in sources {
        let mut root = source.folder();
        while !root.is_empty() && packages.contains(last_step(root, '/')) {
            root = root.rsplit_once('/').map_or("", |(above, _)| above);
        }
        // Nothing can import a name with these in it, and the protocol gives them a meaning.
        let below = source.path[root.len()..].trim_start_matches('/');
        let stem = below.rsplit_once('.').map_or(below, |(stem, _)| stem);
        let path = stem.replace(|c: char| c == '.' || c == '#' || c.is_control(), "_") + ".py";
        units.entry(root).or_default().push(PythonModule { path, source });
    }
    units.into_values().take(MOST_UNITS).collect()
}

/// The names of the folders that are imported as packages. A folder that shares its name with a module in it is one
/// only if an import goes through it.
fn packages<'a>(sources: &[&'a SourceFile]) -> BTreeSet<&'a str> {
    let is_module = |name: &str| sources.iter().any(|source| source.stem() == name);
    let mut names = BTreeSet::new();
    for source in sources {
        for imported in IMPORT.captures_iter(&source.code).filter_map(|found| found.get(1).or(found.get(2))) {
            let steps: Vec<&str> = imported.as_str().split('.').collect();
            let is_package = |&(index, step): &(usize, &&str)| index + 1 < steps.len() || !is_module(step);
            names.extend(steps.iter().enumerate().filter(is_package).map(|(_, &step)| step));
            names.extend(imported.as_str().starts_with('.').then(|| last_step(source.folder(), '/')));
        }
    }
    names
}

fn last_step(path: &str, separator: char) -> &str {
    path.rsplit(separator).next().unwrap_or(path)
}

/// Each module, and each class in it. To the protocol, a module is a class whose members are all static.
fn list(unit: &[PythonModule]) -> Vec<CompiledClass> {
    let mut named: Vec<(String, &SourceFile)> = Vec::new();
    for PythonModule { path, source } in unit.iter().filter(|module| module.path != "__init__.py") {
        let module = path.trim_end_matches(".py").trim_end_matches("/__init__").replace('/', ".");
        let classes = CLASS.captures_iter(&source.code).map(|found| format!("{module}.{}", &found[1]));
        named.extend([module.clone()].into_iter().chain(classes).map(|name| (name, *source)));
    }
    named.truncate(MOST_CLASSES);
    let class = |(name, source): &(String, &SourceFile)| {
        let words: BTreeSet<&str> = source.code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let mentioned =
            named.iter().filter(|(other, home)| home.path == source.path || words.contains(last_step(other, '.')));
        CompiledClass { name: name.clone(), mentions: mentioned.map(|(other, _)| other.clone()).collect() }
    };
    named.iter().map(class).collect()
}
