//! The opps assignment under changed handouts. Each solution in `fixtures/variants` was written from its handout alone.

use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Run, by_id, codes, command, copy, edit, repository, tictac, write};

const SUITE: &str = "cases/opps";
const RULES: &str = "cases/opps/suite.yaml";
const AUTOMATIC_POINTS: f64 = 60.0;

const BIGGER_BONUSES: &str = "opps: {block: 20, win: 200, ties: last}";
const RENAMED: &str = "opps:
  blank: '.'
  computer: X
  names:
    IntelligentTicTacToe: SmartPlayer
    makeMove: chooseMove
    assessDefensiveOpps: blockValue
    assessOffensiveOpps: attackValue
    convertTTTArrayToString: boardKey
    promptUserTTT: playGame
    memory: seen
    BoardState: Entry
    TTTState: key
    defensiveOppsArray: blocks
    offensiveOppsArray: attacks";

/// A copy of the built-in suite with these keys added, and its snapshots as they were.
fn course(keys: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    tictac(folder.path(), ["init", ".", "-a", "opps"]).exits(0);
    edit(folder.path(), RULES, "generated: 7", &format!("generated: 2\n{keys}"));
    folder
}

fn audited_course(keys: &str) -> TempDir {
    let folder = course(keys);
    tictac(folder.path(), ["snapshot", "update", "-a", SUITE, "--accept"]).exits(0);
    tictac(folder.path(), ["audit", "-a", SUITE]).exits(0);
    folder
}

fn graded(folder: &Path) -> Value {
    crate::taped::grade(folder, "class", SUITE)["submissions"].clone()
}

/// Grades the solution written for a variant as `new`, beside last term's as `old`.
fn both_terms(keys: &str, solution: &str) -> Value {
    let folder = audited_course(keys);
    copy(&format!("tests/fixtures/variants/{solution}"), &folder.path().join("class/new"));
    copy("examples/opps/right-textbook", &folder.path().join("class/old"));
    graded(folder.path())
}

fn is_flagged(submission: &Value) -> bool {
    submission["flags"].to_string().contains("recycled")
}

#[track_caller]
fn assert_full_marks(submission: &Value) {
    assert!(submission["points"] == AUTOMATIC_POINTS && !is_flagged(submission), "{submission:#}");
}

#[track_caller]
fn assert_recycled(submission: &Value) {
    assert!(submission["points"].as_f64().unwrap() < 45.0 && is_flagged(submission), "{submission:#}");
}

fn findings(submission: &Value, part: &str) -> String {
    by_id(&submission["parts"], part)["findings"].to_string()
}

/// The module-level Python solution with some of its text replaced, as one script with no main guard.
fn python_script(changes: &[[&str; 2]]) -> String {
    let path = repository("tests/fixtures/variants/opps-python/IntelligentTicTacToe.py");
    let script = std::fs::read_to_string(path).unwrap() + "\npromptUserTTT()\n";
    changes.iter().fold(script, |script, [old, new]| {
        assert!(script.contains(old), "no {old:?}");
        script.replace(old, new)
    })
}

#[test]
fn new_bonuses_and_a_new_tie_break_tell_the_terms_apart() {
    let class = both_terms(BIGGER_BONUSES, "opps-bigger-bonuses");
    assert_full_marks(by_id(&class, "new"));
    let old = by_id(&class, "old");
    assert_recycled(old);
    let (paths, moves) = (findings(old, "paths"), findings(old, "moves"));
    assert!(paths.contains("2 + 200") && !paths.contains("+ 101"), "{paths}");
    assert!(moves.contains("comes last") && !moves.contains("comes first"), "{moves}");
}

#[test]
fn new_names_a_new_blank_and_the_other_side_tell_the_terms_apart() {
    let class = both_terms(RENAMED, "opps-renamed");
    let (new, old) = (by_id(&class, "new"), by_id(&class, "old"));
    assert_full_marks(new);
    // Its computer starts, and would win one of these games before the `C`.
    assert_eq!(by_id(&new["parts"], "new-game")["cases"].as_array().unwrap().len(), 2);
    assert_recycled(old);
    assert!(findings(old, "moves").contains("`chooseMove` in place of `makeMove`"));
    assert!(findings(old, "game").contains("The computer should play X"));
    assert!(findings(old, "state").contains("a blank is `.`"));
}

#[test]
fn python_is_graded_as_java_is() {
    let folder = audited_course("opps: {language: python}");
    let top = folder.path().join("class");
    copy("tests/fixtures/variants/opps-python", &top.join("functions"));
    copy("tests/fixtures/variants/opps-python-class", &top.join("methods"));
    copy("examples/opps/right-textbook", &top.join("java"));
    let snake_case =
        [["makeMove", "make_move"], ["assessDefensiveOpps", "assess_defensive_opps"], ["board = []", "board = None"]];
    write(&top, "snake-case/game.py", python_script(&snake_case));
    write(
        &top,
        "last-maximum/game.py",
        python_script(&[
            ["in enumerate(sumOppsArray)", "in reversed(list(enumerate(sumOppsArray)))"],
            ["row.index(best)", "n - 1 - row[::-1].index(best)"],
        ]),
    );
    write(&top, "raises/game.py", python_script(&[["best = max(", "best = most("]]));
    write(&top, "unloadable/game.py", python_script(&[["board = []", "import not_installed"]]));
    let class = graded(folder.path());

    ["functions", "methods", "snake-case"].iter().for_each(|id| assert_full_marks(by_id(&class, id)));
    let part = |id: &str, part: &str| by_id(&by_id(&class, id)["parts"], part).clone();
    assert_eq!(codes(&part("last-maximum", "moves"))[0], "last-maximum");
    assert_eq!(
        (&part("raises", "paths")["verdict"], &part("raises", "moves")["verdict"]),
        (&json!("pass"), &json!("fail"))
    );
    assert!(part("raises", "moves").to_string().contains("NameError"));
    assert!(
        part("unloadable", "build")["verdict"] == "review"
            && part("unloadable", "build").to_string().contains("not_installed")
    );
    assert!(by_id(&class, "java")["points"] == 0.0 && codes(&part("java", "build")) == ["no-source"]);
}

#[test]
fn the_user_may_start_as_o_and_one_old_name_accuses_nobody() {
    let folder = course("opps: {language: python, computer: X, names: {makeMove: choose, BoardState: Entry}}");
    tictac(folder.path(), ["snapshot", "update", "-a", SUITE, "--accept"]).exits(0);
    let as_o = [["makeMove", "choose"], ["updateTTT('X'", "updateTTT('O'"]];
    let in_a_variable = [["currentPlayer = 'X'", "currentPlayer = 'O'"]];
    let by_count = [
        ["global board, currentPlayer", "global board"],
        ["global currentPlayer", "pass"],
        ["currentPlayer = 'X'", "pass"],
        ["currentPlayer = other(sym)", "pass"],
        ["currentPlayer", "('O' if sum(board, []).count('O') == sum(board, []).count('X') else 'X')"],
    ];
    write(folder.path(), "class/variable/game.py", python_script(&[&as_o[..], &in_a_variable].concat()));
    write(folder.path(), "class/counts/game.py", python_script(&[&as_o[..], &by_count].concat()));
    let class = graded(folder.path());
    ["variable", "counts"].iter().for_each(|id| assert_full_marks(by_id(&class, id)));
}

#[test]
fn the_engines_commands_and_the_rules_in_words_obey_the_suite() {
    let folder =
        course("opps: {block: 20, win: 200, ties: last, blank: '.', computer: X, names: {makeMove: chooseMove}}");
    let run = |args: &[&str]| tictac(folder.path(), [args, &["-a", SUITE]].concat()).exits(0);
    write(folder.path(), "centre.board", "3\nO\n---\n-X-\n---\n");
    write(folder.path(), "threat.board", "3\nO\nXX-\n-O-\n---\n");
    let answer = run(&["opps", "centre.board", "--json"]).json();
    assert_eq!((&answer["move"], &answer["state"]), (&json!([2, 2]), &json!(". . . . X . . . . @ O")));
    run(&["opps", "threat.board", "--explain", "0,2"]).says("row 0: X X .").says("2 + 20");
    assert_eq!(run(&["selfplay", "3", "--json"]).json()["moves"][1], json!([2, 2]));
    let mut play = command(folder.path(), ["play", "--player", "opps", "centre.board", "-a", SUITE]);
    Run::of(&mut play, "").exits(0).says("O plays (2,2)\nBoard:\n. . .");

    let rules = run(&["rules"])
        .says("| k + 20 | k + 200 |")
        .says("**last**")
        .says("computer plays **X**")
        .says("`chooseMove()`");
    let rules = rules.says("202 (rule 4)").says("so X plays (2,2)").stdout;
    assert!(["makeMove", "101", "`*`", "{"].iter().all(|old| !rules.contains(old)), "{rules}");
}

#[test]
fn bad_rules_are_refused_with_file_line_and_cause() {
    let folder = course("opps:\n  ties: first\n  KEYS");
    let original = std::fs::read_to_string(folder.path().join(RULES)).unwrap();
    let line = 1 + original.lines().position(|line| line.contains("KEYS")).unwrap();
    for [keys, cause] in [
        ["block: 0", "must be from 1 to 1,000,000"],
        ["win: 9223372036854775807", "must be from 1 to"],
        ["blank: X", "cannot be read as a blank"],
        ["blank: ' '", "cannot be read as a blank"],
        ["blank: '..'", "expected a character"],
        ["computer: Z", "unknown variant"],
        ["language: cobol", "expected `java` or `python`"],
        ["names: {makeMove: go, promptUserTTT: Go}", "`go` is given twice"],
        ["names: {makeMove: memory}", "`memory` is given twice"],
        ["names: {makeMove: go, makeMove: step}", "duplicate entry"],
        ["names: {makeMoves: go}", "the handout has no such name"],
        ["names: {makeMove: 'two words'}", "is no name"],
        ["names: {makeMove: class}", "is a reserved word"],
    ] {
        write(folder.path(), RULES, original.replace("KEYS", keys));
        tictac(folder.path(), ["rules", "-a", SUITE]).exits(2).says(&format!("suite.yaml:{line}")).says(cause);
    }
}
