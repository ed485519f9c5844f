//! Judges one class, under what had to be assumed to work it from outside.

use super::arrays::View;
use super::diagnose::ClassAnswers;
use super::leniency::{by_policy, settle, under_either_reading};
use super::{diagnose, games, memory, methods};
use crate::assignment::common::dialect::{describe, in_own_notation, unlearnt};
use crate::assignment::common::game::{PlayedCase, dialect_in_doubt};
use crate::assignment::common::settings_text::settings_to_start_from;
use crate::assignment::common::standing::{Standing, best, of_part};
use crate::assignment::common::stops;
use crate::assignment::opps::key::Key;
use crate::assignment::opps::names::Name;
use crate::assignment::opps::observation::Calls;
use crate::assignment::opps::observe::{self, ClassRun, GameLoop};
use crate::assignment::opps::part;
use crate::assignment::opps::rules::Opps;
use crate::drive::{Reach, Trouble};
use crate::evidence::{Assumption, Check, Code, Examination, Reading, Verdict};
use crate::suite::Rules;
use crate::text;

pub struct JudgedClass {
    pub examination: Examination,
    /// Whether its arrays were seen.
    pub shows_arrays: bool,
    pub is_part_two: bool,
}

pub fn judge(opps: &Opps, rules: &Rules, run: &ClassRun) -> JudgedClass {
    let class = ClassJudge::new(opps, rules, run);
    let (found, view) = class.found_on(None);
    let has_staged_fault =
        found.iter().any(|check| check.costs_points() && part::STAGED.contains(&check.part.as_str()));
    let on_own_size = run.staging.own_size.filter(|_| has_staged_fault).map(|size| class.found_on(Some(size)).0);
    let part_two = part::PART_TWO.into_iter().filter(|&id| run.is_asked_games || id != part::GAME);
    let parts = part_two.chain(part::PART_THREE.into_iter().filter(|_| run.is_asked_part_three));
    let checks = parts.flat_map(|id| settle(class.readings(id, &found, on_own_size.as_deref()))).collect();

    let mut examination = Examination { checks, ..Examination::default() };
    examination.infer("Class", text::one_line(&run.description));
    view.into_iter().for_each(|view| examination.infer("Arrays", opps.words(view.describe())));
    class.describe_game(&mut examination);
    JudgedClass { examination, shows_arrays: view.is_some(), is_part_two: run.is_part_two }
}

fn judge_games(game: &GameLoop, key: Key) -> Vec<Check> {
    let has_right_sides = game.computer == key.opps.computer;
    let judge =
        |played| if has_right_sides { games::game(played, key) } else { games::sides_exchanged(key.opps, played) };
    in_own_notation(game.games.iter().map(judge).collect(), &game.learnt)
}

struct ClassJudge<'a> {
    opps: &'a Opps,
    rules: &'a Rules,
    run: &'a ClassRun<'a>,
    /// The ways of starting the game that did best without `C`, and with it.
    playing: Option<&'a GameLoop<'a>>,
    restarting: Option<&'a GameLoop<'a>>,
}

impl<'a> ClassJudge<'a> {
    fn new(opps: &'a Opps, rules: &'a Rules, run: &'a ClassRun<'a>) -> Self {
        let best_at = |id: &str, judge: &dyn Fn(&GameLoop) -> Vec<Check>| {
            let standings = run.loops.iter().map(|game| (game, judge(game))).filter(|(_, checks)| !checks.is_empty());
            // A printed board that cannot be followed says nothing against the field.
            let rank = |(game, checks): &(&GameLoop, Vec<Check>)| {
                let standing = Standing::of(checks, id, rules);
                (!game.is_second_look || standing.share > 0, standing)
            };
            best(standings, rank).map(|(game, _)| game)
        };
        let playing = best_at(part::GAME, &|game| judge_games(game, Key::snapshots(opps)));
        Self {
            opps,
            rules,
            run,
            playing,
            restarting: best_at(part::NEW_GAME, &|game| games::new_games(opps, &game.restarts, &game.games)),
        }
    }

    fn games(&self) -> &'a [PlayedCase<'a>] {
        self.playing.map_or(&[], |game| &game.games)
    }

    /// The way of starting the game that the report tells of.
    fn furthest(&self) -> Option<&'a GameLoop<'a>> {
        self.playing.or(self.restarting).or_else(|| best(&self.run.loops, |game| game.learnt.reach))
    }

    /// Every check as it comes out on boards of one size, or of all, before any assumption is weighed.
    fn found_on(&self, size: Option<usize>) -> (Vec<Check>, Option<View>) {
        let is_kept = |case: &crate::suite::Case| size.is_none_or(|size| size == case.position.board.size());
        let calls: Vec<&Calls> = self.run.calls.iter().filter(|calls| is_kept(calls.case)).collect();
        let by_snapshots = methods::judge(&calls, Key::snapshots(self.opps), self.run.staging.own_size);
        let mut checks = under_either_reading(self.opps, self.rules.java.other_reading, |key| {
            let of_methods = match key.is_other_reading {
                false => by_snapshots.checks.clone(),
                true => methods::judge(&calls, key, self.run.staging.own_size).checks,
            };
            of_methods.into_iter().chain(self.playing.iter().flat_map(|game| judge_games(game, key))).collect()
        });
        checks.extend(self.unplayed(part::GAME));
        checks.extend(self.new_game());
        match &self.run.recalls {
            Some(recalls) => {
                let restarts = self.restarting.iter().flat_map(|game| &game.restarts);
                checks.extend(restarts.filter_map(|played| memory::kept_by_restart(self.opps, played)));
                let recalls = recalls.iter().filter(|recall| is_kept(recall.case));
                checks.extend(recalls.flat_map(|recall| memory::recall(self.opps, recall)));
                checks.extend(memory::stored_arrays(&calls, by_snapshots.view));
            }
            None => checks.push(self.missing(part::MEMORY, Name::Memory)),
        }
        let computer = self.playing.map(|game| game.computer);
        let answers = ClassAnswers { calls: &calls, view: by_snapshots.view, games: self.games(), computer };
        diagnose::name_mistakes(self.opps, &mut checks, &answers);
        (checks, by_snapshots.view)
    }

    fn missing(&self, id: &str, name: Name) -> Check {
        stops::trouble(id, "", &Trouble::Missing(self.opps.names.of(name).to_owned()))
    }

    fn new_game(&self) -> Vec<Check> {
        let mut checks = self
            .restarting
            .map(|game| in_own_notation(games::new_games(self.opps, &game.restarts, self.games()), &game.learnt))
            .unwrap_or_default();
        checks.extend(self.unplayed(part::NEW_GAME));
        let is_attempted = self.run.attempts_part_three || checks.iter().any(Check::passed);
        if is_attempted { checks } else { vec![Check::new(part::NEW_GAME, Verdict::Absent, None)] }
    }

    /// The check of a part for which no game could be started.
    fn unplayed(&self, id: &str) -> Option<Check> {
        let Some(GameLoop { learnt, .. }) = self.furthest() else {
            return Some(self.missing(id, Name::Prompt));
        };
        // A game that hangs as `makeMove` always does needs no dialect to be wrong.
        let hangs_too = |trouble: &&Trouble| {
            let is_same = |overran| matches!(trouble, Trouble::Exceeded(limit, _) if overran == Some(*limit));
            learnt.reach < Reach::Moves && self.run.loops.iter().any(|game| is_same(game.learnt.overran))
        };
        match observe::always_overruns(self.opps, &self.run.calls).filter(hangs_too) {
            Some(trouble) => Some(stops::trouble(id, "", trouble)),
            None => unlearnt(id, learnt),
        }
    }

    /// The ways in which one part can be read.
    fn readings(&self, id: &str, found: &[Check], on_own_size: Option<&[Check]>) -> Vec<Reading> {
        let (staging, own) = (&self.run.staging, Reading::of(of_part(found, id)));
        if id == part::NEW_GAME {
            return vec![own.assuming(dialect_in_doubt(found.iter().filter(|check| check.part != id)))];
        }
        if !part::STAGED.contains(&id) || !own.fails() {
            return vec![own];
        }
        let misreads_mover = !staging.knows_mover && own.found.iter().any(|check| check.has_code(&Code::WrongState));
        if !staging.is_faithful || misreads_mover {
            let doubt = "The class behaves differently when its fields are set from outside, so it may keep state that was not found. A person will look.";
            return vec![own.assuming([Assumption::new(Code::StateNotFound, doubt)])];
        }
        // A known mistake on every size bears out that the other sizes took.
        let is_borne_out = diagnose::are_named(self.opps, own.found.iter().filter(|check| check.costs_points()));
        match staging.own_size.zip(on_own_size).filter(|_| !is_borne_out) {
            Some((size, on_own_size)) => self.for_one_size(size, own, Reading::of(of_part(on_own_size, id))),
            None => vec![own],
        }
    }

    /// A part that is wrong on the class's own size is judged there alone.
    fn for_one_size(&self, size: usize, forced: Reading, own: Reading) -> Vec<Reading> {
        let doubt = format!(
            "The class always makes a {size}x{size} board, and this part passes the cases of that size. Other sizes had to be forced on it. Take the size from the board."
        );
        let assumption = Assumption::new(Code::FixedSize, doubt);
        match () {
            _ if own.fails() => vec![forced.assuming([assumption]), own],
            _ if own.found.is_empty() => vec![forced.assuming([assumption])],
            _ => by_policy(self.rules.java.fixed_size, forced.found, own.found, assumption),
        }
    }

    fn describe_game(&self, examination: &mut Examination) {
        let Some(game) = self.furthest() else { return };
        examination.infer("Game", text::one_line(&format!("{}.{}", game.class, game.method)));
        let public = self.games().iter().find(|played| !played.case.hidden);
        examination.transcript = public.map(|played| text::plain(&played.recording.dialogue()));
        describe(examination, &game.learnt, false, !game.is_watched);
        examination.settings = Some(settings_to_start_from(Some(&game.class), Some(&game.learnt)));
    }
}
