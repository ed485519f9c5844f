//! One entry of a folder or an archive, and where its content can be had.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::paths;

/// What is thrown away counts against no limit of a submission's, but looking through it must still end.
pub const DISCARDED_ROOM: Room = Room { entries: 500_000, bytes: 1 << 30 };

pub trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

#[derive(Clone)]
pub struct Item {
    /// With forward slashes, and one at the end of a folder's. Not yet safe to join.
    pub path: String,
    pub had_backslashes: bool,
    pub place: Place,
}

#[derive(Clone)]
pub enum Place {
    Folder,
    Disk(PathBuf),
    Zip(Arc<Mutex<ZipArchive<Box<dyn Bytes>>>>, usize),
    /// A stretch of a temporary file, since a tar or a 7z can be read only from its start.
    Spool(Arc<Mutex<File>>, u64, u64),
    /// A link, a device or a pipe.
    Link,
    Unreadable(String),
}

#[derive(Clone, Copy)]
pub struct Room {
    pub entries: usize,
    pub bytes: u64,
}

impl Item {
    pub fn new(path: &str, place: Place) -> Self {
        let mut forward = path.replace('\\', "/");
        forward.drain(..forward.len() - forward.trim_start_matches("./").len());
        let place = if forward.ends_with('/') || forward.is_empty() { Place::Folder } else { place };
        if matches!(place, Place::Folder) && !forward.ends_with('/') {
            forward.push('/');
        }
        Self { path: forward, had_backslashes: path.contains('\\'), place }
    }

    pub fn named(&self, path: &str) -> Self {
        Self { path: path.to_owned(), ..self.clone() }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.place, Place::Folder)
    }

    /// At most `limit` bytes and one more, whatever size the archive claims.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let mut fill = |reader: &mut dyn Read| reader.take(limit + 1).read_to_end(&mut bytes);
        let filled = match &self.place {
            Place::Disk(path) => File::open(path).and_then(|mut file| fill(&mut file)),
            Place::Zip(archive, index) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                archive.by_index(*index).map_err(io::Error::other).and_then(|mut file| fill(&mut file))
            }
            Place::Spool(file, start, length) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(*start)).and_then(|_| fill(&mut (&*file).take(*length)))
            }
            Place::Folder | Place::Link => return Err("is not a file".to_owned()),
            Place::Unreadable(why) => return Err(why.clone()),
        };
        filled.map(|_| bytes).map_err(|error| format!("cannot be read ({error})"))
    }
}

/// The items of one folder or archive, as they are found. All that lies in a discarded folder counts as one.
pub struct Inventory {
    items: Vec<Item>,
    room: Room,
    discarded_folders: BTreeSet<String>,
    discarded: usize,
    spool: Option<Arc<Mutex<File>>>,
}

fn discarded_folder(path: &str) -> Option<&str> {
    paths::clutter(path).filter(|start| start.ends_with('/'))
}

pub fn is_discarded(name: &str) -> bool {
    discarded_folder(&name.replace('\\', "/")).is_some()
}

impl Inventory {
    pub fn within(room: Room) -> Self {
        Self { items: Vec::new(), room, discarded_folders: BTreeSet::new(), discarded: 0, spool: None }
    }

    pub fn add(&mut self, item: Item) -> Result<(), String> {
        match discarded_folder(&item.path) {
            None => self.items.push(item),
            Some(folder) if self.discarded_folders.insert(folder.to_owned()) => {
                self.items.push(Item::new(folder, Place::Folder));
            }
            Some(_) => self.discarded += 1,
        }
        check_count(self.items.len(), self.room).and(check_count(self.discarded, DISCARDED_ROOM))
    }

    /// Copies content that cannot be come back to.
    pub fn keep(&mut self, reader: impl Read) -> Result<Place, String> {
        let spool = match &self.spool {
            Some(spool) => spool,
            None => self.spool.insert(Arc::new(Mutex::new(tempfile::tempfile().map_err(no_room)?))),
        };
        let (mut file, most) = (spool.lock().unwrap_or_else(PoisonError::into_inner), self.room.bytes);
        let start = file.stream_position().map_err(no_room)?;
        let length =
            io::copy(&mut reader.take(most.saturating_sub(start) + 1), &mut *file).map_err(|error| {
                match error.kind() {
                    io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                        no_room(error)
                    }
                    _ => damaged(error),
                }
            })?;
        if start + length > most {
            return Err(too_large(self.room));
        }
        Ok(Place::Spool(spool.clone(), start, length))
    }

    pub fn into_items(self) -> Vec<Item> {
        self.items
    }
}

pub fn too_large(room: Room) -> String {
    format!("unpacks to more than the limit of {} MB", room.bytes >> 20)
}

fn no_room(error: io::Error) -> String {
    format!("cannot be unpacked, since {} cannot be written to ({error})", std::env::temp_dir().display())
}

pub fn damaged(error: impl std::fmt::Display) -> String {
    format!("is damaged, or is not an archive ({error})")
}

fn check_count(count: usize, room: Room) -> Result<(), String> {
    (count <= room.entries).then_some(()).ok_or_else(|| format!("has more entries than the limit of {}", room.entries))
}
