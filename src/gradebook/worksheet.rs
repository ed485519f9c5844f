//! Moodle's grading worksheet. Its headings are translated, and their order is the same in every language.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::sheet::{Row, Sheet, squeezed};

const DRAFT: [&str; 7] = ["draft", "entwurf", "rascunho", "borrador", "brouillon", "bozza", "concept"];

/// The columns headed like "Last modified (grade)".
fn of_times(header: &Row) -> Vec<usize> {
    let is_qualified = |cell: String| cell.strip_suffix(')').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
    (3..header.width()).filter(|&column| is_qualified(header.get(column))).collect()
}

pub fn has_its_header(header: &Row) -> bool {
    header.width() > 4 && !of_times(header).is_empty()
}

/// A row or two that a person added, such as a total, do not make it another kind of sheet.
pub fn is_one(sheet: &Sheet) -> bool {
    let participants = sheet.filled().filter(|(_, row)| participant(row).is_some()).count();
    (sheet.header.column(&["identifier"]).is_some() || has_its_header(&sheet.header))
        && participants * 2 >= sheet.filled().count()
}

/// The number in "Participant 583920".
pub fn participant(row: &Row) -> Option<String> {
    static PARTICIPANT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\D+(\d+)$").expect("a valid pattern"));
    PARTICIPANT.captures(&row.get(0)).map(|found| found[1].to_owned())
}

/// The time of the submission comes before that of the grade.
pub fn submitted_column(header: &Row) -> Option<usize> {
    of_times(header).into_iter().rev().nth(1)
}

pub fn comments_column(header: &Row) -> Option<usize> {
    let after_the_times = || Some(of_times(header).last()? + 1).filter(|&column| column + 1 == header.width());
    header.column(&["feedback comments"]).or_else(after_the_times)
}

pub fn status_column(header: &Row) -> Option<usize> {
    header.column(&["status", "estado", "statut", "stato"])
}

pub fn is_draft(status: &str) -> bool {
    DRAFT.iter().any(|word| squeezed(status).starts_with(word))
}

/// An extension is the only part of a status that has a date.
pub fn extension(status: &str) -> Option<String> {
    static DATED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\D: *(.*\b20\d\d\b.*)$").expect("a valid pattern"));
    status.split(" - ").find_map(|piece| Some(DATED.captures(piece)?[1].trim().to_owned()))
}
