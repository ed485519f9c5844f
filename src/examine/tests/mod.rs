//! Styles crossed with mistakes: no right program fails, and no wrong one passes.

mod special;
mod styles;

use proptest::prelude::*;

use super::{audit, searcher, trees};
use crate::drive::simulated::{Plain, Searcher};
use crate::game::{Position, SmallBoard};
use crate::mistakes::{opps, search};
use crate::record::{Check, Verdict, part};
use crate::suite::Suite;
use styles::{Style, any_style};

/// The minimax suite without its largest trees.
fn small_suite() -> Suite {
    let suite = Suite::open("minimax", None).unwrap();
    suite.with_cases(suite.cases.iter().filter(|case| case.position.board.blanks().count() < 7).cloned().collect())
}

fn checks(style: &Style, flaw: Option<search::Flaw>) -> Vec<Check> {
    let claims_pruning = style.prunes || flaw == Some(search::Flaw::UnsoundCut);
    let mut checks = searcher::examine_alone(&small_suite(), &Searcher { flaw, manner: style }, false, claims_pruning)
        .unwrap()
        .checks;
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
    fn a_wrong_program_passes_in_no_style(style in any_style(), mistake in prop::sample::select(search::CATALOGUE)) {
        prop_assert!(first_trouble(&checks(&style, Some(mistake.flaw))).is_some());
    }

    #[test]
    fn every_order_cuts_on_the_board_that_asks_for_pruning(style in any_style()) {
        // The weakest pruning there is: strict comparisons, and a fresh window for each of the root's moves.
        fn cuts(node: &search::Node, maximises: bool, mut window: [i8; 2]) -> bool {
            node.children.iter().enumerate().any(|(index, child)| {
                let below = cuts(child, !maximises, window);
                window = if maximises { [window[0].max(child.value), window[1]] } else { [window[0], window[1].min(child.value)] };
                below || window[0] > window[1] && index + 1 < node.children.len()
            })
        }
        let position: Position = trees::PRUNABLE.parse().unwrap();
        let mut model = search::Model::new(None);
        model.order = style.order;
        let root = model.tree(SmallBoard::of(&position.board).unwrap(), position.mover);
        prop_assert!(root.children.iter().any(|child| cuts(child, false, [-2, 2])));
    }
}

#[test]
fn each_opps_mistake_is_named_by_its_own_code() {
    let suite = Suite::open("opps", None).unwrap();
    assert_eq!(first_trouble(&audit::scorer_checks(&suite, None).unwrap()), None);
    for mistake in opps::CATALOGUE {
        let checks = audit::scorer_checks(&suite, Some(mistake.flaw)).unwrap();
        let codes: Vec<&str> =
            checks.iter().flat_map(|check| &check.findings).map(|finding| finding.code.as_str()).collect();
        assert!(codes.contains(&mistake.code), "{}: {codes:?}", mistake.code);
    }
}

#[test]
fn each_search_mistake_is_named_by_its_own_code() {
    let mut unnamed = Vec::new();
    for mistake in search::CATALOGUE {
        let player = Searcher { flaw: Some(mistake.flaw), manner: &Plain };
        let examine = |suite| {
            searcher::examine_alone(&suite, &player, false, mistake.flaw == search::Flaw::UnsoundCut).unwrap().checks
        };
        let checks = [small_suite(), Suite::open("classic", None).unwrap()].map(examine).concat();
        let codes: std::collections::BTreeSet<String> =
            checks.into_iter().flat_map(|check| check.findings).map(|finding| finding.code).collect();
        unnamed.extend((!codes.contains(mistake.code)).then_some((mistake.code, codes)));
    }
    assert_eq!(unnamed, []);
}
