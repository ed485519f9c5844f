//! Judges printed trees.

mod attempt;
mod excerpt;
mod explain;
mod judge;
mod order;
mod shape;
#[cfg(test)]
mod tests;
mod values;
mod worth;

pub use attempt::{Fit, Pruning, RootLabel, TreeReading, misread};
pub use judge::TreeJudge;
