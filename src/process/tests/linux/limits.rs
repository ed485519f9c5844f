//! Programs that use too much, or will not leave.

use super::*;

const SHORT: Duration = Duration::from_millis(300);

#[test]
fn endless_output_is_cut_at_the_limit() {
    let limits = Limits { output: MB, ..LIMITS };
    for bench in benches() {
        let mut session = Session::start(&Launch { limits, ..bench.shell("yes | head -c 500M") }).unwrap();
        let (text, stop) = reply(&mut session, "");
        assert_eq!((text.len() as u64, stop), (MB, Stop::Ended(Ending::Exceeded(Limit::Output))));
        assert_eq!(bench.survivors(), 0);
        assert_eq!(ending(&bench.shell("yes | head -c 500M >&2"), limits), Ending::Exceeded(Limit::Output));
        assert_eq!(ending(&bench.shell("yes | head -c 1M"), limits), Ending::Exited(0));
    }
}

#[test]
fn a_loop_that_ignores_signals_runs_out_of_cpu() {
    for bench in benches() {
        let launch = bench.c("for (int s = 1; s < 32; s++) signal(s, SIG_IGN); while (clock() < 20 * CLOCKS_PER_SEC);");
        assert_eq!(ending(&launch, Limits { cpu: SHORT, ..LIMITS }), Ending::Exceeded(Limit::Cpu));
    }
}

#[test]
fn the_cpu_time_of_short_lived_children_adds_up() {
    for bench in benches() {
        bench.c("while (clock() < CLOCKS_PER_SEC / 50);");
        let launch = bench.shell("for i in $(seq 100); do ./a.out; done");
        assert_eq!(ending(&launch, Limits { cpu: SHORT, ..LIMITS }), Ending::Exceeded(Limit::Cpu));
    }
}

#[test]
fn neither_output_nor_unread_input_stretches_the_wall_limit() {
    for bench in benches() {
        let launch = bench.shell("for i in $(seq 600); do echo .; sleep 0.05; done");
        let mut session = Session::start(&Launch { limits: Limits { wall: SHORT, ..LIMITS }, ..launch }).unwrap();
        assert_eq!(reply(&mut session, &"x".repeat(4 << 20)).1, Stop::Ended(Ending::Exceeded(Limit::Wall)));
    }
}

#[test]
fn budgets_last_until_they_are_renewed() {
    let limits = Limits { cpu: SHORT, output: 4, ..LIMITS };
    for bench in benches() {
        let launch = bench
            .c("while (getchar() > 0) { clock_t t = clock(); while (clock() - t < 200000); write(1, \"ok\", 2); }");
        let mut session = Session::start(&Launch { limits, ..launch }).unwrap();
        for _ in 0..3 {
            session.renew(limits);
            assert_eq!(reply(&mut session, "x"), waits("ok"));
            assert!((Duration::from_millis(190)..SHORT).contains(&session.used().cpu), "{:?}", session.used().cpu);
        }
        assert_eq!(reply(&mut session, "x").1, Stop::Ended(Ending::Exceeded(Limit::Cpu)));
    }
}

#[test]
fn children_that_hold_the_output_or_detach_end_with_the_program() {
    for bench in benches() {
        let script = "sleep 30 & (setsid sh -c 'trap \"\" TERM HUP; sleep 30; echo alive' &); read x; echo bye";
        let mut session = Session::start(&bench.shell(script)).unwrap();
        let began = std::time::Instant::now();
        while bench.survivors() < 3 {
            assert!(began.elapsed() < Duration::from_secs(60), "the children never started");
        }
        assert_eq!(reply(&mut session, "\n"), exits("bye\n"));
        assert_eq!(bench.survivors(), 0);
    }
}

#[test]
fn dropping_a_session_ends_every_descendant() {
    for bench in benches() {
        let launch =
            bench.c("if (!fork()) { setsid(); if (fork()) _exit(0); puts(\"up\"); fflush(stdout); } sleep(30);");
        let mut session = Session::start(&launch).unwrap();
        assert_eq!(session.until_line(&mut Vec::new()).unwrap(), None);
        assert!(bench.survivors() >= 2);
        drop(session);
        assert_eq!(bench.survivors(), 0);
    }
}

#[test]
fn too_many_children_or_threads_pass_the_limit() {
    let limits = Limits { processes: 16, ..LIMITS };
    for bench in benches() {
        let children = |count| bench.c(&format!("for (int i = 0; i < {count}; i++) if (!fork()) return sleep(30);"));
        assert_eq!(ending(&children(15), limits), Ending::Exited(0));
        assert_eq!(ending(&children(100), limits), Ending::Exceeded(Limit::Processes));
        let threads =
            bench.c("pthread_t t; for (int i = 0; i < 100; i++) pthread_create(&t, 0, sleep, 30); sleep(30);");
        assert_eq!(ending(&threads, limits), Ending::Exceeded(Limit::Processes));
        assert_eq!(bench.survivors(), 0);
    }
}

#[test]
fn only_the_full_level_has_the_kernel_refuse_processes() {
    let inherited = rustix::process::getrlimit(rustix::process::Resource::Nproc).current.unwrap_or(u64::MAX);
    for bench in benches() {
        let launch =
            bench.c("struct rlimit r; getrlimit(RLIMIT_NPROC, &r); printf(\"%lu %d\", r.rlim_cur, !getuid());");
        let root = u8::from(rustix::process::getuid().is_root());
        let expected = if bench.level == Containment::Full { "136 0".into() } else { format!("{inherited} {root}") };
        assert_eq!(output(&launch), expected);
    }
}

#[test]
fn a_huge_allocation_passes_the_limit() {
    let limits = Limits { memory: 64 * MB, ..LIMITS };
    for bench in benches() {
        let fill = |kind, size| bench.c(&format!("memset(mmap(0, {size}, 3, MAP_ANON | {kind}, -1, 0), 1, {size});"));
        assert_eq!(ending(&fill("MAP_PRIVATE", "40L << 20"), limits), Ending::Exited(0));
        for (kind, size) in [("MAP_PRIVATE", "70L << 20"), ("MAP_PRIVATE", "2L << 30"), ("MAP_SHARED", "2L << 30")] {
            assert_eq!(ending(&fill(kind, size), limits), Ending::Exceeded(Limit::Memory), "{kind} {size}");
        }
        let shared_out = bench.c("fork(); fork(); memset(malloc(30 << 20), 1, 30 << 20); sleep(30);");
        assert_eq!(ending(&shared_out, limits), Ending::Exceeded(Limit::Memory));
    }
}

#[test]
fn a_filling_disk_passes_the_limit() {
    let limits = Limits { disk: MB, ..LIMITS };
    let fillers = [
        "head -c 50M /dev/zero > one",
        "for i in $(seq 20); do head -c 500K /dev/zero > $i; done",
        "seq 1000 | xargs touch",
        "exec 3> a 4> b 5> c; rm a b c; for i in 3 4 5; do head -c 900K /dev/zero >&$i; done; sleep 30",
    ];
    for filler in fillers {
        for bench in benches() {
            assert_eq!(ending(&bench.shell(filler), limits), Ending::Exceeded(Limit::Disk), "{filler}");
        }
    }
    for bench in benches() {
        bench.write("scratch/handed-in", &"x".repeat(2 << 20));
        assert_eq!(ending(&bench.shell("head -c 900K /dev/zero > fits"), limits), Ending::Exited(0));
    }
}

#[test]
fn a_locked_scratch_folder_is_removed_and_its_links_are_not_followed() {
    for bench in benches() {
        let kept = bench.write("outside/kept", "");
        // A folder that cannot be measured counts as full, so the program may be ended as soon as it has locked one.
        let script = "mkdir -p a/b; touch a/b/c; ln -s ../../outside a/link && echo made; chmod 000 a/b/c a/b a";
        assert_eq!(run_to_end(&bench.shell(script)).unwrap().stdout, "made\n");
        remove_scratch(&bench.path("scratch"));
        assert!(!bench.path("scratch").exists() && kept.exists());
    }
}

#[test]
fn folders_nested_past_any_path_are_removed() {
    for bench in benches() {
        let launch = bench.c("for (int i = 0; i < 20000; i++) { mkdir(\"a\", 0700); chdir(\"a\"); }");
        assert_eq!(ending(&launch, LIMITS), Ending::Exceeded(Limit::Disk));
        remove_scratch(&bench.path("scratch"));
        assert!(!bench.path("scratch").exists());
    }
}
