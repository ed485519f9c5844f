//! Nothing is lost: whatever stops `grade`, the same command finishes the work with the same results.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use crate::classroom::{FULL_MARKS, LEVELS, Room, SUITE, eventually, findings, player};
use crate::common;
use crate::common::{Run, by_id};
use rustix::process::Signal;

const IDS: [&str; 3] = ["first", "second", "third"];

/// A class with a right, a crashing and a losing program. `trick` is the right one's, which is second.
fn class(level: &'static str, rules: &str, trick: &str) -> Room {
    let room = Room::new(level, rules);
    room.hand_in("first", &player("abort();"));
    room.hand_in("second", &player(trick));
    room.hand_in("third", &format!("#define KNOWS(board) 0\n{}", player("")));
    room
}

/// When each submission's examination was written, if it was.
fn stamps(room: &Room) -> [Option<(i64, i64)>; 3] {
    let found = |id| fs::metadata(room.path(&format!("out/submissions/{id}/examination.json"))).ok();
    IDS.map(|id| found(id).map(|file| (file.mtime(), file.mtime_nsec())))
}

/// Which submissions `work` examined again.
fn examined_by<T>(room: &Room, work: impl FnOnce() -> T) -> Vec<&'static str> {
    let before = stamps(room);
    work();
    let after = stamps(room);
    (0..IDS.len()).filter(|&index| before[index] != after[index]).map(|index| IDS[index]).collect()
}

fn grade_past_the_hold(room: &Room) {
    let mut grader = room.start_grading(&["-j", "1"]);
    room.release();
    assert_eq!(grader.exit_code(), Some(0));
}

/// The reports of the last run, which is then forgotten.
fn take_reports(room: &Room) -> [String; 2] {
    let reports = ["out/results.json", "out/grades.csv"].map(|file| room.read(file));
    fs::remove_dir_all(room.path("out")).unwrap();
    reports
}

#[test]
fn an_interrupted_or_killed_run_resumes_to_the_same_results() {
    for level in LEVELS {
        let room = class(level, "generated: 2", "hold();");
        grade_past_the_hold(&room);
        let uninterrupted = take_reports(&room);
        for (signal, code) in [(Signal::INT, Some(130)), (Signal::TERM, Some(130)), (Signal::KILL, None)] {
            let mut grader = room.start_grading(&["-j", "1"]);
            room.held();
            grader.signal(signal);
            assert_eq!(grader.exit_code(), code);
            if code.is_some() {
                room.assert_tidy();
            }
            eventually(|| room.processes().is_empty().then_some(()));
            assert_eq!(stamps(&room).map(|stamp| stamp.is_some()), [true, false, false]);

            assert_eq!(examined_by(&room, || grade_past_the_hold(&room)), ["second", "third"]);
            assert_eq!(take_reports(&room), uninterrupted, "after {signal:?} at {level}");
        }
    }
}

#[test]
fn a_report_of_an_unfinished_run_shows_no_zeros() {
    let room = class("full", "", "hold();");
    let mut grader = room.start_grading(&["-j", "1"]);
    room.held();
    grader.signal(Signal::INT);
    assert_eq!(grader.exit_code(), Some(130));
    room.run(&["report", "out"]).exits(0);
    assert_eq!(findings(&room.result_of("first")), ["trap: crashed"]);
    let unreached = room.result_of("third");
    assert_eq!(by_id(&unreached["parts"], "play")["verdict"], "error");
    assert_eq!(unreached["provisional"], true);
}

/// The disk gains a page after each failure, so that every write in turn is the one that fails.
#[test]
fn a_run_that_fills_the_disk_resumes_to_the_same_results() {
    let room = class("full", "", "");
    room.grade(&[]).exits(0);
    let unhindered = take_reports(&room);
    let script = r#"mkdir out && mount -t tmpfs -o size=4k small out || exit 1
        for pages in $(seq 200); do
            mount -o remount,size=$((pages * 4))k out || exit 1
            "$@" > /dev/null
            code=$?
            echo $code
            [ $code -eq 3 ] || break
        done
        cp -r out kept"#;
    let grade = [common::BINARY, "grade", "class", "-a", SUITE, "-o", "out", "-j", "1"];
    let run = Run::of(room.program("unshare").args(["-rm", "sh", "-c", script, "sh"]).args(grade), "").exits(0);
    let codes: Vec<&str> = run.stdout.lines().collect();
    assert!(codes.len() > IDS.len() && codes.last() == Some(&"0"), "{codes:?}\n{}", run.stderr);
    assert_eq!(run.stderr.matches("No space left").count(), codes.len() - 1, "{}", run.stderr);
    assert_eq!(["kept/results.json", "kept/grades.csv"].map(|file| room.read(file)), unhindered);
}

#[test]
fn a_full_temporary_folder_is_the_graders_fault() {
    let room = class("full", "", "");
    let script = "mount -t tmpfs -o size=16k small tmp && exec \"$@\"";
    let grade = [common::BINARY, "grade", "class", "-a", SUITE, "-o", "out"];
    Run::of(room.program("unshare").args(["-rm", "sh", "-c", script, "sh"]).args(grade), "").exits(3);
    for id in IDS {
        assert_eq!(by_id(&room.result_of(id)["parts"], "play")["verdict"], "error", "{}", room.result_of(id));
    }
    assert_eq!(examined_by(&room, || room.grade(&[]).exits(0)), IDS);
    assert_eq!(room.result_of("second")["points"], FULL_MARKS);
}

#[test]
fn only_what_has_changed_is_run_again() {
    let room = class("full", "generated: 2", "");
    let path = format!("{}:{}", room.path("tools/bin").display(), std::env::var("PATH").unwrap());
    let install_compiler = |version: u32| {
        let script = format!("#!/bin/sh\n# {version}\nexec {} \"$@\"\n", which::which("gcc").unwrap().display());
        fs::set_permissions(room.write("tools/bin/gcc", script), fs::Permissions::from_mode(0o755)).unwrap();
    };
    let regrade = || examined_by(&room, || Run::of(room.grader(&[]).env("PATH", &path), "").exits(0));
    install_compiler(1);
    assert_eq!(regrade(), IDS);
    let results = room.results();
    assert!(regrade().is_empty());
    assert_eq!(room.results(), results);

    room.hand_in("first", &player("abort();"));
    assert!(regrade().is_empty(), "a file was only saved again");
    room.hand_in("first", &player(""));
    assert_eq!(regrade(), ["first"]);
    assert_eq!(room.result_of("first")["points"], FULL_MARKS);

    room.hand_in("a-latecomer", &player(""));
    assert!(regrade().is_empty(), "the seed must not follow the class");
    assert_eq!(room.result_of("a-latecomer")["points"], FULL_MARKS);

    room.set_case("early", "3\nX\nXOX\nOO-\n-X-\n");
    assert_eq!(regrade(), IDS);
    room.set_rules("generated: 2\nlimits: {cpu_seconds: 5}");
    assert_eq!(regrade(), IDS);
    install_compiler(2);
    assert_eq!(regrade(), IDS);
}

#[test]
fn a_graders_error_never_replaces_an_earlier_mark() {
    let room = class("full", "", "");
    room.grade(&[]).exits(0);
    let earlier = room.results();
    room.hand_in("second", &player("abort();"));
    for _ in 0..2 {
        Run::of(room.grader(&[]).env("PATH", room.path("nowhere")), "").exits(3);
        for id in IDS {
            let result = room.result_of(id);
            assert_eq!(result["parts"], by_id(&earlier["submissions"], id)["parts"]);
            assert_eq!(result["flags"].to_string().matches("from an earlier run").count(), 1, "{result}");
        }
    }
    room.grade(&[]).exits(0);
    assert_eq!(room.result_of("third"), *by_id(&earlier["submissions"], "third"));
    assert_eq!(findings(&room.result_of("second")), ["trap: crashed"]);
}

#[test]
fn a_damaged_examination_is_made_again() {
    let room = class("full", "", "");
    room.grade(&[]).exits(0);
    let earlier = room.results();
    room.write("out/submissions/second/examination.json", "{\"version\": 1, \"id\": \"sec");
    assert_eq!(examined_by(&room, || room.grade(&[]).exits(0)), ["second"]);
    assert_eq!(room.results(), earlier);
}

#[test]
fn a_second_run_on_one_folder_is_refused() {
    let room = class("full", "", "hold();");
    let mut grader = room.start_grading(&["-j", "1"]);
    room.held();
    Run::of(&mut room.grader(&[]), "").exits(2).says("another tictac is working");
    room.release();
    assert_eq!(grader.exit_code(), Some(0));
    assert_eq!(room.result_of("second")["points"], FULL_MARKS);
}

#[test]
fn results_do_not_depend_on_the_number_of_jobs() {
    let room = class("full", "generated: 2\nlimits: {cpu_seconds: 0.5}", "while (clock() < CLOCKS_PER_SEC / 4) {}");
    (0..5).for_each(|number| room.hand_in(&format!("spins-{number}"), &player(&format!("spin(); /* {number} */"))));
    room.grade(&["-j", "1"]).exits(0);
    assert_eq!(room.result_of("second")["points"], FULL_MARKS);
    let serial = take_reports(&room);
    // On one core, so that each program waits for longer than its limit on CPU time.
    let core = rustix::thread::sched_getcpu().to_string();
    let grade = [common::BINARY, "grade", "class", "-a", SUITE, "-o", "out", "-j", "8"];
    Run::of(room.program("taskset").args(["-c", &core]).args(grade), "").exits(0);
    assert_eq!(take_reports(&room), serial);
}

#[test]
fn a_program_that_is_killed_from_outside_is_tried_again_alone() {
    let room = class("full", "", "hold();");
    let mut grader = room.start_grading(&["-j", "2"]);
    let held = room.held();
    rustix::process::kill_process(held, Signal::KILL).unwrap();
    room.wait_until_gone(held);
    room.held();
    assert_eq!(stamps(&room).map(|stamp| stamp.is_some()), [true, false, true]);
    room.release();
    assert_eq!(grader.exit_code(), Some(0));
    assert_eq!(room.result_of("second")["points"], FULL_MARKS);
}

#[test]
fn a_results_folder_that_is_renamed_during_a_run_stops_it() {
    let room = class("full", "", "hold();");
    let mut grader = room.start_grading(&["-j", "1"]);
    room.held();
    fs::rename(room.path("out"), room.path("moved")).unwrap();
    room.release();
    assert_eq!(grader.exit_code(), Some(3));
    assert!(!room.path("out").exists() && room.path("moved/submissions/first/examination.json").exists());
}

#[test]
fn another_grader_of_the_same_length_runs_everything_again() {
    let room = class("full", "", "");
    for (last_byte, due) in [(0, &IDS[..]), (1, &IDS[..]), (1, &[])] {
        let copy = room.path("copy");
        // Written by another process, so that no thread of this one holds it open for writing when it is run.
        let script = format!("rm -f copy; cp \"$0\" copy && printf {last_byte} >> copy");
        Run::of(room.program("sh").args(["-c", &script, common::BINARY]), "").exits(0);
        let grade =
            || Run::of(room.program(copy.to_str().unwrap()).args(["grade", "class", "-a", SUITE, "-o", "out"]), "");
        assert_eq!(examined_by(&room, || grade().exits(0)), due);
    }
}

#[test]
fn a_download_that_finds_no_room_to_unpack_is_not_called_damaged() {
    let room = class("full", "", "");
    fs::write(room.path("class.tar.gz"), crate::course::tar_gz(&[("first/game.c", &[b' '; 100_000])])).unwrap();
    let script = "mount -t tmpfs -o size=16k small tmp && exec \"$@\"";
    let grade = [common::BINARY, "grade", "class.tar.gz", "-a", SUITE, "-o", "out"];
    let run = Run::of(room.program("unshare").args(["-rm", "sh", "-c", script, "sh"]).args(grade), "");
    assert!(!run.says("No space left").exits(2).stderr.contains("damaged"));
}

#[test]
fn doctor_promises_nothing_that_it_has_not_tried() {
    let folder = tempfile::tempdir().unwrap();
    let doctor = |scratch: &str| {
        let mut command = common::command(folder.path(), ["doctor"]);
        Run::of(command.env("TICTAC_CONTAINMENT", "none").env("TMPDIR", folder.path().join(scratch)), "")
    };
    doctor(".").says("`check` runs");
    doctor("missing").says("Neither `check` nor `grade` can work").says("cannot make a temporary folder");
}
