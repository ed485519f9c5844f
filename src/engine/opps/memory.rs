//! Part III of the handout: arrays that were computed once are looked up afterwards.

use std::collections::HashMap;

use super::scoring::Scoring;
use crate::game::{Arrays, Position};

/// The arrays of every position met so far, by state string.
#[derive(Debug)]
pub struct Memory {
    scoring: Scoring,
    states: HashMap<String, Arrays>,
}

impl Memory {
    pub fn new(scoring: Scoring) -> Self {
        Self { scoring, states: HashMap::new() }
    }

    /// The stored arrays of a position. A new position adds one entry.
    pub fn recall(&mut self, position: &Position) -> &Arrays {
        self.states.entry(self.scoring.state_string(position)).or_insert_with(|| self.scoring.arrays(position))
    }

    pub fn entries(&self) -> usize {
        self.states.len()
    }
}
