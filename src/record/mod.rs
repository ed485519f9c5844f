//! What passes between the parts: recordings of programs, and what was concluded from them.

mod dialect;
mod ending;
mod examination;
mod finding;
mod observation;
mod output;
mod recording;
mod results;
mod syntax;

pub use dialect::{Dialect, Drawing, Frame, Split};
pub use ending::{Containment, Ending, Limit};
pub use examination::{Check, CommentCount, Document, Examination, Paperwork, Verdict, part};
pub use finding::{Comparison, Finding};
pub use observation::{Moved, Observation, Recall, Seen, Side, Stored, Trouble};
pub use output::{Output, Spool};
pub use recording::{Close, Exchange, Invalid, Reaction, Recording, Restart, Trial, Turn};
pub use results::{Adjustment, CaseVerdict, Origin, PartResult, Person, PersonsMark, Results, SubmissionResult};
pub use syntax::Syntax;
