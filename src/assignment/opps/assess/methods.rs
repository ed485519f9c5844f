//! Judges what an opps class's methods returned: `paths`, `arrays`, `moves` and `state`.

use super::arrays::{self, Due, View};
use super::games::not_the_heuristics;
use crate::assignment::common::{game, stops};
use crate::assignment::opps::key::Key;
use crate::assignment::opps::names::Name;
use crate::assignment::opps::observation::{Calls, Moved, Side};
use crate::assignment::opps::part;
use crate::assignment::opps::rules::Opps;
use crate::evidence::{Check, Code, Comparison, Finding, Verdict};
use crate::game::{Mark, Position};
use crate::suite::{Facts, PathFact};

pub struct JudgedMethods {
    pub checks: Vec<Check>,
    /// Where the arrays were seen, if anywhere.
    pub view: Option<View>,
}

/// A class that makes one size for itself may show its arrays on that size alone.
pub fn judge(all: &[&Calls], key: Key, own_size: Option<usize>) -> JudgedMethods {
    let opps = key.opps;
    let facts: Vec<Facts> = all.iter().map(|calls| key.facts(calls.case, &calls.case.position)).collect();
    let cases = || all.iter().copied().zip(&facts);
    let mut checks: Vec<Check> = cases().map(|(calls, facts)| calls.case.label(paths(opps, calls, facts))).collect();

    let view_on = |size: Option<usize>| {
        let is_due = |calls: &Calls, facts: &Facts| {
            calls.playable && !facts.moves.is_empty() && size.is_none_or(|size| size == calls.position.board.size())
        };
        let due = cases().filter(|(calls, facts)| is_due(calls, facts));
        let due: Vec<Due> =
            due.filter_map(|(calls, facts)| Some(Due { calls, by_the_rules: facts.arrays.as_ref()? })).collect();
        arrays::best_view(&due, checks.iter().all(Check::passed))
    };
    let view = view_on(None).or_else(|| view_on(Some(own_size?)));

    for (calls, facts) in cases().filter(|(calls, _)| calls.playable) {
        let staged =
            [Some(state(opps, calls, facts))].into_iter().chain(move_and_arrays(opps, calls, facts, view)).flatten();
        checks.extend(staged.map(|check| calls.case.label(check.placed_at(&calls.position))));
    }
    let first_of_arrays = checks.iter_mut().find(|check| check.part == part::ARRAYS);
    if let Some(check) = first_of_arrays.filter(|check| view.is_none() && check.verdict != Verdict::Absent) {
        let note = opps.words(
            "Neither `{memory}` nor the output shows the arrays behind the moves, so the moves decide this part.",
        );
        check.findings.push(Finding::new(Code::ArraysNotSeen, note));
    }
    JudgedMethods { checks, view }
}

fn move_and_arrays(opps: &Opps, calls: &Calls, facts: &Facts, view: Option<View>) -> [Option<Check>; 2] {
    let position = &calls.position;
    // The handout does not say what to do when the mover has already won.
    if position.board.has_won(position.mover) {
        return [None, None];
    }
    let moves = match &calls.moved {
        Ok(moved) => Check::unless(part::MOVES, wrong_move(opps, position, moved, facts)),
        Err(trouble) => stops::trouble(part::MOVES, opps.names.of(Name::MakeMove), trouble),
    };
    let judge_arrays = |expected| match view.and_then(|view| view.arrays(calls)) {
        Some(actual) => Check::unless(part::ARRAYS, arrays::compare(opps, position, expected, &actual)),
        None if calls.played().is_some_and(|square| facts.moves.contains(&square)) => Check::pass(part::ARRAYS),
        None => moves.clone().for_part(part::ARRAYS),
    };
    [facts.arrays.as_ref().filter(|_| !facts.moves.is_empty()).map(judge_arrays), Some(moves)]
}

fn paths(opps: &Opps, calls: &Calls, facts: &Facts) -> Check {
    let assessed = match &calls.paths {
        Ok(assessed) => assessed,
        Err(trouble) => return stops::trouble(part::PATHS, "An assess method", trouble),
    };
    let wrong = facts.paths.iter().find_map(|path| {
        let seen = assessed.iter().find(|seen| seen.cells == path.cells)?;
        let position = &calls.case.position;
        wrong_value(opps, position, path, Side::Defensive, seen.defensive)
            .or_else(|| wrong_value(opps, position, path, Side::Offensive, seen.offensive))
    });
    Check::unless(part::PATHS, wrong)
}

fn wrong_value(opps: &Opps, position: &Position, path: &PathFact, side: Side, actual: i64) -> Option<Finding> {
    let (expected, ruling) = match side {
        Side::Defensive => (path.defensive, opps.scoring.defensive_ruling(&path.cells, position.mover)),
        Side::Offensive => (path.offensive, opps.scoring.offensive_ruling(&path.cells, position.mover)),
    };
    (actual != expected).then(|| {
        let why = if ruling.value == expected {
            format!("by rule {}: {}", ruling.rule, ruling.reason)
        } else {
            "as the course has set it".to_owned()
        };
        let call = format!(
            "{} on `{}` for {}",
            opps.names.of(side.method()),
            opps.scoring.spell(&path.cells, ""),
            position.mover
        );
        let message = format!("{call} returned {actual}. It is {expected}, {why}.");
        Finding::new(Code::WrongPathValue, message).at(position).with_texts(expected, actual)
    })
}

fn state(opps: &Opps, calls: &Calls, facts: &Facts) -> Check {
    let swapped = calls.position != calls.case.position;
    let exchange =
        |letter: char| Mark::from_letter(letter).filter(|_| swapped).map_or(letter, |mark| mark.other().letter());
    let expected: String = facts.state.iter().flat_map(|state| state.chars()).map(exchange).collect();
    match &calls.state {
        Ok(actual) if *actual == expected => Check::pass(part::STATE),
        Ok(actual) => {
            let finding =
                Finding::new(Code::WrongState, opps.words("{convertTTTArrayToString} returned the wrong string."));
            Check::fail(
                part::STATE,
                finding.with_texts(format!("{expected:?}"), format!("{:?}", crate::text::clip(actual, 2000))),
            )
        }
        Err(trouble) => stops::trouble(part::STATE, opps.names.of(Name::Convert), trouble),
    }
}

fn wrong_move(opps: &Opps, position: &Position, moved: &Moved, facts: &Facts) -> Option<Finding> {
    let (board, expected) = (&position.board, facts.moves.clone());
    let compared = |code: Code, message: &str| {
        let right = expected.first().map_or_else(|| board.clone(), |&square| position.play(square).board);
        game::boards_compared(Finding::new(code, opps.words(message)), &right, &moved.board)
    };
    let returned = |message: &str| {
        Finding::new(Code::WrongReturnValue, opps.words(message)).with_texts(!expected.is_empty(), expected.is_empty())
    };
    match moved.square(board) {
        Some(square) if moved.board.at(square) != Some(position.mover) => {
            Some(compared(Code::WrongMark, "{makeMove} played the other player's mark."))
        }
        Some(square) if !expected.contains(&square) => {
            Some(not_the_heuristics(opps.scoring, position, expected, square))
        }
        Some(_) => (moved.returned == Some(false)).then(|| returned("{makeMove} made its move and returned false.")),
        None if moved.board != *board => Some(compared(
            Code::BoardChanged,
            "{makeMove} should add one mark on a blank square, and change nothing else.",
        )),
        None if expected.is_empty() => {
            (moved.returned == Some(true)).then(|| returned("{makeMove} made no move and returned true."))
        }
        None => Some(
            Finding::new(Code::NoMove, opps.words("{makeMove} made no move, though a path is still open."))
                .comparing(Comparison::Move { expected, actual: None }),
        ),
    }
}
