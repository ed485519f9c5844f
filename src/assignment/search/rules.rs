//! The search handout, as a suite and a referee need to know it.

use std::sync::Arc;

use fastrand::Rng;

use super::part::*;
use crate::drive::{Partner, Protocol, Sides};
use crate::engine::{count, solver};
use crate::game::{Mark, Path, Position, SmallBoard, Square};
use crate::suite::script::Entry;
use crate::suite::{Draft, Facts, Handout, below, random_position};

/// With more blanks than this, no plain search of a 4x4 board can print its tree.
const MOST_BLANKS_ON_4X4: usize = 8;

#[derive(Clone)]
pub struct Search {
    /// Whether the program reads a board file and prints its tree. If not, it is any console game from the empty board.
    pub(super) prints_tree: bool,
}

impl Search {
    pub const MINIMAX: Self = Self { prints_tree: true };
    pub const CLASSIC: Self = Self { prints_tree: false };

    pub(super) fn console_protocol(&self) -> Protocol {
        Protocol {
            sides: if self.prints_tree { Sides::FromFile } else { Sides::Chosen },
            searches: true,
            prints_tree: self.prints_tree,
            may_hide_moves: true,
            asks_before_moves: false,
            may_loop_on_bad_input: true,
            plays_unscripted: true,
            partner: Arc::new(self.clone()),
        }
    }
}

impl Partner for Search {
    fn preferred(&self, position: &Position) -> Vec<Square> {
        solver::solve(position).map(|solution| solution.optimal).unwrap_or_default()
    }

    fn is_over(&self, position: &Position) -> bool {
        position.board.is_finished()
    }

    /// Nobody has the moves left to fill a path.
    fn is_dead(&self, position: &Position) -> bool {
        let blanks = position.board.blanks().count();
        let can_fill = |mark: Mark, cells: &[Option<Mark>]| {
            let moves = if mark == position.mover { blanks.div_ceil(2) } else { blanks / 2 };
            !cells.contains(&Some(mark.other())) && cells.iter().filter(|cell| cell.is_none()).count() <= moves
        };
        let mut paths = Path::all(position.board.size()).map(|path| position.board.cells_of(path));
        !paths.any(|cells| Mark::BOTH.into_iter().any(|mark| can_fill(mark, &cells)))
    }
}

impl Handout for Search {
    fn judged_parts(&self) -> &'static [&'static str] {
        if self.prints_tree { &[BUILD, PLAY, INPUT, TREE, ALPHA_BETA] } else { &[BUILD, PLAY, INPUT] }
    }

    fn facts(&self, position: &Position) -> Facts {
        let (solution, countable) =
            (solver::solve(position), SmallBoard::of(&position.board).filter(|_| self.prints_tree));
        Facts {
            value: solution.as_ref().map(|solution| solution.value),
            moves: solution.map(|solution| solution.optimal).unwrap_or_default(),
            nodes: countable.map(|board| count::minimax_nodes(board, position.mover)),
            ..Facts::default()
        }
    }

    fn lacking(&self, _: &Position, facts: &Facts) -> Option<&'static str> {
        if self.prints_tree && facts.nodes.is_none() {
            return Some("a `nodes:` line");
        }
        facts.value.is_none_or(|value| !(-1..=1).contains(&value)).then_some("a `value:` of 1, 0 or -1")
    }

    fn misfit(&self, position: &Position, script: &[Entry]) -> Option<String> {
        let board = &position.board;
        let cause = match self.prints_tree {
            _ if script.contains(&Entry::NewGame) => "its moves hold `C`, which only the opps assignment has",
            _ if Mark::BOTH.iter().all(|&mark| board.has_won(mark)) => "both players have won on this board",
            true if board.size() > 4 => "the minimax assignment has only 3x3 and 4x4 boards",
            false if board.size() != 3 || board.marks() > 0 => "a classic game starts from the empty 3x3 board",
            _ => return None,
        };
        Some(cause.to_owned())
    }

    fn is_scored(&self, position: &Position) -> bool {
        position.board.size() == 3 || position.board.blanks().count() <= MOST_BLANKS_ON_4X4
    }

    fn draw_case(&self, number: usize, rng: &mut Rng) -> Draft {
        match self.prints_tree {
            true if number.is_multiple_of(3) => {
                Draft { position: random_position(4, 9 + below(2, rng), rng), scripted: 2 }
            }
            true => Draft { position: random_position(3, 2 + below(3, rng), rng), scripted: 2 },
            false => Draft { position: Position { mover: Mark::O, ..Position::start(3) }, scripted: 9 },
        }
    }
}
