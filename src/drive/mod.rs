//! Converses with one program by a [`Protocol`], and records what happens. Nothing here gives a verdict.

pub mod adapter;
mod call;
mod command;
mod learn;
mod pace;
mod plan;
mod program;
mod protocol;
mod referee;
mod sighting;
mod table;
mod taped;
#[cfg(test)]
mod tests;

pub use call::{Answer, Halt, Seen, Trouble, caught};
pub use command::{BOARD_FILE, Command};
pub use learn::{Hints, Learnt, Reach, keeps_busy, learn, probe_start, rivals};
pub use pace::CallPace;
pub use plan::{Plan, Typing};
pub use program::{Console, Lanes, Milestone, Patience, Program, Start};
pub use protocol::{Partner, ProbeGame, ProbeGames, Protocol, Sides};
pub use referee::{first_words, play};
pub use taped::Taped;

pub use crate::tape::Fault;
