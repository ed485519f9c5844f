//! Settles the games whose last move no board shows, or whose program did not end with them.

use super::moves::{announcements, hear_last_move};
use crate::assignment::common::game::PlayedCase;
use crate::record::{Close, Ending, Limit, Recording};

/// True where the program hangs once a game is over, which costs nothing.
pub fn settle(games: &mut [PlayedCase]) -> bool {
    let is_unsettled =
        |recording: &Recording| matches!(recording.close, Close::Unseen | Close::Ended(Ending::Exceeded(_)));
    if games.iter().any(|played| is_unsettled(&played.recording)) {
        let announcements = announcements(games.iter().map(|played| &played.recording));
        for recording in games.iter_mut().map(|played| &mut played.recording).filter(|it| is_unsettled(it)) {
            let mut heard = Recording { close: Close::Unseen, ..recording.clone() };
            hear_last_move(&mut heard, &announcements);
            if recording.close == Close::Unseen || heard.close == Close::Done && heard.position.board.is_finished() {
                *recording = heard;
            }
        }
    }
    let hung_once_over = |played: &PlayedCase| {
        let recording = &played.recording;
        recording.close.is_orderly()
            && matches!(recording.last_ending(), Some(Ending::Exceeded(limit)) if limit != Limit::Budget)
    };
    let hangs_once_over = games.iter().any(hung_once_over);
    games.iter_mut().filter(|_| hangs_once_over).for_each(|played| excuse(&mut played.recording));
    hangs_once_over
}

/// For a program that is known to hang in place of ending.
fn excuse(recording: &mut Recording) {
    let Close::Ended(Ending::Exceeded(limit)) = recording.close else { return };
    let position = &recording.position;
    let may_have_ended = || position.legal_moves().into_iter().any(|square| position.play(square).board.is_finished());
    if position.board.is_finished() && limit != Limit::Budget {
        recording.close = Close::Done;
    } else if limit == Limit::Output && may_have_ended() {
        // The flood has buried the last board.
        recording.close = Close::Unseen;
    }
}
