//! Suites and their snapshots, and the reference player put through the ordinary runner.

use std::fs;
use std::path::Path;

use crate::common;
use crate::common::{BINARY, Run, by_id, codes, command, edit, tictac, write};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

fn run(folder: &Path, suite: &str, options: &[&str], player: &str) -> Run {
    tictac(folder, [&["run", "-a", suite, "--json"], options, &["--", BINARY, "play", "--player", player]].concat())
}

fn part(run: &Run, id: &str) -> Value {
    by_id(&run.json()["submissions"][0]["parts"], id).clone()
}

/// A copy of a built-in suite, less its largest trees.
fn course(suite: &str) -> TempDir {
    let folder = tempdir().unwrap();
    common::suite_without(
        folder.path(),
        suite,
        if suite == "minimax" { &["handout", "openings", "four"] } else { &[] },
    );
    folder
}

#[test]
fn the_reference_players_earn_full_marks() {
    let folder = tempdir().unwrap();
    for (suite, player, points, max) in [
        ("opps", "opps", 30, 30),
        ("minimax", "minimax", 80, 80),
        ("minimax", "alpha-beta", 104, 80),
        ("classic", "classic", 100, 100),
    ] {
        let result = &run(folder.path(), suite, &[], player).exits(0).json()["submissions"][0];
        assert_eq!(
            (result["points"].as_f64(), result["max"].as_f64()),
            (Some(points.into()), Some(max.into())),
            "{player}"
        );
    }
}

#[test]
fn the_built_in_snapshots_are_current_and_catch_every_known_mistake() {
    let folder = tempdir().unwrap();
    for suite in ["opps", "minimax", "classic"] {
        tictac(folder.path(), ["snapshot", "check", "-a", suite]).exits(0).says("the built-in suite");
        tictac(folder.path(), ["audit", "-a", suite]).exits(0);
    }
    tictac(folder.path(), ["snapshot", "update", "-a", "opps"]).exits(2).says("tictac init");
}

#[test]
fn exact_compares_text() {
    let folder = course("minimax");
    run(folder.path(), "minimax", &["--exact"], "minimax").exits(0);
    assert!(
        codes(&part(&run(folder.path(), "minimax", &["--exact"], "alpha-beta").exits(1), "tree"))
            .contains(&"text-differs")
    );
}

#[test]
fn an_edited_snapshot_changes_the_verdict() {
    let opps = course("opps");
    edit(opps.path(), "snapshots/opps/handout/example.snapshot", "defensive: 3 3 2 4", "defensive: 3 3 2 5");
    let arrays = part(&run(opps.path(), "opps", &[], "opps").exits(1), "arrays");
    assert_eq!(
        arrays["findings"][0]["message"],
        "defensiveOppsArray[0][3] is 4, and should be 5, as the course has set it."
    );
    tictac(opps.path(), ["snapshot", "check", "-a", "opps"]).exits(1).says("- defensive: 3 3 2 5");

    let minimax = course("minimax");
    edit(minimax.path(), "snapshots/minimax/endings/two-left.snapshot", "move: (2,0)", "move: (2,2)");
    edit(minimax.path(), "snapshots/minimax/mistakes/fork.snapshot", "value: 1", "value: 0");
    let edited = run(minimax.path(), "minimax", &[], "minimax").exits(1);
    assert_eq!(part(&edited, "play")["findings"][0]["case"], "endings/two-left");
    assert_eq!(part(&edited, "tree")["findings"][0]["case"], "mistakes/fork");
}

#[test]
fn a_new_case_waits_for_its_snapshot_to_be_accepted() {
    let folder = course("opps");
    let (top, snapshot) = (folder.path(), folder.path().join("snapshots/opps/mine/new.snapshot"));
    write(top, "cases/opps/mine/new.board", "size: 3\r\nplayer: o\r\nx . .\r\n. . .\r\n. . .\r\n");
    let missing = run(top, "opps", &[], "opps").exits(2).says("the snapshot is missing");
    assert_eq!(part(&missing, "moves")["verdict"], "error");

    tictac(top, ["snapshot", "update", "-a", "opps"]).exits(1).says("+ move: (1,1)").says("1 undecided");
    assert!(!snapshot.exists());
    Run::of(&mut command(top, ["snapshot", "review", "-a", "opps"]), "y\n").exits(0).says("1 accepted");
    run(top, "opps", &[], "opps").exits(0);

    write(top, "cases/opps/mine/new.moves", "2 2\n");
    run(top, "opps", &[], "opps").exits(2).says("the case has changed");
    Run::of(&mut command(top, ["snapshot", "update", "-a", "opps"]), "n\n").exits(1).says("1 rejected");
    write(top, "snapshots/opps/mine/new.snapshot", "");
    run(top, "opps", &[], "opps").exits(2).says("a snapshot starts with");

    fs::remove_dir_all(top.join("cases/opps/mine")).unwrap();
    tictac(top, ["snapshot", "check", "-a", "opps"]).exits(1).says("has a snapshot and no case");
    tictac(top, ["snapshot", "prune", "-a", "opps"]).exits(0).says("1 snapshot removed");
    tictac(top, ["snapshot", "check", "-a", "opps"]).exits(0);
}

#[test]
fn a_bad_case_is_named_and_stops_no_other() {
    let folder = course("opps");
    write(folder.path(), "cases/opps/bad.board", "3\nX\n---\n-0-\n---\n");
    let judged = run(folder.path(), "opps", &[], "opps").exits(2).says("bad.board:4").says("the digit zero");
    assert!(
        part(&judged, "moves")["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] == "pass").count()
            > 40
    );
    tictac(folder.path(), ["init", ".", "-a", "opps"]).exits(2).says("already exists");
}

#[test]
fn a_case_that_will_not_be_played_is_pointed_out() {
    let folder = course("opps");
    write(folder.path(), "cases/opps/extra.bord", "3\nX\n---\n---\n---\n");
    write(folder.path(), "cases/opps/late.board", "3\nX\nXO-\n---\n---\n");
    write(folder.path(), "cases/opps/late.moves", "2 2\n");
    tictac(folder.path(), ["snapshot", "update", "-a", "opps", "--accept"])
        .exits(0)
        .says("extra.bord is ignored")
        .says("late is no game for a student's class");
}

#[test]
fn audit_finds_a_case_for_each_mistake_that_survives() {
    let folder = tempdir().unwrap();
    let top = folder.path();
    write(top, "cases/thin/suite.yaml", fs::read(common::repository("cases/opps/suite.yaml")).unwrap());
    write(top, "cases/thin/empty.board", "4\nO\n----\n----\n----\n----\n");
    tictac(top, ["snapshot", "update", "-a", "thin", "--accept"]).exits(0);
    let audit = tictac(top, ["audit", "-a", "thin", "--json"]).exits(1).json();
    for mistake in audit["mistakes"].as_array().unwrap().iter().filter(|mistake| mistake["caught_by"][0].is_null()) {
        let (code, case) = (mistake["code"].as_str().unwrap(), &mistake["suggestion"]);
        let rows: Vec<&str> = case["position"]["board"].as_str().expect(code).split('/').collect();
        write(
            top,
            &format!("cases/thin/{code}.board"),
            format!("{}\n{}\n{}", rows.len(), case["position"]["mover"].as_str().unwrap(), rows.join("\n")),
        );
        write(
            top,
            &format!("cases/thin/{code}.moves"),
            case["moves"]
                .as_array()
                .unwrap()
                .iter()
                .map(|entry| format!("{}\n", entry.as_str().unwrap()))
                .collect::<String>(),
        );
    }
    tictac(top, ["snapshot", "update", "-a", "thin", "--accept"]).exits(0);
    tictac(top, ["audit", "-a", "thin"]).exits(0);
}

#[test]
fn a_hidden_case_keeps_its_verdict_and_shows_nothing_else() {
    let folder = course("opps");
    edit(folder.path(), "cases/opps/suite.yaml", "hidden: []", "hidden: [handout]");
    edit(folder.path(), "snapshots/opps/handout/example.snapshot", "move: (0,0)", "move: (3,3)");
    let judged = run(folder.path(), "opps", &[], "opps").exits(1);
    assert_eq!(codes(&part(&judged, "moves")), ["wrong-move"]);
    assert!(!judged.stdout.contains("handout/") && !judged.stdout.contains("-O--"), "{}", judged.stdout);
    edit(folder.path(), "cases/opps/suite.yaml", "[handout]", "[handuot]");
    run(folder.path(), "opps", &[], "opps").exits(2).says("no case matches `handuot`");
}

#[test]
fn prove_walks_every_reply() {
    let folder = course("minimax");
    let play = part(&run(folder.path(), "minimax", &["--prove"], "alpha-beta").exits(0), "play");
    assert_eq!(codes(&play), ["proved"]);
    let message = play["findings"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("As X it played optimally in") && message.contains("As O it played optimally in"),
        "{message}"
    );
}
