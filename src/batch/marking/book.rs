//! Keeps the journal and the sheet in step. Every change goes into the journal first.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use super::edits::SheetAsFound;
use super::entry::{GivenMark, JournalEntry, Matter, Stated, Via};
use super::journal::Journal;
use super::marked::Marked;
use super::sheet::{MarkSheet, RowKey, check_mark, normal};
use super::standing::{MarkState, Standings};
use crate::batch::folder::{Folder, Manifest};
use crate::evidence::PersonsMark;
use crate::text::{self, Problem};

const SHEET: &str = "marks.csv";
/// What the sheet held when the journal last saw it.
const LAST_KNOWN: &str = ".marks-seen";

pub struct MarkBook {
    pub(super) folder: Folder,
    pub manifest: Manifest,
    pub(super) journal: Journal,
    pub(super) sheet: MarkSheet,
    /// The files as they were left. None where they must be read again.
    left: Option<FilesState>,
    /// What was restored or set aside, since these were last taken.
    pub notices: Vec<String>,
}

#[derive(PartialEq)]
struct FilesState {
    sheet: Vec<u8>,
    journal: [Option<(u64, SystemTime)>; 2],
}

/// Changes that are made together, and undone together.
pub(super) struct Act {
    pub time: String,
    marker: String,
    via: Via,
    reason: String,
}

impl Act {
    /// An entry that replaces whatever stands.
    pub fn entry(&self, journal: &Journal, about: Matter, new: Option<Stated>) -> JournalEntry {
        let heads = journal.heads(&about);
        let mut replaces: Vec<String> = heads.iter().map(|head| head.id.clone()).collect();
        replaces.sort();
        JournalEntry {
            id: JournalEntry::id_for(&about, new.as_ref(), &replaces),
            time: self.time.clone(),
            marker: self.marker.clone(),
            via: self.via,
            old: heads.first().and_then(|head| head.new.clone()),
            reason: self.reason.clone(),
            about,
            new,
            replaces,
        }
    }
}

impl MarkBook {
    /// Takes in the sheet's edits, and restores what is missing. A folder that cannot be written is only read.
    pub fn open(folder: &Folder, manifest: &Manifest) -> Result<Self, Problem> {
        let mut book = Self::unread(folder, manifest);
        book.refresh()?;
        Ok(book)
    }

    /// The same, with nothing written.
    pub(super) fn peek(folder: &Folder, manifest: &Manifest) -> Result<Self, Problem> {
        let mut book = Self::unread(folder, manifest);
        book.journal = Journal::read(&Journal::paths(folder.path()))?;
        book.take_in_sheet(&book.bytes_of(SHEET)?)?;
        Ok(book)
    }

    fn unread(folder: &Folder, manifest: &Manifest) -> Self {
        let (journal, sheet) = (Journal::default(), MarkSheet::empty(&folder.path().join(SHEET)));
        Self { folder: folder.clone(), manifest: manifest.clone(), journal, sheet, left: None, notices: Vec::new() }
    }

    pub fn refresh(&mut self) -> Result<(), Problem> {
        match self.wait_for_turn() {
            Ok(_turn) => self.catch_up(),
            Err(_) => Self::peek(&self.folder, &self.manifest).map(|book| *self = book),
        }
    }

    pub fn standings(&self) -> Standings<'_> {
        Standings::of(&self.journal, &self.manifest.rules)
    }

    /// Runs `make` on the latest state, with other writers kept out, and stores what it adds.
    pub(super) fn change<T, E: From<Problem>>(&mut self, make: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let _turn = self.wait_for_turn()?;
        self.catch_up()?;
        let sheet = self.left.take().map(|left| left.sheet).unwrap_or_default();
        let made = make(self)?;
        self.store(sheet, true)?;
        Ok(made)
    }

    pub(super) fn act(&self, via: Via, reason: &str) -> Act {
        let time = jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%S%.6fZ").to_string();
        Act { time, marker: self.folder.marker.clone(), via, reason: reason.to_owned() }
    }

    pub(super) fn add(&mut self, act: &Act, about: Matter, new: Option<Stated>) {
        let entry = act.entry(&self.journal, about, new);
        self.journal.add(entry);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn bytes_of(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let path = self.path(name);
        if path.exists() { text::read_bytes(&path, text::sheet::MOST_BYTES) } else { Ok(Vec::new()) }
    }

    /// Keeps other writers of marks out until the returned file is dropped.
    fn wait_for_turn(&self) -> Result<File, Problem> {
        let file = File::create(self.path(".marks.lock")).and_then(|file| file.lock().map(|()| file));
        file.map_err(|error| Problem::unwritten(self.folder.path(), error))
    }

    fn catch_up(&mut self) -> Result<(), Problem> {
        let found = FilesState { sheet: self.bytes_of(SHEET)?, journal: Journal::stamp(self.folder.path()) };
        if self.left.take_if(|left| *left != found).is_none() && self.left.is_some() {
            return Ok(());
        }
        self.journal = Journal::read(&Journal::paths(self.folder.path()))?;
        self.notices.extend(self.journal.mend()?);
        self.take_in_sheet(&found.sheet)?;
        self.bind_to_first_files();
        let is_known = self.bytes_of(LAST_KNOWN).is_ok_and(|known| known == found.sheet);
        self.store(found.sheet, is_known)
    }

    fn take_in_sheet(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        let found = SheetAsFound::read(
            &self.path(SHEET),
            bytes,
            &self.bytes_of(LAST_KNOWN).unwrap_or_default(),
            &self.manifest,
        )?;
        let (standings, is_first_reading) = (self.standings(), self.journal.entries().is_empty());
        let edits = found.edits(&standings, &self.folder);
        self.check_rows(&found.sheet, &edits.changed, &standings)?;
        let marked = if is_first_reading { Marked::read(&self.folder)? } else { Marked::default() };
        let edited = |key: &RowKey| {
            let given = found.sheet.mark(key).map(|mark| Stated::Mark(self.as_edited(key, mark, &standings, &marked)));
            (Matter::mark(&key.0, &key.1), given)
        };
        let changes: Vec<_> = edits.changed.iter().map(edited).collect();
        let has_marks = standings.marked_from("").next().is_some();
        if let Some(damage) = found.damage.filter(|_| has_marks) {
            self.notices.push(format!(
                "{SHEET} was {damage}, and has been restored from the journal. To take a mark away, empty its points."
            ));
        }
        let cleared: Vec<RowKey> =
            edits.changed.iter().filter(|key| found.sheet.mark(key).is_none()).cloned().collect();
        self.notices.extend(
            listed(&cleared)
                .map(|rows| format!("{SHEET} takes away the marks of {rows}. `tictac history` still has them.")),
        );
        self.notices.extend(listed(&edits.reverted).map(|rows| format!(
            "{SHEET} seems to have been saved from a copy that was open while the desk was used. The desk's marks are kept for {rows}. To take one back, use the desk, or change that row alone."
        )));
        // Nobody knows who gave the marks of a folder that had no journal.
        let act = Act {
            marker: if is_first_reading { String::new() } else { self.folder.marker.clone() },
            ..self.act(Via::Sheet, "")
        };
        changes.into_iter().for_each(|(about, new)| self.add(&act, about, new));
        self.sheet = found.sheet;
        Ok(())
    }

    /// A mark of the rubric's follows the part's worth by itself, and any other must fit it.
    fn check_rows(&self, sheet: &MarkSheet, edited: &[RowKey], standings: &Standings) -> Result<(), Problem> {
        for (key @ (id, part), mark) in sheet.keys().filter_map(|key| Some((key, sheet.mark(key)?))) {
            let (is_edited, checked) =
                (edited.binary_search(key).is_ok(), check_mark(&self.manifest.rules, part, mark));
            let is_typed = || matches!(standings.state(id, part, || None), MarkState::Given { given, .. } if given.items.is_empty());
            match checked {
                Err(cause) if is_edited || is_typed() => return Err(sheet.problem(key, cause)),
                _ if is_edited && !self.knows(id) => {
                    return Err(sheet.problem(key, format!("there is no submission `{id}`; grades.csv lists them")));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn knows(&self, id: &str) -> bool {
        self.manifest.ids.iter().any(|known| known == id) || self.folder.files_of(id).exists()
    }

    /// Words added after the items' own leave the mark with its items.
    fn as_edited(&self, (id, part): &RowKey, mark: &PersonsMark, standings: &Standings, marked: &Marked) -> GivenMark {
        let files = marked.files_of(id, part, mark).or_else(|| self.folder.files_digest(id));
        let typed = GivenMark { shown: mark.clone(), items: Vec::new(), note: String::new(), files };
        let with_items = || {
            let MarkState::Given { given, mark: worth, .. } = standings.state(id, part, || typed.files.clone()) else {
                return None;
            };
            let words = normal(0.0, &standings.rubric(part)?.words(&given.items)).comment;
            let note =
                mark.comment.strip_prefix(&words).filter(|_| !given.items.is_empty() && worth.points == mark.points)?;
            Some(GivenMark { items: given.items.clone(), note: note.trim().to_owned(), ..typed.clone() })
        };
        with_items().unwrap_or(typed)
    }

    /// A mark that was typed before its submission was graded is for the first files that are.
    fn bind_to_first_files(&mut self) {
        let standings = self.standings();
        let bound = |(id, part): (&String, &String)| {
            let MarkState::Given { given, entry, .. } = standings.state(id, part, || None) else { return None };
            let files = given.files.is_none().then(|| self.folder.files_digest(id))??;
            let act =
                Act { marker: entry.marker.clone(), ..self.act(Via::Sheet, "The submission has now been graded.") };
            Some((act, Matter::mark(id, part), GivenMark { files: Some(files), ..given.clone() }))
        };
        let changes: Vec<_> = standings.marked_from("").filter_map(bound).collect();
        changes.into_iter().for_each(|(act, about, given)| self.add(&act, about, Some(Stated::Mark(given))));
    }

    /// `found` is what the sheet's file holds, and `is_known` whether the last known copy holds that too.
    fn store(&mut self, found: Vec<u8>, is_known: bool) -> Result<(), Problem> {
        self.journal.store(self.folder.path())?;
        self.bring_sheet_up_to_date();
        let wanted = self.sheet.to_bytes();
        // A spreadsheet may have the file locked. The marks are safe, and the sheet catches up later.
        let written = if wanted == found { Ok(()) } else { text::write_atomically(&self.path(SHEET), &wanted) };
        let sheet = if written.is_ok() { wanted } else { found.clone() };
        if sheet != found || !is_known {
            // Without this copy, edits are told by the journal alone. An outdated one would mislead.
            text::write_atomically(&self.path(LAST_KNOWN), &sheet)
                .inspect_err(|_| drop(fs::remove_file(self.path(LAST_KNOWN))))?;
        }
        match written {
            Ok(()) => self.left = Some(FilesState { sheet, journal: Journal::stamp(self.folder.path()) }),
            Err(problem) if problem.is_disk_full => return Err(problem),
            Err(problem) => {
                self.notices.push(format!("The journal has every mark, and the sheet is behind: {problem}."))
            }
        }
        Ok(())
    }

    fn bring_sheet_up_to_date(&mut self) {
        let standings = Standings::of(&self.journal, &self.manifest.rules);
        for (id, part) in standings.marked_from("") {
            let (key, shown) =
                ((id.clone(), part.clone()), standings.state(id, part, || self.folder.files_digest(id)).shown());
            if self.sheet.mark(&key) != shown.as_ref() && (self.sheet.has_row(&key) || self.knows(id)) {
                self.sheet.set(&key, shown);
            }
        }
    }
}

fn listed(rows: &[RowKey]) -> Option<String> {
    let names: Vec<String> = rows.iter().map(|(id, part)| format!("{id} ({part})")).collect();
    (!names.is_empty()).then(|| text::some_of(&names))
}
