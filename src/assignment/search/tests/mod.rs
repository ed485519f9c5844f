//! Styles crossed with mistakes: no right program fails, and no wrong one passes.

mod special;
mod styles;
mod variants;

use proptest::prelude::*;

use super::catalogue::catalogue;
use super::mistakes::{SearchFlaw, SearchedNode, Searcher};
use super::simulated::{Manner, ModelProgram, Plain};
use super::{Search, assess, observe, part};
use crate::assignment::Exam;
use crate::evidence::{Check, Code, Verdict};
use crate::game::SmallBoard;
use crate::suite::Suite;
use styles::{Style, any_style};

/// The minimax suite without its largest trees.
fn small_suite() -> Suite {
    let suite = Exam::open("minimax", None).unwrap().suite;
    suite.with_cases(suite.cases.iter().filter(|case| case.position.board.blanks().count() < 7).cloned().collect())
}

fn examine(search: &Search, suite: &Suite, program: &ModelProgram, claims_pruning: bool) -> Vec<Check> {
    assess::alone(search, &observe::alone(search, suite, program, false, claims_pruning).unwrap()).unwrap().checks
}

fn on_small_suite(manner: &dyn Manner, flaw: Option<SearchFlaw>, claims_pruning: bool) -> Vec<Check> {
    let search = &Search::unchanged(true);
    examine(
        search,
        &small_suite(),
        &ModelProgram { search, flaw, manner },
        claims_pruning || flaw == Some(SearchFlaw::UnsoundCut),
    )
}

fn checks(style: &Style, flaw: Option<SearchFlaw>) -> Vec<Check> {
    let mut checks = on_small_suite(style, flaw, style.prunes);
    // A numpad has no 4x4 board.
    checks.retain(|check| style.template != "{pad1}" || check.verdict != Verdict::Review);
    checks
}

fn first_trouble(checks: &[Check]) -> Option<&Check> {
    checks.iter().find(|check| !matches!(check.verdict, Verdict::Pass | Verdict::Absent))
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..crate::seeded(48) })]

    #[test]
    fn a_right_program_passes_in_every_style(style in any_style()) {
        let checks = checks(&style, None);
        prop_assert_eq!(first_trouble(&checks), None);
        prop_assert_eq!(checks.iter().any(|check| check.part == part::ALPHA_BETA && check.passed()), style.prunes);
    }

    #[test]
    fn a_wrong_program_fails_in_every_style(style in any_style(), mistake in prop::sample::select(catalogue(&Search::unchanged(true)))) {
        let needs_4x4 = [SearchFlaw::ThreeInARow, SearchFlaw::ThreeAnywhere, SearchFlaw::AntiDiagonalOnlyOnThree];
        prop_assume!(style.template != "{pad1}" || !needs_4x4.contains(&mistake.flaw));
        let checks = checks(&style, Some(mistake.flaw));
        prop_assert!(checks.iter().any(|check| check.verdict == Verdict::Fail), "{:?}", first_trouble(&checks));
    }

    #[test]
    fn every_order_cuts_on_the_board_that_asks_for_pruning(style in any_style()) {
        // The weakest pruning there is: strict comparisons, and a fresh window for each of the root's moves.
        fn cuts(node: &SearchedNode, maximises: bool, mut window: [i32; 2]) -> bool {
            node.children.iter().enumerate().any(|(index, child)| {
                let below = cuts(child, !maximises, window);
                window = if maximises { [window[0].max(child.value), window[1]] } else { [window[0], window[1].min(child.value)] };
                below || window[0] > window[1] && index + 1 < node.children.len()
            })
        }
        let position = Search::unchanged(true).probing().prunable.clone();
        let mut model = Searcher::new(None, None);
        model.order = style.order;
        let root = model.tree(SmallBoard::of(&position.board).unwrap(), position.mover);
        prop_assert!(root.children.iter().any(|child| cuts(child, false, [-2, 2])));
    }
}

#[test]
fn each_mistake_is_named_by_its_own_code() {
    let classic = Exam::open("classic", None).unwrap().suite;
    let search = &Search::unchanged(false);
    let is_named = |flaw, code| {
        let names = |checks: Vec<Check>| checks.iter().any(|check| check.has_code(&Code::named(code)));
        names(on_small_suite(&Plain, flaw, false))
            || names(examine(search, &classic, &ModelProgram { search, flaw, manner: &Plain }, false))
    };
    let unnamed: Vec<_> = catalogue(&Search::unchanged(true))
        .iter()
        .filter(|mistake| !is_named(Some(mistake.flaw), mistake.code))
        .map(|mistake| mistake.code)
        .collect();
    assert_eq!(unnamed, [""; 0]);
}

#[test]
fn a_tree_that_takes_the_worst_move_every_time_is_told_so() {
    let checks = on_small_suite(&Plain, Some(SearchFlaw::MinAndMaxSwapped), false);
    assert!(checks.iter().any(|check| check.part == part::TREE && check.has_code(&Code::MinAndMaxSwapped)));
}
