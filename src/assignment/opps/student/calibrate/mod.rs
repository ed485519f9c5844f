//! Finds by experiment how to put a student's class into a position: its board, its size and its mover.

mod board;
mod mover;

use super::members::Subject;
use super::object::{Controls, StudentObject};
use crate::assignment::opps::object::OppsObject;
use crate::assignment::opps::rules::Opps;
use crate::drive::adapter::Inspector;
use crate::drive::{Answer, Fault, Trouble, caught};
use crate::game::{Board, Mark, Position, Square};
use crate::suite::JavaRules;

/// A program that runs out of time this often is not experimented on further.
const MOST_TIMEOUTS: usize = 2;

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
    let turn_fields = lab.turn_fields(&controls, rules.mover_field.as_deref());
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

    /// The one mark that `makeMove` adds, and where.
    fn move_on(&mut self, controls: &Controls, position: &Position) -> Result<Option<(Square, Mark)>, Fault> {
        let moved = self.attempt(controls, position, Called::MakeMove, |object| object.make_move())?;
        Ok(moved.and_then(|moved| match moved.board.changes(&position.board)[..] {
            [square] => Some((square, moved.board.at(square)?)),
            _ => None,
        }))
    }
}
