//! Grades a class into a results folder, and rescores that folder without running anything.

pub mod bundles;
mod deadline;
mod extensions;
mod folder;
mod marked;
mod marks;
mod pages;
mod people;
mod rejudge;
mod rescore;
mod schedule;
mod tapes;

pub use deadline::Deadline;
pub use folder::{Folder, Manifest};
pub use marks::{MarkError, MarkSheet, remember_marked_files};
pub use pages::page_address;
pub use people::keep_sheets;
pub use rejudge::{NeedsRun, rejudge};
pub use rescore::{publish, published_points, results};
pub use schedule::{Event, Stopped, grade_class, seed_for};
pub use tapes::read as read_tape;
