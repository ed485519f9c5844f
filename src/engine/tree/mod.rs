//! Labelled minimax and alpha-beta trees, written as they are walked.

mod dot;
mod json;
mod text;
mod walker;

use std::io;

pub use dot::write_dot;
pub use json::write_json;
pub use text::write_text;
pub use walker::{Branches, WalkedNode, Walker};

use super::Order;
use crate::game::{Position, SmallBoard};

/// The default is the whole minimax tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TreeOptions {
    /// Alpha-beta with this move order.
    pub pruning: Option<Order>,
    /// How many moves deep to go. Labels are still those of the whole search.
    pub depth: Option<u32>,
}

impl TreeOptions {
    pub fn search_name(&self) -> &'static str {
        if self.pruning.is_some() { "alpha-beta" } else { "minimax" }
    }
}

/// A walk in pre-order, as a writer sees it.
enum WalkStep<'a> {
    Enter { node: &'a WalkedNode, branches: &'a Branches, truncated: bool },
    Leave,
}

type Visit<'a> = dyn FnMut(WalkStep<'_>) -> io::Result<()> + 'a;

/// Holds only the nodes beside the path from the root, so memory does not grow with the tree.
fn walk(position: &Position, options: &TreeOptions, visit: &mut Visit<'_>) -> io::Result<()> {
    let too_large = || io::Error::new(io::ErrorKind::InvalidInput, "trees are for 3x3 and 4x4 boards");
    let board = SmallBoard::of(&position.board).ok_or_else(too_large)?;
    // The literal search is quick for anything up to the whole 3x3 tree.
    let is_quick = options.depth.is_none() && board.blanks().count_ones() <= 9;
    let mut walker = if is_quick { Walker::literal(options.pruning) } else { Walker::assisted(options.pruning) };
    let root = walker.root(board, position.mover);
    descend(&mut walker, &root, options.depth, visit)
}

fn descend(walker: &mut Walker, node: &WalkedNode, depth: Option<u32>, visit: &mut Visit<'_>) -> io::Result<()> {
    let truncated = depth == Some(node.depth) && !node.is_finished();
    let branches = if truncated { Branches::default() } else { walker.branches(node) };
    visit(WalkStep::Enter { node, branches: &branches, truncated })?;
    branches.children.iter().try_for_each(|child| descend(walker, child, depth, visit))?;
    visit(WalkStep::Leave)
}

/// The board's rows with `between` between them. [`crate::game::Board`] is too slow for millions of lines.
fn draw(board: SmallBoard, between: &str) -> String {
    let mut drawn = String::with_capacity(24);
    for index in 0..board.size * board.size {
        if index > 0 && index % board.size == 0 {
            drawn.push_str(between);
        }
        drawn.push(board.at(index).map_or('-', |mark| mark.letter()));
    }
    drawn
}

/// An end of a window.
fn limit(value: i8) -> &'static str {
    match value {
        ..-1 => "-inf",
        -1 => "-1",
        0 => "0",
        1 => "1",
        2.. => "inf",
    }
}

#[cfg(test)]
mod tests;
