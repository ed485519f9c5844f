//! Finds how a move is typed and a board is drawn, by seeing where each guess lands.

use super::{Lab, Reach, WHOLE_GAME, syntaxes};
use crate::drive::sighting::Sighting;
use crate::drive::table::Table;
use crate::drive::{Fault, Plan, play};
use crate::game::{Board, Mark, Shape, Square};
use crate::record::{Close, Dialect, Drawing, Turn};
use crate::transcript::boards::Page;

/// Of the dialects that could explain one attempt.
const MOST_TRIALS: usize = 12;

impl Lab<'_> {
    pub(super) fn find_syntax(
        &mut self,
        dialect: &Dialect,
        drawings: &[Drawing],
        prompt: &str,
        shape: Shape,
    ) -> Result<(), Fault> {
        let candidates = self
            .hints
            .syntax
            .clone()
            .map_or_else(|| syntaxes::ranked(prompt, &self.probe.protocol), |given| vec![given]);
        let (mut typed_before, mut fruitless, mut verified) = (Vec::new(), Vec::new(), Vec::new());
        for guess in candidates.iter().take(syntaxes::WORTH_TRYING) {
            if self.is_done() || guess.is_keypress() && !dialect.terminal && self.hints.syntax.is_none() {
                continue;
            }
            self.starts += 1;
            let mut table = Table::open(self.program, dialect, &self.probe)?;
            let before = Page::of(&table.exchanges);
            let Some(target) = self.target(&before, drawings, shape) else { continue };
            let typed = guess.answers(target, shape);
            if typed_before.contains(&typed) {
                continue;
            }
            let seen = table.type_answers(&typed)?;
            self.count_overrun(seen.ending.filter(|_| !self.probe.protocol.may_loop_on_bad_input));
            let after = Page::of(&table.exchanges[seen.exchanges]);
            drop(table);
            // Most wrong guesses get the same complaint.
            if fruitless.contains(&after) {
                typed_before.push(typed);
                continue;
            }
            let mut readings: Vec<(_, Vec<Board>)> = Vec::new();
            let mut trials = Vec::new();
            for drawing in after.plausible(drawings, shape) {
                // Of the drawings that split a line alike and read the same boards, the commonest is the likeliest.
                let boards = after.boards(drawing, shape);
                if readings.iter().any(|(split, known)| *split == drawing.split && *known == boards) {
                    continue;
                }
                for square in self.landings(before.boards(drawing, shape).pop(), &boards, shape) {
                    let fitting = candidates.iter().filter(|syntax| syntax.answers(square, shape) == typed);
                    trials.extend(fitting.map(|syntax| Dialect {
                        drawing: *drawing,
                        syntax: syntax.clone(),
                        ..dialect.clone()
                    }));
                }
                readings.push((drawing.split, boards));
                if trials.len() >= MOST_TRIALS {
                    break;
                }
            }
            fruitless.extend(
                readings.iter().flat_map(|(_, boards)| boards).all(|board| board.marks() == 0).then_some(after),
            );
            for trial in trials {
                if !self.is_done() && !verified.contains(&trial) {
                    self.verify(&trial)?;
                    verified.push(trial);
                }
            }
            typed_before.push(typed);
        }
        Ok(())
    }

    /// The first scripted square that the program has not been seen to take.
    fn target(&self, before: &Page, drawings: &[Drawing], shape: Shape) -> Option<Square> {
        let marks = self.probe.start.board.marks() + 1;
        let last = |drawing: &Drawing| before.boards(drawing, shape).pop().filter(|board| board.marks() == marks);
        let shown = before.plausible(drawings, shape).take(60).find_map(last);
        let mut squares = self.probe.script.iter().filter_map(|(entry, _)| entry.square(shape));
        squares.find(|&square| shown.as_ref().is_none_or(|board| board.is_free(square)))
    }

    /// The squares on which the human's mark may just have appeared.
    fn landings(&self, before: Option<Board>, after: &[Board], shape: Shape) -> Vec<Square> {
        let from_file = self.probe.reads_file();
        let known = if from_file {
            self.probe.start.board.clone()
        } else {
            before.filter(|board| board.marks() < 2).unwrap_or_else(|| Board::blank(shape))
        };
        let boards: Vec<Board> = after.iter().filter(|board| board.marks() > 0 && **board != known).cloned().collect();
        let is_one_round = |board: &Board| Mark::BOTH.iter().all(|&mark| board.count(mark) <= known.count(mark) + 1);
        if !from_file && !boards.iter().all(is_one_round) {
            return Vec::new();
        }
        let Some(floor) = (Sighting { boards, ending: None, exchanges: 0..0 }).floor(&known) else { return Vec::new() };
        let may_be_human = |&square: &Square| !from_file || floor.at(square) == Some(self.probe.start.mover.other());
        floor.changes(&known).into_iter().filter(may_be_human).collect()
    }

    /// One landing may be luck. A dialect is kept when games under it make sense, and preferred when they end well.
    fn verify(&mut self, dialect: &Dialect) -> Result<(), Fault> {
        let (is_blind, mut plans) = (!self.probe.reads_file() && !self.program.is_observed(), vec![self.probe.clone()]);
        // With no known board to test the drawing on, a second game visits the other squares.
        plans.extend(
            is_blind.then(|| Plan { script: self.probe.script.iter().rev().cloned().collect(), ..self.probe.clone() }),
        );
        // Until a game has shown otherwise, the last board of a reply may be a node of the tree.
        let mut dialect = Dialect { shows_move: !self.probe.protocol.prints_tree, ..dialect.clone() };
        let mut worth = usize::MAX;
        for plan in plans {
            self.starts += 1;
            let recording = play(self.program, &dialect, &plan)?;
            let confirmed: Vec<&Turn> = recording
                .turns
                .iter()
                .filter(|turn| turn.played.is_some() && turn.position.board.blanks().count() > 1)
                .collect();
            dialect.shows_move |= confirmed.len() > 1 && confirmed.iter().all(|turn| turn.shown == turn.played);
            let landed =
                recording.turns.iter().filter(|turn| turn.position.board.marks() > plan.start.board.marks()).count();
            let has_answered = recording.turns.iter().any(|turn| turn.played.is_some());
            let humans = recording.moves.len() - recording.turns.iter().filter(|turn| turn.played.is_some()).count();
            worth = worth.min(match recording.close {
                _ if recording.close.is_orderly() && (humans > 1 || humans == 1 && !is_blind) => WHOLE_GAME,
                Close::Unreadable(_) => return Ok(()),
                _ if is_blind && (landed < 2 || !has_answered || dialect.guessed) || landed == 0 => return Ok(()),
                _ => landed,
            });
        }
        self.note(Reach::Moves, worth, &dialect);
        Ok(())
    }
}
