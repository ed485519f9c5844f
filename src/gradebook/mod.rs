//! Says which student a submission belongs to, and fills in an LMS's sheet. A doubt leaves a student out; it never
//! becomes a mark.

mod awards;
mod fill;
mod identity;
mod roster;

pub use awards::{Export, students_csv, withheld};
pub use fill::{Filling, Target};
pub use roster::{Roster, Student};
