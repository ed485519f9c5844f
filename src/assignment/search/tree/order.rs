//! The order of printing need not be the order of searching, so this looks for an order that justifies a tree's cuts.
//!
//! A narrower window justifies whatever a wider one does, and searching one more child never widens it. So an order exists
//! if taking any child that is justified so far, again and again, takes them all.

use crate::game::Mark;
use crate::transcript::tree::Tree;

/// The outcomes for X between which a node's exact value matters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub alpha: i8,
    pub beta: i8,
}

impl Bounds {
    pub const FULL: Self = Self { alpha: -1, beta: 1 };
    const OPEN: [Self; 3] = [Self::FULL, Self { alpha: -1, beta: 0 }, Self { alpha: 0, beta: 1 }];

    /// The window once the mover has a move with this outcome for X.
    pub fn narrowed(self, mover: Mark, outcome: i8) -> Self {
        match mover {
            Mark::X => Self { alpha: self.alpha.max(outcome), ..self },
            Mark::O => Self { beta: self.beta.min(outcome), ..self },
        }
    }

    pub fn is_closed(self) -> bool {
        self.alpha >= self.beta
    }
}

/// What the search of one node must have found, and within what window.
#[derive(Clone, Copy, Default)]
pub struct SearchOfNode {
    /// For X.
    pub outcome: i8,
    pub window: Bounds,
    pub is_cut: bool,
    /// False for a node that is only listed as pruned.
    pub visited: bool,
}

/// For each node, the open windows within which some order justifies its subtree.
pub struct Justified<'a> {
    tree: &'a Tree,
    searched: &'a [SearchOfNode],
    windows: Vec<[bool; 3]>,
}

impl<'a> Justified<'a> {
    /// `fits` says whether a node's own label allows a window.
    pub fn of(tree: &'a Tree, searched: &'a [SearchOfNode], fits: impl Fn(usize, Bounds) -> bool) -> Self {
        let mut justified = Self { tree, searched, windows: vec![[false; 3]; tree.len()] };
        // A child's id is larger than its parent's.
        for id in (0..tree.len()).rev().filter(|&id| searched[id].visited) {
            justified.windows[id] = Bounds::OPEN.map(|window| fits(id, window) && justified.arrange(id, window).1);
        }
        justified
    }

    pub fn within(&self, id: usize, window: Bounds) -> bool {
        Bounds::OPEN.iter().position(|&open| open == window).is_none_or(|index| self.windows[id][index])
    }

    /// A node's searched children in the order that justifies the most, and whether it justifies everything.
    pub fn arrange(&self, id: usize, mut window: Bounds) -> (Vec<usize>, bool) {
        let (mover, mut children, mut is_sound) = (self.tree.mover_at(id), self.tree.children(id), true);
        children.retain(|&child| self.searched[child].visited);
        children.sort_by_key(|&child| -mover.sign() * self.searched[child].outcome);
        for place in 0..children.len() {
            let next = children[place..].iter().position(|&child| self.within(child, window));
            is_sound &= next.is_some();
            children[place..=place + next.unwrap_or(0)].rotate_right(1);
            window = window.narrowed(mover, self.searched[children[place]].outcome);
        }
        let cuts_soundly = !self.searched[id].is_cut || !children.is_empty() && window.is_closed();
        (children, is_sound && cuts_soundly)
    }
}
