//! Plays a program's cases: the smallest search first, and on several cores where someone is waiting.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::rules::Search;
use super::trees::Trees;
use super::{moves, part};
use crate::assignment::common::dialect::{can_play, in_own_notation};
use crate::assignment::common::game::{self, PlayedCase};
use crate::assignment::runner::Onlooker;
use crate::drive::{self, Fault, Learnt, Partner, Plan, Program};
use crate::evidence::Verdict;
use crate::game::Shape;
use crate::process::parallel;
use crate::record::{Ending, Limit, Recording};
use crate::suite::Case;

/// After so many cases of one size in a row run out of CPU time, the larger searches on that size are not started.
const MOST_OVERRUNS: usize = 4;
/// The cases of up to so many nodes are quick, and show whether the program hangs.
const SMALL_SEARCH: u64 = 10_000;

pub struct Games<'g> {
    pub search: &'g Search,
    pub learnt: &'g Learnt,
    pub trees: Option<&'g Trees>,
    pub onlooker: Option<&'g Onlooker<'g>>,
}

#[derive(Default)]
pub struct PlayedGames<'a> {
    /// In the order of their size.
    pub games: Vec<PlayedCase<'a>>,
    /// The cases that were not started, after smaller ones had run out of time.
    pub skipped: Vec<&'a Case>,
    /// Whether it has passed a limit after the move that fills the board, so that this move is no longer typed.
    hangs_at_the_end: bool,
    overruns_by_size: BTreeMap<Shape, usize>,
    has_shown_a_mistake: bool,
}

fn locked<'m, T>(shared: &'m Mutex<T>) -> MutexGuard<'m, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Games<'_> {
    pub fn play<'a>(&self, program: &dyn Program, mut cases: Vec<&'a Case>) -> Result<PlayedGames<'a>, Fault> {
        cases.sort_by_key(|case| case.position.board.blanks().count());
        let so_far = Mutex::new(PlayedGames::default());
        match program.lanes() {
            None => cases.iter().try_for_each(|case| self.play_one(program, case, &so_far))?,
            Some(lanes) => {
                let play = |case: &&'a Case| self.play_one(lanes.program, case, &so_far);
                let is_small = |case: &&Case| self.search.search_size(&case.position) <= SMALL_SEARCH;
                let (small, mut large): (Vec<&Case>, Vec<&Case>) = cases.iter().copied().partition(is_small);
                parallel::map(&small, lanes.count, play)?;
                // The largest may take longer than all the others together, so it must not be left to the last.
                if !small.is_empty() && locked(&so_far).games.iter().all(|played| played.recording.hang().is_none()) {
                    large.reverse();
                }
                parallel::map(&large, lanes.count, play)?;
            }
        }
        let mut played = so_far.into_inner().unwrap_or_else(PoisonError::into_inner);
        played.games.sort_by_cached_key(|played| cases.iter().position(|case| std::ptr::eq(*case, played.case)));
        Ok(played)
    }

    fn play_one<'a>(
        &self,
        program: &dyn Program,
        case: &'a Case,
        so_far: &Mutex<PlayedGames<'a>>,
    ) -> Result<(), Fault> {
        let (shape, mut known) = (case.position.shape(), locked(so_far));
        if known.overruns_by_size.get(&shape).is_some_and(|streak| *streak >= MOST_OVERRUNS) {
            known.skipped.push(case);
            return Ok(());
        }
        let plan =
            Plan { types_last_square: !known.hangs_at_the_end, ..Plan::of(case, &self.search.console_protocol()) };
        let is_awaited = !known.has_shown_a_mistake;
        drop(known);

        let converse = if can_play(self.learnt) { drive::play } else { drive::first_words };
        let played = PlayedCase { case, recording: converse(program, &self.learnt.dialect, &plan)? };
        let has_shown = is_awaited && self.show_mistake(&played)?;
        let has_overrun = self.search.prints_tree
            && played.recording.ending_at_once() == Some(Ending::Exceeded(Limit::Cpu))
            && !played.recording.close.is_orderly();

        let mut known = locked(so_far);
        let streak = known.overruns_by_size.entry(shape).or_default();
        *streak = if has_overrun { *streak + 1 } else { 0 };
        known.hangs_at_the_end |= hung_at_the_end(&played.recording);
        known.has_shown_a_mistake |= has_shown;
        known.games.push(played);
        Ok(())
    }

    /// False where nobody is looking, or the game shows nothing that is surely wrong.
    fn show_mistake(&self, played: &PlayedCase) -> Result<bool, Fault> {
        let Some(onlooker) = self.onlooker.filter(|_| !played.case.hidden && !self.learnt.dialect.guessed) else {
            return Ok(false);
        };
        let of_play = || game::judge(part::PLAY, played, |case, turn| moves::wrong_turn(self.search, case, turn));
        let mut checks = Vec::from_iter(can_play(self.learnt).then(of_play));
        // A large tree is not worth reading twice.
        if let Some(trees) = self.trees.filter(|_| self.search.search_size(&played.case.position) <= SMALL_SEARCH) {
            checks.extend(trees.judge(self.search, std::slice::from_ref(played))?.checks);
        }
        checks.retain(|check| check.verdict == Verdict::Fail);
        let checks = in_own_notation(checks, self.learnt);
        Ok(checks.iter().flat_map(|check| &check.findings).next().map(onlooker.show).is_some())
    }
}

/// A program that writes files may finish them only after the last move, and so is always given it.
fn hung_at_the_end(recording: &Recording) -> bool {
    let has_overrun = matches!(recording.last_ending(), Some(Ending::Exceeded(_)));
    let was_humans = recording.turns.last().is_some_and(|turn| turn.position.board.blanks().count() == 2);
    has_overrun && was_humans && recording.position.board.is_full() && recording.files.is_empty()
}
