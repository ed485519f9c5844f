//! What `grade` and `report` share: the roster and the deadline, which the results folder then keeps.

use std::path::PathBuf;

use crate::batch::{self, Deadline, Folder};
use crate::gradebook::headings::ColumnMapping;
use crate::text::Problem;

#[derive(clap::Args)]
#[command(next_help_heading = "Students and deadline (kept in the results folder)")]
pub struct Course {
    /// A CSV or .xlsx file of students and their groups, or the LMS's gradebook export
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// What a column of the roster or the extensions holds, such as Matrikelnummer=number; may be repeated
    #[arg(long, value_name = "HEADING=COLUMN")]
    map_column: Vec<ColumnMapping>,
    /// The deadline, such as "2026-04-05 23:59"
    #[arg(long, value_name = "TIME")]
    due: Option<String>,
    /// The course's time zone, such as America/New_York [default: this machine's]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
    /// What each day begun after the deadline costs, in percent of the maximum
    #[arg(long, value_name = "PERCENT")]
    late_penalty: Option<f64>,
    /// A CSV or .xlsx file of students, with a column `extension`
    #[arg(long, value_name = "FILE")]
    extensions: Option<PathBuf>,
}

impl Course {
    pub fn keep_in(&self, folder: &Folder) -> Result<(), Problem> {
        let is_changed =
            self.due.is_some() || self.time_zone.is_some() || self.late_penalty.is_some() || self.extensions.is_some();
        let mut deadline = Deadline::read(folder)?.unwrap_or_default();
        deadline.due = self.due.clone().or(deadline.due);
        deadline.time_zone = self.time_zone.clone().unwrap_or(deadline.time_zone);
        deadline.late_penalty = self.late_penalty.unwrap_or(deadline.late_penalty);
        deadline.due()?;
        let dropped = batch::keep_sheets(folder, self.roster.as_deref(), self.extensions.as_deref(), &self.map_column)?;
        if !dropped.is_empty() {
            super::answer::warn(&format!(
                "These extensions replace the earlier ones, and leave out {}.",
                dropped.join("; ")
            ));
        }
        if is_changed { deadline.save(folder) } else { Ok(()) }
    }
}
