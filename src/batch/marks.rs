//! `OUT/marks.csv`: the points that a person gave. The file is theirs, so a change leaves the rest of it as it was.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use super::folder::{Folder, Manifest};
use crate::grade::{self, Marks};
use crate::record::{Examination, Origin, PartResult, PersonsMark, Results, Verdict};
use crate::suite::{PartRule, Rules};
use crate::text::sheet::{self, Row, Sheet};
use crate::text::{self, Problem};

const COLUMNS: [&str; 4] = ["submission", "part", "points", "comment"];
/// Stands for every part that awaits a person and has no mark of its own.
const REST: &str = "rest";
const MOST_COMMENT_CHARS: usize = 10_000;

pub struct MarkSheet {
    sheet: Sheet,
    /// Where each of [`COLUMNS`] is.
    columns: [usize; 4],
    /// By submission, then part. A row with no points has no mark yet.
    entries: BTreeMap<String, BTreeMap<String, Entry>>,
}

#[derive(Default)]
struct Entry {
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
        let mut entries: BTreeMap<String, BTreeMap<String, Entry>> = BTreeMap::new();
        for (index, row) in sheet.filled() {
            let refuse = |cause| sheet.problem(row, cause);
            let (id, part) = (id_in(row.verbatim(columns[0]), manifest), row.get(columns[1]).to_lowercase());
            let mark = mark_in(row, columns, sheet.separator).map_err(refuse)?;
            if let Some(mark) = &mark {
                match rule_for(&manifest.rules, &part) {
                    Err(_) if part == REST && mark.points == 0.0 => Ok(()),
                    Err(_) if part == REST => Err(format!("`{REST}` takes only 0; give other points part by part")),
                    rule => rule.and_then(|rule| check_points(rule, mark)),
                }
                .map_err(refuse)?;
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

    /// Like [`Self::of`], with a `rest` row spread over the parts that it stands for.
    pub(super) fn spread(&self, id: &str, examination: &Examination, rules: &Rules) -> Marks {
        let mut marks = self.of(id);
        if let Some(rest) = marks.get(REST).cloned().filter(|_| rules.part(REST).is_none()) {
            let unmarked = grade::score(id, Origin::default(), examination, rules, &marks).parts;
            let waiting = unmarked
                .into_iter()
                .filter(|part| matches!(part.verdict, Verdict::Manual | Verdict::Review) && part.max > 0.0);
            marks.extend(waiting.map(|part| (part.id, rest.clone())));
        }
        marks
    }

    /// Sets or clears one mark, unless somebody has changed it since it was `seen`.
    pub fn save_one(
        folder: &Folder,
        manifest: &Manifest,
        id: &str,
        part: &str,
        seen: Option<&PersonsMark>,
        new: Option<&PersonsMark>,
    ) -> Result<(), MarkError> {
        let rule = rule_for(&manifest.rules, part).map_err(MarkError::Invalid)?;
        if !manifest.ids.iter().any(|known| known == id) {
            return Err(MarkError::Invalid(format!("there is no submission `{id}`")));
        }
        if let Some(mark) = new {
            check_points(rule, mark).map_err(MarkError::Invalid)?;
            if mark.comment.chars().count() > MOST_COMMENT_CHARS {
                return Err(MarkError::Invalid(format!("a comment may have at most {MOST_COMMENT_CHARS} characters")));
            }
            if folder.stored(id)?.is_some_and(|stored| grade::lacks_reason(rule, &stored.examination, mark)) {
                return Err(MarkError::Invalid("this overrides the tool's mark, so it needs a reason".to_owned()));
            }
        }

        let _turn = wait_for_turn(folder)?;
        let mut marks = Self::read_for(folder, manifest)?;
        let entry = marks.entries.get_mut(id).and_then(|parts| parts.remove(part)).unwrap_or_default();
        let inherited = marks.of(id).remove(REST).filter(|rest| seen == Some(rest));
        if entry.mark.as_ref().or(inherited.as_ref()) != seen {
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
        Ok(text::write_atomically(&path(folder), marks.sheet.to_bytes())?)
    }

    /// Gives a folder that has no sheet yet one with an empty row for each part that awaits a person.
    pub fn start(folder: &Folder, results: &Results) -> Result<(), Problem> {
        let _turn = wait_for_turn(folder)?;
        if path(folder).exists() {
            return Ok(());
        }
        let mut sheet = Sheet::new(&path(folder), &COLUMNS);
        for result in &results.submissions {
            let waiting = result.parts.iter().filter(|part| matches!(part.verdict, Verdict::Manual | Verdict::Review));
            let row = |part: &PartResult| Row::of([text::spreadsheet_text(&result.id), part.id.clone()]);
            sheet.rows.extend(waiting.filter(|part| part.max > 0.0).map(row));
        }
        text::write_atomically(&path(folder), sheet.to_bytes())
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
    let exact = |text: &str| text::tidy(&text::plain(text)).trim_start_matches('\'').to_owned();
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

fn rule_for<'a>(rules: &'a Rules, part: &str) -> Result<&'a PartRule, String> {
    rules.part(part).ok_or_else(|| {
        let ids: Vec<&str> = rules.parts.iter().map(|rule| rule.id.as_str()).collect();
        format!("there is no part `{part}`; the parts are {}", ids.join(", "))
    })
}

fn check_points(rule: &PartRule, mark: &PersonsMark) -> Result<(), String> {
    let refusal = || format!("the points of `{}` must be from 0 to {}, not {}", rule.id, rule.points, mark.points);
    (0.0..=rule.points).contains(&mark.points).then_some(()).ok_or_else(refusal)
}
