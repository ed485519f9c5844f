//! Finds the newest Python, and the usual one, into which `pip` installs.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::search::{entries_of, numbered, on_path, path_folders, resolved};
use super::tool::{Tool, ToolVersion};

const NAMES: [&str; 3] = ["python3", "python", "py"];
const QUESTION: &str = "import sys; assert sys.version_info[0] == 3
print('\\n'.join(['%d.%d' % sys.version_info[:2], sys.executable, sys.base_prefix] + sys.path))";

pub fn find(pinned: Option<PathBuf>) -> Vec<Tool> {
    if let Some(program) = pinned {
        return ask(&program).into_iter().collect();
    }
    let usual = NAMES.into_iter().flat_map(on_path).find_map(|program| ask(&program));
    let to_beat = usual.as_ref().map(|tool| tool.version);
    let mut newer: Vec<Installed> = installed().filter(|other| Some(other.version) > to_beat).collect();
    newer.sort_by_key(|other| Reverse(other.version));
    newer.iter().find_map(|other| ask(&other.program)).into_iter().chain(usual).collect()
}

/// An interpreter whose name gives its version, so that it need not be started to be compared.
struct Installed {
    program: PathBuf,
    version: ToolVersion,
}

fn installed() -> impl Iterator<Item = Installed> {
    let in_folder = |folder: PathBuf| {
        // A version manager's shims answer only for the version that is switched on.
        if folder.ends_with("shims") { behind_shims(&folder) } else { by_name(&folder) }
    };
    path_folders().into_iter().flat_map(in_folder)
}

fn by_name(folder: &Path) -> Vec<Installed> {
    let installed = |program: PathBuf| {
        let named = |path: &Path| numbered(path, "python");
        let version = named(&program)?.max(resolved(program.clone()).and_then(|real| named(&real)).unwrap_or_default());
        Some(Installed { program, version })
    };
    entries_of(folder).into_iter().filter_map(installed).collect()
}

/// What pyenv, asdf or mise has installed.
fn behind_shims(shims: &Path) -> Vec<Installed> {
    let homes = ["versions", "installs/python"].into_iter().flat_map(|shelf| entries_of(&shims.with_file_name(shelf)));
    homes
        .filter_map(|home| Some(Installed { version: numbered(&home, "")?, program: home.join("bin/python3") }))
        .collect()
}

/// Asked where it really is, since a version manager's shim costs more than the interpreter's own start.
fn ask(program: &Path) -> Option<Tool> {
    let answer = Command::new(program).args(["-I", "-X", "utf8", "-c", QUESTION]).output().ok()?.stdout;
    let answer = String::from_utf8(answer).ok()?;
    let mut lines = answer.lines();
    let (version, program) = (ToolVersion::parse(lines.next()?)?, PathBuf::from(lines.next()?));
    Some(Tool {
        home: lines.next()?.into(),
        libraries: lines.map(PathBuf::from).collect(),
        also: vec![program.parent()?.parent()?.to_owned()],
        program,
        version,
        ..Tool::default()
    })
}
