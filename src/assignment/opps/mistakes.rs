//! The opps heuristic, with one thing wrong.

use super::observation::Side;
use crate::assignment::common::mistake::{Mistake, mistake};
use crate::engine::opps;
use crate::game::{Arrays, Grid, Mark, Path, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OppsFlaw {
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
pub const CATALOGUE: &[Mistake<OppsFlaw>] = &[
    mistake(OppsFlaw::BonusesSwapped, "bonuses-swapped", "The two critical bonuses are exchanged: blocking adds 11, and winning adds 101."),
    mistake(OppsFlaw::BonusOneShort, "wrong-bonus", "A critical path is worth one too little: it is the count of marks plus 11, or plus 101."),
    mistake(OppsFlaw::BonusOneOver, "bonus-added-twice", "A critical path is worth one too much: add 11 or 101 to the count of marks, in place of the 1."),
    mistake(OppsFlaw::NoBonus, "no-critical-bonus", "A path that is one move from a win never gets its bonus. Test rule 4 before rule 3."),
    mistake(OppsFlaw::CriticalAtTwo, "critical-at-two", "A path counts as critical at two marks on every board. It is critical at one less than the path's length."),
    mistake(OppsFlaw::CountWithoutOne, "count-without-one", "A path with k marks is worth k + 1, and yours gives k."),
    mistake(OppsFlaw::EmptyPathZero, "empty-path-zero", "An empty path is worth 1, and yours gives 0."),
    mistake(OppsFlaw::BlockIgnored, "blocked-path-scored", "A path that holds both players' marks is blocked, and is worth 0."),
    mistake(OppsFlaw::AlwaysO, "sym-ignored", "The assess methods always score for O. Use their `sym` parameter."),
    mistake(OppsFlaw::SidesSwapped, "defence-and-offence-swapped", "Defence and offence are exchanged: defence counts the opponent's marks, and offence counts your own."),
    mistake(OppsFlaw::NoAntiDiagonal, "missing-anti-diagonal", "The anti-diagonal is never scored. A square is on it when row + column = N - 1."),
    mistake(OppsFlaw::NoDiagonal, "missing-diagonal", "The main diagonal is never scored. A square is on it when row = column."),
    mistake(OppsFlaw::NoDiagonals, "missing-diagonals", "Neither diagonal is scored. Add each to the squares that lie on it."),
    mistake(OppsFlaw::CentreHasOneDiagonal, "centre-has-one-diagonal", "The centre of an odd board is on both diagonals. Test them with two `if`s, not `else if`."),
    mistake(OppsFlaw::DiagonalsEverywhere, "diagonals-everywhere", "Both diagonals are added to every square. Add one only to the squares that lie on it."),
    mistake(OppsFlaw::PlayedSquaresScored, "played-squares-not-zero", "Squares that are already played must be 0 in both arrays."),
    mistake(OppsFlaw::Transposed, "arrays-transposed", "Rows and columns are exchanged: the arrays are indexed [row][column]."),
    mistake(OppsFlaw::LastMaximum, "last-maximum", "Among equal sums the last is chosen, and the first is wanted. Compare with `>`, not `>=`."),
    mistake(OppsFlaw::ColumnMajorMaximum, "maximum-by-columns", "Among equal sums, the first by columns is chosen. Search row by row, from the top."),
    mistake(OppsFlaw::OffenceOnly, "offence-only", "The move is chosen from the offensive array alone. Add the two arrays first."),
    mistake(OppsFlaw::DefenceOnly, "defence-only", "The move is chosen from the defensive array alone. Add the two arrays first."),
    mistake(OppsFlaw::MovesAfterLoss, "moves-after-a-win", "makeMove moves although the opponent has won. Test for that first, and return false."),
    mistake(OppsFlaw::MovesInATie, "moves-in-a-tie", "makeMove moves although every sum is 0. Return false then, and leave the board alone."),
    mistake(OppsFlaw::StateWithoutSpaces, "state-without-spaces", "The state string needs one space between each cell and the next."),
    mistake(OppsFlaw::StateByColumns, "state-by-columns", "The state string goes down the columns, and it should go along the rows."),
    mistake(OppsFlaw::StateWithoutMover, "state-without-mover", "The state string must end with ` @ ` and the mover's letter."),
    mistake(OppsFlaw::StateWithSpareSpace, "state-with-spare-space", "The state string has two spaces before the `@`. Put none after the last cell."),
    mistake(OppsFlaw::MemoryNeverRead, "memory-never-read", "Search `memory` before scoring, and compare the strings with `equals`, not `==`."),
    mistake(OppsFlaw::MemoryNeverWritten, "memory-never-written", "After scoring a new board, add one BoardState for it to `memory`."),
    mistake(OppsFlaw::MemoryIgnoresMover, "memory-ignores-mover", "Compare whole state strings, the mover included."),
    mistake(OppsFlaw::MemoryClearedByC, "memory-cleared-by-c", "`C` empties the board and nothing else: leave `memory` alone."),
    mistake(OppsFlaw::CIgnored, "c-ignored", "`C`, typed in place of a move, must empty the board and start again."),
    mistake(OppsFlaw::PlaysOnAfterWin, "plays-on-after-the-end", "Return from the game as soon as either side has won."),
];

/// The heuristic as a student with that flaw would write it, or as it should be.
#[derive(Clone, Copy, Debug)]
pub struct Heuristic(pub Option<OppsFlaw>);

impl Heuristic {
    /// The handout under each of its two readings.
    pub const RIGHT: [Self; 2] = [Self(None), Self(Some(OppsFlaw::OtherReading))];

    pub fn has(self, flaw: OppsFlaw) -> bool {
        self.0 == Some(flaw)
    }

    pub fn path_value(self, side: Side, path: &[Option<Mark>], mover: Mark) -> i64 {
        let mover = if self.has(OppsFlaw::AlwaysO) { Mark::O } else { mover };
        let defends = (side == Side::Defensive) != self.has(OppsFlaw::SidesSwapped);
        let counted = if defends { mover.other() } else { mover };
        let count = |mark| path.iter().filter(|&&cell| cell == Some(mark)).count() as i64;
        let (marks, blockers) = (count(counted), count(counted.other()));
        let bonus = if defends != self.has(OppsFlaw::BonusesSwapped) { 11 } else { 101 };
        let critical = marks == if self.has(OppsFlaw::CriticalAtTwo) { 2 } else { path.len() as i64 - 1 };
        match self.0 {
            Some(OppsFlaw::OtherReading) if defends && marks == 0 => 1,
            _ if blockers > 0 && !(self.has(OppsFlaw::BlockIgnored) && marks > 0) => 0,
            Some(OppsFlaw::EmptyPathZero) if marks == 0 => 0,
            Some(OppsFlaw::BonusOneShort) if critical => marks + bonus - 1,
            Some(OppsFlaw::BonusOneOver) if critical => marks + bonus + 1,
            _ if critical && !self.has(OppsFlaw::NoBonus) => marks + bonus,
            Some(OppsFlaw::CountWithoutOne) if marks > 0 => marks,
            _ => marks + 1,
        }
    }

    fn paths(self, square: Square, size: usize) -> Vec<Path> {
        let mut paths: Vec<Path> = Path::through(square, size).collect();
        match self.0 {
            Some(OppsFlaw::NoAntiDiagonal) => paths.retain(|&path| path != Path::AntiDiagonal),
            Some(OppsFlaw::NoDiagonal) => paths.retain(|&path| path != Path::Diagonal),
            Some(OppsFlaw::NoDiagonals) => paths.truncate(2),
            Some(OppsFlaw::CentreHasOneDiagonal) => paths.truncate(3),
            Some(OppsFlaw::DiagonalsEverywhere) => drop(paths.splice(2.., [Path::Diagonal, Path::AntiDiagonal])),
            _ => {}
        }
        paths
    }

    pub fn arrays(self, position: &Position) -> Arrays {
        let (board, size) = (&position.board, position.board.size());
        let grid = |side| {
            Grid::from_fn(size, |square| {
                let square = if self.has(OppsFlaw::Transposed) { Square::new(square.col, square.row) } else { square };
                let scored = board.is_free(square) || self.has(OppsFlaw::PlayedSquaresScored);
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
        if position.board.winner().is_some() && !self.has(OppsFlaw::MovesAfterLoss) {
            return None;
        }
        let sum = match self.0 {
            Some(OppsFlaw::OffenceOnly) => arrays.offensive.clone(),
            Some(OppsFlaw::DefenceOnly) => arrays.defensive.clone(),
            _ => arrays.sum(),
        };
        let mut cells: Vec<(Square, i64)> = sum.cells().filter(|&(square, _)| position.board.is_free(square)).collect();
        match self.0 {
            Some(OppsFlaw::LastMaximum) => cells.reverse(),
            Some(OppsFlaw::ColumnMajorMaximum) => cells.sort_by_key(|(square, _)| square.col),
            _ => {}
        }
        let (square, best) = cells.into_iter().min_by_key(|&(_, value)| -value)?;
        (best > 0 || self.has(OppsFlaw::MovesInATie)).then_some(square)
    }

    pub fn state(self, position: &Position) -> String {
        let right = opps::state_string(position);
        let (cells, mover) = right.split_once(" @ ").unwrap_or_default();
        let by_columns = |square: Square| {
            position.board.at(Square::new(square.col, square.row)).map_or('*', Mark::letter).to_string()
        };
        match self.0 {
            Some(OppsFlaw::StateWithoutSpaces) => format!("{} @ {mover}", cells.replace(' ', "")),
            Some(OppsFlaw::StateByColumns) => {
                format!("{} @ {mover}", position.board.squares().map(by_columns).collect::<Vec<_>>().join(" "))
            }
            Some(OppsFlaw::StateWithoutMover) => cells.to_owned(),
            Some(OppsFlaw::StateWithSpareSpace) => format!("{cells}  @ {mover}"),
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
            assert_eq!(Heuristic(None).arrays(&turn.position), turn.arrays);
            assert_eq!(Heuristic(None).choose(&turn.position), Some(turn.square));
        }
    }
}
