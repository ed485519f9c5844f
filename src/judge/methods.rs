//! Judges what an opps class's methods returned: `paths`, `arrays`, `moves` and `state`.

use super::arrays::{self, View};
use super::{Key, game, stops};
use crate::engine::opps;
use crate::game::{Arrays, Mark, Position};
use crate::record::{Check, Comparison, Finding, Moved, Observation, Side, Verdict, part};
use crate::suite::{Case, Facts};

/// A case with what was seen on it.
pub struct Observed<'a> {
    pub case: &'a Case,
    pub observation: Observation,
    /// False where the program could not be given this position with this mover, so that only its paths count.
    pub playable: bool,
}

pub struct Judged {
    pub checks: Vec<Check>,
    /// Where the arrays were seen, if anywhere.
    pub view: Option<View>,
}

pub fn methods(observed: &[Observed], key: Key) -> Judged {
    let facts: Vec<Facts> = observed.iter().map(|one| key.facts(one.case, &one.case.position)).collect();
    let all = || observed.iter().zip(&facts);
    let mut checks: Vec<Check> = all().map(|(one, facts)| one.case.label(paths(one, facts))).collect();

    let scored = all().filter(|(one, facts)| one.playable && !facts.moves.is_empty());
    let seen: Vec<(&Observation, Arrays)> =
        scored.filter_map(|(one, facts)| Some((&one.observation, facts.arrays.clone()?))).collect();
    let view = arrays::best_view(&seen, checks.iter().all(Check::passed));

    for (Observed { case, observation, .. }, facts) in all().filter(|(one, _)| one.playable) {
        let position = &observation.position;
        let located = |check: Check| case.label(check.placed_at(position));
        checks.push(located(state(observation, facts, position != &case.position)));
        // The handout does not say what to do when the mover has already won.
        if position.board.has_won(position.mover) {
            continue;
        }
        let moves = located(match &observation.moved {
            Ok(moved) => Check::unless(part::MOVES, wrong_move(position, moved, facts)),
            Err(trouble) => stops::trouble(part::MOVES, "makeMove", trouble),
        });
        if let Some(expected) = facts.arrays.as_ref().filter(|_| !facts.moves.is_empty()) {
            checks.push(match view.and_then(|view| view.arrays(observation)) {
                Some(actual) => located(Check::unless(part::ARRAYS, arrays::compare(position, expected, &actual))),
                None if observation.moved.as_ref().is_ok_and(|moved| {
                    moved.square(&position.board).is_some_and(|square| facts.moves.contains(&square))
                }) =>
                {
                    located(Check::pass(part::ARRAYS))
                }
                None => Check { part: part::ARRAYS.to_owned(), ..moves.clone() },
            });
        }
        checks.push(moves);
    }
    if view.is_none() && !checks.iter().any(|check| check.part == part::ARRAYS && check.verdict == Verdict::Absent) {
        let note = Finding::new(
            "arrays-not-seen",
            "Neither `memory` nor the output shows the arrays behind the moves, so the moves decide this part.",
        );
        checks
            .iter_mut()
            .filter(|check| check.part == part::ARRAYS)
            .take(1)
            .for_each(|check| check.findings.push(note.clone()));
    }
    Judged { checks, view }
}

fn paths(one: &Observed, facts: &Facts) -> Check {
    let values = match &one.observation.paths {
        Ok(values) => values,
        Err(trouble) => return stops::trouble(part::PATHS, "An assess method", trouble),
    };
    let mover = one.case.position.mover;
    let wrong = facts.paths.iter().zip(values).find_map(|(path, values)| {
        let sides = [(Side::Defensive, path.defensive, values[0]), (Side::Offensive, path.offensive, values[1])];
        let (side, expected, actual) = sides.into_iter().find(|(_, expected, actual)| expected != actual)?;
        let ruling = if side == Side::Defensive {
            opps::defensive_ruling(&path.cells, mover)
        } else {
            opps::offensive_ruling(&path.cells, mover)
        };
        let why = if ruling.value == expected {
            format!("by rule {}: {}", ruling.rule, ruling.reason)
        } else {
            "by the snapshot".to_owned()
        };
        let message = format!(
            "{} on `{}` for {mover} returned {actual}. It is {expected}, {why}.",
            side.method(),
            path.letters()
        );
        Some(Finding::new("wrong-path-value", message).at(&one.case.position).with_texts(expected, actual))
    });
    Check::unless(part::PATHS, wrong)
}

fn state(observation: &Observation, facts: &Facts, swapped: bool) -> Check {
    let exchange =
        |letter: char| Mark::from_letter(letter).filter(|_| swapped).map_or(letter, |mark| mark.other().letter());
    let expected: String = facts.state.iter().flat_map(|state| state.chars()).map(exchange).collect();
    match &observation.state {
        Ok(actual) if *actual == expected => Check::pass(part::STATE),
        Ok(actual) => {
            let finding = Finding::new("wrong-state", "convertTTTArrayToString returned the wrong string.");
            Check::fail(
                part::STATE,
                finding.with_texts(format!("{expected:?}"), format!("{:?}", crate::text::clip(actual, 2000))),
            )
        }
        Err(trouble) => stops::trouble(part::STATE, "convertTTTArrayToString", trouble),
    }
}

fn wrong_move(position: &Position, moved: &Moved, facts: &Facts) -> Option<Finding> {
    let (board, expected) = (&position.board, facts.moves.clone());
    let compared = |code: &str, message: &str| {
        let right = expected.first().map_or_else(|| board.clone(), |&square| position.play(square).board);
        game::boards_compared(Finding::new(code, message), &right, &moved.board)
    };
    let returned = |message: &str| {
        Finding::new("wrong-return-value", message).with_texts(!expected.is_empty(), expected.is_empty())
    };
    match moved.square(board) {
        Some(square) if moved.board.at(square) != Some(position.mover) => {
            Some(compared("wrong-mark", "makeMove played the other player's mark."))
        }
        Some(square) if !expected.contains(&square) => Some(game::not_the_heuristics(position, expected, square)),
        Some(_) => (moved.returned == Some(false)).then(|| returned("makeMove made its move and returned false.")),
        None if moved.board != *board => {
            Some(compared("board-changed", "makeMove should add one mark on a blank square, and change nothing else."))
        }
        None if expected.is_empty() => {
            (moved.returned == Some(true)).then(|| returned("makeMove made no move and returned true."))
        }
        None => Some(
            Finding::new("no-move", "makeMove made no move, though a path is still open.")
                .comparing(Comparison::Move { expected, actual: None }),
        ),
    }
}
