//! Pages. Maud escapes every value, and each page is one file with its own styles and script.

mod class;
pub mod desk;
mod figures;
mod finding;
mod frame;
pub mod simulator;
mod statistics;
mod student;
mod walkthrough;

pub use class::class_page;
pub use frame::refusal_page;
pub use student::{Reader, student_page};
