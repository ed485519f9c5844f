//! Crosses drawn rules with the catalogue, against a scorer that shares no code with the engine.

use proptest::prelude::*;

use super::catalogue::{LAST_TERMS_RULES, catalogue};
use super::mistakes::{Heuristic, OppsFlaw};
use super::{Opps, part};
use crate::assignment::Exam;
use crate::assignment::interface::Assignment;
use crate::engine::opps::Ties;
use crate::evidence::{Check, Code, Verdict};
use crate::game::{Board, Mark, Position, Square};
use crate::suite::{Case, OppsRules, Suite};

#[derive(Debug, PartialEq)]
struct PlainAnswer {
    defensive: Vec<Vec<i64>>,
    offensive: Vec<Vec<i64>>,
    choice: Option<[usize; 2]>,
    state: String,
}

/// The rules as a first-year student would write them, on rows of characters.
fn plain_answer(rules: &OppsRules, position: &Position) -> PlainAnswer {
    let rows: Vec<Vec<char>> = position.board.rows(rules.blank, "").iter().map(|row| row.chars().collect()).collect();
    let (n, me, you) = (rows.len(), position.mover.letter(), position.mover.other().letter());
    let mut lines: Vec<Vec<[usize; 2]>> =
        vec![(0..n).map(|i| [i, i]).collect(), (0..n).map(|i| [i, n - 1 - i]).collect()];
    for i in 0..n {
        lines.extend([(0..n).map(|j| [i, j]).collect(), (0..n).map(|j| [j, i]).collect()]);
    }
    let count = |line: &[[usize; 2]], letter| line.iter().filter(|&&[r, c]| rows[r][c] == letter).count();
    let array = |counted, blocker, bonus| -> Vec<Vec<i64>> {
        let worth = |line: &Vec<_>| match count(line, counted) {
            _ if count(line, blocker) > 0 => 0,
            marks => marks as i64 + if marks == n - 1 { bonus } else { 1 },
        };
        let cell = |r: usize, c: usize| {
            lines.iter().filter(|line| rows[r][c] == rules.blank && line.contains(&[r, c])).map(worth).sum()
        };
        (0..n).map(|r| (0..n).map(|c| cell(r, c)).collect()).collect()
    };
    let (defensive, offensive) = (array(you, me, rules.block), array(me, you, rules.win));
    let (mut best, mut choice) = (0, None);
    for (r, c) in (0..n * n).map(|index| (index / n, index % n)) {
        let sum = defensive[r][c] + offensive[r][c];
        if sum > best || sum > 0 && sum == best && rules.ties == Ties::Last {
            (best, choice) = (sum, Some([r, c]));
        }
    }
    let is_won = lines.iter().any(|line| count(line, me) == n || count(line, you) == n);
    let state = rows.concat().iter().map(|cell| format!("{cell} ")).collect::<String>() + &format!("@ {me}");
    PlainAnswer { defensive, offensive, choice: choice.filter(|_| !is_won), state }
}

fn answer_of(player: Heuristic, position: &Position) -> PlainAnswer {
    let (arrays, choice) = (player.arrays(position), player.choose(position).map(Square::into));
    PlainAnswer { defensive: arrays.defensive.0, offensive: arrays.offensive.0, choice, state: player.state(position) }
}

fn any_rules() -> impl Strategy<Value = OppsRules> {
    let bonus = |usual| prop_oneof![Just(usual), 1..=3_i64, 1..=1_000_000_i64];
    let ties = prop::sample::select(vec![Ties::First, Ties::Last]);
    let (blank, computer) = (prop::sample::select(vec!['*', '.', '-']), prop::sample::select(Mark::BOTH.to_vec()));
    (bonus(11), bonus(101), ties, blank, computer).prop_map(|(block, win, ties, blank, computer)| OppsRules {
        block,
        win,
        ties,
        blank,
        computer,
        ..OppsRules::default()
    })
}

/// Boards that no game reaches among them, since a suite may hold such.
fn any_position() -> impl Strategy<Value = Position> {
    let mark = || prop::sample::select(Mark::BOTH.to_vec());
    let cells = (3..=6_usize, 0.1..0.9)
        .prop_flat_map(move |(size, share)| prop::collection::vec(prop::option::weighted(share, mark()), size * size));
    (cells, mark()).prop_map(|(cells, mover)| Position::new(Board::from_cells(cells).unwrap(), mover))
}

/// The built-in cases up to 5x5, with the engine's answers under these rules.
fn suite_under(rules: &OppsRules) -> Suite {
    let built_in = Exam::open_stored("opps").unwrap().suite;
    let small = built_in.cases.iter().filter(|case| case.position.board.size() <= 5);
    let mut suite = built_in
        .with_cases(small.map(|case| Case::unlisted(&case.name, case.position.clone(), case.script.clone())).collect());
    suite.rules.opps = rules.clone();
    suite
}

fn fails(checks: &[Check], case: &Case, id: &str) -> bool {
    checks
        .iter()
        .any(|check| check.part == id && check.case.as_ref() == Some(&case.name) && check.verdict == Verdict::Fail)
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_engine_and_the_models_agree_with_the_plain_scorer(
        rules in any_rules(),
        position in any_position(),
    ) {
        let (opps, scoring, expected) = (Opps::new(&rules), rules.scoring(), plain_answer(&rules, &position));
        let (arrays, choice) = (scoring.arrays(&position), scoring.choose(&position).map(Square::into));
        let state = scoring.state_string(&position);
        prop_assert_eq!(&PlainAnswer { defensive: arrays.defensive.0, offensive: arrays.offensive.0, choice, state }, &expected);
        prop_assert_eq!(answer_of(Heuristic::new(&opps, None), &position), expected);
        let recycled = Heuristic::new(&opps, Some(OppsFlaw::LastTermsRules));
        prop_assert_eq!(answer_of(recycled, &position), plain_answer(&OppsRules::default(), &position));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..crate::seeded(8) })]

    #[test]
    fn every_mistake_is_caught_and_fails_just_where_the_plain_scorer_differs(rules in any_rules()) {
        let (opps, suite) = (Opps::new(&rules), suite_under(&rules));
        prop_assert!(opps.play_mistake(&suite, "none").unwrap().iter().all(Check::passed));
        for mistake in catalogue(&opps) {
            let (code, player) = (mistake.known.code, Heuristic::new(&opps, Some(mistake.flaw)));
            let checks = opps.play_mistake(&suite, code).unwrap();
            prop_assert!(checks.iter().any(|check| check.verdict == Verdict::Fail), "{code} survives");
            for case in suite.cases.iter().filter(|case| !case.position.board.has_won(case.position.mover)) {
                let (right, given) = (plain_answer(&rules, &case.position), answer_of(player, &case.position));
                prop_assert_eq!(fails(&checks, case, part::MOVES), right.choice != given.choice, "{} on {}", code, case.name);
                prop_assert_eq!(fails(&checks, case, part::STATE), right.state != given.state, "{} on {}", code, case.name);
            }
            let recycled = Heuristic::new(&opps, Some(OppsFlaw::LastTermsRules));
            let is_alike = |case: &Case| answer_of(player, &case.position) == answer_of(recycled, &case.position);
            let is_flagged = checks.iter().any(|check| check.has_code(&Code::LastTermsRules));
            prop_assert!(if is_flagged { suite.cases.iter().all(is_alike) } else { code != LAST_TERMS_RULES }, "{code}");
        }
    }
}
