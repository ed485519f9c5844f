//! `OUT/journal.jsonl`, and its twin. Each line carries its own checksum, so either file mends the other.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::entry::{JournalEntry, Matter, digest};
use crate::text::{self, Problem};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;
const SUM: &str = ",\"sum\":\"";

#[derive(Default)]
pub struct Journal {
    entries: Vec<JournalEntry>,
    /// Each entry as it is stored, which a merge passes on unchanged.
    lines: Vec<String>,
    sums: HashSet<String>,
    by_matter: BTreeMap<Matter, Vec<usize>>,
    /// How many of the entries are in the files.
    stored: usize,
    /// The files that lack an entry, or hold something else.
    unsound: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Stamped<'a> {
    version: u32,
    #[serde(flatten)]
    entry: &'a JournalEntry,
}

impl Journal {
    pub const FILES: [&str; 2] = ["journal.jsonl", "journal-copy.jsonl"];

    pub fn paths(folder: &Path) -> [PathBuf; 2] {
        Self::FILES.map(|name| folder.join(name))
    }

    /// All that is whole in any of these files.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Problem> {
        let read = |path: &PathBuf| if path.exists() { text::read_bytes(path, MOST_BYTES) } else { Ok(Vec::new()) };
        let (contents, mut journal) = (paths.iter().map(read).collect::<Result<Vec<_>, _>>()?, Self::default());
        for (index, (path, content)) in paths.iter().zip(&contents).enumerate() {
            if !contents[..index].contains(content) {
                let text = String::from_utf8_lossy(content);
                text.lines().try_for_each(|line| journal.take_line(line)).map_err(|problem| problem.of_file(path))?;
            }
        }
        let whole = journal.text_from(0);
        let unsound = paths.iter().zip(&contents).filter(|(_, content)| *content != whole.as_bytes());
        Ok(Self { stored: journal.entries.len(), unsound: unsound.map(|(path, _)| path.clone()).collect(), ..journal })
    }

    /// A damaged line is passed over.
    fn take_line(&mut self, line: &str) -> Result<(), Problem> {
        #[derive(Deserialize)]
        struct LineVersion {
            version: u32,
        }
        let line = line.trim_start_matches('\u{FEFF}').trim();
        let Some((body, sum)) = line.strip_suffix("\"}").and_then(|line| line.rsplit_once(SUM)) else { return Ok(()) };
        if self.sums.contains(sum) || digest(body) != sum {
            return Ok(());
        }
        let unread = |error: serde_json::Error| Problem::new(format!("an entry is of a later tictac ({error})"));
        match serde_json::from_str::<LineVersion>(line).map_err(unread)?.version {
            VERSION => self.insert(serde_json::from_str(line).map_err(unread)?, line.to_owned(), sum.to_owned()),
            other => return Err(Problem::other_version(other, VERSION)),
        }
        Ok(())
    }

    fn insert(&mut self, entry: JournalEntry, line: String, sum: String) {
        if self.sums.insert(sum) {
            self.by_matter.entry(entry.about.clone()).or_default().push(self.entries.len());
            self.entries.push(entry);
            self.lines.push(line);
        }
    }

    pub fn add(&mut self, entry: JournalEntry) {
        let json = serde_json::to_string(&Stamped { version: VERSION, entry: &entry }).unwrap_or_default();
        let body = json.strip_suffix('}').unwrap_or_default();
        let sum = digest(body);
        self.insert(entry, format!("{body}{SUM}{sum}\"}}"), sum);
    }

    /// Gives how many entries were new.
    pub fn absorb(&mut self, other: &Self) -> Result<usize, Problem> {
        let before = self.entries.len();
        for (index, line) in other.lines.iter().enumerate() {
            // An edit of the other's sheet that it has not stored gets a new time whenever it is read.
            let entry = &other.entries[index];
            if index < other.stored || self.about(&entry.about).all(|known| known.id != entry.id) {
                self.take_line(line)?;
            }
        }
        Ok(self.entries.len() - before)
    }

    fn text_from(&self, first: usize) -> String {
        self.lines[first..].iter().flat_map(|line| [line, "\n"]).collect()
    }

    /// Writes each unsound file again, and keeps what it held beside it. Gives a notice for each.
    pub fn mend(&mut self) -> Result<Vec<String>, Problem> {
        let (whole, is_alone) = (self.text_from(0), self.unsound.len() < Self::FILES.len());
        let mend_one = |path: PathBuf| {
            let held = text::read_bytes(&path, MOST_BYTES).unwrap_or_default();
            if !whole.as_bytes().starts_with(&held) {
                let name = format!("damaged-{}", digest(&String::from_utf8_lossy(&held)));
                text::write_atomically(&path.with_extension(name), &held)?;
            }
            text::write_atomically(&path, &whole)?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Ok(match is_alone {
                true => format!("{name} was missing, damaged or behind, and has been restored from its twin."),
                false => format!(
                    "{name} and its twin were both damaged, and what was whole in either is kept. Check `tictac history`."
                ),
            })
        };
        std::mem::take(&mut self.unsound).into_iter().map(mend_one).collect()
    }

    /// Appends the new entries to both files, and waits for the disk.
    pub fn store(&mut self, folder: &Path) -> Result<(), Problem> {
        let new = self.text_from(self.stored);
        for path in Self::paths(folder).iter().filter(|_| !new.is_empty()) {
            let file = File::options().create(true).append(true).open(path);
            let written = file.and_then(|mut file| file.write_all(new.as_bytes()).and_then(|()| file.sync_data()));
            written.map_err(|error| Problem::unwritten(path, error))?;
        }
        self.stored = self.entries.len();
        Ok(())
    }

    /// Changes whenever either file does.
    pub fn stamp(folder: &Path) -> [Option<(u64, std::time::SystemTime)>; 2] {
        Self::paths(folder)
            .map(|path| fs::metadata(path).ok().and_then(|found| Some((found.len(), found.modified().ok()?))))
    }

    pub fn entries(&self) -> &[JournalEntry] {
        &self.entries
    }

    pub fn matters_from(&self, first: Matter) -> impl Iterator<Item = &Matter> {
        self.by_matter.range(first..).map(|(matter, _)| matter)
    }

    pub fn about<'a>(&'a self, matter: &Matter) -> impl Iterator<Item = &'a JournalEntry> + Clone + use<'a> {
        self.by_matter.get(matter).map_or(&[][..], Vec::as_slice).iter().map(|&index| &self.entries[index])
    }

    /// The entries that nothing has replaced, the earliest first. There are several after changes on separate copies.
    pub fn heads(&self, matter: &Matter) -> Vec<&JournalEntry> {
        let all = self.about(matter);
        let replaced: HashSet<&String> = all.clone().flat_map(|entry| &entry.replaces).collect();
        let (mut heads, mut ids) = (Vec::from_iter(all.filter(|entry| !replaced.contains(&entry.id))), HashSet::new());
        heads.sort_by_key(|entry| (&entry.time, &entry.marker, &entry.id));
        heads.retain(|entry| ids.insert(&entry.id));
        heads
    }

    pub fn replaced_by(&self, entry: &JournalEntry) -> Vec<&JournalEntry> {
        entry.replaces.iter().filter_map(|id| self.about(&entry.about).find(|earlier| earlier.id == *id)).collect()
    }
}
