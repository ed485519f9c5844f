//! The desk tells the truth before it saves, loses nothing that was typed, and can take anything back.

use std::fs;
use std::sync::LazyLock;

use super::browser::{Browser, ENTER};
use super::served::{Served, get};
use super::{MARKUP, RIGHT, graded};
use crate::common::{KeptFile, files_in, write};
use crate::course::{Course, careless, right};
use crate::team::ESSAY_WITH_RUBRIC;

/// Students 11 and 12 share a mistake, 13 is right, and 14's archive is damaged.
fn course() -> Course {
    static RESULTS: LazyLock<Vec<KeptFile>> = LazyLock::new(|| files_in(graded_after(&[]).path(), "out"));
    graded_after(&RESULTS)
}

/// Given an earlier run's results, `grade` has no program to run.
fn graded_after(results: &[KeptFile]) -> Course {
    let course = Course::new(ESSAY_WITH_RUBRIC);
    results.iter().for_each(|file| course.write(&file.path, &file.content));
    course.write("roster.csv", "name,submission\nStudent Álvarez,11\nStudent B,12\nStudent C,13\nStudent D,14\n");
    let signed = [&b"# By Student Alvarez\n"[..], &careless()].concat();
    let entries = [
        ("11/alvarez_game.py", &signed[..]),
        ("12/game.py", &careless()),
        ("13/game.py", &right()),
        ("14.zip", b"damaged"),
    ];
    course.grade(&entries, "--roster roster.csv");
    course
}

fn at(served: &Served, id: &str, part: &str) -> String {
    served.private(&format!("desk?submission={id}&part={part}"))
}

fn marks_with_a_rubric(browser: &Browser) {
    let course = course();
    let served = Served::start(course.path(), &["out", "--marker", "First", "--part", "essay"]);
    browser.open(&served.first);
    browser.sees("h1", "11");
    browser.press("qw");
    browser.sees("#preview", "With 3 here, the total goes from 87.5 to 90.5");
    browser.press("wcSay why");
    browser.press_with_control(ENTER);
    browser.sees("#saved", "Saved 8 for essay: 11 · Student Álvarez now has 95.5");

    browser.click("#edit summary");
    browser.fill("#edit form:first-of-type [name=off]", "1,5");
    browser.fill("#edit form:first-of-type [name=comment]", &format!("No example.{ENTER}"));
    browser.sees("#items", "r-1.5No example.");
    browser.click("#earlier summary");
    browser.click("#earlier button");
    browser.press(&format!("qr{ENTER}"));
    browser.sees("#saved", "Saved 6.5");
    browser.click("#edit summary");
    browser.sees("#edit form:nth-of-type(2)", "Change, and rescore 2");
    browser.fill("#edit form:nth-of-type(2) [name=off]", &format!("4{ENTER}"));
    browser.sees("#saved", "item -2 (Too thin.) → item -4");
    assert!(course.read("out/marks.csv").contains("12,essay,4.5,\"Too thin. (-4)\nNo example. (-1.5)\nSay why\""));
    browser.click("#saved button");
    browser.sees("#saved", "item -4 (Too thin.) → item -2");
    course.has_marks(&[("11", 95.5), ("12", 94.0), ("13", 100.0), ("14", 0.0)]);
    browser.open(&served.private("index.html"));
    browser.sees("#markers tbody", "Firstessay227.25");
    browser.sees("#rates", "essay · 2 marked, mean 7.2 / 10");
    assert!(!browser.texts("#rates")[0].contains("fail 2✎"));
}

#[test]
fn a_rubric_is_applied_by_keys_and_rescored_in_chromium() {
    marks_with_a_rubric(&Browser::start());
}

#[test]
fn a_rubric_is_applied_by_keys_and_rescored_in_firefox() {
    marks_with_a_rubric(&Browser::start_firefox());
}

#[test]
fn words_in_the_points_box_save_nothing() {
    let (course, browser) = (course(), Browser::start());
    let served = Served::start(course.path(), &["out"]);
    for (id, words) in [("11", "half"), ("12", "2 off"), ("13", "four"), ("11", "two"), ("12", "1f")] {
        browser.open(&at(&served, id, "essay"));
        browser.press(&format!("{words}{ENTER}"));
        browser.sees("[role=alert]", "must be a number");
    }
    course.run("history out --json").exits(0).json()["changes"]
        .as_array()
        .unwrap()
        .iter()
        .for_each(|change| assert!(change["part"].is_null()));
}

#[test]
fn the_same_mark_counts_again_once_it_is_saved_for_new_files() {
    let (course, browser) = (course(), Browser::start());
    let served = Served::start(course.path(), &["out"]);
    served.save("13", "essay", "points=7");
    browser.open(&at(&served, "13", "essay"));
    course.grade(&[("13/game.py", &careless())], "");
    browser.click("#save");
    browser.sees("[role=alert]", "new files have been graded");
    browser.click("#save");
    browser.sees("#saved", "Saved 7 for essay: 13 · Student C now has 94.5");
    browser.sees("#history", "graded on new files: input pass 12.5 → fail 0");
}

#[test]
fn a_zero_for_the_rest_is_confirmed_checked_and_undone() {
    let (course, browser) = (course(), Browser::start());
    let served = Served::start(course.path(), &["out"]);
    browser.open(&at(&served, "14", "essay"));
    browser.sees("#unbuilt", "is damaged");
    browser.open(&at(&served, "14", "play"));
    assert_eq!(browser.value("document.getElementById('rest').checkVisibility()"), false);
    browser.click("#zero summary");
    browser.sees("#zero", "This settles play, input, essay");
    served.save("14", "essay", "points=3");
    browser.click("#rest");
    browser.sees("[role=alert]", "marked or graded meanwhile");
    browser.click("#zero summary");
    browser.click("#rest");
    browser.sees("#saved", "now has 3 / 110");
    browser.click("#saved button");
    browser.sees("#saved", "rest: 0 → no mark");
    assert_eq!(course.submission("14")["provisional"], true);

    served.save("14", "play", "points=&rest=play,input");
    served.save("11", "essay", "points=9&also=12,13");
    browser.open(&served.private("index.html"));
    browser.sees("#waiting", "No part awaits a mark");

    course.grade(&[("15/game.py", b"print('No game')")], "");
    assert!(!get(&at(&served, "15", "play")).is(200, "review").body.contains("Give 0"));
}

#[test]
fn one_mark_goes_to_all_with_a_finding_and_comes_back_from_all() {
    let (course, browser) = (course(), Browser::start());
    let served = Served::start(course.path(), &["out"]);
    browser.open(&at(&served, "11", "input"));
    browser.press("6cLetters were not in the handout");
    browser.click("#others summary");
    browser.click("#others [name=finding]");
    browser.sees("#preview", "1 more get the same mark");
    browser.click("#save");
    browser.sees("#saved", "now has 93.5");
    course.has_marks(&[("11", 93.5), ("12", 93.5), ("13", 100.0), ("14", 0.0)]);
    browser.open(&at(&served, "12", "input"));
    browser.click("#history .undo button");
    browser.sees("#saved", "→ no mark");
    course.has_marks(&[("11", 87.5), ("12", 87.5), ("13", 100.0), ("14", 0.0)]);
}

#[test]
fn a_band_s_cost_is_shown_first_and_an_adjustment_avoids_it() {
    let (folder, browser) = (graded(), Browser::start());
    write(folder.path(), "roster.csv", format!("submission,submitted\n{RIGHT},2026-04-06\n"));
    crate::common::tictac(
        folder.path(),
        "report out --roster roster.csv --due 2026-04-05 --late-penalty 10".split(' '),
    )
    .exits(0);
    let served = Served::start(folder.path(), &["out"]);
    browser.open(&at(&served, RIGHT, "arrays"));
    browser.press("9");
    for text in ["from 53 to 37.71", "runs, with wrong results", "-7: 1 day late"] {
        browser.sees("#preview", text);
    }
    browser.click("#adjust summary");
    browser.fill("#adjust [name=points]", "-1");
    browser.fill("#adjust [name=comment]", MARKUP);
    browser.sees("#adjust .preview", "from 53 to 52");
    browser.page_is_sound();
    browser.click("#adjust button");
    browser.sees("#total", "Total 52");

    browser.open(&at(&served, RIGHT, "extra-credit"));
    browser.sees("#key tr", "343357");
    browser.open(&served.first);
    browser.sees("iframe.pdf[src^='blob:']", "");
    browser.at_phone_size(|| {
        let top = |id| {
            browser.value(&format!("document.getElementById('{id}').getBoundingClientRect().top + scrollY")).as_f64()
        };
        assert!(top("total") < top("queue") && top("queue") < top("evidence") && top("queue") < Some(2500.0));
    });
}

#[test]
fn a_restart_of_the_server_loses_nothing_that_was_typed() {
    let (course, browser) = (course(), Browser::start());
    let served = Served::start(course.path(), &["out"]);
    let (old, port) = (at(&served, "11", "essay"), served.origin.rsplit(':').next().unwrap().to_owned());
    browser.open(&old);
    browser.press("qcA long comment");
    drop(served);
    let served = Served::start(course.path(), &["out", "--port", &port]);
    browser.click("#save");
    browser.sees("[role=alert]", "stopped or been restarted");
    super::served::request("POST", &old, &[], "seen=null&points=5&comment=my+words").unwrap().is(403, "my words");
    browser.open(&at(&served, "11", "essay"));
    browser.sees("[role=alert]", "what you typed here before");
    browser.click("#save");
    browser.sees("#saved", "Saved 8");
    assert!(course.read("out/marks.csv").contains("A long comment"));
}

#[test]
fn students_are_found_by_name_from_every_page() {
    let (course, browser) = (course(), Browser::start());
    let served = Served::start(course.path(), &["out"]);
    browser.open(&served.private("index.html"));
    browser.sees("#mistakes a", "11 · Student Álvarez");
    browser.fill("#search", "alvarez");
    assert_eq!(browser.texts("#class tbody a"), ["11"]);
    browser.click("#class tr:not([hidden]) a");
    browser.sees("h1", "11");
    browser.back();
    browser.sees("#shown", "1 of 4");
    browser.click("#class tr:not([hidden]) a");
    browser.click("#to-desk");
    browser.sees("#queue li", "12 · Student B");
    browser.fill("#find [name=find]", &format!("student{ENTER}"));
    browser.sees("#found", "14 · Student D");
    browser.fill("#find [name=find]", &format!("ALVAREZ{ENTER}"));
    browser.sees("#total", "87.5");
}

#[test]
fn an_unread_pdf_is_not_said_to_lack_its_header() {
    let folder = graded();
    let class = folder.path().join("class").join(RIGHT);
    fs::rename(class.join("Part1.txt"), class.join("answers.pdf")).unwrap();
    crate::common::tictac(folder.path(), "grade class -a opps -o out".split(' ')).exits(0);
    let (served, browser) = (Served::start(folder.path(), &["out"]), Browser::start());
    browser.open(&at(&served, RIGHT, "vocabulary"));
    browser.sees(".file summary", "answers.pdf written answers");
    assert!(!browser.texts("#evidence")[0].contains("required header"));
}

#[test]
fn hidden_names_appear_nowhere_and_their_marks_reach_the_right_student() {
    let (course, browser) = (course(), Browser::start());
    let served = Served::start(course.path(), &["out", "--hide-names", "--students", "11"]);
    browser.open(&served.first);
    browser.sees(".source", "# By ▒▒▒ ▒▒▒");
    let whole = browser.value("document.documentElement.outerHTML + location.href").to_string().to_lowercase();
    assert!(
        !whole.contains("lvarez") && !whole.contains("submission=11") && !whole.contains("submissions/11"),
        "{whole}"
    );
    get(&served.private("index.html")).is(404, "not served with --hide-names");
    browser.press(&format!("7{ENTER}"));
    browser.sees("#saved", "Everything is marked");
    assert!(course.read("out/marks.csv").contains("11,essay,7"));
}
