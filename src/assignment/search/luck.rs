//! A program that chooses at random may get through the cases by luck, where no tree shows what its choices rest on.

use std::collections::BTreeMap;
use std::time::Duration;

use super::moves::is_optimal;
use super::rules::Search;
use super::{closing, part};
use crate::assignment::common::game::{self, PlayedCase};
use crate::drive::{self, Fault, Plan, Program};
use crate::evidence::Verdict;
use crate::record::{Dialect, Recording};

const MOST_ROUNDS: usize = 10;
/// For all the further rounds together.
const MOST_TIME: Duration = Duration::from_secs(15);

/// Plays a random program's cases again, as often as is cheap. A game that goes wrong takes the place of its case's.
pub fn rule_out(
    search: &Search,
    program: &dyn Program,
    dialect: &Dialect,
    games: &mut [PlayedCase],
    first_round: Duration,
) -> Result<(), Fault> {
    if !answers_in_two_ways(games) {
        return Ok(());
    }
    let (began, protocol) = (program.clock(), search.console_protocol());
    let is_wrong = |played: &PlayedCase| has_gone_wrong(search, &played.recording);
    for _ in 0..MOST_ROUNDS {
        if games.iter().any(is_wrong) || program.clock() - began + first_round > MOST_TIME {
            break;
        }
        for index in (0..games.len()).take_while(|_| program.clock() - began < MOST_TIME) {
            let case = games[index].case;
            let plan = Plan { types_last_square: false, ..Plan::of(case, &protocol) };
            let again = PlayedCase { case, recording: drive::play(program, dialect, &plan)? };
            if let Some(wrong) = Some(again).filter(is_wrong).and_then(|it| settled(it, games)).filter(is_wrong) {
                games[index] = wrong;
            }
        }
    }
    Ok(())
}

/// A further game is excused whatever the first round's would be.
fn settled<'a>(again: PlayedCase<'a>, games: &[PlayedCase<'a>]) -> Option<PlayedCase<'a>> {
    let mut all = [games, &[again]].concat();
    closing::settle(&mut all);
    all.pop()
}

/// A hang is left out, since these games are hurried.
fn has_gone_wrong(search: &Search, recording: &Recording) -> bool {
    let has_broken = || game::close(part::PLAY, recording).verdict == Verdict::Fail && recording.hang().is_none();
    recording.turns.iter().any(|turn| !is_optimal(search, turn)) || has_broken()
}

/// Every move on the empty board is right, so variety there means nothing.
fn answers_in_two_ways(games: &[PlayedCase]) -> bool {
    let turns = games.iter().flat_map(|played| &played.recording.turns);
    let mut moves = turns.filter_map(|turn| Some((&turn.position, turn.played?)));
    let mut first_answers = BTreeMap::new();
    moves.any(|(position, played)| {
        position.board.marks() > 0 && *first_answers.entry(position).or_insert(played) != played
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::super::mistakes::{SearchFlaw, Searcher};
    use super::super::simulated::{Manner, ModelProgram};
    use super::super::{assess, observe};
    use super::*;
    use crate::assignment::Exam;
    use crate::drive::{Console, Start};
    use crate::engine::Horizon;
    use crate::evidence::{Check, Code};
    use crate::record::{Ending, Exchange};

    /// Counts its searches, shifts its order with each, and errs for a while after so many.
    struct Fickle {
        searches: Cell<usize>,
        errs_from: usize,
    }

    impl Manner for Fickle {
        fn search(&self, _: Option<SearchFlaw>, horizon: Option<&Horizon>) -> Searcher {
            let count = self.searches.replace(self.searches.get() + 1);
            let errs = (self.errs_from..self.errs_from + 8).contains(&count);
            let mut searcher = Searcher::new(errs.then_some(SearchFlaw::FirstFreeSquare), horizon);
            searcher.order[..9].rotate_left(count % 9);
            searcher
        }
    }

    /// Crashes at the second answer of one of its games.
    struct Fragile<'a> {
        sound: ModelProgram<'a>,
        games_to_go: Cell<usize>,
    }

    struct Doomed<'a> {
        sound: Box<dyn Console + 'a>,
        exchanges: usize,
    }

    impl Program for Fragile<'_> {
        fn start(&self, start: &Start) -> Result<Box<dyn Console + '_>, Fault> {
            let (sound, to_go) = (self.sound.start(start)?, self.games_to_go.get());
            self.games_to_go.set(to_go.wrapping_sub(1));
            Ok(if to_go == 0 { Box::new(Doomed { sound, exchanges: 0 }) } else { sound })
        }
    }

    impl Console for Doomed<'_> {
        fn exchange(&mut self, typed: Option<&str>) -> Result<Exchange, Fault> {
            self.exchanges += 1;
            let crash = Exchange { ending: Some(Ending::Signalled(11)), ..Exchange::default() };
            if self.exchanges > 2 { Ok(crash) } else { self.sound.exchange(typed) }
        }
    }

    const NEVER: usize = 1_000_000;

    fn checks(errs_from: usize, games_before_a_crash: usize) -> Vec<Check> {
        let (search, suite) = (&Search::unchanged(false), Exam::open("classic", None).unwrap().suite);
        let sound = ModelProgram { search, flaw: None, manner: &Fickle { searches: Cell::new(0), errs_from } };
        let program = Fragile { sound, games_to_go: games_before_a_crash.into() };
        assess::alone(search, &observe::alone(search, &suite, &program, false, false).unwrap()).unwrap().checks
    }

    #[test]
    fn a_rare_slip_is_found_and_mere_variety_costs_nothing() {
        assert!(checks(500, NEVER).iter().any(|check| check.has_code(&Code::NotOptimal)));
        assert!(!checks(NEVER, NEVER).iter().any(Check::costs_points));
    }

    #[test]
    fn a_crash_in_a_further_round_fails() {
        assert!(checks(NEVER, 150).iter().any(|check| check.costs_points() && check.has_code(&Code::Crashed)));
    }
}
