//! Runs the real binary, as a user would.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tictac");

/// A path in the repository. Clones may share a build folder, so the one that built the tests may be gone.
pub fn repository(relative: &str) -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs the tests")).join(relative)
}

/// Writes a file, and the folders above it.
pub fn write(top: &Path, relative: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = top.join(relative);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content).unwrap();
    path
}

/// Replaces the first `old` in a file.
#[track_caller]
pub fn edit(top: &Path, relative: &str, old: &str, new: &str) {
    let text = std::fs::read_to_string(top.join(relative)).unwrap();
    assert!(text.contains(old), "no {old:?} in {relative}");
    write(top, relative, text.replacen(old, new, 1));
}

pub struct KeptFile {
    pub path: String,
    pub content: Vec<u8>,
}

/// All that is in a folder below `top`, with paths from `top`.
pub fn files_in(top: &Path, folder: &str) -> Vec<KeptFile> {
    let entries = walkdir::WalkDir::new(top.join(folder)).into_iter().map(Result::unwrap);
    let kept = |file: walkdir::DirEntry| KeptFile {
        path: file.path().strip_prefix(top).unwrap().to_str().unwrap().to_owned(),
        content: std::fs::read(file.path()).unwrap(),
    };
    entries.filter(|entry| entry.file_type().is_file()).map(kept).collect()
}

/// Copies a folder of the repository.
pub fn copy(relative: &str, to: &Path) {
    files_in(&repository(relative), "").iter().for_each(|file| drop(write(to, &file.path, &file.content)));
}

/// Puts a copy of a built-in suite in `folder`, less these folders of cases. Further games go with them.
pub fn suite_without(folder: &Path, suite: &str, costly: &[&str]) {
    tictac(folder, ["init", ".", "-a", suite]).exits(0);
    if suite == "classic" && !costly.is_empty() {
        edit(folder, "cases/classic/suite.yaml", "further_games:", "# further_games:");
    }
    for (top, name) in costly.iter().flat_map(|name| [("cases", name), ("snapshots", name)]) {
        std::fs::remove_dir_all(folder.join(top).join(suite).join(name)).unwrap();
    }
}

/// The ids that `report --rejudge` says it could not judge from their tapes.
pub fn needing_runs(said: &str) -> impl Iterator<Item = &str> {
    let lines = said.lines().skip_while(|line| !line.starts_with("Needs a run")).skip(1);
    lines.map_while(|line| line.strip_prefix("  ")?.split(": ").next()).flat_map(|ids| ids.split(", "))
}

/// Grades a class into `out`. Then judges it again from its tapes, with no toolchain at hand, which must change nothing.
pub fn grade_twice(folder: &Path, class: &str, suite: &str) -> Value {
    tictac(folder, ["grade", class, "-a", suite, "-o", "out", "--seed", "1"]).exits(0);
    let live = results(&folder.join("out"));
    let rejudged = without_toolchains(folder, ["report", "out", "--rejudge"]).exits(0).says("No mark moved.");
    // Only a flood's tape may be too large to keep.
    assert!(needing_runs(&rejudged.stdout).all(|id| id.contains("-floods-")), "{}", rejudged.stdout);
    assert!(results(&folder.join("out")) == live, "{}", rejudged.stdout);
    live
}

pub fn without_toolchains<T: AsRef<OsStr>>(folder: &Path, args: impl IntoIterator<Item = T>) -> Run {
    Run::of(command(folder, args).env_clear(), "")
}

/// The binary, to be run in `folder`. In a folder with no `cases`, a suite's name means the built-in one.
pub fn command<T: AsRef<OsStr>>(folder: &Path, args: impl IntoIterator<Item = T>) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).args(args).env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
    command
}

/// What the binary finds by itself.
static TOOLCHAINS: LazyLock<Value> =
    LazyLock::new(|| Run::of(&mut command(&repository(""), ["doctor", "--json"]), "").json()["toolchains"].take());

/// Python is sought once for all these runs, since a version manager takes a tenth of a second to say where it is.
pub fn tictac<T: AsRef<OsStr>>(folder: &Path, args: impl IntoIterator<Item = T>) -> Run {
    Run::of(command(folder, args).env("TICTAC_PYTHON", TOOLCHAINS["Python"].as_str().unwrap_or_default()), "")
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command that ends without reading is no failure of the test's.
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).expect("output is UTF-8");
        Self { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that either stream holds the text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error} in\n{}\n{}", self.stdout, self.stderr))
    }
}

/// Of the toolchain that the binary finds, as in `21` for `java`, or `312` for `python`.
pub fn toolchain_version(tool: &str) -> u32 {
    let (language, arguments) = match tool {
        "java" => ("Java", ["--version"].as_slice()),
        _ => ("Python", ["-c", "import sys; print('%d%02d' % sys.version_info[:2])"].as_slice()),
    };
    let said = Run::of(Command::new(TOOLCHAINS[language].as_str().unwrap()).args(arguments), "").exits(0).stdout;
    said.split(|c: char| !c.is_ascii_digit()).find_map(|number| number.parse().ok()).unwrap()
}

/// `results.json` of a results folder.
pub fn results(folder: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(folder.join("results.json")).unwrap()).unwrap()
}

/// The item of a JSON list that has this id: a submission, or a part.
#[track_caller]
pub fn by_id<'a>(list: &'a Value, id: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item["id"] == id).unwrap_or_else(|| panic!("no {id} in {list}"))
}

/// The codes of a part's findings.
pub fn codes(part: &Value) -> Vec<&str> {
    part["findings"].as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap()).collect()
}
