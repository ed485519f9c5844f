//! What passes between the parts: recordings of programs, and what was concluded from them.

mod ending;

pub use ending::{Containment, Ending, Limit};
