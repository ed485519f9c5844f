//! Finds by experiment how to put a student's class into a position: its board, its size and its mover.

use std::sync::LazyLock;

use regex::Regex;

use super::accessor::Accessor;
use super::members::{Field, Method, Subject};
use super::object::{BoardSetup, Controls, Mover, StudentObject, TurnField};
use super::storage::Storage;
use crate::assignment::opps::names::Name;
use crate::assignment::opps::object::OppsObject;
use crate::assignment::opps::rules::Opps;
use crate::drive::adapter::{Inspector, SIZE_NAME};
use crate::drive::{Answer, Fault, Trouble, caught};
use crate::engine::opps::Scoring;
use crate::game::{Board, Mark, Position, Square};
use crate::suite::{JavaRules, OppsLanguage};

/// Of the fields that might be the board, each counted once for each way of keeping it.
const MOST_STORAGES: usize = 10;
const MOST_SIZE_FIELDS: usize = 3;
const MOST_UNNAMED_FIELDS: usize = 6;
const BEST_SCORE: usize = 8;
/// A program that runs out of time this often is not experimented on further.
const MOST_TIMEOUTS: usize = 2;

static SIZE: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!("^{SIZE_NAME}$")).expect("a valid pattern"));
static SETUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)init|^new|reset|clear|creat|set.?up|set.*(size|board)|make.*(board|ttt)|build|^(re)?start|^begin|empty(b|f|g|t)|fresh|^blank|wipe|^fill|prepare")
        .expect("a valid pattern")
});
static TURN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)turn|player|current|sym|mover|who|next|mark").expect("a valid pattern"));

pub struct Calibrated<'a> {
    pub object: StudentObject<'a>,
    /// Whether `makeMove` was ever seen to move on the board that was chosen.
    pub has_moved: bool,
    /// Whether a move or the state string has shown where the mover is kept.
    pub knows_mover: bool,
    /// The size of the board that it makes for itself, if it does.
    pub native_size: Option<usize>,
    /// The size to experiment on: that one, or the handout's.
    pub size: usize,
    /// Whether the class is written to be told its size.
    pub is_given_size: bool,
}

/// Controls, and how well the class moves under them.
struct ScoredControls {
    score: usize,
    controls: Controls,
}

impl ScoredControls {
    fn holds_letters(&self) -> bool {
        self.controls.board.as_ref().is_some_and(Storage::holds_letters)
    }

    /// Letters that gave a move leave no doubt. Numbers may have given one by luck.
    fn is_settled(&self) -> bool {
        self.score == BEST_SCORE || self.score > 0 && self.holds_letters()
    }
}

pub fn calibrate<'a>(
    opps: &'a Opps,
    inspector: &'a Inspector<'a>,
    subject: &'a Subject,
    rules: &JavaRules,
) -> Result<Calibrated<'a>, Fault> {
    let mut lab = Calibration { opps, inspector, subject, timeouts: [0; 3] };
    let (best, native_size) = lab.find_board(rules.board_field.as_deref())?;
    let (has_moved, size) = (best.score > 0, native_size.unwrap_or(4));
    let mut controls = Controls { is_guess: !has_moved && !best.holds_letters(), ..best.controls };
    let mut turn_fields = turn_fields(subject, &controls.size_fields);
    // The turn is most likely kept as the board keeps that player's mark.
    let marks = controls.board.as_ref().map(|storage| Mark::BOTH.map(|mark| storage.mark(mark).to_owned()));
    turn_fields.sort_by_key(|TurnField(field, values)| {
        (rules.mover_field.as_ref() != Some(&field.name), !TURN.is_match(&field.name), marks.as_ref() != Some(values))
    });
    if has_moved {
        lab.tell_marks_apart(&mut controls, size)?;
        controls = lab.find_mover(controls, &turn_fields, size)?;
        controls = lab.find_counter(controls, size)?;
    }
    let followed = lab.find_mover_of_state(&controls, &turn_fields, size)?;
    let knows_mover = has_moved || followed.is_some();
    let is_given_size = lab.is_given_size(&controls, native_size)?;
    Ok(Calibrated {
        object: StudentObject::new(opps, inspector, subject, followed.unwrap_or(controls)),
        has_moved,
        knows_mover,
        native_size,
        size,
        is_given_size,
    })
}

fn plain_controls(board: Option<Storage>) -> Controls {
    Controls {
        board,
        accessor: None,
        is_guess: false,
        setup: BoardSetup::Fields,
        size_fields: Vec::new(),
        turn_fields: Vec::new(),
        counter: None,
        mover: Mover::AsTold,
        through_update: false,
        update_form: None,
    }
}

fn turn_fields(subject: &Subject, size_fields: &[Field]) -> Vec<TurnField> {
    let mut found = Vec::new();
    for field in
        subject.fields.iter().filter(|field| !field.is_final && !size_fields.contains(field) && field.nesting().0 == 0)
    {
        let constants: Vec<&str> = field.constants.iter().map(String::as_str).take(3).collect();
        let pairs: Vec<[&str; 2]> = match field.nesting().1 {
            "char" | "Character" | "String" => vec![["X", "O"], ["O", "X"]],
            _ if field.is_untyped() => vec![["X", "O"], ["O", "X"]],
            "boolean" | "Boolean" => vec![["true", "false"], ["false", "true"]],
            "int" | "Integer" => vec![["0", "1"], ["1", "2"], ["1", "0"], ["2", "1"], ["1", "-1"], ["-1", "1"]],
            _ => {
                constants.iter().flat_map(|&x| constants.iter().map(move |&o| [x, o])).filter(|[x, o]| x != o).collect()
            }
        };
        found.extend(pairs.into_iter().map(|pair| TurnField(field.clone(), pair.map(str::to_owned))));
    }
    found
}

/// Positions for X, for O, and for O on a board that no game reaches. The marks lie in the last row and column, which a
/// program that believes in a smaller board would overlook.
fn probes(size: usize) -> [Position; 3] {
    let last = size - 1;
    let even = Board::empty(size).with(Square::new(last, 1), Mark::X).with(Square::new(0, last), Mark::O);
    let odd = even.with(Square::new(last, last), Mark::X);
    [Position::new(even.clone(), Mark::X), Position::new(odd, Mark::O), Position::new(even, Mark::O)]
}

/// What an experiment calls. One that hangs says nothing of the others.
#[derive(Clone, Copy)]
enum Called {
    Setup,
    MakeMove,
    State,
}

struct Calibration<'a> {
    opps: &'a Opps,
    inspector: &'a Inspector<'a>,
    subject: &'a Subject,
    /// By [`Called`].
    timeouts: [usize; 3],
}

impl Calibration<'_> {
    fn is_given_up(&self, called: Called) -> bool {
        self.timeouts[called as usize] >= MOST_TIMEOUTS
    }

    fn counting_timeouts<T>(&mut self, called: Called, answer: Answer<T>) -> Result<Option<T>, Fault> {
        let outcome = caught(answer)?;
        self.timeouts[called as usize] += usize::from(matches!(outcome, Err(Trouble::Exceeded(..))));
        Ok(outcome.ok())
    }

    fn attempt<T>(
        &mut self,
        controls: &Controls,
        position: &Position,
        called: Called,
        act: impl Fn(&mut StudentObject) -> Answer<T>,
    ) -> Result<Option<T>, Fault> {
        if self.is_given_up(Called::Setup) || self.is_given_up(called) {
            return Ok(None);
        }
        let mut object = StudentObject::new(self.opps, self.inspector, self.subject, controls.clone());
        let prepared = object.reset(position.board.size(), None).and_then(|()| object.set(position));
        match self.counting_timeouts(Called::Setup, prepared)? {
            Some(()) => self.counting_timeouts(called, act(&mut object)),
            None => Ok(None),
        }
    }

    /// The field and the setup under which it moves best, and the size of the board that it makes for itself.
    fn find_board(&mut self, named: Option<&str>) -> Result<(ScoredControls, Option<usize>), Fault> {
        let candidates = |field| Storage::candidates(self.subject, field, self.opps.scoring.blank);
        let mut boards: Vec<Storage> = self.subject.fields.iter().flat_map(candidates).collect();
        boards.sort_by_key(|storage| (named != Some(&storage.field.name), storage.rarity()));
        let mut best: Option<(ScoredControls, Option<usize>)> = None;
        for board in boards.into_iter().take(MOST_STORAGES) {
            if best.as_ref().is_some_and(|(known, _)| known.is_settled()) {
                break;
            }
            let (controls, native_size) = self.inspect(board)?;
            let scored = self.best_size_fields(&controls, native_size)?;
            if best.as_ref().is_none_or(|(known, _)| scored.score > known.score) {
                let margin = scored.controls.board.as_ref().map_or(0, |storage| storage.margin);
                best = Some((scored, native_size.map(|side| side - margin).filter(|size| Board::SIZES.contains(size))));
            }
        }
        if best.as_ref().is_none_or(|(known, _)| known.score == 0 && !known.holds_letters())
            && let Some(found) = self.find_accessor()?
        {
            return Ok((found, None));
        }
        Ok(best.unwrap_or_else(|| (ScoredControls { score: 0, controls: plain_controls(None) }, None)))
    }

    /// The methods through which it moves best, where no field is the board.
    fn find_accessor(&mut self) -> Result<Option<ScoredControls>, Fault> {
        let mut best: Option<ScoredControls> = None;
        let can_write = self.opps.language == OppsLanguage::Java && self.subject.method(Name::Update).is_some();
        for accessor in Accessor::candidates(self.subject).into_iter().filter(|_| can_write) {
            let known = best.as_ref().map_or(0, |known| known.score);
            if known < BEST_SCORE {
                let (plain, _) = self.inspect(Storage::behind(&accessor.getter, self.opps.scoring.blank))?;
                let scored = self.best_size_fields(&Controls { accessor: Some(accessor), ..plain }, None)?;
                best = Some(scored).filter(|scored| scored.score > known).or(best);
            }
        }
        Ok(best)
    }

    /// The same controls, with an accessor's way of writing. None where no mark that is placed can be read back.
    fn able_to_write(&mut self, controls: Controls, size: usize) -> Result<Option<Controls>, Fault> {
        let Some(accessor) = controls.accessor.clone() else { return Ok(Some(controls)) };
        let mut object = StudentObject::new(self.opps, self.inspector, self.subject, controls.clone());
        let Some(Some(form)) = self.counting_timeouts(Called::Setup, object.find_update_form(size))? else {
            return Ok(None);
        };
        let fields = self.counting_timeouts(Called::Setup, object.fields_behind_the_board(form, size))?;
        Ok(fields.map(|fields| Controls { accessor: Some(accessor.writing(form, fields)), ..controls }))
    }

    /// The one mark that `makeMove` adds, and where.
    fn move_on(&mut self, controls: &Controls, position: &Position) -> Result<Option<(Square, Mark)>, Fault> {
        let moved = self.attempt(controls, position, Called::MakeMove, |object| object.make_move())?;
        Ok(moved.and_then(|moved| match moved.board.changes(&position.board)[..] {
            [square] => Some((square, moved.board.at(square)?)),
            _ => None,
        }))
    }

    /// Looks at the class as it makes itself.
    fn inspect(&mut self, board: Storage) -> Result<(Controls, Option<usize>), Fault> {
        self.inspector.fresh(self.subject.unit, None, &format!("a look at {}", self.subject.class), None)?;
        let get = |field: &Field| {
            Ok::<_, Fault>(caught(self.inspector.ask(&["get", &field.path], "4"))?.ok().map(|reply| reply.value))
        };
        let native_size = get(&board.field)?.and_then(|value| board.read(&value)).map(|board| board.size());
        let mut controls = plain_controls(Some(board));
        for field in self.subject.fields.iter().filter(|field| field.may_be("int") && field.can_be_set()) {
            let holds_size = native_size.is_some()
                && get(field)?.and_then(|value| value.as_u64()) == native_size.map(|size| size as u64);
            if holds_size || SIZE.is_match(&field.name) && !self.subject.is_like_memory(&field.name) {
                controls.size_fields.push(field.clone());
            }
        }
        Ok((controls, native_size))
    }

    /// A field may be named like a size and hold something else, as `side` may hold the mover. Or the size may have any
    /// name, and is then known by the moves that come of setting it.
    fn best_size_fields(&mut self, plain: &Controls, native_size: Option<usize>) -> Result<ScoredControls, Fault> {
        let mut best = self.best_setup(plain, native_size)?;
        for index in (0..plain.size_fields.len()).take(MOST_SIZE_FIELDS) {
            if best.score > 0 {
                break;
            }
            let mut fewer = plain.clone();
            fewer.size_fields.remove(index);
            best = Some(self.best_setup(&fewer, native_size)?).filter(|found| found.score > 0).unwrap_or(best);
        }
        let is_unused =
            |field: &&Field| field.may_be("int") && field.can_be_set() && !plain.size_fields.contains(field);
        for field in self.subject.fields.iter().filter(is_unused).take(MOST_UNNAMED_FIELDS) {
            if best.score == BEST_SCORE {
                break;
            }
            let mut more = plain.clone();
            more.size_fields.push(field.clone());
            best =
                Some(self.best_setup(&more, native_size)?).filter(|found| found.score > best.score + 1).unwrap_or(best);
        }
        Ok(best)
    }

    fn best_setup(&mut self, plain: &Controls, native_size: Option<usize>) -> Result<ScoredControls, Fault> {
        let is_known = |kind: &&str| ["int", "java.util.Scanner"].contains(kind);
        let prepares = |method: &&Method| SETUP.is_match(&method.name) && method.parameter_types().iter().all(is_known);
        let mut calls: Vec<&Method> = self.subject.methods.iter().filter(prepares).collect();
        calls.sort_by_key(|method| (method.parameters.is_empty(), method.name == "new"));
        let sizes = [native_size.unwrap_or(3), if native_size == Some(5) { 4 } else { 5 }];
        let mut best = ScoredControls { score: 0, controls: plain.clone() };
        let holder = plain.board.as_ref().and_then(|storage| self.subject.holder_of(&storage.field));
        let without_a_call =
            [BoardSetup::Fields].into_iter().chain(holder.map(|it| BoardSetup::Holder(it.path.clone())));
        for setup in calls.into_iter().take(6).cloned().map(BoardSetup::Call).chain(without_a_call) {
            if best.score > 0 && matches!(setup, BoardSetup::Holder(_)) {
                break;
            }
            let Some(controls) = self.able_to_write(Controls { setup, ..plain.clone() }, sizes[0])? else { continue };
            let Some(seen) = self.storage_after_setup(&controls, sizes)? else { continue };
            let mut filled: Vec<Storage> =
                self.scorings().iter().filter_map(|scoring| seen.filled_with(scoring.blank)).collect();
            filled.dedup();
            for storage in filled.into_iter().chain([seen]) {
                let trial = Controls { board: Some(storage), ..controls.clone() };
                let score = self.score(&trial, sizes)?;
                if score > best.score {
                    best = ScoredControls { score, controls: trial };
                }
                if best.score == BEST_SCORE {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    /// A method may be named like a setup, and do nothing with its number.
    fn is_given_size(&mut self, controls: &Controls, native_size: Option<usize>) -> Result<bool, Fault> {
        let BoardSetup::Call(method) = &controls.setup else { return Ok(false) };
        let takes_a_number = method.parameters.contains("int");
        let Some(other) = native_size.filter(|_| takes_a_number).map(|size| (size + 1).to_string()) else {
            return Ok(takes_a_number);
        };
        self.inspector.fresh(self.subject.unit, None, &format!("a look at {}", self.subject.class), None)?;
        let look = || -> Answer<Vec<_>> {
            let board = controls.board.iter().filter(|_| controls.accessor.is_none());
            let fields = board.map(|storage| &storage.field).chain(&controls.size_fields);
            fields.map(|field| Ok(self.inspector.ask(&["get", &field.path], &other)?.value)).collect()
        };
        let changes = look().and_then(|before| {
            self.inspector.ask(&method.request(&vec![other.clone(); method.parameter_types().len()]), &other)?;
            Ok(look()? != before)
        });
        Ok(caught(changes)?.unwrap_or(true))
    }

    /// A class that follows the handout in place of the suite must be found just the same, to be told so.
    fn scorings(&self) -> [Scoring; 2] {
        [self.opps.scoring, Scoring::HANDOUT]
    }

    fn is_right(&self, position: &Position, played: Square) -> bool {
        self.scorings().iter().any(|scoring| scoring.choose(position) == Some(played))
    }

    /// A point for each probe on which a move is made, and another where it is the handout's move.
    fn score(&mut self, controls: &Controls, sizes: [usize; 2]) -> Result<usize, Fault> {
        let mut score = 0;
        for position in sizes.iter().flat_map(|&size| probes(size).into_iter().take(2)) {
            if let Some((square, mark)) = self.move_on(controls, &position)? {
                score += 1 + usize::from(self.is_right(&Position { mover: mark, ..position }, square));
            }
        }
        // A number that is not the class's own for a mark may get this far, and cannot show a threat.
        if score > 1 && !controls.board.as_ref().is_some_and(Storage::holds_letters) {
            let last = sizes[0] - 1;
            for mark in Mark::BOTH {
                let threat =
                    (0..last).fold(Board::empty(sizes[0]), |board, col| board.with(Square::new(last, col), mark));
                let threat = Position::new(threat, mark.other());
                if self.move_on(controls, &threat)?.is_none_or(|(square, _)| !self.is_right(&threat, square)) {
                    return Ok(score - 1);
                }
            }
        }
        Ok(score)
    }

    /// The empty board that the class makes shows its blank, and any margin.
    fn storage_after_setup(&mut self, controls: &Controls, sizes: [usize; 2]) -> Result<Option<Storage>, Fault> {
        let Some(mut storage) = controls.board.clone().filter(|_| !self.is_given_up(Called::Setup)) else {
            return Ok(None);
        };
        let mut object = StudentObject::new(self.opps, self.inspector, self.subject, controls.clone());
        let mut margins = Vec::new();
        for size in sizes {
            let cells = object.reset(size, None).and_then(|()| match controls.accessor {
                Some(_) => object.cells(),
                None => Ok(self.inspector.ask(&["get", &storage.field.path], "4")?.value),
            });
            let Some(cells) = self.counting_timeouts(Called::Setup, cells)? else { break };
            if !storage.learn_from(&cells) {
                return Ok(None);
            }
            margins.push(storage.side(&cells).and_then(|side| side.checked_sub(size)));
        }
        if let [Some(first @ 1..=2), Some(second)] = margins[..]
            && first == second
        {
            storage.margin = first;
        }
        Ok(Some(storage))
    }

    /// Moves cannot tell which of two numbers or constants is X, and the state string can.
    fn tell_marks_apart(&mut self, controls: &mut Controls, size: usize) -> Result<(), Fault> {
        if controls.board.as_ref().is_none_or(Storage::holds_letters) {
            return Ok(());
        }
        let [_, with_two_crosses, _] = probes(size);
        let state =
            self.attempt(controls, &with_two_crosses, Called::State, |object| object.state())?.unwrap_or_default();
        let cells = state.split('@').next().unwrap_or_default();
        if cells.matches('O').count() > cells.matches('X').count() {
            controls.board.iter_mut().for_each(Storage::swap_marks);
        }
        Ok(())
    }

    /// On how many of these positions in a row it plays the mover's mark.
    fn obeyed(&mut self, controls: &Controls, positions: &[Position]) -> Result<usize, Fault> {
        for (index, position) in positions.iter().enumerate() {
            if self.move_on(controls, position)?.is_none_or(|(_, mark)| mark != position.mover) {
                return Ok(index);
            }
        }
        Ok(positions.len())
    }

    fn find_mover(&mut self, controls: Controls, turn_fields: &[TurnField], size: usize) -> Result<Controls, Fault> {
        let (probes, mut by_count) = (probes(size), false);
        for turn_field in [None].into_iter().chain(turn_fields.iter().map(Some)) {
            let trial = Controls { turn_fields: turn_field.cloned().into_iter().collect(), ..controls.clone() };
            let obeyed = self.obeyed(&trial, &probes)?;
            by_count |= turn_field.is_none() && obeyed == 2;
            if obeyed == probes.len() {
                return Ok(trial);
            }
        }
        let [for_x, for_o, _] = probes;
        let mover = if by_count {
            Mover::ByCount(Mark::X)
        } else if self.may_start_with_o() && self.obeyed(&controls, &[for_x.swapped(), for_o.swapped()])? == 2 {
            Mover::ByCount(Mark::O)
        } else {
            Mover::Always(self.move_on(&controls, &for_o)?.map_or(self.opps.computer, |(_, mark)| mark))
        };
        Ok(Controls { mover, ..controls })
    }

    /// The user may be given the first move, whichever mark is theirs.
    fn may_start_with_o(&self) -> bool {
        self.opps.computer == Mark::X
    }

    /// A turn field that goes up with either player's move counts the moves, and the class may rely on the count.
    fn find_counter(&mut self, mut controls: Controls, size: usize) -> Result<Controls, Fault> {
        let Some(TurnField(field, values)) = controls.turn_fields.first().cloned() else { return Ok(controls) };
        let [Ok(for_x), Ok(for_o)] = values.map(|value| value.parse::<u64>()) else { return Ok(controls) };
        for (position, before) in probes(size).iter().zip([for_x, for_o]) {
            let after = self.attempt(&controls, position, Called::MakeMove, |object| {
                object.make_move()?;
                Ok(object.inspector.ask(&["get", &field.path], "")?.value.as_u64())
            })?;
            if after.flatten() != Some(before + 1) {
                return Ok(controls);
            }
        }
        controls.turn_fields.clear();
        let (starter, start) =
            if self.may_start_with_o() && for_o < for_x { (Mark::O, for_o) } else { (Mark::X, for_x) };
        Ok(Controls { counter: Some((field, start as usize)), mover: Mover::ByCount(starter), ..controls })
    }

    /// The state string may take its mover from a field that `makeMove` does not use. None where it follows no field.
    fn find_mover_of_state(
        &mut self,
        controls: &Controls,
        turn_fields: &[TurnField],
        size: usize,
    ) -> Result<Option<Controls>, Fault> {
        if self.subject.method(Name::Convert).is_none() {
            return Ok(None);
        }
        let unused = turn_fields.iter().filter(|new| controls.turn_fields.iter().all(|known| known.0 != new.0));
        for extra in [None].into_iter().chain(unused.map(Some)) {
            let trial = Controls {
                turn_fields: controls.turn_fields.iter().chain(extra).cloned().collect(),
                ..controls.clone()
            };
            let playable = |position: &Position| {
                StudentObject::new(self.opps, self.inspector, self.subject, trial.clone()).playable(position)
            };
            let positions: Vec<Position> = probes(size).iter().take(2).filter_map(playable).collect();
            let mut follows = true;
            for position in positions {
                follows = follows
                    && self
                        .attempt(&trial, &position, Called::State, |object| object.state())?
                        .is_some_and(|state| state.trim_end().ends_with(position.mover.letter()));
            }
            if follows {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }
}
