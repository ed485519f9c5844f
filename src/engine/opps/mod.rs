//! The heuristic of the opps assignment, followed to the letter even where it loses.

mod heuristic;
mod memory;
mod rules;
mod scoring;
mod selfplay;

pub use heuristic::{PathValue, headed_arrays};
pub use memory::Memory;
pub use rules::Ruling;
pub use scoring::{Scoring, Ties};
pub use selfplay::{Game, SelfplayTurn, selfplay};

#[cfg(test)]
mod tests;
