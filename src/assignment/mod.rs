//! The assignments, each in a folder behind one trait. Nothing outside this module asks which one a suite sets.

pub mod audit;
mod common;
mod exam;
mod examiner;
mod functions;
mod interface;
pub mod opps;
pub mod players;
pub mod reference;
mod runner;
pub mod search;
#[cfg(test)]
mod tests;
mod time_budget;

pub use common::dialect::hints;
pub use common::golden::{Reference, engine_snapshot};
pub use common::settings_text::{only_keys, settings_text};
pub use common::unplayed::throughout;
pub use exam::{Exam, read_rules};
pub use examiner::Examiner;
pub use interface::Lent;
pub use runner::Onlooker;
