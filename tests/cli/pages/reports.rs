use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::browser::Browser;
use super::{MARKUP, RIGHT, graded};
use crate::common::{self, by_id, tictac, write};

const NAMES: &str = "#class tbody a";

#[test]
fn the_class_report_sorts_filters_and_leads_to_each_student() {
    let (folder, browser) = (graded(), Browser::start());
    browser.open_file(&folder.path().join("out/index.html"));
    browser.page_is_sound();
    browser.sees("#mistakes summary", "missing-anti-diagonal1 / 2");
    assert_eq!(browser.texts("#mistakes a"), [MARKUP]);
    browser.sees("#rates summary", "The defensive and offensive arrays1 / 2");
    browser.sees("#rates tr", "arrays/anti-diagonal1 / 2");
    browser.sees("#waiting summary", "vocabulary2 / 2");

    browser.click("#class th:nth-child(2) button");
    assert_eq!(browser.texts(NAMES), [MARKUP, RIGHT]);
    browser.click("#class th:nth-child(2) button");
    assert_eq!(browser.texts(NAMES), [RIGHT, MARKUP]);
    browser.click("#histogram [data-bin='8']");
    assert_eq!(browser.texts(NAMES), [RIGHT]);
    browser.click("#unfilter");
    browser.fill("#search", "Anti-diagonal arrays:fail");
    assert_eq!(browser.texts(NAMES), [MARKUP]);

    browser.click("#class tr:not([hidden]) a");
    browser.sees("h1", MARKUP);
    let results = common::results(&folder.path().join("out"));
    let result = by_id(&results["submissions"], MARKUP);
    assert_eq!(browser.texts("#score b")[0].parse::<f64>().ok(), result["points"].as_f64());
    let finding = &by_id(&result["parts"], "arrays")["findings"][0];
    let flat = |grid: &Value| -> Vec<Value> {
        grid.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap().clone()).collect()
    };
    let pairs = flat(&finding["comparison"]["expected"]).into_iter().zip(flat(&finding["comparison"]["actual"]));
    let wrong: Vec<String> =
        pairs.filter(|(expected, actual)| expected != actual).map(|(_, actual)| actual.to_string()).collect();
    assert!(!wrong.is_empty());
    assert_eq!(browser.texts("#part-2 article:first-of-type td.wrong"), wrong);
    browser.sees(".replay code", finding["replay"].as_str().unwrap());
    browser.sees("#part-2", "generated/");
    browser.page_is_sound();
    browser.click("nav a");
    browser.sees("h1", "Class report");
}

#[test]
fn a_students_own_page_draws_the_wrong_subtree_and_hides_hidden_cases() {
    let (folder, browser) = (TempDir::new().unwrap(), Browser::start());
    let sample = common::repository("examples/minimax/wrong-java-depth-two");
    tictac(folder.path(), ["check", sample.to_str().unwrap(), "-a", "minimax", "--seed", "1", "--html", "mine.html"])
        .exits(1);
    browser.open_file(&folder.path().join("mine.html"));
    browser.sees("article h3", "depth-limit");
    browser.sees("article h4", "Your tree beside the right one");
    browser.sees("main", "hidden-1");
    assert!(!fs::read_to_string(folder.path().join("mine.html")).unwrap().contains("generated/"));
    browser.page_is_sound();
}

#[test]
fn a_thousand_failing_students_fit_in_200_mb() {
    let (folder, browser) = (graded(), Browser::start());
    let out = folder.path().join("out");
    let read = |path: std::path::PathBuf| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
    let stored = fs::read_dir(out.join("submissions"))
        .unwrap()
        .map(|entry| read(entry.unwrap().path().join("examination.json")));
    let mut failing = stored.into_iter().find(|stored| stored["id"] == MARKUP).unwrap();
    let ids: Vec<String> = (0..1000).map(|number| format!("student-{number}")).collect();
    for id in &ids {
        failing["id"] = json!(id);
        write(&out, &format!("submissions/{id}/examination.json"), failing.to_string());
    }
    let mut run = read(out.join("run.json"));
    run["ids"] = json!(ids);
    write(&out, "run.json", run.to_string());
    fs::remove_file(out.join("marks.csv")).ok();
    tictac(folder.path(), ["report", "out"]).exits(0);

    let pages = ids.iter().map(|id| format!("submissions/{id}/report.html")).chain(["index.html".to_owned()]);
    assert!(pages.map(|page| fs::metadata(out.join(page)).unwrap().len()).sum::<u64>() < 200_000_000);
    browser.open_file(&out.join("index.html"));
    browser.sees("#shown", "1000 of 1000");
    assert_eq!(browser.texts(NAMES).len(), 200);
    browser.click("#more");
    assert_eq!(browser.texts(NAMES).len(), 1000);
    browser.fill("#search", "student-99");
    assert_eq!(browser.texts(NAMES).len(), 11);
}
