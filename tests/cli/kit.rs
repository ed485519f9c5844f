//! An instructor publishes a kit, and a student works inside it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::{self, BINARY, Run, tictac, write};
use crate::course::{Course, careless, right, zip};
use crate::team::ESSAY_WITH_RUBRIC;

const SECRETS: &str = "# The exam is on the letter case.\nhidden: [input]\nseed: 424242\nreference: ../../model\n";

fn everything_in(folder: &Path) -> String {
    let files =
        walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            format!(
                "{}\n{}",
                file.path().strip_prefix(folder).unwrap().display(),
                fs::read_to_string(file.path()).unwrap()
            )
        })
        .collect()
}

#[test]
fn a_kit_holds_nothing_hidden_and_checks_what_is_left() {
    let course = Course::new(&format!("{ESSAY_WITH_RUBRIC}{SECRETS}"));
    course.write("model/game.py", right());
    course.write("cases/short/notes.txt", "The letter case is the hard one.");
    course.write(
        "cases/short/endings/anti-diagonal.board",
        course.read("cases/short/endings/anti-diagonal.board") + "# Like input/letter\n",
    );
    course
        .run("publish -a short -o kit")
        .exits(0)
        .says("(1 left out)")
        .says("built into tictac")
        .says("no tictac to run");
    let (kit, whole) = (course.path().join("kit"), everything_in(&course.path().join("kit")));
    for secret in ["letter", "424242", "model", "Too thin", "exam "] {
        assert!(!whole.contains(secret), "{secret} in {whole}");
    }
    write(&kit, "game.py", careless());
    tictac(&kit, ["check"])
        .exits(0)
        .says("87.5 of 97.5 points")
        .says("Tested only by hidden cases, and so left out here: input.");
    course.run("publish -a short -o kit").exits(2).says("game.py");

    course.write("autograder.zip", zip(&[("cases/short/input/letter.board", b"")]));
    course.run("publish -a short -o other --binary autograder.zip").exits(2).says("is no build of tictac");
    course.write("cases/short/provided/game.py", right());
    course.run("publish -a short -o other").exits(2).says("the main file of the reference");
    fs::remove_dir_all(course.path().join("cases/short/provided")).unwrap();
    for file in ["cases/short/{}.board", "cases/short/{}.moves", "snapshots/short/{}.snapshot"] {
        course.write(&file.replace("{}", "twin"), course.read(&file.replace("{}", "input/letter")));
    }
    course.run("publish -a short -o other").exits(2).says("the hidden input/letter");
    assert!(!course.path().join("other").exists());
}

#[test]
fn a_bare_check_finds_the_suite_and_the_work_and_its_replays_run() {
    let course = Course::new("");
    course.run("publish -a short -o repository").exits(0);
    course.run("publish -a short -o project/kit").exits(0);
    ["repository/src/game.py", "project/game.py"].iter().for_each(|path| course.write(path, careless()));
    course.write("repository/.git/HEAD", "");
    for (folder, replay) in [
        ("repository", "tictac check . -a cases/short --case input/letter"),
        ("repository/src", "tictac check .. -a ../cases/short --case input/letter"),
        ("project", "tictac check . -a kit/cases/short --case input/letter"),
    ] {
        let folder = course.path().join(folder);
        tictac(&folder, ["check"]).exits(1).says(replay);
        tictac(&folder, replay.split(' ').skip(1)).exits(1).says("letters-crashes");
        tictac(&folder, ["check", "-a", "short", "--part", "play"]).exits(0).says("87.5 of 87.5");
    }
    tictac(&course.path().join("project"), ["check", "--part", "paly"]).exits(2).says("those are build, play, input");
    tictac(tempfile::tempdir().unwrap().path(), ["check"]).exits(2).says("name the suite");

    fs::create_dir(course.path().join("class")).unwrap();
    fs::rename(course.path().join("repository"), course.path().join("class/a")).unwrap();
    course.run("grade class -a short -o out").exits(0);
    assert_eq!(everything_in(&course.path().join("out/submissions/a/files")).matches("suite.yaml").count(), 0);
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_kit_s_workflow_writes_a_job_summary_in_which_output_stays_text() {
    let course = Course::new("");
    course.run(&format!("publish -a short -o kit --binary {BINARY}")).exits(0);
    let workflow: serde_yaml::Value = serde_yaml::from_str(&course.read("kit/.github/workflows/tictac.yml")).unwrap();
    let run = |program: Vec<u8>| {
        course.write("kit/game.py", program);
        let mut bash = Command::new("bash");
        bash.args(["-ec", workflow["jobs"]["check"]["steps"][1]["run"].as_str().unwrap()])
            .current_dir(course.path().join("kit"));
        Run::of(bash.env("GITHUB_STEP_SUMMARY", course.path().join("summary.md")).env("TMPDIR", course.path()), "")
    };
    run(right()).exits(0);
    run([&b"print('```\\n<u>')\n"[..], &careless()].concat()).exits(1);
    let summary = course.read("summary.md");
    for text in ["## 100 of 100 points", "| input | fail | 0 / 12.5 |", "````text\n"] {
        assert!(summary.contains(text), "{summary}");
    }
}

#[test]
fn watching_says_what_each_save_mends_and_breaks() {
    let course = Course::new("");
    course.write("work/game.py", careless());
    let arguments = ["check", "work", "-a", "short", "--watch", "--html", "work/report.html"];
    let mut child =
        common::command(course.path(), arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut round =
        || lines.by_ref().take_while(|line| !line.starts_with("Waiting for a save")).collect::<Vec<_>>().join("\n");
    let mut rounds = vec![round()];
    for program in [b"def (".to_vec(), right(), careless()] {
        course.write("work/game.py", program);
        rounds.push(round());
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(rounds[0].contains("letters-crashes") && !rounds[0].contains("Mended"), "{}", rounds[0]);
    assert!(rounds[1].trim_end().ends_with("Broken: build"), "{}", rounds[1]);
    assert!(
        rounds[2].contains("1 case that had failed: 1 right now")
            && rounds[2].trim_end().ends_with("Mended: build; input (input/letter)"),
        "{}",
        rounds[2]
    );
    assert!(rounds[3].trim_end().ends_with("Broken: input (input/letter)"), "{}", rounds[3]);
}

#[test]
fn half_finished_work_leads_with_its_real_failure_and_names_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    common::copy("examples/opps/wrong-no-part-three", folder.path());
    common::edit(folder.path(), "IntelligentTicTacToe.java", "if (i + j == n - 1) {", "if (i + j == n) {");
    fs::remove_file(folder.path().join("Part1.txt")).unwrap();
    let run = tictac(folder.path(), ["check", "-a", "opps"]).exits(1).says("absent memory");
    assert!(run.stdout.lines().nth(2).unwrap().starts_with("fail "), "{}", run.stdout);
    run.says("Not found among the files: Part1.txt (for vocabulary).")
        .says("Part II (paths, arrays, moves, game) is marked as a whole");
    let only = tictac(folder.path(), ["check", "-a", "opps", "--part", "paths", "--json"]).exits(0).json();
    assert_eq!(only["submissions"][0]["max"], 8.0);
}
