//! What a program's own right tree says of the move that it then made.

use super::tree::{Pruning, RootLabel, TreeReading};
use crate::evidence::{Check, Code, Comparison, Finding};
use crate::game::{Mark, Position, SmallBoard};
use crate::record::Turn;

/// One wrong move fits too many explanations.
const FEWEST_WRONG_MOVES: usize = 2;

/// A move, beside the labels that the program's tree gave the moves.
pub struct Choice {
    position: Position,
    is_best: bool,
    /// The label of the move that was made, and that of a best move.
    own: f64,
    best: f64,
    labels: Vec<f64>,
    is_pruned: bool,
}

impl Choice {
    pub fn of(turn: &Turn, readings: &[TreeReading]) -> Option<Self> {
        let about = &readings.iter().find(|reading| reading.is_sound())?.about;
        let played = turn.position.shape().index_of(turn.played?) as u8;
        let label = |test: &dyn Fn(u8) -> bool| {
            about.root_labels.iter().find(|child| test(child.square)).map(|&RootLabel { label, .. }| label)
        };
        let is_best = |square: u8| about.best_moves >> square & 1 == 1;
        Some(Self {
            position: turn.position.clone(),
            is_best: is_best(played),
            own: label(&|square| square == played)?,
            best: label(&is_best)?,
            labels: about.root_labels.iter().map(|child| child.label).collect(),
            is_pruned: about.pruning != Pruning::None,
        })
    }

    fn is_highest(&self) -> bool {
        self.labels.iter().all(|&label| label <= self.own)
    }
}

/// Adds to each wrong move what the tree before it shows. A cause is named only if every move with a right tree fits it.
pub fn explain(checks: &mut [Check], choices: &[Choice]) {
    let findings = checks.iter_mut().flat_map(|check| &mut check.findings);
    let beside_tree =
        |finding: &Finding| choices.iter().find(|choice| finding.position.as_ref() == Some(&choice.position));
    let wrong: Vec<_> = findings
        .filter(|finding| finding.code == Code::NotOptimal)
        .filter_map(|finding| Some((beside_tree(finding)?, finding)))
        .collect();
    let all_are = |test: &dyn Fn(&Choice) -> bool| {
        wrong.len() >= FEWEST_WRONG_MOVES && wrong.iter().all(|(choice, _)| test(choice))
    };
    let ties_on_bounds = all_are(&|choice| choice.is_pruned && choice.own == choice.best);
    let is_one_sided = Mark::BOTH.into_iter().any(|mark| all_are(&|choice| choice.position.mover == mark));
    let maximises =
        is_one_sided && all_are(&|choice| choice.own > choice.best) && choices.iter().all(Choice::is_highest);
    for (choice @ Choice { own, best, .. }, finding) in wrong {
        let (code, said) = match () {
            _ if ties_on_bounds => (
                "tie-on-a-bound",
                format!(
                    "Its own tree labels that move {own}, as it does a best move. After a cut a label is only a bound, so replace the best move only for a strictly better value."
                ),
            ),
            _ if maximises => (
                "root-always-maximises",
                format!(
                    "Its own tree is right, and it takes the highest label there, {own}. For {} the best is the lowest, {best}.",
                    choice.position.mover
                ),
            ),
            _ if !choice.is_best && own != best => (
                "move-against-own-tree",
                format!(
                    "Its own tree is right: it labels that move {own}, and a best move {best}. Check how the move is chosen from those values."
                ),
            ),
            _ => continue,
        };
        (finding.code, finding.message) = (Code::named(code), format!("{} {said}", finding.message));
    }
}

/// With an evaluation of its own, a program's tree is all there is to judge its choice by. The move is wrong only if every
/// reading of a right tree says so.
pub fn contradiction(turn: &Turn, readings: &[TreeReading]) -> Option<Finding> {
    let (played, shape) = (turn.played?, turn.position.shape());
    let best = readings
        .iter()
        .filter(|reading| reading.is_right())
        .map(|reading| reading.about.best_moves)
        .reduce(|a, b| a | b)?;
    let expected = SmallBoard::indices(best).map(|index| shape.square_at(index.into())).collect();
    let message =
        format!("{} played {played}, and its own tree gives another move a better value.", turn.position.mover);
    let finding =
        Finding::new(Code::named("move-against-own-tree"), message).at(&turn.position).after(turn.after.clone());
    (best >> shape.index_of(played) & 1 == 0)
        .then(|| finding.comparing(Comparison::Move { expected, actual: Some(played) }))
}
