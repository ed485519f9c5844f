//! Starts, contains and converses with other programs. Knows nothing of tic-tac-toe.
//!
//! [`Session`] keeps the limits and decides when a program waits. Each platform supplies a `Child` that moves bytes,
//! measures the program and ends it. `docs/containment.md` says what each level stops.
#![allow(unsafe_code)]

mod budget;
mod event;
mod excerpt;
mod inside;
mod interrupt;
mod last_words;
mod launch;
mod meter;
pub mod parallel;
mod scratch;
mod session;
mod stack;
#[cfg(unix)]
mod terminal;
mod trial;
mod waiting;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
use linux as platform;

#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(not(target_os = "linux"))]
use portable as platform;

#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use inside::open_inside;
pub use interrupt::{catch_interrupts, interrupted};
pub use launch::{Launch, Limits, OrMachine, ProcessError};
pub use meter::Used;
pub use platform::{become_launcher_if_asked, best_containment, containment_notes};
pub use scratch::{make_executable, remove_scratch};
pub use session::{Finished, Session, Stop, ended_by_load, run_to_end};
pub use trial::try_uncontained;
