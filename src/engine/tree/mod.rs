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

use super::{Horizon, Order, Window};
use crate::game::{Position, SmallBoard};

/// The default is the whole minimax tree.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TreeOptions<'a> {
    /// Alpha-beta with this move order.
    pub pruning: Option<Order>,
    /// How many moves deep to go. Labels are still those of the whole search.
    pub depth: Option<u32>,
    /// Where the search itself stops, if not at the end of the game.
    pub horizon: Option<&'a Horizon>,
}

impl TreeOptions<'_> {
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
    let too_large = || io::Error::new(io::ErrorKind::InvalidInput, "the board is too large for a tree");
    let board = SmallBoard::of(&position.board).ok_or_else(too_large)?;
    // The literal search is quick for anything up to the whole 3x3 tree.
    let is_quick = options.depth.is_none() && board.blanks().count_ones() <= 9;
    let mut walker = if is_quick { Walker::literal } else { Walker::assisted }(options.pruning, options.horizon);
    let root = walker.root(board, position.mover);
    descend(&mut walker, &root, options.depth, visit)
}

fn descend(walker: &mut Walker, node: &WalkedNode, depth: Option<u32>, visit: &mut Visit<'_>) -> io::Result<()> {
    let truncated = depth == Some(node.depth) && !node.is_finished() && !node.is_evaluated;
    let branches = if truncated { Branches::default() } else { walker.branches(node) };
    visit(WalkStep::Enter { node, branches: &branches, truncated })?;
    branches.children.iter().try_for_each(|child| descend(walker, child, depth, visit))?;
    visit(WalkStep::Leave)
}

/// The board's rows with `between` between them. [`crate::game::Board`] is too slow for millions of lines.
fn draw(board: SmallBoard, between: &str) -> String {
    let mut drawn = String::with_capacity(24);
    for index in 0..board.shape().area() as u8 {
        if index > 0 && usize::from(index) % board.shape().cols == 0 {
            drawn.push_str(between);
        }
        drawn.push(board.at(index).map_or('-', |mark| mark.letter()));
    }
    drawn
}

/// An end of a window.
fn limit(value: i32) -> String {
    match value.abs() {
        Window::INFINITY => if value < 0 { "-inf" } else { "inf" }.to_owned(),
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests;
