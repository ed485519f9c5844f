//! The opps handout, as a suite and a referee need to know it.

use std::sync::Arc;

use fastrand::Rng;

use super::names::Names;
use super::part::*;
use super::validate;
use crate::drive::{Partner, Protocol, Sides};
use crate::engine::opps::Scoring;
use crate::game::{Grid, Mark, Path, Position, Square};
use crate::suite::script::Entry;
use crate::suite::{
    BadRule, Draft, Facts, Handout, OppsLanguage, OppsRules, PathFact, Variant, below, random_position,
};

/// The assignment as one course sets it. The default is the handout's own.
#[derive(Clone, Debug)]
pub struct Opps {
    pub scoring: Scoring,
    pub computer: Mark,
    pub names: Names,
    pub language: OppsLanguage,
}

impl Default for Opps {
    fn default() -> Self {
        Self::new(&OppsRules::default())
    }
}

impl Opps {
    pub fn new(rules: &OppsRules) -> Self {
        Self { scoring: rules.scoring(), computer: rules.computer, names: Names::new(rules), language: rules.language }
    }

    pub fn checked(variant: &Variant) -> Result<Self, BadRule> {
        validate::check(variant).map(|()| Self::new(&variant.opps))
    }

    /// A sentence in this course's names, numbers and language.
    pub(super) fn words(&self, template: &str) -> String {
        let (equality, else_if) = match self.language {
            OppsLanguage::Java => ("`equals`, not `==`", "`else if`"),
            OppsLanguage::Python => ("`==`, not `is`", "`elif`"),
        };
        (self.names.fill(template))
            .replace("{block}", &self.scoring.block.to_string())
            .replace("{win}", &self.scoring.win.to_string())
            .replace("{ties}", &self.scoring.ties.to_string())
            .replace("{blank}", &self.scoring.blank.to_string())
            .replace("{computer}", &self.computer.to_string())
            .replace("{user}", &self.computer.other().to_string())
            .replace("{equality}", equality)
            .replace("{else if}", else_if)
    }

    /// Whether a class's own game, which starts from an empty board, can stand for a case. Only the square of the
    /// user's first move is taken from the board, so one X with O to move suits either side.
    pub(super) fn is_game(&self, Position { board, mover }: &Position) -> bool {
        match board.marks() {
            0 => *mover == Mark::X && self.computer == Mark::X,
            1 => board.count(*mover) == 0 && [Mark::O, self.computer].contains(mover),
            _ => false,
        }
    }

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
        self.scoring.choose(position).into_iter().collect()
    }

    /// A tie may be called as soon as no path is open.
    fn is_over(&self, position: &Position) -> bool {
        position.board.is_finished() || self.scoring.choose(position).is_none()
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
            arrays: Some(self.scoring.arrays(position)),
            state: Some(self.scoring.state_string(position)),
            paths: paths(self.scoring, position),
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

    fn misfit(&self, position: &Position, _: &[Entry]) -> Option<String> {
        position.board.check_square().err()
    }

    fn weakness(&self, position: &Position, script: &[Entry]) -> Option<&'static str> {
        (!script.is_empty() && !self.is_game(position))
            .then_some("is no game for a student's class, whose board must have one X, with O to move")
    }

    fn draw_case(&self, number: usize, rng: &mut Rng) -> Draft {
        let size = 3 + number % 7;
        Draft { position: random_position(size, 2 + below(size * size / 2, rng), rng), scripted: 0 }
    }
}

/// Each different path once. The handout gives no value to a path that is full of one mark.
pub fn paths(scoring: Scoring, position: &Position) -> Vec<PathFact> {
    let mut facts: Vec<PathFact> = Vec::new();
    for cells in Path::all(position.board.size()).map(|path| position.board.cells_of(path)) {
        let won = cells[0].is_some() && cells.iter().all(|&cell| cell == cells[0]);
        if !won && facts.iter().all(|known| known.cells != cells) {
            let (defensive, offensive) =
                (scoring.defensive_value(&cells, position.mover), scoring.offensive_value(&cells, position.mover));
            facts.push(PathFact { cells, defensive, offensive });
        }
    }
    facts
}
