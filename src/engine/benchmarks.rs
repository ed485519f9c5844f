//! What `benches/engine.rs` times. A benchmark can reach only public items; these are no part of the interface.

use super::count::{Census, CountStart, alpha_beta};
use super::{Order, solver};
use crate::game::{Board, Mark, Shape, SmallBoard};

/// The value and the number of optimal moves of a position such as `XO-/-X-/--O X`, from a new solver.
pub fn solve(position: &str) -> Option<(i8, usize)> {
    solver::solve(&position.parse().ok()?).map(|solution| (solution.value as i8, solution.optimal.len()))
}

/// All that `count --shape` computes for an empty square board: its positions, its minimax nodes, and its alpha-beta
/// nodes in each order.
pub fn count(size: usize) -> Option<(u64, u64, Vec<u64>)> {
    let board = SmallBoard::of(&Board::blank(Shape::of(size, size).ok()?))?;
    let start = CountStart::of(board, Mark::X)?;
    let census = Census::of(board, Mark::X);
    Some((census.positions, census.nodes(), Order::ALL.map(|order| alpha_beta(&start, order).nodes).to_vec()))
}
