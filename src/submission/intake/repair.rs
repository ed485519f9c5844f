//! Undoes the ordinary damage of editors, browsers and archivers, and keeps a note of each repair.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::paths;
use crate::evidence::Origin;
use crate::submission::Language;
use crate::text;

pub type Files = BTreeMap<String, Vec<u8>>;

/// Names under headings, so that a thousand files of one kind make one line.
#[derive(Clone, Default)]
pub struct Notes {
    lists: BTreeMap<String, BTreeSet<String>>,
    flagged: BTreeSet<String>,
}

impl Notes {
    pub fn list(&mut self, heading: &str, name: String) {
        self.lists.entry(heading.to_owned()).or_default().insert(name);
    }

    /// A repair that a TA should look at.
    pub fn flag(&mut self, heading: &str, name: String) {
        self.flagged.insert(heading.to_owned());
        self.list(heading, name);
    }

    pub fn add_to(self, origin: &mut Origin) {
        for (heading, names) in self.lists {
            let line = format!("{heading}: {}", text::some_of(&Vec::from_iter(names)));
            origin.flags.extend(self.flagged.contains(&heading).then(|| line.clone()));
            origin.repairs.push(line);
        }
    }
}

pub fn all(files: &mut Files, notes: &mut Notes) {
    unwrap(files, notes);
    rename(files, notes);
    recode(files, notes);
}

/// A Python package is imported by its folder's name, so that folder stays.
pub fn unwrap(files: &mut Files, notes: &mut Notes) {
    while let Some(top) =
        paths::wrapper(files.keys().map(String::as_str)).filter(|top| !files.contains_key(&format!("{top}__init__.py")))
    {
        *files = std::mem::take(files).into_iter().map(|(path, bytes)| (path[top.len()..].to_owned(), bytes)).collect();
        notes.list("Taken out of a wrapper folder", top);
    }
}

fn rename(files: &mut Files, notes: &mut Notes) {
    // A Java file must be named for its class, which can hold neither a hyphen nor a bracket.
    static COPY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\w)(-\d+| ?\(\d+\))*\.(?i:java)$").expect("a valid pattern"));
    let above = |path: &String| path.match_indices('/').map(|(at, _)| path[..at].to_lowercase()).collect::<Vec<_>>();
    let folders: BTreeSet<String> = files.keys().flat_map(above).collect();
    for path in files.keys().cloned().collect::<Vec<_>>() {
        let is_taken =
            |name: &String| folders.contains(&name.to_lowercase()) || *name != path && files.contains_key(name);
        let mended = match is_a_bare_script(&path, &files[&path]) {
            true => format!("{path}.py"),
            false => COPY.replace(paths::without_txt(&path).unwrap_or(&path), "$1.java").into_owned(),
        };
        // No disk can hold a file and a folder of one name.
        let apart = (1..).map(|count| format!("{path}_{count}"));
        let name = [mended, path.clone()].into_iter().chain(apart).find(|name| !is_taken(name)).unwrap_or_default();
        if name != path
            && let Some(bytes) = files.remove(&path)
        {
            notes.list("Renamed", format!("{path} to {name}"));
            files.insert(name, bytes);
        }
    }
}

/// Python that asks for input, in a file with no extension. Notes that quote code do not begin with it.
fn is_a_bare_script(path: &str, bytes: &[u8]) -> bool {
    static SCRIPT: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        let start = r"#!.*python|(#.*\s+)*(import \w+[\w., ]*\r?\n|from [\w.]+ import |def \w+\()";
        regex::bytes::Regex::new(&format!(r"(?-u)\A(\xEF\xBB\xBF)?\s*({start})(?s:.*)input\("))
            .expect("a valid pattern")
    });
    !paths::name(path).contains('.') && SCRIPT.is_match(bytes)
}

fn recode(files: &mut Files, notes: &mut Notes) {
    for (path, bytes) in files {
        let Some(language) = Language::of(path) else { continue };
        let (source, encoding) = text::decode(bytes);
        let declares =
            || source.lines().take(2).any(|line| line.contains("coding") && !line.to_lowercase().contains("utf"));
        let heading = match (encoding == UTF_8, Encoding::for_bom(bytes).is_some()) {
            (true, false) => continue,
            (false, false) if language == Language::Python && declares() => continue,
            (true, true) => "A byte-order mark (BOM) was removed",
            (false, true) => "Converted from UTF-16",
            (false, false) if encoding == WINDOWS_1252 => "Converted from Windows-1252",
            (false, false) => "Converted from another encoding to UTF-8",
        };
        notes.list(heading, path.clone());
        *bytes = source.into_bytes();
    }
}
