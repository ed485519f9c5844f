//! What a module is asked, and what comes back.

use std::fmt;

use super::part;
use super::spots::{SIDE, Spot};
use crate::drive::Seen;
use crate::game::Square;

/// One kind of call. `result` has three, so that a hang on an illegal move leaves the legal ones to be judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Player,
    Actions,
    FreeSquare,
    TakenSquare,
    OffTheBoard,
    Winner,
    Terminal,
    Utility,
    Minimax,
}

impl Topic {
    pub const ALL: [Self; 9] = [
        Self::Player,
        Self::Actions,
        Self::FreeSquare,
        Self::TakenSquare,
        Self::OffTheBoard,
        Self::Winner,
        Self::Terminal,
        Self::Utility,
        Self::Minimax,
    ];

    /// The function that is called, which is also the part.
    pub fn function(self) -> &'static str {
        match self {
            Self::Player => part::PLAYER,
            Self::Actions => part::ACTIONS,
            Self::FreeSquare | Self::TakenSquare | Self::OffTheBoard => part::RESULT,
            Self::Winner => part::WINNER,
            Self::Terminal => part::TERMINAL,
            Self::Utility => part::UTILITY,
            Self::Minimax => part::MINIMAX,
        }
    }

    pub fn should_raise(self) -> bool {
        matches!(self, Self::TakenSquare | Self::OffTheBoard)
    }

    /// None where the handout lets anything go.
    pub fn calls(self, spot: &'static Spot) -> Vec<FunctionCall> {
        let call = |action| FunctionCall { topic: self, spot, action };
        let on = |square: Square| call(Some(RowAndColumn { row: square.row as i8, col: square.col as i8 }));
        match self {
            Self::Winner | Self::Terminal | Self::Minimax => vec![call(None)],
            Self::Utility if spot.is_finished() => vec![call(None)],
            _ if spot.is_finished() => Vec::new(),
            Self::Utility => Vec::new(),
            Self::Player | Self::Actions => vec![call(None)],
            Self::FreeSquare => spot.moves().map(|(square, _)| on(square)).collect(),
            Self::TakenSquare => {
                let squares = (0..SIDE * SIDE).map(|index| Square::new(index / SIDE, index % SIDE));
                squares.filter(|&square| spot.position.board.at(square).is_some()).map(on).collect()
            }
            Self::OffTheBoard => off_the_board(spot).into_iter().map(Some).map(call).collect(),
        }
    }
}

/// One square before the board and one beyond it. Both wrap round to a free square, since a taken one would raise for
/// the wrong reason. The boards take the free squares and the two axes in turn.
fn off_the_board(spot: &Spot) -> Vec<RowAndColumn> {
    let (free, side): (Vec<Square>, i8) = (spot.position.board.blanks().collect(), SIDE as i8);
    let square = free[spot.index / 2 % free.len()];
    let (row, col) = (square.row as i8, square.col as i8);
    match spot.index % 2 {
        0 => vec![RowAndColumn { row: row - side, col }, RowAndColumn { row, col: col + side }],
        _ => vec![RowAndColumn { row, col: col - side }, RowAndColumn { row: row + side, col }],
    }
}

/// The second argument of `result`, which may be off the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RowAndColumn {
    pub row: i8,
    pub col: i8,
}

impl RowAndColumn {
    /// The square that Python's indexing would reach, if any.
    pub fn wrapped(self) -> Option<Square> {
        let side = SIDE as i8;
        let wrap = |at: i8| (-side..side).contains(&at).then(|| at.rem_euclid(side) as usize);
        Some(Square::new(wrap(self.row)?, wrap(self.col)?))
    }
}

#[derive(Clone, Copy)]
pub struct FunctionCall {
    pub topic: Topic,
    pub spot: &'static Spot,
    pub action: Option<RowAndColumn>,
}

impl FunctionCall {
    pub fn is_a_long_search(&self) -> bool {
        self.topic == Topic::Minimax && self.spot.has_large_tree()
    }
}

/// As a student would write it.
impl fmt::Display for FunctionCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let action = self.action.map(|RowAndColumn { row, col }| format!(", ({row}, {col})")).unwrap_or_default();
        write!(f, "`{}(board{action})`", self.topic.function())
    }
}

pub struct Answered {
    pub call: FunctionCall,
    /// What it returned, in the adapter's notation.
    pub outcome: Seen<String>,
    /// What became of its argument, where that changed.
    pub left_behind: Option<String>,
}
