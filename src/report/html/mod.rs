//! Pages. Maud escapes every value, and each page is one file that loads nothing.

mod class;
mod figures;
mod finding;
mod frame;
mod statistics;
mod student;

pub use class::class_page;
pub use student::{Reader, student_page};
