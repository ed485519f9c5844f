//! Judges a search's moves, and finds a last one that no board shows.

use super::rules::Search;
use crate::drive::Partner;
use crate::evidence::{Code, Comparison, Finding};
use crate::game::{Position, SmallBoard, Square};
use crate::record::{Close, Recording, Turn};
use crate::suite::Case;
use crate::transcript::tree::{Announced, Announcements};

pub fn wrong_turn(search: &Search, case: &Case, turn: &Turn) -> Option<Finding> {
    let (played, expected) = (turn.played?, case.facts(&turn.position, search).moves);
    let as_drawn = || if turn.swapped { turn.position.swapped() } else { turn.position.clone() };
    (!expected.contains(&played)).then(|| not_optimal(search, &as_drawn(), expected, played).after(turn.after.clone()))
}

/// Whether a game went as the rules of the search say, whatever a snapshot holds.
pub fn keeps_to_the_rules(search: &Search, recording: &Recording) -> bool {
    recording.close.is_orderly() && recording.turns.iter().all(|turn| is_optimal(search, turn))
}

/// A move that was not seen counts as one.
pub fn is_optimal(search: &Search, turn: &Turn) -> bool {
    turn.played.is_none_or(|played| search.preferred(&turn.position).contains(&played))
}

pub fn not_optimal(search: &Search, position: &Position, expected: Vec<Square>, played: Square) -> Finding {
    let cost = cost(search, position, played).unwrap_or_else(|| "which is not among the expected moves".to_owned());
    let comparison = Comparison::Move { expected, actual: Some(played) };
    Finding::new(Code::NotOptimal, format!("{} played {played}, {cost}.", position.mover))
        .at(position)
        .comparing(comparison)
}

/// What a move gives up, if the rules say that it gives up anything.
fn cost(search: &Search, position: &Position, played: Square) -> Option<String> {
    let (board, mover, horizon) = (SmallBoard::of(&position.board)?, position.mover, search.binding_horizon());
    let after = position.play(played);
    let reached = match &horizon {
        Some(horizon) => horizon.value(SmallBoard::of(&after.board)?, after.mover, 1),
        None => search.solve(&after)?.value,
    };
    let [before, after] = [search.solve(position)?.value, reached].map(|value| value * i32::from(mover.sign()));
    let win = horizon.as_ref().map_or(1, |horizon| horizon.win(board));
    let told = |value: i32| match &horizon {
        _ if value == win => "a forced win".to_owned(),
        _ if value == -win => "a loss".to_owned(),
        None => "a draw".to_owned(),
        Some(_) if search.leaves_evaluation_open() => "an open game".to_owned(),
        Some(_) => format!("a value of {value} for {mover}"),
    };
    let within = horizon.as_ref().map(|horizon| format!(" at depth {}", horizon.depth)).unwrap_or_default();
    (before != after).then(|| format!("which turns {} into {}{within}", told(before), told(after)))
}

/// How a program words the moves that boards have confirmed.
pub fn announcements<'a>(recordings: impl Iterator<Item = &'a Recording>) -> Announcements {
    let confirmed = |recording: &'a Recording| {
        let announced = |turn: &Turn| {
            Some(Announced { text: recording.printed_in(turn), shape: turn.position.shape(), square: turn.played? })
        };
        recording.turns.iter().filter_map(announced)
    };
    Announcements::learn(&recordings.flat_map(confirmed).collect::<Vec<_>>())
}

/// Takes a move that no board shows from the program's own words, where they are those of its earlier moves.
pub fn hear_last_move(recording: &mut Recording, announcements: &Announcements) {
    let Some(turn) = recording.turns.last().filter(|_| recording.close == Close::Unseen) else { return };
    let heard = announcements.read(&recording.printed_in(turn), turn.position.shape());
    let Some(square) = heard.filter(|&square| turn.position.board.is_free(square)) else { return };
    let after = turn.position.play(square);
    recording.turns.last_mut().into_iter().for_each(|turn| turn.played = Some(square));
    if after.legal_moves().len() <= 1 {
        (recording.close, recording.position) = (Close::Done, after);
        recording.moves.push(square);
    }
}
