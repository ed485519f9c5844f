//! The opps suite for a ready program, which reads a board file and prints its arrays.

use super::assess::leniency::under_either_reading;
use super::assess::{arrays, diagnose, games};
use super::key::Key;
use super::mistakes::Heuristic;
use super::part;
use super::rules::Opps;
use crate::assignment::common::dialect::{can_play, describe, unlearnt};
use crate::assignment::common::game::{self, PlayedCase};
use crate::drive::{self, Fault, Hints, Learnt, Plan, Program, Sides};
use crate::evidence::{Check, Code, Examination, Finding};
use crate::game::Arrays;
use crate::record::{Close, Recording, Turn};
use crate::suite::{Rules, Suite};
use crate::transcript;

pub struct ConsoleRun<'a> {
    learnt: Learnt,
    cases: Vec<PlayedCase<'a>>,
}

pub fn observe<'a>(opps: &Opps, suite: &'a Suite, program: &dyn Program) -> Result<ConsoleRun<'a>, Fault> {
    let protocol = opps.protocol_with(Sides::FromFile);
    let learnt = drive::learn(program, &protocol, &Hints::default())?;
    let converse = if can_play(&learnt) { drive::play } else { drive::first_words };
    let play =
        |case| Ok(PlayedCase { case, recording: converse(program, &learnt.dialect, &Plan::of(case, &protocol))? });
    let cases = suite.scored_cases().filter(|_| learnt.reach.shows_board()).map(play).collect::<Result<_, Fault>>()?;
    Ok(ConsoleRun { learnt, cases })
}

pub fn assess(opps: &Opps, rules: &Rules, ConsoleRun { learnt, cases }: &ConsoleRun) -> Examination {
    let scripted = cases.iter().filter(|played| can_play(learnt) && !played.case.script.is_empty());
    let (with_c, plain): (Vec<_>, Vec<_>) = scripted.cloned().partition(|played| played.case.restarts());
    let mut checks = under_either_reading(opps, rules.java.other_reading, |key| {
        let first_turns = cases.iter().flat_map(|played| [first_move(played, key), shown_arrays(played, key)]);
        first_turns.flatten().chain(plain.iter().map(|played| games::game(played, key))).collect()
    });
    checks.extend(games::new_games(opps, &with_c, &plain));
    if follows_last_term(opps, cases) {
        diagnose::name_last_terms_rules(opps, &mut checks);
    }
    let unread =
        [part::ARRAYS, part::MOVES].into_iter().filter(|_| cases.is_empty()).chain([part::GAME, part::NEW_GAME]);
    checks.extend(unread.filter_map(|id| unlearnt(id, learnt)));
    let mut examination = Examination { checks, ..Examination::default() };
    describe(&mut examination, learnt, true, true);
    examination
}

/// Whether every move and every array is right by the handout, and some are not by the suite.
fn follows_last_term(opps: &Opps, cases: &[PlayedCase]) -> bool {
    let follows = |heuristic: Heuristic| {
        let valid = cases.iter().map(|played| &played.recording).filter(|recording| recording.invalid_moves.is_empty());
        let mut turns = valid.flat_map(|recording| recording.turns.iter().map(move |turn| (recording, turn)));
        turns.all(|(recording, turn)| {
            let arrays = printed_arrays(opps, recording, turn).filter(|_| turn.played.is_some());
            turn.played == heuristic.choose(&turn.position)
                && arrays.is_none_or(|arrays| arrays == heuristic.arrays(&turn.position))
        })
    };
    !Heuristic::right(opps).into_iter().any(follows) && Heuristic::right(&Opps::default()).into_iter().any(follows)
}

/// The arrays that were printed for a turn.
pub fn printed_arrays(opps: &Opps, recording: &Recording, turn: &Turn) -> Option<Arrays> {
    transcript::arrays::read(&opps.names.as_the_handouts(&recording.printed_in(turn)), turn.position.board.size())
}

fn first_move(PlayedCase { case, recording }: &PlayedCase, key: Key) -> Option<Check> {
    let position = &case.position;
    if position.board.has_won(position.mover) {
        return None;
    }
    let turns: Vec<Turn> = recording.turns.iter().take(1).cloned().collect();
    let close = match &recording.close {
        _ if turns.first().is_some_and(|turn| turn.played.is_some()) => Close::Done,
        Close::Done if !key.facts(case, position).moves.is_empty() => Close::Passed,
        close => close.clone(),
    };
    let opening = PlayedCase { case, recording: Recording { turns, close, ..recording.clone() } };
    Some(game::judge(part::MOVES, &opening, |case, turn| games::wrong_turn(case, turn, key)))
}

fn shown_arrays(PlayedCase { case, recording }: &PlayedCase, key: Key) -> Option<Check> {
    let judge_turn = |turn: &Turn| {
        let facts = key.facts(case, &turn.position);
        let expected = facts.arrays.filter(|_| !facts.moves.is_empty())?;
        let compare = |actual| {
            arrays::compare(key.opps, &turn.position, &expected, &actual)
                .map(|finding| finding.after(turn.after.clone()))
        };
        Some(
            printed_arrays(key.opps, recording, turn)
                .map_or_else(|| unshown(recording, turn), |actual| Check::unless(part::ARRAYS, compare(actual))),
        )
    };
    let before_trouble = recording.turns.iter().take(if recording.invalid_moves.is_empty() { usize::MAX } else { 1 });
    Some(case.label(before_trouble.filter_map(judge_turn).min_by_key(Check::passed)?))
}

fn unshown(recording: &Recording, turn: &Turn) -> Check {
    let printed = recording.printed_in(turn);
    let finding = |code, message: &str| Finding::new(code, message).at(&turn.position).quoting(&printed);
    if turn.played.is_none() {
        game::close(part::ARRAYS, recording)
    } else if transcript::arrays::mentioned(&printed) {
        let message = "The arrays' headings are there, and their numbers could not be read.";
        Check::review(part::ARRAYS, finding(Code::UnreadableArrays, message))
    } else {
        let message = "Print both arrays before each move, under headings with the words defensive and offensive.";
        Check::fail(part::ARRAYS, finding(Code::ArraysNotPrinted, message))
    }
}
