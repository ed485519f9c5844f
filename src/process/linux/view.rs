//! Which parts of the file system a contained program sees. The mounts and the Landlock rules are both made from this.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::link::SpawnPlan;

const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/// Beginnings of the names in `/etc` that loaders, compilers and runtimes need.
const SETTINGS: [&str; 9] =
    ["ld.so.cache", "ld-musl", "alternatives", "localtime", "passwd", "java", "mono", "terminfo", "crypto-policies"];
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", "/dev/tty"];
/// The kernel's own limit on links in one path.
const MOST_LINKS: u32 = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Sight {
    Readable,
    Writable,
    Device,
    Hidden,
    /// A symbolic link on the way to something in view.
    Link(PathBuf),
}

/// Paths free of links, each folder before its contents. The deepest entry above a file decides how it is seen.
#[derive(Default)]
pub struct FileView(BTreeMap<PathBuf, Sight>);

impl FileView {
    pub fn of(plan: &SpawnPlan) -> Self {
        let mut view = Self::default();
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
            SETTINGS.iter().any(|start| entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()))
        });
        let given = plan.readable.iter().chain([&plan.program]).map(PathBuf::from);
        for path in SYSTEM.map(PathBuf::from).into_iter().chain(settings.map(|entry| entry.path())).chain(given) {
            view.add(&path, Sight::Readable);
        }
        for device in DEVICES {
            view.add(Path::new(device), Sight::Device);
        }
        view.0.extend(plan.hidden.iter().filter_map(|path| Some((fs::canonicalize(path).ok()?, Sight::Hidden))));
        view.add(plan.scratch(), Sight::Writable);
        view.follow(Path::new(&plan.cwd));
        view.without_repeats()
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Path, &Sight)> {
        self.0.iter().map(|(path, sight)| (path.as_path(), sight))
    }

    /// A path that does not exist is left out.
    fn add(&mut self, path: &Path, sight: Sight) {
        if let Some(real) = self.follow(path) {
            self.0.insert(real, sight);
        }
    }

    /// Resolves a path as the kernel would, and puts each link on the way in view.
    fn follow(&mut self, path: &Path) -> Option<PathBuf> {
        let mut path = path.to_owned();
        'again: for _ in 0..MOST_LINKS {
            let mut real = PathBuf::new();
            let mut parts = path.components();
            while let Some(part) = parts.next() {
                if part == Component::ParentDir {
                    real.pop();
                    continue;
                }
                real.push(part);
                if fs::symlink_metadata(&real).ok()?.is_symlink() {
                    let target = fs::read_link(&real).ok()?;
                    path = real.parent()?.join(&target).join(parts.as_path());
                    self.0.insert(real, Sight::Link(target));
                    continue 'again;
                }
            }
            return Some(real);
        }
        None
    }

    /// Leaves out each entry that the one above it already implies.
    fn without_repeats(self) -> Self {
        let mut kept = BTreeMap::new();
        for (path, sight) in self.0 {
            let above = path.ancestors().find_map(|folder| kept.get(folder));
            let in_view = matches!(above, Some(Sight::Readable | Sight::Writable));
            let needed = match sight {
                Sight::Readable | Sight::Link(_) => !in_view,
                Sight::Hidden => in_view,
                Sight::Writable | Sight::Device => true,
            };
            if needed {
                kept.insert(path, sight);
            }
        }
        Self(kept)
    }
}
