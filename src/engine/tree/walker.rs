//! Minimax and fail-soft alpha-beta as a textbook gives them, one node's children at a time.

use crate::engine::Order;
use crate::engine::solver::Solver;
use crate::engine::window::{Window, better};
use crate::game::{Mark, SmallBoard, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WalkedNode {
    pub board: SmallBoard,
    pub mover: Mark,
    /// The move that led here; none at the root.
    pub square: Option<Square>,
    pub depth: u32,
    /// The window with which the search enters. Minimax never narrows it.
    pub window: Window,
    /// What the search returns, for X.
    pub value: i8,
}

impl WalkedNode {
    pub fn is_finished(&self) -> bool {
        self.board.legal_moves() == 0
    }

    /// `upper` or `lower` where the search learns only a bound of the true value.
    pub fn bound(&self) -> Option<&'static str> {
        match self.value {
            value if value <= self.window.alpha && !self.is_finished() => Some("upper"),
            value if value >= self.window.beta && !self.is_finished() => Some("lower"),
            _ => None,
        }
    }
}

/// A node's legal moves, in the order of the search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Branches {
    pub children: Vec<WalkedNode>,
    /// The moves that were cut.
    pub pruned: Vec<Square>,
}

pub struct Walker {
    pruning: Option<Order>,
    solver: Option<Solver>,
}

impl Walker {
    /// Searches every subtree to its leaves.
    pub fn literal(pruning: Option<Order>) -> Self {
        Self { pruning, solver: None }
    }

    /// Gives the same nodes, but asks the solver for their labels, so it is quick from the empty 4x4 too.
    pub fn assisted(pruning: Option<Order>) -> Self {
        Self { pruning, solver: Some(Solver::new()) }
    }

    pub fn root(&mut self, board: SmallBoard, mover: Mark) -> WalkedNode {
        let window = Window::UNBOUNDED;
        WalkedNode { board, mover, square: None, depth: 0, window, value: self.value(board, mover, window) }
    }

    pub fn branches(&mut self, node: &WalkedNode) -> Branches {
        let WalkedNode { board, mover, .. } = *node;
        let square = |index: u8| Square::from_index(index.into(), board.size.into());
        let mut children = Vec::new();
        self.search(board, mover, node.window, |index, window, value| {
            let (board, square) = (board.with(index, mover), Some(square(index)));
            children.push(WalkedNode { board, mover: mover.other(), square, depth: node.depth + 1, window, value });
        });
        let pruned = self.pruning.unwrap_or_default().moves_on(board, mover).skip(children.len()).map(square).collect();
        Branches { children, pruned }
    }

    fn value(&mut self, board: SmallBoard, mover: Mark, window: Window) -> i8 {
        match self.solver.as_mut().map(|solver| solver.value(board, mover)) {
            // Only a value beyond the window can come back as a mere bound.
            Some(exact) if (window.alpha..=window.beta).contains(&exact) => exact,
            _ => self.search(board, mover, window, |_, _, _| {}),
        }
    }

    /// Tells `visit` each move that it tries, with the child's window and value.
    fn search(
        &mut self,
        board: SmallBoard,
        mover: Mark,
        mut window: Window,
        mut visit: impl FnMut(u8, Window, i8),
    ) -> i8 {
        if let Some(winner) = board.winner() {
            return winner.sign();
        }
        let mut best = None;
        for index in self.pruning.unwrap_or_default().moves_on(board, mover) {
            let value = self.value(board.with(index, mover), mover.other(), window);
            visit(index, window, value);
            best = Some(better(mover, best, value));
            if self.pruning.is_some() {
                window = window.narrowed(mover, value);
            }
            if window.is_closed() {
                break;
            }
        }
        best.unwrap_or(0)
    }
}
