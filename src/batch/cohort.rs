//! A class before any points are given: what each submission did, whose it is, and how late.

use crate::evidence::{Examination, Origin};
use crate::gradebook::ListedTime;

#[derive(Default)]
pub struct Cohort {
    pub entrants: Vec<Entrant>,
    pub notices: Vec<String>,
    /// Notices that bear on the scores.
    pub cautions: Vec<String>,
    /// Who pays for lateness. The pages show it row by row, so only a terminal needs the sentence.
    pub penalties_taken: Option<String>,
    /// What each day late costs, in percent of the maximum.
    pub late_penalty: f64,
}

#[derive(Default)]
pub struct Entrant {
    pub id: String,
    pub origin: Origin,
    pub examination: Examination,
    pub has_marks: bool,
    pub days_late: usize,
    /// The ends of the extensions that the roster gives its students.
    pub extensions: Vec<ListedTime>,
    /// Whether the roster gives a time for it that cannot be read.
    pub has_unread_time: bool,
}
