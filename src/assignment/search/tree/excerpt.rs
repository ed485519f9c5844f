//! The part of a printed tree around its first wrong node, with what a right search has at each place.

use std::collections::{BTreeSet, VecDeque};

use super::shape::Survey;
use super::worth::{WIN, Worth};
use crate::evidence::{TreeRow, Walkthrough};
use crate::game::{Mark, Position, SmallBoard};
use crate::transcript::tree::Tree;

/// Nodes whose children are shown, besides those on the way to the wrong one.
const MOST_OPENED: usize = 16;

pub struct TreeExcerpt<'a> {
    pub tree: &'a Tree,
    pub survey: &'a Survey,
    pub worth: &'a Worth<'a>,
    pub prunes: bool,
    pub wrong: usize,
}

impl TreeExcerpt<'_> {
    pub fn walkthrough(&self) -> Walkthrough {
        let mut rows = Vec::new();
        self.add(0, &self.opened(), &mut rows);
        Walkthrough::Tree(rows)
    }

    /// The way down to the wrong node, then what lies below it, then the rest from the top.
    fn opened(&self) -> BTreeSet<usize> {
        let mut opened: BTreeSet<usize> = std::iter::successors(Some(self.wrong), |&id| self.tree.parent(id)).collect();
        let most = opened.len() + MOST_OPENED;
        for start in [self.wrong, 0] {
            let mut waiting = VecDeque::from([start]);
            while let Some(id) = waiting.pop_front().filter(|_| opened.len() < most) {
                opened.extend((!self.tree.is_leaf(id)).then_some(id));
                waiting.extend(self.tree.children(id));
            }
        }
        opened
    }

    fn add(&self, id: usize, opened: &BTreeSet<usize>, rows: &mut Vec<TreeRow>) {
        let (node, children) = (&self.tree.nodes()[id], self.tree.children(id));
        let label = node.value.map_or("no value".to_owned(), |value| value.to_string());
        let more = if opened.contains(&id) || children.is_empty() { "" } else { ", and more below" };
        rows.push(TreeRow {
            depth: node.depth,
            position: Position::new(node.board.to_board(), self.tree.mover_at(id)),
            square: (id > 0).then(|| node.board.square(node.square)),
            printed: format!("{label}{more}"),
            right: self.right(id),
            is_wrong: id == self.wrong,
        });
        if opened.contains(&id) {
            children.iter().for_each(|&child| self.add(child, opened, rows));
            let printed = children.iter().fold(0, |moves, &child| moves | 1 << self.tree.nodes()[child].square);
            let is_expanded = self.survey.searched[id].is_cut;
            let skipped = SmallBoard::indices(if is_expanded { node.board.legal_moves() & !printed } else { 0 });
            rows.extend(skipped.map(|square| self.skipped(id, square)));
        }
    }

    fn right(&self, id: usize) -> String {
        let (node, searched, parent) = (&self.tree.nodes()[id], self.survey.searched[id], self.tree.parent(id));
        let is_open = !self.worth.ends_at(self.tree, id);
        let bound = match searched.window {
            window if !self.prunes || !is_open || window.is_closed() => "",
            window if searched.outcome <= window.alpha && searched.outcome > -WIN => "at most ",
            window if searched.outcome >= window.beta && searched.outcome < WIN => "at least ",
            _ => "",
        };
        match parent {
            _ if node.illegal => "no such move".to_owned(),
            Some(parent) if !searched.visited && self.survey.searched[parent].is_cut => self.why_skipped(parent),
            _ if !searched.visited => "not searched: the game or the search ends above".to_owned(),
            _ => format!("{bound}{}", self.value(searched.outcome)),
        }
    }

    /// For X.
    fn value(&self, outcome: i32) -> String {
        match (self.worth, outcome) {
            (Worth::ToTheEnd, WIN) => "1 (X wins)".to_owned(),
            (Worth::ToTheEnd, 0) => "0 (a draw)".to_owned(),
            (Worth::ToTheEnd, _) => "-1 (O wins)".to_owned(),
            (_, WIN) => "a win for X".to_owned(),
            _ if outcome == -WIN => "a win for O".to_owned(),
            (Worth::Labelled { values, .. }, rank) => values.get(rank as usize).map_or(String::new(), f64::to_string),
            (Worth::Evaluated(_), evaluation) => evaluation.to_string(),
        }
    }

    fn skipped(&self, parent: usize, square: u8) -> TreeRow {
        let (node, mover) = (&self.tree.nodes()[parent], self.tree.mover_at(parent));
        TreeRow {
            depth: node.depth + 1,
            position: Position::new(node.board.with(square, mover).to_board(), Mark::other(mover)),
            square: Some(node.board.square(square)),
            printed: "left out".to_owned(),
            right: self.why_skipped(parent),
            is_wrong: false,
        }
    }

    /// With the window as it stands once the parent's printed moves have been searched.
    fn why_skipped(&self, parent: usize) -> String {
        let searched = self
            .tree
            .children(parent)
            .into_iter()
            .map(|child| self.survey.searched[child])
            .filter(|child| child.visited);
        let window = searched.fold(self.survey.searched[parent].window, |window, child| {
            window.narrowed(self.tree.mover_at(parent), child.outcome)
        });
        let [alpha, beta] = [window.alpha, window.beta].map(|end| self.value(end));
        match (window.is_closed(), self.prunes) {
            (true, true) => format!("cut: α = {alpha} has reached β = {beta}"),
            (true, false) => "need not be searched: nothing better can be found".to_owned(),
            (false, true) => format!("searched: α = {alpha} is still below β = {beta}"),
            (false, false) => "searched".to_owned(),
        }
    }
}
