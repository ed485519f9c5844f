//! The search assignment under changed handouts. Each solution in `fixtures/variants` was written from its handout alone.

use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::common::{self, by_id, copy, tictac, write};

const SUITE: &str = "cases/minimax";

fn init(top: &Path, options: &str) -> common::Run {
    tictac(top, ["init", ".", "-a", "minimax"].into_iter().chain(options.split(' ')))
}

/// From a changed handout to marks, for its own solution and for last term's.
fn tell_the_terms_apart(options: &str, solution: &str, points: f64) {
    let folder = tempdir().unwrap();
    let top = folder.path();
    init(top, options).exits(0);
    tictac(top, ["audit", "-a", SUITE]).exits(0);
    copy(&format!("tests/fixtures/variants/search-{solution}"), &top.join("class/new"));
    copy("examples/minimax/right-c-children-first", &top.join("class/old"));
    // Last term's search goes to the end of a game that may be far too long.
    common::edit(top, "cases/minimax/suite.yaml", "cpu_seconds: 10", "cpu_seconds: 2");
    let class = &crate::taped::grade(top, "class", SUITE)["submissions"];
    let is_flagged = |submission: &Value| submission["flags"].to_string().contains("recycled");
    let (new, old) = (by_id(class, "new"), by_id(class, "old"));
    assert!(new["points"] == points && !is_flagged(new), "{new:#}");
    assert!(old["points"].as_f64().unwrap() < 60.0 && is_flagged(old), "{old:#}");
}

#[test]
fn on_four_rows_of_three() {
    tell_the_terms_apart("--boards 4x3", "four-by-three", 104.0);
}

#[test]
fn on_a_wide_board() {
    tell_the_terms_apart("--boards 3x5 --set game.run=3", "wide", 80.0);
}

#[test]
fn where_a_line_loses() {
    tell_the_terms_apart("--set game.goal=avoid", "misere", 104.0);
}

#[test]
fn with_the_suites_evaluation() {
    tell_the_terms_apart(
        "--boards 5x5 --set game.run=4 --set search.depth=2 --set search.lines=[0,1,3,9]",
        "depth-two",
        80.0,
    );
}

#[test]
fn with_the_students_own_evaluation() {
    tell_the_terms_apart("--boards 4x4 --set game.run=3 --set search.depth=3", "own-evaluation", 104.0);
}

#[test]
fn a_bad_rule_is_shown_at_its_line_and_nothing_is_written() {
    for (keys, place, cause) in [
        ("game:\n  goal: avoid\n  run: 5\n", "term.yaml:3", "run:"),
        ("search:\n  depth: 2\n  lines: [0, 1]\n", "term.yaml:3", "it has 2 worths"),
        ("search:\n  lines: [0, 1, 5]\n", "term.yaml:2", "needs a `depth`"),
        ("# Misere.\ngame:\n  goal: lose\n", "term.yaml:3", "avoid"),
        ("game:\n  run: 3\n  gaol: avoid\n", "term.yaml:3", "gaol"),
    ] {
        let folder = tempdir().unwrap();
        write(folder.path(), "term.yaml", keys);
        init(folder.path(), "--variant term.yaml").exits(2).says(place).says(cause);
        assert!(!folder.path().join("cases").exists());
    }
    init(tempdir().unwrap().path(), "--boards 9x8").exits(2).says("64");
}

#[test]
fn a_case_too_large_to_solve_is_refused_with_its_size() {
    let folder = tempdir().unwrap();
    common::suite_without(folder.path(), "minimax", &["handout", "openings", "four", "mistakes", "input"]);
    write(folder.path(), "cases/minimax/large.board", "4 5\nX\n-----\n-----\n-----\n-----\n");
    tictac(folder.path(), ["snapshot", "check", "-a", SUITE]).exits(2).says("large.board").says("20 blanks");
}

#[test]
fn the_engine_commands_obey_the_suite() {
    let folder = tempdir().unwrap();
    let top = folder.path();
    tictac(top, ["init", ".", "-a", "minimax"]).exits(0);
    common::edit(top, "cases/minimax/suite.yaml", "hidden:", "game: {goal: avoid}\nhidden:");
    write(top, "empty", "3\nX\n---\n---\n---\n");
    // Only the centre keeps X from losing.
    let solved = tictac(top, ["solve", "empty", "-a", SUITE, "--json"]).exits(0).json();
    assert_eq!((&solved["value"], solved["optimal"].to_string()), (&Value::from(0), "[[1,1]]".to_owned()));
    tictac(top, ["rules", "-a", SUITE]).exits(0).says("loses");
    write(top, "tall", "4 3\nX\n---\n---\n---\n---\n");
    assert_eq!(tictac(top, ["solve", "tall", "--json"]).exits(0).json()["value"], 1);
    tictac(top, ["opps", "tall"]).exits(2).says("needs a square board");
}
