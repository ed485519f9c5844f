//! `OUT/marks.csv`. The file is its editors', so a change leaves the rest of it as it was.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::batch::folder::Manifest;
use crate::evidence::PersonsMark;
use crate::grade::{self, ADJUSTMENT, REST};
use crate::suite::Rules;
use crate::text::sheet::{self, Row, Sheet};
use crate::text::{self, Problem};

const COLUMNS: [&str; 4] = ["submission", "part", "points", "comment"];

/// A submission's id, and a part.
pub type RowKey = (String, String);

pub struct MarkSheet {
    sheet: Sheet,
    /// Where each of [`COLUMNS`] is.
    columns: [usize; 4],
    /// A row with no points has no mark yet.
    entries: BTreeMap<RowKey, MarkRows>,
    has_comma: bool,
}

#[derive(Default)]
struct MarkRows {
    rows: Vec<usize>,
    mark: Option<PersonsMark>,
}

impl MarkSheet {
    pub fn empty(path: &Path) -> Self {
        Self { sheet: Sheet::new(path, &COLUMNS), columns: [0, 1, 2, 3], entries: BTreeMap::new(), has_comma: false }
    }

    pub fn parse(path: &Path, bytes: &[u8], manifest: &Manifest) -> Result<Self, Problem> {
        let is_header = |row: &Row| COLUMNS[..3].iter().all(|name| row.column(&[name]).is_some());
        let wanted = "the columns submission, part, points and comment. If it is damaged, delete it, and the journal restores it";
        let mut sheet = Sheet::parse(path, bytes, wanted, is_header)?;
        if sheet.header.column(&["comment", "comments", "reason"]).is_none() {
            sheet.header.set(sheet.header.width(), "comment".to_owned());
        }
        let columns = COLUMNS.map(|name| sheet.header.column(&[name, "comments", "reason"]).unwrap_or_default());
        let (ids, mut entries) =
            (BTreeSet::from_iter(manifest.ids.iter().map(String::as_str)), BTreeMap::<_, MarkRows>::new());
        for (index, row) in sheet.filled() {
            let mark = mark_in(row, columns, sheet.separator).map_err(|cause| sheet.problem(row, cause))?;
            let entry =
                entries.entry((id_in(row.verbatim(columns[0]), &ids), row.get(columns[1]).to_lowercase())).or_default();
            if mark.is_some() && entry.mark.is_some() && entry.mark != mark {
                return Err(sheet.problem(row, "an earlier row gives this part another mark; keep one of them"));
            }
            entry.rows.push(index);
            entry.mark = mark.or(entry.mark.take());
        }
        Ok(Self { has_comma: sheet.has_decimal_comma(&[columns[2]]), sheet, columns, entries })
    }

    pub fn keys(&self) -> impl Iterator<Item = &RowKey> {
        self.entries.keys()
    }

    pub fn has_row(&self, key: &RowKey) -> bool {
        self.entries.contains_key(key)
    }

    pub fn mark(&self, key: &RowKey) -> Option<&PersonsMark> {
        self.entries.get(key)?.mark.as_ref()
    }

    /// Points at the row that holds this key's mark.
    pub fn problem(&self, key: &RowKey, cause: String) -> Problem {
        let mut rows = self.entries.get(key).into_iter().flat_map(|entry| &entry.rows).map(|&at| &self.sheet.rows[at]);
        self.sheet.problem(rows.find(|row| !row.get(self.columns[2]).is_empty()).unwrap_or(&self.sheet.header), cause)
    }

    /// Adds the row if there is none.
    pub fn set(&mut self, key: &RowKey, mark: Option<PersonsMark>) {
        let ([id_at, part_at, points_at, comment_at], entry) =
            (self.columns, self.entries.entry(key.clone()).or_default());
        if entry.rows.is_empty() {
            let mut row = Row::default();
            row.set(id_at, text::spreadsheet_text(&key.0));
            row.set(part_at, key.1.clone());
            entry.rows.push(self.sheet.rows.len());
            self.sheet.rows.push(row);
        }
        let points = mark.as_ref().map(|mark| sheet::decimal(mark.points, self.has_comma)).unwrap_or_default();
        let comment = mark.as_ref().map(|mark| text::spreadsheet_text(&mark.comment)).unwrap_or_default();
        // The apostrophe keeps a comment that is a bare number from being taken for the points' decimals.
        let comment = if is_digits(&comment) { format!("'{comment}") } else { comment };
        for &index in &entry.rows {
            self.sheet.rows[index].set(points_at, points.clone());
            self.sheet.rows[index].set(comment_at, comment.clone());
        }
        entry.mark = mark;
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.sheet.to_bytes()
    }
}

/// A mark in the form that comes back unchanged from the sheet.
pub fn normal(points: f64, comment: &str) -> PersonsMark {
    let comment = text::spreadsheet_text(comment.trim());
    let unguarded =
        comment.strip_prefix('\'').filter(|rest| text::spreadsheet_text(rest) == comment || is_digits(rest));
    PersonsMark { points: grade::rounded(points), comment: unguarded.unwrap_or(&comment).trim().to_owned() }
}

/// The submission that a cell names, though a spreadsheet may have changed its case or dropped its leading zeros.
fn id_in(cell: &str, ids: &BTreeSet<&str>) -> String {
    if ids.contains(cell) {
        return cell.to_owned();
    }
    let exact = |text: &str| text::tidy(&text::spreadsheet_text(text)).trim_start_matches('\'').to_owned();
    let loose = |text: &str| sheet::key(&exact(text));
    let only = |form: &dyn Fn(&str) -> String| {
        let wanted = form(cell);
        let mut alike = ids.iter().filter(|id| form(id) == wanted);
        alike.next().filter(|_| alike.next().is_none()).map(|&id| id.to_owned())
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
    Ok(Some(normal(points, &comment)))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_digit())
}

pub fn check_mark(rules: &Rules, part: &str, mark: &PersonsMark) -> Result<(), String> {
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
