//! Python environments and kits, which are known by a file of theirs and may have any name.

use super::item::Item;
use super::paths;

/// What `venv` makes. Students also keep their own work at its top, which must stay.
const MADE_BY_VENV: [&str; 8] = ["bin/", "Scripts/", "Lib/", "lib/python", "lib64", "share/", "etc/", "pyvenv.cfg"];

/// The file that marks a kit, its folder of programs, and its page for students.
pub const KIT_FILE: &str = "tictac-kit.yaml";
pub const KIT_BINARIES: &str = "tictac-bin/";
pub const KIT_INSTRUCTIONS: &str = "CHECKING.md";

/// Every file is compared with each.
const MOST_STARTS: usize = 256;
const MOST_KITS: usize = 8;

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

/// The same for a kit. A student's own cases may lie beside its suite.
pub fn starts_of_kits(items: &[Item]) -> Vec<String> {
    let tops = items
        .iter()
        .filter(|item| paths::name(&item.path) == KIT_FILE)
        .filter_map(|item| item.path.strip_suffix(KIT_FILE));
    let of_one = |top: &str| {
        let suites = items
            .iter()
            .filter_map(|item| item.path.strip_prefix(top)?.strip_prefix("cases/")?.strip_suffix("/suite.yaml"));
        let folders = suites.flat_map(|name| [format!("cases/{name}/"), format!("snapshots/{name}/")]);
        let files = [KIT_FILE, KIT_BINARIES, KIT_INSTRUCTIONS, ".github/workflows/tictac.yml", ".tictac-export"]
            .map(str::to_owned);
        folders.chain(files).map(|start| format!("{top}{start}")).collect::<Vec<_>>()
    };
    tops.take(MOST_KITS).flat_map(of_one).take(MOST_STARTS).collect()
}
