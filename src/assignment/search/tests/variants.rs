//! Changed rules crossed with styles and mistakes, on the cases that `init` would write.

use proptest::prelude::*;

use super::styles::{Layout, Style, any_style};
use super::{examine, first_trouble};
use crate::assignment::Exam;
use crate::assignment::search::catalogue::catalogue;
use crate::assignment::search::mistakes::SearchFlaw;
use crate::assignment::search::simulated::ModelProgram;
use crate::assignment::search::{Search, cases};
use crate::evidence::{Check, Code, Verdict};
use crate::game::{Board, Mark, Position, Shape};
use crate::suite::{Rules, Suite};

#[derive(Clone, Copy, Debug)]
struct Changed {
    sides: [usize; 2],
    rules: &'static str,
}

const CHANGES: [Changed; 7] = [
    Changed { sides: [4, 3], rules: "" },
    Changed { sides: [3, 3], rules: "game: {goal: avoid}" },
    Changed { sides: [4, 4], rules: "game: {run: 3}" },
    Changed { sides: [3, 5], rules: "game: {run: 3, goal: avoid}" },
    Changed { sides: [3, 3], rules: "search: {depth: 2, lines: [0, 1, 10]}" },
    Changed { sides: [5, 5], rules: "game: {run: 4}\nsearch: {depth: 2, lines: [0, 1, 3, 9]}" },
    Changed { sides: [4, 4], rules: "game: {run: 3}\nsearch: {depth: 3}" },
];

impl Changed {
    fn set(self) -> (Search, Exam) {
        let built_in = Exam::open_stored("minimax").unwrap().suite;
        let text = format!("{}\n{}\n", built_in.source.rules_text().unwrap(), self.rules);
        let (variant, shape) =
            (Rules::parse(&text).unwrap().variant(), Shape::of(self.sides[0], self.sides[1]).unwrap());
        let search = Search::new(true, variant.clone(), &[Position::new(Board::blank(shape), Mark::X)]).ok().unwrap();
        let exam = Exam::by_the_rules(&built_in, &text, &cases::suited(&search)).unwrap();
        let boards: Vec<Position> = exam.suite.cases.iter().map(|case| case.position.clone()).collect();
        (Search::new(true, variant, &boards).ok().unwrap(), exam)
    }

    /// Each suite is made once.
    fn exam(number: usize) -> &'static (Search, Exam) {
        static MADE: [std::sync::OnceLock<(Search, Exam)>; CHANGES.len()] =
            [const { std::sync::OnceLock::new() }; CHANGES.len()];
        MADE[number].get_or_init(|| CHANGES[number].set())
    }
}

fn checks(search: &Search, suite: &Suite, style: &Style, flaw: Option<SearchFlaw>) -> Vec<Check> {
    // Words and offsets do not describe an evaluation, and a numpad has nine keys.
    let scale = if search.horizon.is_some() { 0 } else { style.scale };
    let template = if style.template == "{pad1}" { "{n1}" } else { style.template };
    let manner = &Style { scale, template, ..style.clone() };
    examine(search, suite, &ModelProgram { search, flaw, manner }, style.prunes || flaw == Some(SearchFlaw::UnsoundCut))
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..crate::seeded(14) })]

    #[test]
    fn a_right_program_passes_under_any_rules(number in 0..CHANGES.len(), style in any_style()) {
        let (search, exam) = Changed::exam(number);
        let checks = checks(search, &exam.suite, &style, None);
        prop_assert_eq!(first_trouble(&checks), None, "{:?}", CHANGES[number]);
    }

    #[test]
    fn a_wrong_program_fails_under_any_rules(number in 0..CHANGES.len(), style in any_style(), pick in any::<prop::sample::Index>()) {
        let (search, exam) = Changed::exam(number);
        let flaw = pick.get(&catalogue(search)).flaw;
        let checks = checks(search, &exam.suite, &style, Some(flaw));
        // The one game that shows the mistake may end on a move that the program never shows, or the mistake may be a gap
        // in a tree that does not say which node is whose child.
        let is_unseen = |check: &Check| {
            style.literal && check.has_code(&Code::MoveNotSeen)
                || style.layout == Layout::LevelOrder && check.has_code(&Code::UnsoundCut)
        };
        prop_assert!(checks.iter().any(|check| check.verdict == Verdict::Fail || is_unseen(check)), "{:?} {flaw:?} {:?}", CHANGES[number], checks.iter().filter(|check| !check.passed()).collect::<Vec<_>>());
    }
}
