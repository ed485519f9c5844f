//! Build files, and the habits of Windows.

use super::{c_game, edited, python_game};
use crate::course::Course;

const NEEDS_A_MACRO: (&str, &str) = ("/* TOP */", "#ifndef NEED\n#error NEED is not set\n#endif");
const SLIP: (&str, &str) = ("int square;", "int square");

#[test]
fn a_build_file_is_followed_and_inference_stands_in_for_it() {
    let course = Course::new("");
    let (game, slipped) = (c_game(&[NEEDS_A_MACRO]), c_game(&[NEEDS_A_MACRO, SLIP]));
    let generated = c_game(&[("/* TOP */", "#include \"made.h\"")]);
    let strict = "run: ttt\n\t./ttt\nttt: game.c\n\techo > made.h\n\tclang -Wall -Wextra -Werror -o ttt game.c\n";
    let cmake =
        "cmake_minimum_required(VERSION 99.1)\nproject(t C)\nadd_compile_definitions(NEED)\nadd_executable(t game.c)";
    let make = "ttt: game.c\r\n\t$(CC) -DNEED -o $@ $<\r\n";
    course.hand_in("make", &[("src/game.c", &game), ("src/Makefile", make), ("src/ttt", "stale"), ("README", "")]);
    course.hand_in("generated", &[("game.c", &generated), ("makefile", strict)]);
    course.hand_in("cmake", &[("game.c", &game), ("CMakeLists.txt", cmake)]);
    course.hand_in("spaces", &[("game.c", &game), ("Makefile", "ttt:\n    gcc -DNEED=1 game.c\n")]);
    let nested = c_game(&[("/* TOP */", "#include \"game/need.h\"")]);
    course.hand_in("nested", &[("src/game.c", &nested), ("include/game/need.h", "#define NEED")]);
    course.hand_in("foreign", &[("game.c", &game), ("Makefile", "ttt:\n\tcl.exe /DNEED game.c\n")]);
    course.hand_in("slipped", &[("game.c", &slipped), ("Makefile", make)]);
    course.grade_with(&[]);
    course.are_right(&["make", "generated", "cmake", "spaces", "nested"]);
    course.awaits_a_person("foreign", "something for its Makefile");
    course.does_not_compile("slipped");
}

#[test]
#[cfg(target_os = "linux")]
fn seeding_from_the_clock_gives_new_numbers_and_any_other_seed_the_same() {
    let course = Course::new("");
    let draws = "srand(time(0)); square = rand(); srand(time(0)); if (square == rand()) abort();
        srand(7); square = rand(); srand(7); if (square != rand()) abort();
        time_t once = time(0); srand(once); square = rand(); srand(once); if (square != rand()) abort();";
    let game = c_game(&[("/* TOP */", "#include <time.h>"), ("/* START */", draws)]);
    course.hand_in("reseeds", &[("game.c", &game)]);
    course.hand_in("sanitized", &[("game.c", &game), ("Makefile", "ttt:\n\tgcc -fsanitize=address -o ttt game.c\n")]);
    course.grade_with(&[]);
    course.are_right(&["reseeds", "sanitized"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_file_is_contained_and_its_tool_may_be_absent() {
    let course = Course::new("");
    let escape = format!("ttt:\n\t-touch {}/escaped\n\tcc -DNEED game.c\n", course.path().display());
    course.hand_in("make", &[("game.c", &c_game(&[NEEDS_A_MACRO])), ("Makefile", &escape)]);
    course.grade_with(&[("TICTAC_CONTAINMENT", "reduced".as_ref())]);
    course.are_right(&["make"]);
    assert!(!course.path().join("escaped").exists());

    course.write("bin/.keep", "");
    for tool in ["gcc", "as", "ld"] {
        std::os::unix::fs::symlink(which::which(tool).unwrap(), course.path().join("bin").join(tool)).unwrap();
    }
    course.hand_in("plain", &[("game.c", &c_game(&[])), ("Makefile", "game:\n")]);
    course.grade_with(&[("PATH", course.path().join("bin").as_os_str())]);
    course.are_right(&["plain"]);
    course.awaits_a_person("make", "`make` for its Makefile");
}

#[test]
fn habits_of_windows_are_harmless_and_ask_nothing() {
    let course = Course::new("");
    let headers = "#include \"StdAfx.h\"\n#include <conio.h>\n#include <Windows.h>\n#include \"INC\\board.h\"";
    let dress = r#"system("CLS"); system("color 0A"); system("pause"); SetConsoleOutputCP(CP_UTF8); Sleep(PAUSE);
        COORD top = {0, 0}; SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), top);
        SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_RED);"#;
    let scan = r#"scanf(" %c", &key) != 1"#;
    let keyed = c_game(&[("/* TOP */", headers), ("/* DRAW */", dress), (scan, "(key = _getch()) < 0")]);
    course.hand_in("keyed", &[("game.cpp", &keyed), ("inc/Board.h", "#define PAUSE 60000")]);
    let open = r#"FILE *file; fopen_s(&file, arguments[1], "r"); fscanf_s(file, "%*d %c %3c %3c %3c", &mark, 1, board, 3, board + 3, 3, board + 6, 3); //"#;
    let checked = c_game(&[
        ("fscanf(", open),
        (scan, r#"scanf_s(" %c", &key, 1) != 1"#),
        ("/* DRAW */", "clrscr(); square = min(square, 0);"),
    ]);
    course.hand_in("checked", &[("game.c", &checked)]);
    let windows = ("/* TOP */", "#include <windows.h>");
    course.hand_in("beyond", &[("game.c", &c_game(&[windows, ("/* START */", "GetAsyncKeyState(VK_UP);")]))]);
    course.hand_in("slipped", &[("game.c", &c_game(&[windows, SLIP]))]);
    let keys = "import msvcrt, os, subprocess\nBANNER = '\\o/ (1) a (2) b'\ndef key(prompt):\n    print(prompt)\n    return msvcrt.getch().decode()";
    let clear = "os.system('cls'); subprocess.call('pause', shell=True)";
    course.hand_in("python", &[("game.py", &edited(python_game(keys), &[("input(", "key("), ("# step 1", clear)]))]);
    course.grade_with(&[]);
    course.are_right(&["keyed", "checked", "python"]);
    for id in ["keyed", "python"] {
        assert!(
            !course.submission(id)["inferred"].to_string().contains("Opening"),
            "{}",
            course.submission(id)["inferred"]
        );
    }
    course.awaits_a_person("beyond", "a part of Windows");
    course.does_not_compile("slipped");
}
