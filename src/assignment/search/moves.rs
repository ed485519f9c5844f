//! Judges a search's moves, and finds a last one that no board shows.

use super::rules::Search;
use crate::drive::Partner;
use crate::engine::solver;
use crate::evidence::{Code, Comparison, Finding};
use crate::game::{Position, Square};
use crate::record::{Close, Recording, Turn};
use crate::suite::Case;
use crate::transcript::tree::{Announced, Announcements};

pub fn wrong_turn(search: &Search, case: &Case, turn: &Turn) -> Option<Finding> {
    let (played, expected) = (turn.played?, case.facts(&turn.position, search).moves);
    (!expected.contains(&played)).then(|| not_optimal(&turn.position, expected, played).after(turn.after.clone()))
}

/// Whether a game went as the rules of the search say, whatever a snapshot holds.
pub fn keeps_to_the_rules(search: &Search, recording: &Recording) -> bool {
    let is_optimal = |turn: &Turn| turn.played.is_none_or(|played| search.preferred(&turn.position).contains(&played));
    recording.close.is_orderly() && recording.turns.iter().all(is_optimal)
}

pub fn not_optimal(position: &Position, expected: Vec<Square>, played: Square) -> Finding {
    let mover = position.mover;
    let outcome = |position: &Position| {
        solver::solve(position)
            .map(|solved| ["a loss", "a draw", "a forced win"][(solved.value * mover.sign() + 1) as usize])
    };
    let message = match (outcome(position), outcome(&position.play(played))) {
        (Some(before), Some(after)) if before != after => {
            format!("{mover} played {played}, which turns {before} into {after}.")
        }
        _ => format!("{mover} played {played}, which is not among the snapshot's moves."),
    };
    Finding::new(Code::NotOptimal, message).at(position).comparing(Comparison::Move { expected, actual: Some(played) })
}

/// How a program words the moves that boards have confirmed.
pub fn announcements<'a>(recordings: impl Iterator<Item = &'a Recording>) -> Announcements {
    let confirmed = |recording: &'a Recording| {
        let announced = |turn: &Turn| {
            Some(Announced { text: recording.printed_in(turn), size: turn.position.board.size(), square: turn.played? })
        };
        recording.turns.iter().filter_map(announced)
    };
    Announcements::learn(&recordings.flat_map(confirmed).collect::<Vec<_>>())
}

/// Takes a move that no board shows from the program's own words, where they are those of its earlier moves.
pub fn hear_last_move(recording: &mut Recording, announcements: &Announcements) {
    let Some(turn) = recording.turns.last().filter(|_| recording.close == Close::Unseen) else { return };
    let heard = announcements.read(&recording.printed_in(turn), turn.position.board.size());
    let Some(square) = heard.filter(|&square| turn.position.board.is_free(square)) else { return };
    let after = turn.position.play(square);
    recording.turns.last_mut().into_iter().for_each(|turn| turn.played = Some(square));
    if after.legal_moves().len() <= 1 {
        (recording.close, recording.position) = (Close::Done, after);
        recording.moves.push(square);
    }
}
