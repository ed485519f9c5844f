//! Golden outputs: the suite's reference, what `snapshot update` refuses, and how it shows a change.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::common::{self, BINARY, Run, edit, tictac, write};

const OPPS_RULES: &str = "cases/opps/suite.yaml";

fn course(suite: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let costly: &[&str] =
        if suite == "opps" { &["sizes", "arrays"] } else { &["handout", "openings", "four", "input", "mistakes"] };
    common::suite_without(folder.path(), suite, costly);
    tictac(folder.path(), ["snapshot", "prune", "-a", suite]).exits(0);
    folder
}

fn update(top: &Path, suite: &str, options: &[&str]) -> Run {
    tictac(top, [&["snapshot", "update", "-a", suite, "--accept"], options].concat())
}

fn text(top: &Path, file: &str) -> String {
    fs::read_to_string(top.join(file)).unwrap()
}

/// A script that plays by other rules than those of the suite beside it.
fn write_solution(top: &Path, suite: &str, keys: &str) {
    write(
        top,
        "other/cases/rules/suite.yaml",
        format!("{}\n{keys}\n", text(top, &format!("cases/{suite}/suite.yaml"))),
    );
    let rules = top.join("other/cases/rules");
    write(top, "solution.sh", format!("exec '{BINARY}' play --player {suite} -a '{}' \"$1\"\n", rules.display()));
}

#[test]
fn a_reference_with_other_bonuses_is_refused_until_the_rules_say_so() {
    let folder = course("opps");
    let (top, snapshot) = (folder.path(), "snapshots/opps/rules/win-before-block.snapshot");
    let before = text(top, snapshot);
    write_solution(top, "opps", "opps: {block: 20, win: 200}");
    update(top, "opps", &["--reference", "sh solution.sh"]).exits(2).says("`opps.block: 20`").says("`opps.win: 200`");
    assert_eq!((text(top, snapshot), text(top, OPPS_RULES).contains("reference")), (before, false));

    edit(top, OPPS_RULES, "hidden:", "opps: {block: 20, win: 200}\nhidden:");
    tictac(top, ["audit", "-a", "opps"]).exits(2).says("the rules have changed");
    update(top, "opps", &["--reference", "sh solution.sh"]).exits(0);
    assert!(text(top, snapshot).contains(" 202") && text(top, OPPS_RULES).contains("reference: sh ../../solution.sh"));

    // The reference is remembered, wherever the command is given.
    edit(top, OPPS_RULES, "block: 20", "block: 30");
    update(&top.join("other"), "../cases/opps", &["--case", "rules"]).exits(2).says("`opps.block: 20`");
    tictac(top, ["snapshot", "check", "-a", "opps", "--reference", "true"]).exits(2).says("no game could be played");
}

#[test]
fn a_reference_that_plays_misere_is_told_the_setting() {
    let folder = course("minimax");
    write_solution(folder.path(), "minimax", "game: {goal: avoid}");
    update(folder.path(), "minimax", &["--reference", "sh solution.sh"])
        .exits(2)
        .says("They agree with `game.goal: avoid`");
}

#[test]
fn the_reference_may_be_a_submission() {
    let folder = course("opps");
    let top = folder.path();
    common::copy("examples/opps/right-textbook", &top.join("model"));
    update(top, "opps", &["--reference", "model"]).exits(0).says("reference: \"../../model\"");
    edit(top, OPPS_RULES, "hidden:", "opps: {ties: last}\nhidden:");
    update(top, "opps", &["--case", "ties"]).exits(2).says("`opps.ties: first`");
}

#[test]
fn answers_come_first_then_trees_and_wording_is_folded() {
    let folder = course("minimax");
    let top = folder.path();
    let of = |case: &str| format!("snapshots/minimax/{case}.snapshot");
    for entry in fs::read_dir(top.join("snapshots/minimax/finished")).unwrap().flatten() {
        edit(top, entry.path().to_str().unwrap(), "< Board:", "< The board:");
    }
    edit(top, &of("endings/two-left"), "O(2,2) value=1", "O(2,2) value=0");
    write(top, "cases/minimax/new.board", "3\nX\nXOX\nOXO\n---\n");
    let shown = tictac(top, ["snapshot", "check", "-a", "minimax"]).exits(1).stdout;
    let order =
        ["new has no snapshot", "endings/two-left has the same answers", "O(2,2) value=0", "Only the wording changes"];
    assert!(order.map(|words| shown.find(words).expect(&shown)).is_sorted(), "{shown}");
    assert_eq!((shown.matches("The board:").count(), shown.matches("X(2,0) value=1").count()), (1, 0), "{shown}");

    update(top, "minimax", &["--case", "endings/two-left"]).exits(0).says("1 accepted");
    assert!(!top.join(of("new")).exists());
    update(top, "minimax", &["--case", "ending"]).exits(2).says("has no case `ending`");
}

#[test]
fn a_suite_that_fails_a_right_program_is_not_audited() {
    let folder = course("opps");
    edit(folder.path(), "snapshots/opps/handout/example.snapshot", "move: (0,0)", "move: (3,3)");
    tictac(folder.path(), ["audit", "-a", "opps"]).exits(2).says("1 snapshot contradict").says("fails a right program");
}

#[test]
fn deleted_hidden_cases_stop_nothing() {
    let folder = course("opps");
    let top = folder.path();
    edit(top, OPPS_RULES, "hidden: []", "hidden: [handout, ties]");
    fs::remove_dir_all(top.join("cases/opps/ties")).unwrap();
    tictac(top, ["snapshot", "check", "-a", "opps"]).exits(1).says("has a snapshot and no case");
    tictac(top, ["snapshot", "prune", "-a", "opps"]).exits(0).says("Took `ties` out of `hidden`");
    tictac(top, ["snapshot", "check", "-a", "opps"]).exits(0);
    assert!(text(top, OPPS_RULES).contains("- handout"));
}

#[test]
fn feedback_on_a_courses_own_suite_does_not_replay_the_built_in_one() {
    let folder = course("opps");
    let top = folder.path();
    common::copy("examples/opps/right-textbook", &top.join("class/student-a"));
    edit(top, "class/student-a/IntelligentTicTacToe.java", "mine + 101", "mine + 100");
    tictac(top, ["grade", "class", "-a", "opps", "-o", "out"]).exits(0);
    tictac(top, ["export", "out", "--to", "feedback", "-o", "notes"]).exits(0);
    assert!(text(top, "notes/student-a.txt").contains("check . -a cases/opps"));
}
