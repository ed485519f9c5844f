//! What holds on every system. The program is this test program itself, started again to play a part.

use std::io::{BufRead, Write};
use std::process::Command;
use std::time::Instant;

use super::*;

const PART: &str = "TICTAC_TEST_PART";
const PATIENCE: Duration = Duration::from_secs(30);

/// In a program started by the result, plays the part and exits. In the test, gives the launch of that program.
fn playing(part: fn()) -> (Bench, Launch) {
    if std::env::var_os(PART).is_some() {
        part();
        std::process::exit(7);
    }
    let test = std::thread::current().name().unwrap().to_owned();
    let bench = Bench::new(Containment::None);
    let launch = bench.launch(std::env::current_exe().unwrap(), &["--exact", &test, "--nocapture"]);
    (bench, Launch { env: vec![(PART.into(), "program".into()), ("TEST".into(), test.into())], ..launch })
}

#[test]
fn a_program_converses_and_exits() {
    let (_bench, launch) = playing(|| {
        for _ in 0..2 {
            println!("move?");
            let line = std::io::stdin().lock().lines().next().unwrap().unwrap();
            eprintln!("heard {line}");
        }
    });
    for terminal in [false, true] {
        let mut session = Session::start(&Launch { terminal, ..launch.clone() }).unwrap();
        let mut line = Vec::new();
        while !line.ends_with(b"move?") {
            assert_eq!(session.until_line(&mut line).unwrap(), None);
        }
        assert_eq!(reply(&mut session, ""), waits(""));
        assert_eq!(reply(&mut session, "1\n"), waits(if terminal { "heard 1\nmove?\n" } else { "move?\n" }));
        assert_eq!(reply(&mut session, "2\n").1, Stop::Ended(Ending::Exited(7)));
        assert_eq!(session.stderr(), if terminal { "" } else { "heard 1\nheard 2\n" });
    }
}

#[test]
fn a_missing_program_cannot_start() {
    assert!(matches!(
        run_to_end(&Bench::new(Containment::None).launch("no-such-program", &[])),
        Err(ProcessError::CannotStart(_))
    ));
}

#[test]
fn work_is_not_a_wait_and_runs_out_of_cpu() {
    let (_bench, launch) = playing(|| {
        println!("thinking:");
        let start = Instant::now();
        while start.elapsed() < PATIENCE {}
    });
    let limits = Limits { cpu: Duration::from_secs(2), ..LIMITS };
    let mut session = Session::start(&Launch { limits, ..launch }).unwrap();
    assert_eq!(reply(&mut session, "").1, Stop::Ended(Ending::Exceeded(Limit::Cpu)));
}

#[test]
fn sleep_runs_out_of_wall_time() {
    let (_bench, launch) = playing(|| std::thread::sleep(PATIENCE));
    assert_eq!(ending(&launch, Limits { wall: Duration::from_secs(1), ..LIMITS }), Ending::Exceeded(Limit::Wall));
}

#[test]
fn output_is_limited() {
    let (_bench, launch) = playing(|| (0..50_000).for_each(|_| std::io::stdout().write_all(&[b'\n'; 1000]).unwrap()));
    assert_eq!(ending(&launch, Limits { output: MB, ..LIMITS }), Ending::Exceeded(Limit::Output));
}

#[test]
fn the_scratch_folder_is_limited() {
    let (_bench, launch) = playing(|| (0..4).for_each(|n| fs::write(n.to_string(), vec![0; 500_000]).unwrap()));
    assert_eq!(ending(&launch, Limits { disk: MB, ..LIMITS }), Ending::Exceeded(Limit::Disk));
}

#[test]
fn a_child_ends_with_its_parent() {
    let (bench, launch) = playing(|| {
        if std::env::var(PART).unwrap() == "child" {
            let held = fs::File::create("held").unwrap();
            held.lock().unwrap();
            fs::write("ready", "").unwrap();
            return std::thread::sleep(PATIENCE);
        }
        let mut child = Command::new(std::env::current_exe().unwrap());
        drop(child.args(["--exact", &std::env::var("TEST").unwrap()]).env(PART, "child").spawn());
        while !Path::new("ready").exists() {
            std::thread::yield_now();
        }
    });
    assert_eq!(ending(&launch, LIMITS), Ending::Exited(7));
    fs::File::open(bench.path("scratch/held")).unwrap().try_lock().unwrap();
}
