//! Part III of the handout: arrays that were computed once are looked up afterwards.

use std::collections::HashMap;

use super::{arrays, state_string};
use crate::game::{Arrays, Position};

/// The arrays of every position met so far, by state string.
#[derive(Debug, Default)]
pub struct Memory {
    states: HashMap<String, Arrays>,
}

impl Memory {
    /// The stored arrays of a position. A new position adds one entry.
    pub fn recall(&mut self, position: &Position) -> &Arrays {
        self.states.entry(state_string(position)).or_insert_with(|| arrays(position))
    }

    pub fn entries(&self) -> usize {
        self.states.len()
    }
}
