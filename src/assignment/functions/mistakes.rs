//! The usual mistakes in this assignment.

use super::topic::Topic;
use crate::assignment::common::mistake::{Mistake, mistake};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FunctionFlaw {
    AlwaysX,
    TurnsSwapped,
    ActionsTransposed,
    ActionsIncludeTaken,
    ChangesItsArgument,
    ResultTransposed,
    WritesTheOtherMark,
    Overwrites,
    NegativeIndex,
    EmptyLineHidesAWin,
    NoAntiDiagonal,
    NoDiagonals,
    NoColumns,
    DrawNeverEnds,
    WinNeverEnds,
    NoneForFalse,
    UtilitySwapped,
    MovesAfterAWin,
    NoMoveWhenLost,
    TakesTheCentre,
    AlwaysMaximises,
    SidesSwapped,
    OpponentHelps,
    SettlesForADraw,
    LooksAhead(u8),
    TrustsABound,
    ReturnsTheValue,
}

use FunctionFlaw::*;

impl FunctionFlaw {
    /// The calls whose answers it changes.
    pub fn topics(self) -> &'static [Topic] {
        match self {
            AlwaysX | TurnsSwapped => &[Topic::Player, Topic::FreeSquare],
            ActionsTransposed | ActionsIncludeTaken => &[Topic::Actions],
            ChangesItsArgument | ResultTransposed | WritesTheOtherMark => &[Topic::FreeSquare],
            Overwrites => &[Topic::TakenSquare],
            NegativeIndex => &[Topic::OffTheBoard],
            EmptyLineHidesAWin | NoAntiDiagonal | NoDiagonals | NoColumns => {
                &[Topic::Winner, Topic::Terminal, Topic::Utility]
            }
            DrawNeverEnds | WinNeverEnds | NoneForFalse => &[Topic::Terminal],
            UtilitySwapped => &[Topic::Utility],
            MovesAfterAWin | NoMoveWhenLost | TakesTheCentre | AlwaysMaximises | SidesSwapped | OpponentHelps
            | SettlesForADraw | LooksAhead(_) | TrustsABound | ReturnsTheValue => &[Topic::Minimax],
        }
    }
}

pub const CATALOGUE: [Mistake<FunctionFlaw>; 28] = [
    mistake(AlwaysX, "always-x", "It is always X's turn. Count the marks: O moves when X has more."),
    mistake(TurnsSwapped, "turns-swapped", "The turns are swapped. X moves when both have as many marks."),
    mistake(ActionsTransposed, "actions-transposed", "The squares are (col, row). The row comes first."),
    mistake(ActionsIncludeTaken, "actions-include-taken", "Every square is offered. Leave out those that are taken."),
    mistake(
        ChangesItsArgument,
        "changes-its-argument",
        "The move is written on the old board. Copy each row first: `board.copy()` and `board[:]` share their rows.",
    ),
    mistake(ResultTransposed, "result-transposed", "The move is read as (col, row). The row comes first."),
    mistake(WritesTheOtherMark, "writes-the-other-mark", "The mark that is written is not the mover's."),
    mistake(Overwrites, "overwrites-a-square", "A taken square is written over. Raise unless the square is empty."),
    mistake(
        NegativeIndex,
        "negative-index",
        "Python counts a negative index from the end, and raises nothing. Test that both numbers are 0, 1 or 2.",
    ),
    mistake(
        EmptyLineHidesAWin,
        "empty-line-hides-a-win",
        "Three empty squares are equal too, and the search for a line stops at them. Pass over an empty line.",
    ),
    mistake(NoAntiDiagonal, "missing-anti-diagonal", "The diagonal from (0, 2) to (2, 0) is never seen as a win."),
    mistake(NoDiagonals, "missing-diagonals", "Neither diagonal is seen as a win."),
    mistake(NoColumns, "missing-columns", "No column is seen as a win."),
    mistake(DrawNeverEnds, "draw-never-ends", "A full board with no winner is a finished game too."),
    mistake(WinNeverEnds, "win-never-ends", "A game is over once it is won, even with squares left."),
    mistake(NoneForFalse, "none-for-false", "An open game gives `None`. End the function with `return False`."),
    mistake(UtilitySwapped, "utility-swapped", "The signs are swapped. A win for X is 1, and a win for O is -1."),
    mistake(MovesAfterAWin, "moves-after-a-win", "It moves on a board that is won. Ask `terminal` first."),
    mistake(
        NoMoveWhenLost,
        "no-move-when-lost",
        "It gives no move when every move loses. Start the best value beyond -1 and 1, so that some move beats it.",
    ),
    mistake(TakesTheCentre, "always-takes-the-centre", "It takes a free centre, which is not always a best move."),
    mistake(AlwaysMaximises, "always-maximises", "It picks the move that is best for X, even for O."),
    mistake(SidesSwapped, "sides-swapped", "Each side plays to lose. X wants the greatest value, and O the least."),
    mistake(OpponentHelps, "opponent-helps", "It expects the opponent to help. The two sides take opposite extremes."),
    mistake(SettlesForADraw, "settles-for-a-draw", "It takes the first move that does not lose, and misses wins."),
    mistake(LooksAhead(2), "looks-two-ahead", "It looks only two moves ahead. Search to the end of the game."),
    mistake(LooksAhead(4), "looks-four-ahead", "It looks only four moves ahead. Search to the end of the game."),
    mistake(
        TrustsABound,
        "trusts-a-bound",
        "A pruned search gives only a bound, which may tie with the best value. Change moves only for a better one.",
    ),
    mistake(ReturnsTheValue, "returns-the-value", "It returns the position's value. Return the move that has it."),
];
