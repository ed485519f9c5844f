//! Grades a class into a results folder, and rescores that folder without running anything.

mod folder;
mod marks;
mod pages;
mod rescore;
mod schedule;

pub use folder::{Folder, Manifest};
pub use marks::{MarkError, MarkSheet};
pub use rescore::{publish, results};
pub use schedule::{Event, Stopped, grade_class, seed_for};
