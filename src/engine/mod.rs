//! The right answers: the opps heuristic, exact game values, search trees and their sizes.
//!
//! Nothing here reads a file or knows of students. Values are for X: 1 a win, 0 a draw, -1 a loss.

pub mod benchmarks;
pub mod count;
mod horizon;
pub mod opps;
pub mod ops;
mod order;
mod reach;
#[cfg(test)]
mod samples;
pub mod solver;
#[cfg(test)]
mod tests;
pub mod tree;
mod window;

pub use horizon::Horizon;
pub use order::Order;
pub use reach::{most_nodes, solvable};
pub use window::Window;
