//! The right answers: the opps heuristic, exact game values, search trees and their sizes.
//!
//! Nothing here reads a file or knows of students. Values are for X: 1 a win, 0 a draw, -1 a loss.

pub mod benchmarks;
pub mod count;
pub mod opps;
pub mod ops;
mod order;
#[cfg(test)]
mod samples;
mod shape;
pub mod solver;
pub mod tree;
mod window;

pub use order::Order;
pub use shape::Shape;
