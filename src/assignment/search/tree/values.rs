//! Whether a tree's labels are right, on any scale and from any viewpoint that it keeps to.

use std::cmp::{max_by, min_by};
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::order::{OrderFinder, WIDEST};
use super::shape::Survey;
use super::worth::{Viewpoint, WIN, Worth};
use crate::engine::Window;
use crate::transcript::tree::Tree;

/// Fewer wrong labels than this may match a known mistake by chance.
const FEWEST_BORROWED_LABELS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelFault {
    /// A finished game is scored no better than a worse one, or no worse than a better one.
    /// `alike` is a finished game with another outcome and the same label.
    LeafOutOfRank { alike: Option<usize> },
    /// Each label is the best of its siblings' so far, and this one is that of the sibling `from`.
    RunningBest { from: usize },
    /// The label should follow from this child's.
    NotBackedUp { from: usize },
    /// The same, where every inner label is the label or the value of the node's last child, or of its first.
    TakesOneChild { from: usize, is_last: bool },
    /// The same, where all the inner nodes have one label.
    NeverVaries { from: usize },
    /// The label claims this outcome for X, and the search below it shows another.
    WrongOutcome { claimed: i32 },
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

/// `bounds` allows labels that are only bounds, as alpha-beta's are.
pub fn check(tree: &Tree, survey: &Survey, worth: &Worth, bounds: bool) -> Labels {
    let inner = |id: &usize| survey.searched[*id].visited && tree.nodes()[*id].board.legal_moves() != 0;
    let unlabelled = |id: usize| tree.nodes()[id].value.is_none() && !survey.searched[id].is_cut;
    if (1..tree.len()).filter(inner).any(unlabelled) || tree.nodes().iter().all(|node| node.value.is_none()) {
        return Labels::Missing;
    }
    let (mut closest, mut least_distance, mut backs_up) = (Vec::new(), None, false);
    let viewpoints = if let &Worth::Labelled { viewpoint, .. } = worth {
        vec![viewpoint]
    } else {
        Viewpoint::all(tree.mover_at(0)).to_vec()
    };
    for viewpoint in viewpoints {
        let scale = Scale::of(tree, survey, worth, viewpoint);
        let faults = Some(scale.misranked_leaves())
            .filter(|leaves| !leaves.is_empty())
            .unwrap_or_else(|| scale.inner_faults(bounds));
        if faults.is_empty() {
            return Labels::Right;
        }
        let follows = scale.backs_up();
        backs_up |= follows;
        // Leaves that are labelled alike are wrong whoever's the scores are, and others may only seem so.
        let seems_so = faults[0].1 == LabelFault::LeafOutOfRank { alike: None };
        let is_of_leaves = matches!(faults[0].1, LabelFault::LeafOutOfRank { .. });
        // Labels that follow from one another show whose they are, however many are wrong.
        let distance = (is_of_leaves, seems_so, !follows && !is_of_leaves, faults.len());
        if least_distance.is_none_or(|least| distance < least) {
            (closest, least_distance) = (faults, Some(distance));
        }
    }
    if let Some((node, from)) = running_best(tree, survey).filter(|_| worth.depth().is_none()) {
        return Labels::Wrong(WrongLabel { node, fault: LabelFault::RunningBest { from }, count: 1, backs_up: true });
    }
    // The deepest fault is a cause, and those above it may be only its effects.
    let plainest =
        closest.iter().min_by_key(|(id, _)| (std::cmp::Reverse(tree.nodes()[*id].depth), tree.nodes()[*id].line));
    plainest.map_or(Labels::Right, |&(node, fault)| {
        Labels::Wrong(WrongLabel { node, fault, count: closest.len(), backs_up })
    })
}

/// Where every label stands for the best outcome so far among its siblings: the first that is not its node's own, and
/// the sibling that it comes from.
fn running_best(tree: &Tree, survey: &Survey) -> Option<(usize, usize)> {
    let outcome = |id: usize| survey.searched[id].outcome;
    let (mut meanings, mut borrowed) = (FxHashMap::default(), Vec::new());
    for parent in (0..tree.len()).filter(|&id| survey.searched[id].visited) {
        let (sign, mut best) = (i32::from(tree.mover_at(parent).sign()), None);
        for child in tree.children(parent).into_iter().filter(|&child| survey.searched[child].visited) {
            let from =
                *best.insert(best.filter(|&best| sign * outcome(best) >= sign * outcome(child)).unwrap_or(child));
            let label = (tree.nodes()[child].value? + 0.0).to_bits();
            if *meanings.entry(label).or_insert(outcome(from)) != outcome(from) {
                return None;
            }
            borrowed.extend((outcome(from) != outcome(child)).then_some((child, from)));
        }
    }
    borrowed.first().copied().filter(|_| borrowed.len() >= FEWEST_BORROWED_LABELS && meanings.len() > 1)
}

/// A tree's labels turned into values for X, and the range that its leaves give each outcome.
struct Scale<'a> {
    tree: &'a Tree,
    survey: &'a Survey,
    worth: &'a Worth<'a>,
    viewpoint: Viewpoint,
    ranges: BTreeMap<i32, Span>,
}

#[derive(Clone, Copy)]
struct Span {
    low: f64,
    high: f64,
}

fn is_ranked(ranges: &BTreeMap<i32, Span>) -> bool {
    ranges.values().zip(ranges.values().skip(1)).all(|(worse, better)| worse.high < better.low)
}

struct Leaf {
    id: usize,
    outcome: i32,
    value: f64,
}

impl<'a> Scale<'a> {
    fn of(tree: &'a Tree, survey: &'a Survey, worth: &'a Worth, viewpoint: Viewpoint) -> Self {
        let mut scale = Self { tree, survey, worth, viewpoint, ranges: BTreeMap::new() };
        let mut ranges = BTreeMap::new();
        for Leaf { outcome, value, .. } in scale.leaves() {
            let range = ranges.entry(outcome).or_insert(Span { low: value, high: value });
            *range = Span { low: range.low.min(value), high: range.high.max(value) };
        }
        scale.ranges = ranges;
        if survey.stops_at.is_some() && worth.depth().is_none() {
            scale.take_in_the_frontier();
        }
        scale
    }

    /// A tree that stops at a depth may show no finished game with some outcome. What stands for that outcome is then
    /// seen from the open games that have it, if they all agree and keep their rank.
    fn take_in_the_frontier(&mut self) {
        let mut found: BTreeMap<i32, Span> = BTreeMap::new();
        let open = (1..self.tree.len()).filter(|&id| self.survey.searched[id].visited && self.tree.is_leaf(id));
        for (outcome, value) in open.filter_map(|id| Some((self.survey.searched[id].outcome, self.value(id)?))) {
            let span = found.entry(outcome).or_insert(Span { low: value, high: value });
            *span = Span { low: span.low.min(value), high: span.high.max(value) };
        }
        // One label for nothing but wins may be the zero that a search gives where it stops.
        let is_telling = found.len() > 1 || found.contains_key(&0);
        if is_telling && is_ranked(&found) && found.get(&0).is_none_or(|draws| draws.low == draws.high) {
            self.ranges = found;
        }
    }

    fn value(&self, id: usize) -> Option<f64> {
        self.viewpoint.value(self.tree, id)
    }

    /// The nodes at which a right search stops.
    fn leaves(&self) -> impl Iterator<Item = Leaf> + '_ {
        let is_last = |&id: &usize| {
            self.tree.is_leaf(id) && self.survey.searched[id].visited && self.worth.ends_at(self.tree, id)
        };
        (1..self.tree.len())
            .filter(is_last)
            .filter_map(|id| Some(Leaf { id, outcome: self.survey.searched[id].outcome, value: self.value(id)? }))
    }

    fn misranked_leaves(&self) -> Vec<(usize, LabelFault)> {
        if is_ranked(&self.ranges) {
            return Vec::new();
        }
        let alike = self.labelled_alike();
        if !alike.is_empty() {
            return alike;
        }
        // A leaf is blamed for being on the wrong side of another outcome's usual value.
        let usual = self.medians();
        let crosses = |leaf: &Leaf| {
            usual.iter().any(|(&other, usual)| {
                other != leaf.outcome && (leaf.value - usual) * (f64::from(leaf.outcome) - f64::from(other)) <= 0.0
            })
        };
        let blamed: Vec<Leaf> = self.leaves().filter(crosses).collect();
        let blamed = if blamed.is_empty() { self.leaves().take(1).collect() } else { blamed };
        blamed.into_iter().map(|leaf| (leaf.id, LabelFault::LeafOutOfRank { alike: None })).collect()
    }

    /// The leaves whose label is that of another outcome. Zero is taken to be the draws' by right, and any other label to
    /// belong to the side that it favours, or else to the outcome that has it most.
    fn labelled_alike(&self) -> Vec<(usize, LabelFault)> {
        let mut by_label: BTreeMap<u64, BTreeMap<i32, Vec<usize>>> = BTreeMap::new();
        let is_one_sided = matches!(self.viewpoint, Viewpoint::Always(_));
        for Leaf { id, outcome, value } in self.leaves().filter(|_| is_one_sided && self.worth.depth().is_none()) {
            by_label.entry(value.to_bits()).or_default().entry(outcome).or_default().push(id);
        }
        let mut faults = Vec::new();
        for (label, holders) in by_label {
            let sign = f64::from_bits(label).partial_cmp(&0.0).map_or(0, |order| order as i32);
            let rightful = holders.iter().max_by_key(|(outcome, ids)| (outcome.signum() == sign, ids.len()));
            let Some((rightful, ids)) = rightful else { continue };
            let others = holders.iter().filter(|(outcome, _)| *outcome != rightful).flat_map(|(_, ids)| ids);
            faults.extend(others.map(|&id| (id, LabelFault::LeafOutOfRank { alike: Some(ids[0]) })));
        }
        faults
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

    fn medians(&self) -> BTreeMap<i32, f64> {
        let mut values: BTreeMap<i32, Vec<f64>> = BTreeMap::new();
        self.leaves().for_each(|leaf| values.entry(leaf.outcome).or_default().push(leaf.value));
        let median = |(outcome, mut values): (i32, Vec<f64>)| {
            values.sort_by(f64::total_cmp);
            (outcome, values[values.len() / 2])
        };
        values.into_iter().map(median).collect()
    }

    /// What a value means, as far as the leaves show.
    fn outcome(&self, value: f64) -> Option<i32> {
        if self.worth.depth().is_none() {
            return self.win_draw_or_loss(value).map(|sign| i32::from(sign) * WIN);
        }
        let distance = |range: &Span| (range.low - value).max(value - range.high).max(0.0);
        self.ranges.iter().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map(|(&outcome, _)| outcome)
    }

    /// With no draw among the leaves, zero is taken for one.
    fn win_draw_or_loss(&self, value: f64) -> Option<i8> {
        let [losses, draws, wins] = [-WIN, 0, WIN].map(|outcome| self.ranges.get(&outcome).copied());
        let just = |value| Span { low: value, high: value };
        let Span { low, high } = match (losses, draws, wins) {
            (_, Some(draws), _) => draws,
            (Some(losses), None, Some(wins)) if losses.high >= 0.0 || wins.low <= 0.0 => {
                just((losses.high + wins.low) / 2.0)
            }
            (Some(losses), None, None) if losses.high >= 0.0 => return None,
            (None, None, Some(wins)) if wins.low <= 0.0 => return None,
            _ => just(0.0),
        };
        // A discount may shrink a draw that is not worth zero, so a value belongs to the nearest outcome.
        let margin = |gap: Option<f64>| gap.filter(|_| low != 0.0 || high != 0.0).map_or(0.0, |gap| gap / 2.0);
        let (below, above) = (margin(losses.map(|losses| low - losses.high)), margin(wins.map(|wins| wins.low - high)));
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
        let has_order = || OrderFinder::new(self.tree, &self.survey.searched, &fits).justifies(0, WIDEST);
        if faults.is_empty() || bounds && has_order() { Vec::new() } else { faults }
    }

    /// The outcome that an inner node's label claims, if the search below it shows another where that matters.
    fn wrong_claim(&self, id: usize, window: Window) -> Option<i32> {
        let value = self.value(id).filter(|_| !window.is_closed() && !self.worth.ends_at(self.tree, id))?;
        let clamped = |outcome: i32| outcome.clamp(window.alpha, window.beta);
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
            let Some(value) = self.value(id).filter(|_| searched.visited && !self.worth.ends_at(self.tree, id)) else {
                continue;
            };
            let wrong = self.wrong_claim(id, if bounds { searched.window } else { WIDEST });
            let extremes = if bounds && wrong.is_none() { None } else { self.best_and_worst(id) };
            let fault = match (extremes, wrong) {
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
        self.name_habit(&mut faults);
        faults
    }

    /// Says how the labels came about, where all of them came about in one way.
    fn name_habit(&self, faults: &mut [(usize, LabelFault)]) {
        // In a tree that stops early most labels are alike, so they match by chance.
        if faults.len() < FEWEST_BORROWED_LABELS || self.survey.stops_at.is_some() {
            return;
        }
        let inner = (1..self.tree.len()).filter(|&id| self.survey.searched[id].visited && !self.tree.is_leaf(id));
        let mut labels = inner.map(|id| self.tree.nodes()[id].value);
        let never_varies = labels.next().is_some_and(|first| labels.all(|label| label == first));
        let copied_child = self.copied_child();
        for (_, fault) in faults {
            *fault = match (*fault, copied_child) {
                (LabelFault::NotBackedUp { from }, _) if never_varies => LabelFault::NeverVaries { from },
                (LabelFault::NotBackedUp { from }, Some(is_last)) => LabelFault::TakesOneChild { from, is_last },
                (other, _) => other,
            };
        }
    }

    /// Whether it is the last child or the first, if every inner label comes from one of them.
    fn copied_child(&self) -> Option<bool> {
        let has_its_label = |id: usize, child: usize| self.value(id).is_some() && self.value(child) == self.value(id);
        let has_its_value = |id: usize, child: usize| {
            self.value(id).and_then(|value| self.outcome(value)) == Some(self.survey.searched[child].outcome)
        };
        let always = |is_last: bool, copies: &dyn Fn(usize, usize) -> bool| {
            (1..self.tree.len()).filter(|&id| self.survey.searched[id].visited).all(|id| {
                let children = self.tree.children(id);
                if is_last { children.last() } else { children.first() }.is_none_or(|&child| copies(id, child))
            })
        };
        // Where it cuts, the last child is the best.
        let always_copies = |&is_last: &bool| {
            always(is_last, &has_its_label) || self.survey.cuts == 0 && always(is_last, &has_its_value)
        };
        [true, false].into_iter().find(always_copies)
    }

    /// The mover's best and worst children with their values, if every child has one.
    fn best_and_worst(&self, id: usize) -> Option<((usize, f64), (usize, f64))> {
        let sign = f64::from(self.tree.mover_at(id).sign());
        let children = self.tree.children(id).into_iter().filter(|&child| self.survey.searched[child].visited);
        let mut valued = children.map(|child| Some((child, self.value(child)?)));
        let order = |a: &(usize, f64), b: &(usize, f64)| (sign * a.1).total_cmp(&(sign * b.1));
        let first = valued.next()??;
        valued.try_fold((first, first), |(best, worst), child| {
            Some((max_by(best, child?, order), min_by(worst, child?, order)))
        })
    }
}
