//! `OUT/deadline.yaml`: when work was due, and what lateness costs.

use std::path::PathBuf;

use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::extensions::{EXTENSIONS, Extensions};
use super::folder::Folder;
use crate::evidence::{Results, SubmissionResult};
use crate::grade::late;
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

    pub(super) fn apply(&self, folder: &Folder, results: &mut Results) -> Result<(), Problem> {
        let (zone, due) = self.due()?;
        let path = folder.path().join(EXTENSIONS);
        let extensions = path.exists().then(|| Extensions::read(&path)).transpose()?;
        let (mut unused, mut untimed) = (vec![true; extensions.as_ref().map_or(0, |found| found.grants.len())], 0);
        for result in &mut results.submissions {
            let mut grants = Vec::new();
            if let Some(extensions) = &extensions {
                for index in extensions.roster.claim(&result.id, &result.origin, false).students {
                    unused[index] = false;
                    grants.extend(extensions.grants[index]);
                }
            }
            // A group has its longest extension.
            let own_due =
                grants.iter().filter_map(|grant| grant.applied_to(due.as_ref(), &zone)).chain(due.clone()).max();
            let submitted =
                result.origin.submitted.as_deref().and_then(Moment::parse).and_then(|time| time.in_zone(&zone));
            let days = match own_due.zip(submitted) {
                Some((due, submitted)) => late::days_late(&due, &submitted),
                None => {
                    untimed += usize::from(due.is_some() && result.origin.lms.as_deref() != Some("Canvas"));
                    days_by_label(result, !grants.is_empty())
                }
            };
            result.origin.late = days > 0;
            late::penalise(result, days, self.late_penalty);
        }
        let when = due.map_or("by the LMS's own deadline".to_owned(), |due| {
            format!("{} in {}", due.strftime("%F %R"), self.time_zone)
        });
        results.notices.push(format!("Due {when}; each day late costs {}% of the maximum.", self.late_penalty));
        if untimed > 0 {
            let count = text::counted(untimed, "submission");
            results.notices.push(format!(
                "No time is known, so no penalty was taken, for {count}. A roster's `submitted` column can give it."
            ));
        }
        let students =
            extensions.iter().flat_map(|found| &found.roster.students).zip(unused).filter(|(_, is_unused)| *is_unused);
        results.notices.extend(
            students.map(|(student, _)| format!("The extension for {} matches no submission.", student.label())),
        );
        let nameless = extensions.iter().flat_map(|found| &found.nameless);
        results.notices.extend(nameless.map(|grant| format!("The extension `{grant}` names no student.")));
        Ok(())
    }
}

/// Canvas says that work is late, and not by how much. The least that it can be is assumed.
fn days_by_label(result: &mut SubmissionResult, has_extension: bool) -> usize {
    if result.origin.late {
        let taken = if has_extension { "within its extension" } else { "one day late" };
        let flag = format!("The LMS calls this late, and no time shows by how much, so it was taken to be {taken}.");
        result.origin.flags.push(flag);
    }
    usize::from(result.origin.late && !has_extension)
}
