//! Where the right answers come from.

use super::mistakes::{Heuristic, OppsFlaw};
use super::observation::Side;
use super::rules::Opps;
use crate::game::Position;
use crate::suite::{Case, Facts};

#[derive(Clone, Copy, Debug)]
pub struct Key<'a> {
    pub opps: &'a Opps,
    /// Whether the handout is read to give 1 for a defensive path that holds only the mover's marks.
    pub is_other_reading: bool,
}

impl<'a> Key<'a> {
    pub fn snapshots(opps: &'a Opps) -> Self {
        Self { opps, is_other_reading: false }
    }

    /// The snapshots, then the other reading.
    pub fn both(opps: &'a Opps) -> [Self; 2] {
        [false, true].map(|is_other_reading| Self { opps, is_other_reading })
    }

    pub fn facts(self, case: &Case, position: &Position) -> Facts {
        let mut facts = case.facts(position, self.opps);
        if !self.is_other_reading {
            return facts;
        }
        let other = Heuristic::new(self.opps, Some(OppsFlaw::OtherReading));
        for path in &mut facts.paths {
            path.defensive = other.path_value(Side::Defensive, &path.cells, position.mover);
        }
        Facts { moves: other.choose(position).into_iter().collect(), arrays: Some(other.arrays(position)), ..facts }
    }
}
