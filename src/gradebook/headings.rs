//! The headings by which a roster's columns are known.

use std::str::FromStr;

use crate::text::sheet::{Row, Sheet, squeezed};

pub const NAME: &[&str] = &["full name", "student", "student name", "name"];
pub const FIRST_NAME: &[&str] = &["first name", "given name", "first"];
pub const LAST_NAME: &[&str] = &["last name", "surname", "family name", "last"];
pub const ID: &[&str] = &["identifier", "canvas user id", "id", "user id"];
pub const NUMBER: &[&str] =
    &["sis user id", "org defined id", "student number", "student id", "sid", "id number", "number"];
pub const LOGIN: &[&str] = &["sis login id", "username", "login", "login id", "display id", "net id"];
pub const EMAIL: &[&str] = &["email", "email address"];
pub const GROUP: &[&str] = &["group", "group name", "team"];
pub const SUBMISSION: &[&str] = &["submission", "student repository name"];
pub const SUBMITTED: &[&str] = &["submitted", "last modified (submission)", "submission date", "submission timestamp"];
pub const GITHUB: &[&str] = &["github username", "github"];
/// What GitHub Classroom calls the key by which the instructor listed a student.
pub const GITHUB_IDENTIFIER: &[&str] = &["identifier", "roster identifier"];
pub const EXTENSION: &[&str] = &["extension", "due", "due date", "until"];

/// The columns that say who a row is about.
pub const OF_PEOPLE: [&[&str]; 9] = [NAME, LAST_NAME, ID, NUMBER, LOGIN, EMAIL, GROUP, SUBMISSION, GITHUB];
const MAPPABLE: [&str; 11] = [
    "name",
    "first name",
    "last name",
    "number",
    "login",
    "email",
    "group",
    "submission",
    "submitted",
    "github",
    "extension",
];
pub const HOW_TO_MAP: &str = "--map-column HEADING=number says what one holds";

/// A heading of the user's, and the known one that it stands for.
#[derive(Clone)]
pub struct ColumnMapping {
    pub heading: String,
    meaning: &'static str,
}

impl FromStr for ColumnMapping {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (heading, meaning) = text.rsplit_once('=').unwrap_or_default();
        let meaning = MAPPABLE.into_iter().find(|known| squeezed(known) == squeezed(meaning));
        let meaning =
            meaning.ok_or(format!("write HEADING=COLUMN, where COLUMN is one of: {}", MAPPABLE.join(", ")))?;
        Ok(Self { heading: heading.to_owned(), meaning })
    }
}

impl ColumnMapping {
    pub fn column(&self, header: &Row) -> Option<usize> {
        header.column(&[&self.heading])
    }

    /// False where the sheet has no such heading.
    pub fn apply(&self, sheet: &mut Sheet) -> bool {
        self.column(&sheet.header).map(|column| sheet.header.set(column, self.meaning.to_owned())).is_some()
    }
}

pub fn unread(header: &Row) -> Vec<String> {
    let known = || OF_PEOPLE.into_iter().chain([FIRST_NAME, SUBMITTED, GITHUB_IDENTIFIER, EXTENSION]).flatten();
    let is_unread = |heading: &String| !heading.is_empty() && known().all(|name| squeezed(name) != squeezed(heading));
    (0..header.width()).map(|column| header.get(column)).filter(is_unread).collect()
}
