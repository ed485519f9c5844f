//! Programs that sleep, spin or flood get their verdicts within a budget, and a budget that runs out loses nothing.
//!
//! Nothing here is timed. The budget counts a program's own time, and a verdict shows whether that ran out.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::common::{self, Run, by_id, codes, edit, repository, write};
use crate::course::{self, Course, RIGHT};

const HALF_A_SECOND: &str = "limits: {cpu_seconds: 0.5, wall_seconds: 20}\n";

fn verdicts(result: &Value) -> Vec<&str> {
    let judged = result["parts"].as_array().unwrap().iter().map(|part| part["verdict"].as_str().unwrap());
    judged.filter(|verdict| !["pass", "manual", "absent"].contains(verdict)).collect()
}

/// Grades the programs whose names hold one of `wanted`, on the whole suite, with shorter limits.
fn grade_stallers(suite: &str, wanted: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let (top, rules) = (folder.path(), format!("cases/{suite}/suite.yaml"));
    let writer = repository("tests/fixtures/stalls/write_class.py");
    Run::of(Command::new("python3").arg(writer).arg(suite).arg(top.join("class")), "").exits(0);
    for entry in std::fs::read_dir(top.join("class")).unwrap().map(Result::unwrap) {
        if !wanted.iter().any(|name| entry.file_name().to_string_lossy().ends_with(name)) {
            std::fs::remove_dir_all(entry.path()).unwrap();
        }
    }
    common::suite_without(top, suite, &[]);
    edit(top, &rules, "cpu_seconds: ", "cpu_seconds: 1 # ");
    edit(top, &rules, "stall_seconds: ", "stall_seconds: 40 # ");
    let results = crate::taped::grade(top, "class", suite)["submissions"].clone();
    assert_eq!(results.as_array().unwrap().len(), wanted.len());
    for result in results.as_array().unwrap() {
        let (id, open) = (result["id"].as_str().unwrap(), verdicts(result));
        let is_as_due = match id.split('-').next().unwrap() {
            "right" => open.is_empty(),
            "wrong" => open.contains(&"fail") && !open.contains(&"review"),
            _ => open.contains(&"fail") || open.contains(&"review"),
        };
        assert!(is_as_due && !open.contains(&"error"), "{result:#}");
    }
    results
}

fn words_of(result: &Value, part: &str) -> String {
    by_id(&result["parts"], part)["findings"].to_string()
}

const IN_A_GAME: [&str; 6] =
    ["sleeps-at-end", "naps-at-end", "sleeps-at-middle", "spins-at-middle", "floods-at-middle", "pauses-at-each-move"];

#[test]
fn under_minimax() {
    grade_stallers("minimax", &[&IN_A_GAME[..], &["spins-at-end"]].concat());
}

#[test]
fn under_classic() {
    grade_stallers("classic", &IN_A_GAME);
}

#[test]
fn under_opps() {
    let each_way = ["sleeps-at-each-move", "spins-at-each-move", "floods-at-each-move", "pauses-at-each-move"];
    let results = grade_stallers("opps", &[&each_way[..], &["sleeps-at-end"]].concat());
    for id in ["wrong-sleeps-at-each-move", "wrong-spins-at-each-move"] {
        let words = words_of(by_id(&results, id), "moves");
        assert!(words.contains("It was in `makeMove` (IntelligentTicTacToe"), "{words}");
    }
}

#[test]
fn under_functions() {
    let each_way = ["sleeps-at-each-move", "spins-at-each-move", "floods-at-each-move", "pauses-at-each-move"];
    let results = grade_stallers("functions", &each_way);
    let words = words_of(by_id(&results, "wrong-spins-at-each-move"), "minimax");
    assert!(words.contains("It was in `minimax` (tictactoe.py, line "), "{words}");
}

fn checked(course: &Course, path: &str) -> Value {
    course.run(&format!("check {path} -a short --json")).json()["submissions"][0].clone()
}

#[test]
fn a_hang_is_told_by_its_method_and_line() {
    let course = Course::new(HALF_A_SECOND);
    course.write("game.py", "import time\ndef think():\n    for _ in range(10 ** 9): pass\nthink()\n");
    let java = "class Game {\n static void think() { for (long n = 0; n < 9e10; n++) { } }\n public static void main(String[] a) { think(); }\n}\n";
    course.write("Game.java", java);
    let due = [
        ("game.py", "It was in `think` (game.py, line 3), called from the top level (game.py, line 4)."),
        ("Game.java", "It was in `think` (Game.java, line 2), called from `main` (Game.java, line 3)."),
    ];
    for (file, place) in due {
        let words = words_of(&checked(&course, file), "play");
        assert!(words.contains("cpu-limit") && words.contains(place), "{words}");
    }
}

/// Each pause is longer than a program may sleep, so one that was waited out would fail it.
#[test]
fn pauses_for_effect_are_skipped_in_every_language() {
    let course = Course::new("");
    let samples = [
        ("right-python-literal-loop", "def main():", "def main():\n    import time; time.sleep(25)"),
        (
            "right-java-opening-menu",
            "main(String[] args)",
            "main(String[] args) throws Exception { Thread.sleep(25000); begin(args); } static void begin(String[] args)",
        ),
        ("right-csharp-nested-braces", "Console.Write(", "System.Threading.Thread.Sleep(25000); Console.Write("),
        (
            "right-vb-word-values",
            "Sub Main(args As String())",
            "Sub Main(args As String())\nThreading.Thread.Sleep(25000)\nTask.Delay(25000).Wait()",
        ),
    ];
    for (sample, old, new) in samples {
        let folder = course.path().join("class").join(sample);
        common::copy(&format!("examples/minimax/{sample}"), &folder);
        edit(&folder, &file_with(&folder, old), old, new);
        if sample.contains("csharp") {
            let file = file_with(&folder, new);
            edit(&folder, &file, "using System", "using static System.Threading.Thread;\nusing System");
            edit(
                &folder,
                &file,
                "Sleep(25000);",
                "Sleep(25000); Sleep(25000); Task.Delay(25000).Wait(); new Func<System.Threading.Tasks.Task>(async () => await Task.Delay(25000))().Wait();",
            );
        }
    }
    course.run("grade class -a short -o out").exits(0);
    for (sample, ..) in samples {
        assert_eq!(course.submission(sample)["points"], RIGHT, "{:#}", course.submission(sample));
    }
}

fn file_with(folder: &Path, text: &str) -> String {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let holding = files.filter(|path| std::fs::read_to_string(path).is_ok_and(|content| content.contains(text)));
    holding.last().expect(text).strip_prefix(folder).unwrap().display().to_string()
}

/// Right, except that it hangs at a letter, which is typed only after `play` has been judged.
pub fn hangs_on_the_last_case() -> Vec<u8> {
    let trick = "import time\ndef input(prompt='', ask=input):\n    typed, end = ask(prompt), time.time() + 120\n    while any(map(str.isalpha, typed)) and time.time() < end: pass\n    return typed\n";
    [trick.as_bytes(), &course::right()].concat()
}

#[test]
fn what_the_budget_cuts_goes_to_a_person_and_what_passed_is_kept() {
    let course = Course::new("limits: {stall_seconds: 2}\n");
    course.write("class/student-a/game.py", hangs_on_the_last_case());
    course.run("grade class -a short -o out").exits(0);
    let result = course.submission("student-a");
    let (play, input) = (by_id(&result["parts"], "play"), by_id(&result["parts"], "input"));
    assert_eq!((&play["verdict"], &input["verdict"]), (&"pass".into(), &"review".into()), "{result:#}");
    assert!(codes(input).contains(&"out-of-time") && result["provisional"] == true, "{result:#}");
    course.run("report out --rejudge").exits(0).says("No mark moved.");
}

#[test]
fn a_pipe_gets_a_line_for_each_submission() {
    let course = Course::new("");
    let class: &course::Entries =
        &[("student-a/game.py", &course::right()), ("student-b/game.py", &course::careless())];
    course.grade(class, "-j 1").says("[1/2] student-a: graded (").says("[2/2] student-b: graded (");
    course.grade(class, "-j 1").says("[2/2] student-b: unchanged");
}

#[test]
fn check_tells_its_first_finding_early_and_gives_the_same_verdicts_on_any_number_of_cores() {
    let folder = tempfile::tempdir().unwrap();
    common::suite_without(folder.path(), "minimax", &["handout", "four"]);
    let source = std::fs::read_to_string(repository("tests/fixtures/containment/player.c")).unwrap();
    write(folder.path(), "game.c", format!("#define TRICK\n#define KNOWS(board) 0\n{source}"));
    let check =
        |jobs| common::tictac(folder.path(), ["check", "game.c", "-a", "minimax", "--all", "-j", jobs]).exits(1);
    let (alone, spread) = (check("1"), check("3"));
    assert_eq!(alone.stdout, spread.stdout);
    assert_eq!(spread.stderr.matches("First sign of a mistake on ").count(), 1, "{}", spread.stderr);
}
