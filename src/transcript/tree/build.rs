//! Records become trees: each node is hung from its parent, and a node that is printed again is the same node.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::arena::{Root, Tree};
use super::layout::{BASES, Layout, PrintOrder};
use super::meaning::{Named, Record};
use crate::game::{Mark, SmallBoard};

/// Iterative deepening prints a tree for each depth.
const MOST_TREES: usize = 20;
const DEEPEST: usize = 20;
/// Levels may be printed from the deepest up. Then only the boards before and after the tree lead to a deeper one.
const MOST_RISES_UPWARD: usize = 2;

/// The trees, and how many records found no place in them.
pub fn trees(mut records: Vec<Record>, root: Root, layout: &Layout) -> (Vec<Tree>, usize) {
    if layout.order == PrintOrder::ChildrenFirst {
        records.reverse();
    }
    if !layout.notices_are_nodes {
        drop_notices(&mut records);
    }
    if layout.infers_moves() {
        return best_base(&records, layout, |base| unnamed(&records, root, base, layout.order));
    }
    let rises = records.windows(2).filter(|pair| pair[0].key < pair[1].key).count();
    if layout.order == PrintOrder::Levels && rises <= MOST_RISES_UPWARD {
        records.sort_by_key(|record| record.key);
    }
    match layout.order {
        PrintOrder::Linked => linked(records, root),
        PrintOrder::Levels | PrintOrder::Siblings => in_batches(&records, root, layout.order),
        _ if layout.shows_boards() => Builder::run(&records, root, layout.order, 0),
        _ => best_base(&records, layout, |base| Builder::run(&records, root, layout.order, base)),
    }
}

/// A line that opens by speaking of a cut names a move that was not searched, unless a subtree follows it.
fn drop_notices(records: &mut Vec<Record>) {
    let keys: Vec<i16> = records.iter().skip(1).map(|record| record.key).collect();
    let mut next_keys = keys.into_iter();
    records.retain(|record| next_keys.next().is_some_and(|next| next > record.key) || !record.notice);
}

/// Prose around a tree may look like a move that is indented less than any node. So the root's children are sought at
/// each of the shallowest indentations.
fn best_base(records: &[Record], layout: &Layout, build: impl Fn(i16) -> (Vec<Tree>, usize)) -> (Vec<Tree>, usize) {
    let keys: std::collections::BTreeSet<i16> =
        records.iter().map(|record| record.key).filter(|&key| key > i16::MIN).collect();
    let fit = |(trees, unplaced): &(Vec<Tree>, usize)| {
        let fit = |tree: &Tree| tree.len() as i64 - 8 * tree.illegal() as i64;
        trees.iter().map(fit).max().unwrap_or(0) - *unplaced as i64
    };
    let mut best: Option<(i64, (Vec<Tree>, usize))> = None;
    for base in keys.into_iter().skip(layout.base.unwrap_or(0)).take(if layout.base.is_some() { 1 } else { BASES }) {
        let available = records.iter().filter(|record| record.key >= base).count() as i64;
        if best.as_ref().is_some_and(|(known, _)| *known > available) {
            break;
        }
        let built = build(base);
        if best.as_ref().is_none_or(|(known, _)| fit(&built) > *known) {
            best = Some((fit(&built), built));
        }
    }
    best.map(|(_, built)| built).unwrap_or_default()
}

/// The one mark by which a board exceeds its parent.
fn step(parent: SmallBoard, board: SmallBoard) -> Option<(u8, Mark)> {
    let (x, o) = (board.x & !parent.x, board.o & !parent.o);
    (board.extends(parent) && (x | o).count_ones() == 1)
        .then(|| ((x | o).trailing_zeros() as u8, if x != 0 { Mark::X } else { Mark::O }))
}

fn label(tree: &mut Tree, id: usize, record: &Record) {
    let node = tree.node_mut(id);
    if record.value.is_some() || node.value.is_none() && node.line == 0 {
        (node.line, node.key) = (record.line, record.key);
    }
    node.value = record.value.or(node.value);
    node.tagged |= record.tagged;
}

/// Builds from records in which a parent comes before its children.
struct Builder {
    root: Root,
    done: Vec<Tree>,
    tree: Tree,
    /// The nodes from the root's child down to the latest, each with its key.
    path: Vec<(usize, i16)>,
    unplaced: usize,
    backwards: bool,
}

impl Builder {
    fn run(records: &[Record], root: Root, order: PrintOrder, base: i16) -> (Vec<Tree>, usize) {
        let backwards = order == PrintOrder::ChildrenFirst;
        let mut builder =
            Self { root, done: Vec::new(), tree: Tree::new(root), path: Vec::new(), unplaced: 0, backwards };
        for (index, record) in records.iter().enumerate() {
            let has_children = records.get(index + 1).is_some_and(|next| next.key > record.key);
            builder.place(record, index as i32, has_children, base);
        }
        builder.done.push(builder.tree);
        (builder.done, builder.unplaced)
    }

    fn place(&mut self, record: &Record, index: i32, has_children: bool, base: i16) {
        let depth = self.path.partition_point(|&(_, key)| key < record.key);
        let parent = depth.checked_sub(1).map_or(0, |above| self.path[above].0);
        let found = match record.subject {
            Named::Board(board) if board == self.root.board => return label(&mut self.tree, 0, record),
            Named::Root | Named::Unnamed => return label(&mut self.tree, 0, record),
            Named::Board(board) => step(self.tree.nodes()[parent].board, board),
            Named::Move(_) if record.key < base => return,
            Named::Move(square) if depth == 0 && !has_children && self.root.board.at(square).is_some() => return,
            Named::Move(square) => (depth > 0 || record.key == base).then(|| (square, self.tree.mover_at(parent))),
        };
        let Some((square, mark)) = found.filter(|_| depth < DEEPEST) else {
            // After the tree, a lone move or board is the program saying what it played.
            self.unplaced += usize::from(has_children || depth > 0);
            return;
        };
        let open = self.path.get(depth).map(|&(id, _)| id);
        let id = match self.tree.child(parent, square) {
            Some(id) if Some(id) == open || self.tree.is_leaf(id) && has_children => {
                self.visit(id, record, index, Some(id) != open)
            }
            Some(_) if depth == 0 && has_children && self.done.len() < MOST_TREES => {
                self.start_another_tree();
                let id = self.tree.add(0, square, mark);
                self.visit(id, record, index, true)
            }
            Some(id) if self.tree.nodes()[id].value.is_none() => self.visit(id, record, index, self.tree.is_leaf(id)),
            Some(id) => id,
            None => {
                let id = self.tree.add(parent, square, mark);
                self.visit(id, record, index, true)
            }
        };

        self.path.truncate(depth);
        self.path.push((id, record.key));
    }

    fn visit(&mut self, id: usize, record: &Record, index: i32, is_entry: bool) -> usize {
        // Read backwards, the first value met is the last one printed.
        if is_entry || !self.backwards || self.tree.nodes()[id].value.is_none() {
            label(&mut self.tree, id, record);
        }
        if is_entry {
            self.tree.node_mut(id).rank = if self.backwards { -index } else { index };
        }
        id
    }

    fn start_another_tree(&mut self) {
        let mut next = Tree::new(self.root);
        next.node_mut(0).value = self.tree.nodes()[0].value;
        self.done.push(std::mem::replace(&mut self.tree, next));
    }
}

/// Boards that each give an id and their parent's.
fn linked(mut records: Vec<Record>, root: Root) -> (Vec<Tree>, usize) {
    let (mut tree, mut unplaced, mut nodes) = (Tree::new(root), 0, FxHashMap::default());
    records.sort_by_key(|record| record.key);
    for record in &records {
        let (Named::Board(board), [own, above]) = (record.subject, record.ids) else { continue };
        let parent = if board.marks() == root.board.marks() + 1 { Some(0) } else { nodes.get(&above).copied() };
        let id = match parent.and_then(|parent| Some((parent, step(tree.nodes()[parent].board, board)?))) {
            _ if board == root.board => 0,
            _ if above == u32::MAX => continue,
            Some((parent, (square, mark))) => {
                tree.child(parent, square).unwrap_or_else(|| tree.add(parent, square, mark))
            }
            None => {
                unplaced += 1;
                continue;
            }
        };
        nodes.insert(own, id);
        label(&mut tree, id, record);
        tree.node_mut(id).rank = record.line as i32;
    }
    (vec![tree], unplaced)
}

/// Boards printed a family at a time, with no word of whose children they are.
fn in_batches(records: &[Record], root: Root, order: PrintOrder) -> (Vec<Tree>, usize) {
    let (mut tree, mut unplaced) = (Tree::new(root), 0);
    let (mut parent, mut waiting) = (0, VecDeque::new());
    for (index, record) in records.iter().enumerate() {
        let Named::Board(board) = record.subject else { continue };
        if board == root.board {
            label(&mut tree, 0, record);
            continue;
        }
        let adopts = |tree: &Tree, id: usize| {
            step(tree.nodes()[id].board, board).filter(|&(square, _)| tree.child(id, square).is_none())
        };
        if adopts(&tree, parent).is_none() {
            let mut family = tree.children(parent);
            family.retain(|&child| tree.nodes()[child].board.legal_moves() != 0);
            let in_line = if order == PrintOrder::Levels {
                waiting.iter().chain(&family).position(|&id| adopts(&tree, id).is_some())
            } else {
                family.iter().chain(&waiting).position(|&id| adopts(&tree, id).is_some())
            };
            let Some(skipped) = in_line else {
                unplaced += usize::from(board.marks() > root.board.marks() + 1 && order == PrintOrder::Levels);
                if unplaced > 100 {
                    break;
                }
                continue;
            };
            match order {
                PrintOrder::Levels => waiting.extend(family),
                _ => family.into_iter().rev().for_each(|child| waiting.push_front(child)),
            }
            parent = waiting.drain(..=skipped).next_back().unwrap_or(parent);
        }
        if let Some((square, mark)) = adopts(&tree, parent) {
            let id = tree.add(parent, square, mark);
            label(&mut tree, id, record);
            tree.node_mut(id).rank = index as i32;
        }
    }
    (vec![tree], unplaced)
}

/// Values alone: each child is taken to be the next free square.
fn unnamed(records: &[Record], root: Root, base: i16, order: PrintOrder) -> (Vec<Tree>, usize) {
    let nodes: Vec<&Record> = records.iter().filter(|record| record.key >= base).collect();
    let (mut tree, mut unplaced) = (Tree::new(root), 0);
    let mut path: Vec<(usize, i16)> = Vec::new();
    for (index, record) in nodes.iter().enumerate() {
        path.truncate(path.partition_point(|&(_, key)| key < record.key));
        let parent = path.last().map_or(0, |&(id, _)| id);
        let mut free = SmallBoard::indices(tree.nodes()[parent].board.legal_moves())
            .filter(|&square| tree.child(parent, square).is_none());
        let Some(square) = (if order == PrintOrder::ChildrenFirst { free.last() } else { free.next() }) else {
            unplaced += 1;
            continue;
        };
        let id = tree.add(parent, square, tree.mover_at(parent));
        label(&mut tree, id, record);
        tree.node_mut(id).rank = if order == PrintOrder::ChildrenFirst { -(index as i32) } else { index as i32 };
        path.push((id, record.key));
    }
    (vec![tree], unplaced)
}
