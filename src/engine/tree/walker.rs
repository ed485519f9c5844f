//! Minimax and fail-soft alpha-beta as a textbook gives them, one node's children at a time.

use crate::engine::solver::Solver;
use crate::engine::window::{Window, better};
use crate::engine::{Horizon, Order};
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
    pub value: i32,
    /// Whether the search stops here for its depth, and evaluates the board.
    pub is_evaluated: bool,
}

impl WalkedNode {
    pub fn is_finished(&self) -> bool {
        self.board.legal_moves() == 0
    }

    /// `upper` or `lower` where the search learns only a bound of the true value.
    pub fn bound(&self) -> Option<&'static str> {
        match self.value {
            value if value <= self.window.alpha && !self.is_finished() && !self.is_evaluated => Some("upper"),
            value if value >= self.window.beta && !self.is_finished() && !self.is_evaluated => Some("lower"),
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

pub struct Walker<'a> {
    pruning: Option<Order>,
    horizon: Option<&'a Horizon>,
    solver: Option<Solver>,
}

impl<'a> Walker<'a> {
    /// Searches every subtree to its leaves.
    pub fn literal(pruning: Option<Order>, horizon: Option<&'a Horizon>) -> Self {
        Self { pruning, horizon, solver: None }
    }

    /// Gives the same nodes, but asks the solver for the labels of a search to the end, so it is quick from the empty
    /// 4x4 too.
    pub fn assisted(pruning: Option<Order>, horizon: Option<&'a Horizon>) -> Self {
        Self { pruning, horizon, solver: horizon.is_none().then(Solver::new) }
    }

    pub fn root(&mut self, board: SmallBoard, mover: Mark) -> WalkedNode {
        let window = Window::UNBOUNDED;
        WalkedNode {
            board,
            mover,
            square: None,
            depth: 0,
            window,
            value: self.value(board, mover, 0, window),
            is_evaluated: false,
        }
    }

    pub fn branches(&mut self, node: &WalkedNode) -> Branches {
        let (WalkedNode { board, mover, depth, .. }, mut children) = (*node, Vec::new());
        let is_last_ply = self.horizon.is_some_and(|horizon| horizon.depth == depth + 1);
        self.search(board, mover, depth, node.window, |index, window, value| {
            let (board, square) = (board.with(index, mover), Some(board.square(index)));
            let is_evaluated = is_last_ply && board.legal_moves() != 0;
            children.push(WalkedNode {
                board,
                mover: mover.other(),
                square,
                depth: depth + 1,
                window,
                value,
                is_evaluated,
            });
        });
        let rest = self.pruning.unwrap_or_default().moves_on(board, mover).skip(children.len());
        Branches { children, pruned: rest.filter(|_| !node.is_evaluated).map(|index| board.square(index)).collect() }
    }

    fn value(&mut self, board: SmallBoard, mover: Mark, depth: u32, window: Window) -> i32 {
        match self.solver.as_mut().map(|solver| solver.value(board, mover).into()) {
            // Only a value beyond the window can come back as a mere bound.
            Some(exact) if (window.alpha..=window.beta).contains(&exact) => exact,
            _ => self.search(board, mover, depth, window, |_, _, _| {}),
        }
    }

    /// Tells `visit` each move that it tries, with the child's window and value.
    fn search(
        &mut self,
        board: SmallBoard,
        mover: Mark,
        depth: u32,
        mut window: Window,
        mut visit: impl FnMut(u8, Window, i32),
    ) -> i32 {
        if let Some(winner) = board.winner() {
            return i32::from(winner.sign()) * self.horizon.map_or(1, |horizon| horizon.win(board));
        }
        if let Some(horizon) = self.horizon.filter(|horizon| horizon.depth == depth) {
            return horizon.evaluate(board);
        }
        let mut best = None;
        for index in self.pruning.unwrap_or_default().moves_on(board, mover) {
            let value = self.value(board.with(index, mover), mover.other(), depth + 1, window);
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
