//! Names the mistake, when all of a class's answers are those of one player from the catalogue.

use super::arrays::View;
use crate::assignment::common::game::PlayedCase;
use crate::assignment::opps::mistakes::{CATALOGUE, Heuristic};
use crate::assignment::opps::observation::{AssessedPath, Calls, Side};
use crate::evidence::{Check, Code};

pub fn name_mistakes(checks: &mut [Check], all: &[&Calls], games: &[PlayedCase], view: Option<View>) {
    let scoring = [Code::WrongPathValue, Code::WrongArray, Code::WrongMove, Code::NoMove];
    name(checks, &scoring, |heuristic| {
        let valid = games.iter().map(|played| &played.recording).filter(|recording| recording.invalid_moves.is_empty());
        let mut turns = valid.flat_map(|recording| &recording.turns).filter(|turn| turn.played.is_some());
        all.iter().all(|calls| scores_alike(heuristic, calls, view))
            && turns.all(|turn| turn.played == heuristic.choose(&turn.position))
    });
    name(checks, &[Code::WrongState], |heuristic| {
        all.iter().all(|calls| !calls.playable || calls.state == Ok(heuristic.state(&calls.position)))
    });
}

/// Whether a check's failure has been put down to a mistake of the catalogue.
pub fn is_named(check: &Check) -> bool {
    CATALOGUE.iter().any(|mistake| check.has_code(&Code::named(mistake.code)))
}

fn name(checks: &mut [Check], symptoms: &[Code], matches: impl Fn(Heuristic) -> bool) {
    let is_ill = checks.iter().any(|check| symptoms.iter().any(|code| check.has_code(code)));
    if is_ill
        && !matches(Heuristic(None))
        && let Some(mistake) = CATALOGUE.iter().find(|mistake| matches(Heuristic(Some(mistake.flaw))))
    {
        mistake.known().name(checks, |_, finding| symptoms.contains(&finding.code));
    }
}

fn scores_alike(heuristic: Heuristic, calls: &Calls, view: Option<View>) -> bool {
    let position = &calls.position;
    let assesses_alike = |path: &AssessedPath| {
        Side::BOTH.map(|side| heuristic.path_value(side, &path.cells, calls.case.position.mover))
            == [path.defensive, path.offensive]
    };
    let is_scored = calls.playable && !position.board.has_won(position.mover);
    let arrays = view.and_then(|view| view.arrays(calls)).filter(|_| is_scored && !position.board.is_finished());
    calls.paths.as_ref().is_ok_and(|paths| paths.iter().all(assesses_alike))
        && arrays.is_none_or(|arrays| arrays == heuristic.arrays(position))
        && (!is_scored || calls.moved.is_ok() && calls.played() == heuristic.choose(position))
}
