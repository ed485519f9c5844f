//! A person's marks, rosters and deadlines reach a gradebook, and nothing doubtful does.

use std::fs;

use crate::common;
use crate::course;
use crate::course::{CARELESS, Course, ESSAY, RIGHT, careless, right};

const CANVAS: &str = "\u{FEFF}Student,ID,SIS User ID,Section,HW5 (71),HW50 (72),Final Score\r\n\
    ,,,,Manual Posting,,\r\n    Points Possible,,,,110.00,10.00,(read only)\r\n\
    \"A, Student\",11,0101,S1,,9.00,90\r\n\"B, Student\",12,0102,S1,3.00,,\r\n\"C, Student\",13,0103,S1,55.00,,\r\n\
    \"D, Student\",14,0104,S1,66.00,,\r\n=E(),15,0105,S1,,,\r\n\"F, Student\",16,0106,S1,EX,,\r\n";

fn canvas_class(course: &Course, options: &str) -> common::Run {
    let entries: &course::Entries = &[
        ("team7_11_901_game.py", &right()),
        ("bstudent_LATE_12_902_game.py", &careless()),
        ("cstudent_13_903_game.zip", b"not a zip"),
        ("fstudent_16_904_game.py", &right()),
        ("stranger_99_905_game.py", &right()),
    ];
    course.write("gradebook.csv", CANVAS);
    course.grade(entries, options)
}

#[test]
fn canvas_gets_final_scores_and_never_a_blank_or_a_false_zero() {
    let course = Course::new(ESSAY);
    course.write("roster.csv", "Roster;;\n\n Name ;Student ID;Group\nStudent A;101;Team 7\n=E();105;team\u{3000}7\nStudent B;102,0;\nStudent C;103;\nStudent D;104;\nStudent F;106;\n");
    canvas_class(&course, "--roster roster.csv --late-penalty 10")
        .says("Students with no submission: Student D.")
        .says("Submissions with no student: 99.");
    let export = "export out --to canvas --gradebook gradebook.csv -o upload.csv";
    course.run(export).exits(2).says("--column: `HW5 (71)`, `HW50 (72)`");
    let export = format!("{export} --column hw5");
    let top = CANVAS.split_once("\"A,").unwrap().0;
    course.run(&export).exits(0).says("provisional, awaiting essay (manual)").says("for 0 students");
    assert_eq!(course.read("upload.csv"), top);

    course
        .run(&format!("{export} --provisional"))
        .exits(0)
        .says("play (review)")
        .says("excused")
        .says("no row of the sheet is for stranger");
    let rows =
        "\"A, Student\",11,0101,S1,100,9.00,90\r\n\"B, Student\",12,0102,S1,76.5,,\r\n'=E(),15,0105,S1,100,,\r\n";
    assert_eq!(course.read("upload.csv"), format!("{top}{rows}"));

    course.write("out/marks.csv", "submission;part;points;comment\r\n13;play;40,5;\r\n13;input;0;\r\n13;essay;1;\r\n");
    course.run(&export).exits(0).says("Earlier grades replaced: C, Student (55.00)");
    assert_eq!(course.read("upload.csv"), format!("{top}\"C, Student\",13,0103,S1,41.5,,\r\n"));

    course.run(&export).exits(0).says("also holds other assignments");
    course.run(&format!("{export} --only-column")).exits(0);
    let narrow = course.read("upload.csv");
    assert!(narrow.contains("Section,HW5 (71),Final Score\r\n") && narrow.ends_with("0103,S1,41.5,\r\n"), "{narrow}");

    course.run("export out --to canvas --gradebook gradebook.csv -o ./gradebook.csv").exits(2);
    course.run("export out --to csv -o out/marks.csv").exits(2);
    course.run("export out --to canvas -o new.csv").exits(0);
    assert_eq!(course.read("new.csv"), "Student,ID,Section,short\nStudent C,13,,41.5\n");
}

#[test]
fn a_submission_that_was_never_reached_is_left_out() {
    let course = Course::new("");
    course.grade(&[("first/game.py", &right()), ("second/game.py", &careless())], "");
    fs::remove_file(course.path().join("out/submissions/second/examination.json")).unwrap();
    course.run("export out --to csv --provisional -o all.csv").exits(0).says("play (error)");
    assert_eq!(course.read("all.csv").lines().skip(1).collect::<Vec<_>>(), ["first,,,,,,first,100,100,false"]);
}

#[test]
fn moodle_s_worksheet_keeps_its_language_and_gives_times_and_teams() {
    let course = Course::new("  - {id: extra, points: 30, manual: true, bonus: true}\n");
    let english = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n\
        Participant 7,Student C,Default group,,100.00,-,-\n\
        Participant 501,Student A,Team 1,,100.00,\"Monday, 6 April 2026, 1:00 AM\",-\nParticipant 502,Student B,Team 1,,100.00,-,-\n";
    course.write("sheet.csv", english);
    let entries: &course::Entries = &[("Team 1_7_assignsubmission_file/game.py", &careless())];
    course.grade(entries, "--roster sheet.csv --due 2026-04-05 --late-penalty 1").says("no submission: Student C");
    course.write("out/marks.csv", "submission,part,points\n7,extra,30\n");
    course
        .run("export out --to moodle --gradebook sheet.csv -o up.csv")
        .exits(0)
        .says("Student B has 116.5")
        .says("Moodle will drop it");

    let header = b"ID;Vollst\xE4ndiger Name;E-Mail-Adresse;Bewertung;Bestwertung;Zuletzt ge\xE4ndert (Bewertung)\r\n";
    let row = |grade: &str, max: &str| {
        [header, format!("Teilnehmer/in502;Student B;b@example.edu;{grade};{max};-\r\n").as_bytes()].concat()
    };
    for (max, grade) in [("100,00", "100"), ("130,00", "116,5")] {
        course.write("sheet.csv", row("", max));
        course.run("export out --to moodle --gradebook sheet.csv --cap -o up.csv").exits(0);
        assert_eq!(fs::read(course.path().join("up.csv")).unwrap(), row(grade, max));
    }
}

#[test]
fn namesakes_and_double_submissions_wait_for_the_roster_to_say() {
    let course = Course::new("");
    let header = "OrgDefinedId,Last Name,First Name,HW5 Points Grade <Numeric MaxPoints:90>,End-of-Line Indicator\n";
    course.write("sheet.csv", format!("{header}#1,A,Student,,#\n#2,A,Student,,#\n#3,Bé,Student,,#\n"));
    let entries: &course::Entries = &[
        ("21-39 - Student A - game.py", &right()),
        ("23-39 - Student Be\u{301} - game.py", &careless()),
        ("24-39 - Student Be - game.py", &right()),
    ];
    course.grade(entries, "");
    let export = "export out --to brightspace --gradebook sheet.csv -o up.csv";
    course.run(export).exits(0).says("could be any of 2 students").says("differ in score");
    assert_eq!(course.read("up.csv"), header);

    course.write("roster.csv", "name,number,submission\nStudent A,1,\nStudent A,2,21\nStudent Bé,3,23\n");
    course.run("report out --roster roster.csv").exits(0);
    course.run(export).exits(0).says("Can Exceed").says("out of 90");
    assert_eq!(course.read("up.csv"), format!("{header}#2,A,Student,100,#\n#3,Bé,Student,87.5,#\n"));
}

#[test]
fn extensions_move_one_student_s_deadline() {
    let course = Course::new("");
    let entries = ["a", "b", "c", "d"].map(|login| format!("HW_{login}_attempt_2026-04-08-12-00-00_game.py"));
    let program = right();
    course.write("more.csv", "login,extension\na,3 days\nb,2026-04-08T15:00Z\nc,24 hours\nz,1 day\n,5 days\n");
    let options = "--due 2026-04-05 --time-zone America/New_York --late-penalty 40 --extensions more.csv";
    course
        .grade(&entries.each_ref().map(|name| (name.as_str(), &program[..])), options)
        .says("extension for z matches no")
        .says("extension `5 days` names no student");
    course.has_marks(&[("a", RIGHT), ("b", 60.0), ("c", 20.0), ("d", 0.0)]);
    course.run("report out --late-penalty 1").exits(0);
    course.has_marks(&[("a", RIGHT), ("b", 99.0), ("c", 98.0), ("d", 97.0)]);

    course.write("more.csv", "login,extension\na,04/08/2026\n");
    course
        .run("report out --extensions more.csv")
        .exits(2)
        .says("`04/08/2026` is not an extension, since countries order");
    course.run("report out --time-zone Eastern").exits(2).says("not a time zone");
    course.run("report out --late-penalty 101").exits(2);
    course.run("report out").exits(0);
}

#[test]
fn a_roster_s_ambiguous_time_is_flagged() {
    let course = Course::new("");
    course.write("roster.csv", "login,submitted\na,04/08/2026 10:30\n");
    course.grade(&[("a.rar", b"Rar!")], "--roster roster.csv").says("time `04/08/2026 10:30` was not used, since");
}

#[test]
fn marks_survive_a_regrade_and_are_held_back_when_the_files_change() {
    let course = Course::new(ESSAY);
    course.grade(&[("007/game.py", &careless())], "");
    assert_eq!(course.read("out/marks.csv"), "submission,part,points,comment\n007,essay,,\n");
    for (rows, cause) in [
        ("007,essay,11,", "from 0 to 10"),
        ("007,essay,ten,", "must be a number"),
        ("007,essay,7,5", "one number or two cells"),
        ("007,esay,1,", "no part `esay`"),
        ("008,essay,1,", "no submission `008`"),
        ("007,essay,1,\n007,essay,2,", "another mark"),
    ] {
        course.write("out/marks.csv", format!("submission,part,points,comment\n{rows}\n"));
        course.run("report out").exits(2).says("marks.csv").says(cause);
    }
    course.write("out/marks.csv", "submission,part,points,comment\n7,essay,8,good\n007,input,2,\n");
    course.run("report out").exits(0).says("overrides `input`, and gives no reason");
    course.has_marks(&[("007", CARELESS + 10.0)]);
    assert!(!course.grade(&[("007/game.py", &careless())], "").stdout.contains("have changed"));

    for _ in 0..2 {
        course.grade(&[("007/game.py", &right())], "").says("files have changed since the marking of `essay`, `input`");
    }
    course.run("export out --to csv --provisional -o all.csv").exits(0).says("files have changed").says("1 left out");
    assert_eq!(course.read("all.csv").lines().count(), 1);
    course.write("out/marks.csv", "submission,part,points,comment\n007,essay,8,still good\n");
    course.run("report out").exits(0);
    assert_eq!(course.submission("007")["flags"], serde_json::json!([]));
    course.has_marks(&[("007", RIGHT + 8.0)]);
}

#[test]
fn students_get_replays_that_work_and_no_hidden_case() {
    let course = Course::new(ESSAY);
    course.write("roster.csv", "name,group\nStudent A,pair-1\nStudent B,pair-1\n");
    course.grade(
        &[("pair-1/game.py", &careless()), ("other/game.py", &careless()), ("other/x.txt", b"")],
        "--roster roster.csv",
    );
    course.write("out/marks.csv", "submission,part,points,comment\npair-1,essay,8,Well argued\n");
    course.run("export out --to feedback -o notes").exits(0);
    let note = course.read("notes/pair-1.student-b.txt");
    assert!(
        note.contains("Replay: tictac check . -a cases/short --case input/letter") && note.contains("Well argued"),
        "{note}"
    );
    assert!(note.contains("File \"game.py\", line"), "{note}");
    assert!(!note.contains("identical") && !note.contains('\x1b'), "{note}");

    course.write("cases/short/suite.yaml", course.read("cases/short/suite.yaml") + "hidden: [input]\n");
    course.run("grade download.zip -a short -o out").exits(0);
    course.run("export out --to feedback -o notes").exits(0);
    course.run("export out --to gradescope -o scope").exits(0).says("Left out other");
    for text in [course.read("notes/pair-1.student-a.txt"), course.read("scope/pair-1.json")] {
        assert!(
            text.contains("hidden case") && !text.contains("input/letter") && !text.contains("Traceback"),
            "{text}"
        );
    }

    course.run("export out --to junit -o all.xml").exits(0);
    assert!(course.read("all.xml").contains(r#"<failure message="fail: 0 of 12.5 points">"#));
    course.run("export out --to sources -o sources").exits(0);
    assert_eq!(course.read("sources/other/game.py").as_bytes(), careless());
    assert!(!course.path().join("sources/other/x.txt").exists());
    course.write("sources/other/mine.txt", "the TA's");
    course.run("export out --to sources -o sources").exits(2).says("mine.txt");
}

#[test]
fn a_resubmission_reopens_what_rest_settled_and_gets_its_rows() {
    let course = Course::new(ESSAY);
    course.grade(&[("astudent_11_901_hw.zip", b"damaged")], "");
    course.write("out/marks.csv", "submission,part,points,comment\n11,rest,0,No program\n");
    course.run("export out --to csv -o all.csv").exits(0).says("for 1 student");
    course
        .grade(&[("astudent_11_902_game.py", &right()), ("bstudent_12_903_game.py", &careless())], "")
        .says("Changed scores, 1 in all: 11 (0 to 100)")
        .says("New submissions, 1 in all: 12");
    assert!(course.read("out/marks.csv").ends_with("No program\n11,essay,,\n12,essay,,\n"));
    course.run("export out --to csv -o all.csv").exits(0).says("Left out astudent (11); bstudent (12): the score");

    // Canvas gives only the latest attempt.
    for _ in 0..2 {
        course.grade(&[("astudent_11_904_essay.txt", b"Words.")], "").says("that of an earlier download was kept");
        course.has_marks(&[("11", RIGHT)]);
    }
}

#[test]
fn the_roster_chooses_between_a_pair_s_submissions_and_absentees_can_be_given_zero() {
    let course = Course::new("");
    course.write("gradebook.csv", CANVAS);
    course.write("roster.csv", "name,submission\nStudent A,11\nStudent B,11\n");
    course.grade(&[("astudent_11_901_a.py", &right()), ("bstudent_12_902_a.py", &careless())], "--roster roster.csv");
    let export = "export out --to canvas --gradebook gradebook.csv --column hw5 --zero-missing -o up.csv";
    course.run(export).exits(0).says("Given 0, with no submission: =E()");
    let grades = course
        .read("up.csv")
        .lines()
        .skip(3)
        .map(|row| row.split("S1,").nth(1).unwrap().to_owned())
        .collect::<Vec<_>>();
    assert_eq!(grades, ["100,9.00,90", "100,,", "0,,"]);

    course
        .grade(&[("stranger_99_905_a.py", &right())], "")
        .says("left out until a download with them is graded, 2 in all");
    course.run(export).exits(2).says("needs every submission to be matched");
}

#[test]
fn a_name_that_two_rows_share_matches_neither() {
    let course = Course::new("");
    course.write("roster.csv", "name\nStudent A\nStudent A\n");
    course.grade(&[("Student A.rar", b"Rar!")], "--roster roster.csv").says("could be any of 2 students");
}

#[test]
fn an_adjustment_needs_a_reason_and_replaced_extensions_are_named() {
    let course = Course::new("");
    course.write("more.csv", "login,extension\na,3 days\n");
    course.grade(&[("a/game.py", &careless()), ("b.rar", b"Rar!")], "--extensions more.csv");
    course.write("out/marks.csv", "submission,part,points,comment\na,adjustment,-7.5,\n");
    course.run("report out").exits(2).says("needs its reason");
    course.write("out/marks.csv", "submission,part,points,comment\na,adjustment,-7.5,Appeal\n");
    course.write("more.csv", "login,extension\nb,1 day\n");
    course.run("report out --extensions more.csv").exits(0).says("leave out a.");
    course.has_marks(&[("a", CARELESS - 7.5), ("b", 0.0)]);
}

#[test]
fn a_part_s_new_worth_is_announced_when_it_has_marks() {
    let course = Course::new(ESSAY);
    course.grade(&[("a/game.py", &right())], "");
    course.write("out/marks.csv", "submission,part,points,comment\na,essay,8,\n");
    course.write("cases/short/suite.yaml", course.read("cases/short/suite.yaml").replace("points: 10,", "points: 20,"));
    course.run("report out").exits(0).says("`essay` went from 10 to 20 points");
    course.has_marks(&[("a", RIGHT + 8.0)]);
}
