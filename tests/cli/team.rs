//! Several markers take a download to the gradebook, and the feedback back to the students.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};

use crate::common;
use crate::course::{CARELESS, Course, Entries, RIGHT, careless, right, zip};
use crate::pages::served::Served;

pub const ESSAY_WITH_RUBRIC: &str = "  - id: essay\n    points: 10\n    manual: true\n    rubric:\n      \
    - {id: thin, points: -2, comment: Too thin.}\n      - {id: wrong, points: -5, comment: A <u>wrong</u> claim.}\n";

fn unzipped(bytes: Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = archive.len();
    let entry = |index| {
        let (mut file, mut content) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), content)
    };
    (0..count).map(entry).collect()
}

/// Each file of the return zip as text, with a zipped page taken out of its zip.
fn returned(course: &Course, options: &str) -> BTreeMap<String, String> {
    course.run(&format!("export out --to return -o back.zip {options}")).exits(0);
    let text = |name: &str, content| match name.ends_with(".zip") {
        true => String::from_utf8(unzipped(content).remove("feedback.html").unwrap()).unwrap(),
        false => String::from_utf8(content).unwrap(),
    };
    let files = unzipped(fs::read(course.path().join("back.zip")).unwrap()).into_iter();
    files.map(|(name, content)| (name.clone(), text(&name, content))).collect()
}

/// Posts each form at a desk of that marker's, for a submission's essay.
fn mark(course: &Course, options: &str, forms: &[(&str, &str)]) {
    let served = Served::start(course.path(), &options.split(' ').collect::<Vec<_>>());
    forms.iter().for_each(|(id, form)| served.save(id, "essay", form));
}

fn copy_results(course: &Course, to: &str) {
    common::copy(course.path().join("out").to_str().unwrap(), &course.path().join(to));
}

#[test]
fn a_messy_canvas_download_goes_through_two_markers_an_appeal_and_a_resubmission() {
    let course = Course::new(&format!("{ESSAY_WITH_RUBRIC}hidden: [input]\n"));
    let gradebook = "Student,ID,Section,Notes,HW5 (71)\nPoints Possible,,,,110\n\"A, Student\",1011,S1,- extension to Fri,\n\
        \"B, Student\",1012,S1,,\n=C(),1013,S1,,\n\"D, Student\",1014,S1,,\n\"E, Student\",1015,S1,,\n";
    course.write("gradebook.csv", gradebook);
    course.write("roster.csv", "name,group\nStudent A,hw5_1\nStudent E,hw5_1\nStudent B,\n=C(),\nStudent D,\n");
    let (wrapped, careless) = (zip(&[("hw/game.py", &right()), ("__MACOSX/._game.py", b"")]), careless());
    let mut entries = vec![
        ("hw5_1_1011_9001_hw-1.zip", &wrapped[..]),
        ("bstudent_LATE_1012_9002_game-2.py", &careless),
        ("c_1013_9003_game.py.txt", &careless),
        ("dstudent_1014_9004_hw.zip", b"damaged"),
    ];
    course
        .grade(&entries, "--roster roster.csv --late-penalty 10")
        .says("A late penalty is taken from 1 submission: 1012");
    ["second", "other-order"].iter().for_each(|copy| copy_results(&course, copy));

    let firsts = [("1011", "points=&item-thin=on&comment=Say+why"), ("1013", "points=4&comment=Off+topic")];
    mark(&course, "out --marker First --share 1/2", &firsts);
    mark(
        &course,
        "second --marker Second --students 1012,1014",
        &[("1012", "points=&item-thin=on&item-wrong=on"), ("1013", "points=6")],
    );
    course.write("second/marks.csv", course.read("second/marks.csv") + "1014,rest,0,No program\n");
    course.run("merge other-order second out").exits(4);
    course
        .run("merge out second")
        .exits(4)
        .says("First gave 4 (Off topic); Second gave 6")
        .says("Second has marked 1 of `essay`, with a mean of 3; 0 left");
    course.run("merge out second second/journal.jsonl").exits(4).says("second: 0 new changes");
    assert_eq!(course.read("out/grades.csv"), course.read("other-order/grades.csv"));
    let export = "export out --to canvas --gradebook gradebook.csv -o upload.csv";
    course.run(export).exits(0).says("the marks of essay are still to be settled").says("A late penalty is taken");

    let served = Served::start(course.path(), &["out", "--marker", "Head"]);
    served.save("1013", "essay", "points=5&comment=Agreed");
    served.save("1012", "input", "points=12.5&comment=Appeal+upheld&reason=Mail+of+Monday");
    assert_eq!(served.post("item?submission=1011&part=essay", "item=thin&off=1&comment=Too+thin.").status, 303);
    drop(served);
    course.has_marks(&[("1011", RIGHT + 9.0), ("1012", RIGHT + 4.0 - 11.0), ("1013", CARELESS + 5.0), ("1014", 0.0)]);

    let mended = right();
    entries[2] = ("c_1013_9009_game.py", &mended);
    course
        .grade(&entries, "--marker Head --reason Resubmitted")
        .says("files have changed since the marking of `essay`");
    assert_eq!(course.read("out/submissions/1013/earlier/1/files/game.py").as_bytes(), careless);
    fs::remove_file(course.path().join("out/marks.csv")).unwrap();
    course
        .run(export)
        .exits(0)
        .says("marks.csv was missing or empty, and has been restored")
        .says("files have changed since");
    mark(&course, "out --marker First", &[("1013", "points=5&comment=Agreed")]);
    course
        .run("history out 1013")
        .exits(0)
        .says("Head  1013 essay  a conflict settled as 5 (Agreed)")
        .says("Head  1013  graded on new files: input fail 0 → pass 12.5  Resubmitted");
    course
        .run("history out 1012")
        .says("no mark → 12.5 (Appeal upheld)  Mail of Monday")
        .says("item -2 (Too thin.) → item -1");

    course.run(export).exits(0);
    let rows = "\"A, Student\",1011,S1,- extension to Fri,109\n\"B, Student\",1012,S1,,93\n'=C(),1013,S1,,105\n\
        \"D, Student\",1014,S1,,0\n\"E, Student\",1015,S1,,109\n";
    assert!(course.read("upload.csv").ends_with(rows), "{}", course.read("upload.csv"));
    let files = returned(&course, "");
    let names = [
        "bstudentLATE_1012_9002_feedback.txt",
        "c_1013_9009_feedback.txt",
        "dstudent_1014_9004_feedback.zip",
        "hw51_1011_9001_feedback.zip",
    ];
    assert_eq!(Vec::from_iter(files.keys()), names);
    let (text, page) = (&files[names[0]], &files[names[3]]);
    assert!(text.contains("Score: 93 / 110\n\nThe marker's comments:\n  input: Appeal upheld"), "{text}");
    assert!(text.contains("hidden case") && !text.contains("input/letter") && !text.contains("Monday"), "{text}");
    assert!(
        page.find("Too thin. (-1)\nSay why").unwrap() < page.find("<h2>Rubric").unwrap() && !page.contains("First")
    );
}

#[test]
fn a_messy_moodle_download_goes_the_same_way() {
    let course = Course::new(ESSAY_WITH_RUBRIC);
    let header = "Identifier,Full name,Group,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments\n";
    let rows = "Participant 501,Student A,Team 1,Submitted for grading,,110,4/16/2026 09:30,-,Seen in class.\n\
        Participant 502,Student B,Team 1,Submitted for grading,,110,4/16/2026 09:30,-,\n\
        Participant 7,Student C_c,Team 2,\"Draft (not submitted) - Extension granted until: Friday, 17 April 2026, 11:59 PM\",,110,4/17/2026 10:00,-,\n\
        Total,,,,,,,,\n";
    course.write("sheet.csv", format!("{header}{rows}"));
    let (right, careless) = (right(), careless());
    let mut entries = [
        ("Team 1_7_assignsubmission_file/game.py", &right[..]),
        ("Team 2_8_assignsubmission_file_/game.py", &careless),
    ];
    course
        .grade(&entries, "--roster sheet.csv --due 2026-04-15 --late-penalty 10")
        .says("8: Moodle has this as a draft");
    copy_results(&course, "second");
    mark(&course, "out --marker First --part essay", &[("7", "points=&item-wrong=on")]);
    mark(&course, "second --marker Second", &[("8", "points=2")]);
    course.run("merge out second/journal.jsonl").exits(0);
    mark(&course, "out --marker Head", &[("7", "points=&item-wrong=on&comment=Heard+again&reason=Appeal")]);
    entries[1].1 = &right;
    course.grade(&entries, "");
    common::edit(course.path(), "out/marks.csv", "8,essay,2,", "8,essay,3,=better");

    for sheet in ["sheet.csv -o up.csv", "up.csv -o again.csv"] {
        course.run(&format!("export out --to moodle --gradebook {sheet}")).exits(0).says("for 3 students");
    }
    let filled = course.read("again.csv");
    assert_eq!(filled, course.read("up.csv"));
    for text in [
        ",94,110,4/16/2026 09:30,-,\"Seen in class.<p>Score: 94 / 110</p>",
        "A &lt;u&gt;wrong&lt;/u&gt; claim. (-5)<br>Heard again",
        ",103,110,",
    ] {
        assert!(filled.contains(text) && !filled.contains("Total"), "no {text} in {filled}");
    }
    let files = returned(&course, "");
    let names = ["Student A_501", "Student B_502", "Student Cc_7"]
        .map(|start| format!("{start}_assignsubmission_file/feedback.html"));
    assert_eq!(Vec::from_iter(files.keys().cloned()), names);
    assert!(files[&names[1]].contains("Heard again") && files[&names[2]].contains("=better"));
}

#[test]
fn sakai_and_brightspace_get_their_own_folders_back() {
    let program = right();
    let downloads: [(&Entries, &[&str]); 2] = [
        (
            &[("HW4/grades.csv", b""), ("HW4/A, Student(login1)/Submission attachment(s)/game.py", &program)],
            &["HW4/A, Student(login1)/Feedback Attachment(s)/feedback.html", "HW4/A, Student(login1)/comments.txt"],
        ),
        (
            &[
                ("21-39 - Group 1 - Student A - Apr 5, 2026 926 PM/game.py", b"old"),
                ("21-39 - Group 1 - Student B - Apr 5, 2026 1141 PM/game.py", &program),
                ("22-39 - Student C - game.py", &program),
            ],
            &["21-39 - Group 1 - Student B - Apr 5, 2026 1141 PM/feedback.html", "22-39 - Student C - feedback.html"],
        ),
    ];
    for (entries, names) in downloads {
        let course = Course::new("");
        course.grade(entries, "");
        let files = returned(&course, "");
        assert_eq!(Vec::from_iter(files.keys()), names);
        assert!(files.values().all(|text| text.contains("100")));
    }
}

#[test]
fn blackboard_s_sheet_gets_comments_and_a_word_about_its_maximum() {
    let course = Course::new("");
    course.grade(&[("HW_login1_attempt_2026-04-05-23-41-07_game.py", &careless())], "");
    course.write(
        "sheet.csv",
        "Username,HW [Total Pts: 50 Score] |41,Grading Notes,Feedback to Learner,Feedback Format\nlogin1,,- mine,,\n",
    );
    for format in ["blackboard", "csv"] {
        course
            .run(&format!("export out --to {format} --gradebook sheet.csv -o up.csv"))
            .exits(0)
            .says("out of 50")
            .says("has 87.5");
        let filled = course.read("up.csv");
        assert!(
            filled.contains("login1,87.5,- mine,<p>Score: 87.5 / 100</p>") && filled.ends_with(",HTML\n"),
            "{filled}"
        );
    }
    course.run("export out --to return -o back.zip").exits(2).says("Blackboard takes no zip");
}

#[test]
fn a_released_folder_s_marks_enter_the_journal_once_on_any_copy() {
    let course = Course::new("");
    common::copy("tests/fixtures/released/version-1", course.path());
    copy_results(&course, "second");
    common::edit(course.path(), "out/submissions/12/examination.json", "\"files_digest\":\"", "\"files_digest\":\"new");
    mark(&course, "second --marker Second", &[("11", "points=9&comment=Better")]);
    course.run("merge out second").exits(0);
    fs::remove_file(course.path().join("out/marked.json")).unwrap();
    course.run("report out").exits(0);
    assert_eq!(course.submission("12")["provisional"], true);
    let history = course.run("history out 11 --json").json();
    let essay = history["changes"].as_array().unwrap().iter().filter(|change| change["part"] == "essay");
    assert_eq!(
        Vec::from_iter(essay.map(|change| &change["change"])),
        ["no mark → 8 (Well argued)", "8 (Well argued) → 9 (Better)"]
    );
    course.run("merge out cases").exits(2).says("not a results folder");
    course.run("merge out out/marks.csv").exits(2).says("neither a results folder nor");
}
