//! The shape of the code, as `docs/architecture.md` states it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::imports::{ModulePath, Sources};

static SOURCES: LazyLock<Sources> = LazyLock::new(Sources::read);

/// From the top down. Modules in one layer do not import each other.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["web"],
    &["batch"],
    &["report", "gradebook"],
    &["assignment"],
    &["grade"],
    &["drive"],
    &["tape"],
    &["suite", "submission", "transcript"],
    &["engine", "process"],
    &["evidence"],
    &["record"],
    &["game"],
    &["text"],
];

/// A reader that knows the answer tends to find it, a runner needs no game, and a referee gives no verdict.
const KEPT_IGNORANT: &[[&str; 2]] =
    &[["transcript", "engine"], ["process", "game"], ["drive", "evidence"], ["tape", "evidence"]];

fn layer(module: &str) -> usize {
    LAYERS.iter().position(|layer| layer.contains(&module)).unwrap_or_else(|| panic!("{module} is in no layer"))
}

/// The files outside `except` whose text matches.
fn matching(pattern: &str, except: &str) -> Vec<String> {
    let (pattern, files) = (Regex::new(pattern).unwrap(), &SOURCES.0);
    let (inside, outside): (Vec<_>, Vec<_>) = files
        .iter()
        .filter(|(_, file)| pattern.is_match(&file.text))
        .map(|(module, _)| module.join("::"))
        .partition(|name| name.starts_with(except));
    assert!(!inside.is_empty(), "{pattern} matches nothing, even in {except}");
    outside
}

#[test]
fn imports_go_down() {
    let (sources, mut upward) = (&*SOURCES, Vec::new());
    for module in sources.0.keys() {
        for used in sources.used_by(module).into_iter().filter(|used| used[0] != module[0]) {
            if layer(&used[0]) <= layer(&module[0]) || KEPT_IGNORANT.contains(&[&module[0], &used[0]]) {
                upward.push(format!("{} imports {}", module.join("::"), used.join("::")));
            }
        }
    }
    assert_eq!(upward, [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = &*SOURCES;
    let uses: BTreeMap<&ModulePath, BTreeSet<ModulePath>> =
        sources.0.keys().map(|module| (module, sources.used_by(module))).collect();
    assert!(uses.values().map(BTreeSet::len).sum::<usize>() > uses.len());
    let leads_back = |start: &&&ModulePath| {
        let (mut seen, mut waiting) = (BTreeSet::new(), Vec::from_iter(&uses[**start]));
        while let Some(module) = waiting.pop() {
            waiting.extend(uses[module].iter().filter(|_| !seen.contains(module)));
            seen.insert(module);
        }
        seen.contains(**start)
    };
    assert_eq!(uses.keys().filter(leads_back).map(|module| module.join("::")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn only_the_dispatch_asks_which_assignment_this_is() {
    assert_eq!(matching(r"\.spelling\(\)", "assignment::exam"), [""; 0]);
    let sources = &*SOURCES;
    let folder_of = |module: &ModulePath| {
        let is_an_assignments =
            |name: &&String| sources.0.contains_key(&vec!["assignment".to_owned(), (*name).clone(), "part".to_owned()]);
        module.get(1).filter(|_| module[0] == "assignment").filter(is_an_assignments).cloned()
    };
    let reaches_in = |module: &&ModulePath| {
        sources
            .used_by(module)
            .iter()
            .any(|used| folder_of(used).is_some_and(|folder| Some(folder) != folder_of(module)))
    };
    let reaching: Vec<String> = sources.0.keys().filter(reaches_in).map(|module| module.join("::")).collect();
    // The last is the page that explains the opps heuristic, which borrows its catalogue.
    assert_eq!(reaching, ["assignment::exam", "assignment::players", "report::html::simulator::arrays"]);
}

#[test]
fn only_the_evidence_rule_withdraws_a_verdict() {
    assert_eq!(matching(r"check\.verdict(, [\w.]+\))? = ", "evidence::reading"), [""; 0]);
}

#[test]
fn a_name_means_one_type() {
    let (sources, mut homes) = (&*SOURCES, BTreeMap::<&str, Vec<String>>::new());
    for (module, file) in &sources.0 {
        file.types.iter().for_each(|name| homes.entry(name).or_default().push(module.join("::")));
    }
    // Each subcommand has its arguments, and each platform its own form of one thing.
    homes.retain(|&name, homes| {
        homes.len() > 1
            && name != "Args"
            && !homes.iter().all(|home| home.starts_with("process::linux") || home.starts_with("process::portable"))
    });
    assert!(homes.is_empty(), "{homes:?}");
}

#[test]
fn unsafe_code_and_system_calls_stay_under_process() {
    assert_eq!(matching(r"unsafe_code|\b(libc|rustix|windows_sys)::", "process"), [""; 0]);
}
