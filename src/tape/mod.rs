//! Records every exchange with a submission's programs, and plays the record back in their place.
//!
//! Whatever starts a program goes through a [`Track`]. With a blank tape the program runs and its replies are kept; with
//! a stored one nothing runs, and the same questions get the same replies. So judging is a function of tape and suite.

mod deck;
mod file;
mod take;
#[cfg(test)]
mod tests;

pub use deck::{Fault, MOST_BYTES, Tape, Track};
pub use file::{Conditions, read, write};
pub use take::{Reply, Request, Take};
