//! The autograder zip, run in a mock of Gradescope's folders.

#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

use crate::common::Run;
use crate::course;
use crate::course::{CARELESS, Course, ESSAY, careless};
use serde_json::Value;

/// Builds the zip, and lays it out as Gradescope does.
fn deployed(more: &str, options: &str) -> Course {
    let course = Course::new(more);
    course.run(&format!("gradescope -a short -o autograder.zip {options}")).exits(0);
    let mut zip = zip::ZipArchive::new(File::open(course.path().join("autograder.zip")).unwrap()).unwrap();
    zip.extract(course.path().join("mock/source")).unwrap();
    course.write("mock/submission_metadata.json", "{}");
    script(&course, "setup.sh").exits(0).says("tictac");
    course
}

fn script(course: &Course, name: &str) -> Run {
    let mock = course.path().join("mock");
    Run::of(Command::new(mock.join("source").join(name)).current_dir(&mock).env("AUTOGRADER", &mock), "")
}

fn graded(course: &Course) -> Value {
    script(course, "run_autograder").exits(0);
    serde_json::from_str(&course.read("mock/results/results.json")).unwrap()
}

#[test]
fn a_submission_is_scored_as_plain_text_with_its_visibility() {
    let course = deployed(&format!("{ESSAY}hidden: [input]\n"), "--visibility after_due_date");
    course.write("mock/submission/hw.zip", course::zip(&[("hw/game.py", &careless())]));
    let results = graded(&course);
    assert_eq!((&results["score"], &results["output_format"]), (&CARELESS.into(), &"text".into()), "{results}");
    let tests = results["tests"].as_array().unwrap();
    let column = |key: &str| Value::from_iter(tests.iter().map(|test| test[key].clone()));
    assert_eq!(column("score"), serde_json::json!([0.0, 87.5, 0.0, null]));
    assert_eq!(
        column("visibility"),
        serde_json::json!(["visible", "after_due_date", "after_due_date", "after_due_date"])
    );
    assert!(tests.iter().all(|test| test["output_format"] == "text"));
    assert!(!results.to_string().contains("input/letter"));

    course.write("mock/submission/hw.zip", "damaged");
    let results = graded(&course);
    assert_eq!((&results["extra_data"]["needs_review"], &results["tests"][1]["score"]), (&true.into(), &Value::Null));
}

#[test]
fn memory_that_the_suite_allows_and_gradescope_lacks_goes_to_review() {
    let course = deployed("limits: {memory_mb: 1024}\n", "");
    course.write("mock/submission/game.py", [b"table = b'x' * (600 << 20)\n", &course::right()[..]].concat());
    let results = graded(&course);
    assert_eq!(results["extra_data"]["needs_review"], true, "{results}");
    assert!(results["tests"].as_array().unwrap().iter().all(|test| test["status"] != "failed"), "{results}");
}

#[test]
fn a_timeout_keeps_the_results_so_far() {
    let course = deployed("limits: {cpu_seconds: 100}\n", "");
    course.write("mock/submission/game.py", crate::stalls::hangs_on_the_last_case());
    course.write("mock/source/settings", course.read("mock/source/settings") + "seconds=20\n");
    let results = graded(&course);
    assert_eq!(
        (&results["tests"][1]["score"], &results["tests"][2]["score"]),
        (&CARELESS.into(), &Value::Null),
        "{results}"
    );
    assert_eq!(results["extra_data"]["needs_review"], true);
}

#[test]
fn the_grader_does_not_run_as_root_and_its_failure_leaves_valid_results() {
    let course = deployed("", "");
    course.write("mock/submission/game.py", careless());
    let stand_in = |body: &str| course.write("mock/source/tictac", format!("#!/bin/sh\n{body}\n"));
    stand_in("id -u");
    let own = fs::metadata(course.path()).unwrap().uid();
    assert_eq!(graded(&course), if own == 0 { 65534 } else { own });
    for folder in ["source", "results"] {
        assert_eq!(fs::metadata(course.path().join("mock").join(folder)).unwrap().permissions().mode() & 0o77, 0);
    }

    course.write("mock/source/settings", course.read("mock/source/settings") + "seconds=1\n");
    for failure in ["printf '{\"score\":'; exit 3", "exit 0", "exec sleep 60"] {
        stand_in(failure);
        let results = graded(&course);
        assert_eq!(results["extra_data"]["needs_review"], true, "{failure}");
        assert!(results["output"].as_str().unwrap().starts_with("NOT A FINAL SCORE"));
    }
}

#[test]
fn a_binary_for_another_system_is_refused() {
    let course = Course::new("");
    course.write("tictac.exe", "MZ");
    course.run("gradescope -a short --binary tictac.exe -o a.zip").exits(2).says("not a program for x86-64 Linux");
    assert!(!course.path().join("a.zip").exists());
}
