//! All that the learner and the referee are told about the game that they are to play.

use std::sync::Arc;

use crate::game::{Mark, Position, Square};

#[derive(Clone)]
pub struct Protocol {
    pub sides: Sides,
    /// Whether the program searches, and so needs time in proportion to a case's tree.
    pub searches: bool,
    /// Whether a tree comes before each move, so that a board in the output may not be the live one.
    pub prints_tree: bool,
    /// Whether a move may stay unshown until the human has answered it, or for good if it ends the game.
    pub may_hide_moves: bool,
    /// Whether a symbol, or a key from a menu, may be asked for before each move.
    pub asks_before_moves: bool,
    /// Whether a program may well loop on a move in the wrong syntax, and still be worth more guesses.
    pub may_loop_on_bad_input: bool,
    /// Whether a case with no script is played to its end, and not only to the program's first move.
    pub plays_unscripted: bool,
    pub partner: Arc<dyn Partner>,
}

/// Where a game starts, and who plays which mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sides {
    /// The program is given a position as a file, and plays its mover.
    FromFile,
    /// From an empty board, with the program as this mark. Either side may start.
    Fixed(Mark),
    /// From an empty board, as the program or its opening questions choose. Whoever starts is called X.
    Chosen,
}

/// The referee's knowledge of the game.
pub trait Partner: Send + Sync {
    /// Good moves for the mover, the best first.
    fn preferred(&self, position: &Position) -> Vec<Square>;

    /// Whether the mover should make no move.
    fn is_over(&self, position: &Position) -> bool;

    /// Whether the game goes on by the rules, and can only be drawn.
    fn is_dead(&self, position: &Position) -> bool;

    /// How many nodes a plain search from here visits, where [`Protocol::searches`].
    fn search_size(&self, _position: &Position) -> u64 {
        0
    }

    /// The games by which a dialect is learnt, if the handouts' 3x3 and 4x4 boards will not do.
    fn probes(&self) -> Option<&ProbeGames> {
        None
    }
}

pub struct ProbeGames {
    pub first: ProbeGame,
    /// For a program that could not be learnt from the first, with the other side to move.
    pub second: ProbeGame,
    /// On the largest board, for O, so that no default of a program's can stand in for what the file says.
    pub whole_file: ProbeGame,
}

pub struct ProbeGame {
    pub start: Position,
    /// The human's moves, on squares that tell base, transposition and flips apart.
    pub squares: Vec<Square>,
}

impl Protocol {
    pub fn reads_file(&self) -> bool {
        self.sides == Sides::FromFile
    }

    /// The program's mark, where the handout gives it one.
    pub fn fixed_mark(&self) -> Option<Mark> {
        if let Sides::Fixed(mark) = self.sides { Some(mark) } else { None }
    }
}
