//! Whether a tree has the right nodes: every legal move, except where a cut is justified.
//!
//! Cuts are judged on outcomes (win, draw, loss) with the narrowest window that an order of search allows. Any scale,
//! discount, strictness or starting window that is sound makes only cuts that this window allows too.

use rustc_hash::FxHashSet;

use super::order::{Bounds, Justified, SearchOfNode};
use crate::engine::solver::Solver;
use crate::game::{Mark, SmallBoard};
use crate::transcript::tree::Tree;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapeFault {
    IllegalMove,
    PastFinishedGame,
    /// The move that is missing, and whether it is better than all that were searched.
    Missing {
        square: u8,
        matters: bool,
    },
}

pub struct Survey {
    pub searched: Vec<SearchOfNode>,
    /// The shallowest first.
    pub faults: Vec<(usize, ShapeFault)>,
    /// The depth at which every open game stops, if they do.
    pub stops_at: Option<u8>,
    pub visited: usize,
    pub cuts: usize,
    /// Whether it stops at each win that it finds, and nowhere else. That needs no alpha and no beta.
    pub cuts_only_at_wins: bool,
}

/// The children are taken in the order printed. If that leaves a cut unjustified in a program that prunes, they are
/// taken in the order that justifies the most.
pub fn survey(tree: &Tree, prunes: bool) -> Survey {
    let printed = TreeWalk::over(tree, Sequence::Printed);
    if !prunes
        || printed.faults.is_empty()
        || !printed.faults.iter().all(|(_, fault)| matches!(fault, ShapeFault::Missing { .. }))
    {
        return printed;
    }
    let shown = TreeWalk::over(tree, Sequence::Unquestioned).searched;
    TreeWalk::over(tree, Sequence::Best(&Justified::of(tree, &shown, |_, _| true)))
}

/// The order in which a walk takes each node's children.
enum Sequence<'a> {
    Printed,
    /// As printed, with every cut taken on trust, so that outcomes come from the shown nodes alone.
    Unquestioned,
    Best(&'a Justified<'a>),
}

struct TreeWalk<'a> {
    tree: &'a Tree,
    sequence: Sequence<'a>,
    solver: Solver,
    survey: Survey,
}

impl<'a> TreeWalk<'a> {
    fn over(tree: &'a Tree, sequence: Sequence<'a>) -> Survey {
        let nodes = tree.nodes();
        let is_stub = |id: usize| id > 0 && tree.is_leaf(id) && nodes[id].board.legal_moves() != 0;
        let deepest = nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        let stops_at = (0..nodes.len())
            .any(|id| is_stub(id) && !nodes[id].tagged && nodes[id].depth == deepest)
            .then_some(deepest);
        let searched = vec![SearchOfNode::default(); nodes.len()];
        let survey = Survey { searched, faults: vec![], stops_at, visited: 0, cuts: 0, cuts_only_at_wins: true };
        let mut walk = Self { tree, sequence, solver: Solver::new(), survey };
        walk.search(0, Bounds::FULL);
        walk.survey.faults.sort_by_key(|&(id, fault)| {
            let is_idle = matches!(fault, ShapeFault::Missing { matters: false, .. });
            (matches!(fault, ShapeFault::Missing { .. }), is_idle, nodes[id].depth, nodes[id].line)
        });
        walk.survey
    }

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

    fn search(&mut self, id: usize, window: Bounds) -> i8 {
        let node = &self.tree.nodes()[id];
        let outcome = if node.illegal {
            self.survey.faults.push((id, ShapeFault::IllegalMove));
            0
        } else if node.board.legal_moves() == 0 {
            self.survey.faults.extend((!self.tree.is_leaf(id)).then_some((id, ShapeFault::PastFinishedGame)));
            node.board.winner().map_or(0, Mark::sign)
        } else if self.survey.stops_at == Some(node.depth) {
            self.solver.value(node.board, self.tree.mover_at(id))
        } else {
            self.search_children(id, window)
        };
        self.survey.visited += 1;
        self.survey.searched[id] = SearchOfNode { outcome, window, visited: true, ..self.survey.searched[id] };
        outcome
    }

    fn search_children(&mut self, id: usize, mut window: Bounds) -> i8 {
        let mover = self.tree.mover_at(id);
        let children = match self.sequence {
            Sequence::Best(justified) => justified.arrange(id, window).0,
            _ => self.tree.children(id),
        };
        // These outcomes are the mover's.
        let (mut best, mut wins, mut missing) = (-2, 0, self.tree.nodes()[id].board.legal_moves());
        for child in children {
            if self.was_searched(child) {
                let outcome = self.search(child, window);
                (best, wins) = (best.max(mover.sign() * outcome), wins + usize::from(outcome == mover.sign()));
                window = window.narrowed(mover, outcome);
                missing &= !(1 << self.tree.nodes()[child].square);
            }
        }
        self.survey.cuts_only_at_wins &= wins == 1 || wins == 0 && missing == 0;
        if missing != 0 {
            self.survey.searched[id].is_cut = true;
            self.survey.cuts += 1;
            if best == -2 || !window.is_closed() && !matches!(self.sequence, Sequence::Unquestioned) {
                best = self.note_missing(id, missing, best);
            }
        }
        mover.sign() * best
    }

    /// Records each missing move, and gives the node's value with them, so that one fault does not cause others.
    fn note_missing(&mut self, id: usize, missing: u16, found: i8) -> i8 {
        let (board, mover) = (self.tree.nodes()[id].board, self.tree.mover_at(id));
        let mut best = found;
        for square in SmallBoard::indices(missing) {
            let value = mover.sign() * self.solver.value(board.with(square, mover), mover.other());
            self.survey.faults.push((id, ShapeFault::Missing { square, matters: value > found }));
            best = best.max(value);
        }
        best
    }
}

/// Whether every position that is missing stands elsewhere in the tree, as it is or turned or mirrored.
pub fn is_merged(tree: &Tree, faults: &[(usize, ShapeFault)]) -> bool {
    let shown: FxHashSet<SmallBoard> = tree.nodes().iter().map(|node| node.board).collect();
    faults.iter().all(|&(id, fault)| match fault {
        ShapeFault::Missing { square, .. } => {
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
