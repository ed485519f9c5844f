//! What is run on a submission, which may hold Parts II and III in one class or in several.

use std::sync::LazyLock;

use regex::Regex;

use super::calibrate::{Calibrated, calibrate};
use super::game::StudentGame;
use super::listing::{Solutions, find_solutions};
use super::members::Subject;
use super::object::{Mover, StudentObject};
use super::orientation::is_printed_transposed;
use crate::assignment::common::dialect::hints;
use crate::assignment::common::unplayed::unknown_entry;
use crate::assignment::interface::{Borrower, Lent};
use crate::assignment::opps::names::Name;
use crate::assignment::opps::object::{OppsObject, move_from};
use crate::assignment::opps::observation::Calls;
use crate::assignment::opps::observe::{self, ClassRun, GameLoop, Staging};
use crate::assignment::opps::rules::Opps;
use crate::assignment::runner::Runner;
use crate::drive::adapter::Inspector;
use crate::drive::{Fault, Hints, Reach, Sides, Trouble, caught};
use crate::evidence::{Code, Finding};
use crate::game::Mark;
use crate::record::Turn;
use crate::submission::build::{Unbuilt, is_called};
use crate::submission::{Language, Settings, SourceFile, Submission};
use crate::suite::{OppsLanguage, Suite};

/// Of the turns of its own games, how many are put to a class again from outside.
const MOST_TURNS_RESTAGED: usize = 16;

pub enum ObservedClasses<'a> {
    NoSource,
    Unbuilt(Unbuilt),
    /// `failure` is that of the files that did not compile, beside those that did.
    Ran {
        classes: Vec<ClassRun<'a>>,
        failure: Option<Unbuilt>,
        /// The names that it has from the handout, where the suite has others.
        stale_names: Vec<Name>,
    },
}

pub fn observe<'a>(
    opps: &Opps,
    runner: &Runner<'a>,
    submission: &Submission,
    settings: &Settings,
) -> Result<ObservedClasses<'a>, Fault> {
    let (language, sources) = sources_for(opps, submission);
    if sources.is_empty() {
        return Ok(ObservedClasses::NoSource);
    }
    let (inspector, built) = Inspector::build(
        language,
        runner.workshop,
        runner.confines,
        runner.adapter,
        runner.tape,
        submission,
        &runner.suite.provided,
    )?;
    let Solutions { subjects, stale_names, trouble } = find_solutions(&inspector, &built, &opps.names)?;
    let failure = built.failure.map(|failure| excuse_missing_classes(opps, failure));
    if subjects.is_empty() {
        return Ok(ObservedClasses::Unbuilt(failure.unwrap_or_else(|| Unbuilt::Foreign(no_class(opps, trouble)))));
    }
    let entries =
        || subjects.iter().flat_map(|subject| subject.mains.iter().map(|main| &*main.class).chain([&*subject.class]));
    if settings.entry.as_ref().is_some_and(|wanted| !entries().any(|class| is_called(class, wanted))) {
        return Ok(ObservedClasses::Unbuilt(Unbuilt::Foreign(unknown_entry(entries()))));
    }

    let mut classes: Vec<ClassRun> = Vec::new();
    for subject in &subjects {
        let asking = Asking {
            opps,
            suite: runner.suite,
            settings,
            games: !classes.iter().flat_map(|class| &class.loops).any(|game| game.plays_by_the_rules(opps)),
            part_three: subject.has_part_three() || !subjects.iter().any(Subject::has_part_three),
        };
        classes.push(asking.run(&inspector, subject)?);
    }
    Ok(ObservedClasses::Ran { classes, failure, stale_names })
}

fn sources_for(opps: &Opps, submission: &Submission) -> (Language, Vec<SourceFile>) {
    let language = match opps.language {
        OppsLanguage::Java => Language::Java,
        OppsLanguage::Python => Language::Python,
    };
    (language, submission.sources().into_iter().filter(|source| source.language == language).collect())
}

/// Lends the game of the class that goes furthest into the assignment.
pub fn lend(
    opps: &Opps,
    runner: &Runner,
    submission: &Submission,
    settings: &Settings,
    borrower: Borrower,
) -> Result<(), Fault> {
    let (language, sources) = sources_for(opps, submission);
    if sources.is_empty() {
        return Ok(());
    }
    let (inspector, built) = Inspector::build(
        language,
        runner.workshop,
        runner.confines,
        runner.adapter,
        runner.tape,
        submission,
        &runner.suite.provided,
    )?;
    let subjects = find_solutions(&inspector, &built, &opps.names)?.subjects;
    let Some(subject) = subjects.iter().min_by_key(|subject| !subject.has_part_three()) else { return Ok(()) };
    let Calibrated { object, native_size, .. } = calibrate(opps, &inspector, subject, &runner.suite.rules.java)?;
    let is_other =
        |game: &&StudentGame| settings.entry.as_ref().is_some_and(|wanted| !is_called(&game.entry.class, wanted));
    if let Some(game) = StudentGame::all(&object, native_size).iter().min_by_key(is_other) {
        let protocol = opps.protocol_with(Sides::Fixed(opps.computer));
        borrower(Lent { program: game, protocol, entry: Some(&game.entry.class) });
    }
    Ok(())
}

fn no_class(opps: &Opps, trouble: Option<Trouble>) -> Finding {
    let methods = opps.words("the handout's methods: {makeMove}, {assessDefensiveOpps} and {assessOffensiveOpps}");
    let (why, said) = match trouble.filter(|_| opps.language == OppsLanguage::Python) {
        None => return Finding::new(Code::NoClass, format!("No class has {methods}.")),
        Some(Trouble::Threw(trace)) => ("raised an exception".to_owned(), trace),
        Some(Trouble::Exceeded(limit, _)) => (format!("passed the limit on {limit}"), String::new()),
        Some(Trouble::Unreachable(said)) => ("could not be followed".to_owned(), said),
        Some(Trouble::Exited | Trouble::Missing(_)) => ("ended the program".to_owned(), String::new()),
    };
    let remedy = crate::transcript::crash::remedy(&said);
    Finding::new(Code::NoClass, format!("A module {why} while it was imported, and no other has {methods}.{remedy}"))
        .quoting(said)
}

fn excuse_missing_classes(opps: &Opps, failure: Unbuilt) -> Unbuilt {
    static MISSING_CLASS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"symbol: +(?:class|variable) (\w+)").expect("a valid pattern"));
    let Unbuilt::Broken(finding) = &failure else { return failure };
    let earlier = [opps.names.of(Name::EarlierGame), "TicTacToe", "UserTicTacToe", "UserTTT"];
    let mut missing = finding.output.iter().flat_map(|said| MISSING_CLASS.captures_iter(said));
    let Some(found) = missing.find(|found| earlier.contains(&&found[1])) else { return failure };
    let message = format!(
        "The build needs {}, a class of the earlier assignment. A suite can supply it in its `provided` folder.",
        &found[1]
    );
    Unbuilt::Foreign(Finding { code: Code::NeedsEarlierClasses, message, ..finding.clone() })
}

/// What is asked of one class, beside its methods.
struct Asking<'a, 's> {
    opps: &'s Opps,
    suite: &'a Suite,
    settings: &'s Settings,
    games: bool,
    part_three: bool,
}

impl<'a> Asking<'a, '_> {
    fn run(&self, inspector: &Inspector, subject: &Subject) -> Result<ClassRun<'a>, Fault> {
        let Calibrated { mut object, has_moved, knows_mover, native_size, size, is_given_size } =
            calibrate(self.opps, inspector, subject, &self.suite.rules.java)?;
        let mut calls = self.call_all(&mut object, size)?;
        let hangs = observe::always_overruns(self.opps, &calls).is_some();
        let mut loops = self.play(StudentGame::all(&object, native_size), hangs)?;
        let departures = observe::departures(self.opps, &calls);
        if departures > 0 && is_printed_transposed(&loops) {
            let mut turned = object.clone();
            turned.controls.board.iter_mut().for_each(|storage| storage.is_transposed = true);
            turned.controls.through_update = false;
            let again = self.call_all(&mut turned, size)?;
            if observe::departures(self.opps, &again) < departures {
                loops = self.play(StudentGame::all(&turned, native_size), hangs)?;
                (object, calls) = (turned, again);
            }
        }

        let furthest = loops.iter().filter(|game| !game.is_second_look).rev().max_by_key(|game| game.learnt.reach);
        let played_size =
            furthest.and_then(|game| game.games.first()).map(|played| played.recording.position.board.size());
        let takes_size = is_given_size || furthest.is_some_and(|game| game.learnt.dialect.asks_size());
        let own_size = played_size.or(native_size).filter(|_| !takes_size && !hangs);
        // Right answers on boards that were set from outside bear the staging out.
        let is_faithful = observe::departures(self.opps, &calls) == 0
            || !self.may_not_know_of_wins(&object, &calls)
                && is_staged_faithfully(&mut object, furthest, has_moved || hangs)?;
        let has_memory = self.part_three && subject.memory().is_some();
        Ok(ClassRun {
            description: format!("{}: {}", subject.class, object.controls),
            attempts_part_three: subject.has_part_three(),
            is_part_two: subject.is_part_two(),
            is_asked_part_three: self.part_three,
            recalls: has_memory.then(|| observe::recall_some(&mut object, &calls, own_size)).transpose()?,
            calls,
            loops,
            is_asked_games: self.games,
            staging: Staging { is_faithful, knows_mover, own_size },
        })
    }

    /// A class with counters of its own may make sense only when its marks are placed through `updateTTT`.
    fn call_all(&self, object: &mut StudentObject, size: usize) -> Result<Vec<Calls<'a>>, Fault> {
        let mut direct = observe::call_all(self.opps, self.suite, object)?;
        // A field that names the computer's mark is no turn, and such a class need only look for the user's win.
        let computer = self.opps.computer;
        let plays_on_as_the_user = |calls: &Calls| {
            calls.position.mover != computer && calls.position.board.has_won(computer) && calls.played().is_some()
        };
        if direct.iter().any(plays_on_as_the_user) && caught(object.starts_as(computer, size))?.unwrap_or(false) {
            object.controls.mover = Mover::Always(computer);
            direct = observe::call_all(self.opps, self.suite, object)?;
        }
        let departures = observe::departures(self.opps, &direct);
        if departures == 0 || object.controls.accessor.is_some() || direct.iter().any(Calls::has_overrun) {
            return Ok(direct);
        }
        object.controls.update_form = caught(object.find_update_form(size))?.ok().flatten();
        object.controls.through_update = true;
        let replayed = observe::call_all(self.opps, self.suite, object)?;
        object.controls.through_update = observe::departures(self.opps, &replayed) < departures;
        Ok(if object.controls.through_update { replayed } else { direct })
    }

    /// A class may note a win as the mark is placed, and then knows nothing of one that was written onto its board.
    fn may_not_know_of_wins(&self, object: &StudentObject, calls: &[Calls]) -> bool {
        let mut undecided = calls.iter().filter(|calls| calls.position.board.winner().is_none());
        object.controls.update_form.is_none()
            && object.controls.accessor.is_none()
            && undecided.all(|calls| observe::departures(self.opps, std::slice::from_ref(calls)) == 0)
    }

    /// Tries each way of starting the game until one goes by the rules. The field that is watched may not be laid out as
    /// it seems, so the printed board gets a second look.
    fn play(&self, mut entries: Vec<StudentGame>, hangs: bool) -> Result<Vec<GameLoop<'a>>, Fault> {
        // The entry may be for another of the submission's classes, so it only comes first.
        entries.sort_by_key(|game| {
            self.settings.entry.as_ref().is_some_and(|wanted| !is_called(&game.entry.class, wanted))
        });
        let second_looks: Vec<StudentGame> =
            entries.iter().filter(|game| game.is_watched).map(StudentGame::unwatched).collect();
        let hints = Hints { is_known_to_hang: hangs, ..hints(self.settings) };
        let mut loops: Vec<GameLoop> = Vec::new();
        for (index, game) in entries.iter().chain(&second_looks).enumerate() {
            let is_second_look = index >= entries.len();
            let is_settled = |game: &GameLoop| {
                game.plays_by_the_rules(self.opps) || is_second_look && game.is_seen_to_play_on(self.opps)
            };
            let wants_games = self.games && !loops.iter().any(is_settled);
            let wants_restarts = self.part_three && !loops.iter().any(GameLoop::restarts_by_the_rules);
            let is_too_slow = (is_second_look || hangs) && loops.iter().any(GameLoop::has_run_out_of_time);
            if !wants_games && !wants_restarts || is_too_slow {
                break;
            }
            let mut found = observe::learn_game(self.opps, game, &hints, &self.sides_to_try(game, &loops))?;
            let learnt = &mut found.learnt;
            // The board may be only a part of the array that is watched, and any number may have been taken for its size.
            let played_size = learnt.sample.position.board.size();
            if learnt.dialect.sizes_typed(3).any(|size| size != played_size) {
                learnt.reach = learnt.reach.min(Reach::Prompt);
            }
            let play = |is_wanted, with_c| {
                if is_wanted { observe::play_all(self.opps, self.suite, game, &found, with_c) } else { Ok(Vec::new()) }
            };
            let (games, restarts) = (play(wants_games, false)?, play(wants_restarts, true)?);
            let (class, method) = (game.entry.class.clone(), game.entry.name.clone());
            loops.push(GameLoop {
                class,
                method,
                is_watched: game.is_watched,
                is_second_look,
                learnt: found.learnt,
                computer: found.computer,
                games,
                restarts,
            });
        }
        Ok(loops)
    }

    /// A side that the class has been seen to play comes first, since ruling one out takes every guess there is.
    fn sides_to_try(&self, game: &StudentGame, earlier: &[GameLoop]) -> Vec<Mark> {
        let mut sides = observe::possible_sides(self.opps);
        sides.retain(|&side| side == self.opps.computer || game.shows_letters());
        sides.sort_by_key(|&side| {
            !earlier.iter().any(|game| game.computer == side && game.learnt.reach == Reach::Moves)
        });
        sides
    }
}

/// Whether the class moves the same way on a board that was set from outside as it did in its own game.
fn is_staged_faithfully(
    object: &mut StudentObject,
    game: Option<&GameLoop>,
    has_responded: bool,
) -> Result<bool, Fault> {
    let recordings: Vec<_> = game.into_iter().flat_map(GameLoop::recordings).collect();
    let turns: Vec<&Turn> =
        recordings.iter().flat_map(|recording| &recording.turns).filter(|turn| turn.played.is_some()).collect();
    if turns.is_empty() {
        // With no game to compare, a class that never moved is blamed only if its game failed too, or it ran out of time.
        return Ok(has_responded || !recordings.is_empty());
    }
    for turn in turns.iter().step_by(turns.len().div_ceil(MOST_TURNS_RESTAGED)) {
        let Some(position) = object.playable(&turn.position) else { continue };
        let played = caught(object.reset(position.board.size(), None).and_then(|()| move_from(object, &position)))?;
        if played.ok().flatten() != turn.played {
            return Ok(false);
        }
    }
    Ok(true)
}
