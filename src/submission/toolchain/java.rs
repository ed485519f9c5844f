//! Finds the newest JDK.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::search::{distinct, entries_of, environment_of, executable, on_path, resolved};
use super::tool::{Tool, ToolVersion};

/// Where Linux and macOS keep JDKs side by side.
const SHELVES: [&str; 3] = ["/usr/lib/jvm", "/usr/lib64/jvm", "/Library/Java/JavaVirtualMachines"];
/// The adapter needs it.
const OLDEST: u32 = 11;

pub fn find(pinned: Option<PathBuf>) -> Vec<Tool> {
    let homes = pinned.map_or_else(homes, |home| vec![home]);
    homes.iter().filter_map(|home| jdk(home)).min_by_key(|tool| Reverse(tool.version)).into_iter().collect()
}

/// An environment that names no Java at all is taken at its word.
fn homes() -> Vec<PathBuf> {
    let launchers = distinct(on_path("javac").chain(on_path("java")));
    let named = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let mut homes: Vec<PathBuf> = named.into_iter().chain(launchers.into_iter().filter_map(home_of)).collect();
    if !homes.is_empty() {
        let shelved = SHELVES.iter().flat_map(|shelf| entries_of(Path::new(shelf)));
        homes.extend(shelved.flat_map(|folder| [folder.join("Contents/Home"), folder]));
    }
    homes
}

fn home_of(launcher: PathBuf) -> Option<PathBuf> {
    let launcher = resolved(launcher)?;
    let above = launcher.parent()?.parent()?;
    if above.join("release").exists() {
        return Some(above.to_owned());
    }
    // On macOS and Windows, and under version managers, what is on PATH only forwards to the JDK.
    let mut java = Command::new(launcher.with_file_name(executable("java")));
    let settings = java.args(["-XshowSettings:properties", "-version"]).output().ok()?.stderr;
    String::from_utf8_lossy(&settings).lines().find_map(|line| Some(line.trim().strip_prefix("java.home = ")?.into()))
}

fn jdk(home: &Path) -> Option<Tool> {
    // A runtime alone cannot compile.
    let program = resolved(resolved(home.join("bin").join(executable("javac")))?.with_file_name(executable("java")))?;
    let home = program.parent()?.parent()?.to_owned();
    let release = std::fs::read_to_string(home.join("release")).ok()?;
    let version = ToolVersion::parse(release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?)?;
    // Distributions link a JDK's settings into /etc.
    let settings = resolved(home.join("lib/jvm.cfg")).and_then(|file| Some(file.parent()?.to_owned()));
    let also = environment_of(&program).into_iter().chain(settings).collect();
    (version.major >= OLDEST).then(|| Tool { also, program, home, version, ..Tool::default() })
}
