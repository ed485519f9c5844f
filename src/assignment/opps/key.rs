//! Where the right answers come from.

use super::mistakes::{Heuristic, OppsFlaw};
use super::observation::Side;
use super::rules::Opps;
use crate::game::Position;
use crate::suite::{Case, Facts};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Snapshots,
    /// The handout, read to give 1 for a defensive path that holds only the mover's marks.
    OtherReading,
}

impl Key {
    pub const BOTH: [Self; 2] = [Self::Snapshots, Self::OtherReading];

    pub fn facts(self, case: &Case, position: &Position) -> Facts {
        let mut facts = case.facts(position, &Opps);
        if self == Self::Snapshots {
            return facts;
        }
        let other = Heuristic(Some(OppsFlaw::OtherReading));
        for path in &mut facts.paths {
            path.defensive = other.path_value(Side::Defensive, &path.cells, position.mover);
        }
        Facts { moves: other.choose(position).into_iter().collect(), arrays: Some(other.arrays(position)), ..facts }
    }
}
