//! A person's marks. The journal is the truth, and `marks.csv` is a view of it that people may edit.

mod acts;
mod book;
mod edits;
mod entry;
mod history;
mod journal;
mod marked;
mod merge;
mod rubric;
mod sheet;
mod standing;
#[cfg(test)]
mod tests;

pub use acts::{MarkError, NewMark, SeenPart};
pub use book::MarkBook;
pub use entry::{Grading, MarkingShare, ToolsMark};
pub use journal::Journal;
pub use standing::{SubmissionMarks, hold};
