//! Notebooks, 7z archives, environments, data files and packages.

use std::io::Cursor;
use std::process::Command;

use serde_json::json;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter, SourceReader};

use super::{c_game, python_game};
use crate::common::Run;
use crate::course::{Course, Entries, careless, right, tar_gz, zip};

/// One solid block, as 7-Zip makes it.
fn seven_zip(entries: &Entries) -> Vec<u8> {
    let mut archive = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    let names = entries.iter().map(|(name, _)| ArchiveEntry::new_file(name)).collect();
    archive.push_archive_entries(names, entries.iter().map(|(_, bytes)| SourceReader::new(*bytes)).collect()).unwrap();
    archive.finish().unwrap().into_inner()
}

fn notebook(code: &[u8]) -> String {
    let cells = json!([
        {"cell_type": "markdown", "source": ["# My game\n", "It's minimax."]},
        {"cell_type": "code", "source": ["!pip install nothing\n", "from IPython.display import clear_output"]},
        {"cell_type": "code", "source": "%%bash\necho 'not Python"},
        {"cell_type": "code", "source": "%%writefile greeting.py\nWORD = 'Hello'"},
        {"cell_type": "code", "source": "%time import greeting\nclear_output(); print(greeting.WORD)"},
        {"cell_type": "code", "source": String::from_utf8_lossy(code)},
    ]);
    json!({"nbformat": 4, "cells": cells}).to_string()
}

#[test]
fn a_notebook_is_a_program_unless_it_lies_beside_one() {
    let course = Course::new("");
    course.write("class/alone.ipynb", notebook(&right()));
    course.write("class/cut.ipynb", &notebook(&right())[..99]);
    course.write("class/report/game.py", careless());
    course.write("class/report/main.ipynb", notebook(&right()));
    course.grade_with(&[]);
    course.are_right(&["alone"]);
    course.awaits_a_person("cut", "cut.ipynb is not a whole notebook");
    assert_eq!(course.submission("report")["points"], crate::course::CARELESS);
}

#[test]
fn python_with_no_extension_is_a_program_and_notes_that_quote_it_are_not() {
    let course = Course::new("");
    course.write("class/script/game", [b"# My game\r\nimport sys\r\n", &right()[..]].concat());
    course.write("class/notes/answers", "It asks like this:\ndef ask():\n    return input()\n");
    course.grade_with(&[]);
    course.are_right(&["script"]);
    course.awaits_a_person("notes", "No program was found");
}

#[test]
fn a_7z_is_opened_within_the_limits_and_an_environment_counts_against_none() {
    let (course, game) = (Course::new(""), right());
    let library: Vec<String> = (0..21_000).map(|count| format!("env/Lib/site-packages/{count}.py")).collect();
    let mut entries: Vec<(&str, &[u8])> = library.iter().map(|name| (name.as_str(), &b"#"[..])).collect();
    entries.extend([("env/pyvenv.cfg", &b"#"[..]), ("env/Scripts/main.py", b"input("), ("env/game.py", &game)]);
    course.write("class/zipped.zip", zip(&entries));
    course.write("class/tarred.tgz", tar_gz(&entries));
    course.write("class/seven.7z", seven_zip(&entries));
    let names: Vec<String> = (0..2001).map(|count| format!("{count}.txt")).collect();
    course.write("class/many.7z", seven_zip(&names.iter().map(|name| (name.as_str(), &b"#"[..])).collect::<Vec<_>>()));
    course.write("class/escaping.7z", seven_zip(&[("../game.py", &game)]));
    course.write("class/cut.7z", &seven_zip(&[("game.py", &game)])[..200]);
    course.grade_with(&[]);
    course.are_right(&["zipped", "tarred", "seven"]);
    course.notes("seven", "repairs", &["part of a Python environment", "env/Scripts/"]);
    course.awaits_a_person("many", "limit of 2000 files");
    course.awaits_a_person("escaping", "leads outside");
    course.awaits_a_person("cut", "cut.7z is damaged");
}

#[test]
fn a_program_finds_its_own_files_without_crashing_for_them() {
    let course = Course::new("");
    let careful = "try:\n    open('art/%s.txt' % 'x'.upper())\nexcept OSError:\n    raise SystemExit";
    course.hand_in("python", &[("game.py", &python_game(careful)), ("art/X.txt", "X")]);
    let backslashed = c_game(&[("/* START */", r#"if (!fopen("Data\\book.dat", "r")) return 0;"#)]);
    course.hand_in("c", &[("game.c", &backslashed), ("data/Book.dat", "1")]);
    let appending = "if open('log.txt', 'a').tell(): raise SystemExit";
    course.hand_in("old-output", &[("game.py", &python_game(appending)), ("log.txt", "O wins!")]);
    course.grade_with(&[]);
    course.are_right(&["python", "c", "old-output"]);
}

#[test]
#[cfg(unix)]
fn a_missing_package_names_the_way_to_supply_it() {
    let course = Course::new("");
    course.hand_in("a", &[("game.py", &python_game("import course_numbers"))]);
    Run::of(Command::new("python3").args(["-m", "venv", "--without-pip", "env"]).current_dir(course.path()), "")
        .exits(0);
    let pinned = [("TICTAC_PYTHON", "env/bin/python".as_ref())];
    course.grade_with(&pinned);
    course.awaits_a_person("a", "set TICTAC_PYTHON");

    let library = std::fs::read_dir(course.path().join("env/lib")).unwrap().next().unwrap().unwrap().path();
    crate::common::write(&library, "site-packages/course_numbers/__init__.py", "");
    course.grade_with(&pinned);
    course.are_right(&["a"]);

    // The Python that `pip` installs into is used for its packages, even where there is a newer one.
    let path = format!("{}/env/bin:{}", course.path().display(), std::env::var("PATH").unwrap());
    course.run_with("check class/a -a short", &[("PATH", path.as_ref())]).exits(0).says("100 of 100");
    course.run_with("doctor", &[("TICTAC_PYTHON", "absent".as_ref())]).says("TICTAC_PYTHON names absent");
}
