//! Grades a class into a results folder, and rescores that folder without running anything.

pub mod bundles;
mod cohort;
mod deadline;
mod extensions;
mod folder;
mod ledger;
mod marking;
mod pages;
mod people;
mod rejudge;
mod rescore;
mod schedule;
mod tapes;

pub use deadline::Deadline;
pub use folder::{Folder, Manifest};
pub use ledger::Ledger;
pub use marking::{Journal, MarkBook, MarkError, MarkingShare, NewMark, SeenPart, SubmissionMarks};
pub use pages::page_address;
pub use people::{keep_sheets, kept_roster};
pub use rejudge::{NeedsRun, rejudge};
pub use rescore::{before_a_change, publish, published_points, results, results_on_record};
pub use schedule::{Event, Stopped, grade_class, seed_for};
pub use tapes::read as read_tape;
