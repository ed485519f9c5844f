//! Reads one submission's files, and the archives among them, within limits.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use super::item::{Item, Place, Room};
use super::repair::{self, Files, Notes};
use super::{environments, listing, naming, paths};

/// For one submission, counting its archives and what comes out of them.
pub const ROOM: Room = Room { entries: 20_000, bytes: 64 << 20 };
const MOST_FILES: usize = 2_000;
const MOST_NESTING: usize = 4;

#[derive(Default)]
pub struct Unpacker {
    pub notes: Notes,
    /// The first reason that a person must look.
    pub unreadable: Option<String>,
    entries: usize,
    files: usize,
    bytes: u64,
}

impl Unpacker {
    /// `within` names the archives that hold these items, outermost first.
    pub fn read(&mut self, items: &[Item], within: &[&str]) -> Files {
        let whole = |path: &str| within.iter().copied().chain([path]).collect::<Vec<_>>().join("/");
        let kits = environments::starts_of_kits(items);
        let items: Vec<Item> =
            items.iter().filter(|item| !kits.iter().any(|start| item.path.starts_with(start))).cloned().collect();
        let (items, environments) = (&items, environments::starts(&items));
        let environment = |item: &Item| environments.iter().find(|start| item.path.starts_with(*start));
        let is_own = |item: &&Item| paths::clutter(&item.path).is_none() && environment(item).is_none();
        let has_source = items.iter().filter(is_own).any(|item| paths::is_source(&item.path));
        let (mut files, mut archives, mut refused) = (Files::new(), BTreeMap::new(), None);
        for item in items {
            if let Some(start) = environment(item) {
                self.notes.list("Left out, as part of a Python environment", whole(start));
                continue;
            } else if let Some(start) = paths::clutter(&item.path) {
                self.notes.list("Left out, as a system's or an editor's own", whole(start));
                continue;
            } else if item.is_folder() {
                continue;
            } else if has_source && ["class", "pyc"].contains(&paths::extension(&item.path).as_str()) {
                self.notes.list("Left out, since the sources are compiled afresh", whole(&item.path));
                continue;
            }
            let path = match paths::safe(&item.path) {
                Ok(path) if !matches!(item.place, Place::Link) => path,
                unusable => {
                    let why = unusable.err().unwrap_or("it is a link, or some other thing than a file");
                    let refusal = format!("{} was refused, because {why}", crate::text::clip(&whole(&item.path), 200));
                    self.notes.flag(&format!("Refused, because {why}"), whole(&item.path));
                    // Without it the program may fail through no fault in its code.
                    if paths::may_hold_program(&item.path) {
                        self.give_up(refusal.clone());
                    }
                    refused = Some(refusal);
                    continue;
                }
            };
            if item.had_backslashes {
                self.notes.list("Backslashes were read as folders", whole(&path));
            }
            if path != item.path {
                self.notes.list("Renamed", format!("{} to {path}", item.path));
            }
            let bytes = match self.take(item) {
                Ok(bytes) => bytes,
                Err(why) => {
                    self.give_up(format!("{} {why}", whole(&path)));
                    if self.bytes > ROOM.bytes || self.files > MOST_FILES { break } else { continue }
                }
            };
            // Word's documents and Java's libraries are zips too, and are not to be opened.
            let may_be_packed = match paths::extension(&path).as_str() {
                "jar" => !has_source,
                extension => ["", "txt"].contains(&extension),
            };
            let is_archive =
                paths::archive_stem(&path).is_some() || may_be_packed && listing::starts_like_archive(&bytes);
            let kept = if is_archive { &mut archives } else { &mut files };
            if kept.get(&path).is_some_and(|other| *other != bytes) {
                self.give_up(format!("two different files are called {}", whole(&path)));
            }
            kept.insert(path, bytes);
        }
        let is_only_archive = archives.len() == 1 && !has_source;
        for (path, bytes) in archives {
            match self.open(&path, bytes, within) {
                Ok(inner) => self.merge(&mut files, inner, &path, is_only_archive),
                Err(why) => self.give_up(format!("{} {why}", whole(&path))),
            }
        }
        if let Some(refusal) = refused.filter(|_| files.is_empty()) {
            self.give_up(refusal);
        }
        files
    }

    pub fn give_up(&mut self, why: String) {
        self.unreadable.get_or_insert(why);
    }

    fn take(&mut self, item: &Item) -> Result<Vec<u8>, String> {
        self.files += 1;
        if self.files > MOST_FILES {
            return Err(format!("takes the submission past the limit of {MOST_FILES} files"));
        }
        let bytes = item.read(ROOM.bytes.saturating_sub(self.bytes))?;
        self.bytes += bytes.len() as u64;
        if self.bytes > ROOM.bytes {
            return Err(format!("takes the submission past the limit of {} MB", ROOM.bytes >> 20));
        }
        Ok(bytes)
    }

    fn open(&mut self, path: &str, bytes: Vec<u8>, within: &[&str]) -> Result<Files, String> {
        if within.len() == MOST_NESTING {
            return Err(format!("lies inside {MOST_NESTING} other archives, which is the limit"));
        }
        if self.bytes > ROOM.bytes || self.entries > ROOM.entries {
            return Err(format!("lies past the limit of {} MB or {} entries", ROOM.bytes >> 20, ROOM.entries));
        }
        // A listing that fails may have used all the room, and a thousand such must not each do so.
        let listed = listing::archive(path, Box::new(Cursor::new(bytes)), ROOM);
        self.entries += listed.as_ref().map_or(ROOM.entries / 4, Vec::len);
        let items = listed?;
        if let Some(lms) = naming::whole_class(&items) {
            return Err(format!("is a whole class's download from {lms}; give it to `tictac grade` by itself"));
        }
        let within = [within, &[path]].concat();
        self.notes.list("Unpacked", within.join("/"));
        let mut files = self.read(&items, &within);
        repair::unwrap(&mut files, &mut self.notes);
        Ok(files)
    }

    /// An archive's files take its place, or go in a folder of its name where they might mix with others.
    fn merge(&mut self, files: &mut Files, inner: Files, archive: &str, is_only_archive: bool) {
        let known: BTreeSet<(&str, &Vec<u8>)> = files.iter().map(|(path, bytes)| (paths::name(path), bytes)).collect();
        if !inner.is_empty() && inner.iter().all(|(path, bytes)| known.contains(&(paths::name(path), bytes))) {
            return self.notes.list("Left out, as a copy of other files", archive.to_owned());
        }
        let beside = &archive[..archive.len() - paths::name(archive).len()];
        let stem = paths::archive_stem(archive).and_then(|stem| paths::safe(stem).ok()).unwrap_or(archive.to_owned());
        let own = (1..).map(|count| if count == 1 { format!("{stem}/") } else { format!("{stem}_{count}/") });
        let is_free = |folder: &String| inner.keys().all(|path| !files.contains_key(&format!("{folder}{path}")));
        let folder =
            is_only_archive.then(|| beside.to_owned()).into_iter().chain(own).find(is_free).unwrap_or_default();
        for (path, bytes) in inner {
            match paths::safe(&format!("{folder}{path}")) {
                Ok(path) => drop(files.insert(path, bytes)),
                Err(why) => self.give_up(format!("{archive}/{path} was refused, because {why}")),
            }
        }
    }
}
