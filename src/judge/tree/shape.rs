//! Whether a tree has the right nodes: every legal move, except where a cut is justified.
//!
//! Cuts are judged on outcomes (win, draw, loss) with the narrowest window that the program's own order allows. Any
//! scale, discount, strictness or starting window that is sound makes only cuts that this window allows too.

use rustc_hash::FxHashSet;

use crate::engine::solver::Solver;
use crate::game::{Mark, SmallBoard};
use crate::transcript::tree::Tree;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    IllegalMove,
    PastFinishedGame,
    /// The move that is missing, and whether it is better than all that were searched.
    Missing {
        square: u8,
        matters: bool,
    },
}

/// What the search of one node must have found, and within what window, as outcomes for X.
#[derive(Clone, Copy, Default)]
pub struct Searched {
    pub outcome: i8,
    pub window: (i8, i8),
    pub is_cut: bool,
    /// False for a node that is only listed as pruned.
    pub visited: bool,
}

pub struct Survey {
    pub searched: Vec<Searched>,
    /// The shallowest first.
    pub flaws: Vec<(usize, Flaw)>,
    /// The depth at which every open game stops, if they do.
    pub stops_at: Option<u8>,
    pub visited: usize,
    pub cuts: usize,
    /// Whether it stops at each win that it finds, and nowhere else. That needs no alpha and no beta.
    pub cuts_only_at_wins: bool,
}

pub fn survey(tree: &Tree) -> Survey {
    let nodes = tree.nodes();
    let is_stub = |id: usize| id > 0 && tree.is_leaf(id) && nodes[id].board.legal_moves() != 0;
    let deepest = nodes.iter().map(|node| node.depth).max().unwrap_or(0);
    let stops_at =
        (0..nodes.len()).any(|id| is_stub(id) && !nodes[id].tagged && nodes[id].depth == deepest).then_some(deepest);
    let mut walk = Walk {
        tree,
        solver: Solver::new(),
        survey: Survey {
            searched: vec![Searched::default(); nodes.len()],
            flaws: vec![],
            stops_at,
            visited: 0,
            cuts: 0,
            cuts_only_at_wins: true,
        },
    };
    walk.search(0, -1, 1);
    walk.survey.flaws.sort_by_key(|&(id, flaw)| {
        (matches!(flaw, Flaw::Missing { .. }), flaw_is_idle(flaw), nodes[id].depth, nodes[id].line)
    });
    walk.survey
}

fn flaw_is_idle(flaw: Flaw) -> bool {
    matches!(flaw, Flaw::Missing { matters: false, .. })
}

struct Walk<'a> {
    tree: &'a Tree,
    solver: Solver,
    survey: Survey,
}

impl Walk<'_> {
    /// Some programs list the moves that they prune, or name the move that they played, without having searched them.
    fn was_searched(&self, id: usize) -> bool {
        let node = &self.tree.nodes()[id];
        let at_frontier = self.survey.stops_at == Some(node.depth);
        let is_open = node.board.legal_moves() != 0;
        let only_listed = if is_open {
            !at_frontier && (node.tagged || node.value.is_none())
        } else {
            node.tagged && node.value.is_none()
        };
        !self.tree.is_leaf(id) || !only_listed
    }

    fn search(&mut self, id: usize, alpha: i8, beta: i8) -> i8 {
        let (node, mover) = (&self.tree.nodes()[id], self.tree.mover_at(id));
        let legal = node.board.legal_moves();
        let mut is_cut = false;
        let outcome = if node.illegal {
            self.survey.flaws.push((id, Flaw::IllegalMove));
            0
        } else if legal == 0 {
            self.survey.flaws.extend((!self.tree.is_leaf(id)).then_some((id, Flaw::PastFinishedGame)));
            node.board.winner().map_or(0, Mark::sign)
        } else if self.survey.stops_at == Some(node.depth) {
            self.solver.value(node.board, mover)
        } else {
            // From here on, outcomes are the mover's.
            let sign = mover.sign();
            let (floor, ceiling) = if mover == Mark::X { (alpha, beta) } else { (-beta, -alpha) };
            let (mut best, mut missing) = (-2, legal);
            for child in self.tree.children(id) {
                if self.was_searched(child) {
                    self.survey.cuts_only_at_wins &= best < 1;
                    let floor = floor.max(best);
                    let (alpha, beta) = if mover == Mark::X { (floor, ceiling) } else { (-ceiling, -floor) };
                    best = best.max(sign * self.search(child, alpha, beta));
                    missing &= !(1 << self.tree.nodes()[child].square);
                }
            }
            if missing != 0 {
                is_cut = true;
                self.survey.cuts += 1;
                self.survey.cuts_only_at_wins &= best == 1;
                if best == -2 || floor.max(best) < ceiling {
                    best = self.note_missing(id, missing, best);
                }
            }
            sign * best
        };
        self.survey.visited += 1;
        self.survey.searched[id] = Searched { outcome, window: (alpha, beta), is_cut, visited: true };
        outcome
    }

    /// Records each missing move, and gives the node's value with them, so that one flaw does not cause others.
    fn note_missing(&mut self, id: usize, missing: u16, found: i8) -> i8 {
        let (board, mover) = (self.tree.nodes()[id].board, self.tree.mover_at(id));
        let mut best = found;
        for square in SmallBoard::indices(missing) {
            let value = mover.sign() * self.solver.value(board.with(square, mover), mover.other());
            self.survey.flaws.push((id, Flaw::Missing { square, matters: value > found }));
            best = best.max(value);
        }
        best
    }
}

/// Whether every position that is missing stands elsewhere in the tree, as it is or turned or mirrored.
pub fn is_merged(tree: &Tree, flaws: &[(usize, Flaw)]) -> bool {
    let shown: FxHashSet<SmallBoard> = tree.nodes().iter().map(|node| node.board).collect();
    flaws.iter().all(|&(id, flaw)| match flaw {
        Flaw::Missing { square, .. } => {
            images(tree.nodes()[id].board.with(square, tree.mover_at(id))).any(|image| shown.contains(&image))
        }
        _ => false,
    })
}

fn images(board: SmallBoard) -> impl Iterator<Item = SmallBoard> {
    let (size, last) = (board.size, board.size - 1);
    (0..8u8).map(move |turn| {
        let moved = |index: u8| {
            let (row, col) = if turn & 4 == 0 { (index / size, index % size) } else { (index % size, index / size) };
            (if turn & 1 == 0 { row } else { last - row }) * size + if turn & 2 == 0 { col } else { last - col }
        };
        let carry = |bits: u16| SmallBoard::indices(bits).fold(0, |image, index| image | 1 << moved(index));
        SmallBoard { size, x: carry(board.x), o: carry(board.o) }
    })
}
