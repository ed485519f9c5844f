//! Finds the submissions in a class, and reads one. A class is only listed; a submission is read when it is opened.

mod attempts;
mod environments;
mod handin;
mod item;
mod listing;
mod naming;
mod notebook;
pub(super) mod paths;
mod receipts;
mod repair;
mod seven_zip;
mod unpack;
mod versions;

pub use environments::{KIT_BINARIES, KIT_FILE, KIT_INSTRUCTIONS};
pub use handin::Handin;
#[cfg(any(test, fuzzing))]
pub use naming::read_lms_name;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;

use self::item::{Item, Place, Room};
use self::naming::{Lms, Scheme};
use crate::text::Problem;

const CLASS_ROOM: Room = Room { entries: 200_000, bytes: 4 << 30 };
const MOST_WRAPPERS: usize = 3;

pub struct Class {
    pub handins: Vec<Handin>,
    pub notices: Vec<String>,
}

impl Class {
    /// A folder or an archive: an LMS's download, or one folder, archive or source file for each student.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let listed = if path.is_dir() {
            listing::folder(path, CLASS_ROOM)
        } else {
            let file = File::open(path).map_err(|error| format!("cannot be read: {error}"));
            file.and_then(|file| listing::archive(&path.to_string_lossy(), Box::new(file), CLASS_ROOM))
        };
        let mut items = listed.map_err(|why| Problem::in_file(path, format!("this {why}")))?;
        let mut class = Self { handins: Vec::new(), notices: Vec::new() };
        let mut strays = set_clutter_aside(&mut items);
        items.retain(|item| item.path != "/");

        let mut levels = std::iter::successors(Some(items.clone()), |items| unwrapped(items)).take(MOST_WRAPPERS + 1);
        let download = levels.find_map(|items| Some((naming::recognise(&items)?.0, items)));
        let rest = match download {
            Some((scheme, inner)) => {
                let wrapper = items.iter().find_map(|outer| outer.path.strip_suffix(&inner.first()?.path));
                class.add_download(scheme, wrapper.unwrap_or_default(), inner)
            }
            None => match unwrapped(&items).filter(|inner| is_class(inner)) {
                // Zipping a class's folder wraps it, but a folder's one subfolder may well be one student's.
                Some(inner) if !path.is_dir() => inner,
                Some(_) => {
                    class.notices.push(
                        "The one folder here was taken for one submission. If it is the class, grade that folder."
                            .to_owned(),
                    );
                    items
                }
                None => items,
            },
        };
        class.notices.extend(
            are_classroom_repositories(&rest)
                .then(|| "Read as repositories from GitHub Classroom, whose roster says whose each is.".to_owned()),
        );
        class.add_plain(rest, &mut strays);
        if class.handins.is_empty() {
            return Err(Problem::in_file(path, "no submission was found here: no folder, archive or source file"));
        }
        class.notices.extend(listed_as("Not taken for submissions", strays));
        class.handins.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(class)
    }

    /// Gives back the items that the LMS did not name.
    fn add_download(&mut self, scheme: &Scheme, wrapper: &str, items: Vec<Item>) -> Vec<Item> {
        let (mut shares, mut rest) = (BTreeMap::<String, attempts::Share>::new(), Vec::new());
        let mut submitters = receipts::Submitters::new();
        for item in items {
            match scheme.label(&item.path) {
                Some(label) => shares.entry(label.id.clone()).or_default().push((label, item)),
                None if item.path == "submission_metadata.yml" => submitters = receipts::gradescope(&item),
                None => rest.push(item),
            }
        }
        let mut idle: BTreeSet<String> = submitters.keys().filter(|id| !shares.contains_key(*id)).cloned().collect();
        for (id, share) in shares {
            match attempts::handin(scheme.lms, share, &submitters) {
                Some(mut handin) => {
                    if let (Lms::Sakai, Some(name)) = (scheme.lms, &mut handin.origin.download_name) {
                        name.insert_str(0, wrapper);
                    }
                    self.add(handin, &id);
                }
                None => drop(idle.insert(id)),
            }
        }
        self.notices.push(format!("Read as a download from {}.", scheme.lms));
        self.notices.extend(listed_as("In the download, with no files handed in", idle));
        rest
    }

    fn add_plain(&mut self, items: Vec<Item>, strays: &mut BTreeSet<String>) {
        let (mut folders, mut loose) = (BTreeMap::<String, Vec<Item>>::new(), Vec::new());
        for item in items {
            match item.path.split_once('/') {
                Some(("" | "..", _)) => drop(strays.insert(item.path)),
                Some((folder, inside)) => folders.entry(folder.to_owned()).or_default().push(item.named(inside)),
                None if paths::may_hold_program(&item.path) || matches!(item.place, Place::Link) => loose.push(item),
                None => drop(strays.insert(item.path)),
            }
        }
        folders.into_iter().for_each(|(name, items)| self.add(Handin::of(&name, items), &name));
        for item in loose {
            let name = item.path.clone();
            let stem = paths::archive_stem(&name).or_else(|| Some(name.rsplit_once('.')?.0)).unwrap_or(&name);
            self.add(Handin::of(stem, vec![item]), &name);
        }
    }

    /// Two submissions never share an id: the later takes `longer`, and then a number.
    fn add(&mut self, mut handin: Handin, longer: &str) {
        let numbered = (2..).map(|count| format!("{longer} ({count})"));
        let mut ids = [handin.id.clone(), longer.to_owned()].into_iter().chain(numbered);
        let id = ids.find(|id| !id.is_empty() && self.handins.iter().all(|other| other.id != *id)).unwrap_or_default();
        if id != handin.id {
            handin
                .origin
                .flags
                .push(format!("Another submission is called `{}`, and may be this student's.", handin.id));
        }
        self.handins.push(Handin { id, ..handin });
    }
}

/// Clones whose names all start with the assignment's.
fn are_classroom_repositories(items: &[Item]) -> bool {
    let clones: BTreeSet<&str> = items.iter().filter_map(|item| item.path.strip_suffix("/.git/")).collect();
    let starts: BTreeSet<_> = clones.iter().map(|name| name.split_once('-').map(|(start, _)| start)).collect();
    clones.len() > 1 && starts.len() == 1 && !starts.contains(&None)
}

fn listed_as(heading: &str, names: BTreeSet<String>) -> Option<String> {
    (!names.is_empty()).then(|| format!("{heading}: {}.", Vec::from_iter(names).join(", ")))
}

/// Takes out the clutter that lies above the submissions. What lies inside one is listed among its repairs.
fn set_clutter_aside(items: &mut Vec<Item>) -> BTreeSet<String> {
    let top = |item: &Item| {
        paths::clutter(&item.path).filter(|start| !start.trim_end_matches('/').contains('/')).map(str::to_owned)
    };
    let aside = items.iter().filter_map(top).collect();
    items.retain(|item| top(item).is_none());
    aside
}

fn unwrapped(items: &[Item]) -> Option<Vec<Item>> {
    let top = paths::wrapper(items.iter().map(|item| item.path.as_str()))?;
    let mut inner =
        items.iter().filter(|item| item.path != top).map(|item| item.named(&item.path[top.len()..])).collect();
    set_clutter_aside(&mut inner);
    Some(inner)
}

/// Whether these are several students' folders or archives, and not the inside of one student's.
fn is_class(items: &[Item]) -> bool {
    let programs = items.iter().filter(|item| paths::may_hold_program(&item.path));
    let tops: BTreeSet<&str> = programs.filter_map(|item| item.path.split('/').next()).collect();
    tops.iter().filter(|top| !paths::is_source(top)).count() > 1
}
