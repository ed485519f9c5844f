//! Finds where a class keeps its board, and how it is given a size.

use std::sync::LazyLock;

use regex::Regex;

use super::{Calibration, Called, probes};
use crate::assignment::opps::names::Name;
use crate::assignment::opps::object::OppsObject;
use crate::assignment::opps::student::accessor::Accessor;
use crate::assignment::opps::student::members::{Field, Method};
use crate::assignment::opps::student::object::{BoardSetup, Controls, Mover, StudentObject};
use crate::assignment::opps::student::storage::Storage;
use crate::drive::adapter::SIZE_NAME;
use crate::drive::{Answer, Fault, caught};
use crate::engine::opps::Scoring;
use crate::game::{Board, Mark, Position, Square};
use crate::suite::OppsLanguage;

/// Of the fields that might be the board, each counted once for each way of keeping it.
const MOST_STORAGES: usize = 10;
const MOST_SIZE_FIELDS: usize = 3;
const MOST_UNNAMED_FIELDS: usize = 6;
const BEST_SCORE: usize = 8;

static SIZE: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!("^{SIZE_NAME}$")).expect("a valid pattern"));
static SETUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)init|^new|reset|clear|creat|set.?up|set.*(size|board)|make.*(board|ttt)|build|^(re)?start|^begin|empty(b|f|g|t)|fresh|^blank|wipe|^fill|prepare")
        .expect("a valid pattern")
});

/// Controls, and how well the class moves under them.
pub(super) struct ScoredControls {
    pub score: usize,
    pub controls: Controls,
}

impl ScoredControls {
    pub(super) fn holds_letters(&self) -> bool {
        self.controls.board.as_ref().is_some_and(Storage::holds_letters)
    }

    /// Letters that gave a move leave no doubt. Numbers may have given one by luck.
    fn is_settled(&self) -> bool {
        self.score == BEST_SCORE || self.score > 0 && self.holds_letters()
    }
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

impl Calibration<'_> {
    /// The field and the setup under which it moves best, and the size of the board that it makes for itself.
    pub(super) fn find_board(&mut self, named: Option<&str>) -> Result<(ScoredControls, Option<usize>), Fault> {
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
            let mut usual: Vec<Storage> =
                self.scorings().iter().filter_map(|scoring| seen.filled_with(scoring.blank)).collect();
            usual.dedup();
            let others = seen.with_other_blanks();
            for storage in usual.into_iter().chain([seen]).chain(others.clone()) {
                let is_a_guess = others.contains(&storage);
                if best.score > 0 && is_a_guess {
                    break;
                }
                let trial = Controls { board: Some(storage), ..controls.clone() };
                let score = self.score(&trial, sizes)?;
                // A faulty class may move only on a board that it cannot read, so a guess needs every move to be right.
                if score > best.score && (!is_a_guess || score == BEST_SCORE) {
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
    pub(super) fn is_given_size(&mut self, controls: &Controls, native_size: Option<usize>) -> Result<bool, Fault> {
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
            let cells = object.reset(size, None).and_then(|()| object.cells());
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
    pub(super) fn tell_marks_apart(&mut self, controls: &mut Controls, size: usize) -> Result<(), Fault> {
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
}
