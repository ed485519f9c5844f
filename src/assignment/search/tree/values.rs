//! Whether a tree's labels are right, on any scale and from any viewpoint that it keeps to.

use rustc_hash::FxHashMap;

use super::order::{Bounds, Justified};
use super::shape::Survey;
use crate::game::Mark;
use crate::transcript::tree::Tree;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelFault {
    /// A finished game is scored no better than a worse one, or no worse than a better one.
    LeafOutOfRank,
    /// The label should follow from this child's.
    NotBackedUp { from: usize },
    /// The same, where the label is the worst child's.
    TakesWorst { from: usize },
    /// The label claims this outcome for X, and the search below it shows another.
    WrongOutcome { claimed: i8 },
}

pub enum Labels {
    Right,
    /// Inner nodes have none.
    Missing,
    Wrong(WrongLabel),
}

/// The plainest fault under the viewpoint that explains the most labels.
pub struct WrongLabel {
    pub node: usize,
    pub fault: LabelFault,
    /// How many faults there are in all.
    pub count: usize,
    /// Whether the labels differ, and each is its best child's. Other numbers on a node's line would not be.
    pub backs_up: bool,
}

#[derive(Clone, Copy)]
enum Viewpoint {
    Always(Mark),
    ToMove,
    JustMoved,
}

/// `bounds` allows labels that are only bounds, as alpha-beta's are.
pub fn check(tree: &Tree, survey: &Survey, bounds: bool) -> Labels {
    let inner = |id: &usize| survey.searched[*id].visited && tree.nodes()[*id].board.legal_moves() != 0;
    let unlabelled = |id: usize| tree.nodes()[id].value.is_none() && !survey.searched[id].is_cut;
    if (1..tree.len()).filter(inner).any(unlabelled) || tree.nodes().iter().all(|node| node.value.is_none()) {
        return Labels::Missing;
    }
    let (mut closest, mut backs_up) = (Vec::new(), false);
    let root_mover = tree.mover_at(0);
    for viewpoint in
        [Viewpoint::Always(root_mover), Viewpoint::Always(root_mover.other()), Viewpoint::ToMove, Viewpoint::JustMoved]
    {
        let scale = Scale::of(tree, survey, viewpoint);
        let faults = Some(scale.misranked_leaves())
            .filter(|leaves| !leaves.is_empty())
            .unwrap_or_else(|| scale.inner_faults(bounds));
        if faults.is_empty() {
            return Labels::Right;
        }
        backs_up = backs_up || scale.backs_up();
        let distance = |faults: &[(usize, LabelFault)]| (faults[0].1 == LabelFault::LeafOutOfRank, faults.len());
        if closest.is_empty() || distance(&faults) < distance(&closest) {
            closest = faults;
        }
    }
    // The deepest fault is a cause, and those above it may be only its effects.
    let plainest =
        closest.iter().min_by_key(|(id, _)| (std::cmp::Reverse(tree.nodes()[*id].depth), tree.nodes()[*id].line));
    plainest.map_or(Labels::Right, |&(node, fault)| {
        Labels::Wrong(WrongLabel { node, fault, count: closest.len(), backs_up })
    })
}

/// A tree's labels turned into values for X, and the range that its finished games give each outcome.
struct Scale<'a> {
    tree: &'a Tree,
    survey: &'a Survey,
    viewpoint: Viewpoint,
    /// For a loss, a draw and a win for X.
    ranges: [Option<(f64, f64)>; 3],
}

impl<'a> Scale<'a> {
    fn of(tree: &'a Tree, survey: &'a Survey, viewpoint: Viewpoint) -> Self {
        let mut scale = Self { tree, survey, viewpoint, ranges: [None; 3] };
        let mut ranges = [None::<(f64, f64)>; 3];
        for (_, outcome, value) in scale.finished_games() {
            let range = ranges[(outcome + 1) as usize].get_or_insert((value, value));
            *range = (range.0.min(value), range.1.max(value));
        }
        scale.ranges = ranges;
        scale
    }

    fn value(&self, id: usize) -> Option<f64> {
        let sign = match self.viewpoint {
            Viewpoint::Always(mark) => mark.sign(),
            Viewpoint::ToMove => self.tree.mover_at(id).sign(),
            Viewpoint::JustMoved => -self.tree.mover_at(id).sign(),
        };
        self.tree.nodes()[id].value.map(|value| value * f64::from(sign) + 0.0)
    }

    fn finished_games(&self) -> impl Iterator<Item = (usize, i8, f64)> + '_ {
        let finished = |id: &usize| {
            self.tree.is_leaf(*id)
                && self.survey.searched[*id].visited
                && self.tree.nodes()[*id].board.legal_moves() == 0
        };
        (1..self.tree.len())
            .filter(finished)
            .filter_map(|id| Some((id, self.survey.searched[id].outcome, self.value(id)?)))
    }

    fn misranked_leaves(&self) -> Vec<(usize, LabelFault)> {
        let ranges: Vec<(f64, f64)> = self.ranges.iter().flatten().copied().collect();
        if ranges.windows(2).all(|pair| pair[0].1 < pair[1].0) {
            return Vec::new();
        }
        // A leaf is blamed for being on the wrong side of another outcome's usual value.
        let usual: Vec<(i8, f64)> = (-1..=1).filter_map(|outcome| Some((outcome, self.median(outcome)?))).collect();
        let crosses = |outcome: i8, value: f64| {
            usual.iter().any(|&(other, usual)| other != outcome && (value - usual) * f64::from(outcome - other) <= 0.0)
        };
        let blamed: Vec<_> = self.finished_games().filter(|&(_, outcome, value)| crosses(outcome, value)).collect();
        let blamed = if blamed.is_empty() { self.finished_games().take(1).collect() } else { blamed };
        blamed.into_iter().map(|(id, ..)| (id, LabelFault::LeafOutOfRank)).collect()
    }

    fn backs_up(&self) -> bool {
        let mut has_chosen = false;
        let inner = (1..self.tree.len()).filter(|&id| self.survey.searched[id].visited && !self.tree.is_leaf(id));
        let mut extremes = inner.map(|id| (self.value(id), self.best_and_worst(id)));
        extremes.all(|(value, extremes)| {
            extremes.is_some_and(|((_, best), (_, worst))| {
                has_chosen |= best != worst;
                value == Some(best)
            })
        }) && has_chosen
    }

    fn median(&self, outcome: i8) -> Option<f64> {
        let mut values: Vec<f64> = self.finished_games().filter(|game| game.1 == outcome).map(|game| game.2).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied()
    }

    /// What a value means, as far as the finished games show. With no draw among them, zero is taken for one.
    fn outcome(&self, value: f64) -> Option<i8> {
        let (low, high) = match self.ranges {
            [_, Some(draws), _] => draws,
            [Some(losses), None, Some(wins)] if losses.1 >= 0.0 || wins.0 <= 0.0 => {
                let middle = (losses.1 + wins.0) / 2.0;
                (middle, middle)
            }
            [Some((_, best)), None, None] if best >= 0.0 => return None,
            [None, None, Some((worst, _))] if worst <= 0.0 => return None,
            _ => (0.0, 0.0),
        };
        // A discount may shrink a draw that is not worth zero, so a value belongs to the nearest outcome.
        let margin = |range: Option<(f64, f64)>, gap: fn((f64, f64), f64, f64) -> f64| {
            if low == 0.0 && high == 0.0 { 0.0 } else { range.map_or(0.0, |range| gap(range, low, high) / 2.0) }
        };
        let (below, above) = (
            margin(self.ranges[0], |losses, low, _| low - losses.1),
            margin(self.ranges[2], |wins, _, high| wins.0 - high),
        );
        Some(i8::from(value > high + above) - i8::from(value < low - below))
    }

    fn inner_faults(&self, bounds: bool) -> Vec<(usize, LabelFault)> {
        let exact = if self.survey.cuts == 0 { self.faults(false) } else { Vec::new() };
        if self.survey.cuts == 0 && (!bounds || exact.is_empty()) {
            return exact;
        }
        let faults = self.faults(true);
        // A label may be a bound within the window of an order of search that is not the one printed.
        let fits = |id, window| self.wrong_claim(id, window).is_none();
        let has_order = || Justified::of(self.tree, &self.survey.searched, fits).within(0, Bounds::FULL);
        if faults.is_empty() || bounds && has_order() { Vec::new() } else { faults }
    }

    /// The outcome that an inner node's label claims, if the search below it shows another where that matters.
    fn wrong_claim(&self, id: usize, window: Bounds) -> Option<i8> {
        let value = self.value(id).filter(|_| !window.is_closed() && self.tree.nodes()[id].board.legal_moves() != 0)?;
        let clamped = |outcome: i8| outcome.clamp(window.alpha, window.beta);
        let claims = |value: f64| {
            self.outcome(value).filter(|&claimed| clamped(claimed) != clamped(self.survey.searched[id].outcome))
        };
        // Nobody has just moved at the root, so its label may be for either player.
        let either_way = id == 0 && !matches!(self.viewpoint, Viewpoint::Always(_));
        claims(value).filter(|_| !either_way || claims(-value).is_some())
    }

    fn faults(&self, bounds: bool) -> Vec<(usize, LabelFault)> {
        let mut discounts: FxHashMap<(u64, u8), f64> = FxHashMap::default();
        let mut faults = Vec::new();
        for (id, node) in self.tree.nodes().iter().enumerate() {
            let searched = self.survey.searched[id];
            let Some(value) = self.value(id).filter(|_| searched.visited && node.board.legal_moves() != 0) else {
                continue;
            };
            let wrong = self.wrong_claim(id, if bounds { searched.window } else { Bounds::FULL });
            let extremes = if bounds && wrong.is_none() { None } else { self.best_and_worst(id) };
            let fault = match (extremes, wrong) {
                (Some(((from, _), (_, worst))), Some(_)) if value == worst => Some(LabelFault::TakesWorst { from }),
                (Some(((from, best), _)), Some(_)) if value != best => Some(LabelFault::NotBackedUp { from }),
                (_, Some(claimed)) => Some(LabelFault::WrongOutcome { claimed }),
                // A discount applied on the way up must treat equal values at one depth alike.
                (Some(((from, best), _)), None) if id > 0 => {
                    (*discounts.entry((best.to_bits(), node.depth)).or_insert(value) != value)
                        .then_some(LabelFault::NotBackedUp { from })
                }
                _ => None,
            };
            faults.extend(fault.map(|fault| (id, fault)));
        }
        faults
    }

    /// The mover's best and worst children with their values, if every child has one.
    fn best_and_worst(&self, id: usize) -> Option<((usize, f64), (usize, f64))> {
        let sign = f64::from(self.tree.mover_at(id).sign());
        let children = self.tree.children(id).into_iter().filter(|&child| self.survey.searched[child].visited);
        let valued: Vec<(usize, f64)> =
            children.map(|child| Some((child, self.value(child)?))).collect::<Option<_>>()?;
        let order = |a: &&(usize, f64), b: &&(usize, f64)| (sign * a.1).total_cmp(&(sign * b.1));
        Some((*valued.iter().max_by(order)?, *valued.iter().min_by(order)?))
    }
}
