//! Finds the newest C and C++ compilers, and what each understands.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::process::Command;

use super::search::{distinct, entries_of, environment_of, numbered, on_path, path_folders, resolved};
use super::tool::{Tool, ToolVersion};

/// GCC 13 and clang make a crash of a missing `return`, which other compilers let pass.
const WITHOUT_TRAPS: [&str; 2] = ["-fno-unreachable-traps", "-fno-strict-return"];
const CPP_STANDARDS: [&str; 3] = ["-std=gnu++2c", "-std=gnu++2b", "-std=gnu++2a"];

pub fn find_for_c(pinned: Option<PathBuf>) -> Vec<Tool> {
    let compiler = compiler(pinned, ["gcc", "clang", "cc"]);
    compiler.map(|tool| Tool { newest_standard: "-std=gnu2x", ..tool }).into_iter().collect()
}

pub fn find_for_cpp(pinned: Option<PathBuf>) -> Vec<Tool> {
    let Some(tool) = compiler(pinned, ["g++", "clang++", "c++"]) else { return Vec::new() };
    let is_known = |option: &&str| {
        let asked = Command::new(&tool.program).args([option, "-Werror", "-fsyntax-only", "-xc++", "-"]).output();
        asked.is_ok_and(|answer| answer.status.success())
    };
    let options = WITHOUT_TRAPS.into_iter().find(is_known).into_iter().collect();
    let newest_standard = CPP_STANDARDS.into_iter().find(is_known).unwrap_or("-std=gnu++17");
    vec![Tool { options, newest_standard, ..tool }]
}

/// The newest of the first family that is installed, since the numbers of two families cannot be compared.
fn compiler(pinned: Option<PathBuf>, families: [&str; 3]) -> Option<Tool> {
    installed_at(match pinned {
        Some(program) => which::which(program).ok()?,
        None => families.into_iter().find_map(newest_of)?,
    })
}

fn newest_of(family: &str) -> Option<PathBuf> {
    let prefix = format!("{family}-");
    let all = path_folders().into_iter().flat_map(|folder| entries_of(&folder));
    let mut found = distinct(on_path(family).chain(all.filter(|path| numbered(path, &prefix).is_some())));
    // A compiler cache would want the TA's home folder.
    found.retain(|path| resolved(path.clone()).is_some_and(|real| !real.ends_with("ccache")));
    if found.len() > 1 {
        found.sort_by_cached_key(|program| {
            let said = Command::new(program).arg("-dumpversion").output().ok();
            Reverse(said.and_then(|said| ToolVersion::parse(&String::from_utf8_lossy(&said.stdout))))
        });
    }
    found.into_iter().next()
}

/// The name is kept as it was found, since clang tells C from C++ by the name that it was called by.
pub fn installed_at(program: PathBuf) -> Option<Tool> {
    let real = resolved(program.clone())?;
    let (home, linked_from) = (real.parent()?.parent()?.to_owned(), program.parent()?.to_owned());
    Some(Tool { also: [environment_of(&real), vec![linked_from]].concat(), program, home, ..Tool::default() })
}
