//! What an earlier release stored still opens, with the same marks. Each folder in `fixtures/released` was written by a
//! release, less its pages, and is never regenerated.

use std::fs;

use serde_json::Value;

use crate::common::{self, repository, tictac};

/// Asserts that every key of `old` is in `new`, with the same value.
#[track_caller]
fn assert_kept(old: &Value, new: &Value, place: &str) {
    match old {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, old)| assert_kept(old, &new[key], &format!("{place}.{key}")))
        }
        Value::Array(items) => {
            assert_eq!(Some(items.len()), new.as_array().map(Vec::len), "{place}: {new}");
            items.iter().enumerate().for_each(|(at, old)| assert_kept(old, &new[at], &format!("{place}[{at}]")));
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn a_released_suite_and_results_folder_open_whole() {
    let releases: Vec<_> = fs::read_dir(repository("tests/fixtures/released")).unwrap().flatten().collect();
    assert!(!releases.is_empty());
    for release in releases {
        let folder = tempfile::tempdir().unwrap();
        let (top, out) = (folder.path(), folder.path().join("out"));
        common::copy(release.path().to_str().unwrap(), top);
        let stored = common::results(&out);
        let grades = || fs::read_to_string(out.join("grades.csv")).unwrap();
        let stored_grades = grades();
        let journal = || fs::read_to_string(out.join("journal.jsonl")).unwrap_or_default();
        let stored_journal = journal();

        tictac(top, ["report", "out"]).exits(0);
        assert_kept(&stored, &common::results(&out), "results");
        assert_eq!(grades(), stored_grades);
        tictac(top, ["export", "out", "--to", "feedback", "-o", "notes"]).exits(0);
        assert!(fs::read_to_string(top.join("notes/11.student-a.txt")).unwrap().contains("Well argued"));

        // A later grader may ask what an old tape cannot answer. The marks then stand, and the tape still plays.
        let rejudged = common::without_toolchains(top, ["report", "out", "--rejudge", "-a", "short"])
            .exits(0)
            .says("No mark moved.");
        assert_eq!(grades(), stored_grades);
        if out.join("submissions/11/tape.zip").exists() {
            let case = common::by_id(&stored["submissions"], "11")["parts"][1]["cases"][0]["case"].as_str().unwrap();
            tictac(top, ["replay", "out", "11", "--case", case]).exits(0).says(">>> ");
        } else {
            rejudged.says("Needs a run");
        }

        tictac(top, ["snapshot", "check", "-a", "short"]).exits(0);
        tictac(top, ["grade", "download", "-a", "short", "-o", "out"]).exits(0);
        assert_eq!(grades(), stored_grades);
        assert!(journal().starts_with(&stored_journal) && journal().contains("Well argued"));
    }
}
