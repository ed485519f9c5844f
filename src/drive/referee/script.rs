//! Types the entries of a case's script: squares, invalid moves and `C`.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{BlindMove, NextStep, Pending, Referee};
use crate::drive::Fault;
use crate::game::{Board, Mark, Square};
use crate::record::{Close, Invalid, InvalidMove, Reaction, Restart};
use crate::suite::script::Entry;

impl Referee<'_> {
    /// Types any invalid moves that come next in the script, then chooses a square that is free as far as is known.
    pub(super) fn next_square(&mut self, pending: Option<&Pending>) -> Result<ControlFlow<Close, Square>, Fault> {
        let known = self.position.clone();
        let likely = pending.and_then(|pending| pending.refused.or(pending.hint));
        let refused = pending.and_then(|pending| pending.refused);
        let avoided = self.avoided;
        let is_open = |square: Square| known.board.is_free(square) && Some(square) != refused;
        let is_avoided = |square: Square| avoided.contains(&BlindMove { position: known.clone(), square });
        let is_safe = |square: Square| is_open(square) && Some(square) != likely && !is_avoided(square);
        while let Some((entry, invalid)) = self.script.pop_front() {
            match (entry.square(known.shape()), invalid) {
                (Some(square), _) if is_safe(square) => return Ok(Continue(square)),
                (Some(square), Some(_)) if known.board.is_free(square) => {}
                (square, Some(kind)) if square.is_none() || kind == Invalid::Taken => {
                    if let Some(close) = self.try_invalid(&entry, kind, pending.is_some())? {
                        return Ok(Break(close));
                    }
                }
                _ if entry == Entry::NewGame => {
                    self.script.push_front((entry, invalid));
                    break;
                }
                _ => {}
            }
        }
        if !self.plan.to_the_end && refused.is_none() && self.script.is_empty() {
            return Ok(Break(Close::Done));
        }
        let assumed = pending.and_then(|_| likely.or_else(|| self.plan.preferences(&known).first().copied()));
        let mut choices = self.plan.preferences(&assumed.map_or_else(|| known.clone(), |square| known.play(square)));
        choices.extend(assumed);
        let open = choices.into_iter().filter(|&square| is_open(square));
        Ok(open.min_by_key(|&square| (!is_safe(square), is_avoided(square))).map_or(Break(Close::Done), Continue))
    }

    fn try_invalid(&mut self, entry: &Entry, kind: Invalid, blind: bool) -> Result<Option<Close>, Fault> {
        let syntax = &self.table.dialect.syntax;
        let answers = self.plan.invalid_answers(match entry {
            Entry::Square { row, col } => syntax.answers_for(*row, *col, self.table.shape),
            Entry::Typed(text) => vec![syntax.finish(text)],
            Entry::NewGame => Vec::new(),
        });
        let seen = self.table.type_answers(&answers)?;
        let reaction = match seen.ending {
            _ if seen.has_left(&self.position.board, blind.then_some(self.me)) => Reaction::ChangedBoard,
            Some(ending) => Reaction::Ended(ending),
            None => Reaction::Waited,
        };
        let typed = answers.iter().map(|answer| answer.trim_end()).collect::<Vec<_>>().join("`, then `");
        self.invalid_moves.push(InvalidMove { kind, typed, position: self.position.clone(), reaction });
        self.turns_at_invalid_move = self.turns.len();
        Ok((reaction != Reaction::Waited).then_some(Close::Done))
    }

    pub(super) fn wants_restart(&self) -> bool {
        self.script.front().is_some_and(|(entry, _)| *entry == Entry::NewGame)
    }

    pub(super) fn restart(&mut self) -> NextStep {
        self.script.pop_front();
        self.table.pauses_at = None;
        let remembered_before = self.table.exchanges.last().and_then(|exchange| exchange.remembered);
        let mut seen = self.table.type_answers(&[self.table.dialect.syntax.finish("C")])?;
        let remembered_after = self.table.exchanges.last().and_then(|exchange| exchange.remembered);
        let empty = Board::empty(self.position.board.size());
        let opened =
            |board: &Board| board.size() == empty.size() && board.marks() <= 1 && board.count(self.me) == board.marks();
        let fresh =
            seen.boards.last().is_some_and(|last| opened(last) && (self.me == Mark::X || seen.boards.contains(&empty)));
        if !fresh && seen.ending.is_none() && (seen.boards.is_empty() || self.table.asks_yes_or_no()) {
            return Ok(Break(Close::Unreadable("after `C` it showed no new board, and asked something".into())));
        }
        if !fresh && self.table.dialect.syntax.starts_at_a_menu() {
            return Ok(Break(Close::Unreadable(
                "`C` did not clear the board at its menu, and may belong elsewhere".into(),
            )));
        }
        let board = if fresh { Some(empty) } else { seen.boards.last().cloned() };
        self.restarts.push(Restart { before: self.position.clone(), board, remembered_before, remembered_after });
        if !fresh || seen.ending.is_some() {
            return Ok(Break(seen.ending.map_or(Close::Done, Close::Ended)));
        }
        self.moves.clear();
        self.begin_game(&mut seen);
        Ok(Continue(seen))
    }
}
