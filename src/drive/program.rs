//! Whatever can be played against: a process, a class behind an adapter, a tape of either, or a model.

use std::time::Duration;

use crate::game::Position;
use crate::game::board_file::FileForm;
use crate::record::{Exchange, Output};
use crate::tape::Fault;

/// How one game begins.
#[derive(Clone, Debug)]
pub struct Start {
    pub position: Position,
    /// The form in which the position is given as a file, if it is given at all.
    pub file: Option<FileForm>,
    pub terminal: bool,
    /// The case that the game belongs to, by which it is found on a tape.
    pub case: Option<String>,
    pub patience: Patience,
    /// Whether it asks for no larger search than the program has already made.
    pub is_familiar: bool,
}

/// How long a program is to be waited for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Patience {
    /// Only long enough to see whether it is a game.
    Glance,
    /// As usual, but for no search from the empty board: a guess is to be typed, which may set it looping.
    ForAGuess,
    /// The suite's limits, and less once it has hung.
    Usual,
    /// The suite's limits, whatever it has done before.
    Full,
}

/// What the referee knows of a game, and a process cannot show.
#[derive(Clone, Copy)]
pub enum Milestone {
    /// The program has thought about a position.
    Turn,
    /// It passed a limit while an answer was due.
    HungInOpenGame,
}

/// A program of which several games can be played at once.
#[derive(Clone, Copy)]
pub struct Lanes<'a> {
    pub program: &'a (dyn Program + Sync),
    pub count: usize,
}

/// Something that can be started afresh for each game.
pub trait Program {
    fn start(&self, start: &Start) -> Result<Box<dyn Console + '_>, Fault>;

    /// Whether its board is seen from inside, so that no drawing need be learnt.
    fn is_observed(&self) -> bool {
        false
    }

    /// The size that it plays on if it asks for none.
    fn own_size(&self) -> Option<usize> {
        None
    }

    fn may_need_a_terminal(&self) -> bool {
        !self.is_observed()
    }

    /// None where its games must be played one by one.
    fn lanes(&self) -> Option<Lanes<'_>> {
        None
    }

    /// A clock that runs while it does. It is the tape's, so that a replay gives up where the run did.
    fn clock(&self) -> Duration {
        Duration::ZERO
    }
}

/// A running program.
pub trait Console {
    /// Types something, if given, and collects the output until the program next waits or ends.
    fn exchange(&mut self, typed: Option<&str>) -> Result<Exchange, Fault>;

    fn note(&mut self, _: Milestone) {}

    fn stderr(&self) -> String {
        String::new()
    }

    /// The files that it has written or changed since this was last asked.
    fn files(&mut self) -> Result<Vec<Output>, Fault> {
        Ok(Vec::new())
    }
}
