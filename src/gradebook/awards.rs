//! Which scores may leave for a gradebook, and for whom.

use std::collections::BTreeMap;
use std::path::Path;

use super::roster::Roster;
use crate::evidence::{Person, Results, SubmissionResult, Verdict};
use crate::text::sheet::{Row, Sheet};
use crate::text::spreadsheet_text;

#[derive(Default)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// How many students have a mark in it.
    pub students: usize,
    /// What the LMS will do that the TA may not expect, and what could not be matched.
    pub warnings: Vec<String>,
    /// Each student who has no row, and why.
    pub left_out: Vec<(String, String)>,
}

/// Why a score may not be exported. With `provisional`, parts that only await a person's mark do not hold it back.
pub fn withheld(result: &SubmissionResult, provisional: bool) -> Option<String> {
    if !result.stale_marks.is_empty() {
        return Some("the files have changed since they were marked".to_owned());
    }
    if !result.disputed_marks.is_empty() {
        return Some(format!("the marks of {} are still to be settled", result.disputed_marks.join(", ")));
    }
    if result.origin.lateness_unknown {
        return Some("a time in the roster could not be read, so its lateness is unknown".to_owned());
    }
    let open = result.parts.iter().filter(|part| part.holds_up_the_score());
    let open = open.filter(|part| !provisional || part.verdict != Verdict::Manual);
    let named: Vec<String> = open.map(|part| format!("{} ({})", part.id, part.verdict)).collect();
    (!named.is_empty()).then(|| format!("the score is provisional, awaiting {}", named.join(", ")))
}

impl Export {
    /// The submission whose score a student gets, out of all that are theirs.
    pub(super) fn award<'a>(
        &mut self,
        person: &Person,
        theirs: &[&'a SubmissionResult],
        provisional: bool,
    ) -> Option<&'a SubmissionResult> {
        let first = *theirs.first()?;
        let disagree = theirs.iter().any(|other| other.points != first.points);
        let why = theirs.iter().find_map(|result| withheld(result, provisional)).or_else(|| {
            disagree
                .then(|| "these submissions differ in score; name one in the roster's `submission` column".to_owned())
        });
        let ids: Vec<&str> = theirs.iter().map(|result| result.id.as_str()).collect();
        self.left_out.extend(why.clone().map(|why| (format!("{} ({})", person.label(), ids.join(", ")), why)));
        why.is_none().then_some(first)
    }
}

/// Everyone whom the submissions name, each with those that name them. A submission that names nobody stands for itself.
pub(super) fn by_person(results: &Results) -> Vec<(Person, Vec<&SubmissionResult>)> {
    let mut people: BTreeMap<[String; 5], (Person, Vec<&SubmissionResult>)> = BTreeMap::new();
    for result in results.submissions.iter().filter(|result| !result.origin.superseded) {
        let nobody = [Person { name: result.id.clone(), ..Person::default() }];
        for person in if result.origin.people.is_empty() { &nobody[..] } else { &result.origin.people } {
            // Where a roster gave a better key, the id may be known from one of their submissions and not another.
            let has_key = [&person.number, &person.login, &person.email].iter().any(|key| !key.is_empty());
            let id = if has_key { "" } else { &person.id };
            let key = [&person.name, &person.number, &person.login, &person.email, id].map(str::to_owned);
            people.entry(key).or_insert_with(|| (person.clone(), Vec::new())).1.push(result);
        }
    }
    people.into_values().collect()
}

/// A row for each student, for any gradebook that lets a TA choose the columns.
pub fn students_csv(results: &Results, provisional: bool) -> Export {
    let header = ["name", "id", "number", "login", "email", "group", "submission", "points", "max", "provisional"];
    let (mut sheet, mut export) = (Sheet::new(Path::new(""), &header), Export::default());
    for (person, theirs) in by_person(results) {
        let Some(result) = export.award(&person, &theirs, provisional) else { continue };
        let group = result.origin.group.clone().unwrap_or_default();
        let words = [&person.name, &person.id, &person.number, &person.login, &person.email, &group, &result.id];
        let figures = [result.points.to_string(), result.max.to_string(), result.provisional.to_string()];
        sheet.rows.push(Row::of(words.into_iter().map(|word| spreadsheet_text(word)).chain(figures)));
    }
    Export { bytes: sheet.to_bytes(), students: sheet.rows.len(), ..export }
}

/// For each of the roster's students, the submissions that are theirs.
pub(super) fn submissions_by_student<'a>(
    roster: &Roster,
    results: &'a Results,
    warnings: &mut Vec<String>,
) -> Vec<Vec<&'a SubmissionResult>> {
    let mut owned = vec![Vec::new(); roster.students.len()];
    for result in results.submissions.iter().filter(|result| !result.origin.superseded) {
        let claim = roster.claim(&result.id, &result.origin, result.origin.people.len() < 2);
        warnings.extend(claim.doubts.iter().map(|doubt| format!("{}: {doubt}", result.id)));
        let strangers: Vec<&str> = claim.strangers.iter().map(|person| person.label()).collect();
        if claim.students.is_empty() || !strangers.is_empty() {
            let who = if strangers.is_empty() { "its student".to_owned() } else { strangers.join("; ") };
            warnings.push(format!("Submission {}: no row of the sheet is for {who}.", result.id));
        }
        claim.students.into_iter().for_each(|index| owned[index].push(result));
    }
    owned
}
