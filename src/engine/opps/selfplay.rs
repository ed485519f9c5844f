//! The heuristic against itself.

use std::fmt;

use super::heuristic::headed_arrays;
use super::scoring::Scoring;
use crate::game::{Arrays, Position, Square};
use crate::text::counted;

/// A move, with the position before it and the arrays that chose it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfplayTurn {
    pub position: Position,
    pub arrays: Arrays,
    pub square: Square,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub scoring: Scoring,
    pub turns: Vec<SelfplayTurn>,
    /// The position in which the heuristic has no move.
    pub end: Position,
}

/// The game from the empty board, X first.
pub fn selfplay(scoring: Scoring, size: usize) -> Game {
    let (mut turns, mut position) = (Vec::new(), Position::start(size));
    while let Some(square) = scoring.choose(&position) {
        let next = position.play(square);
        turns.push(SelfplayTurn { arrays: scoring.arrays(&position), position, square });
        position = next;
    }
    Game { scoring, turns, end: position }
}

/// Each move as its arrays, its square and the board after it; then the result.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, SelfplayTurn { position, arrays, square }) in (1..).zip(&self.turns) {
            write!(f, "Move {number}\n{}", headed_arrays(arrays))?;
            let after = position.play(*square).board.rows(self.scoring.blank, " ").join("\n");
            writeln!(f, "{} plays {square}\n{after}\n", position.mover)?;
        }
        let moves = counted(self.turns.len(), "move");
        match self.end.board.winner() {
            Some(winner) => writeln!(f, "{winner} wins after {moves}."),
            None => writeln!(f, "A tie after {moves}: nobody can win."),
        }
    }
}
