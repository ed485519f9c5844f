//! A tree as it was printed, right or wrong, in a few dozen bytes a node.

use crate::game::{Mark, SmallBoard, Square};

const NONE: u32 = u32::MAX;

/// Where a tree starts.
#[derive(Clone, Copy)]
pub struct Root {
    pub board: SmallBoard,
    pub mover: Mark,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub board: SmallBoard,
    /// The row-major index of the move that led here.
    pub square: u8,
    pub depth: u8,
    /// Whether that move was on a taken square, or made with the wrong mark.
    pub illegal: bool,
    /// Whether its line speaks of pruning.
    pub tagged: bool,
    pub value: Option<f64>,
    /// Where it was printed, from 0.
    pub line: u32,
    /// Its line's indentation, or whatever else the layout takes its depth from.
    pub(super) key: i16,
    /// Its place among its siblings.
    pub(super) rank: i32,
    parent: u32,
    last_child: u32,
    previous_sibling: u32,
}

/// The root is node 0.
pub struct Tree {
    nodes: Vec<Node>,
    mover: Mark,
}

impl Tree {
    pub(super) fn new(root: Root) -> Self {
        let mut tree = Self { nodes: Vec::new(), mover: root.mover };
        tree.push(root.board, NONE, 0, false);
        tree
    }

    fn push(&mut self, board: SmallBoard, parent: u32, square: u8, illegal: bool) -> usize {
        let id = self.nodes.len();
        let (depth, previous_sibling) = match self.nodes.get_mut(parent as usize) {
            Some(above) => (above.depth.saturating_add(1), std::mem::replace(&mut above.last_child, id as u32)),
            None => (0, NONE),
        };
        let (tagged, value, line, key, rank, last_child) = (false, None, 0, 0, 0, NONE);
        self.nodes.push(Node {
            board,
            square,
            depth,
            illegal,
            tagged,
            value,
            line,
            key,
            rank,
            parent,
            last_child,
            previous_sibling,
        });
        id
    }

    pub(super) fn add(&mut self, parent: usize, square: u8, mark: Mark) -> usize {
        let board = self.nodes[parent].board;
        let illegal = board.at(square).is_some() || mark != self.mover_at(parent);
        self.push(board.with(square, mark), parent as u32, square, illegal)
    }

    pub(super) fn node_mut(&mut self, id: usize) -> &mut Node {
        &mut self.nodes[id]
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn illegal(&self) -> usize {
        self.nodes.iter().filter(|node| node.illegal).count()
    }

    pub fn mover_at(&self, id: usize) -> Mark {
        if self.nodes[id].depth.is_multiple_of(2) { self.mover } else { self.mover.other() }
    }

    pub fn is_leaf(&self, id: usize) -> bool {
        self.nodes[id].last_child == NONE
    }

    pub(super) fn newest_first(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        let known = |id: u32| (id != NONE).then_some(id as usize);
        std::iter::successors(known(self.nodes[id].last_child), move |&child| known(self.nodes[child].previous_sibling))
    }

    pub(super) fn child(&self, id: usize, square: u8) -> Option<usize> {
        self.newest_first(id).find(|&child| self.nodes[child].square == square)
    }

    /// In the order in which the program searched them.
    pub fn children(&self, id: usize) -> Vec<usize> {
        let mut children = Vec::with_capacity(self.newest_first(id).count());
        children.extend(self.newest_first(id));
        children.sort_unstable_by_key(|&child| self.nodes[child].rank);
        children
    }

    pub fn parent(&self, id: usize) -> Option<usize> {
        (id != 0).then(|| self.nodes[id].parent as usize)
    }

    /// The moves from the root to a node.
    pub fn path(&self, id: usize) -> Vec<Square> {
        let upwards = std::iter::successors(Some(id), |&id| self.parent(id)).filter(|&id| id != 0);
        let mut moves: Vec<Square> = upwards.map(|id| self.nodes[0].board.square(self.nodes[id].square)).collect();
        moves.reverse();
        moves
    }
}
