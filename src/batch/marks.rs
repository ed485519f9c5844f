//! `OUT/marks.csv`: the points that a person gave. The file is theirs, so a change leaves the rest of it as it was.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use super::folder::{Folder, Manifest};
use super::marked::Marked;
use crate::evidence::{PersonsMark, Results, Verdict};
use crate::grade::{self, ADJUSTMENT, Marks, REST};
use crate::suite::{PartRule, Rules};
use crate::text::sheet::{self, Row, Sheet};
use crate::text::{self, Problem};

const COLUMNS: [&str; 4] = ["submission", "part", "points", "comment"];
const MOST_COMMENT_CHARS: usize = 10_000;

pub struct MarkSheet {
    sheet: Sheet,
    /// Where each of [`COLUMNS`] is.
    columns: [usize; 4],
    /// By submission, then part. A row with no points has no mark yet.
    entries: BTreeMap<String, BTreeMap<String, MarkRows>>,
}

#[derive(Default)]
struct MarkRows {
    rows: Vec<usize>,
    mark: Option<PersonsMark>,
}

#[derive(Debug, thiserror::Error)]
pub enum MarkError {
    /// What the file holds now.
    #[error("this mark has been changed since it was shown")]
    Conflict(Option<PersonsMark>),
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    File(#[from] Problem),
}

/// To be called before a run replaces any submission's files. `manifest` is the new run's.
pub fn remember_marked_files(folder: &Folder, manifest: &Manifest) -> Result<(), Problem> {
    let sheet = MarkSheet::read_for(folder, manifest)?;
    Marked::remember(folder, &manifest.ids, |id| sheet.of(id))
}

impl MarkSheet {
    pub(super) fn read_for(folder: &Folder, manifest: &Manifest) -> Result<Self, Problem> {
        let path = path(folder);
        let mut sheet = if path.metadata().is_ok_and(|found| found.len() > 0) {
            let is_header = |row: &Row| COLUMNS[..3].iter().all(|name| row.column(&[name]).is_some());
            Sheet::read(&path, "the columns submission, part, points and comment", is_header)?
        } else {
            Sheet::new(&path, &COLUMNS)
        };
        if sheet.header.column(&["comment", "comments", "reason"]).is_none() {
            sheet.header.set(sheet.header.width(), "comment".to_owned());
        }
        let columns = COLUMNS.map(|name| sheet.header.column(&[name, "comments", "reason"]).unwrap_or_default());
        let mut entries: BTreeMap<String, BTreeMap<String, MarkRows>> = BTreeMap::new();
        for (index, row) in sheet.filled() {
            let refuse = |cause| sheet.problem(row, cause);
            let (id, part) = (id_in(row.verbatim(columns[0]), manifest), row.get(columns[1]).to_lowercase());
            let mark = mark_in(row, columns, sheet.separator).map_err(refuse)?;
            if let Some(mark) = &mark {
                check_mark(&manifest.rules, &part, mark).map_err(refuse)?;
                if !manifest.ids.contains(&id) && !folder.files_of(&id).exists() {
                    return Err(refuse(format!("there is no submission `{id}`; grades.csv lists them")));
                }
            }
            let entry = entries.entry(id).or_default().entry(part).or_default();
            if mark.is_some() && entry.mark.is_some() && entry.mark != mark {
                return Err(refuse("an earlier row gives this part another mark; keep one of them".to_owned()));
            }
            entry.rows.push(index);
            entry.mark = mark.or(entry.mark.take());
        }
        Ok(Self { sheet, columns, entries })
    }

    pub fn of(&self, id: &str) -> Marks {
        let parts = self.entries.get(id).into_iter().flatten();
        parts.filter_map(|(part, entry)| Some((part.clone(), entry.mark.clone()?))).collect()
    }

    /// A notice for each part that has marks, and is worth something else under the new rules.
    pub fn rescaled(folder: &Folder, old: &Manifest, new: &Rules) -> Vec<String> {
        let Ok(sheet) = Self::read_for(folder, old) else { return Vec::new() };
        let notice = |rule: &PartRule| {
            let (id, was) =
                (&rule.id, old.rules.part(&rule.id).map(|old| old.points).filter(|&was| was != rule.points)?);
            let count = old
                .ids
                .iter()
                .filter(|submission| sheet.of(submission).get(id).is_some_and(|mark| mark.points > 0.0))
                .count();
            let marks = text::counted(count, "mark");
            (count > 0).then(|| {
                format!(
                    "`{id}` went from {was} to {} points, and marks.csv was not scaled: check its {marks}.",
                    rule.points
                )
            })
        };
        new.parts.iter().filter_map(notice).collect()
    }

    /// Sets or clears one mark, unless somebody has changed it since it was `seen`. A mark that is set is for the files
    /// as they are now.
    pub fn save_one(
        folder: &Folder,
        manifest: &Manifest,
        id: &str,
        part: &str,
        seen: Option<&PersonsMark>,
        new: Option<&PersonsMark>,
    ) -> Result<(), MarkError> {
        if !manifest.ids.iter().any(|known| known == id) {
            return Err(MarkError::Invalid(format!("there is no submission `{id}`")));
        }
        if let Some(mark) = new {
            check_mark(&manifest.rules, part, mark).map_err(MarkError::Invalid)?;
            if mark.comment.chars().count() > MOST_COMMENT_CHARS {
                return Err(MarkError::Invalid(format!("a comment may have at most {MOST_COMMENT_CHARS} characters")));
            }
            let judged = manifest.rules.part(part).zip(folder.stored(id)?);
            if judged.is_some_and(|(rule, stored)| grade::lacks_reason(rule, &stored.examination, mark)) {
                return Err(MarkError::Invalid("this overrides the tool's mark, so it needs a reason".to_owned()));
            }
        }

        let _turn = wait_for_turn(folder)?;
        let mut marks = Self::read_for(folder, manifest)?;
        let entry = marks.entries.get_mut(id).and_then(|parts| parts.remove(part)).unwrap_or_default();
        let inherited = marks.of(id).remove(REST).filter(|rest| seen == Some(rest));
        if entry.mark.as_ref().or(inherited.as_ref()) != seen && part != REST {
            return Err(MarkError::Conflict(entry.mark));
        }
        let [_, _, points_at, comment_at] = marks.columns;
        let has_comma = marks.sheet.has_decimal_comma(&[points_at]);
        let points = new.map(|mark| sheet::decimal(grade::rounded(mark.points), has_comma)).unwrap_or_default();
        let comment = new.map(|mark| text::spreadsheet_text(mark.comment.trim())).unwrap_or_default();
        // The apostrophe keeps a comment that is a bare number from being taken for the points' decimals.
        let comment = if is_digits(&comment) { format!("'{comment}") } else { comment };
        for index in if entry.rows.is_empty() { vec![marks.add_row(id, part)] } else { entry.rows } {
            marks.sheet.rows[index].set(points_at, points.clone());
            marks.sheet.rows[index].set(comment_at, comment.clone());
        }
        text::write_atomically(&path(folder), marks.sheet.to_bytes())?;
        Ok(Marked::confirm(folder, id, part)?)
    }

    /// Adds an empty row for each part that awaits a person and has none, so that the sheet shows all that is left to do.
    pub fn add_waiting(folder: &Folder, manifest: &Manifest, results: &Results) -> Result<(), Problem> {
        let _turn = wait_for_turn(folder)?;
        let mut marks = Self::read_for(folder, manifest)?;
        let before = marks.sheet.rows.len();
        for result in results.submissions.iter().filter(|result| !result.origin.superseded) {
            for part in result.parts.iter().filter(|part| part.holds_up_the_score() && part.verdict != Verdict::Error) {
                if !marks.entries.get(&result.id).is_some_and(|parts| parts.contains_key(&part.id)) {
                    marks.add_row(&result.id, &part.id);
                }
            }
        }
        if marks.sheet.rows.len() == before && path(folder).exists() {
            return Ok(());
        }
        text::write_atomically(&path(folder), marks.sheet.to_bytes())
    }

    fn add_row(&mut self, id: &str, part: &str) -> usize {
        let mut row = Row::default();
        row.set(self.columns[0], text::spreadsheet_text(id));
        row.set(self.columns[1], part.to_owned());
        self.sheet.rows.push(row);
        self.sheet.rows.len() - 1
    }
}

fn path(folder: &Folder) -> PathBuf {
    folder.path().join("marks.csv")
}

/// Keeps other writers of marks out until the returned file is dropped.
fn wait_for_turn(folder: &Folder) -> Result<File, Problem> {
    let file = File::create(folder.path().join(".marks.lock")).and_then(|file| file.lock().map(|()| file));
    file.map_err(|error| Problem::in_file(folder.path(), format!("cannot be written: {error}")))
}

/// The submission that a cell names, though a spreadsheet may have changed its case or dropped its leading zeros.
fn id_in(cell: &str, manifest: &Manifest) -> String {
    if manifest.ids.iter().any(|id| id == cell) {
        return cell.to_owned();
    }
    let exact = |text: &str| text::tidy(&text::spreadsheet_text(text)).trim_start_matches('\'').to_owned();
    let loose = |text: &str| sheet::key(&exact(text));
    let only = |form: &dyn Fn(&str) -> String| {
        let wanted = form(cell);
        let mut alike = manifest.ids.iter().filter(|id| form(id) == wanted);
        alike.next().filter(|_| alike.next().is_none()).cloned()
    };
    only(&exact).or_else(|| only(&loose)).unwrap_or_else(|| exact(cell))
}

fn mark_in(row: &Row, [_, _, points_at, comment_at]: [usize; 4], separator: u8) -> Result<Option<PersonsMark>, String> {
    let (cell, comment) = (row.get(points_at), row.verbatim(comment_at).trim().replace("\r\n", "\n"));
    if cell.is_empty() {
        return Ok(None);
    }
    let points = sheet::number(&cell).ok_or_else(|| format!("the points must be a number, not `{cell}`"))?;
    if separator == b',' && comment_at == points_at + 1 && is_digits(&cell) && is_digits(&comment) {
        return Err(format!(
            "`{cell},{comment}` could be one number or two cells; write {cell}.{comment}, or a comment"
        ));
    }
    let unguarded =
        comment.strip_prefix('\'').filter(|rest| text::spreadsheet_text(rest) == comment || is_digits(rest));
    Ok(Some(PersonsMark { points, comment: unguarded.unwrap_or(&comment).to_owned() }))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_digit())
}

fn check_mark(rules: &Rules, part: &str, mark: &PersonsMark) -> Result<(), String> {
    let (least, most) = match (rules.part(part), part) {
        (Some(rule), _) => (0.0, rule.points),
        (None, REST) if mark.points == 0.0 => return Ok(()),
        (None, REST) => return Err(format!("`{REST}` takes only 0; give other points part by part")),
        (None, ADJUSTMENT) if mark.comment.trim().is_empty() => {
            return Err(format!("an `{ADJUSTMENT}` needs its reason as the comment"));
        }
        (None, ADJUSTMENT) => {
            let all: f64 = rules.parts.iter().map(|rule| rule.points).sum();
            (-all, all)
        }
        (None, _) => {
            let ids: Vec<&str> = rules.parts.iter().map(|rule| rule.id.as_str()).chain([REST, ADJUSTMENT]).collect();
            return Err(format!("there is no part `{part}`; the parts are {}", ids.join(", ")));
        }
    };
    let refusal = || format!("the points of `{part}` must be from {least} to {most}, not {}", mark.points);
    (least..=most).contains(&mark.points).then_some(()).ok_or_else(refusal)
}
