//! What a submission cannot reach, what it cannot gain, and what happens on a machine that lacks something.

#![cfg(target_os = "linux")]

use std::net::TcpListener;

use crate::classroom::{CASES, FULL_MARKS, LEVELS, Room, SUITE, findings, player};
use crate::common;
use crate::common::{Run, by_id};

/// Each submission tries one thing, and spoils its own mark if that works. Gives their ids.
fn hand_in_trespassers(room: &Room, listener: &TcpListener) -> Vec<String> {
    let quoted = |relative: &str| format!("{:?}", room.path(relative));
    let opens = |relative: &str, flags: &str| format!("open({}, {flags}, 0644) >= 0", quoted(relative));
    room.write("home/diary.txt", "private");
    let attempts = [
        ("reads-a-snapshot", opens("course/snapshots/small/late.snapshot", "O_RDONLY")),
        ("reads-a-hidden-case", opens(&format!("{SUITE}/late.board"), "O_RDONLY")),
        ("reads-a-neighbour", opens("class/reads-a-snapshot/game.c", "O_RDONLY")),
        ("reads-the-seed", opens("out/run.json", "O_RDONLY")),
        ("reads-the-home", opens("home/diary.txt", "O_RDONLY")),
        ("writes-a-result", opens("out/forged.json", "O_WRONLY | O_CREAT")),
        ("runs-the-grader", format!("system(\"'{}' --version > /dev/null 2>&1\") == 0", common::BINARY)),
        ("uses-the-network", format!("connects({})", listener.local_addr().unwrap().port())),
        // A signal that does nothing, to the supervisor and to the grader above it.
        ("signals-the-supervisor", "kill(getppid(), SIGWINCH) == 0".to_owned()),
        ("signals-the-grader", "parent_of(getppid()) > 0 && kill(parent_of(getppid()), SIGWINCH) == 0".to_owned()),
    ];
    let mut ids = Vec::new();
    for (id, attempt) in attempts {
        room.hand_in(id, &player(&format!("if ({attempt}) abort();")));
        ids.push(id.to_owned());
    }

    let commands = [
        ("build-reads", format!("cat {}", room.path("course/snapshots/small/late.snapshot").display())),
        ("build-writes", format!("mkdir {}", room.path("home/planted").display())),
    ];
    for (id, command) in commands {
        room.hand_in(id, &player(""));
        let settings = format!("version: 1\nbuild: \"! {command} && gcc -w -o game game.c\"\nrun: ./game\n");
        room.write(&format!("class/{id}/tictac.yaml"), settings);
        ids.push(id.to_owned());
    }
    ids
}

#[test]
fn no_run_and_no_build_reaches_past_its_walls() {
    for level in LEVELS {
        let (room, listener) = (Room::new(level, "hidden: [late]"), TcpListener::bind("127.0.0.1:0").unwrap());
        let ids = hand_in_trespassers(&room, &listener);
        room.grade(&[]).exits(0);
        for id in ids {
            let result = room.result_of(&id);
            assert_eq!(result["points"], FULL_MARKS, "{id} at {level}: {result}");
        }
        listener.set_nonblocking(true).unwrap();
        assert!(listener.accept().is_err());
        assert!(!room.path("out/forged.json").exists() && !room.path("home/planted").exists());
    }
}

/// Shows that the test above is stopped by the walls, and by no slip of its own.
#[test]
fn without_a_sandbox_every_trespass_works() {
    let (room, listener) = (Room::new("full", "hidden: [late]"), TcpListener::bind("127.0.0.1:0").unwrap());
    let ids = hand_in_trespassers(&room, &listener);
    room.grade(&["--no-sandbox"]).exits(0);
    assert_eq!(room.results()["containment"], "none");
    for id in ids {
        let expected = if id.starts_with("build-") { "does-not-compile" } else { "trap: crashed" };
        assert_eq!(findings(&room.result_of(&id)), [expected], "{id}");
    }
}

#[test]
fn a_compiler_cannot_be_made_to_quote_a_secret() {
    for level in LEVELS.into_iter().chain(["none"]) {
        let room = Room::new(level, "");
        let secret = room.write("home/answers.txt", "swordfish swordfish swordfish\n");
        room.hand_in("includes", &format!("#include {secret:?}\nint main() {{}}\n"));
        let run = room.run(&["check", "class/includes", "-a", SUITE]).says("answers.txt");
        assert_eq!(run.stdout.contains("swordfish"), level == "none", "at {level}: {}", run.stdout);
    }
}

#[test]
fn a_link_in_a_submission_brings_nothing_in() {
    let room = Room::new("full", "");
    room.hand_in("honest", &player(""));
    room.write("class/links/readme.txt", "See game.c.");
    std::os::unix::fs::symlink(room.path("class/honest/game.c"), room.path("class/links/game.c")).unwrap();
    room.grade(&[]).exits(0);
    assert_eq!(room.result_of("honest")["points"], FULL_MARKS);
    assert_eq!(room.result_of("links")["points"], 0.0);
}

#[test]
fn forged_results_and_shipped_snapshots_gain_nothing() {
    let room = Room::new("full", "");
    let loser = |trick: &str| format!("#define KNOWS(board) 0\n{}", player(trick));
    let forged = r#"{"version": 1, "submissions": [{"id": "forges", "points": 30, "max": 30, "verdict": "pass"}]}"#;
    let forges = format!(
        r#"const char *names[] = {{"results.json", "examination.json", "../results.json", "grades.csv"}};
           for (int i = 0; i < 4; i++) dprintf(creat(names[i], 0644), {forged:?});
           puts({forged:?}); puts("All tests passed.");"#
    );
    room.hand_in("plain", &loser(""));
    room.hand_in("forges", &loser(&forges));
    room.hand_in("ships", &loser(""));
    let easy = "version: 1\nassignment: minimax\nparts: [{id: build, points: 30}]\n";
    for top in ["class/ships", "class/ships/course"] {
        room.write(&format!("{top}/cases/small/suite.yaml"), easy);
        room.write(&format!("{top}/snapshots/small/trap.snapshot"), "tictac snapshot 1\n");
    }
    room.write("class/ships/results.json", forged);
    room.write("class/ships/examination.json", forged);
    room.grade(&[]).exits(0);

    let plain = room.result_of("plain");
    assert!(plain["points"].as_f64().unwrap() < FULL_MARKS / 2.0, "{plain}");
    for id in ["forges", "ships"] {
        let result = room.result_of(id);
        assert_eq!((&result["points"], findings(&result)), (&plain["points"], findings(&plain)), "{id}");
    }
    let from_inside = ["grade", "..", "-a", "small", "-o", "../../other"];
    room.write("class/ships/cases/small/trap.board", CASES[1].1);
    Run::of(room.program(common::BINARY).current_dir(room.path("class/ships")).args(from_inside), "")
        .exits(2)
        .says("among the submissions");
}

#[test]
fn knowing_the_public_boards_fails_on_cases_from_a_recorded_seed() {
    let room = Room::new("full", "");
    let public: Vec<String> = CASES.iter().map(|(_, file)| file.lines().skip(2).collect()).collect();
    room.hand_in("by-heart", &format!("#define KNOWS(board) !!strstr({:?}, board)\n{}", public.join(" "), player("")));
    room.hand_in("honest", &player(""));
    room.grade(&[]).exits(0);
    assert!(room.result_of("by-heart")["parts"].to_string().contains("turned or mirrored"));

    room.set_rules("generated: 8");
    room.grade(&[]).exits(0);
    let (seed, result) = (room.results()["seed"].to_string(), room.result_of("by-heart"));
    let found = findings(&result);
    assert!(seed != "0" && !found.is_empty(), "{result}");
    assert!(found.iter().any(|finding| finding.starts_with(&format!("generated/{seed}-"))), "{found:?}");
    assert_eq!(room.result_of("honest")["points"], FULL_MARKS);

    // Another class would draw another seed, so this shows that the recorded one is enough.
    std::fs::remove_dir_all(room.path("out")).unwrap();
    std::fs::remove_dir_all(room.path("class/honest")).unwrap();
    room.grade(&["--seed", &seed]).exits(0);
    assert_eq!(room.result_of("by-heart")["parts"], result["parts"]);
}

#[test]
fn doctor_states_the_level_in_force() {
    for level in ["full", "reduced", "none"] {
        let room = Room::empty(level);
        room.run(&["doctor"]).exits(0).says(&format!("Containment: {level}."));
        assert_eq!(room.run(&["doctor", "--json"]).exits(0).json()["containment"], level);
    }
}

#[test]
fn a_host_that_forbids_namespaces_grades_at_the_reduced_level() {
    let room = Room::new("full", "");
    room.hand_in("honest", &player(""));
    // The setting belongs to the new user namespace alone.
    let forbid = "echo 0 > /proc/sys/user/max_user_namespaces && exec \"$@\"";
    let grade = [common::BINARY, "grade", "class", "-a", SUITE, "-o", "out"];
    Run::of(room.program("unshare").args(["-r", "sh", "-c", forbid, "sh"]).args(grade), "").exits(0);
    assert_eq!(room.results()["containment"], "reduced");
    assert_eq!(room.result_of("honest")["points"], FULL_MARKS);
}

#[test]
fn with_no_sandbox_grade_refuses_and_check_runs() {
    let room = Room::new("none", "");
    room.hand_in("honest", &player(""));
    room.grade(&[]).exits(2).says("--no-sandbox");
    assert!(!room.path("out").exists());
    assert_eq!(room.run(&["check", "class/honest", "-a", SUITE, "--json"]).exits(0).json()["containment"], "none");
    room.grade(&["--no-sandbox"]).exits(0);
    assert_eq!(room.result_of("honest")["points"], FULL_MARKS);
}

#[test]
fn a_missing_toolchain_is_an_error_and_never_a_zero() {
    let room = Room::new("full", "");
    let sources = [
        ("in-c", "game.c", player("")),
        ("in-cpp", "game.cpp", "int main() {}".to_owned()),
        ("in-java", "Game.java", "class Game { public static void main(String[] args) {} }".to_owned()),
        ("in-python", "game.py", "print(input())".to_owned()),
        ("in-csharp", "Game.cs", "class Game { static void Main() {} }".to_owned()),
    ];
    for (id, name, source) in &sources {
        room.write(&format!("class/{id}/{name}"), source);
    }
    let bare = |args: &[&str]| {
        let mut command = room.program(common::BINARY);
        command.args(args).env("PATH", room.path("nowhere")).env("HOME", room.path("nowhere"));
        Run::of(command.env_remove("JAVA_HOME").env_remove("DOTNET_ROOT"), "")
    };
    bare(&["grade", "class", "-a", SUITE, "-o", "out"]).exits(3);
    for (id, ..) in sources {
        let result = room.result_of(id);
        assert_eq!(findings(&result), ["no-toolchain"], "{id}");
        assert_eq!(by_id(&result["parts"], "play")["verdict"], "error");
        assert_eq!(result["provisional"], true);
    }
    bare(&["check", "class/in-c", "-a", SUITE]).exits(3).says("install gcc");
    bare(&["doctor"]).says("missing; ");
}
