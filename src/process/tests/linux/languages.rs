//! Each toolchain builds and converses at every level, on pipes and on a terminal.

use std::process::Command;

use super::*;

/// The program asks twice and repeats each answer in brackets. It thinks for a moment before the second question.
fn assert_converses(launch: &Launch) {
    for terminal in [false, true] {
        let mut session = Session::start(&Launch { terminal, ..launch.clone() }).unwrap();
        for (input, expected, stop) in
            [("", "first?", Stop::Waiting), ("a\n", "[a]\nsecond?", Stop::Waiting), ("b\n", "[b]\n", exits("").1)]
        {
            // .NET echoes by itself on a terminal.
            let seen = reply(&mut session, input);
            assert!(seen.0.ends_with(expected) && seen.1 == stop, "{seen:?} {}", session.stderr());
        }
    }
}

#[test]
fn c_with_its_buffers_off() {
    for bench in benches() {
        bench.c(r#"char a[9]; printf("first?"); scanf("%s", a); usleep(50000); printf("[%s]\nsecond?", a); scanf("%s", a); printf("[%s]\n", a);"#);
        assert_converses(&bench.launch("stdbuf", &["-i0", "-oL", "./a.out"]));
    }
}

#[test]
fn cpp() {
    let source = r#"#include <iostream>
        int main() { std::string a; for (auto ask : {"first?", "second?"}) { std::cout << ask; std::cin >> a; std::cout << "[" << a << "]\n"; } }"#;
    for bench in benches() {
        bench.write("scratch/main.cpp", source);
        output(&bench.launch("g++", &["main.cpp"]));
        assert_converses(&bench.launch("./a.out", &[]));
    }
}

#[test]
fn python() {
    let asked =
        Command::new("python3").args(["-c", "import sys; print(sys.executable); print(sys.base_prefix)"]).output();
    let answer = String::from_utf8(asked.unwrap().stdout).unwrap();
    let (python, home) = answer.trim().split_once('\n').unwrap();
    let lines = "import time\nfor ask in 'first?', 'second?':\n time.sleep(0.05); print('[%s]' % input(ask))";
    let keys = "import sys, tty\ntty.setraw(0)\nprint('key?', end='', flush=True)\nprint(sys.stdin.read(1))";
    for bench in benches() {
        let launch = |source| Launch { readable: vec![home.into()], ..bench.launch(python, &["-c", source]) };
        assert_converses(&launch(lines));
        let mut session = Session::start(&Launch { terminal: true, ..launch(keys) }).unwrap();
        assert_eq!(reply(&mut session, ""), waits("key?"));
        assert_eq!(reply(&mut session, "k"), exits("k\n"));
    }
}

/// Builds a `main` with this body, and gives the launch that runs it.
fn java(bench: &Bench, body: &str) -> Launch {
    let tools = fs::canonicalize(which::which("javac").unwrap()).unwrap().parent().unwrap().to_owned();
    let readable = vec![tools.parent().unwrap().to_owned()];
    bench.write(
        "scratch/Main.java",
        &format!("class Main {{ public static void main(String[] x) throws Exception {{ {body} }} }}"),
    );
    output(&Launch {
        readable: readable.clone(),
        ..bench.launch(tools.join("javac"), &["-J-XX:TieredStopAtLevel=1", "Main.java"])
    });
    Launch { readable, ..bench.launch(tools.join("java"), &["-Xmx64m", "-XX:-UsePerfData", "Main"]) }
}

#[test]
fn java_with_a_timer_thread() {
    let body = r#"new java.util.Timer(true).schedule(new java.util.TimerTask() { public void run() {} }, 99999);
        for (String ask : new String[] {"first?", "second?"}) {
            Thread.sleep(50);
            System.out.print(ask);
            System.out.println("[" + new java.util.Scanner(System.in).nextLine() + "]");
        }"#;
    for bench in benches() {
        assert_converses(&java(&bench, body));
    }
}

#[test]
fn java_that_pauses_and_then_polls() {
    let bench = Bench::new(Containment::Full);
    let body = r#"Thread.sleep(5000); System.out.print("?");
        while (System.in.available() == 0) Thread.sleep(20);
        System.out.print((char) System.in.read());"#;
    let mut session = Session::start(&java(&bench, body)).unwrap();
    assert_eq!(reply(&mut session, ""), waits("?"));
    assert_eq!(reply(&mut session, "k"), exits("k"));
}

#[test]
fn dotnet() {
    let on_path = || Some(fs::canonicalize(which::which("dotnet").ok()?).ok()?.parent()?.to_owned());
    let root = std::env::var_os("DOTNET_ROOT")
        .map(PathBuf::from)
        .or_else(on_path)
        .expect("no dotnet on PATH, and no DOTNET_ROOT");
    let source = r#"using System;
        if (args.Length > 0) { Console.Write("key?"); var key = Console.ReadKey(true); Console.Write($"{key.KeyChar}{Console.CursorTop}"); return; }
        foreach (var ask in new[] {"first?", "second?"}) { System.Threading.Thread.Sleep(50); Console.Write(ask); Console.WriteLine($"[{Console.ReadLine()}]"); }"#;
    let build = r#"for sdk in "$0"/sdk/*; do :; done; for runtime in "$0"/shared/Microsoft.NETCore.App/*; do :; done
        printf '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"%s"}}}' "${runtime##*/}" > main.runtimeconfig.json
        "$0/dotnet" "$sdk/Roslyn/bincore/csc.dll" -out:main.dll main.cs -lib:"$runtime" -r:System.Private.CoreLib.dll,System.Runtime.dll,System.Console.dll"#;
    let settings =
        [("DOTNET_EnableWriteXorExecute", "0"), ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"), ("TERM", "xterm")];
    for bench in benches() {
        let with_dotnet = |mut launch: Launch| {
            launch.env.extend(settings.map(|(name, value)| (name.into(), value.into())));
            // conda keeps the libraries that it needs beside its folder.
            Launch { readable: vec![root.parent().unwrap().into()], ..launch }
        };
        bench.write("scratch/main.cs", source);
        output(&with_dotnet(bench.launch("sh", &["-c", build, root.to_str().unwrap()])));
        assert_converses(&with_dotnet(bench.launch(root.join("dotnet"), &["main.dll"])));
        let keys = with_dotnet(bench.launch(root.join("dotnet"), &["main.dll", "keys"]));
        let mut session = Session::start(&Launch { terminal: true, ..keys }).unwrap();
        let (asked, answered) = (reply(&mut session, ""), reply(&mut session, "k"));
        assert!(asked.0.contains("key?") && asked.1 == Stop::Waiting, "{asked:?}");
        assert!(answered.0.contains("k0") && answered.1 == exits("").1, "{answered:?}");
    }
}
