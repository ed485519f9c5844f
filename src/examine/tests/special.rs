//! Programs that are neither simply right nor simply wrong.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::small_suite;
use crate::drive::simulated::{Manner, Plain, Searcher};
use crate::examine::{prove, searcher};
use crate::game::Mark;
use crate::grade::{share, verdict_of};
use crate::mistakes::search::{Flaw, Model, Node};
use crate::record::{Check, Dialect, Verdict, part};
use crate::suite::Assignment;

/// Prints the right tree after changing it.
struct Altered(fn(&mut Node));

impl Manner for Altered {
    fn write_tree(&self, root: &Node, mover: Mark, out: &mut String) {
        let mut altered = root.clone();
        (self.0)(&mut altered);
        Plain.write_tree(&altered, mover, out);
    }
}

/// The verdict on `tree`, its share of the points, and its findings' codes.
fn tree_part(manner: &dyn Manner) -> (Verdict, f64, BTreeSet<String>) {
    let checks =
        searcher::examine_alone(&small_suite(), &Searcher { flaw: None, manner }, false, false).unwrap().checks;
    let own: Vec<&Check> = checks.iter().filter(|check| check.part == part::TREE).collect();
    (
        verdict_of(&own),
        share(&own, 0.5),
        own.iter().flat_map(|check| &check.findings).map(|finding| finding.code.clone()).collect(),
    )
}

#[test]
fn a_sound_tree_that_stops_at_a_depth_earns_part_of_the_marks() {
    let two_levels = Altered(|root| {
        root.children.iter_mut().flat_map(|child| &mut child.children).for_each(|node| node.children.clear())
    });
    let (verdict, share, codes) = tree_part(&two_levels);
    assert_eq!((verdict, codes), (Verdict::Fail, BTreeSet::from(["shallow-tree".to_owned()])));
    assert!((0.5..0.75).contains(&share), "{share}");
}

#[test]
fn a_tree_with_merged_positions_goes_to_a_person() {
    fn merge(node: &mut Node, seen: &mut BTreeSet<crate::game::SmallBoard>) {
        node.children.retain(|child| seen.insert(child.board));
        node.children.iter_mut().for_each(|child| merge(child, seen));
    }
    let (verdict, _, codes) = tree_part(&Altered(|root| merge(root, &mut BTreeSet::new())));
    assert!(verdict == Verdict::Review && codes.contains("merged-positions"), "{verdict} {codes:?}");
}

#[test]
fn one_wrong_label_fails_the_tree() {
    let lie = Altered(|root| {
        root.children
            .iter_mut()
            .filter(|child| !child.children.is_empty())
            .take(1)
            .for_each(|child| child.value = 1 - child.value.abs())
    });
    assert_eq!(tree_part(&lie).0, Verdict::Fail);
}

#[test]
fn a_tree_that_cannot_be_read_goes_to_a_person() {
    struct Riddles;
    impl Manner for Riddles {
        fn write_tree(&self, root: &Node, _mover: Mark, out: &mut String) {
            let mut waiting = vec![root];
            while let Some(node) = waiting.pop() {
                out.push_str("pondering some possibility\n");
                waiting.extend(&node.children);
            }
        }
    }
    assert_eq!(tree_part(&Riddles).0, Verdict::Review);
}

#[test]
fn the_proof_finds_a_shortest_game_that_goes_wrong() {
    let player = Searcher { flaw: Some(Flaw::DepthLimit(2)), manner: &Plain };
    let failed = prove::prove(&player, &Dialect::default(), Assignment::Classic).unwrap();
    assert_eq!((failed.verdict, failed.findings[0].moves.len()), (Verdict::Fail, 1));
}

#[test]
fn the_walk_of_a_random_player_is_no_proof() {
    struct Fickle(Cell<usize>);
    impl Manner for Fickle {
        fn search(&self, flaw: Option<Flaw>) -> Model {
            let mut model = Model::new(flaw);
            model.order[..9].rotate_left(self.0.replace(self.0.get() + 1) % 9);
            model
        }
    }
    let code = |manner: &dyn Manner| {
        prove::prove(&Searcher { flaw: None, manner }, &Dialect::default(), Assignment::Classic).unwrap().findings[0]
            .code
            .clone()
    };
    assert_eq!((code(&Plain), code(&Fickle(Cell::new(0)))), ("proved".to_owned(), "not-a-proof".to_owned()));
}
