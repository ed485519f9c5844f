//! Whether a tree has the right nodes: every legal move, except where a cut is justified.
//!
//! Cuts are judged on outcomes (wins, losses, and the ranks between them) with the narrowest window that an order of search allows. Any scale,
//! discount, strictness or starting window that is sound makes only cuts that this window allows too.

use rustc_hash::FxHashSet;

use super::order::{OrderFinder, SearchOfNode, WIDEST};
use super::worth::{WIN, Worth};
use crate::engine::Window;
use crate::engine::solver::Solver;
use crate::game::{SmallBoard, Symmetry};
use crate::transcript::tree::Tree;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapeFault {
    IllegalMove,
    PastFinishedGame,
    PastDepth,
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
    /// The nodes that stand for a position which is expanded elsewhere.
    pub repeats: FxHashSet<usize>,
    pub cuts: usize,
    /// Whether it stops at each win that it finds, and nowhere else. That needs no alpha and no beta.
    pub cuts_only_at_wins: bool,
    /// The same for the wins that end the game at once.
    pub cuts_only_at_lines: bool,
}

/// The children are taken in the order printed. If that leaves a cut unjustified in a program that prunes, they are
/// taken in the order that justifies the most.
pub fn survey(tree: &Tree, worth: &Worth, prunes: bool) -> Survey {
    let printed = TreeWalk::over(tree, worth, Sequence::Printed);
    if !prunes
        || printed.faults.is_empty()
        || !printed.faults.iter().all(|(_, fault)| matches!(fault, ShapeFault::Missing { .. }))
    {
        return printed;
    }
    let shown = TreeWalk::over(tree, worth, Sequence::Unquestioned).searched;
    TreeWalk::over(tree, worth, Sequence::Best(OrderFinder::new(tree, &shown, &|_, _| true)))
}

/// The order in which a walk takes each node's children.
enum Sequence<'a> {
    Printed,
    /// As printed, with every cut taken on trust, so that outcomes come from the shown nodes alone.
    Unquestioned,
    Best(OrderFinder<'a>),
}

struct TreeWalk<'a> {
    tree: &'a Tree,
    worth: &'a Worth<'a>,
    sequence: Sequence<'a>,
    solver: Solver,
    survey: Survey,
}

impl<'a> TreeWalk<'a> {
    fn over(tree: &'a Tree, worth: &'a Worth<'a>, sequence: Sequence<'a>) -> Survey {
        let nodes = tree.nodes();
        let repeats = repeats(tree, worth);
        let is_stub = |id: usize| id > 0 && tree.is_leaf(id) && !worth.ends_at(tree, id) && !repeats.contains(&id);
        let deepest = nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        // A move with no value, beside one that has, is listed as cut in words that were not understood.
        let has_a_value = |id: usize| nodes[id].value.is_some();
        let is_listed = |id: usize| {
            nodes[id].tagged
                || !has_a_value(id) && tree.parent(id).is_some_and(|up| tree.children(up).into_iter().any(has_a_value))
        };
        let stops_at =
            (0..nodes.len()).any(|id| nodes[id].depth == deepest && is_stub(id) && !is_listed(id)).then_some(deepest);
        let searched = vec![SearchOfNode::default(); nodes.len()];
        let survey = Survey {
            searched,
            faults: vec![],
            stops_at,
            visited: 0,
            repeats,
            cuts: 0,
            cuts_only_at_wins: true,
            cuts_only_at_lines: true,
        };
        let mut walk = Self { tree, worth, sequence, solver: Solver::new(), survey };
        walk.search(0, WIDEST);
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
        let is_open = !self.worth.ends_at(self.tree, id);
        let only_listed = if is_open {
            !at_frontier && (node.tagged || node.value.is_none())
        } else {
            node.tagged && node.value.is_none()
        };
        !self.tree.is_leaf(id) || !only_listed || self.survey.repeats.contains(&id)
    }

    fn search(&mut self, id: usize, window: Window) -> i32 {
        let (node, is_last) = (&self.tree.nodes()[id], self.worth.ends_at(self.tree, id));
        let outcome = if node.illegal {
            self.survey.faults.push((id, ShapeFault::IllegalMove));
            0
        } else if is_last || self.survey.stops_at == Some(node.depth) || self.survey.repeats.contains(&id) {
            let fault =
                if node.board.legal_moves() == 0 { ShapeFault::PastFinishedGame } else { ShapeFault::PastDepth };
            self.survey.faults.extend((!self.tree.is_leaf(id)).then_some((id, fault)));
            self.worth.of_leaf(self.tree, id, &mut self.solver)
        } else {
            self.search_children(id, window)
        };
        self.survey.visited += 1;
        self.survey.searched[id] = SearchOfNode { outcome, window, visited: true, ..self.survey.searched[id] };
        outcome
    }

    fn search_children(&mut self, id: usize, mut window: Window) -> i32 {
        let (mover, sign) = (self.tree.mover_at(id), i32::from(self.tree.mover_at(id).sign()));
        let children = match &mut self.sequence {
            Sequence::Best(finder) => finder.arrange(id, window),
            _ => self.tree.children(id),
        };
        // These outcomes are the mover's.
        let (mut best, mut wins, mut missing) = (None, 0, self.tree.nodes()[id].board.legal_moves());
        let mut lines = 0;
        for child in children {
            if self.was_searched(child) {
                let outcome = self.search(child, window);
                lines += usize::from(sign * outcome == WIN && self.worth.ends_at(self.tree, child));
                (best, wins) = (best.max(Some(sign * outcome)), wins + usize::from(sign * outcome == WIN));
                window = window.narrowed(mover, outcome);
                missing &= !(1 << self.tree.nodes()[child].square);
            }
        }
        self.survey.cuts_only_at_wins &= wins == 1 || wins == 0 && missing == 0;
        self.survey.cuts_only_at_lines &= lines == 1 || lines == 0 && missing == 0;
        if missing != 0 {
            self.survey.searched[id].is_cut = true;
            self.survey.cuts += 1;
            if best.is_none() || !window.is_closed() && !matches!(self.sequence, Sequence::Unquestioned) {
                best = self.note_missing(id, missing, best);
            }
        }
        sign * best.unwrap_or(0)
    }

    /// Records each missing move, and gives the node's value with them, so that one fault does not cause others.
    fn note_missing(&mut self, id: usize, missing: u64, found: Option<i32>) -> Option<i32> {
        let (node, mover, mut best) = (&self.tree.nodes()[id], self.tree.mover_at(id), found);
        for square in SmallBoard::indices(missing) {
            let outcome = self.worth.of_position(
                node.board.with(square, mover),
                mover.other(),
                u32::from(node.depth) + 1,
                &mut self.solver,
            );
            let value = outcome.map(|outcome| i32::from(mover.sign()) * outcome);
            self.survey.faults.push((id, ShapeFault::Missing { square, matters: value > found }));
            best = best.max(value);
        }
        best
    }
}

/// Whether every position that is missing stands elsewhere in the tree, as it is or turned or mirrored.
pub fn is_merged(tree: &Tree, survey: &Survey) -> bool {
    // A move that is only listed does not stand in for itself.
    let searched = tree.nodes().iter().zip(&survey.searched).filter(|(_, search)| search.visited);
    let shown: FxHashSet<SmallBoard> = searched.map(|(node, _)| node.board).collect();
    survey.faults.iter().all(|&(id, fault)| match fault {
        ShapeFault::Missing { square, .. } => {
            images(tree.nodes()[id].board.with(square, tree.mover_at(id))).any(|image| shown.contains(&image))
        }
        _ => false,
    })
}

fn images(board: SmallBoard) -> impl Iterator<Item = SmallBoard> {
    Symmetry::all(board.shape()).map(move |symmetry| {
        let moved = |index: u8| board.shape().index_of(symmetry.square(board.square(index)));
        let carry = |bits: u64| SmallBoard::indices(bits).fold(0, |image, index| image | 1 << moved(index));
        board.holding(carry(board.x), carry(board.o))
    })
}

/// The positions that a tree shows with a value alone, having expanded them elsewhere.
fn repeats(tree: &Tree, worth: &Worth) -> FxHashSet<usize> {
    let is_stub = |&id: &usize| tree.is_leaf(id) && tree.nodes()[id].value.is_some() && !worth.ends_at(tree, id);
    let stubs: Vec<usize> = (1..tree.len()).filter(is_stub).collect();
    let inner = (0..tree.len()).filter(|&id| !stubs.is_empty() && !tree.is_leaf(id));
    let expanded: FxHashSet<SmallBoard> = inner.map(|id| tree.nodes()[id].board).collect();
    stubs.into_iter().filter(|&id| expanded.contains(&tree.nodes()[id].board)).collect()
}
