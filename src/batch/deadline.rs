//! `OUT/deadline.yaml`: when work was due, and what lateness costs.

use std::path::PathBuf;

use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::cohort::{Cohort, Entrant};
use super::extensions::{EXTENSIONS, Extensions, Grant};
use super::folder::Folder;
use crate::evidence::Origin;
use crate::grade::late;
use crate::gradebook::Roster;
use crate::text::{self, Moment, Problem, yaml};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 4096;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deadline {
    version: u32,
    pub due: Option<String>,
    pub time_zone: String,
    /// Percent of the maximum, for each day begun.
    #[serde(default)]
    pub late_penalty: f64,
}

impl Default for Deadline {
    fn default() -> Self {
        let time_zone = TimeZone::system().iana_name().unwrap_or("UTC").to_owned();
        Self { version: VERSION, due: None, time_zone, late_penalty: 0.0 }
    }
}

impl Deadline {
    fn path(folder: &Folder) -> PathBuf {
        folder.path().join("deadline.yaml")
    }

    pub fn read(folder: &Folder) -> Result<Option<Self>, Problem> {
        let path = Self::path(folder);
        if !path.exists() {
            return Ok(None);
        }
        let checked = yaml::parse(&text::read_text(&path, MOST_BYTES)?).and_then(|read: Self| read.due().map(|_| read));
        checked.map(Some).map_err(|problem| problem.of_file(&path))
    }

    pub fn save(&self, folder: &Folder) -> Result<(), Problem> {
        self.due()?;
        text::write_atomically(&Self::path(folder), serde_yaml::to_string(self).unwrap_or_default())
    }

    /// Checks every field on the way.
    pub fn due(&self) -> Result<(TimeZone, Option<ZonedDateTime>), Problem> {
        if self.version != VERSION {
            return Err(Problem::other_version(self.version, VERSION));
        }
        if !(0.0..=100.0).contains(&self.late_penalty) {
            return Err(Problem::new(format!(
                "the late penalty must be from 0 to 100 percent, not {}",
                self.late_penalty
            )));
        }
        let zone = TimeZone::get(&self.time_zone).map_err(|_| {
            Problem::new(format!("`{}` is not a time zone; write one like America/New_York", self.time_zone))
        })?;
        let read = |due: &String| {
            let refusal = || {
                let why = Moment::why_unread(due);
                Problem::new(format!("`{due}` is not a due date{why}; write one like \"2026-04-05 23:59\""))
            };
            Moment::parse(due).and_then(|moment| moment.in_zone(&zone)).ok_or_else(refusal)
        };
        let due = self.due.as_ref().map(read).transpose()?;
        Ok((zone, due))
    }

    pub(super) fn apply(&self, folder: &Folder, roster: Option<&Roster>, cohort: &mut Cohort) -> Result<(), Problem> {
        let (zone, due) = self.due()?;
        let (grants, mut untimed) = (grants(folder, roster, cohort)?, Vec::new());
        for (Entrant { id, origin, days_late, has_unread_time, .. }, grants) in cohort.entrants.iter_mut().zip(grants) {
            // A group has its longest extension.
            let own_due =
                grants.iter().filter_map(|grant| grant.applied_to(due.as_ref(), &zone)).chain(due.clone()).max();
            let submitted = origin.submitted.as_deref().and_then(Moment::parse).and_then(|time| time.in_zone(&zone));
            origin.lateness_unknown = *has_unread_time && own_due.is_some();
            *days_late = match own_due.zip(submitted) {
                _ if origin.lateness_unknown => 0,
                Some((due, submitted)) => late::days_late(&due, &submitted),
                None if origin.lms.as_deref() == Some("Canvas") => days_by_label(origin, !grants.is_empty()),
                None => {
                    untimed.extend((!origin.superseded).then(|| id.clone()));
                    0
                }
            };
            origin.late = *days_late > 0;
        }
        cohort.late_penalty = self.late_penalty;
        self.give_notices(due.as_ref(), &untimed, cohort);
        Ok(())
    }

    fn give_notices(&self, due: Option<&ZonedDateTime>, untimed: &[String], cohort: &mut Cohort) {
        let when = due.map_or("by the LMS's own deadline".to_owned(), |due| {
            format!("{} in {}", due.strftime("%F %R"), self.time_zone)
        });
        cohort.notices.push(format!("Due {when}; each day late costs {}% of the maximum.", self.late_penalty));
        let late = cohort.entrants.iter().filter(|entrant| entrant.days_late > 0 && !entrant.origin.superseded);
        let late: Vec<String> =
            late.map(|entrant| format!("{} ({})", entrant.id, text::counted(entrant.days_late, "day"))).collect();
        if !late.is_empty() && self.late_penalty > 0.0 {
            cohort.penalties_taken = Some(format!(
                "A late penalty is taken from {}: {}.",
                text::counted(late.len(), "submission"),
                late.join(", ")
            ));
        }
        let count = text::counted(untimed.len(), "submission");
        cohort.cautions.extend(match due {
            _ if untimed.is_empty() => None,
            Some(_) => Some(format!(
                "No time is known, so no penalty was taken, for {count}. A roster's `submitted` column can give it."
            )),
            None => (self.late_penalty > 0.0)
                .then(|| format!("No deadline is known, so no penalty was taken, for {count}. --due gives it.")),
        });
    }
}

/// Each entrant's extensions, from the sheet of them and from the roster.
fn grants(folder: &Folder, roster: Option<&Roster>, cohort: &mut Cohort) -> Result<Vec<Vec<Grant>>, Problem> {
    let listed =
        |entrant: &Entrant| entrant.extensions.iter().filter_map(|time| time.moment).map(Grant::Until).collect();
    let mut grants: Vec<Vec<Grant>> = cohort.entrants.iter().map(listed).collect();
    let path = folder.path().join(EXTENSIONS);
    let Some(mut extensions) = path.exists().then(|| Extensions::read(&path)).transpose()? else { return Ok(grants) };
    extensions.roster.find_repositories(&cohort.entrants.iter().map(|entrant| entrant.id.as_str()).collect::<Vec<_>>());
    roster.map_or(Ok(()), |roster| extensions.refuse_namesakes(roster))?;
    let mut holders: Vec<Vec<&Origin>> = vec![Vec::new(); extensions.grants.len()];
    for (entrant, own) in cohort.entrants.iter().zip(&mut grants) {
        for index in extensions.roster.claim(&entrant.id, &entrant.origin, false).students {
            holders[index].push(&entrant.origin);
            own.extend(extensions.grants[index]);
        }
    }
    for (index, (student, holders)) in extensions.roster.students.iter().zip(holders).enumerate() {
        let people = holders.iter().flat_map(|origin| &origin.people);
        extensions.refuse_if_several(index, people.filter(|person| student.has_name_of(person)))?;
        cohort.cautions.extend(
            holders.is_empty().then(|| format!("The extension for {} matches no submission.", student.label())),
        );
    }
    cohort
        .cautions
        .extend(extensions.nameless.iter().map(|grant| format!("The extension `{grant}` names no student.")));
    Ok(grants)
}

/// Canvas says that work is late, and not by how much. The least that it can be is assumed.
fn days_by_label(origin: &mut Origin, has_extension: bool) -> usize {
    if origin.late {
        let taken = if has_extension { "within its extension" } else { "one day late" };
        origin
            .flags
            .push(format!("The LMS calls this late, and no time shows by how much, so it was taken to be {taken}."));
    }
    usize::from(origin.late && !has_extension)
}
