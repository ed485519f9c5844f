//! The experiments that are still to do. Each costs as much as it is unlikely, with all the guesses that led to it.

use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use crate::game::Shape;
use crate::record::{Dialect, Drawing};

/// What a guess costs that goes against the hints.
pub const UNLIKELY: usize = 7;
const ON_A_TERMINAL: usize = 6;
const MOST_COST: usize = 24;

pub enum Experiment {
    /// Sees where the dialect's opening leads.
    Look,
    /// Adds an answer to the opening, and looks again.
    Answer { prompt: Rc<str>, answer: String },
    /// Takes the prompt for one that wants a move, and tries the syntaxes of these ranks.
    TypeMoves { stage: Rc<Stage>, ranks: Range<usize> },
    /// Plays a game.
    Verify,
}

/// What has been seen on the way to a prompt.
pub struct Stage {
    pub printed: String,
    pub drawings: Vec<Drawing>,
    pub shape: Shape,
}

pub struct AgendaItem {
    pub dialect: Dialect,
    pub step: Experiment,
    cost: usize,
}

#[derive(Default)]
pub struct Agenda {
    waiting: Vec<AgendaItem>,
    /// Of the task in hand.
    pub cost: usize,
}

impl Agenda {
    /// `extra` is on top of the cost of the task in hand.
    pub fn add(&mut self, extra: usize, dialect: Dialect, step: Experiment) {
        let cost = self.cost + extra;
        self.waiting.extend((cost <= MOST_COST).then_some(AgendaItem { dialect, step, cost }));
    }

    /// The cheapest. Of equals, the one furthest into the questions, and then the oldest.
    pub fn next(&mut self) -> Option<AgendaItem> {
        let rank = |task: &AgendaItem| {
            (task.cost + usize::from(task.dialect.terminal) * ON_A_TERMINAL, Reverse(task.dialect.opening.len()))
        };
        let (index, _) = self.waiting.iter().enumerate().min_by_key(|(_, task)| rank(task))?;
        let task = self.waiting.remove(index);
        self.cost = task.cost;
        Some(task)
    }
}
