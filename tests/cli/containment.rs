//! Programs and builds that pass a limit or will not go away: each costs its own case, and nothing else.

#![cfg(target_os = "linux")]

use crate::classroom::{FULL_MARKS, LEVELS, Room, SUITE, findings, player};
use crate::common;
use crate::common::{Run, by_id};

/// Grades a class of tricks at both levels. Each must get the given finding in the case `trap`, and pass the others.
fn assert_findings(rules: &str, tricks: &[(&str, &str, Option<&str>)]) {
    for level in LEVELS {
        let room = Room::new(level, rules);
        tricks.iter().for_each(|(id, trick, _)| room.hand_in(id, &player(trick)));
        room.grade(&[]).exits(0).says(&format!("Containment: {level}"));
        assert_eq!(room.results()["containment"], level);
        for (id, _, code) in tricks {
            let result = room.result_of(id);
            let expected = Vec::from_iter(code.map(|code| format!("trap: {code}")));
            assert_eq!(findings(&result), expected, "{id} at {level}: {result}");
            assert_eq!(result["points"], if code.is_some() { FULL_MARKS * 2.0 / 3.0 } else { FULL_MARKS }, "{id}");
            assert_eq!(result["max"], FULL_MARKS);
        }
    }
}

#[test]
fn each_limit_has_its_own_finding() {
    let limits = "limits: {cpu_seconds: 0.5, memory_mb: 64, processes: 16, output_mb: 1, disk_mb: 2}";
    let retries = "signal(SIGTERM, SIG_IGN); signal(SIGINT, SIG_IGN); signal(SIGXCPU, SIG_IGN); spin();";
    let forks = "for (int i = 0; i < 40; i++) if (fork() == 0) { sleep(60); _exit(0); } sleep(60);";
    let allocates = "memset(malloc(400 << 20), 1, 400 << 20); sleep(60);";
    let one_file = r#"int f = creat("log", 0644); for (int i = 0; i < 20; i++) write(f, megabyte, 1 << 20);"#;
    let many_files = r#"for (int i = 0; i < 20; i++) { sprintf(line, "log%d", i);
                        write(creat(line, 0644), megabyte, 1 << 20); } sleep(60);"#;
    assert_findings(
        limits,
        &[
            ("honest", "", None),
            ("ignores-sigterm", retries, Some("cpu-limit")),
            ("works-in-a-child", "if (fork() == 0) { spin(); _exit(0); } sleep(60);", Some("cpu-limit")),
            ("many-children", forks, Some("processes-limit")),
            ("huge-allocation", allocates, Some("memory-limit")),
            ("one-large-file", one_file, Some("disk-limit")),
            ("many-files", many_files, Some("disk-limit")),
            ("floods", r#"for (int i = 0; i < 2000000; i++) puts("Try again.");"#, Some("output-limit")),
            ("floods-stderr", "for (int i = 0; i < 20; i++) write(2, megabyte, 1 << 20);", Some("output-limit")),
        ],
    );
}

#[test]
fn a_program_that_sleeps_runs_out_of_wall_time() {
    assert_findings("limits: {wall_seconds: 2}", &[("sleeps", "sleep(60);", Some("wall-limit"))]);
}

#[test]
fn children_do_not_outlive_their_case_and_a_halt_costs_one_case() {
    let detaches = "if (fork() == 0) { setsid(); close(0); close(1); close(2);
                    if (fork() == 0) { alarm(60); pause(); } _exit(0); }";
    assert_findings(
        "",
        &[
            ("detaches", detaches, None),
            ("holds-stdout", "if (fork() == 0) { sleep(60); _exit(0); } exit(0);", Some("stopped-early")),
            ("exits-midway", "show(); exit(0);", Some("stopped-early")),
            ("crashes", "raise(SIGSEGV);", Some("crashed")),
        ],
    );
}

#[test]
fn endless_output_leaves_the_graders_memory_flat() {
    const OUTPUT_MB: u64 = 128;
    let room = Room::new("full", &format!("limits: {{output_mb: {OUTPUT_MB}, cpu_seconds: 30}}"));
    let flood = "for (int i = 0; i < 300; i++) write(1, megabyte, 1 << 20);";
    let lines = "for (int i = 0; i < 1 << 20; i++) megabyte[i] = i % 64 == 63 ? 10 : 'a' + i % 26;";
    room.hand_in("a-many-lines", &player(&format!("{lines} {flood}")));
    room.hand_in("b-one-line", &player(&format!("memset(megabyte, 'a', 1 << 20); {flood}")));
    room.hand_in("c-last", &player("hold();"));
    let mut grader = room.start_grading(&["-j", "1"]);
    room.held();
    let status = std::fs::read_to_string(format!("/proc/{}/status", grader.0.id())).unwrap();
    let peak: u64 = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap().parse().unwrap();
    room.release();
    assert_eq!(grader.exit_code(), Some(0));
    assert!(peak / 1024 < OUTPUT_MB / 2, "the grader reached {peak} kB");
    for id in ["a-many-lines", "b-one-line"] {
        assert_eq!(findings(&room.result_of(id)), ["trap: output-limit"]);
    }
    assert!(room.read("out/results.json").len() < 100_000);
}

#[test]
fn an_honest_full_tree_is_within_the_smallest_output_limit() {
    let room = Room::new("full", "- {id: tree, points: 10}\nlimits: {output_mb: 1}");
    room.set_case("empty", "3\nX\n---\n---\n---\n");
    room.hand_in("honest", &format!("#define TREE\n{}", player("")));
    let result = &room.run(&["check", "class/honest", "-a", SUITE, "--json"]).exits(0).json()["submissions"][0];
    let cases = by_id(&result["parts"], "tree")["cases"].as_array().unwrap();
    assert!(cases.iter().any(|case| case["case"] == "empty" && case["verdict"] == "pass"), "{result}");
}

#[test]
fn a_build_that_never_ends_is_stopped() {
    // A thousand million expansions, each of nothing.
    let doubling: String = (1..=30).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    let builds = [
        ("forks", "for i in $(seq 300); do sleep 30 & done; wait", "build-processes-limit"),
        ("floods", "head -c 100M /dev/zero", "build-output-limit"),
        ("fills-the-disk", "truncate -s 400M a b; sleep 30", "build-disk-limit"),
    ];
    for level in LEVELS {
        let room = Room::new(level, "limits: {build_seconds: 1.5}");
        room.hand_in("expands", &format!("#define M0\n{doubling}M30\n{}", player("")));
        room.hand_in("honest", &player(""));
        for (id, build, _) in builds {
            room.write(&format!("class/{id}/tictac.yaml"), format!("version: 1\nbuild: \"{build}\"\nrun: ./game\n"));
        }
        room.grade(&[]).exits(0);
        assert_eq!(room.result_of("honest")["points"], FULL_MARKS);
        for (id, _, code) in builds.into_iter().chain([("expands", "", "build-cpu-limit")]) {
            let result = room.result_of(id);
            assert_eq!(findings(&result), [code], "{id} at {level}");
            assert_eq!(by_id(&result["parts"], "build")["verdict"], "fail");
            assert_eq!(by_id(&result["parts"], "play")["verdict"], "blocked");
        }
    }
}

#[test]
fn raw_bytes_never_reach_the_terminal_or_the_reports() {
    let noise = r#""before \033]0;title\007 \033[2J \033[8m \xc2\x9b 31m \xff\xfe \0 \b\b\r \xe2\x80\xae after\n""#;
    let room = Room::new("full", "");
    let trick = format!("for (int fd = 1; fd <= 2; fd++) write(fd, {noise}, sizeof {noise}); abort();");
    room.hand_in("at-run", &player(&trick));
    room.hand_in("at-build", "#error before \u{1b}]0;title\u{7} \u{1b}[2J \u{9b}31m after\nint main() {}\n");
    room.hand_in("named-\u{1b}[2J\u{7}", &player("abort();"));
    room.write("class/in-a-name/\u{1b}[2J\u{7}.c", "int main() { before after }");

    // In colour, since escapes are stripped from plain output anyway.
    let coloured = |args: &[&str]| {
        let run =
            Run::of(room.program(common::BINARY).args(args).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"), "");
        run.stdout + &run.stderr
    };
    let mut shown = vec![coloured(&["grade", "class", "-a", SUITE, "-o", "out"]), room.read("out/grades.csv")];
    for id in ["at-run", "at-build", "in-a-name"] {
        let report = coloured(&["check", &format!("class/{id}"), "-a", SUITE]);
        assert!(report.contains("before") && report.contains("after") && report.contains('\u{1b}'), "{report}");
        shown.push(report);
    }
    shown.push(coloured(&["check", "class/named-\u{1b}[2J\u{7}", "-a", SUITE]));
    let own_colours = regex::Regex::new("\u{1b}\\[(0|1|2|3[0-7]|9[0-7])m|\r\n|\n").unwrap();
    for text in shown {
        let rest = own_colours.replace_all(&text, "");
        assert!(!rest.contains(|c: char| c.is_control() || c == '\u{202e}'), "{text:?}");
    }
}

#[test]
fn a_huge_stack_trace_is_shortened_to_its_ends() {
    let room = Room::new("full", "");
    let trick = r#"fputs("Traceback (most recent call last):\n", stderr);
                   for (int i = 0; i < 20000; i++) fprintf(stderr, "  File \"game.py\", line %d, in search\n", i);
                   fputs("RecursionError: too deep\n", stderr); exit(1);"#;
    room.hand_in("recurses", &player(trick));
    let run = room.run(&["check", "class/recurses", "-a", SUITE]).exits(1).says("Traceback").says("RecursionError");
    assert!(run.stdout.lines().count() < 120, "{}", run.stdout);
}
