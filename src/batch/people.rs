//! What a roster and a deadline add to a class, and what shows only when submissions are seen together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::cohort::{Cohort, Entrant};
use super::deadline::Deadline;
use super::extensions::{EXTENSIONS, Extensions};
use super::folder::Folder;
use crate::gradebook::headings::{self, ColumnMapping};
use crate::gradebook::{Roster, Student};
use crate::suite::Rules;
use crate::text::{self, Moment, Problem};

const ROSTER: &str = "roster.csv";

/// Checks the sheets, then keeps them in the results folder as CSV with known headings. Gives the students who had an
/// extension in the sheet that is replaced, and are not in the new one.
pub fn keep_sheets(
    folder: &Folder,
    roster: Option<&Path>,
    extensions: Option<&Path>,
    mappings: &[ColumnMapping],
) -> Result<Vec<String>, Problem> {
    let mut sheets = [roster, extensions].map(|path| path.map(|path| Roster::sheet_at(path, mappings)).transpose());
    for mapping in mappings {
        let applied =
            sheets.iter_mut().flatten().flatten().map(|sheet| mapping.apply(sheet)).filter(|&has_it| has_it).count();
        if applied == 0 && sheets.iter().all(Result::is_ok) {
            return Err(Problem::new(format!(
                "--map-column: no sheet given here has the heading `{}`",
                mapping.heading
            )));
        }
    }
    let [roster, extensions] = sheets;
    let (roster, new) = (roster?.map(Roster::of).transpose()?, extensions?.map(Extensions::of).transpose()?);
    let old = Extensions::read(&folder.path().join(EXTENSIONS)).ok();
    let dropped = old.zip(new.as_ref()).map(|(old, new)| old.students_missing_from(new)).unwrap_or_default();
    if let Some((new, roster)) = new.as_ref().zip(roster.as_ref().or(kept_roster(folder).ok().flatten().as_ref())) {
        new.refuse_namesakes(roster)?;
    }
    for (name, roster) in [(ROSTER, roster), (EXTENSIONS, new.map(|new| new.roster))] {
        roster.map_or(Ok(()), |roster| text::write_atomically(&folder.path().join(name), roster.sheet.to_bytes()))?;
    }
    Ok(dropped)
}

pub fn kept_roster(folder: &Folder) -> Result<Option<Roster>, Problem> {
    let path = folder.path().join(ROSTER);
    path.exists().then(|| Roster::read(&path)).transpose()
}

pub(super) fn apply(folder: &Folder, rules: &Rules, cohort: &mut Cohort) -> Result<(), Problem> {
    let mut roster = kept_roster(folder)?;
    if let Some(roster) = &mut roster {
        roster.find_repositories(&cohort.entrants.iter().map(|entrant| entrant.id.as_str()).collect::<Vec<_>>());
        name_students(roster, cohort);
    }
    for origin in cohort.entrants.iter_mut().map(|entrant| &mut entrant.origin) {
        if let Some(most) = rules.group_size.filter(|&most| origin.people.len() > most) {
            origin
                .flags
                .push(format!("The group has {} members, and the assignment allows {most}.", origin.people.len()));
        }
    }
    flag_identical(&mut cohort.entrants);
    Deadline::read(folder)?.map_or(Ok(()), |deadline| deadline.apply(folder, roster.as_ref(), cohort))
}

fn name_students(roster: &Roster, cohort: &mut Cohort) {
    let owners: Vec<BTreeSet<usize>> = cohort.entrants.iter_mut().map(|entrant| name_one(roster, entrant)).collect();
    join_partners(&mut cohort.entrants, &owners);
    let (mut owned, mut unclaimed) = (vec![Vec::new(); roster.students.len()], Vec::new());
    for (entrant, owners) in cohort.entrants.iter().zip(&owners).filter(|(entrant, _)| !entrant.origin.superseded) {
        owners.iter().for_each(|&index| owned[index].push(entrant.id.as_str()));
        unclaimed.extend(owners.is_empty().then_some(entrant.id.as_str()));
    }
    let mut idle = Vec::new();
    for (student, ids) in roster.students.iter().zip(owned) {
        match ids.len() {
            0 => idle.push(student.label()),
            1 => {}
            _ => cohort.notices.push(format!("{} has several submissions: {}.", student.label(), ids.join(", "))),
        }
    }
    let unread = headings::unread(&roster.sheet.header);
    let is_at_fault = !unread.is_empty() && !unclaimed.is_empty() && !roster.is_an_export();
    for (heading, names) in [("Students with no submission", idle), ("Submissions with no student", unclaimed)] {
        cohort.notices.extend((!names.is_empty()).then(|| format!("{heading}: {}.", names.join("; "))));
    }
    cohort.notices.extend(is_at_fault.then(|| {
        format!("These headings of the roster were not read: {}. {}.", text::some_of(&unread), headings::HOW_TO_MAP)
    }));
}

/// Gives its students' places in the roster.
fn name_one(roster: &Roster, entrant: &mut Entrant) -> BTreeSet<usize> {
    let claim = roster.claim(&entrant.id, &entrant.origin, true);
    let students: Vec<&Student> = claim.students.iter().map(|&index| &roster.students[index]).collect();
    take_times(entrant, &students);
    let origin = &mut entrant.origin;
    origin.superseded = students.is_empty() && claim.is_passed_over;
    origin.flags.extend(origin.superseded.then(|| "The roster gives its students another submission.".to_owned()));
    origin.group =
        students.iter().map(|student| student.group.clone()).find(|group| !group.is_empty()).or(origin.group.take());
    if students.iter().any(|student| student.is_draft) {
        origin.flags.push("Moodle has this as a draft that was never submitted.".to_owned());
    }
    origin.flags.extend(claim.doubts);
    origin.flags.extend(claim.strangers.iter().map(|person| format!("{} is not on the roster.", person.label())));
    origin.people = claim.people.into_iter().chain(claim.strangers).filter(|who| !who.label().is_empty()).collect();
    claim.students
}

fn take_times(entrant: &mut Entrant, students: &[&Student]) {
    entrant.extensions = students.iter().filter_map(|student| student.extension.clone()).collect();
    let origin = &mut entrant.origin;
    let times: Vec<_> = students
        .iter()
        .filter(|_| origin.submitted.is_none())
        .filter_map(|student| student.submitted.as_ref())
        .collect();
    if let Some(time) = times.iter().copied().chain(&entrant.extensions).find(|time| time.moment.is_none()) {
        let why = Moment::why_unread(&time.written);
        origin
            .flags
            .push(format!("The roster's time `{}` was not used{why}; write it like 2026-04-05 23:41.", time.written));
        entrant.has_unread_time = true;
    }
    let latest = times.iter().filter_map(|time| time.moment).max();
    origin.submitted = origin.submitted.take().or(latest.map(|time| time.to_string()));
}

/// Where members of one group each handed in the same program, one of those stands for them all.
fn join_partners(entrants: &mut [Entrant], owners: &[BTreeSet<usize>]) {
    let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, (entrant, owners)) in entrants.iter().zip(owners).enumerate() {
        if let Some(digest) = entrant.origin.source_digest.clone().filter(|_| owners.len() > 1) {
            alike.entry((owners, digest)).or_default().push(index);
        }
    }
    for mut same in alike.into_values() {
        same.sort_by_key(|&index| {
            let Entrant { has_marks, examination, origin, .. } = &entrants[index];
            let documents: usize = examination.paperwork.documents.iter().map(|document| document.files.len()).sum();
            (
                !has_marks,
                Reverse(documents),
                origin.late,
                origin.submitted.is_none(),
                origin.submitted.as_deref().and_then(Moment::parse),
            )
        });
        let (kept, files) = (entrants[same[0]].id.clone(), entrants[same[0]].origin.files_digest.clone());
        // Setting a marked one aside would drop its marks.
        for other in same[1..].iter().copied().filter(|&index| !entrants[index].has_marks).collect::<Vec<_>>() {
            let origin = &mut entrants[other].origin;
            (origin.superseded, origin.counted_as) = (true, Some(kept.clone()));
            let rest = if origin.files_digest == files { "" } else { " Their other files or names differ." };
            origin
                .flags
                .push(format!("A partner handed in the same program as {kept}, which counts for them all.{rest}"));
        }
    }
}

fn flag_identical(entrants: &mut [Entrant]) {
    let mut alike: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for Entrant { id, origin, .. } in entrants.iter().filter(|entrant| entrant.origin.counted_as.is_none()) {
        if let Some(digest) = &origin.source_digest {
            alike.entry(digest.clone()).or_default().push(id.clone());
        }
    }
    for Entrant { id, origin, .. } in entrants.iter_mut().filter(|entrant| entrant.origin.counted_as.is_none()) {
        let same = origin.source_digest.iter().flat_map(|digest| &alike[digest]);
        let others: Vec<&String> = same.filter(|other| *other != id).collect();
        if !others.is_empty() {
            origin
                .flags
                .push(format!("Its sources are identical, spacing aside, to those of {}.", text::some_of(&others)));
        }
    }
}
