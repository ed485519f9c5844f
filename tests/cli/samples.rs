//! The sample submissions, built with real compilers, get the verdicts that they are filed with.

use std::collections::BTreeMap;

use crate::common;
use crate::common::{by_id, codes, repository, results, tictac};
use serde_json::Value;

#[derive(serde::Deserialize)]
struct Filed {
    verdicts: BTreeMap<String, String>,
}

fn grade(class: &str, suite: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let results = crate::taped::grade_by_built_in(folder.path(), repository(class).to_str().unwrap(), suite);

    let filed = std::fs::read_to_string(repository(&format!("{class}.yaml"))).unwrap();
    let filed: BTreeMap<String, Filed> = serde_yaml::from_str(&filed).unwrap();
    assert_eq!(results["submissions"].as_array().unwrap().len(), filed.len(), "every sample is filed");
    let mut wrong = Vec::new();
    for (id, Filed { verdicts }) in &filed {
        for (part, verdict) in verdicts {
            let given = by_id(&by_id(&results["submissions"], id)["parts"], part);
            if given["verdict"] != verdict.as_str() {
                wrong.push(format!(
                    "{id} {part}: {verdict} is filed, and {} was given: {}",
                    given["verdict"], given["findings"][0]
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(std::fs::read_to_string(folder.path().join("out/grades.csv")).unwrap().lines().count(), filed.len() + 1);
    results["submissions"].clone()
}

fn names(submissions: &Value, id: &str, part: &str, code: &str) {
    let found = codes(by_id(&by_id(submissions, id)["parts"], part));
    assert!(found.contains(&code), "{id}: {found:?}");
}

#[test]
fn opps() {
    let class = grade("examples/opps", "opps");
    for (id, points) in [
        ("right-textbook", 60.0),
        ("right-undocumented", 42.0),
        ("wrong-no-part-three", 30.0),
        ("wrong-does-not-compile", 0.0),
    ] {
        assert_eq!(
            (by_id(&class, id)["points"].as_f64(), by_id(&class, id)["max"].as_f64()),
            (Some(points), Some(70.0)),
            "{id}"
        );
    }
    names(&class, "wrong-missing-anti-diagonal", "arrays", "missing-anti-diagonal");
    names(&class, "wrong-last-maximum", "moves", "last-maximum");
    names(&class, "other-reading", "paths", "other-reading");
    names(&class, "fixed-size", "moves", "fixed-size");
}

#[test]
fn minimax() {
    let class = grade("examples/minimax", "minimax");
    for (id, points) in
        [("right-python-literal-loop", 80.0), ("right-java-two-programs", 104.0), ("wrong-cpp-no-tree", 50.0)]
    {
        assert_eq!(by_id(&class, id)["points"].as_f64(), Some(points), "{id}");
    }
    names(&class, "wrong-python-ignores-player", "play", "player-ignored");
    names(&class, "wrong-java-depth-two", "play", "depth-limit");
    names(&class, "wrong-python-unsound-cut", "alpha-beta", "unsound-cut");
}

#[test]
fn classic() {
    let class = grade("tests/fixtures/classic", "classic");
    names(&class, "python-two", "build", "python-2");
    names(&class, "needs-windows", "build", "needs-another-platform");
    assert!(by_id(&class, "two-players")["settings"].as_str().unwrap().starts_with("version: 1\nentry: \"game.py\""));
    assert!(by_id(&class, "keypress")["inferred"].to_string().contains("Terminal"));
}

#[test]
fn a_program_that_hangs_on_a_full_board_is_not_waited_for_in_every_case() {
    let (folder, log) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    let rules = "version: 1\nassignment: minimax\nlimits: {cpu_seconds: 1}\nparts: [{id: build, points: 0}, {id: play, points: 1}]";
    common::write(folder.path(), "cases/ties/suite.yaml", rules);
    for name in 0..20 {
        common::write(folder.path(), &format!("cases/ties/{name}.board"), "3\nO\nXOX\n-O-\n-X-\n");
    }
    tictac(folder.path(), ["snapshot", "update", "--accept", "-a", "ties"]).exits(0);
    common::copy("tests/fixtures/minimax/colons-between-cells", folder.path());
    let source = std::fs::read_to_string(folder.path().join("main.py")).unwrap();
    let hang =
        format!("if not computers_turn: return\n        with open({:?}, 'a') as log: log.write('!')", log.path());
    let tie = "print(\"We tied. Thanks for playing!\")";
    common::write(folder.path(), "main.py", source.replace(tie, &format!("{hang}\n        while True: pass")));
    tictac(folder.path(), ["run", "-a", "ties", "--", "python3", "-B", "main.py"]).exits(0).says("does not stop once");
    // One case, and the games by which its dialect is learnt.
    assert!((1..6).contains(&std::fs::read(log.path()).unwrap().len()));
}

#[test]
fn a_board_before_the_first_arrays_is_no_part_of_them() {
    let (folder, program) = (tempfile::tempdir().unwrap(), repository("tests/fixtures/opps-console/board_first.py"));
    let python =
        common::Run::of(std::process::Command::new("python3").args(["-c", "import sys; print(sys.executable)"]), "")
            .stdout;
    tictac(folder.path(), ["run", "-a", "opps", "--", python.trim(), "-S", program.to_str().unwrap()])
        .exits(0)
        .says("30 of 30 points");
}

#[test]
fn a_hang_in_make_move_is_told_first_and_costs_no_other_method() {
    for (hang, code) in [
        ("while (board != null) {}", "cpu-limit"),
        ("try { Thread.sleep(99999); } catch (Exception e) {}", "wall-limit"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        common::suite_without(folder.path(), "opps", &[]);
        common::edit(
            folder.path(),
            "cases/opps/suite.yaml",
            "cpu_seconds: 3\n  wall_seconds: 30",
            if code == "cpu-limit" { "cpu_seconds: 0.7" } else { "wall_seconds: 1.5" },
        );
        common::copy("examples/opps/right-textbook", &folder.path().join("class/a"));
        for class in ["class/a/IntelligentTicTacToe.java", "class/a/IntelligentTicTacToeArray.java"] {
            common::edit(folder.path(), class, "boolean makeMove() {", &format!("boolean makeMove() {{ {hang}"));
        }
        let result = &crate::taped::grade(folder.path(), "class", "opps")["submissions"][0];
        for part in
            result["parts"].as_array().unwrap().iter().filter(|part| {
                ["arrays", "moves", "game", "memory", "new-game"].contains(&part["id"].as_str().unwrap())
            })
        {
            assert_eq!((&part["verdict"], codes(part)[0]), (&"fail".into(), code), "{part}");
        }
        assert_eq!(["paths", "state"].map(|id| by_id(&result["parts"], id)["points"].as_f64()), [Some(8.0); 2]);
        assert_eq!(result["points"], 17.24);
    }
}

#[test]
fn a_student_sees_the_simplest_failure_first() {
    let checked = tictac(&repository("examples/opps"), ["check", "wrong-missing-anti-diagonal", "-a", "opps"]).exits(1);
    insta::assert_snapshot!(checked.stdout);
}

#[test]
fn a_wrong_tree_is_shown_by_its_first_wrong_node() {
    let arguments = ["check", "wrong-cpp-searches-past-win", "-a", "minimax", "--case", "endings/win-or-block"];
    insta::assert_snapshot!(tictac(&repository("examples/minimax"), arguments).exits(1).stdout);
}

#[test]
fn a_mistyped_entry_goes_to_a_person_and_costs_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let sample = repository("examples/opps/right-undocumented");
    for (entry, code) in [("testittt.java", 0), ("Nope.java", 4)] {
        common::write(folder.path(), "settings.yaml", format!("entry: “{entry}”"));
        let checked =
            tictac(folder.path(), ["check", sample.to_str().unwrap(), "-a", "opps", "--settings", "settings.yaml"])
                .exits(code);
        assert_eq!(
            checked.stdout.contains("These were: IntelligentTicTacToe, TestITTT."),
            code == 4,
            "{}",
            checked.stdout
        );
    }
}

#[test]
fn one_row_settles_a_submission_with_no_program() {
    let folder = tempfile::tempdir().unwrap();
    common::write(folder.path(), "class/a/essay.txt", "No program.");
    tictac(folder.path(), ["grade", "class", "-a", "opps", "-o", "out"]).exits(0).says("1 to review");
    common::write(
        folder.path(),
        "out/marks.csv",
        "submission,part,points,comment\na,vocabulary,4,\na,rest,0,No program\n",
    );
    tictac(folder.path(), ["report", "out"]).exits(0).says("0 to review");
    let result = &results(&folder.path().join("out"))["submissions"][0];
    assert_eq!((result["points"].as_f64(), result["provisional"].as_bool()), (Some(4.0), Some(false)));
}

#[test]
fn a_search_that_never_stops_is_given_up_on_and_still_fails() {
    let folder = tempfile::tempdir().unwrap();
    common::suite_without(folder.path(), "minimax", &[]);
    common::edit(folder.path(), "cases/minimax/suite.yaml", "cpu_seconds: ", "cpu_seconds: 0.5 # ");
    common::copy("examples/minimax/right-c-children-first", &folder.path().join("class/a"));
    let start = "    if (done()) {\n        best";
    common::edit(folder.path(), "class/a/tictac.c", start, &format!("    for (;;) {{}}\n{start}"));
    let graded = crate::taped::grade(folder.path(), "class", "minimax");
    for part in ["play", "tree"].map(|id| by_id(&graded["submissions"][0]["parts"], id)) {
        assert_eq!((&part["verdict"], codes(part)[0]), (&"fail".into(), "cpu-limit"), "{part}");
        assert!(codes(part).contains(&"not-run"));
    }
}
