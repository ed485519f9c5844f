//! Exact sizes of game trees, found without walking them. Every count includes the root.

mod alpha_beta;
mod census;
mod start;

pub use alpha_beta::alpha_beta;
pub use census::Census;
pub use start::CountStart;

use super::tree::TreeOptions;
use crate::game::{Mark, SmallBoard};

/// The size of the whole minimax tree.
pub fn minimax_nodes(board: SmallBoard, mover: Mark) -> u64 {
    Census::of(&CountStart::of(board, mover)).nodes()
}

/// How many nodes the tree has when it is printed with these options.
pub fn tree_nodes(board: SmallBoard, mover: Mark, options: &TreeOptions) -> u64 {
    match (options.pruning, options.depth) {
        (None, None) => minimax_nodes(board, mover),
        (None, Some(depth)) => Census::of(&CountStart::of(board, mover)).nodes_to(depth),
        (Some(order), depth) => alpha_beta::nodes_to(board, mover, order, depth),
    }
}

/// The greatest depth at which a tree keeps within `most` nodes, and its size there.
pub fn deepest_within(board: SmallBoard, mover: Mark, options: &TreeOptions, most: u64) -> (u32, u64) {
    let census = options.pruning.is_none().then(|| Census::of(&CountStart::of(board, mover)));
    let size = |depth| match &census {
        Some(census) => census.nodes_to(depth),
        None => tree_nodes(board, mover, &TreeOptions { depth: Some(depth), ..*options }),
    };
    let sizes = (1..=board.blanks().count_ones()).map(|depth| (depth, size(depth)));
    sizes.take_while(|&(_, nodes)| nodes <= most).last().unwrap_or((0, 1))
}

#[cfg(test)]
mod tests;
