//! A sheet with a row for each student: a roster, an LMS's gradebook, or a list of extensions.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::identity::{Identity, Ids};
use crate::evidence::{Origin, Person};
use crate::text::sheet::{Row, Sheet, squeezed};
use crate::text::{self, Problem};

const MOST_STUDENTS: usize = 10_000;

const NAME: &[&str] = &["full name", "student", "student name", "name"];
const FIRST_NAME: &[&str] = &["first name", "given name", "first"];
const LAST_NAME: &[&str] = &["last name", "surname", "family name", "last"];
const ID: &[&str] = &["identifier", "canvas user id", "id", "user id"];
const NUMBER: &[&str] =
    &["sis user id", "org defined id", "student number", "student id", "sid", "id number", "number"];
const LOGIN: &[&str] = &["sis login id", "username", "login", "login id", "display id", "net id"];
const EMAIL: &[&str] = &["email", "email address"];
const GROUP: &[&str] = &["group", "group name", "team"];
const SUBMISSION: &[&str] = &["submission"];
const SUBMITTED: &[&str] = &["submitted", "last modified (submission)", "submission date"];

pub struct Roster {
    pub sheet: Sheet,
    pub students: Vec<Student>,
    /// The LMS whose own export this is, where its ids are those of its downloads.
    pub(super) lms: Option<&'static str>,
}

pub struct Student {
    /// Among the sheet's rows.
    pub row: usize,
    pub person: Person,
    pub group: String,
    /// The submission that a TA says is theirs.
    pub submission: String,
    pub submitted: String,
    identity: Identity,
    group_key: String,
}

/// Whose a submission is.
#[derive(Default)]
pub struct Claim {
    /// Places in [`Roster::students`].
    pub students: BTreeSet<usize>,
    /// Those students, with what the download adds to their details.
    pub people: Vec<Person>,
    /// Those whom it names and the sheet lacks.
    pub strangers: Vec<Person>,
    pub doubts: Vec<String>,
    /// Whether it names a student for whom the sheet gives another submission.
    pub is_passed_over: bool,
}

impl Student {
    pub fn label(&self) -> &str {
        [self.person.label(), &self.group].into_iter().find(|label| !label.is_empty()).unwrap_or(&self.submission)
    }
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let names_people = |row: &Row| {
            [NAME, LAST_NAME, ID, NUMBER, LOGIN, EMAIL, GROUP, SUBMISSION]
                .iter()
                .any(|names| row.column(names).is_some())
        };
        let wanted = "a column such as name, id, login or email";
        Self::of(Sheet::read(path, wanted, |row| names_people(row) || is_like_worksheet(row))?)
    }

    pub(super) fn of(sheet: Sheet) -> Result<Self, Problem> {
        static PARTICIPANT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\D+(\d+)$").expect("a valid pattern"));
        if let Some((_, row)) = sheet.filled().nth(MOST_STUDENTS) {
            return Err(sheet.problem(row, format!("a sheet may list at most {MOST_STUDENTS} students")));
        }
        let header = &sheet.header;
        let is_moodle = header.column(&["identifier"]).is_some() || is_like_worksheet(header);
        let is_moodle = is_moodle && sheet.filled().all(|(_, row)| PARTICIPANT.is_match(&row.get(0)));
        let is_canvas = header.column(&["section"]).is_some()
            && matches!(header.column(&["id"]), Some(1 | 2))
            && header.column(&["student", "last name"]) == Some(0);
        let lms = [(is_moodle, "Moodle"), (is_canvas, "Canvas")].into_iter().find(|found| found.0).map(|found| found.1);
        let [mut name, first, last, mut id, mut number, login, mut email, group, submission, submitted] =
            [NAME, FIRST_NAME, LAST_NAME, ID, NUMBER, LOGIN, EMAIL, GROUP, SUBMISSION, SUBMITTED]
                .map(|names| header.column(names));
        // Moodle translates its headings, and keeps their order.
        if is_moodle && name.is_none() && sheet.filled().any(|(_, row)| row.get(2).contains('@')) {
            (name, email) = (Some(1), Some(2));
        }
        // In a sheet that a person made, "id" is most often the student number.
        if lms.is_none() && number.is_none() {
            number = id.take();
        }
        let student = |(index, row): (usize, &Row)| {
            let cell = |column: Option<usize>| column.map(|column| row.get(column)).unwrap_or_default();
            let key = |column| cell(column).trim_start_matches(['#', '\'']).to_owned();
            let in_halves = || format!("{} {}", cell(first), cell(last)).trim().to_owned();
            let person = Person {
                name: if name.is_some() && (first.is_none() || last.is_none()) { cell(name) } else { in_halves() },
                id: if is_moodle { PARTICIPANT.replace(&row.get(0), "$1").into_owned() } else { key(id) },
                number: key(number),
                login: key(login),
                email: key(email),
            };
            let group =
                Some(cell(group)).filter(|group| !["", "defaultgroup", "none"].contains(&squeezed(group).as_str()));
            let (group, submission) = (group.unwrap_or_default(), key(submission));
            let is_someone = !person.label().is_empty() || !group.is_empty() || !submission.is_empty();
            (is_someone && !is_points_possible(row)).then(|| Student {
                row: index,
                identity: Identity::of(&person),
                group_key: squeezed(&group),
                submitted: cell(submitted),
                person,
                group,
                submission,
            })
        };
        let students = sheet.filled().filter_map(student).collect();
        Ok(Self { sheet, students, lms })
    }

    /// The students whom a submission names, or who name it; with `teammates`, the rest of their groups too.
    pub fn claim(&self, id: &str, origin: &Origin, teammates: bool) -> Claim {
        let (mut claim, id_key) = (Claim::default(), text::tidy(id).to_lowercase());
        let is_free = |student: &Student| student.submission.is_empty() || student.submission.to_lowercase() == id_key;
        let add_all = |claim: &mut Claim, test: &dyn Fn(&Student) -> bool| {
            for (index, student) in self.students.iter().enumerate() {
                claim.is_passed_over |= !is_free(student) && test(student);
                if is_free(student) && test(student) && claim.students.insert(index) {
                    claim.people.push(student.person.clone());
                }
            }
        };

        let titles = origin.group.iter().chain(origin.people.iter().map(|person| &person.name)).map(String::as_str);
        let titles: Vec<String> = titles.chain(origin.lms.is_none().then_some(id)).map(squeezed).collect();
        add_all(&mut claim, &|student| !student.group_key.is_empty() && titles.contains(&student.group_key));
        let is_groups = !claim.students.is_empty();
        for person in origin.people.iter().filter(|_| !is_groups || origin.people.len() > 1) {
            let found = self.find(person, origin, &mut claim.doubts);
            claim.strangers.extend(found.is_empty().then(|| person.clone()));
            claim.is_passed_over |= found.iter().any(|&index| !is_free(&self.students[index]));
            for index in found.into_iter().filter(|&index| is_free(&self.students[index])) {
                if claim.students.insert(index) {
                    claim.people.push(merged(&self.students[index].person, person));
                }
            }
        }
        if origin.people.is_empty() && !is_groups {
            let as_key = Person { login: id.to_owned(), ..Person::default() };
            let as_name = Person { name: id.to_owned(), ..Person::default() };
            let mut tries = [as_key, as_name].into_iter().map(|guess| self.find(&guess, origin, &mut claim.doubts));
            let rows: Vec<usize> =
                tries.find(|found| !found.is_empty()).into_iter().flatten().map(|at| self.students[at].row).collect();
            add_all(&mut claim, &|student| rows.contains(&student.row));
        }
        if self.students.iter().any(|student| !student.submission.is_empty() && is_free(student)) {
            add_all(&mut claim, &|student| !student.submission.is_empty() && is_free(student));
            (claim.strangers, claim.doubts) = (Vec::new(), Vec::new());
        }
        if teammates {
            let groups: Vec<&String> = claim.students.iter().map(|&index| &self.students[index].group_key).collect();
            add_all(&mut claim, &|student| !student.group_key.is_empty() && groups.contains(&&student.group_key));
        }
        claim.people.dedup();
        claim
    }

    /// The rows of the one student whom the best evidence points to.
    fn find(&self, person: &Person, origin: &Origin, doubts: &mut Vec<String>) -> Vec<usize> {
        let lms = origin.lms.as_deref();
        let ids = Ids { are_shared: lms.is_some() && lms == self.lms, outrank_names: lms == Some("Canvas") };
        let wanted = Identity::of(person);
        let like = |(index, student): (usize, &Student)| Some((wanted.likeness(&student.identity, ids)?, index));
        let alike: Vec<_> = self.students.iter().enumerate().filter_map(like).collect();
        let Some(&(best, first)) = alike.iter().min() else { return Vec::new() };
        let found: Vec<usize> =
            alike.iter().filter(|(likeness, _)| *likeness == best).map(|&(_, index)| index).collect();
        let first = &self.students[first];
        // Two rows that give nothing but one name may be two students.
        let is_another = |&index: &usize| self.students[index].identity != first.identity || !first.identity.has_key();
        if found[1..].iter().any(is_another) {
            doubts.push(format!("{} could be any of {} students.", person.label(), found.len()));
            return Vec::new();
        }
        if ids.outrank_names && first.group.is_empty() && !wanted.may_be_called_as(&first.identity) {
            let (title, member) = (person.label(), first.person.label());
            doubts.push(format!("`{title}` has the id of {member}. If it is a group, a roster must give its members."));
        }
        found
    }
}

/// Moodle's worksheet, in any language, has a heading like "Last modified (grade)".
fn is_like_worksheet(header: &Row) -> bool {
    let is_qualified = |cell: String| cell.strip_suffix(')').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
    header.width() > 4 && (3..header.width()).any(|column| is_qualified(header.get(column)))
}

pub(super) fn is_points_possible(row: &Row) -> bool {
    squeezed(&row.get(0)) == "pointspossible"
}

/// The sheet's details are the better, but for the id, which must stay the download's.
fn merged(listed: &Person, named: &Person) -> Person {
    let either = |first: &String, second: &String| if first.is_empty() { second.clone() } else { first.clone() };
    Person {
        name: either(&listed.name, &named.name),
        id: either(&named.id, &listed.id),
        number: either(&listed.number, &named.number),
        login: either(&listed.login, &named.login),
        email: either(&listed.email, &named.email),
    }
}
