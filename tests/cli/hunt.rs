//! A seeded slice of `scripts/hunt`, and proof that it can fail.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;

use crate::common::{BINARY, Run, repository};

fn hunt(binary: &Path, keep: &Path, options: &str) -> Command {
    let mut command = Command::new(repository("scripts/hunt"));
    command.arg("--binary").arg(binary).arg("--keep").arg(keep).args(options.split(' '));
    command
}

#[test]
fn a_slice_of_the_hunt_finds_no_wrong_mark() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--only right-textbook --only right-c-children-first --seed 7 --rewrites 2 --mutants 3";
    Run::of(&mut hunt(Path::new(BINARY), folder.path(), options), "")
        .exits(0)
        .says("rewrites confirmed: 2\n")
        .says("mutants changed: 2\n")
        .says("mutants unchanged: 1\n")
        .says("finds: 0\n");
}

#[test]
fn a_grader_that_gives_everyone_full_marks_is_found_out() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--only right-c-children-first --seed 1 --rewrites 0 --mutants 1";
    Run::of(&mut hunt(&repository("tests/fixtures/hunt/bad-grader"), folder.path(), options), "")
        .exits(1)
        .says("kind changed-missed: 1\n");
    assert!(folder.path().join("minimax/1-001-changed-missed-right-c-children-first/tictac.c").is_file());
}

#[test]
fn a_rewrite_that_moves_a_mark_is_shrunk_to_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--only right-c-children-first --seed 2 --rewrites 1 --mutants 0";
    let mut command = hunt(&repository("tests/fixtures/hunt/bad-grader"), folder.path(), options);
    Run::of(command.env("FAILS_FOR", "clock()"), "")
        .exits(1)
        .says("rewrites with scale: 1\n")
        .says("rewrite-moved: minimax/right-c-children-first (timing): play pass -> fail\n");
}
