//! What a contained program cannot reach. Each attempt also runs uncontained, to show that it would otherwise work.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;

use super::*;

fn assert_works_only_uncontained(launch: &Launch) {
    let finished = run_to_end(launch).unwrap();
    let worked = finished.ending == Ending::Exited(0);
    assert_eq!(worked, launch.containment == Containment::None, "{:?}: {finished:?}", launch.args);
}

#[test]
fn a_neighbours_files_cannot_be_read() {
    for bench in benches() {
        let secret = bench.write("neighbour/answer", "42");
        let through_the_grader = format!("cat /proc/{}/root{}", std::process::id(), secret.display());
        let attempts = [
            "cat ../neighbour/answer",
            "ls ../neighbour",
            "ln -s ../neighbour/answer soft; cat soft",
            "ln ../neighbour/answer hard && cat hard",
            "cat /etc/profile",
            &through_the_grader,
        ];
        for attempt in attempts {
            assert_works_only_uncontained(&bench.shell(attempt));
        }
    }
}

#[test]
fn nothing_outside_the_scratch_folder_can_be_changed() {
    for bench in benches() {
        let tool = bench.write("tools/tool", "whole");
        let launch = |script| Launch { readable: vec![bench.path("tools")], ..bench.shell(script) };
        assert_eq!(output(&launch("cat ../tools/tool")), "whole");
        let state = || fs::metadata(&tool).map(|file| (file.mode(), file.mtime())).unwrap();
        let before = state();
        run_to_end(&launch("chmod 777 ../tools/tool; touch -c -d 2001-01-01 ../tools/tool")).unwrap();
        assert_eq!(state() != before, bench.level == Containment::None);
        for attempt in
            ["echo 100 > ../results.json", "echo x >> ../tools/tool", "mkdir ../tools/new", "rm ../tools/tool"]
        {
            assert_works_only_uncontained(&launch(attempt));
        }
    }
}

#[test]
fn files_left_in_the_scratch_folder_are_the_graders_to_read() {
    for bench in benches() {
        bench.write("scratch/given", "a");
        output(&bench.shell("umask 077; echo b >> given; mkdir made; mv given made"));
        assert_eq!(fs::read_to_string(bench.path("scratch/made/given")).unwrap(), "ab\n");
    }
}

#[test]
fn hidden_things_stay_unseen_inside_a_readable_folder() {
    for bench in benches() {
        for name in ["course/open", "course/key", "course/deep/snapshots/one", "course/deep/snapshots/build/own"] {
            bench.write(name, "text\n");
        }
        symlink("deep/snapshots", bench.path("course/shortcut")).unwrap();
        let launch = |script| Launch {
            readable: vec![bench.path("course"), bench.path("course/deep/snapshots/build")],
            hidden: vec![bench.path("course/key"), bench.path("course/shortcut"), bench.path("course/missing")],
            ..bench.shell(script)
        };
        assert_eq!(
            output(&launch("cd ../course; ls > /dev/null && cat open deep/snapshots/build/own")),
            "text\ntext\n"
        );
        for attempt in ["grep text ../course/key", "cat ../course/deep/snapshots/one", "cat ../course/shortcut/one"] {
            assert_works_only_uncontained(&launch(attempt));
        }
    }
}

#[test]
fn a_toolchain_is_found_through_its_links() {
    for bench in benches() {
        bench.write("home/versions/17/release", "17");
        symlink("versions/17", bench.path("home/current")).unwrap();
        symlink(bench.path("home"), bench.path("alias")).unwrap();
        let launch =
            Launch { readable: vec![bench.path("alias/current")], ..bench.shell("cat ../alias/current/release") };
        assert_eq!(output(&launch), "17");
    }
}

#[test]
fn no_socket_can_be_reached() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    for bench in benches() {
        let _stream = UnixListener::bind(bench.path("scratch/stream")).unwrap();
        let _datagram = UnixDatagram::bind(bench.path("scratch/datagram")).unwrap();
        let attempts = [
            &format!(
                "struct sockaddr_in a = {{AF_INET, htons({port}), htonl(INADDR_LOOPBACK)}};
                 return connect(socket(AF_INET, SOCK_STREAM, 0), &a, sizeof a);"
            ),
            "struct sockaddr_un a = {AF_UNIX, \"stream\"}; return connect(socket(AF_UNIX, SOCK_STREAM, 0), &a, sizeof a);",
            "struct sockaddr_un a = {AF_UNIX, \"datagram\"}; int s[2] = {-1};
             socketpair(AF_UNIX, SOCK_DGRAM, 0, s); return sendto(s[0], \"x\", 1, 0, &a, sizeof a) != 1;",
        ];
        for attempt in attempts {
            assert_works_only_uncontained(&bench.c(attempt));
        }
    }
}

#[test]
fn an_outsider_cannot_be_signalled_or_limited() {
    for bench in benches() {
        let mut outsider = Command::new("sleep").arg("30").spawn().unwrap();
        assert_works_only_uncontained(&bench.shell(&format!("prlimit --pid {} --nofile=9", outsider.id())));
        assert_works_only_uncontained(&bench.shell(&format!("kill -CONT {}", outsider.id())));
        outsider.kill().unwrap();
        outsider.wait().unwrap();
    }
}

#[test]
fn only_an_uncontained_program_can_kill_its_supervisor() {
    for bench in benches() {
        let result = run_to_end(&bench.shell("kill -KILL $PPID; exec sleep 0.2"));
        match bench.level {
            Containment::None => assert!(matches!(result, Err(ProcessError::Machine(_))), "{result:?}"),
            _ => assert_eq!(result.unwrap().ending, Ending::Exited(0)),
        }
    }
}
