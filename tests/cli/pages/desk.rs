use std::fs;
use std::path::Path;

use super::browser::{Browser, ENTER};
use super::served::{Served, get, request};
use super::{MARKUP, RIGHT, graded};
use crate::common::{self, by_id, write};
use crate::course::{Course, ESSAY};

fn marks(folder: &Path) -> String {
    fs::read_to_string(folder.join("out/marks.csv")).unwrap_or_default()
}

fn vocabulary_of(served: &Served) -> String {
    served.private(&format!("desk?submission={RIGHT}&part=vocabulary"))
}

#[test]
fn a_class_is_marked_from_the_keyboard() {
    let (folder, browser) = (graded(), Browser::start());
    let served = Served::start(folder.path(), &["out"]);
    browser.open(&served.first);
    browser.sees("h1", MARKUP);
    browser.sees("#progress", "0 of 4 marked");
    assert_eq!(browser.texts(".file summary")[0], "Part1.txt written answers");
    for text in [MARKUP, "</pre><u>notes</u>", "makeMove", ">>> ", "Download it"] {
        browser.sees(".file", text);
    }
    browser.page_is_sound();
    // A viewer may take the focus at any moment while it loads, and keys typed at a machine's speed fall into that gap.
    let stop_viewer = || {
        browser.value("(frame => { frame.removeAttribute('src'); frame.replaceWith(frame.cloneNode()); })(document.querySelector('iframe.pdf'))")
    };
    stop_viewer();
    browser.press("j");
    browser.sees("h1", RIGHT);
    browser.press("k");
    browser.sees("h1", MARKUP);

    stop_viewer();
    browser.press(&format!("11{ENTER}"));
    browser.sees("[role=alert]", "from 0 to 10");
    stop_viewer();
    browser.press("7.5cjust fine");
    // As its viewer does, whenever it has loaded.
    browser.value("document.querySelector('iframe.pdf').focus()");
    browser.press(&format!("{ENTER}{MARKUP}"));
    browser.press_with_control(ENTER);
    browser.sees("#saved", "Saved 7.5 for vocabulary");
    browser.sees("h1", RIGHT);
    browser.press(&format!("f{ENTER}"));
    browser.sees("#saved", "now has 70 / 70.");
    browser.press(&format!("0{ENTER}"));
    browser.sees("#total", "Total 70 / 70 so far");
    browser.press(&format!("12{ENTER}"));
    browser.sees("#saved", "now has 82 / 70. Everything is marked.");

    let out = folder.path().join("out");
    let results = common::results(&out);
    let mark = &by_id(&by_id(&results["submissions"], MARKUP)["parts"], "vocabulary")["mark"];
    assert_eq!(*mark, serde_json::json!({"points": 7.5, "comment": format!("just fine\n{MARKUP}")}));
    assert!(marks(folder.path()).contains("extra-credit,12"));
    assert!(fs::read_to_string(out.join("grades.csv")).unwrap().contains(",82,70,false,"));
    browser.open_file(&out.join("index.html"));
    browser.sees("#waiting", "No part awaits a mark");

    browser.open(&served.private("index.html"));
    browser.click("#class tbody a");
    browser.sees(".comment", MARKUP);
    browser.page_is_sound();

    // A mark with a comment of two lines is recognised as the one that was shown.
    browser.open(&served.first);
    browser.click("#clear");
    browser.sees("#progress", "3 of 4 marked");
    assert!(!marks(folder.path()).contains("just fine"));
}

#[test]
fn one_button_settles_a_submission_that_cannot_be_read() {
    let (course, browser) = (Course::new(ESSAY), Browser::start());
    course.grade(&[("a.zip", b"damaged"), ("b.rar", b"Rar!")], "");
    let served = Served::start(course.path(), &["out"]);
    browser.open(&served.private("desk?submission=a&part=play"));
    browser.press("cNo program");
    browser.click("#zero summary");
    browser.click("#rest");
    browser.sees("#saved", "now has 0 / 110");
    assert!(marks(course.path()).contains("a,rest,0,No program"));
    assert_eq!([&course.submission("a")["provisional"], &course.submission("b")["provisional"]], [false, true]);
}

#[test]
fn an_edit_made_in_a_spreadsheet_meanwhile_is_kept() {
    let (folder, browser) = (graded(), Browser::start());
    let served = Served::start(folder.path(), &["out"]);
    browser.open(&vocabulary_of(&served));
    let edited = format!("submission,part,points,comment\n{RIGHT},vocabulary,4,thin\n{RIGHT},extra-credit,9,fair\n");
    write(folder.path(), "out/marks.csv", &edited);
    browser.press("6cmine");
    browser.click("#save");
    browser.sees("[role=alert]", "now gives this part 4 (thin)");
    assert_eq!(marks(folder.path()), edited);
    browser.click("#save");
    browser.sees("#saved", "now has 75 / 70");
    assert!(marks(folder.path()).contains(&format!("{RIGHT},vocabulary,6,mine\n{RIGHT},extra-credit,9,fair\n")));

    write(folder.path(), "out/marks.csv", edited.replace(",4,", ",four,"));
    get(&served.first).is(409, "marks.csv:2");
    let refused = request("POST", &vocabulary_of(&served), &[], "seen=null&points=5&comment=my+words").unwrap();
    refused.is(409, "my words");
}

#[test]
fn only_the_holder_of_the_token_reads_or_changes_grades() {
    let folder = graded();
    let served = Served::start(folder.path(), &["out"]);
    let (desk, form) = (vocabulary_of(&served), "seen=null&points=5");
    let post = |address: &str, headers: &[(&str, &str)], form: &str| request("POST", address, headers, form).unwrap();
    let token = served.first.split('/').nth(4).unwrap();
    assert!(!Served::start(folder.path(), &["out"]).first.contains(token));
    assert!(!get(&served.origin).is(200, "State string").body.contains(token));
    for wrong in ["", &token[1..]] {
        get(&served.private("index.html").replace(token, wrong)).is(403, "needs the token");
        post(&desk.replace(token, wrong), &[], form).is(403, "needs the token");
    }
    request("GET", &desk, &[("host", "localhost.example")], "").unwrap().is(403, "only to the names");
    for origin in ["http://other.example", "null", "http://127.0.0.1"] {
        post(&desk, &[("origin", origin)], form).is(403, "another site");
    }
    for (form, words) in
        [("points=5", "is missing"), ("seen=x&points=5", "damaged"), ("seen=null&points=NaN", "a number")]
    {
        post(&desk, &[], form).is(400, words);
    }
    post(&desk.replace("vocabulary", "arrays"), &[], form).is(400, "needs a reason");
    post(&desk.replace(RIGHT, "nobody"), &[], form).is(404, "There is no part");
    assert!(!marks(folder.path()).contains(",5"));
    assert_eq!(post(&desk, &[("origin", &served.origin)], form).status, 303);
    assert!(marks(folder.path()).contains("vocabulary,5"));

    let file = |name: &str| {
        let fields = serde_urlencoded::to_string([("submission", MARKUP), ("name", name)]).unwrap();
        get(&served.private(&format!("file?{fields}")))
    };
    assert_eq!(file("notes.html").is(200, "notes").headers["content-type"], "application/octet-stream");
    let outside = write(folder.path(), "outside.txt", "private");
    for name in ["../examination.json", "../../../../outside.txt", outside.to_str().unwrap()] {
        file(name).is(404, "no such file");
    }
    for page in ["run.json", "../outside.txt", "%2e%2e/outside.txt"] {
        get(&served.private(page)).is(404, "no such page");
    }
}
