//! Lists a 7z archive. Its files are packed as one stream, so they are unpacked as they are listed.

use sevenz_rust2::{ArchiveEntry, ArchiveReader, EncoderMethod, Error, Password};

use super::item::{Bytes, DISCARDED_ROOM, Inventory, Item, Place, Room, damaged, is_discarded, too_large};

/// For the header and the dictionary. 7-Zip's strongest preset needs 256 MB.
const MOST_MEMORY_KB: usize = 512 << 10;

pub fn list(bytes: Box<dyn Bytes>, room: Room) -> Result<Vec<Item>, String> {
    let mut archive = ArchiveReader::new_with_memory_limit(bytes, Password::empty(), MOST_MEMORY_KB).map_err(why)?;
    archive.set_thread_count(1);
    let discarded = archive.archive().files.iter().filter(|entry| is_discarded(&entry.name));
    if discarded.map(|entry| entry.size).fold(0, u64::saturating_add) > DISCARDED_ROOM.bytes {
        return Err(too_large(DISCARDED_ROOM));
    }
    let (mut items, mut refusal) = (Inventory::within(room), None);
    let listed = archive.for_each_entries(|entry, content| {
        let place = match entry {
            _ if is_discarded(&entry.name) => Ok(Place::Folder),
            _ if entry.is_directory => items.keep(content).map(|_| Place::Folder),
            _ if is_link(entry) => items.keep(content).map(|_| Place::Link),
            _ => items.keep(content),
        };
        refusal = place.and_then(|place| items.add(Item::new(&entry.name, place))).err();
        // Answering `false` would only skip to the next block.
        refusal.as_ref().map_or(Ok(true), |_| Err(Error::FileNotFound))
    });
    refusal.map_or_else(|| listed.map(|()| items.into_items()).map_err(why), Err)
}

/// On Unix, 7-Zip keeps a file's mode in the upper half of its attributes.
fn is_link(entry: &ArchiveEntry) -> bool {
    entry.has_windows_attributes && entry.windows_attributes >> 16 & 0o170_000 == 0o120_000
}

fn why(error: Error) -> String {
    match error {
        Error::PasswordRequired => "is encrypted".to_owned(),
        Error::UnsupportedCompressionMethod(method) if method == EncoderMethod::AES256_SHA256.name() => {
            "is encrypted".to_owned()
        }
        Error::UnsupportedCompressionMethod(method) => format!("is packed by {method}, which cannot be opened"),
        other => damaged(other),
    }
}
