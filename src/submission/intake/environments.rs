//! Python environments, which are known by a file of theirs and may have any name.

use super::item::Item;
use super::paths;

/// What `venv` makes. Students also keep their own work at its top, which must stay.
const MADE_BY_VENV: [&str; 8] = ["bin/", "Scripts/", "Lib/", "lib/python", "lib64", "share/", "etc/", "pyvenv.cfg"];

/// Every file is compared with each.
const MOST_STARTS: usize = 256;

/// The starts of the paths that are an environment's own.
pub fn starts(items: &[Item]) -> Vec<String> {
    let mut starts = std::collections::BTreeSet::new();
    for path in items.iter().map(|item| item.path.as_str()) {
        if paths::name(path) == "pyvenv.cfg" {
            let top = &path[..path.len() - paths::name(path).len()];
            starts.extend(MADE_BY_VENV.map(|made| format!("{top}{made}")));
        } else if let Some((top, _)) = path.split_once("/conda-meta/") {
            starts.insert(format!("{top}/"));
        }
    }
    starts.into_iter().take(MOST_STARTS).collect()
}
