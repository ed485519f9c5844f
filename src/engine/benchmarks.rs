//! What `benches/engine.rs` times. A benchmark can reach only public items; these are no part of the interface.

use super::count::{Census, CountStart, alpha_beta};
use super::{Order, Shape, solver};

/// The value and the number of optimal moves of a position such as `XO-/-X-/--O X`, from a new solver.
pub fn solve(position: &str) -> Option<(i8, usize)> {
    solver::solve(&position.parse().ok()?).map(|solution| (solution.value, solution.optimal.len()))
}

/// All that `count --shape` computes for an empty square board: its positions, its minimax nodes, and its alpha-beta
/// nodes in each order.
pub fn count(size: usize) -> Option<(u64, u64, Vec<u64>)> {
    let start = CountStart::empty(Shape::new(size, size, size).ok()?);
    let census = Census::of(&start);
    Some((census.positions, census.nodes(), Order::ALL.map(|order| alpha_beta(&start, order).nodes).to_vec()))
}
