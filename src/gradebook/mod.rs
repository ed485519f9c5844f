//! Says which student a submission belongs to, and fills in an LMS's sheet. A doubt leaves a student out; it never
//! becomes a mark.

mod awards;
mod columns;
mod fill;
pub mod headings;
mod identity;
mod remark;
mod repositories;
mod returns;
mod roster;
mod worksheet;

pub use awards::{Export, students_csv, withheld};
pub use columns::Target;
pub use fill::Filling;
pub use remark::remark;
pub use returns::{Enclosure, Parcel, Returns};
pub use roster::{ListedTime, Roster, Student};
