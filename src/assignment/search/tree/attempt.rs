//! One output under one layout: what the tree comes to, how much of the output that explains, and what it assumes.

use std::cmp::Reverse;
use std::io;

use super::excerpt::TreeExcerpt;
use super::explain;
use super::shape::{self, ShapeFault, Survey};
use super::values::{self, LabelFault, Labels, WrongLabel};
use super::worth::{Viewpoint, Worth};
use crate::assignment::search::part::TREE;
use crate::engine::Horizon;
use crate::evidence::{Assumption, Check, Code, Credit, Finding, Reading, Support, Verdict};
use crate::record::Output;
use crate::suite::Facts;
use crate::transcript::tree::{self, Layout, Parsed, Tree, TreeParser};

/// A board of numbers and a sentence about a move can be read as a tree this large.
pub const MOST_NODES_IN_PROSE: usize = 4;
/// A smaller tree may come out right under a wrong layout, by chance.
pub const NODES_THAT_PROVE_A_LAYOUT: usize = 15;
/// Of one node, on average. More than this means that different nodes are being taken for one.
const MOST_MENTIONS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pruning {
    None,
    OnlyAtWins,
    AlphaBeta,
}

/// How fully a layout accounts for the nodes that it finds, the least first. No misreading makes a whole tree, nor
/// labels that all follow from one another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Partial,
    /// Each node that is missing stands elsewhere.
    Merged,
    /// Every node is there, and no label was found.
    Unlabelled,
    /// Every node is there, with a label.
    Whole,
    /// Every node and label down to a depth.
    FirstLevels,
    Complete,
}

#[derive(Clone, Debug)]
pub struct AboutTree {
    pub fit: Fit,
    pub pruning: Pruning,
    pub layout: Layout,
    /// Whether its labels, right or not, follow from one another as only values do.
    pub backs_up: bool,
    /// The root's moves that the tree finds best, as a bit set.
    pub best_moves: u64,
    /// Each of the root's moves that has a label.
    pub root_labels: Vec<RootLabel>,
    /// An innocent reason for a missing move, which the program's other trees may rule out.
    pub gap: Option<Assumption>,
}

#[derive(Clone, Copy, Debug)]
pub struct RootLabel {
    pub square: u8,
    pub label: f64,
}

pub type TreeReading = Reading<AboutTree>;

impl TreeReading {
    pub fn is_right(&self) -> bool {
        self.found.iter().all(Check::passed)
    }

    /// Right as far as it goes.
    pub fn is_sound(&self) -> bool {
        self.is_right() || self.about.fit == Fit::FirstLevels
    }

    pub fn may_be_prose(&self) -> bool {
        self.support.placed <= MOST_NODES_IN_PROSE
    }

    /// For a reading that has been resolved.
    pub fn is_wrong(&self) -> bool {
        self.fails() && !matches!(self.about.fit, Fit::FirstLevels | Fit::Merged)
    }
}

/// That a tree was read rightly, in spite of something.
pub fn misread(because: &str) -> Assumption {
    Assumption::new(
        Code::UnreadableTree,
        format!("The tree may have been misread, since {because}, so a person should look."),
    )
}

/// Whether a node, or a child of it, is one of a very few that have no value and speak of no cut.
fn rests_on_an_odd_line(tree: &Tree, id: usize) -> bool {
    let is_odd = |&id: &usize| id > 0 && tree.nodes()[id].value.is_none() && !tree.nodes()[id].tagged;
    let odd = (0..tree.len()).filter(is_odd).count();
    odd <= MOST_NODES_IN_PROSE && odd * 2 < tree.len() && (is_odd(&id) || tree.children(id).iter().any(is_odd))
}

pub struct Attempt<'a> {
    pub parser: &'a TreeParser<'a>,
    /// Its output, line for line, as the program printed it.
    pub printed: &'a Output,
    pub layout: &'a Layout,
    pub facts: &'a Facts,
    /// Whether another of the program's trees has borne this layout out.
    pub is_proved: bool,
    pub prunes: bool,
    pub horizon: Option<&'a Horizon>,
    pub has_own_evaluation: bool,
}

/// A tree, and what a walk over it found.
struct Surveyed<'a> {
    parsed: &'a Parsed,
    tree: &'a Tree,
    worth: &'a Worth<'a>,
    survey: Survey,
}

impl Surveyed<'_> {
    fn root_labels(&self) -> Vec<RootLabel> {
        let children = self.tree.children(0).into_iter().map(|child| &self.tree.nodes()[child]);
        children.filter_map(|node| Some(RootLabel { square: node.square, label: node.value? })).collect()
    }

    fn best_moves(&self) -> u64 {
        let searched = &self.survey.searched;
        let is_best = |&child: &usize| searched[child].visited && searched[child].outcome == searched[0].outcome;
        self.tree
            .children(0)
            .into_iter()
            .filter(is_best)
            .fold(0, |moves, child| moves | 1 << self.tree.nodes()[child].square)
    }
}

impl Attempt<'_> {
    /// Empty where the layout finds no tree. Last lines that may be sentences are taken so where that explains more.
    pub fn read(&self) -> io::Result<Vec<TreeReading>> {
        let parsed = self.parser.read(self.layout)?;
        let whole = self.judge_each_way(&parsed)?;
        if !parsed.may_end_in_prose || whole.iter().any(TreeReading::is_right) {
            return Ok(whole);
        }
        drop(parsed);
        let shortened = self.judge_each_way(&self.parser.read_before_prose(self.layout)?)?;
        let fit = |readings: &[TreeReading]| {
            readings.iter().map(|reading| (reading.support.fit, Reverse(reading.support.misfits))).max()
        };
        Ok(if fit(&shortened) > fit(&whole) { shortened } else { whole })
    }

    /// A student's own evaluation is read once from each viewpoint.
    fn judge_each_way(&self, parsed: &Parsed) -> io::Result<Vec<TreeReading>> {
        let Some(tree) = parsed.trees.first().filter(|tree| tree.len() > 1) else { return Ok(Vec::new()) };
        let worths = match self.horizon {
            None => vec![Worth::ToTheEnd],
            Some(horizon) if !self.has_own_evaluation => vec![Worth::Evaluated(horizon)],
            Some(horizon) => Viewpoint::all(self.parser.root.mover)
                .map(|viewpoint| Worth::labelled(tree, horizon.depth, viewpoint))
                .into(),
        };
        worths
            .iter()
            .map(|worth| self.judge(Surveyed { parsed, tree, worth, survey: shape::survey(tree, worth, self.prunes) }))
            .collect()
    }

    fn judge(&self, seen: Surveyed) -> io::Result<TreeReading> {
        let Surveyed { parsed, tree, worth, .. } = seen;
        if let Some(&(node, fault)) = seen.survey.faults.first() {
            return self.with_wrong_shape(&seen, node, fault);
        }
        let unreadable = |why: &str| {
            Check::review(TREE, Finding::new(Code::UnreadableTree, format!("The tree could not be judged: {why}.")))
        };
        let (fit, check) = match (values::check(tree, &seen.survey, worth, self.prunes), seen.survey.stops_at) {
            (Labels::Wrong(wrong), _) => return self.with_wrong_label(&seen, &wrong),
            (Labels::Missing, stops_at) => (
                stops_at.map_or(Fit::Unlabelled, |_| Fit::Partial),
                unreadable("no value was found for some of its nodes"),
            ),
            (Labels::Right, Some(depth)) if self.reads_everything(parsed) => (
                Fit::FirstLevels,
                Check { credit: Some(Credit::ShallowTree), ..Check::fail(TREE, explain::shallow(depth, worth)) },
            ),
            (Labels::Right, Some(_)) => (Fit::Partial, unreadable("only its first levels could be read")),
            (Labels::Right, None) => {
                (Fit::Complete, Check::unless(TREE, explain::against_snapshot(&seen.survey, self.facts)))
            }
        };
        Ok(self.reading(&seen, fit, check, 0))
    }

    fn reading(&self, seen: &Surveyed, fit: Fit, check: Check, misfits: usize) -> TreeReading {
        let pruning = match (seen.survey.cuts, seen.survey.cuts_only_at_wins || seen.survey.cuts_only_at_lines) {
            (0, _) => Pruning::None,
            (_, true) => Pruning::OnlyAtWins,
            (_, false) => Pruning::AlphaBeta,
        };
        Reading {
            found: vec![check],
            support: Support { placed: seen.tree.len(), fit: fit as usize, misfits },
            open: Vec::new(),
            about: AboutTree {
                fit,
                pruning,
                layout: self.layout.clone(),
                backs_up: false,
                gap: None,
                best_moves: seen.best_moves(),
                root_labels: seen.root_labels(),
            },
        }
    }

    fn reads_everything(&self, parsed: &Parsed) -> bool {
        let printed: usize = parsed.trees.iter().map(Tree::len).sum();
        parsed.unplaced == 0
            && parsed.stray_lines <= self.layout.expected_stray_lines(printed)
            && parsed.mentions <= (printed + MOST_NODES_IN_PROSE) * MOST_MENTIONS
    }

    /// That each node hangs where it was meant to.
    fn structure_in_doubt(&self, parsed: &Parsed) -> Option<Assumption> {
        if self.layout.is_inferred() {
            return Some(misread("it does not say which node is whose child"));
        }
        (!self.reads_everything(parsed)).then(|| misread("much of the output has no place in it"))
    }

    fn accusing(&self, finding: Finding, seen: &Surveyed, node: usize) -> io::Result<Check> {
        let Surveyed { tree, survey, worth, .. } = seen;
        let finding =
            finding.shown_by(TreeExcerpt { tree, survey, worth, prunes: self.prunes, wrong: node }.walkthrough());
        Ok(Check::new(TREE, Verdict::Fail, finding.quoting(tree::quote(self.printed, self.layout, tree, node)?)))
    }

    fn with_wrong_shape(&self, seen: &Surveyed, node: usize, fault: ShapeFault) -> io::Result<TreeReading> {
        let Surveyed { parsed, tree, survey, .. } = seen;
        let (check, structure) = (
            self.accusing(explain::shape_fault(tree, node, fault, self.prunes), seen, node)?,
            self.structure_in_doubt(parsed),
        );
        let is_merged = structure.is_none() && shape::is_merged(tree, survey);
        let mut reading =
            self.reading(seen, if is_merged { Fit::Merged } else { Fit::Partial }, check, survey.faults.len());
        reading.about.gap = match fault {
            _ if is_merged => {
                let doubt = "The tree seems to leave out positions that it shows elsewhere, or their mirror images.";
                Some(Assumption::new(Code::MergedPositions, doubt))
            }
            _ if rests_on_an_odd_line(tree, node) => {
                Some(misread("a line that is unlike the others was taken for a node"))
            }
            ShapeFault::Missing { square, .. } if parsed.speaks_of(tree, node, square) => {
                Some(misread("a line that was not understood names the move that seems to be missing"))
            }
            _ => None,
        };
        Ok(reading.assuming(structure))
    }

    fn with_wrong_label(&self, seen: &Surveyed, wrong: &WrongLabel) -> io::Result<TreeReading> {
        let Surveyed { parsed, tree, survey, .. } = seen;
        let (is_whole, structure) = (survey.stops_at.is_none(), self.structure_in_doubt(parsed));
        // Words may be for a side that was misread, and still follow from one another.
        let is_telling = tree.len() >= NODES_THAT_PROVE_A_LAYOUT && !self.layout.is_in_words();
        let backs_up = wrong.backs_up && is_telling && structure.is_none() && is_whole;
        let is_named = self.layout.names_its_values() || self.is_proved || backs_up;
        // Leaves that rank rightly bear the labels out, unless the accused line says more than was understood.
        let leaves_rank = !matches!(wrong.fault, LabelFault::LeafOutOfRank { .. }) && is_whole;
        let is_the_value =
            is_named || leaves_rank && !tree::says_more(self.parser.output, self.layout, tree, wrong.node)?;
        // A whole tree cannot have been hung together wrongly.
        let is_well_hung = survey.cuts == 0 && is_whole && !self.layout.infers_moves();

        let check =
            self.accusing(explain::label_fault(tree, survey, seen.worth, wrong.node, wrong.fault), seen, wrong.node)?;
        let check = Check { credit: is_whole.then_some(Credit::WrongLabels), ..check };
        let mut reading = self.reading(seen, if is_whole { Fit::Whole } else { Fit::Partial }, check, wrong.count);
        reading.about.backs_up = backs_up;
        let label = (!is_the_value).then(|| misread("nothing bears out which words or numbers are its values"));
        Ok(reading.assuming(label).assuming(structure.filter(|_| !is_well_hung)))
    }
}
