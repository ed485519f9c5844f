//! Follows a game in which the program's move is not shown until after the human's.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{BlindMove, NextStep, Pending, Referee};
use crate::drive::sighting::{Sighting, added};
use crate::game::{Board, Square};
use crate::record::{Close, Ending};

fn lost(square: Square, why: &str) -> Close {
    Close::Unreadable(format!("the move {square} {why}"))
}

impl Referee<'_> {
    /// The program will say no more, and no later board confirms its move.
    pub(super) fn stopped_unseen(
        &mut self,
        pending: &Pending,
        close: Close,
        seen: Sighting,
    ) -> ControlFlow<Close, Sighting> {
        let calm = matches!(close, Close::Ended(Ending::Exited(0)) | Close::Unreadable(_));
        match pending.hint.filter(|&square| self.position.play(square).board.is_finished()) {
            Some(square) if pending.is_live => self.moved(square, Sighting { ending: Some(Ending::Exited(0)), ..seen }),
            Some(_) => Break(Close::Unseen),
            None if calm && self.position.can_complete_a_line() => Break(Close::Unseen),
            None => Break(close),
        }
    }

    /// The handout's loop shows no board after the program's move, so the human must answer a move not yet seen.
    pub(super) fn play_blind(&mut self, mut pending: Pending) -> NextStep {
        loop {
            let square = match self.next_square(Some(&pending))? {
                Continue(square) => square,
                Break(close) => return Ok(Break(close)),
            };
            let seen = self.table.type_move(square)?;
            if let Some(floor) = seen.floor(&self.position.board.with(square, self.me.other())) {
                return Ok(self.both_shown(square, floor, &pending, seen));
            }
            if let Some(close) = self.misplaced(square, &seen) {
                return Ok(Break(close));
            }
            if seen.ending.is_some() || pending.refused.is_some() {
                return Ok(self.neither_shown(square, &pending, seen));
            }
            pending.refused = Some(square);
        }
    }

    fn suspect(&mut self, square: Square) {
        self.suspect = Some(BlindMove { position: self.position.clone(), square });
    }

    /// How the game closes, if the reply shows the human's move somewhere else or under another mark.
    fn misplaced(&mut self, square: Square, seen: &Sighting) -> Option<Close> {
        let floor = seen.floor(&self.position.board)?;
        match (added(&self.position.board, &floor, self.me.other()).is_empty(), floor.is_free(square)) {
            (false, true) => Some(lost(square, "landed elsewhere")),
            // The program may have taken this square while the move landed elsewhere. Another square will tell.
            (false, false) => {
                self.suspect(square);
                Some(Close::WrongMark(floor))
            }
            (true, false) if self.plan.chooses_sides() => Some(lost(square, Close::FOR_THE_OTHER)),
            (true, _) => None,
        }
    }

    /// The program has ended, or refused a second square, with no new board.
    fn neither_shown(&mut self, square: Square, pending: &Pending, seen: Sighting) -> ControlFlow<Close, Sighting> {
        let (known, has_exited) = (self.position.board.clone(), seen.ending == Some(Ending::Exited(0)));
        // The human's move may have filled the board, which the program need not show. If it refused the other square,
        // that one was its own; if not, the game is played again to ask.
        if known.blanks().count() == 2 && has_exited {
            if let Some(own) = pending.refused {
                return self.moved_and_answered(own, square, seen);
            }
            self.suspect(square);
            return Break(Close::Unseen);
        }
        let ends_game = |own: Square| own != square && self.position.play(own).play(square).board.is_finished();
        let ending = seen.ending.filter(|_| !(has_exited && known.blanks().any(ends_game)));
        let close = ending.map_or_else(|| lost(square, "was not shown on the board"), Close::Ended);
        let has_ended = seen.ending.is_some();
        let step = self.stopped_unseen(pending, close, seen);
        if has_ended && matches!(step, Break(Close::Ended(_) | Close::Unreadable(_) | Close::Unseen)) {
            self.suspect(square);
        }
        step
    }

    /// `floor` holds the marks that every board of the reply shares, the human's move among them.
    fn both_shown(
        &mut self,
        square: Square,
        floor: Board,
        pending: &Pending,
        seen: Sighting,
    ) -> ControlFlow<Close, Sighting> {
        if added(&self.position.board, &floor, self.me.other()).len() > 1 {
            return Break(Close::WrongMark(floor));
        }
        if let Some(refused) = pending.refused.filter(|&refused| floor.is_free(refused)) {
            return Break(lost(refused, "was refused, though its square is free"));
        }
        let (mine, was_upset) = (added(&self.position.board, &floor, self.me), !self.invalid_moves.is_empty());
        let played = match (&mine[..], pending.refused.or(pending.hint).filter(|square| mine.contains(square))) {
            (&[only], _) => only,
            (&[_, _], Some(first)) if !was_upset || pending.hint.is_some() => first,
            ([], _) => {
                self.suspect(square);
                return Break(Close::Passed);
            }
            _ if was_upset => return Break(Close::ExtraMarks(floor)),
            _ => return Break(Close::Unreadable("two of its moves appeared at once, in no known order".into())),
        };
        self.moved_and_answered(played, square, seen)
    }

    fn moved_and_answered(&mut self, own: Square, answer: Square, seen: Sighting) -> ControlFlow<Close, Sighting> {
        let step = self.moved(own, seen);
        if self.position.board.is_finished() {
            return Break(Close::Done);
        }
        self.advance(answer);
        step
    }
}
