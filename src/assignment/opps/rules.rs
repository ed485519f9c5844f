//! The opps handout, as a suite and a referee need to know it.

use std::sync::Arc;

use fastrand::Rng;

use super::part::*;
use crate::drive::{Partner, Protocol, Sides};
use crate::engine::opps;
use crate::game::{Grid, Mark, Path, Position, Square};
use crate::suite::script::Entry;
use crate::suite::{Draft, Facts, Handout, PathFact, below, random_position};

#[derive(Clone)]
pub struct Opps;

impl Opps {
    pub(super) fn protocol_with(&self, sides: Sides) -> Protocol {
        Protocol {
            sides,
            searches: false,
            prints_tree: false,
            may_hide_moves: false,
            asks_before_moves: true,
            may_loop_on_bad_input: false,
            plays_unscripted: false,
            partner: Arc::new(self.clone()),
        }
    }
}

impl Partner for Opps {
    fn preferred(&self, position: &Position) -> Vec<Square> {
        opps::choose(position).into_iter().collect()
    }

    /// A tie may be called as soon as no path is open.
    fn is_over(&self, position: &Position) -> bool {
        position.board.is_finished() || opps::choose(position).is_none()
    }

    fn is_dead(&self, _: &Position) -> bool {
        false
    }
}

impl Handout for Opps {
    fn judged_parts(&self) -> &'static [&'static str] {
        &[BUILD, PATHS, ARRAYS, MOVES, GAME, STATE, MEMORY, NEW_GAME]
    }

    fn facts(&self, position: &Position) -> Facts {
        Facts {
            moves: self.preferred(position),
            arrays: Some(opps::arrays(position)),
            state: Some(opps::state_string(position)),
            paths: paths(position),
            ..Facts::default()
        }
    }

    fn lacking(&self, position: &Position, facts: &Facts) -> Option<&'static str> {
        let size = position.board.size();
        let fits = |grid: &Grid| grid.size() == size && grid.0.iter().all(|row| row.len() == size);
        if !facts.arrays.as_ref().is_some_and(|both| fits(&both.defensive) && fits(&both.offensive)) {
            return Some("two arrays of the board's size");
        }
        (facts.state.is_none() || facts.paths.is_empty() && !position.board.is_full())
            .then_some("`state:` and `path:` lines")
    }

    fn weakness(&self, position: &Position, script: &[Entry]) -> Option<&'static str> {
        let is_one_move_in = (position.board.marks(), position.board.count(Mark::X), position.mover) == (1, 1, Mark::O);
        (!script.is_empty() && !is_one_move_in)
            .then_some("is no game for a Java class, whose board must have one X, with O to move")
    }

    fn draw_case(&self, number: usize, rng: &mut Rng) -> Draft {
        let size = 3 + number % 7;
        Draft { position: random_position(size, 2 + below(size * size / 2, rng), rng), scripted: 0 }
    }
}

/// Each different path once. The handout gives no value to a path that is full of one mark.
pub fn paths(position: &Position) -> Vec<PathFact> {
    let mut facts: Vec<PathFact> = Vec::new();
    for cells in Path::all(position.board.size()).map(|path| position.board.cells_of(path)) {
        let won = cells[0].is_some() && cells.iter().all(|&cell| cell == cells[0]);
        if !won && facts.iter().all(|known| known.cells != cells) {
            let (defensive, offensive) =
                (opps::defensive_value(&cells, position.mover), opps::offensive_value(&cells, position.mover));
            facts.push(PathFact { cells, defensive, offensive });
        }
    }
    facts
}
