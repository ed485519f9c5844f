//! What a roster and a deadline add to a class's results, and what shows only when submissions are seen together.

use std::collections::BTreeMap;
use std::path::Path;

use super::deadline::Deadline;
use super::extensions::{EXTENSIONS, Extensions};
use super::folder::Folder;
use crate::evidence::{Results, SubmissionResult};
use crate::gradebook::Roster;
use crate::suite::Rules;
use crate::text::{self, Moment, Problem};

const ROSTER: &str = "roster.csv";

/// Checks the sheets, then copies them into the results folder, where later runs find them. Gives the students who had
/// an extension in the sheet that is replaced, and are not in the new one.
pub fn keep_sheets(folder: &Folder, roster: Option<&Path>, extensions: Option<&Path>) -> Result<Vec<String>, Problem> {
    roster.map(Roster::read).transpose()?;
    let (old, new) =
        (Extensions::read(&folder.path().join(EXTENSIONS)).ok(), extensions.map(Extensions::read).transpose()?);
    let dropped = old.zip(new).map(|(old, new)| old.students_missing_from(&new)).unwrap_or_default();
    let given = [(roster, ROSTER), (extensions, EXTENSIONS)].into_iter().filter_map(|(path, name)| Some((path?, name)));
    given.into_iter().try_for_each(|(path, name)| {
        text::write_atomically(&folder.path().join(name), text::read_bytes(path, text::sheet::MOST_BYTES)?)
    })?;
    Ok(dropped)
}

pub(super) fn apply(folder: &Folder, rules: &Rules, results: &mut Results) -> Result<(), Problem> {
    let path = folder.path().join(ROSTER);
    if path.exists() {
        name_students(&Roster::read(&path)?, results);
    }
    for origin in results.submissions.iter_mut().map(|result| &mut result.origin) {
        if let Some(most) = rules.group_size.filter(|&most| origin.people.len() > most) {
            origin
                .flags
                .push(format!("The group has {} members, and the assignment allows {most}.", origin.people.len()));
        }
    }
    flag_identical(&mut results.submissions);
    Deadline::read(folder)?.map_or(Ok(()), |deadline| deadline.apply(folder, results))
}

fn name_students(roster: &Roster, results: &mut Results) {
    let (mut owned, mut unclaimed) = (vec![Vec::new(); roster.students.len()], Vec::new());
    for SubmissionResult { id, origin, .. } in &mut results.submissions {
        let claim = roster.claim(id, origin, true);
        let students = || claim.students.iter().map(|&index| &roster.students[index]);
        claim.students.iter().for_each(|&index| owned[index].push(id.clone()));
        origin.superseded = claim.students.is_empty() && claim.is_passed_over;
        origin.flags.extend(origin.superseded.then(|| "The roster gives its students another submission.".to_owned()));
        unclaimed.extend((claim.students.is_empty() && !origin.superseded).then(|| id.clone()));
        origin.group =
            students().map(|student| student.group.clone()).find(|group| !group.is_empty()).or(origin.group.take());
        let listed_time = students().filter_map(|student| Moment::parse(&student.submitted)).max();
        let is_unread = |time: &&String| time.contains(char::is_numeric) && Moment::parse(time).is_none();
        if let Some(time) =
            students().map(|student| &student.submitted).find(is_unread).filter(|_| origin.submitted.is_none())
        {
            let why = Moment::why_unread(time);
            origin.flags.push(format!("The roster's time `{time}` was not used{why}; write it like 2026-04-05 23:41."));
        }
        origin.submitted = origin.submitted.take().or(listed_time.map(|time| time.to_string()));
        origin.flags.extend(claim.doubts);
        origin.flags.extend(claim.strangers.iter().map(|person| format!("{} is not on the roster.", person.label())));
        origin.people = claim.people.into_iter().chain(claim.strangers).filter(|who| !who.label().is_empty()).collect();
    }
    let mut idle = Vec::new();
    for (student, ids) in roster.students.iter().zip(owned) {
        match ids.len() {
            0 => idle.push(student.label().to_owned()),
            1 => {}
            _ => results.notices.push(format!("{} has several submissions: {}.", student.label(), ids.join(", "))),
        }
    }
    for (heading, names) in [("Students with no submission", idle), ("Submissions with no student", unclaimed)] {
        results.notices.extend((!names.is_empty()).then(|| format!("{heading}: {}.", names.join("; "))));
    }
}

fn flag_identical(submissions: &mut [SubmissionResult]) {
    let mut alike: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for result in submissions.iter() {
        if let Some(digest) = &result.origin.source_digest {
            alike.entry(digest.clone()).or_default().push(result.id.clone());
        }
    }
    for SubmissionResult { id, origin, .. } in submissions {
        let same = origin.source_digest.iter().flat_map(|digest| &alike[digest]);
        let others: Vec<&String> = same.filter(|other| *other != id).collect();
        if !others.is_empty() {
            origin
                .flags
                .push(format!("Its sources are identical, spacing aside, to those of {}.", text::some_of(&others)));
        }
    }
}
