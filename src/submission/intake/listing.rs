//! Lists a folder or an archive without reading its files. Nothing is ever unpacked under a name that a student chose.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use flate2::read::MultiGzDecoder;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::paths;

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
    /// A stretch of a temporary file, since a tar can be read only from its start.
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

pub fn folder(top: &Path, room: Room) -> Result<Vec<Item>, String> {
    let (mut walk, mut items) = (WalkDir::new(top).sort_by_file_name().into_iter(), Vec::new());
    let relative = |path: &Path| {
        let names: Vec<_> = path.strip_prefix(top).unwrap_or(path).iter().map(|name| name.to_string_lossy()).collect();
        names.join("/")
    };
    while let Some(entry) = walk.next() {
        items.push(match entry {
            Err(error) => {
                let why = format!("cannot be read ({})", error.io_error().map(ToString::to_string).unwrap_or_default());
                match error.path().filter(|path| *path != top) {
                    Some(path) => Item::new(&format!("{}/*", relative(path)), Place::Unreadable(why)),
                    None => return Err(why),
                }
            }
            Ok(entry) if entry.depth() == 0 => continue,
            Ok(entry) if entry.file_type().is_dir() => {
                let item = Item::new(&relative(entry.path()), Place::Folder);
                if paths::clutter(&item.path).is_some() {
                    walk.skip_current_dir();
                }
                item
            }
            Ok(entry) if entry.file_type().is_file() => {
                Item::new(&relative(entry.path()), Place::Disk(entry.into_path()))
            }
            Ok(entry) => Item::new(&relative(entry.path()), Place::Link),
        });
        check_count(items.len(), room)?;
    }
    Ok(items)
}

/// The kind is told by content, since archives are often given the wrong extension.
pub fn archive(name: &str, mut bytes: Box<dyn Bytes>, room: Room) -> Result<Vec<Item>, String> {
    let start = head(&mut bytes).map_err(damaged)?;
    bytes.rewind().map_err(damaged)?;
    if start.starts_with(GZIP) {
        let mut inner = MultiGzDecoder::new(BufReader::new(bytes));
        let start = head(&mut inner).map_err(damaged)?;
        let whole = start.as_slice().chain(inner);
        if is_tar(&start) {
            return tar(whole, room);
        }
        let spool = Arc::new(Mutex::new(tempfile::tempfile().map_err(damaged)?));
        let name = paths::name(name);
        return Ok(vec![Item::new(name.rsplit_once('.').map_or(name, |(stem, _)| stem), keep(whole, &spool, room)?)]);
    }
    match UNSUPPORTED.iter().find(|(magic, _)| start.starts_with(magic)) {
        Some((_, kind)) => Err(format!("is a {kind} archive, and only zip, tar and gzip can be opened")),
        None if is_tar(&start) => tar(bytes, room),
        None => zip(bytes, room),
    }
}

const GZIP: &[u8] = b"\x1f\x8b";
const UNSUPPORTED: [(&[u8], &str); 5] =
    [(b"Rar!", "RAR"), (b"7z\xbc\xaf", "7z"), (b"BZh", "bzip2"), (b"\xfd7zXZ", "xz"), (b"\x28\xb5\x2f\xfd", "zstd")];

pub fn starts_like_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(GZIP) || is_tar(bytes)
}

fn is_tar(start: &[u8]) -> bool {
    start.get(257..262) == Some(b"ustar")
}

fn head(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(512).read_to_end(&mut start).map(|_| start)
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("is damaged, or is not an archive ({error})")
}

fn check_count(count: usize, room: Room) -> Result<(), String> {
    (count <= room.entries).then_some(()).ok_or_else(|| format!("has more entries than the limit of {}", room.entries))
}

fn zip(bytes: Box<dyn Bytes>, room: Room) -> Result<Vec<Item>, String> {
    let archive = ZipArchive::new(bytes).map_err(damaged)?;
    check_count(archive.len(), room)?;
    if archive.has_duplicate_names() {
        return Err("holds two files of one name, and either may be the one that was meant".to_owned());
    }
    let (directory, shared) = (archive.metadata(), Arc::new(Mutex::new(archive)));
    let item = |index| {
        let entry = directory.entry(index).map_err(damaged)?;
        // Many tools write UTF-8 names without saying so.
        let name = std::str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name()).map_err(damaged)?;
        let place = if entry.is_symlink() {
            Place::Link
        } else if entry.encrypted() {
            Place::Unreadable("is encrypted".to_owned())
        } else {
            Place::Zip(shared.clone(), index)
        };
        Ok(Item::new(&name, place))
    };
    (0..directory.len()).map(item).collect()
}

fn tar(reader: impl Read, room: Room) -> Result<Vec<Item>, String> {
    let spool = Arc::new(Mutex::new(tempfile::tempfile().map_err(damaged)?));
    // Bounds the headers too, which the tar reader holds in memory.
    let mut archive = tar::Archive::new(reader.take(room.bytes + 2048 * room.entries as u64));
    let mut items = Vec::new();
    for entry in archive.entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let (name, kind) = (crate::text::decode(&entry.path_bytes()).0, entry.header().entry_type());
        let place = match kind {
            tar::EntryType::XGlobalHeader => continue,
            tar::EntryType::Directory => Place::Folder,
            tar::EntryType::Regular | tar::EntryType::Continuous => {
                let size = entry.size();
                match keep(entry, &spool, room)? {
                    Place::Spool(_, _, length) if length < size => return Err(damaged("it is cut short")),
                    place => place,
                }
            }
            _ => Place::Link,
        };
        items.push(Item::new(&name, place));
        check_count(items.len(), room)?;
    }
    // A gzip's checksum is at its very end.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(damaged)?;
    Ok(items)
}

fn keep(reader: impl Read, spool: &Arc<Mutex<File>>, room: Room) -> Result<Place, String> {
    let mut file = spool.lock().unwrap_or_else(PoisonError::into_inner);
    let start = file.stream_position().map_err(damaged)?;
    let length = io::copy(&mut reader.take(room.bytes - start + 1), &mut *file).map_err(damaged)?;
    if start + length > room.bytes {
        return Err(format!("unpacks to more than the limit of {} MB", room.bytes >> 20));
    }
    Ok(Place::Spool(spool.clone(), start, length))
}
