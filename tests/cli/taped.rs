//! Keeps a class's tapes from one run of the tests to the next, so that today's judges can go over them.
//!
//! A program is run again whenever it, the suite, the toolchains or the code that builds and starts it has changed, and
//! whenever a judge asks it something new. `TICTAC_LIVE_TESTS=1` always runs them.

use std::cell::RefCell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::common::{self, repository, results, tictac};

/// All that stands between a program and its tape.
const RUNNER: [&str; 16] = [
    "Cargo.lock",
    "src/assignment/examiner.rs",
    "src/assignment/functions/adapter.py",
    "src/assignment/functions/interpreter.rs",
    "src/assignment/runner.rs",
    "src/assignment/time_budget.rs",
    "src/batch/schedule.rs",
    "src/drive/adapter",
    "src/drive/command.rs",
    "src/drive/pace.rs",
    "src/drive/referee",
    "src/drive/taped.rs",
    "src/process",
    "src/record",
    "src/submission",
    "src/tape",
];

thread_local!(static USED: RefCell<Vec<Kept>> = const { RefCell::new(Vec::new()) });

/// The folder for this runner's tapes. Those of any other are removed, and so are those that a test fails on.
static SHELF: LazyLock<PathBuf> = LazyLock::new(|| {
    let toolchains = tictac(&repository(""), ["doctor", "--json"]).stdout;
    let top = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tapes");
    let shelf = top.join(digest(&RUNNER.map(repository), &toolchains));
    if !shelf.exists() {
        fs::remove_dir_all(top).ok();
    }
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let (used, message) = (USED.take(), panic.to_string());
        let is_named = |kept: &Kept| kept.id.len() > 3 && message.contains(&kept.id);
        let names_none = !used.iter().any(is_named);
        used.iter().filter(|kept| names_none || is_named(kept)).for_each(Kept::discard);
        report(panic);
    }));
    shelf
});

fn digest(tops: &[PathBuf], text: &str) -> String {
    let mut hasher = Sha256::new_with_prefix(text);
    for top in tops {
        let entries = walkdir::WalkDir::new(top).sort_by_file_name().into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            hasher.update(Sha256::digest(file.path().strip_prefix(top).unwrap().as_os_str().as_encoded_bytes()));
            hasher.update(Sha256::digest(fs::read(file.path()).unwrap()));
        }
    }
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// One submission's place on the shelf. It holds that submission's part of a results folder.
#[derive(Clone)]
struct Kept {
    id: String,
    source: PathBuf,
    place: PathBuf,
}

impl Kept {
    fn discard(&self) {
        fs::remove_dir_all(&self.place).ok();
    }

    fn copy_into(&self, out: &Path) {
        common::copy(self.place.to_str().unwrap(), &out.join("submissions"));
    }
}

/// Leaves a class's results in `out`, by the suite under `cases`. Only those whose tapes do not serve are run.
pub fn grade(folder: &Path, class: &str, suite: &str) -> Value {
    let name = format!("{suite} {:?}", Path::new(class).file_name());
    let (shelf, out) = (SHELF.join(digest(&[folder.join("cases")], &name)), folder.join("out"));
    fs::create_dir_all(&shelf).unwrap();
    // Several tests may grade one class.
    let turn = File::create(SHELF.join(digest(&[folder.join(class)], "lock"))).unwrap();
    turn.lock().unwrap();
    let all = places(&folder.join(class), &shelf);
    USED.with_borrow_mut(|used| used.extend(all.clone()));
    if std::env::var_os("TICTAC_LIVE_TESTS").is_some() {
        all.iter().for_each(Kept::discard);
    }
    fs::remove_dir_all(&out).ok();
    let (taped, mut due): (Vec<&Kept>, Vec<&Kept>) = all.iter().partition(|kept| kept.place.exists());
    if !taped.is_empty() {
        taped.iter().for_each(|kept| kept.copy_into(&out));
        list(&taped, &shelf, &out);
        let said = common::without_toolchains(folder, ["report", "out", "--rejudge"]).exits(0).stdout;
        let stale: Vec<&str> = common::needing_runs(&said).collect();
        due.extend(taped.iter().filter(|kept| stale.contains(&kept.id.as_str())));
    }
    if !due.is_empty() {
        run(&due, folder, suite, &shelf);
        due.iter().for_each(|kept| kept.copy_into(&out));
        list(&Vec::from_iter(&all), &shelf, &out);
        tictac(folder, ["report", "out"]).exits(0);
    }
    results(&out)
}

fn places(class: &Path, shelf: &Path) -> Vec<Kept> {
    let entries = walkdir::WalkDir::new(class).min_depth(1).max_depth(1).sort_by_file_name();
    let kept = |entry: walkdir::DirEntry| {
        let (id, source) = (entry.file_name().to_str().unwrap().to_owned(), entry.into_path());
        Kept { place: shelf.join(digest(std::slice::from_ref(&source), &id)), id, source }
    };
    entries.into_iter().map(Result::unwrap).map(kept).collect()
}

/// Makes `out` the results folder of these submissions.
fn list(class: &[&Kept], shelf: &Path, out: &Path) {
    let mut manifest: Value = serde_json::from_slice(&fs::read(shelf.join("run.json")).unwrap()).unwrap();
    manifest["ids"] = class.iter().map(|kept| kept.id.as_str()).collect();
    // The suite that they were run under has gone with its test's folder.
    manifest["suite_argument"] = json!(out.with_file_name("cases").join(manifest["suite"].as_str().unwrap()));
    common::write(out, "run.json", manifest.to_string());
}

/// Grades some submissions as a class of their own, and puts them on the shelf.
fn run(due: &[&Kept], folder: &Path, suite: &str, shelf: &Path) {
    let scratch = tempfile::tempdir().unwrap();
    let top = scratch.path();
    for name in ["cases", "snapshots"] {
        common::copy(folder.join(name).to_str().unwrap(), &top.join(name));
    }
    for kept in due {
        eprintln!("no tape serves for {}", kept.id);
        kept.discard();
        common::copy(kept.source.to_str().unwrap(), &top.join("class").join(&kept.id));
    }
    common::grade_twice(top, "class", suite);
    // Another test may be reading the one that is there.
    let manifest = tempfile::NamedTempFile::new_in(shelf).unwrap();
    fs::copy(top.join("out/run.json"), &manifest).unwrap();
    manifest.persist(shelf.join("run.json")).unwrap();
    for stored in fs::read_dir(top.join("out/submissions")).unwrap().map(Result::unwrap) {
        let examination: Value =
            serde_json::from_slice(&fs::read(stored.path().join("examination.json")).unwrap()).unwrap();
        let kept = due.iter().find(|kept| examination["id"] == kept.id.as_str()).expect("each folder is a submission");
        let whole = tempfile::tempdir_in(shelf).unwrap();
        common::copy(stored.path().to_str().unwrap(), &whole.path().join(stored.file_name()));
        fs::rename(whole.path(), &kept.place).ok();
    }
}

/// The same on a whole built-in suite.
pub fn grade_by_built_in(folder: &Path, class: &str, suite: &str) -> Value {
    common::suite_without(folder, suite, &[]);
    grade(folder, class, suite)
}
