//! The files of a submission that its program reads.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::{DataFile, SourceFile, Submission, paths};
use crate::game::board_file;
use crate::text;

const MOST_FILES: usize = 64;
/// They are written afresh for each start of the program.
const MOST_BYTES: usize = 16 << 20;
const LONGEST_BOARD_FILE: usize = 4096;

static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""([^"\n]{1,200})"|'([^'\n]{1,200})'"#).expect("a valid pattern"));
static APPENDS: LazyLock<Regex> = LazyLock::new(|| {
    let signs = r#"open\w*\(.*["']a[b+t]*["']|::app\b|(Writer|OutputStream)\(.*, *true\b|\.APPEND\b|\.Append(All\w+|Text)\b|Mode\.Append"#;
    Regex::new(signs).expect("a valid pattern")
});
static READS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)open\w*\(|ifstream|read|scanner|inputstream|load|resource").expect("a valid pattern")
});

/// The strings in some sources, any of which may be a path.
struct Literals(BTreeSet<String>);

impl Literals {
    fn of(sources: &[SourceFile]) -> Self {
        let found = sources.iter().flat_map(|source| QUOTED.captures_iter(&source.text));
        Self(found.filter_map(|it| Some(it.get(1).or(it.get(2))?.as_str().replace(r"\\", r"\"))).collect())
    }

    /// Every word that may name a file, its stem or its folder, in lower case.
    fn steps(&self) -> BTreeSet<String> {
        self.0.iter().flat_map(|literal| literal.split(['/', '\\'])).map(str::to_lowercase).collect()
    }

    /// The ways in which the sources spell a path that Windows would take for this one.
    fn spellings<'a>(&'a self, path: &str) -> impl Iterator<Item = &'a str> {
        let whole = format!("/{}", path.to_lowercase());
        let leads_here = move |spelt: &&str| {
            let forward = spelt.replace('\\', "/");
            paths::safe(&forward).is_ok_and(|safe| safe == forward)
                && whole.ends_with(&format!("/{}", forward.to_lowercase()))
        };
        self.0.iter().map(|literal| literal.trim_start_matches("./")).filter(leads_here)
    }
}

impl Submission {
    /// The files that the sources name, under each path by which a program might open them.
    pub fn named_data(&self, sources: &[SourceFile]) -> Vec<(&str, &[u8])> {
        let mut placed = BTreeMap::new();
        for (path, bytes) in self.named_files(sources) {
            tails(path).for_each(|tail| claim(&mut placed, tail, bytes));
        }
        placed.into_iter().collect()
    }

    /// The named files that are beside a program from its first start. A board could pass for the one that it was
    /// given, and old output that it adds to could pass for new, so those wait until it crashes for want of them.
    pub fn inputs(&self, sources: &[SourceFile]) -> Arc<[DataFile]> {
        let lines = || sources.iter().flat_map(|source| source.text.lines());
        let appends = lines().any(|line| APPENDS.is_match(line));
        let is_only_read = |path: &str| {
            let naming = || lines().filter(|line| line.contains(paths::name(path)));
            naming().any(|line| READS.is_match(line)) && !naming().any(|line| APPENDS.is_match(line))
        };
        let (literals, mut placed) = (Literals::of(sources), BTreeMap::new());
        for (path, bytes) in self.named_files(sources) {
            if !is_a_board(bytes) && (!appends || is_only_read(path)) {
                let content: Arc<[u8]> = bytes.into();
                tails(path).chain(literals.spellings(path)).for_each(|at| claim(&mut placed, at, content.clone()));
            }
        }
        placed.into_iter().map(|(path, content)| DataFile { path: path.to_owned(), content }).collect()
    }

    /// Those nearest the top first. A path may be put together from a folder or a stem, so those count as naming it.
    fn named_files(&self, sources: &[SourceFile]) -> Vec<(&str, &[u8])> {
        let steps = Literals::of(sources).steps();
        let is_named = |path: &str| {
            let (name, folder) = (paths::name(path), path.rsplit('/').nth(1));
            let stem = name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty());
            [Some(name), stem, folder].into_iter().flatten().any(|word| steps.contains(&word.to_lowercase()))
                || stem.is_some() && sources.iter().any(|source| source.text.contains(name))
        };
        let files = self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
        let mut named: Vec<_> = files.filter(|(path, _)| !paths::is_source(path) && is_named(path)).collect();
        named.sort_by_key(|(path, _)| path.matches('/').count());
        let mut room = MOST_BYTES;
        named.retain(|(_, bytes)| room.checked_sub(bytes.len()).map(|left| room = left).is_some());
        named.truncate(MOST_FILES);
        named
    }
}

fn is_a_board(bytes: &[u8]) -> bool {
    bytes.len() <= LONGEST_BOARD_FILE && board_file::parse(&text::decode(bytes).0).is_ok()
}

/// A path, and the same from each folder on it.
fn tails(path: &str) -> impl Iterator<Item = &str> {
    [0].into_iter().chain(path.match_indices('/').map(|(at, _)| at + 1)).map(|start| &path[start..])
}

/// The first claim on a path stands. No disk can hold a file and a folder of one name.
fn claim<'a, T>(placed: &mut BTreeMap<&'a str, T>, path: &'a str, content: T) {
    let is_under = |inner: &str, outer: &str| inner.to_lowercase().starts_with(&format!("{}/", outer.to_lowercase()));
    if placed.keys().all(|other| !is_under(other, path) && !is_under(path, other)) {
        placed.entry(path).or_insert(content);
    }
}
