//! The order of printing need not be the order of searching, so this looks for an order that justifies a tree's cuts.
//!
//! A narrower window justifies whatever a wider one does, and searching one more child never widens it. So an order exists
//! if taking any child that is justified so far, again and again, takes them all.

use rustc_hash::FxHashMap;

use super::worth::WIN;
use crate::engine::Window;
use crate::transcript::tree::Tree;

/// Nothing is better than a win, so a sound search may start from this.
pub const WIDEST: Window = Window { alpha: -WIN, beta: WIN };

/// What the search of one node must have found, and within what window.
#[derive(Clone, Copy, Default)]
pub struct SearchOfNode {
    /// For X.
    pub outcome: i32,
    pub window: Window,
    pub is_cut: bool,
    /// False for a node that is only listed as pruned.
    pub visited: bool,
}

pub struct OrderFinder<'a> {
    tree: &'a Tree,
    searched: &'a [SearchOfNode],
    /// Whether a node's own label allows a window.
    fits: &'a dyn Fn(usize, Window) -> bool,
    known: FxHashMap<(usize, Window), bool>,
}

impl<'a> OrderFinder<'a> {
    pub fn new(tree: &'a Tree, searched: &'a [SearchOfNode], fits: &'a dyn Fn(usize, Window) -> bool) -> Self {
        Self { tree, searched, fits, known: FxHashMap::default() }
    }

    /// Whether some order justifies a node's whole subtree within a window.
    pub fn justifies(&mut self, id: usize, window: Window) -> bool {
        if window.is_closed() || self.tree.is_leaf(id) {
            return window.is_closed() || !self.searched[id].is_cut && (self.fits)(id, window);
        }
        if let Some(&known) = self.known.get(&(id, window)) {
            return known;
        }
        let mut children = self.best_first(id);
        let is_sound = (self.fits)(id, window)
            && self
                .take_justified(id, &mut children, window)
                .is_some_and(|after| !self.searched[id].is_cut || after.is_closed());
        self.known.insert((id, window), is_sound);
        is_sound
    }

    /// A node's searched children, in the order that justifies the most.
    pub fn arrange(&mut self, id: usize, window: Window) -> Vec<usize> {
        let mut children = self.best_first(id);
        self.take_justified(id, &mut children, window);
        children
    }

    fn best_first(&self, id: usize) -> Vec<usize> {
        let (sign, mut children) = (i32::from(self.tree.mover_at(id).sign()), self.tree.children(id));
        children.retain(|&child| self.searched[child].visited);
        children.sort_by_key(|&child| -sign * self.searched[child].outcome);
        children
    }

    /// Moves each child forward as it becomes justified, and gives the window after the last, if all are.
    fn take_justified(&mut self, id: usize, children: &mut [usize], mut window: Window) -> Option<Window> {
        for place in 0..children.len() {
            let next = children[place..].iter().position(|&child| self.justifies(child, window))?;
            children[place..=place + next].rotate_right(1);
            window = window.narrowed(self.tree.mover_at(id), self.searched[children[place]].outcome);
        }
        Some(window)
    }
}
