//! Ordinary work that is not plain source for this machine: it is built and graded, or goes to a person.

mod files;
mod native;
mod toolchains;

use std::ffi::OsStr;

use crate::common::{self, Run, codes, repository};
use crate::course::{self, Course, RIGHT};

/// A text with each first piece replaced by the second.
#[track_caller]
fn edited(text: String, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "no {old:?}");
        text.replace(old, new)
    })
}

fn fixture(name: &str, edits: &[(&str, &str)]) -> String {
    edited(std::fs::read_to_string(repository(&format!("tests/fixtures/builds/{name}"))).unwrap(), edits)
}

fn c_game(edits: &[(&str, &str)]) -> String {
    fixture("game.c", edits)
}

fn java_game(edits: &[(&str, &str)]) -> String {
    fixture("Game.java", edits)
}

/// The right game in Python, after these statements.
fn python_game(before: &str) -> String {
    format!("{before}\n{}", String::from_utf8(course::right()).unwrap())
}

impl Course {
    fn hand_in(&self, id: &str, files: &[(&str, &str)]) {
        files.iter().for_each(|(path, text)| self.write(&format!("class/{id}/{path}"), text));
    }

    fn run_with(&self, line: &str, env: &[(&str, &OsStr)]) -> Run {
        Run::of(common::command(self.path(), line.split(' ')).envs(env.iter().copied()), "")
    }

    fn grade_with(&self, env: &[(&str, &OsStr)]) {
        self.run_with("grade class -a short -o out", env).exits(0);
    }

    #[track_caller]
    fn are_right(&self, ids: &[&str]) {
        for result in ids.iter().map(|id| self.submission(id)) {
            assert!(result["points"] == RIGHT && result["provisional"] == false, "{result:#}");
        }
    }

    /// Asserts that it lost no point for good, and that a finding says why.
    #[track_caller]
    fn awaits_a_person(&self, id: &str, why: &str) {
        let parts = &self.submission(id)["parts"];
        assert!(parts[1]["verdict"] == "review" && parts.to_string().contains(why), "{id}: {parts:#}");
    }

    #[track_caller]
    fn does_not_compile(&self, id: &str) {
        let build = &self.submission(id)["parts"][0];
        assert!(build["verdict"] == "fail" && codes(build) == ["does-not-compile"], "{id}: {build:#}");
    }
}

#[test]
fn dialogs_are_answered_on_the_console() {
    let course = Course::new("");
    let questions = r#"if (JOptionPane.showConfirmDialog(null, "Do you want to play?") != JOptionPane.YES_OPTION) return;
        Object[] modes = {"Two players", "Against the computer"};
        if (JOptionPane.showOptionDialog(null, "Mode?", "", 0, 0, null, modes, null) != 1) return;"#;
    course.hand_in("asks", &[("Game.java", &java_game(&[("/* START */", questions)]))]);
    let form = r#"JOptionPane.showConfirmDialog(null, new javax.swing.JTextField());"#;
    course.hand_in("form", &[("Game.java", &java_game(&[("/* START */", form)]))]);
    course.grade_with(&[]);
    course.are_right(&["asks"]);
    course.awaits_a_person("form", "needs a screen");
}

#[test]
fn an_ides_annotations_and_unused_imports_need_no_library() {
    let course = Course::new("");
    let annotated = r#"@Contract(pure = true) static @NotNull Boolean hasWon"#;
    let edits = [("/* TOP */", "import org.jetbrains.annotations.*;"), ("static boolean hasWon", annotated)];
    course.hand_in("annotated", &[("Game.java", &java_game(&edits))]);
    let imports = ("/* TOP */", "import javafx.util.Pair;\nimport sun.management.counter.*;");
    course.hand_in("imports", &[("Game.java", &java_game(&[imports]))]);
    course.hand_in("uses", &[("Game.java", &java_game(&[imports, ("/* START */", "new Pair<>(1, 2);")]))]);
    course.grade_with(&[]);
    course.are_right(&["annotated", "imports"]);
    course.awaits_a_person("uses", "package javafx.util does not exist");
}

#[test]
fn the_opps_adapter_answers_dialogs_and_brings_data_files() {
    let course = Course::new("");
    common::copy("examples/opps/right-textbook", &course.path().join("hw"));
    let ask = r#"javax.swing.JOptionPane.showInputDialog(UserTicTacToe.hint())"#;
    for name in ["UserTicTacToe", "IntelligentTicTacToe", "IntelligentTicTacToeArray"] {
        let path = format!("hw/{name}.java");
        course.write(&path, edited(course.read(&path), &[("input.next()", ask)]));
    }
    let hint = r#"static String hint() {
        try { return new Scanner(new java.io.File("hint.txt")).nextLine(); }
        catch (java.io.IOException missing) { System.exit(1); return ""; } }
        protected static Scanner"#;
    common::edit(course.path(), "hw/UserTicTacToe.java", "protected static Scanner", hint);
    course.write("hw/hint.txt", ">\n");
    let result = course.run("check hw -a opps --case games/tie --json").json();
    assert_eq!(common::by_id(&result["submissions"][0]["parts"], "game")["verdict"], "pass", "{result:#}");
}
