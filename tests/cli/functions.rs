//! The functions assignment, with real Python.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::common::{self, by_id, codes, edit, repository, tictac, write};

const MODULE: &str = "work/tictactoe.py";
const RULES: &str = "cases/functions/suite.yaml";

#[derive(serde::Deserialize)]
struct FiledSample {
    points: f64,
    verdicts: BTreeMap<String, String>,
}

/// A copy of the suite, and a sample in `work`.
fn course(sample: &str) -> TempDir {
    let folder = tempdir().unwrap();
    common::suite_without(folder.path(), "functions", &[]);
    common::copy(&format!("examples/functions/{sample}"), &folder.path().join("work"));
    folder
}

fn start_with(top: &Path, function: &str, line: &str) {
    let heading = format!("def {function}(board):\n");
    edit(top, MODULE, &heading, &format!("{heading}    {line}\n"));
}

#[track_caller]
fn check(top: &Path, options: &[&str], exit: i32) -> Value {
    let arguments = [&["check", "work", "-a", "functions", "--json"], options].concat();
    tictac(top, arguments).exits(exit).json()["submissions"][0].clone()
}

/// Each part that did not pass, with its verdict and its first code.
fn troubles(result: &Value) -> Vec<String> {
    let told = |part: &Value| {
        let words = [&part["id"], &part["verdict"], &part["findings"][0]["code"]];
        words.iter().filter_map(|word| word.as_str()).collect::<Vec<_>>().join(" ")
    };
    result["parts"].as_array().unwrap().iter().filter(|part| part["verdict"] != "pass").map(told).collect()
}

#[test]
fn the_samples_get_their_verdicts_and_points() {
    let (folder, class) = (tempdir().unwrap(), repository("examples/functions"));
    let results = &crate::taped::grade_by_built_in(folder.path(), class.to_str().unwrap(), "functions")["submissions"];
    let filed = std::fs::read_to_string(repository("examples/functions.yaml")).unwrap();
    let filed: BTreeMap<String, FiledSample> = serde_yaml::from_str(&filed).unwrap();
    assert_eq!(results.as_array().unwrap().len(), filed.len(), "every sample is filed");
    let part = |id: &str, part: &str| by_id(&by_id(results, id)["parts"], part);
    for (id, FiledSample { points, verdicts }) in &filed {
        assert_eq!(by_id(results, id)["points"], *points, "{id}");
        for (name, verdict) in verdicts {
            assert_eq!(part(id, name)["verdict"], **verdict, "{id}: {}", part(id, name));
        }
    }
    for (id, name, code) in [
        ("wrong-empty-line", "winner", "empty-line-hides-a-win"),
        ("wrong-two-slips", "result", "negative-index"),
        ("wrong-two-slips", "minimax", "always-takes-the-centre"),
        ("right-chatty-renamed", "actions", "not-a-set"),
    ] {
        assert_eq!(codes(part(id, name))[0], code);
    }
    let coverage = |id: &str| by_id(results, id)["inferred"].to_string();
    assert!(coverage("right-cached").contains("minimax on all 5,478 positions"));
    assert!(coverage("right-plain-search").contains("six functions on all 5,478 positions; minimax on 4,5"));
    let replay = ["replay", "out", "right-cached", "--case", "opening/corner"];
    tictac(folder.path(), replay).exits(0).says("[asked] minimax ---/---/--X\n[answered] [\"(1, 1)\"]");
}

#[test]
fn a_call_that_breaks_down_costs_only_its_own_part() {
    let folder = course("right-cached");
    let top = folder.path();
    edit(top, RULES, "cpu_seconds: 5", "cpu_seconds: 0.4");
    // Nothing else calls these three.
    let wrappers = "
import os, sys, types
inner = types.ModuleType('inner')
exec(open(__file__).read().split('#' * 3)[0], vars(inner))
RARE = [[X, O, None], [None, X, None], [None, None, O]]
minimax, terminal, result = inner.minimax, inner.terminal, inner.result
def winner(board):
    while board == RARE: pass
    return inner.winner(board)
def player(board):
    return os._exit(0) if board == RARE else inner.player(board)
def utility(board):
    sys.exit()
";
    let source = std::fs::read_to_string(top.join(MODULE)).unwrap();
    write(top, MODULE, format!("{source}###{wrappers}"));
    let result = check(top, &[], 1);
    assert_eq!(troubles(&result), ["player fail exited", "winner fail cpu-limit", "utility fail exited"]);
    assert_eq!(result["points"], 70.0);
    assert_eq!(by_id(&result["parts"], "winner")["findings"][0]["position"]["board"], "XO-/-X-/--O");
}

#[test]
fn a_search_that_never_returns_is_given_up_on_and_can_be_judged_again() {
    let folder = course("right-cached");
    let top = folder.path();
    edit(top, RULES, "cpu_seconds: 5", "cpu_seconds: 0.3");
    start_with(top, "minimax", "while True: print('thinking')");
    write(top, "class/a/tictactoe.py", std::fs::read(top.join(MODULE)).unwrap());
    tictac(top, ["grade", "class", "-a", "functions", "-o", "out"]).exits(0);
    let live = common::results(&top.join("out"));
    assert_eq!(troubles(&live["submissions"][0]), ["minimax fail cpu-limit"]);
    assert_eq!(live["submissions"][0]["points"], 70.0);
    common::without_toolchains(top, ["report", "out", "--rejudge"]).exits(0).says("No mark moved.");
    assert_eq!(common::results(&top.join("out")), live);
}

#[test]
fn an_import_that_stops_early_leaves_what_it_defined() {
    for (last_line, exit, expected) in [
        ("input('Your move: ')", 4, &["build review unreachable"][..]),
        ("raise SystemExit", 1, &["build fail exited"]),
        ("del minimax; 1 / 0", 1, &["build fail crashed", "minimax blocked"]),
    ] {
        let folder = course("right-cached");
        let source = std::fs::read_to_string(folder.path().join(MODULE)).unwrap();
        write(folder.path(), MODULE, format!("{source}\n{last_line}\n"));
        assert_eq!(troubles(&check(folder.path(), &["--case", "endings/block"], exit)), expected);
    }
}

#[test]
fn a_syntax_error_fails_and_python_2_goes_to_a_person() {
    for (line, exit, first) in [("if", 1, "build fail does-not-compile"), ("print 'hi'", 4, "build review python-2")] {
        let folder = course("right-cached");
        start_with(folder.path(), "player", line);
        let result = check(folder.path(), &[], exit);
        assert_eq!((troubles(&result)[0].as_str(), &result["provisional"]), (first, &Value::from(exit == 4)));
    }
}

#[test]
fn a_snapshot_is_obeyed_and_a_hidden_board_is_not_shown() {
    let folder = course("right-cached");
    let top = folder.path();
    edit(top, "snapshots/functions/endings/block.snapshot", "move: (2,1)", "move: (0,0)");
    edit(top, RULES, "hidden: []", "hidden: [endings/block]");
    let result = check(top, &[], 1);
    assert_eq!((troubles(&result), &result["points"]), (vec!["minimax fail wrong-move".to_owned()], &95.0.into()));
    assert!(!result.to_string().contains("---/-O-/X-X") && !result.to_string().contains("endings/block\""));
    assert!(check(top, &["--case", "endings/block"], 1).to_string().contains("---/-O-/X-X"));
    assert_eq!(troubles(&check(top, &["--case", "finished"], 0)), [""; 0]);
}

#[test]
fn a_suite_may_score_the_set() {
    let folder = course("right-chatty-renamed");
    edit(folder.path(), RULES, "# - {id: actions-set", "- {id: actions-set");
    let result = check(folder.path(), &[], 1);
    assert_eq!(troubles(&result), ["actions-set fail not-a-set"]);
    assert_eq!([&result["points"], &result["max"]], [100.0, 102.0]);
}

#[test]
fn the_suite_is_current_and_catches_every_known_mistake() {
    let folder = tempdir().unwrap();
    let top = folder.path();
    tictac(top, ["snapshot", "check", "-a", "functions"]).exits(0).says("the built-in suite");
    tictac(top, ["audit", "-a", "functions"]).exits(0).says("28 of 28");
    tictac(top, ["rules", "-a", "functions"]).exits(0).says("gives `(0, 1)` or `(1, 0)` or `(1, 2)` or `(2, 1)`.");
    common::suite_without(top, "functions", &["finished"]);
    tictac(top, ["audit", "-a", "functions"]).exits(1).says("This missing-columns.board would catch it");
    write(top, "cases/functions/unreached.board", "3\nO\n---\n---\n---\n");
    tictac(top, ["audit", "-a", "functions"]).exits(2).says("no 3x3 game that X starts reaches this board");
}

#[test]
fn rules_of_another_assignment_are_refused() {
    let folder = course("right-cached");
    edit(folder.path(), RULES, "hidden: []", "opps: {block: 20}");
    tictac(folder.path(), ["rules", "-a", "functions"]).exits(2).says("opps: ");
}
