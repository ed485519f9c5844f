//! What a person has changed in the sheet, as against what damage or an old copy has.

use std::collections::BTreeSet;
use std::path::Path;

use super::entry::{JournalEntry, Matter, Via};
use super::sheet::{MarkSheet, RowKey};
use super::standing::Standings;
use crate::batch::folder::{Folder, Manifest};
use crate::evidence::PersonsMark;
use crate::text::{self, Problem};

pub struct SheetAsFound {
    pub sheet: MarkSheet,
    /// The sheet as the journal last knew it.
    before: Option<MarkSheet>,
    /// What had become of the file, where `sheet` stands in for it.
    pub damage: Option<&'static str>,
}

#[derive(Default)]
pub struct Edits {
    pub changed: Vec<RowKey>,
    /// Rows that an old copy has put back as they were before the desk changed them.
    pub reverted: Vec<RowKey>,
}

impl SheetAsFound {
    /// `last_known` is what the file held when it was last read or written.
    pub fn read(path: &Path, now: &[u8], last_known: &[u8], manifest: &Manifest) -> Result<Self, Problem> {
        let parse = |bytes| MarkSheet::parse(path, bytes, manifest);
        let stand_in = |damage| {
            let sheet = parse(last_known).unwrap_or_else(|_| MarkSheet::empty(path));
            Ok(Self { sheet, before: parse(last_known).ok(), damage: Some(damage) })
        };
        if text::tidy(&String::from_utf8_lossy(now)).is_empty() {
            return stand_in("missing or empty");
        }
        let lost_end = last_known.strip_prefix(now).filter(|end| !end.trim_ascii().is_empty());
        let ends_a_row =
            now.ends_with(b"\n") || lost_end.is_some_and(|end| end.starts_with(b"\r") || end.starts_with(b"\n"));
        let (sheet, before) = (parse(now), parse(last_known).ok());
        let count = |sheet: &MarkSheet| sheet.keys().filter(|key| sheet.mark(key).is_some()).count();
        let has_rows = |sheet: &MarkSheet| sheet.keys().next().is_some();
        match (sheet, lost_end) {
            (Ok(sheet), _) if !has_rows(&sheet) && before.as_ref().is_none_or(has_rows) => stand_in("emptied"),
            // Deleting the last row is an edit.
            (Ok(sheet), Some(_)) if ends_a_row && before.as_ref().map_or(0, count) <= count(&sheet) + 1 => {
                Ok(Self { sheet, before, damage: None })
            }
            (_, Some(_)) if before.is_some() => stand_in("cut short"),
            (sheet, _) => Ok(Self { sheet: sheet?, before, damage: None }),
        }
    }

    pub fn edits(&self, standings: &Standings, folder: &Folder) -> Edits {
        let keys: BTreeSet<&RowKey> = self.sheet.keys().chain(self.before.iter().flat_map(MarkSheet::keys)).collect();
        let is_edited = |key: &&RowKey| {
            let (id, part) = key;
            let (now, is_in_journal) =
                (self.sheet.mark(key), standings.journal.about(&Matter::mark(id, part)).next().is_some());
            let is_touched = match &self.before {
                Some(before) => before.mark(key) != now,
                // With nothing to compare, an empty row may be one that was never filled in.
                None => now.is_some(),
            };
            (is_touched || !is_in_journal)
                && now != standings.state(id, part, || folder.files_digest(id)).shown().as_ref()
        };
        let edited: Vec<RowKey> = keys.into_iter().filter(is_edited).cloned().collect();
        let is_revert = |key: &RowKey| was_before_the_desk(standings, key, self.sheet.mark(key));
        // One row alone was changed on purpose.
        if edited.len() < 2 {
            return Edits { changed: edited, reverted: Vec::new() };
        }
        let (reverted, changed) = edited.into_iter().partition(is_revert);
        Edits { changed, reverted }
    }
}

/// Whether a spreadsheet that had the file open while the desk changed this row would still show this.
fn was_before_the_desk(standings: &Standings, (id, part): &RowKey, shown: Option<&PersonsMark>) -> bool {
    let (mut waiting, mut seen): (Vec<&JournalEntry>, _) =
        (standings.journal.heads(&Matter::mark(id, part)), BTreeSet::new());
    while let Some(entry) = waiting.pop() {
        let is_first = entry.via == Via::Desk && entry.replaces.is_empty();
        if entry.mark().map(|given| &given.shown) == shown || is_first && shown.is_none() {
            return true;
        }
        if entry.via == Via::Desk && seen.insert(&entry.id) {
            waiting.extend(standings.journal.replaced_by(entry));
        }
    }
    false
}
