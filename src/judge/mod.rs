//! Recordings become checks and findings. Nothing here runs a program, and nothing here gives points.

pub mod arrays;
pub mod diagnose;
pub mod exact;
pub mod game;
pub mod input;
pub mod memory;
pub mod methods;
pub mod stops;
pub mod tree;

use crate::game::Position;
use crate::mistakes::opps::{Flaw, Model};
use crate::record::Side;
use crate::suite::{Assignment, Case, Facts};

/// Where the right answers come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Snapshots(Assignment),
    /// The opps handout, read to give 1 for a defensive path that holds only the mover's marks.
    OtherReading,
}

impl Key {
    pub fn facts(self, case: &Case, position: &Position) -> Facts {
        if let Self::Snapshots(assignment) = self {
            return case.facts(position, assignment);
        }
        let (model, mut facts) = (Model(Some(Flaw::OtherReading)), case.facts(position, Assignment::Opps));
        facts
            .paths
            .iter_mut()
            .for_each(|path| path.defensive = model.path_value(Side::Defensive, &path.cells, position.mover));
        Facts { moves: model.choose(position).into_iter().collect(), arrays: Some(model.arrays(position)), ..facts }
    }
}
