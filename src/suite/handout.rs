//! What a suite needs to know of its assignment.

use fastrand::Rng;

use super::facts::Facts;
use super::script::Entry;
use crate::game::Position;

pub trait Handout {
    /// The ids of the parts that need no person.
    fn judged_parts(&self) -> &'static [&'static str];

    /// The engine's answers.
    fn facts(&self, position: &Position) -> Facts;

    /// What a snapshot's facts lack, if anything. A missing fact must not be read as "anything passes".
    fn lacking(&self, position: &Position, facts: &Facts) -> Option<&'static str>;

    /// Why a case cannot belong to this assignment, if it cannot.
    fn misfit(&self, _position: &Position, _script: &[Entry]) -> Option<String> {
        None
    }

    /// Why a case tests less than its author may think, if it does.
    fn weakness(&self, _position: &Position, _script: &[Entry]) -> Option<&'static str> {
        None
    }

    /// False for a case that only the reference is asked to play.
    fn is_scored(&self, _position: &Position) -> bool {
        true
    }

    /// The generated case of this number, from 1.
    fn draw_case(&self, number: usize, rng: &mut Rng) -> Draft;
}

/// A generated case before its moves are drawn.
pub struct Draft {
    pub position: Position,
    /// How many moves the human's script has.
    pub scripted: usize,
}
