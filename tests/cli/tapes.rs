//! Judging again from tapes, and replaying them.

use std::fs;
use std::path::Path;

use crate::common::{self, Run, by_id, edit, results, tictac, without_toolchains, write};

fn rejudge(top: &Path) -> Run {
    without_toolchains(top, ["report", "out", "--rejudge"]).exits(0)
}

fn points(top: &Path, id: &str) -> f64 {
    by_id(&results(&top.join("out"))["submissions"], id)["points"].as_f64().unwrap()
}

#[test]
fn a_changed_policy_or_snapshot_moves_marks_with_no_toolchain() {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path();
    for sample in ["right-textbook", "other-reading", "fixed-size"] {
        common::copy(&format!("examples/opps/{sample}"), &top.join("class").join(sample));
    }
    common::suite_without(top, "opps", &[]);
    common::grade_twice(top, "class", "opps");

    edit(top, "cases/opps/suite.yaml", "other_reading: review", "other_reading: accept");
    rejudge(top)
        .says("Marks moved for 1 submission:\n  other-reading: ")
        .says("to pass 8, since other-reading is no longer found");
    assert_eq!(points(top, "other-reading"), 60.0);

    let snapshot = "snapshots/opps/handout/example.snapshot";
    edit(top, snapshot, "move: (0,0)", "move: (3,3)");
    rejudge(top).says("right-textbook: 60 to ").says("moves: pass 6 to fail 5.89, for wrong-move on handout/example");
    // The earlier run was under this very suite, and `grade` must not take the result that was judged since for its own.
    edit(top, snapshot, "move: (3,3)", "move: (0,0)");
    edit(top, "cases/opps/suite.yaml", "other_reading: accept", "other_reading: review");
    tictac(top, ["grade", "class", "-a", "opps", "-o", "out"]).exits(0);
    assert_eq!(points(top, "right-textbook"), 60.0);

    without_toolchains(top, ["replay", "out", "right-textbook", "--case", "handout/example"])
        .exits(0)
        .says("makeMove")
        .says("[answered] true");
}

/// Two random players, graded on two games.
fn random_class(top: &Path) {
    for id in ["a", "b"] {
        common::copy("tests/fixtures/classic/random-start", &top.join("class").join(id));
    }
    common::suite_without(top, "classic", &["careless", "traps", "input"]);
    edit(top, "cases/classic/suite.yaml", "  - {id: input", "#");
    tictac(top, ["grade", "class", "-a", "classic", "-o", "out"]).exits(0);
}

#[test]
fn what_a_tape_cannot_answer_needs_a_run_and_keeps_its_marks() {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path();
    random_class(top);
    let graded = results(&top.join("out"));
    let tape = top.join("out/submissions/a/tape.zip");
    for (damage, why) in [(Some(&b"PK"[..]), "a: its tape is damaged"), (None, "a: its tape is missing")] {
        damage.map_or_else(|| fs::remove_file(&tape), |bytes| fs::write(&tape, bytes)).unwrap();
        rejudge(top).says("Judged 1 submission again").says(why);
        assert_eq!(results(&top.join("out")), graded);
        tictac(top, ["replay", "out", "a"]).exits(2).says("a cannot be replayed");
        tictac(top, ["grade", "class", "-a", "classic", "-o", "out"]).exits(0).says("not run again: 1 submission");
        rejudge(top).says("Judged 2 submissions again");
    }

    write(top, "out/submissions/a/tictac.yaml", "move: \"{n1}\"");
    write(top, "out/submissions/b/files/more.py", "");
    rejudge(top).says("a: its tictac.yaml has changed").says("b: its stored files have changed");
    fs::remove_file(top.join("out/submissions/b/files/more.py")).unwrap();

    write(top, "cases/classic/new.board", "3\nO\n---\n---\n---\n");
    without_toolchains(top, ["report", "out", "--rejudge"]).exits(2).says("nothing was judged again");
    tictac(top, ["snapshot", "update", "--accept", "-a", "classic"]).exits(0);
    rejudge(top).says("b: its tape lacks an exchange on the case new");
    edit(top, "cases/classic/suite.yaml", "cpu_seconds: 10", "cpu_seconds: 20");
    rejudge(top).says("b: the suite's limits or provided classes have changed");
    assert_eq!(points(top, "b"), 90.0);
}

#[test]
fn a_random_players_game_is_shown_as_it_was_graded() {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path();
    random_class(top);
    let cases = without_toolchains(top, ["replay", "out", "a"]).exits(0).says("experiments\n").stdout;
    let case = cases.lines().find(|case| case.starts_with("program-first/")).unwrap();
    let replay = || {
        without_toolchains(top, ["replay", "out", "a", "--case", case])
            .exits(0)
            .says("=== Run 1 of 1")
            .says(">>> ")
            .stdout
    };
    assert_eq!(replay(), replay());
    tictac(top, ["replay", "out", "c"]).exits(2).says("no graded submission `c`");
    tictac(top, ["replay", "out", "a", "--case", "nope"]).exits(2).says("was not run on a case `nope`");
}
