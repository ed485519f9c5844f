//! What the boards in one reply say about the game. A tree may be drawn like the live board, so a board that is shown
//! is not always one that was played.

use std::ops::Range;

use crate::game::{Board, Mark, Position, Square};
use crate::record::Ending;

#[derive(Clone, Debug)]
pub struct Sighting {
    pub boards: Vec<Board>,
    pub ending: Option<Ending>,
    pub exchanges: Range<usize>,
}

/// What a reply shows of the program's move.
#[derive(Debug, PartialEq)]
pub enum Shown {
    Nothing,
    /// The last board is one move on.
    Move(Square),
    /// One new board, which no single move of the program's explains.
    Odd(Board),
}

impl Sighting {
    pub fn move_from(&self, position: &Position) -> Shown {
        let mut new = self.boards.iter().filter(|board| board.extends(&position.board) && **board != position.board);
        let Some(last) = new.next_back() else { return Shown::Nothing };
        let alone = new.all(|board| board == last);
        match last.changes(&position.board)[..] {
            [square] if last.at(square) == Some(position.mover) => Shown::Move(square),
            _ if alone => Shown::Odd(last.clone()),
            _ => Shown::Nothing,
        }
    }

    /// Whether the last board is surely the live one: no tree came with it, or the tree had shown it already.
    pub fn ends_with_live_board(&self, known: &Board) -> bool {
        let mut new = self.boards.iter().filter(|board| board.extends(known) && *board != known);
        let Some(last) = new.next_back() else { return false };
        new.clone().all(|board| board == last) || new.any(|board| board == last)
    }

    /// The marks that all boards built on `known` share: they were on the live board, whatever else a tree adds.
    pub fn floor(&self, known: &Board) -> Option<Board> {
        let shared =
            |floor: Board, board: Board| floor.changes(&board).into_iter().fold(floor, |kept, at| kept.with(at, None));
        self.boards.iter().filter(|board| board.extends(known)).cloned().reduce(shared)
    }

    /// The last board, if it is `known` with a mark written over another.
    pub fn overwriting(&self, known: &Board) -> Option<Board> {
        self.changing_one_mark(known).filter(|last| last.marks() == known.marks())
    }

    /// The last board, if `known` was shown and has then lost one of its marks.
    pub fn erasing(&self, known: &Board) -> Option<Board> {
        self.changing_one_mark(known).filter(|last| last.marks() < known.marks() && self.boards.contains(known))
    }

    fn changing_one_mark(&self, known: &Board) -> Option<Board> {
        let last = self.boards.last().filter(|last| last.shape().sides() == known.shape().sides())?;
        matches!(last.changes(known)[..], [square] if known.at(square).is_some()).then(|| last.clone())
    }

    /// Whether the game is no longer at `known`, allowing for one move by `pending` that was not shown before.
    pub fn has_left(&self, known: &Board, pending: Option<Mark>) -> bool {
        let explained = |board: &Board| match board.changes(known)[..] {
            [] => true,
            [square] => board.extends(known) && board.at(square) == pending,
            _ => false,
        };
        let mut shown: Vec<&Board> = self.boards.iter().filter(|board| board.marks() > 0).collect();
        shown.dedup();
        if shown.len() > 3 {
            !self.floor(known).is_some_and(|floor| explained(&floor))
        } else {
            !shown.into_iter().all(explained)
        }
    }
}

/// The squares on which `later` has `mark` and `earlier` has nothing.
pub fn added(earlier: &Board, later: &Board, mark: Mark) -> Vec<Square> {
    earlier.blanks().filter(|&square| later.at(square) == Some(mark)).collect()
}
