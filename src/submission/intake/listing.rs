//! Lists a folder or an archive without reading its files. Nothing is ever unpacked under a name that a student chose.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex};

use flate2::read::MultiGzDecoder;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::item::{Bytes, DISCARDED_ROOM, Inventory, Item, Place, Room, damaged, is_discarded, too_large};
use super::{paths, seven_zip};

pub fn folder(top: &Path, room: Room) -> Result<Vec<Item>, String> {
    let (mut walk, mut items) = (WalkDir::new(top).sort_by_file_name().into_iter(), Inventory::within(room));
    let relative = |path: &Path| {
        let names: Vec<_> = path.strip_prefix(top).unwrap_or(path).iter().map(|name| name.to_string_lossy()).collect();
        names.join("/")
    };
    while let Some(entry) = walk.next() {
        items.add(match entry {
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
        })?;
    }
    Ok(items.into_items())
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
        let (name, place) = (paths::name(name), Inventory::within(room).keep(whole)?);
        return Ok(vec![Item::new(name.rsplit_once('.').map_or(name, |(stem, _)| stem), place)]);
    }
    match UNSUPPORTED.iter().find(|(magic, _)| start.starts_with(magic)) {
        Some((_, kind)) => Err(format!("is a {kind} archive, and only zip, 7z, tar and gzip can be opened")),
        None if start.starts_with(SEVEN_ZIP) => seven_zip::list(bytes, room),
        None if is_tar(&start) => tar(bytes, room),
        None => zip(bytes, room),
    }
}

/// What one entry of a tar may take beside its content.
const HEADER_BYTES: u64 = 2048;
const GZIP: &[u8] = b"\x1f\x8b";
const SEVEN_ZIP: &[u8] = b"7z\xbc\xaf";
const UNSUPPORTED: [(&[u8], &str); 4] =
    [(b"Rar!", "RAR"), (b"BZh", "bzip2"), (b"\xfd7zXZ", "xz"), (b"\x28\xb5\x2f\xfd", "zstd")];

pub fn starts_like_archive(bytes: &[u8]) -> bool {
    [b"PK\x03\x04", GZIP, SEVEN_ZIP].iter().any(|magic| bytes.starts_with(magic)) || is_tar(bytes)
}

fn is_tar(start: &[u8]) -> bool {
    start.get(257..262) == Some(b"ustar")
}

fn head(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(512).read_to_end(&mut start).map(|_| start)
}

fn zip(bytes: Box<dyn Bytes>, room: Room) -> Result<Vec<Item>, String> {
    let archive = ZipArchive::new(bytes).map_err(damaged)?;
    if archive.has_duplicate_names() {
        return Err("holds two files of one name, and either may be the one that was meant".to_owned());
    }
    let (directory, shared) = (archive.metadata(), Arc::new(Mutex::new(archive)));
    let entries = || (0..directory.len()).filter_map(|index| directory.entry(index).ok());
    let names = entries().map(|entry| entry.name_raw().to_vec()).collect::<Vec<_>>().join(&b'\n');
    // Windows writes names in its console's code page. The zip format's own is the western one, where a letter
    // outside ASCII stands here and there. Whole words of them are another script.
    let has_another_script = names.windows(4).any(|run| !run.iter().any(u8::is_ascii));
    let encoding = crate::text::decode(&names).1;
    let item = |index| {
        let entry = directory.entry(index).map_err(damaged)?;
        let name = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.into(),
            Err(_) if has_another_script => encoding.decode(entry.name_raw()).0,
            Err(_) => entry.name().map_err(damaged)?,
        };
        let place = if entry.is_symlink() {
            Place::Link
        } else if entry.encrypted() {
            Place::Unreadable("is encrypted".to_owned())
        } else {
            Place::Zip(shared.clone(), index)
        };
        Ok::<_, String>(Item::new(&name, place))
    };
    let mut items = Inventory::within(room);
    (0..directory.len()).try_for_each(|index| items.add(item(index)?))?;
    Ok(items.into_items())
}

fn tar(reader: impl Read, room: Room) -> Result<Vec<Item>, String> {
    // Bounds the headers too, which the tar reader holds in memory. Only a discarded file earns more room, its own.
    let allowance = Cell::new(room.bytes + HEADER_BYTES * room.entries as u64);
    let mut archive = tar::Archive::new(Rationed { reader, allowance: &allowance });
    let (mut items, mut discarded) = (Inventory::within(room), 0);
    for entry in archive.entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let (name, size) = (crate::text::decode(&entry.path_bytes()).0, entry.size());
        let place = match entry.header().entry_type() {
            tar::EntryType::XGlobalHeader => continue,
            _ if is_discarded(&name) => {
                discarded = size.saturating_add(discarded);
                if discarded > DISCARDED_ROOM.bytes {
                    return Err(too_large(DISCARDED_ROOM));
                }
                allowance.set(allowance.get() + size + HEADER_BYTES);
                Place::Folder
            }
            tar::EntryType::Directory => Place::Folder,
            tar::EntryType::Regular | tar::EntryType::Continuous => match items.keep(entry)? {
                Place::Spool(_, _, length) if length < size => return Err(damaged("it is cut short")),
                place => place,
            },
            _ => Place::Link,
        };
        items.add(Item::new(&name, place))?;
    }
    // A gzip's checksum is at its very end.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(damaged)?;
    Ok(items.into_items())
}

/// A reader that ends with its allowance.
struct Rationed<'a, R> {
    reader: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.by_ref().take(self.allowance.get()).read(buffer)?;
        self.allowance.set(self.allowance.get() - count as u64);
        Ok(count)
    }
}
