//! Keeps a class's tapes from one run of the tests to the next, so that today's judges can go over them.
//!
//! The programs are run again whenever they, the suite, the toolchains or the code that builds and starts them has
//! changed, and whenever a judge asks something new. `TICTAC_LIVE_TESTS=1` always runs them.

use std::cell::RefCell;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;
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

thread_local!(static USED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) });

/// The folder for this runner's tapes. Those of any other are removed, and so are those of a test that fails.
static SHELF: LazyLock<PathBuf> = LazyLock::new(|| {
    let toolchains = tictac(&repository(""), ["doctor", "--json"]).stdout;
    let top = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tapes");
    let shelf = top.join(digest(&RUNNER.map(repository), &toolchains));
    if !shelf.exists() {
        std::fs::remove_dir_all(top).ok();
    }
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        USED.take().iter().for_each(|kept| drop(std::fs::remove_dir_all(kept)));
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
            hasher.update(Sha256::digest(std::fs::read(file.path()).unwrap()));
        }
    }
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Leaves a class's results in `out`, by the suite under `cases`: from its tapes if they serve, or else by `grade_twice`.
pub fn grade(folder: &Path, class: &str, suite: &str) -> Value {
    let (kept, out) = (SHELF.join(digest(&[folder.join(class), folder.join("cases")], suite)), folder.join("out"));
    USED.with_borrow_mut(|used| used.push(kept.clone()));
    // Several tests may grade one class.
    std::fs::create_dir_all(&*SHELF).unwrap();
    let turn = File::create(kept.with_extension("lock")).unwrap();
    turn.lock().unwrap();
    if kept.exists() && !out.exists() && std::env::var_os("TICTAC_LIVE_TESTS").is_none() {
        common::copy(kept.to_str().unwrap(), &out);
        let rejudged = common::without_toolchains(folder, ["report", "out", "--rejudge"]);
        if rejudged.code == 0 && !rejudged.stdout.contains("Needs a run") {
            return results(&out);
        }
        std::fs::remove_dir_all(&out).unwrap();
    }
    let live = common::grade_twice(folder, class, suite);
    std::fs::remove_dir_all(&kept).ok();
    common::copy(out.to_str().unwrap(), &kept);
    live
}

/// The same on a whole built-in suite.
pub fn grade_by_built_in(folder: &Path, class: &str, suite: &str) -> Value {
    common::suite_without(folder, suite, &[]);
    grade(folder, class, suite)
}
