//! Programs that are neither simply right nor simply wrong.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::{on_small_suite, small_suite};
use crate::assignment::search::mistakes::{SearchFlaw, SearchedNode, Searcher};
use crate::assignment::search::simulated::{Manner, ModelProgram, Plain};
use crate::assignment::search::{Search, part, prove};
use crate::evidence::{Check, Code, Verdict};
use crate::game::Mark;
use crate::grade::{share, verdict_of};
use crate::record::Dialect;

/// Prints the right tree after changing it.
struct Altered(fn(&mut SearchedNode));

impl Manner for Altered {
    fn write_tree(&self, root: &SearchedNode, mover: Mark, out: &mut String) {
        let mut altered = root.clone();
        (self.0)(&mut altered);
        Plain.write_tree(&altered, mover, out);
    }
}

/// The verdict on `tree`, its share of the points, and its findings' codes.
fn tree_part(manner: &dyn Manner) -> (Verdict, f64, BTreeSet<String>) {
    let checks = on_small_suite(manner, None, false);
    let own: Vec<&Check> = checks.iter().filter(|check| check.part == part::TREE).collect();
    (
        verdict_of(&own),
        share(&own, &small_suite().rules),
        own.iter().flat_map(|check| &check.findings).map(|finding| finding.code.to_string()).collect(),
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
    fn merge(node: &mut SearchedNode, seen: &mut BTreeSet<[u64; 2]>) {
        node.children.retain(|child| seen.insert([child.board.x, child.board.o]));
        node.children.iter_mut().for_each(|child| merge(child, seen));
    }
    let (verdict, _, codes) = tree_part(&Altered(|root| merge(root, &mut BTreeSet::new())));
    assert!(verdict == Verdict::Review && codes.contains("merged-positions"), "{verdict} {codes:?}");
}

#[test]
fn one_wrong_label_fails_the_tree_and_leaves_part_of_its_marks() {
    let lie = Altered(|root| {
        root.children
            .iter_mut()
            .filter(|child| !child.children.is_empty())
            .take(1)
            .for_each(|child| child.value = 1 - child.value.abs())
    });
    let (verdict, share, _) = tree_part(&lie);
    assert!(verdict == Verdict::Fail && (0.4..0.6).contains(&share), "{verdict} {share}");
}

#[test]
fn a_tree_that_cannot_be_read_goes_to_a_person() {
    struct Riddles;
    impl Manner for Riddles {
        fn write_tree(&self, root: &SearchedNode, _mover: Mark, out: &mut String) {
            let mut waiting = vec![root];
            while let Some(node) = waiting.pop() {
                out.push_str("pondering some possibility\n");
                waiting.extend(&node.children);
            }
        }
    }
    assert_eq!(tree_part(&Riddles).0, Verdict::Review);
}

fn proof(flaw: Option<SearchFlaw>, manner: &dyn Manner) -> Check {
    let search = &Search::unchanged(false);
    prove::Prover {
        search,
        program: &ModelProgram { search, flaw, manner },
        dialect: &Dialect::default(),
        announcements: Default::default(),
    }
    .everywhere()
    .unwrap()
    .check(search)
}

#[test]
fn the_proof_finds_a_shortest_game_that_goes_wrong() {
    let failed = proof(Some(SearchFlaw::DepthLimit(2)), &Plain);
    assert_eq!((failed.verdict, failed.findings[0].moves.len()), (Verdict::Fail, 1));
}

#[test]
fn the_walk_of_a_random_player_is_no_proof() {
    struct Fickle(Cell<usize>);
    impl Manner for Fickle {
        fn search(&self, flaw: Option<SearchFlaw>, horizon: Option<&crate::engine::Horizon>) -> Searcher {
            let mut model = Searcher::new(flaw, horizon);
            model.order[..9].rotate_left(self.0.replace(self.0.get() + 1) % 9);
            model
        }
    }
    let code = |manner: &dyn Manner| proof(None, manner).findings[0].code.clone();
    assert_eq!((code(&Plain), code(&Fickle(Cell::new(0)))), (Code::Proved, Code::NotAProof));
}
