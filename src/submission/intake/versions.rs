//! Several versions of one source. The best of a submission's programs counts, so an old one could lift the mark.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::paths;
use super::repair::{Files, Notes};

static DISCARDED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(^|/)_?(old|backups?|bak|archive|previous)([ _-]?(versions?|code|files|\d+))?/")
        .expect("a valid pattern")
});
/// Folders that hold the two halves of an assignment may well share names.
static HALF: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(part|bonus|alpha|prun|memory|\bab\b|\bp[23]\b)[^/]*/").expect("a valid pattern")
});

pub fn sort_out(files: &mut Files, notes: &mut Notes) {
    let current = files.keys().filter(|path| paths::is_source(path) && !DISCARDED.is_match(path));
    let current: BTreeSet<String> = current.map(|path| paths::name(path).to_owned()).collect();
    let older = files.keys().filter(|path| DISCARDED.is_match(path) && current.contains(paths::name(path)));
    for path in older.cloned().collect::<Vec<_>>() {
        files.remove(&path);
        notes.list("Left out, as an older version", path);
    }

    let mut by_name: BTreeMap<&str, BTreeMap<&Vec<u8>, &String>> = BTreeMap::new();
    for (path, bytes) in files.iter().filter(|(path, _)| paths::is_source(path) && !HALF.is_match(path)) {
        by_name.entry(paths::name(path)).or_default().insert(bytes, path);
    }
    by_name.retain(|name, versions| versions.len() > 1 && !name.starts_with("__"));
    for path in by_name.into_values().flat_map(BTreeMap::into_values) {
        notes.flag("Handed in as several versions, of which the best counts", path.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::Origin;

    fn sorted_out(paths: &[&str]) -> (Vec<String>, Vec<String>) {
        let mut files = paths.iter().map(|&path| (path.to_owned(), path.into())).collect();
        let (mut notes, mut origin) = (Notes::default(), Origin::default());
        sort_out(&mut files, &mut notes);
        notes.add_to(&mut origin);
        (files.into_keys().collect(), origin.flags)
    }

    #[test]
    fn an_old_version_is_left_out_and_rival_ones_are_flagged() {
        let (kept, flags) = sorted_out(&["Old code/A.java", "Old code/B.java", "bold/C.java", "src/A.java"]);
        assert_eq!((kept.join(" ").as_str(), flags.len()), ("Old code/B.java bold/C.java src/A.java", 0));
        assert!(sorted_out(&["hw4/A.java", "hw4_v2/A.java"]).1[0].ends_with("hw4/A.java, hw4_v2/A.java"));
        assert!(sorted_out(&["Part2/A.java", "Part3/A.java"]).1.is_empty());
    }
}
