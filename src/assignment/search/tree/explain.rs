//! Says what is wrong with a tree, in words that a student can act on.

use super::shape::{ShapeFault, Survey};
use super::values::LabelFault;
use super::worth::{WIN, Worth};
use crate::evidence::{Code, Finding};
use crate::game::{Position, Square};
use crate::suite::Facts;
use crate::transcript::tree::Tree;

fn at_node(tree: &Tree, id: usize, code: Code, message: String) -> Finding {
    Finding::new(code, message)
        .at(&Position::new(tree.nodes()[id].board.to_board(), tree.mover_at(id)))
        .after(tree.path(id))
}

fn square(tree: &Tree, index: u8) -> Square {
    tree.nodes()[0].board.square(index)
}

fn outcome(for_x: i32) -> &'static str {
    ["a win for O", "a draw", "a win for X"][(for_x.signum() + 1) as usize]
}

pub fn shape_fault(tree: &Tree, id: usize, fault: ShapeFault, prunes: bool) -> Finding {
    let (node, mover) = (&tree.nodes()[id], tree.mover_at(id));
    let (code, message) = match fault {
        ShapeFault::IllegalMove => {
            let (played, player) = (square(tree, node.square), mover.other());
            match tree.parent(id).and_then(|parent| tree.nodes()[parent].board.at(node.square)) {
                Some(_) => (Code::IllegalMoveInTree, format!("The tree plays {played}, which is already taken.")),
                None => (
                    Code::WrongPlayerInTree,
                    format!(
                        "It is {player}'s turn, and the tree plays {played} for {mover}. Start from the file's PLAYER, and change sides at each level."
                    ),
                ),
            }
        }
        ShapeFault::PastFinishedGame => {
            let over = node
                .board
                .winner()
                .map_or("The board is full".to_owned(), |winner| format!("{winner} has already won"));
            (
                Code::SearchesPastFinishedGame,
                format!(
                    "{over} here, and the tree goes on. Test every row, column and diagonal for a win before trying any move."
                ),
            )
        }
        ShapeFault::PastDepth => (
            Code::SearchesPastDepth,
            format!("The search is to stop at depth {} and value the position, and the tree goes on.", node.depth),
        ),
        ShapeFault::Missing { .. } if tree.is_leaf(id) => {
            (Code::StopsBeforeGameEnds, "This game is not over, and the tree treats it as a leaf.".to_owned())
        }
        ShapeFault::Missing { square: index, matters } => {
            let skipped = square(tree, index);
            let cost = if matters {
                format!(" It is better for {mover} than every move that was searched.")
            } else {
                String::new()
            };
            match prunes {
                // The test for a cut is not blamed, since a right one cuts wrongly when it is given wrong values.
                true => (
                    Code::UnsoundCut,
                    format!("The move {skipped} was skipped, and nothing searched before it justifies a cut.{cost}"),
                ),
                false => (
                    Code::MissingMove,
                    format!("{mover} can play {skipped} here, and the tree leaves that move out.{cost}"),
                ),
            }
        }
    };
    at_node(tree, id, code, message)
}

pub fn label_fault(tree: &Tree, survey: &Survey, worth: &Worth, id: usize, fault: LabelFault) -> Finding {
    let label = |id: usize| tree.nodes()[id].value.map_or_else(|| "nothing".to_owned(), |value| value.to_string());
    let (own, mover, truth) = (label(id), tree.mover_at(id), outcome(survey.searched[id].outcome));
    let best = |from: usize| {
        format!("{mover}'s best move here is {}, labelled {}", square(tree, tree.nodes()[from].square), label(from))
    };
    // Wrong labels may fit best on a scale that the student never meant, and that scale's best move proves nothing.
    let is_telling = |from: usize| survey.searched[from].outcome == survey.searched[id].outcome && label(from) != own;
    let (code, message) = match fault {
        LabelFault::LeafOutOfRank { .. } if worth.depth().is_some() => {
            (Code::WrongLeafValue, out_of_rank(worth, survey.searched[id].outcome, &own))
        }
        LabelFault::WrongOutcome { .. } if worth.depth().is_some() => {
            (Code::WrongValue, format!("This node is labelled {own}, which does not follow from the search below it."))
        }
        LabelFault::LeafOutOfRank { alike: Some(other) } => (
            Code::WrongLeafValue,
            format!(
                "This finished game is {truth}, and is labelled {own}. So is the one on line {} of the tree, which is {}. Wins, draws and losses must differ in value.",
                tree.nodes()[other].line + 1,
                outcome(survey.searched[other].outcome)
            ),
        ),
        LabelFault::RunningBest { from } => (
            Code::named("running-best-as-label"),
            format!(
                "This position is {truth}, and is labelled {own}, as the earlier move {} is. Every label in the tree is the best so far among its node's siblings. Print the node's own value, before comparing it with the best.",
                square(tree, tree.nodes()[from].square)
            ),
        ),
        LabelFault::LeafOutOfRank { alike: None } => (
            Code::WrongLeafValue,
            format!(
                "This finished game is {truth}, and is labelled {own}. Wins, draws and losses must rank in that order for the player whose score it is."
            ),
        ),
        LabelFault::NotBackedUp { from }
        | LabelFault::TakesOneChild { from, .. }
        | LabelFault::NeverVaries { from }
            if worth.depth().is_none() && !is_telling(from) =>
        {
            (
                Code::ValueNotBackedUp,
                format!(
                    "This position is {truth}. Its label {own} and those below it fit no one scale on which each player takes its best move."
                ),
            )
        }
        LabelFault::TakesOneChild { from, is_last } => (
            Code::named("one-child-as-label"),
            format!(
                "This node is labelled {own}. {}. Every inner node in the tree takes its label from its {} child. Label it with the best of them all.",
                best(from),
                if is_last { "last" } else { "first" }
            ),
        ),
        LabelFault::NeverVaries { from } => (
            Code::named("one-label-for-all"),
            format!(
                "Every inner node in the tree is labelled {own}, whatever lies below it. {}. Label each with the best of its children.",
                best(from)
            ),
        ),
        LabelFault::NotBackedUp { from } => (
            Code::ValueNotBackedUp,
            format!("This node is labelled {own}, which does not follow from its children. {}.", best(from)),
        ),
        LabelFault::WrongOutcome { claimed } if survey.stops_at.is_some() => (
            Code::DepthLimit,
            format!(
                "This position is {truth} with best play, and its label {own} means {}. Search to the end of the game.",
                outcome(claimed)
            ),
        ),
        LabelFault::WrongOutcome { claimed } => (
            Code::WrongValue,
            format!("The search below this node shows {truth}, and its label {own} means {}.", outcome(claimed)),
        ),
    };
    at_node(tree, id, code, message)
}

/// For a leaf of a search to a depth.
fn out_of_rank(worth: &Worth, truth: i32, label: &str) -> String {
    let rule = "A game that is won or lost must outrank every evaluation";
    match worth {
        _ if truth.abs() == WIN => {
            format!("This finished game is {}, and is labelled {label}. {rule}.", outcome(truth))
        }
        Worth::Evaluated(_) => format!(
            "The handout's evaluation gives this position {truth} for X, and it is labelled {label}. Leaves must rank as that evaluation ranks them. {rule}."
        ),
        _ => format!("Nobody has won here, and the label {label} is as extreme as a finished game's. {rule}."),
    }
}

pub fn shallow(depth: u8, worth: &Worth) -> Finding {
    let end = worth.depth().map_or("the finished games".to_owned(), |depth| format!("depth {depth}"));
    Finding::new(
        Code::ShallowTree,
        format!("The tree is right as far as it goes, and stops at depth {depth}. Print it down to {end}."),
    )
}

/// A tree that is sound in itself must still be the tree that the snapshot describes.
pub fn against_snapshot(survey: &Survey, facts: &Facts) -> Option<Finding> {
    let found = survey.searched[0].outcome / WIN;
    if let Some(expected) = facts.value.map(i32::from).filter(|&expected| expected != found) {
        return Some(
            Finding::new(Code::WrongValue, "The tree's value is not the expected one.")
                .with_texts(outcome(expected), outcome(found)),
        );
    }
    let expected =
        facts.nodes.filter(|&nodes| survey.cuts == 0 && survey.repeats.is_empty() && nodes != survey.visited as u64)?;
    Some(
        Finding::new(Code::WrongNodeCount, "The minimax tree's size is not the expected one.")
            .with_texts(format!("{expected} nodes"), format!("{} nodes", survey.visited)),
    )
}
