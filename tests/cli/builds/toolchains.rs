//! Right programs for a newer toolchain than the usual one.

use super::{c_game, java_game, python_game};
use crate::common::toolchain_version;
use crate::course::Course;

#[test]
fn a_newer_language_is_graded_or_reviewed_and_a_slip_still_fails() {
    let course = Course::new("");
    let python = [
        ("annotation", 314, "class Node:\n    def best(self) -> Node:\n        return self"),
        ("batched", 312, "import itertools\nitertools.batched('XO-', 3)"),
        ("except", 314, "try:\n    pass\nexcept ValueError, IndexError:\n    pass"),
    ];
    python.iter().for_each(|(id, _, code)| course.hand_in(id, &[("game.py", &python_game(code))]));
    let java =
        [("module", "/* TOP */", "import module java.base;"), ("super", "/* CONSTRUCTOR */", "int n = 3; super();")];
    java.iter().for_each(|(id, old, new)| course.hand_in(id, &[("Game.java", &java_game(&[(old, new)]))]));
    let contains = [("/* TOP */", "#include <string>"), ("/* START */", "std::string(board).contains('-');")];
    course.hand_in("contains", &[("game.cpp", &c_game(&contains))]);
    course.hand_in("slip-python", &[("game.py", &python_game("try:\n    pass\nexcept ValueError\n    pass"))]);
    course.hand_in("slip-java", &[("Game.java", &java_game(&[("/* START */", "int n = 3")]))]);
    course.hand_in("slip-cpp", &[("game.cpp", &c_game(&[contains[0], contains[1], ("int square;", "int square")]))]);
    let older = [("/* TOP */", "import sun.security.util.Debug;"), ("/* START */", "Debug unused;")];
    course.hand_in("older", &[("Game.java", &java_game(&older))]);
    course.grade_with(&[]);
    course.awaits_a_person("older", "needs-another-platform");

    let [of_python, of_java] = ["python", "java"].map(toolchain_version);
    let is_known = python.map(|(id, since, _)| (id, of_python >= since)).into_iter();
    for (id, is_known) in is_known.chain(java.map(|(id, ..)| (id, of_java >= 25))) {
        if is_known { course.are_right(&[id]) } else { course.awaits_a_person(id, "needs-another-platform") }
    }
    course.are_right(&["contains"]);
    ["slip-python", "slip-java", "slip-cpp"].iter().for_each(|id| course.does_not_compile(id));
}

#[test]
#[cfg(unix)]
fn the_newest_of_each_tool_is_found() {
    use std::os::unix::fs::PermissionsExt;

    let course = Course::new("");
    let top = course.path().canonicalize().unwrap().display().to_string();
    let program = |path: &str, says: &str| {
        course.write(path, format!("#!/bin/sh\nprintf '{says}'"));
        std::fs::set_permissions(course.path().join(path), PermissionsExt::from_mode(0o755)).unwrap();
    };
    for (home, version) in [("java8", "1.8.0_402"), ("java98", "98"), ("java99", "99.0.1")] {
        ["java", "javac"].iter().for_each(|name| program(&format!("{home}/bin/{name}"), ""));
        course.write(&format!("{home}/release"), format!("JAVA_VERSION=\"{version}\""));
    }
    for (name, version) in [("g++", "12"), ("g++-9", "9"), ("g++-14", "14")] {
        program(&format!("bin/{name}"), version);
    }
    for (name, version) in [("python3", "3.11"), ("python3.9", "3.9"), ("python3.14", "3.14")] {
        program(&format!("bin/{name}"), &format!("{version}\\n{top}/bin/{name}\\n{top}"));
    }
    let (path, old) = (format!("{top}/bin:{top}/java98/bin:{top}/java99/bin"), format!("{top}/java8"));
    let found = course.run_with("doctor --json", &[("PATH", path.as_ref()), ("JAVA_HOME", old.as_ref())]).json();
    for (language, program) in [("Java", "java99/bin/java"), ("C++", "bin/g++-14"), ("Python", "bin/python3.14")] {
        assert_eq!(found["toolchains"][language], format!("{top}/{program}"));
    }
}
