//! What the leaves of a tree are worth, on a scale of outcomes for X that only their order matters on.

use crate::engine::Horizon;
use crate::engine::solver::Solver;
use crate::game::{Mark, SmallBoard};
use crate::transcript::tree::Tree;

/// Beyond any evaluation, and the same however soon the win comes.
pub const WIN: i32 = 1 << 30;

/// Whose score a label is.
#[derive(Clone, Copy)]
pub enum Viewpoint {
    Always(Mark),
    ToMove,
    JustMoved,
}

impl Viewpoint {
    pub fn all(root_mover: Mark) -> [Self; 4] {
        [Self::Always(root_mover), Self::Always(root_mover.other()), Self::ToMove, Self::JustMoved]
    }

    /// A node's label as a value for X.
    pub fn value(self, tree: &Tree, id: usize) -> Option<f64> {
        let sign = match self {
            Self::Always(mark) => mark.sign(),
            Self::ToMove => tree.mover_at(id).sign(),
            Self::JustMoved => -tree.mover_at(id).sign(),
        };
        tree.nodes()[id].value.map(|value| value * f64::from(sign) + 0.0)
    }
}

pub enum Worth<'a> {
    ToTheEnd,
    /// The suite's evaluation ranks the leaves at its depth.
    Evaluated(&'a Horizon),
    /// The student's own does, as the labels show it from one viewpoint. These are the leaves' values, in order.
    Labelled {
        depth: u32,
        viewpoint: Viewpoint,
        values: Vec<f64>,
    },
}

impl Worth<'_> {
    pub fn labelled(tree: &Tree, depth: u32, viewpoint: Viewpoint) -> Self {
        let is_evaluated = |&id: &usize| tree.is_leaf(id) && tree.nodes()[id].board.winner().is_none();
        let mut values: Vec<f64> =
            (1..tree.len()).filter(is_evaluated).filter_map(|id| viewpoint.value(tree, id)).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        Self::Labelled { depth, viewpoint, values }
    }

    /// Where the search is to stop.
    pub fn depth(&self) -> Option<u32> {
        match *self {
            Self::ToTheEnd => None,
            Self::Evaluated(&Horizon { depth, .. }) | Self::Labelled { depth, .. } => Some(depth),
        }
    }

    /// Whether a right tree has nothing below this node.
    pub fn ends_at(&self, tree: &Tree, id: usize) -> bool {
        let node = &tree.nodes()[id];
        self.depth() == Some(node.depth.into()) || node.board.legal_moves() == 0
    }

    /// Of a node with nothing printed below it.
    pub fn of_leaf(&self, tree: &Tree, id: usize, solver: &mut Solver) -> i32 {
        let node = &tree.nodes()[id];
        self.of_position(node.board, tree.mover_at(id), node.depth.into(), solver).unwrap_or_else(|| match self {
            Self::Labelled { viewpoint, values, .. } => {
                viewpoint.value(tree, id).map_or(0, |own| values.partition_point(|&value| value < own) as i32)
            }
            _ => 0,
        })
    }

    /// None where only the student's program knows.
    pub fn of_position(&self, board: SmallBoard, mover: Mark, depth: u32, solver: &mut Solver) -> Option<i32> {
        if let Some(winner) = board.winner() {
            return Some(i32::from(winner.sign()) * WIN);
        }
        match self {
            Self::ToTheEnd if board.blanks() == 0 => Some(0),
            Self::ToTheEnd => Some(i32::from(solver.value(board, mover)) * WIN),
            Self::Evaluated(horizon) => {
                let value = horizon.value(board, mover, depth);
                Some(if value.abs() == horizon.win(board) { value.signum() * WIN } else { value })
            }
            Self::Labelled { .. } => None,
        }
    }
}
