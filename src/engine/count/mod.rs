//! Exact sizes of game trees, found without walking them. Every count includes the root.

mod alpha_beta;
mod census;
mod start;

pub use alpha_beta::alpha_beta;
pub use census::Census;
pub use start::CountStart;

use super::tree::{TreeOptions, WalkedNode, Walker};
use crate::game::{Mark, SmallBoard};

/// A tree that has to be walked to be counted is given up on at this size, which then stands for its own.
pub const MOST_WALKED: u64 = 10_000_000;

/// How many nodes the tree of a solvable position has when it is printed with these options.
pub fn tree_nodes(board: SmallBoard, mover: Mark, options: &TreeOptions) -> u64 {
    match (options.horizon, options.pruning, CountStart::of(board, mover)) {
        (None, None, _) => Census::of(board, mover).nodes_to(options.depth.unwrap_or(u32::MAX)),
        (Some(horizon), None, _) => unpruned(board, mover, horizon.depth.min(options.depth.unwrap_or(u32::MAX))),
        (None, Some(order), Some(start)) => alpha_beta::nodes_to(&start, order, options.depth),
        _ => {
            let (mut walker, mut nodes) = (Walker::assisted(options.pruning, options.horizon), 0);
            let root = walker.root(board, mover);
            walk(&mut walker, &root, options.depth, &mut nodes);
            nodes.min(MOST_WALKED)
        }
    }
}

fn unpruned(board: SmallBoard, mover: Mark, plies: u32) -> u64 {
    let moves = SmallBoard::indices(if plies == 0 { 0 } else { board.legal_moves() });
    1 + moves.map(|index| unpruned(board.with(index, mover), mover.other(), plies - 1)).sum::<u64>()
}

fn walk(walker: &mut Walker, node: &WalkedNode, depth: Option<u32>, nodes: &mut u64) {
    *nodes += 1;
    if depth != Some(node.depth) && *nodes < MOST_WALKED {
        walker.branches(node).children.iter().for_each(|child| walk(walker, child, depth, nodes));
    }
}

/// The greatest depth at which a tree keeps within `most` nodes, and its size there.
pub fn deepest_within(board: SmallBoard, mover: Mark, options: &TreeOptions, most: u64) -> (u32, u64) {
    let census = (options.pruning.is_none() && options.horizon.is_none()).then(|| Census::of(board, mover));
    let size = |depth| match &census {
        Some(census) => census.nodes_to(depth),
        None => tree_nodes(board, mover, &TreeOptions { depth: Some(depth), ..*options }),
    };
    let plies = board.blanks().count_ones().min(options.horizon.map_or(u32::MAX, |horizon| horizon.depth));
    (1..=plies).map(|depth| (depth, size(depth))).take_while(|&(_, nodes)| nodes <= most).last().unwrap_or((0, 1))
}

#[cfg(test)]
mod tests;
