//! Programs are learnt by experiment, in any language, and a person can teach the grader the rest.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::common::{self, Run, by_id, codes, repository, tictac, write};

fn write_programs(class: &Path, is_wanted: impl Fn(&str) -> bool) {
    let read = |file: &str| fs::read_to_string(repository(&format!("tests/fixtures/dialects/{file}"))).unwrap();
    let manners: BTreeMap<String, String> = serde_yaml::from_str(&read("manners.yaml")).unwrap();
    for (id, manner) in manners.iter().filter(|(id, _)| is_wanted(id)) {
        write(class, &format!("{id}/game.py"), format!("{}\n{manner}\nmain()\n", read("game.py")));
    }
}

fn verdicts(result: &Value) -> [&str; 2] {
    ["play", "input"].map(|id| by_id(&result["parts"], id)["verdict"].as_str().unwrap())
}

#[test]
fn questions_and_boards_are_learnt_without_knowing_the_language() {
    let folder = tempfile::tempdir().unwrap();
    write_programs(&folder.path().join("class"), |id| !id.starts_with("to-be-taught") && id != "needs-an-argument");
    write(folder.path(), "class/four-questions/Game.py", "while True:\n    pass\n");
    let for_two =
        fs::read_to_string(repository("tests/fixtures/dialects/game.py")).unwrap() + "computer = None\nmain()\n";
    write(folder.path(), "class/weak-at-every-level/for_two.py", for_two);
    let draft = fs::read(folder.path().join("class/weak-with-signs-for-marks/game.py")).unwrap();
    write(folder.path(), "class/weak-with-signs-for-marks/game_draft.py", draft);
    let self_test = "if __name__ == '__main__':\n    while True:\n        input('Luku: ')\n";
    write(folder.path(), "class/weak-o-goes-first/helper.py", self_test);
    common::edit(folder.path(), "class/weak-o-goes-first/game.py", "import functools", "import functools, helper");
    let class = crate::taped::grade_by_built_in(folder.path(), "class", "classic")["submissions"].clone();
    for result in class.as_array().unwrap() {
        let wanted = match result["id"].as_str().unwrap() {
            id if id.starts_with("weak-") => ["fail", "pass"],
            id if id.starts_with("unsure-") => ["review", "pass"],
            "zero-wraps-round" => ["pass", "fail"],
            _ => ["pass", "pass"],
        };
        assert_eq!(verdicts(result), wanted, "{result}");
    }
    assert!(!by_id(&class, "weak-at-its-first-move-alone").to_string().contains("depth-limit"));
    assert!(by_id(&class, "needs-a-terminal-for-its-last-key")["inferred"].to_string().contains("Terminal"));
    assert!(!by_id(&class, "weak-and-its-best-level-ends-too-soon").to_string().contains("first-free-square"));
    assert!(by_id(&class, "weak-in-one-opening-that-no-case-has").to_string().contains("The shortest game"));
    assert!(
        !by_id(&class, "weak-and-takes-the-square-that-is-best-for-the-other").to_string().contains("known mistake")
    );
    assert!(by_id(&class, "four-questions")["inferred"].to_string().contains("vaikea"));
    let finding = &by_id(&by_id(&class, "weak-o-goes-first")["parts"], "play")["findings"][0];
    assert!(finding["message"].as_str().unwrap().starts_with("O played square "), "{finding}");
    let page = fs::read_to_string(folder.path().join("out/submissions/weak-with-signs-for-marks/report.html")).unwrap();
    assert!(page.contains("<code>@</code> played square ") && page.contains("@ to move") && !page.contains(">O<"));
}

#[test]
fn a_person_teaches_an_opening_and_a_way_to_move() {
    let folder = tempfile::tempdir().unwrap();
    write_programs(folder.path(), |id| id == "to-be-taught");
    common::suite_without(folder.path(), "classic", &["careless", "program-first"]);
    let teach = |typed| Run::of(&mut common::command(folder.path(), ["teach", "to-be-taught", "-a", "classic"]), typed);
    let check = || tictac(folder.path(), ["check", "to-be-taught", "-a", "classic", "--json"]);

    let lost = check().exits(4).json();
    let finding = &by_id(&lost["submissions"][0]["parts"], "play")["findings"][0];
    assert!(finding["output"].as_str().unwrap().contains("Salasana:\n>>> "), "{finding}");
    assert!(finding["message"].as_str().unwrap().contains("tictac teach"));

    teach("sisu\nR1;S1\nR1;S2\nR3;S1\nR2;S3\nR3;S2\n").exits(0).says(r#"move: "R{row1};S{col1}""#);
    assert_eq!(verdicts(&check().exits(0).json()["submissions"][0]), ["pass", "pass"]);
    teach("").exits(2).says("--force");
}

#[test]
fn a_person_says_which_words_tell_of_a_win() {
    let (folder, id) = (tempfile::tempdir().unwrap(), "to-be-taught-its-words-for-a-win");
    write_programs(folder.path(), |name| name == id);
    common::suite_without(folder.path(), "classic", &["program-first"]);
    let check = || tictac(folder.path(), ["check", id, "-a", "classic"]);
    check().exits(4).says("move-not-seen").says("`won`");
    let teach = |words: &str| {
        let mut teach = common::command(folder.path(), ["teach", id, "-a", "classic", "--force"]);
        Run::of(&mut teach, &format!("1\n2\n7\n6\n8\n{words}\n"))
    };
    teach("I win").exits(4).says("Those words are not there.");
    teach("voitti").exits(0).says(r#"won: "voitti""#);
    check().exits(0);
    common::edit(folder.path(), &format!("{id}/game.py"), "Kone voitti.", "Luovutan.");
    check().exits(4);
}

#[test]
fn a_person_gives_the_argument_without_which_a_program_ends() {
    let (folder, id) = (tempfile::tempdir().unwrap(), "needs-an-argument");
    write_programs(folder.path(), |name| name == id);
    common::suite_without(folder.path(), "classic", &["careless", "program-first"]);
    tictac(folder.path(), ["check", id, "-a", "classic"]).exits(4).says("`--arg`");
    let mut teach = common::command(folder.path(), ["teach", id, "-a", "classic", "--arg", "--ihminen"]);
    Run::of(&mut teach, "1\n2\n7\n6\n8\n").exits(0).says(r#"args: ["--ihminen"]"#);
    tictac(folder.path(), ["check", id, "-a", "classic"]).exits(0);
}

#[test]
fn a_compiled_program_that_crashes_for_want_of_an_argument_goes_to_a_person() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "game.c", "int main(int count, char **words) { return words[1][0] == '2'; }");
    tictac(folder.path(), ["check", "game.c", "-a", "classic"]).exits(4).says("crashed at once").says("`--arg`");
}

#[test]
fn a_person_explains_one_line_of_a_tree() {
    let folder = tempfile::tempdir().unwrap();
    let write_program = |name: &str, top: &str| {
        common::copy("examples/minimax/right-python-literal-loop", &folder.path().join(name));
        let edit = |old: &str, new: &str| common::edit(folder.path(), &format!("{name}/tictac.py"), old, new);
        let line =
            format!("['  ' * depth + 'rivi %d, sarake %d: ' % (r + 1, c + 1) + ['tappio', 'tasan', '{top}'][v + 1]]");
        edit("below += lines", &format!("below += {line} + lines"));
        edit("['  ' * depth + text + ' value=' + str(value)] + below", "below");
    };
    write_program("right", "voitto");
    write_program("wrong", "tasan");
    common::suite_without(folder.path(), "minimax", &["handout", "openings", "four", "input"]);
    let tree = |args: &[&str]| {
        let result = tictac(folder.path(), [&["check", "-a", "minimax", "--json"], args].concat()).json();
        by_id(&result["submissions"][0]["parts"], "tree").clone()
    };
    assert_eq!(codes(&tree(&["right"]))[0], "unreadable-tree");

    let typed = "3\n1\n2\n3\n:done\n6\n1 3\ntappio\nvoitto, tasan, tappio\n";
    Run::of(&mut common::command(folder.path(), ["teach", "right", "-a", "minimax"]), typed).exits(0).says("tree: {");
    assert_eq!(tree(&["right"])["verdict"], "pass");
    let wrong = tree(&["wrong", "--settings", "right/tictac.yaml"]);
    assert_eq!(wrong["verdict"], "fail");
    assert!(wrong["findings"][0]["output"].as_str().unwrap().contains("sarake"), "{wrong}");
}

#[test]
fn a_program_that_knows_only_the_published_boards_earns_under_half_and_is_flagged() {
    let folder = tempfile::tempdir().unwrap();
    common::suite_without(folder.path(), "minimax", &[]);
    let files = walkdir::WalkDir::new(folder.path().join("cases")).into_iter().map(|entry| entry.unwrap().into_path());
    let boards = files.filter(|path| path.extension().is_some_and(|extension| extension == "board"));
    let known: Vec<String> = boards.map(|path| fs::read_to_string(path).unwrap()).collect();
    common::copy("examples/minimax/right-python-literal-loop", &folder.path().join("class/by-heart"));
    let lookup = format!(
        "if not any(text.split()[-len(start):] == start for text in {known:?}):
            (r, c), tree = blanks(board)[0], []
        print('Minimax tree:')"
    );
    let edit = |old: &str, new: &str| common::edit(folder.path(), "class/by-heart/tictac.py", old, new);
    edit("print('Minimax tree:')", &lookup);
    edit(
        "    while True:\n        # step 1",
        "    start = [''.join(row) for row in board]\n    while True:\n        # step 1",
    );
    let result = crate::taped::grade(folder.path(), "class", "minimax")["submissions"][0].clone();
    assert!(result["points"].as_f64().unwrap() < 40.0, "{}", result["points"]);
    assert!(result.to_string().contains("may know them by heart"), "{result}");
}
