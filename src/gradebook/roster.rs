//! A sheet with a row for each student: a roster, an LMS's gradebook, or a list of extensions.

use std::collections::BTreeSet;
use std::path::Path;

use super::headings::{self, ColumnMapping};
use super::identity::{Identity, Ids};
use super::{repositories, worksheet};
use crate::evidence::{Origin, Person};
use crate::text::sheet::{Row, Sheet, squeezed};
use crate::text::{self, Moment, Problem};

const MOST_STUDENTS: usize = 10_000;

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
    pub submitted: Option<ListedTime>,
    /// The end of the extension that Moodle's status gives.
    pub extension: Option<ListedTime>,
    /// Whether Moodle has their work as a draft that was never submitted.
    pub is_draft: bool,
    /// Their username there, or their team's name.
    github: String,
    identity: Identity,
    group_key: String,
}

#[derive(Clone)]
pub struct ListedTime {
    pub written: String,
    /// None where it cannot be read.
    pub moment: Option<Moment>,
}

/// Where a sheet keeps each of a student's details.
struct DetailColumns {
    name: Option<usize>,
    first_name: Option<usize>,
    last_name: Option<usize>,
    id: Option<usize>,
    number: Option<usize>,
    login: Option<usize>,
    email: Option<usize>,
    group: Option<usize>,
    submission: Option<usize>,
    submitted: Option<usize>,
    status: Option<usize>,
    github: Option<usize>,
    /// Holds a name, an address or a number, as the instructor chose.
    github_identifier: Option<usize>,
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
    pub fn has_name_of(&self, person: &Person) -> bool {
        self.identity.has_name_of(&Identity::of(person))
    }

    pub fn is_only_a_name(&self) -> bool {
        !self.identity.has_key() && self.group.is_empty() && self.submission.is_empty()
    }

    pub fn label(&self) -> &str {
        [self.person.label(), &self.group].into_iter().find(|label| !label.is_empty()).unwrap_or(&self.submission)
    }
}

impl DetailColumns {
    fn of(sheet: &Sheet, lms: Option<&str>) -> Self {
        let find = |names| sheet.header.column(names);
        let mut columns = Self {
            name: find(headings::NAME),
            first_name: find(headings::FIRST_NAME),
            last_name: find(headings::LAST_NAME),
            id: find(headings::ID),
            number: find(headings::NUMBER),
            login: find(headings::LOGIN),
            email: find(headings::EMAIL),
            group: find(headings::GROUP),
            submission: find(headings::SUBMISSION),
            submitted: find(headings::SUBMITTED),
            status: None,
            github: find(headings::GITHUB),
            github_identifier: find(headings::GITHUB).and(find(headings::GITHUB_IDENTIFIER)),
        };
        columns.id = columns.id.filter(|&id| Some(id) != columns.github_identifier);
        if lms == Some("Moodle") {
            if columns.name.is_none() && sheet.filled().any(|(_, row)| row.get(2).contains('@')) {
                (columns.name, columns.email) = (Some(1), Some(2));
            }
            columns.submitted = columns.submitted.or(worksheet::submitted_column(&sheet.header));
            columns.status = worksheet::status_column(&sheet.header);
        }
        // In a sheet that a person made, "id" is most often the student number.
        if lms.is_none() && columns.number.is_none() {
            columns.number = columns.id.take();
        }
        columns
    }

    fn person(&self, row: &Row) -> Person {
        let has_halves = self.first_name.is_some() && self.last_name.is_some();
        let in_halves = || format!("{} {}", cell(row, self.first_name), cell(row, self.last_name)).trim().to_owned();
        let mut person = Person {
            name: if self.name.is_some() && !has_halves { cell(row, self.name) } else { in_halves() },
            id: key(row, self.id),
            number: key(row, self.number),
            login: key(row, self.login),
            email: key(row, self.email),
        };
        match key(row, self.github_identifier) {
            identifier if identifier.is_empty() => {}
            identifier if identifier.contains('@') => person.email = identifier,
            identifier if identifier.contains([' ', ',']) => person.name = identifier,
            identifier if identifier.contains(char::is_alphabetic) => person.login = identifier,
            identifier => person.number = identifier,
        }
        person
    }

    /// None for a row that is about nobody.
    fn student(&self, index: usize, row: &Row, lms: Option<&str>) -> Option<Student> {
        let mut person = self.person(row);
        if lms == Some("Moodle") {
            person.id = worksheet::participant(row)?;
        }
        let group =
            Some(cell(row, self.group)).filter(|group| !["defaultgroup", "none"].contains(&squeezed(group).as_str()));
        let (group, submission, status) =
            (group.unwrap_or_default(), key(row, self.submission), cell(row, self.status));
        let username = cell(row, self.github);
        if person.label().is_empty() {
            person.login.clone_from(&username);
        }
        let is_someone = !person.label().is_empty() || !group.is_empty() || !submission.is_empty();
        let unread = |written: String| ListedTime { written, moment: None };
        (is_someone && !is_points_possible(row)).then(|| Student {
            row: index,
            identity: Identity::of(&person),
            group_key: squeezed(&group),
            submitted: Some(cell(row, self.submitted)).filter(|time| time.contains(char::is_numeric)).map(unread),
            extension: worksheet::extension(&status).map(unread),
            is_draft: worksheet::is_draft(&status),
            github: username,
            person,
            group,
            submission,
        })
    }
}

fn cell(row: &Row, column: Option<usize>) -> String {
    column.map(|column| row.get(column)).unwrap_or_default()
}

fn key(row: &Row, column: Option<usize>) -> String {
    cell(row, column).trim_start_matches(['#', '\'']).to_owned()
}

fn whose(sheet: &Sheet) -> Option<&'static str> {
    let header = &sheet.header;
    let is_moodles = header.column(headings::GITHUB).is_none() && worksheet::is_one(sheet);
    let is_canvass = header.column(&["section"]).is_some()
        && matches!(header.column(&["id"]), Some(1 | 2))
        && header.column(&["student", "last name"]) == Some(0);
    is_moodles.then_some("Moodle").or(is_canvass.then_some("Canvas"))
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::of(Self::sheet_at(path, &[])?)
    }

    /// The sheet as it is, where some of its headings may be known only through `mappings`.
    pub fn sheet_at(path: &Path, mappings: &[ColumnMapping]) -> Result<Sheet, Problem> {
        let is_header = |row: &Row| {
            headings::OF_PEOPLE.iter().any(|names| row.column(names).is_some())
                || mappings.iter().any(|mapping| mapping.column(row).is_some())
                || worksheet::has_its_header(row)
        };
        Sheet::read(
            path,
            &format!("a column such as name, id, login or email, and {}", headings::HOW_TO_MAP),
            is_header,
        )
    }

    pub fn of(sheet: Sheet) -> Result<Self, Problem> {
        if let Some((_, row)) = sheet.filled().nth(MOST_STUDENTS) {
            return Err(sheet.problem(row, format!("a sheet may list at most {MOST_STUDENTS} students")));
        }
        let lms = whose(&sheet);
        let columns = DetailColumns::of(&sheet, lms);
        let mut students: Vec<Student> =
            sheet.filled().filter_map(|(index, row)| columns.student(index, row, lms)).collect();
        let mut times: Vec<&mut ListedTime> = students
            .iter_mut()
            .flat_map(|student| student.submitted.iter_mut().chain(&mut student.extension))
            .collect();
        let moments = Moment::parse_column(&times.iter().map(|time| &time.written).collect::<Vec<_>>());
        times.iter_mut().zip(moments).for_each(|(time, moment)| time.moment = moment);
        Ok(Self { sheet, students, lms })
    }

    /// Whether an LMS wrote it, and so chose its headings.
    pub fn is_an_export(&self) -> bool {
        self.lms.is_some()
    }

    /// Gives each student of a GitHub Classroom roster their own repository among these, or else their team's.
    pub fn find_repositories(&mut self, ids: &[&str]) {
        if self.sheet.header.column(headings::GITHUB).is_none() {
            return;
        }
        let of_each = |owner: fn(&Student) -> &str| {
            repositories::of_each(&self.students.iter().map(owner).collect::<Vec<_>>(), ids)
        };
        let (own, teams) = (of_each(|student| &student.github), of_each(|student| &student.group));
        for (student, repository) in
            self.students.iter_mut().zip(own.into_iter().zip(teams).map(|(own, team)| team.or(own)))
        {
            if student.submission.is_empty() {
                student.submission = repository.unwrap_or_default().to_owned();
            }
        }
    }

    /// The rows of the students who have this one's name, where that is all that it gives.
    pub fn namesakes_of<'a>(&'a self, listed: &'a Student) -> impl Iterator<Item = &'a Student> {
        self.students.iter().filter(|student| listed.is_only_a_name() && student.identity.has_name_of(&listed.identity))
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
        if origin.anonymous {
            doubts.push("The download is anonymous, so only a `submission` column can say whose this is.".to_owned());
            return Vec::new();
        }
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
