//! Asks about each proposed snapshot, and stores those that are accepted.

use std::io::BufRead;
use std::path::PathBuf;

use super::change::{self, Change};
use crate::assignment::Exam;
use crate::cli::answer::tell;
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::process;
use crate::suite::{Case, Snapshot, Suite};
use crate::text::{self, Problem, one_line};

pub fn pending_path(suite: &Suite, case: &Case) -> PathBuf {
    suite.source.snapshot_path(&case.name).with_extension("snapshot.new")
}

pub fn remove(path: &std::path::Path) -> Result<(), Problem> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            Err(Problem::in_file(path, format!("cannot be removed: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn review(Exam { suite, assignment }: &Exam, mut accept_all: bool) -> Outcome {
    let mut changes = Vec::new();
    for case in suite.cases.iter().filter(|case| pending_path(suite, case).exists()) {
        let pending = pending_path(suite, case);
        let proposed = Snapshot::parse(&text::read_text(&pending, u64::MAX)?, &**assignment);
        changes.push(Change { case, proposed: proposed.map_err(|problem| problem.of_file(&pending))? });
    }
    let (mut accepted, mut rejected, mut undecided) = (0, 0, 0);
    for group in change::grouped(changes) {
        tell(&change::describe(suite, &group));
        let answer = if accept_all { "y".to_owned() } else { ask()? };
        accept_all |= answer.starts_with('a');
        for Change { case, proposed } in &group {
            if answer.starts_with(['y', 'a']) {
                text::write_atomically(&suite.source.snapshot_path(&case.name), proposed.to_string())?;
                accepted += 1;
            } else if answer.starts_with('n') {
                rejected += 1;
            } else {
                undecided += 1;
                continue;
            }
            remove(&pending_path(suite, case))?;
        }
    }
    tell(&format!(
        "In {}: {accepted} accepted, {rejected} rejected, {undecided} undecided.\n",
        suite.source.describe()
    ));
    if undecided > 0 {
        tell(&format!("To decide, run: tictac snapshot review -a {}\n", one_line(&suite.source.argument())));
    }
    Ok(if rejected + undecided > 0 { Exit::Failed } else { Exit::Success })
}

/// Empty at the end of input, which decides nothing.
fn ask() -> Result<String, Failure> {
    tell("Accept? [y]es, [n]o, [a]ll, or Enter to decide later: ");
    let mut answer = Vec::new();
    std::io::stdin().lock().read_until(b'\n', &mut answer)?;
    tell("\n");
    if process::interrupted() {
        Err(Failure::Interrupted)
    } else {
        Ok(String::from_utf8_lossy(&answer).trim().to_lowercase())
    }
}
