//! What is run on a Java submission, which may hold Parts II and III in one class or in several.

use super::calibrate::{Calibrated, calibrate};
use super::game::JavaGame;
use super::members::Subject;
use super::object::JavaObject;
use crate::assignment::common::dialect::hints;
use crate::assignment::common::unplayed::unknown_entry;
use crate::assignment::opps::object::{OppsObject, move_from};
use crate::assignment::opps::observation::Calls;
use crate::assignment::opps::observe::{self, ClassRun, GameLoop, Staging};
use crate::assignment::opps::rules::Opps;
use crate::assignment::runner::Runner;
use crate::drive::java::Jvm;
use crate::drive::{self, Fault, Hints, Reach, Sides, caught};
use crate::evidence::{Code, Finding};
use crate::record::Turn;
use crate::submission::build::{Unbuilt, is_called};
use crate::submission::{Language, Settings, Submission};
use crate::suite::Suite;

/// Of the turns of its own games, how many are put to a class again from outside.
const MOST_TURNS_RESTAGED: usize = 16;

pub enum JavaRun<'a> {
    NoSource,
    Unbuilt(Unbuilt),
    /// `failure` is that of the files that did not compile, beside those that did.
    Ran {
        classes: Vec<ClassRun<'a>>,
        failure: Option<Unbuilt>,
    },
}

pub fn observe<'a>(runner: &Runner<'a>, submission: &Submission, settings: &Settings) -> Result<JavaRun<'a>, Fault> {
    let sources = submission.sources();
    let sources: Vec<_> = sources.iter().filter(|source| source.language == Language::Java).collect();
    if sources.is_empty() {
        return Ok(JavaRun::NoSource);
    }
    let (jvm, built) = Jvm::build(runner.workshop, runner.adapter, runner.tape, &sources, &runner.suite.provided)?;
    let (subjects, failure) = (Subject::find(&jvm, &built)?, built.failure.map(excuse_missing_classes));
    if subjects.is_empty() {
        let message = "No class has the handout's methods: makeMove, assessDefensiveOpps and assessOffensiveOpps.";
        return Ok(JavaRun::Unbuilt(failure.unwrap_or_else(|| Unbuilt::Foreign(Finding::new(Code::NoClass, message)))));
    }
    let entries =
        || subjects.iter().flat_map(|subject| subject.mains.iter().map(|main| &*main.class).chain([&*subject.class]));
    if settings.entry.as_ref().is_some_and(|wanted| !entries().any(|class| is_called(class, wanted))) {
        return Ok(JavaRun::Unbuilt(Unbuilt::Foreign(unknown_entry(entries()))));
    }

    let mut classes: Vec<ClassRun> = Vec::new();
    for subject in &subjects {
        let asking = Asking {
            suite: runner.suite,
            settings,
            games: !classes.iter().flat_map(|class| &class.loops).any(GameLoop::plays_by_the_rules),
            part_three: subject.has_part_three() || !subjects.iter().any(Subject::has_part_three),
        };
        classes.push(asking.run(&jvm, subject)?);
    }
    Ok(JavaRun::Ran { classes, failure })
}

fn excuse_missing_classes(failure: Unbuilt) -> Unbuilt {
    static EARLIER_CLASS: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        regex::Regex::new(r"symbol: +(?:class|variable) ((?:User)?TicTacToe|UserTTT)\b").expect("a valid pattern")
    });
    let Unbuilt::Broken(finding) = &failure else { return failure };
    let Some(found) = finding.output.as_ref().and_then(|said| EARLIER_CLASS.captures(said)) else { return failure };
    let message = format!(
        "The build needs {}, a class of the earlier assignment. A suite can supply it in its `provided` folder.",
        &found[1]
    );
    Unbuilt::Foreign(Finding { code: Code::NeedsEarlierClasses, message, ..finding.clone() })
}

/// What is asked of one class, beside its methods.
struct Asking<'a, 's> {
    suite: &'a Suite,
    settings: &'s Settings,
    games: bool,
    part_three: bool,
}

impl<'a> Asking<'a, '_> {
    fn run(&self, jvm: &Jvm, subject: &Subject) -> Result<ClassRun<'a>, Fault> {
        let Calibrated { mut object, has_moved, knows_mover, native_size } =
            calibrate(jvm, subject, &self.suite.rules.java)?;
        let calls = self.call_all(&mut object)?;
        let hangs = observe::always_overruns(&calls).is_some();
        let loops = self.play(JavaGame::all(&object, native_size), hangs)?;

        let furthest = loops.iter().filter(|game| !game.is_second_look).rev().max_by_key(|game| game.learnt.reach);
        let played_size =
            furthest.and_then(|game| game.games.first()).map(|played| played.recording.position.board.size());
        let takes_size =
            object.controls.is_given_size() || furthest.is_some_and(|game| game.learnt.dialect.asks_size());
        let own_size = played_size.or(native_size).filter(|_| !takes_size && !hangs);
        // Right answers on boards that were set from outside bear the staging out.
        let is_faithful =
            observe::departures(&calls) == 0 || is_staged_faithfully(&mut object, furthest, has_moved || hangs)?;
        let has_memory = self.part_three && subject.memory().is_some();
        Ok(ClassRun {
            description: format!("{}: {}", subject.class, object.controls),
            attempts_part_three: subject.has_part_three(),
            is_asked_part_three: self.part_three,
            recalls: has_memory.then(|| observe::recall_some(&mut object, &calls, own_size)).transpose()?,
            calls,
            loops,
            is_asked_games: self.games,
            staging: Staging { is_faithful, knows_mover, own_size },
        })
    }

    /// A class with counters of its own may make sense only when its marks are placed through `updateTTT`.
    fn call_all(&self, object: &mut JavaObject) -> Result<Vec<Calls<'a>>, Fault> {
        let direct = observe::call_all(self.suite, object)?;
        let departures = observe::departures(&direct);
        if departures == 0 || direct.iter().any(Calls::has_overrun) {
            return Ok(direct);
        }
        object.controls.through_update = true;
        let replayed = observe::call_all(self.suite, object)?;
        object.controls.through_update = observe::departures(&replayed) < departures;
        Ok(if object.controls.through_update { replayed } else { direct })
    }

    /// Tries each way of starting the game until one goes by the rules. The field that is watched may not be laid out as
    /// it seems, so the printed board gets a second look.
    fn play(&self, mut entries: Vec<JavaGame>, hangs: bool) -> Result<Vec<GameLoop<'a>>, Fault> {
        // The entry may be for another of the submission's classes, so it only comes first.
        entries.sort_by_key(|game| {
            self.settings.entry.as_ref().is_some_and(|wanted| !is_called(&game.entry.class, wanted))
        });
        let second_looks: Vec<JavaGame> =
            entries.iter().filter(|game| game.is_watched).map(JavaGame::unwatched).collect();
        let hints = Hints { is_known_to_hang: hangs, ..hints(self.settings) };
        let mut loops: Vec<GameLoop> = Vec::new();
        for (index, game) in entries.iter().chain(&second_looks).enumerate() {
            let is_second_look = index >= entries.len();
            let wants_games = self.games && !loops.iter().any(GameLoop::plays_by_the_rules);
            let wants_restarts = self.part_three && !loops.iter().any(GameLoop::restarts_by_the_rules);
            let is_too_slow = (is_second_look || hangs) && loops.iter().any(GameLoop::has_run_out_of_time);
            if !wants_games && !wants_restarts || is_too_slow {
                break;
            }
            let mut learnt = drive::learn(game, &Opps.protocol_with(Sides::Fixed), &hints)?;
            // Part of a larger array may be the board.
            if learnt.dialect.asks_size() && learnt.sample.position.board.size() != 3 {
                learnt.reach = learnt.reach.min(Reach::Prompt);
            }
            let play = |is_wanted, with_c| {
                if is_wanted { observe::play_all(self.suite, game, &learnt, with_c) } else { Ok(Vec::new()) }
            };
            let (games, restarts) = (play(wants_games, false)?, play(wants_restarts, true)?);
            let (class, method) = (game.entry.class.clone(), game.entry.name.clone());
            loops.push(GameLoop {
                class,
                method,
                is_watched: game.is_watched,
                is_second_look,
                learnt,
                games,
                restarts,
            });
        }
        Ok(loops)
    }
}

/// Whether the class moves the same way on a board that was set from outside as it did in its own game.
fn is_staged_faithfully(object: &mut JavaObject, game: Option<&GameLoop>, has_responded: bool) -> Result<bool, Fault> {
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
