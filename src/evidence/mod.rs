//! What is concluded about a program, and the one rule by which readings of its output become verdicts.

mod check;
mod code;
mod examination;
mod finding;
mod reading;
mod results;
mod walkthrough;

pub use check::{BUILD, Check, Credit, Verdict};
pub use code::Code;
pub use examination::{CommentCount, Document, Examination, Paperwork};
pub use finding::{Comparison, Finding};
pub use reading::{Assumption, Reading, Support, most_explaining, resolve};
pub use results::{
    Adjustment, CaseVerdict, MarkerProgress, Origin, PartResult, PastChange, Person, PersonsMark, Results,
    SubmissionResult,
};
pub use walkthrough::{CellRules, GameStep, TreeRow, Walkthrough};
