//! The opps heuristic, with one thing wrong.

use super::{Mistake, mistake};
use crate::engine::opps;
use crate::game::{Arrays, Grid, Mark, Path, Position, Square};
use crate::record::Side;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// No mistake: the handout's other reading.
    OtherReading,
    BonusesSwapped,
    BonusOneShort,
    BonusOneOver,
    NoBonus,
    CriticalAtTwo,
    CountWithoutOne,
    EmptyPathZero,
    BlockIgnored,
    AlwaysO,
    SidesSwapped,
    NoAntiDiagonal,
    NoDiagonal,
    NoDiagonals,
    CentreHasOneDiagonal,
    DiagonalsEverywhere,
    PlayedSquaresScored,
    Transposed,
    LastMaximum,
    ColumnMajorMaximum,
    OffenceOnly,
    DefenceOnly,
    MovesAfterLoss,
    MovesInATie,
    StateWithoutSpaces,
    StateByColumns,
    StateWithoutMover,
    StateWithSpareSpace,
    MemoryNeverRead,
    MemoryNeverWritten,
    MemoryIgnoresMover,
    MemoryClearedByC,
    CIgnored,
    PlaysOnAfterWin,
}

#[rustfmt::skip]
pub const CATALOGUE: &[Mistake<Flaw>] = &[
    mistake(Flaw::BonusesSwapped, "bonuses-swapped", "The two critical bonuses are exchanged: blocking adds 11, and winning adds 101."),
    mistake(Flaw::BonusOneShort, "wrong-bonus", "A critical path is worth one too little: it is the count of marks plus 11, or plus 101."),
    mistake(Flaw::BonusOneOver, "bonus-added-twice", "A critical path is worth one too much: add 11 or 101 to the count of marks, in place of the 1."),
    mistake(Flaw::NoBonus, "no-critical-bonus", "A path that is one move from a win never gets its bonus. Test rule 4 before rule 3."),
    mistake(Flaw::CriticalAtTwo, "critical-at-two", "A path counts as critical at two marks on every board. It is critical at one less than the path's length."),
    mistake(Flaw::CountWithoutOne, "count-without-one", "A path with k marks is worth k + 1, and yours gives k."),
    mistake(Flaw::EmptyPathZero, "empty-path-zero", "An empty path is worth 1, and yours gives 0."),
    mistake(Flaw::BlockIgnored, "blocked-path-scored", "A path that holds both players' marks is blocked, and is worth 0."),
    mistake(Flaw::AlwaysO, "sym-ignored", "The assess methods always score for O. Use their `sym` parameter."),
    mistake(Flaw::SidesSwapped, "defence-and-offence-swapped", "Defence and offence are exchanged: defence counts the opponent's marks, and offence counts your own."),
    mistake(Flaw::NoAntiDiagonal, "missing-anti-diagonal", "The anti-diagonal is never scored. A square is on it when row + column = N - 1."),
    mistake(Flaw::NoDiagonal, "missing-diagonal", "The main diagonal is never scored. A square is on it when row = column."),
    mistake(Flaw::NoDiagonals, "missing-diagonals", "Neither diagonal is scored. Add each to the squares that lie on it."),
    mistake(Flaw::CentreHasOneDiagonal, "centre-has-one-diagonal", "The centre of an odd board is on both diagonals. Test them with two `if`s, not `else if`."),
    mistake(Flaw::DiagonalsEverywhere, "diagonals-everywhere", "Both diagonals are added to every square. Add one only to the squares that lie on it."),
    mistake(Flaw::PlayedSquaresScored, "played-squares-not-zero", "Squares that are already played must be 0 in both arrays."),
    mistake(Flaw::Transposed, "arrays-transposed", "Rows and columns are exchanged: the arrays are indexed [row][column]."),
    mistake(Flaw::LastMaximum, "last-maximum", "Among equal sums the last is chosen, and the first is wanted. Compare with `>`, not `>=`."),
    mistake(Flaw::ColumnMajorMaximum, "maximum-by-columns", "Among equal sums, the first by columns is chosen. Search row by row, from the top."),
    mistake(Flaw::OffenceOnly, "offence-only", "The move is chosen from the offensive array alone. Add the two arrays first."),
    mistake(Flaw::DefenceOnly, "defence-only", "The move is chosen from the defensive array alone. Add the two arrays first."),
    mistake(Flaw::MovesAfterLoss, "moves-after-a-win", "makeMove moves although the opponent has won. Test for that first, and return false."),
    mistake(Flaw::MovesInATie, "moves-in-a-tie", "makeMove moves although every sum is 0. Return false then, and leave the board alone."),
    mistake(Flaw::StateWithoutSpaces, "state-without-spaces", "The state string needs one space between each cell and the next."),
    mistake(Flaw::StateByColumns, "state-by-columns", "The state string goes down the columns, and it should go along the rows."),
    mistake(Flaw::StateWithoutMover, "state-without-mover", "The state string must end with ` @ ` and the mover's letter."),
    mistake(Flaw::StateWithSpareSpace, "state-with-spare-space", "The state string has two spaces before the `@`. Put none after the last cell."),
    mistake(Flaw::MemoryNeverRead, "memory-never-read", "Search `memory` before scoring, and compare the strings with `equals`, not `==`."),
    mistake(Flaw::MemoryNeverWritten, "memory-never-written", "After scoring a new board, add one BoardState for it to `memory`."),
    mistake(Flaw::MemoryIgnoresMover, "memory-ignores-mover", "Compare whole state strings, the mover included."),
    mistake(Flaw::MemoryClearedByC, "memory-cleared-by-c", "`C` empties the board and nothing else: leave `memory` alone."),
    mistake(Flaw::CIgnored, "c-ignored", "`C`, typed in place of a move, must empty the board and start again."),
    mistake(Flaw::PlaysOnAfterWin, "plays-on-after-the-end", "Return from the game as soon as either side has won."),
];

/// The heuristic as a student with that flaw would write it, or as it should be.
#[derive(Clone, Copy, Debug)]
pub struct Model(pub Option<Flaw>);

impl Model {
    pub fn has(self, flaw: Flaw) -> bool {
        self.0 == Some(flaw)
    }

    pub fn path_value(self, side: Side, path: &[Option<Mark>], mover: Mark) -> i64 {
        let mover = if self.has(Flaw::AlwaysO) { Mark::O } else { mover };
        let defends = (side == Side::Defensive) != self.has(Flaw::SidesSwapped);
        let counted = if defends { mover.other() } else { mover };
        let count = |mark| path.iter().filter(|&&cell| cell == Some(mark)).count() as i64;
        let (marks, blockers) = (count(counted), count(counted.other()));
        let bonus = if defends != self.has(Flaw::BonusesSwapped) { 11 } else { 101 };
        let critical = marks == if self.has(Flaw::CriticalAtTwo) { 2 } else { path.len() as i64 - 1 };
        match self.0 {
            Some(Flaw::OtherReading) if defends && marks == 0 => 1,
            _ if blockers > 0 && !(self.has(Flaw::BlockIgnored) && marks > 0) => 0,
            Some(Flaw::EmptyPathZero) if marks == 0 => 0,
            Some(Flaw::BonusOneShort) if critical => marks + bonus - 1,
            Some(Flaw::BonusOneOver) if critical => marks + bonus + 1,
            _ if critical && !self.has(Flaw::NoBonus) => marks + bonus,
            Some(Flaw::CountWithoutOne) if marks > 0 => marks,
            _ => marks + 1,
        }
    }

    fn paths(self, square: Square, size: usize) -> Vec<Path> {
        let mut paths: Vec<Path> = Path::through(square, size).collect();
        match self.0 {
            Some(Flaw::NoAntiDiagonal) => paths.retain(|&path| path != Path::AntiDiagonal),
            Some(Flaw::NoDiagonal) => paths.retain(|&path| path != Path::Diagonal),
            Some(Flaw::NoDiagonals) => paths.truncate(2),
            Some(Flaw::CentreHasOneDiagonal) => paths.truncate(3),
            Some(Flaw::DiagonalsEverywhere) => drop(paths.splice(2.., [Path::Diagonal, Path::AntiDiagonal])),
            _ => {}
        }
        paths
    }

    pub fn arrays(self, position: &Position) -> Arrays {
        let (board, size) = (&position.board, position.board.size());
        let grid = |side| {
            Grid::from_fn(size, |square| {
                let square = if self.has(Flaw::Transposed) { Square::new(square.col, square.row) } else { square };
                let scored = board.is_free(square) || self.has(Flaw::PlayedSquaresScored);
                let value = |path: &Path| self.path_value(side, &board.cells_of(*path), position.mover);
                if scored { self.paths(square, size).iter().map(value).sum() } else { 0 }
            })
        };
        Arrays { defensive: grid(Side::Defensive), offensive: grid(Side::Offensive) }
    }

    pub fn choose(self, position: &Position) -> Option<Square> {
        self.choose_from(&self.arrays(position), position)
    }

    pub fn choose_from(self, arrays: &Arrays, position: &Position) -> Option<Square> {
        if position.board.winner().is_some() && !self.has(Flaw::MovesAfterLoss) {
            return None;
        }
        let sum = match self.0 {
            Some(Flaw::OffenceOnly) => arrays.offensive.clone(),
            Some(Flaw::DefenceOnly) => arrays.defensive.clone(),
            _ => arrays.sum(),
        };
        let mut cells: Vec<(Square, i64)> = sum.cells().filter(|&(square, _)| position.board.is_free(square)).collect();
        match self.0 {
            Some(Flaw::LastMaximum) => cells.reverse(),
            Some(Flaw::ColumnMajorMaximum) => cells.sort_by_key(|(square, _)| square.col),
            _ => {}
        }
        let (square, best) = cells.into_iter().min_by_key(|&(_, value)| -value)?;
        (best > 0 || self.has(Flaw::MovesInATie)).then_some(square)
    }

    pub fn state(self, position: &Position) -> String {
        let right = opps::state_string(position);
        let (cells, mover) = right.split_once(" @ ").unwrap_or_default();
        let by_columns = |square: Square| {
            position.board.at(Square::new(square.col, square.row)).map_or('*', Mark::letter).to_string()
        };
        match self.0 {
            Some(Flaw::StateWithoutSpaces) => format!("{} @ {mover}", cells.replace(' ', "")),
            Some(Flaw::StateByColumns) => {
                format!("{} @ {mover}", position.board.squares().map(by_columns).collect::<Vec<_>>().join(" "))
            }
            Some(Flaw::StateWithoutMover) => cells.to_owned(),
            Some(Flaw::StateWithSpareSpace) => format!("{cells}  @ {mover}"),
            _ => right,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::opps::selfplay;

    #[test]
    fn the_model_with_no_flaw_is_the_engine() {
        for turn in (3..=9).flat_map(|size| selfplay(size).turns) {
            assert_eq!(Model(None).arrays(&turn.position), turn.arrays);
            assert_eq!(Model(None).choose(&turn.position), Some(turn.square));
        }
    }
}
