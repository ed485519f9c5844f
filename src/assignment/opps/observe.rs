//! What is run on one class, a student's or a model: its methods, its memory and its game. Nothing here judges.

use super::mistakes::Heuristic;
use super::object::{self, GivenUp, OppsObject};
use super::observation::{Calls, Recall, with_mover};
use super::rules::{self, Opps};
use crate::assignment::common::dialect::can_play;
use crate::assignment::common::game::PlayedCase;
use crate::drive::{self, Fault, Hints, Learnt, Partner, Plan, Program, Reach, Seen, Sides, Trouble, caught};
use crate::game::Mark;
use crate::record::{Close, Ending, Recording};
use crate::suite::script::Entry;
use crate::suite::{Case, Suite};

/// A method that has passed a limit on so many cases in a row, the smallest boards first, is not given the rest.
const MOST_TIMEOUTS: usize = 5;
const MEMORY_CASES: usize = 3;

/// All that was seen of one class.
pub struct ClassRun<'a> {
    /// Its name, and how it was put into a position.
    pub description: String,
    pub attempts_part_three: bool,
    /// Whether it has the name of Part II's class, and nothing of Part III.
    pub is_part_two: bool,
    /// Whether it stands for Part III: it attempts it, or no class does.
    pub is_asked_part_three: bool,
    pub calls: Vec<Calls<'a>>,
    /// None where it has no `memory`, or was not asked.
    pub recalls: Option<Vec<CaseRecall<'a>>>,
    pub loops: Vec<GameLoop<'a>>,
    /// False where an earlier class has played the games without `C` by the rules.
    pub is_asked_games: bool,
    pub staging: Staging,
}

pub struct CaseRecall<'a> {
    pub case: &'a Case,
    pub recall: Seen<Recall>,
}

/// One way of starting a class's own game, and of seeing its board.
pub struct GameLoop<'a> {
    pub class: String,
    pub method: String,
    /// Whether the board is watched in its field, or else read from what is printed.
    pub is_watched: bool,
    /// Whether it reads the printed board of a game that was watched before.
    pub is_second_look: bool,
    pub learnt: Learnt,
    /// The mark that the computer was seen to play.
    pub computer: Mark,
    pub games: Vec<PlayedCase<'a>>,
    /// The games that have a `C` in them.
    pub restarts: Vec<PlayedCase<'a>>,
}

/// How far setting the class's fields from outside can be trusted.
pub struct Staging {
    /// Whether it moves on a board that was set from outside as it does in its own game.
    pub is_faithful: bool,
    /// Whether anything has shown where it keeps the mover.
    pub knows_mover: bool,
    /// The one size that it makes for itself, if others had to be forced on it.
    pub own_size: Option<usize>,
}

/// Puts every case to the methods.
pub fn call_all<'a>(opps: &Opps, suite: &'a Suite, object: &mut dyn OppsObject) -> Result<Vec<Calls<'a>>, Fault> {
    let mut cases: Vec<&Case> = suite.scored_cases().collect();
    cases.sort_by_cached_key(|case| (case.position.board.size(), !opps.is_over(&case.position)));
    let mut all: Vec<Calls> = Vec::new();
    for case in cases {
        let given_up = GivenUp {
            paths: hopeless(&all, |calls| calls.paths.as_ref().err()),
            state: hopeless(&all, |calls| calls.state.as_ref().err()),
            moved: hopeless(&all, |calls| calls.moved.as_ref().err()),
        };
        all.push(object::call_methods(object, case, &paths_to_ask(opps, case), opps.scoring.blank, given_up)?);
    }
    complete_states(&mut all);
    Ok(all)
}

/// The handout can be read as leaving the mover to the method's caller. A class is given that reading where `memory` shows
/// that it adds the right mover every time.
fn complete_states(all: &mut [Calls]) {
    let completed = |calls: &Calls| with_mover(calls.state.as_ref().ok()?, calls.position.mover);
    let stores_it = |calls: &Calls| {
        let entry = calls.stored.as_ref().filter(|_| calls.playable)?;
        Some(completed(calls).is_some_and(|state| entry.texts.contains(&state)))
    };
    let shown: Vec<bool> = all.iter().filter_map(stores_it).collect();
    if !shown.is_empty() && !shown.contains(&false) {
        for calls in all {
            calls.state = completed(calls).map_or(calls.state.clone(), Ok);
        }
    }
}

/// The board's paths, and any more that a snapshot asks about.
fn paths_to_ask(opps: &Opps, case: &Case) -> Vec<Vec<Option<Mark>>> {
    let mut paths: Vec<_> = rules::paths(opps.scoring, &case.position).into_iter().map(|path| path.cells).collect();
    for path in case.snapshot.iter().flat_map(|snapshot| snapshot.turns.first()).flat_map(|(_, facts)| &facts.paths) {
        paths.extend((!paths.contains(&path.cells)).then(|| path.cells.clone()));
    }
    paths
}

fn hopeless<'c>(all: &'c [Calls], trouble: impl Fn(&'c Calls) -> Option<&'c Trouble>) -> Option<Trouble> {
    let limit_of = |calls| if let Some(Trouble::Exceeded(limit, _)) = trouble(calls) { Some(*limit) } else { None };
    let last = all.last()?;
    let streak = all.iter().rev().take_while(|&calls| limit_of(calls).is_some() && limit_of(calls) == limit_of(last));
    trouble(last).filter(|_| streak.count() >= MOST_TIMEOUTS).cloned()
}

/// How `makeMove` passes a limit, if it does on every board where a move is due.
pub fn always_overruns<'c>(opps: &Opps, all: &'c [Calls]) -> Option<&'c Trouble> {
    let due = all.iter().filter(|calls| !opps.is_over(&calls.case.position));
    let troubles = due.map(|calls| calls.moved.as_ref().err().filter(|it| matches!(it, Trouble::Exceeded(..))));
    troubles.collect::<Option<Vec<_>>>()?.first().copied()
}

/// How many of its moves and state strings are not the handout's, under the reading that suits it better.
pub fn departures(opps: &Opps, all: &[Calls]) -> usize {
    let under = |heuristic: Heuristic| {
        let of_case = |calls: &Calls| {
            let (position, is_open) = (&calls.position, !calls.position.board.has_won(calls.position.mover));
            let has_state = !matches!(calls.state, Err(Trouble::Missing(_)));
            usize::from(is_open && (calls.moved.is_err() || calls.played() != heuristic.choose(position)))
                + usize::from(has_state && calls.state != Ok(heuristic.state(position)))
        };
        all.iter().filter(|calls| calls.playable).map(of_case).sum()
    };
    Heuristic::right(opps).into_iter().map(under).min().unwrap_or(0)
}

/// The experiments on `memory`, on small boards that stay open for three more moves. The sizes on which the class is
/// known to move come first.
pub fn recall_some<'a>(
    object: &mut dyn OppsObject,
    all: &[Calls<'a>],
    own_size: Option<usize>,
) -> Result<Vec<CaseRecall<'a>>, Fault> {
    let is_quiet = |calls: &&Calls| {
        let board = &calls.position.board;
        calls.playable && !calls.case.hidden && board.blanks().count() > 5 && (1..board.size()).contains(&board.marks())
    };
    let mut quiet: Vec<&Calls> = all.iter().filter(is_quiet).collect();
    quiet.sort_by_key(|calls| {
        (calls.moved.is_err(), Some(calls.position.board.size()) != own_size, calls.position.board.size())
    });
    quiet.dedup_by_key(|calls| (calls.position.board.size(), calls.position.mover));
    let moving = quiet.iter().filter(|calls| calls.moved.is_ok()).count();
    let mut recalls = Vec::new();
    for Calls { case, position, .. } in quiet.into_iter().take(moving.clamp(1, MEMORY_CASES)) {
        recalls.push(CaseRecall { case, recall: caught(object::recall(object, position, case))? });
    }
    Ok(recalls)
}

/// How a class's game is played.
pub struct LearntGame {
    pub learnt: Learnt,
    pub computer: Mark,
}

/// Tries the computer as each of `rivals` in turn. A game that goes as none of them is told of as the suite's side.
pub fn learn_game(opps: &Opps, program: &dyn Program, hints: &Hints, rivals: &[Mark]) -> Result<LearntGame, Fault> {
    let learn_as = |computer| {
        let learnt = drive::learn(program, &opps.protocol_with(Sides::Fixed(computer)), hints)?;
        Ok::<_, Fault>(LearntGame { learnt, computer })
    };
    let mut as_the_suite_says = None;
    for &computer in rivals {
        let game = learn_as(computer)?;
        // Other glyphs do not say which side is X.
        let shows_sides = computer == opps.computer || game.learnt.dialect.drawing.has_usual_marks();
        if game.learnt.reach == Reach::Moves && shows_sides {
            return Ok(game);
        }
        if computer == opps.computer {
            as_the_suite_says = Some(game);
        }
    }
    as_the_suite_says.map_or_else(|| learn_as(opps.computer), Ok)
}

/// The marks that the computer may turn out to play: the suite's, then the handout's.
pub fn possible_sides(opps: &Opps) -> Vec<Mark> {
    let mut sides = vec![opps.computer, Opps::default().computer];
    sides.dedup();
    sides
}

/// The scripted games with `C`, or those without, from an empty board.
pub fn play_all<'a>(
    opps: &Opps,
    suite: &'a Suite,
    program: &dyn Program,
    LearntGame { learnt, computer }: &LearntGame,
    with_c: bool,
) -> Result<Vec<PlayedCase<'a>>, Fault> {
    let protocol = opps.protocol_with(Sides::Fixed(*computer));
    let is_wanted = |case: &&Case| !case.script.is_empty() && case.restarts() == with_c && opps.is_game(&case.position);
    let play = |case| {
        let mut plan = Plan::of(case, &protocol).on_empty_board(*computer);
        let mut recording = drive::play(program, &learnt.dialect, &plan)?;
        if let Some(first_c) =
            plan.script.iter().position(|(entry, _)| *entry == Entry::NewGame).filter(|_| ended_before_c(&recording))
        {
            plan.script.drain(first_c.min(1)..first_c);
            recording = drive::play(program, &learnt.dialect, &plan)?;
        }
        Ok(PlayedCase { case, recording })
    };
    suite.scored_cases().filter(|_| can_play(learnt)).filter(is_wanted).map(play).collect()
}

/// A script is written for a game that the user starts. A computer that starts may win before its `C` is reached.
fn ended_before_c(recording: &Recording) -> bool {
    let has_started = recording.turns.first().is_some_and(|turn| turn.position.board.marks() == 0);
    has_started && recording.restarts.is_empty() && recording.close == Close::Done
}

impl GameLoop<'_> {
    pub fn recordings(&self) -> impl Iterator<Item = &Recording> {
        self.games.iter().chain(&self.restarts).map(|played| &played.recording)
    }

    /// Whether the games without `C` went as the handout says, so that no other way of playing them is needed.
    pub fn plays_by_the_rules(&self, opps: &Opps) -> bool {
        let valid =
            || self.games.iter().map(|played| &played.recording).filter(|recording| recording.invalid_moves.is_empty());
        !self.games.is_empty()
            && self.computer == opps.computer
            && valid().all(|recording| recording.close == Close::Done)
            && self.moves_rightly(opps)
    }

    /// Whether its field, which right moves have borne out, showed a move after the end. A printed board that shows none
    /// may only have been overlooked.
    pub fn is_seen_to_play_on(&self, opps: &Opps) -> bool {
        self.is_watched
            && self.games.iter().any(|played| played.recording.close.is_past_the_end())
            && self.moves_rightly(opps)
    }

    fn moves_rightly(&self, opps: &Opps) -> bool {
        Heuristic::right(opps).into_iter().any(|heuristic| {
            let mut turns = self.games.iter().flat_map(|played| &played.recording.turns);
            turns.all(|turn| turn.played.is_none() || turn.played == heuristic.choose(&turn.position))
        })
    }

    /// The same for the games with `C`.
    pub fn restarts_by_the_rules(&self) -> bool {
        let is_clean = |recording: &Recording| {
            let is_empty =
                |restart: &crate::record::Restart| restart.board.as_ref().is_some_and(|board| board.marks() == 0);
            recording.close == Close::Done && !recording.restarts.is_empty() && recording.restarts.iter().all(is_empty)
        };
        !self.restarts.is_empty() && self.restarts.iter().all(|played| is_clean(&played.recording))
    }

    pub fn has_run_out_of_time(&self) -> bool {
        self.learnt.overran.is_some()
            || self.recordings().any(|recording| matches!(recording.close, Close::Ended(Ending::Exceeded(_))))
    }
}
