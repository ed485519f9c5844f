//! Rosters, times and names as courses really have them.

use std::fs;

use serde_json::json;

use crate::course::{Course, Entries, RIGHT, right, zip};

const UNREADABLE: &[u8] = b"Rar!";

#[test]
fn an_extension_by_a_name_that_two_students_have_is_refused() {
    let course = Course::new("");
    course.grade(
        &[
            ("Student A_1_assignsubmission_file/a.rar", UNREADABLE),
            ("Student A_2_assignsubmission_file/a.rar", UNREADABLE),
        ],
        "",
    );
    course.write("more.csv", "name,extension\nStudent A,2 days\n");
    course.run("report out --extensions more.csv").exits(2).says("Student A (1) or Student A (2)");
    course.write("roster.csv", "name,number\nStudent A,71\nStudent A,72\n");
    course
        .run("report out --extensions more.csv --roster roster.csv")
        .exits(2)
        .says("more.csv")
        .says("(71) or Student A (72)");
    course.write("more.csv", "name,submission,extension\nStudent A,2,2 days\n");
    course.run("report out --extensions more.csv").exits(0);
}

#[test]
fn a_worksheet_s_times_are_read_in_its_language_or_hold_their_row_back() {
    let (course, program) = (Course::new(""), right());
    let header = "ID;Name;E-Mail;Status;Bewertung;Bestwertung;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)\n";
    let row = |id, status, time| format!("Teilnehmer/in{id};Student {id};s{id}@example.edu;{status};;100;{time};-\n");
    let rows = [
        row(1, "", "Donnerstag, 16. April 2026, 09:30"),
        row(2, "Abgabe verlängert bis: Freitag, 17. April 2026, 23:59", "16.04.2026 09:30"),
        row(3, "", "01.05.2026 09:30"),
        row(4, "", "16. huhtikuuta 2026"),
    ];
    course.write("sheet.csv", header.to_owned() + &rows.concat());
    let names = [1, 2, 3, 4].map(|id| format!("Student {id}_{id}_assignsubmission_file/game.py"));
    course.grade(
        &names.each_ref().map(|name| (name.as_str(), &program[..])),
        "--roster sheet.csv --due 2026-04-15 --late-penalty 1",
    );
    course.has_marks(&[("1", 99.0), ("2", RIGHT), ("3", 84.0), ("4", RIGHT)]);
    let export = "export out --to moodle --gradebook sheet.csv -o up.csv";
    course.run(export).exits(0).says("lateness is unknown").says("1 (1 day), 3 (16 days)").says("for 3 students");
    fs::remove_file(course.path().join("out/deadline.yaml")).unwrap();
    course.run(export).exits(0).says("A late penalty is no longer taken from 1, 3.");
}

#[test]
fn canvas_s_anonymous_ids_and_reordered_columns_are_refused_for_their_true_cause() {
    let course = Course::new("");
    course.grade(&[("anon_12abC_9917346_a.py", &right()), ("anon_12_9917347_a.py", &right())], "");
    course.run("export out --to canvas -o up.csv").exits(2).says("this download is anonymous");
    course.write("sheet.csv", "Student,ID,Section,HW (1)\nStudent A,12,S1,\n");
    course
        .run("export out --to canvas --gradebook sheet.csv -o up.csv")
        .exits(0)
        .says("anonymous")
        .says("for 0 students");
    course.write("sheet.csv", "ID,Section,Student,HW (1)\n12,S1,Student A,\n");
    course.run("export out --to canvas --gradebook sheet.csv -o up.csv").exits(2).says("have been reordered");
}

#[test]
fn a_numbered_file_that_the_program_opens_keeps_its_name() {
    let course = Course::new("");
    let program = [&b"open('input-1.txt').read() + open('input.txt').read()\n"[..], &right()].concat();
    course.grade(&[("a_11_901_game.py", &program), ("a_11_902_input-1.txt", b"1"), ("a_11_903_input.txt", b"0")], "");
    course.has_marks(&[("11", RIGHT)]);
    assert_eq!(
        ["input-1.txt", "input.txt"].map(|name| course.read(&format!("out/submissions/11/files/{name}"))),
        ["1", "0"]
    );
}

#[test]
fn github_classroom_s_repositories_find_their_students() {
    let course = Course::new("");
    let roster = "identifier,github_username,github_id,name,group_name\n0101,Wizard-77,1,,\nb@example.edu,77,2,Student B,\n\
        student3,c,3,Student C,Team One\nstudent4,d,4,Student D,Team One\nstudent5,,,,\n";
    course.write("roster.csv", roster);
    let names = ["hw5-wizard-77", "hw5-77", "hw5-team-one"]
        .map(|name| [".git/HEAD", "a.rar"].map(|file| format!("hw5-submissions/{name}/{file}")));
    let entries: Vec<_> = names.iter().flatten().map(|name| (name.as_str(), UNREADABLE)).collect();
    course.grade(&entries, "--roster roster.csv").says("GitHub Classroom").says("no submission: student5.");
    course.notes("hw5-wizard-77", "people", &["\"number\":\"0101\""]);
    course.notes("hw5-77", "people", &["b@example.edu"]);
    course.notes("hw5-team-one", "people", &["Student C", "student4"]);
}

#[test]
fn unread_headings_are_named_and_can_be_mapped() {
    let course = Course::new("");
    course.grade(&[("login1.rar", UNREADABLE)], "");
    course.write("roster.csv", "Matrikelnummer;Benutzername\n71;login1\n");
    course.run("report out --roster roster.csv").exits(2).says("Matrikelnummer;Benutzername").says("--map-column");
    course.write("named.csv", "Name;Matrikelnummer;Benutzername\nStudent A;71;login1\n");
    course.run("report out --roster named.csv").exits(0).says("were not read: Matrikelnummer, Benutzername");
    course.run("report out --roster roster.csv --map-column Kennung=login").exits(2);
    course
        .run("report out --roster roster.csv --map-column Matrikelnummer=number --map-column benutzername=login")
        .exits(0);
    course.run("report out").exits(0);
    course.notes("login1", "people", &["\"number\":\"71\""]);
}

fn workbook(rows: &str) -> Vec<u8> {
    let book = r#"<workbook xmlns:r="r"><sheets><sheet name="One" sheetId="1" r:id="s"/></sheets></workbook>"#;
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id, kind: &str, target| {
        format!(r#"<Relationships><Relationship Id="{id}" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    zip(&[
        ("_rels/.rels", link("b", &format!("{kind}/officeDocument"), "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/_rels/workbook.xml.rels", link("s", &format!("{kind}/worksheet"), "one.xml").as_bytes()),
        ("xl/styles.xml", br#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#),
        ("xl/one.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
    ])
}

#[test]
fn a_workbook_is_read_with_its_numbers_and_dates() {
    let course = Course::new("");
    let text = |at, text| format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let header = [text("A2", "Name"), text("B2", "Student number"), text("C2", "Submitted")].concat();
    let row = format!(r#"{}<c r="B3"><v>10442871</v></c><c r="C3" s="1"><v>46128.5</v></c>"#, text("A3", "É, Student"));
    course.write("roster.xlsx", workbook(&format!("<row>{header}</row><row>{row}</row>")));
    course.grade(&[("10442871.rar", UNREADABLE)], "--roster roster.xlsx");
    course.notes("10442871", "people", &["É, Student"]);
    assert_eq!(course.submission("10442871")["submitted"], "2026-04-16T12:00:00");
    course.write("roster.xlsx", workbook(&format!("<row>{}</row>", text("XFD1048576", "far"))));
    course.run("report out --roster roster.xlsx").exits(2).says("passes the limit");
}

#[test]
fn names_in_a_console_s_code_page_are_read() {
    let western: &[u8] = b"Sch\x81ler M\x84rz";
    let (russian, chinese) =
        (encoding_rs::IBM866.encode("Студент Первый").0, encoding_rs::GBK.encode("第一位学生的作业").0);
    for (name, bytes) in [("Schüler März", western), ("Студент Первый", &russian), ("第一位学生的作业", &chinese)]
    {
        let (course, stand_in) = (Course::new(""), "Q".repeat(bytes.len()));
        let mut archive = zip(&[(&format!("{stand_in}/a.rar"), UNREADABLE)]);
        let places: Vec<usize> =
            (0..archive.len()).filter(|&at| archive[at..].starts_with(stand_in.as_bytes())).collect();
        places.into_iter().for_each(|at| archive[at..at + bytes.len()].copy_from_slice(bytes));
        course.write("download.zip", archive);
        course.run("grade download.zip -a short -o out").exits(0);
        course.has_marks(&[(name, 0.0)]);
    }
}

#[test]
fn partners_who_both_hand_in_are_marked_once_and_both_get_feedback() {
    let course = Course::new("");
    course.write("roster.csv", "name,group\nStudent A,1\nStudent B,1\n");
    let entries: &Entries = &[("astudent_LATE_11_901_game.py", &right()), ("bstudent_12_902_ours.py", &right())];
    course.grade(entries, "--roster roster.csv --late-penalty 10");
    assert_eq!([&course.submission("11")["counted_as"], &course.submission("12")["flags"]], [&json!("12"), &json!([])]);
    course.run("export out --to csv -o all.csv").exits(0).says("for 2 students");
    assert_eq!(course.read("all.csv").matches(",12,100,100,").count(), 2);
    course.run("export out --to return -o back.zip").exits(0);
    assert_eq!(zip::ZipArchive::new(fs::File::open(course.path().join("back.zip")).unwrap()).unwrap().len(), 2);
}
