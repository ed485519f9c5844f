//! The opps heuristic, with one thing wrong.

use super::observation::Side;
use super::rules::Opps;
use crate::engine::opps::{Scoring, Ties};
use crate::game::{Arrays, Grid, Mark, Path, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OppsFlaw {
    /// No mistake: the handout's other reading.
    OtherReading,
    BonusesSwapped,
    BonusOneShort,
    BonusOneOver,
    NoBonus,
    BonusAlone,
    /// The count of marks that is critical, whatever the size.
    CriticalAt(i64),
    CountWithoutOne,
    EmptyPathZero,
    BlockIgnored,
    AlwaysComputer,
    SidesSwapped,
    NoAntiDiagonal,
    AntiDiagonalOneOff,
    RowsForColumns,
    NoDiagonal,
    NoDiagonals,
    CentreHasOneDiagonal,
    DiagonalsEverywhere,
    PlayedSquaresScored,
    Transposed,
    LastMaximum,
    FirstMaximum,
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
    /// Right by the handout, which the suite has changed.
    LastTermsRules,
}

/// The heuristic as a student with that flaw would write it, or as it should be.
#[derive(Clone, Copy, Debug)]
pub struct Heuristic {
    scoring: Scoring,
    pub computer: Mark,
    flaw: Option<OppsFlaw>,
    /// The one array whose scoring has the flaw, if the other is right.
    only: Option<Side>,
}

impl Heuristic {
    pub fn new(opps: &Opps, flaw: Option<OppsFlaw>) -> Self {
        match flaw {
            Some(OppsFlaw::LastTermsRules) => Self::new(&Opps::default(), None),
            _ => Self { scoring: opps.scoring, computer: opps.computer, flaw, only: None },
        }
    }

    pub fn only_in(self, side: Side) -> Self {
        Self { only: Some(side), ..self }
    }

    /// The player as it is when it scores one array.
    fn when_scoring(self, side: Side) -> Self {
        Self { flaw: self.flaw.filter(|_| self.only.is_none_or(|only| only == side)), ..self }
    }

    /// The rules under each of their two readings.
    pub fn right(opps: &Opps) -> [Self; 2] {
        [None, Some(OppsFlaw::OtherReading)].map(|flaw| Self::new(opps, flaw))
    }

    pub fn has(self, flaw: OppsFlaw) -> bool {
        self.flaw == Some(flaw)
    }

    pub fn path_value(self, side: Side, path: &[Option<Mark>], mover: Mark) -> i64 {
        self.when_scoring(side).value_with_flaw(side, path, mover)
    }

    fn value_with_flaw(self, side: Side, path: &[Option<Mark>], mover: Mark) -> i64 {
        let mover = if self.has(OppsFlaw::AlwaysComputer) { self.computer } else { mover };
        let defends = (side == Side::Defensive) != self.has(OppsFlaw::SidesSwapped);
        let counted = if defends { mover.other() } else { mover };
        let count = |mark| path.iter().filter(|&&cell| cell == Some(mark)).count() as i64;
        let (marks, blockers) = (count(counted), count(counted.other()));
        let bonus = if defends != self.has(OppsFlaw::BonusesSwapped) { self.scoring.block } else { self.scoring.win };
        let critical =
            marks == if let Some(OppsFlaw::CriticalAt(count)) = self.flaw { count } else { path.len() as i64 - 1 };
        match self.flaw {
            Some(OppsFlaw::OtherReading) if defends && marks == 0 => 1,
            _ if blockers > 0 && !(self.has(OppsFlaw::BlockIgnored) && marks > 0) => 0,
            Some(OppsFlaw::EmptyPathZero) if marks == 0 => 0,
            Some(OppsFlaw::BonusOneShort) if critical => marks + bonus - 1,
            Some(OppsFlaw::BonusOneOver) if critical => marks + bonus + 1,
            Some(OppsFlaw::BonusAlone) if critical => bonus,
            _ if critical && !self.has(OppsFlaw::NoBonus) => marks + bonus,
            Some(OppsFlaw::CountWithoutOne) if marks > 0 => marks,
            _ => marks + 1,
        }
    }

    fn paths(self, square: Square, size: usize) -> Vec<Path> {
        let mut paths: Vec<Path> = Path::through(square, size).collect();
        match self.flaw {
            Some(OppsFlaw::NoAntiDiagonal) => paths.retain(|&path| path != Path::AntiDiagonal),
            Some(OppsFlaw::AntiDiagonalOneOff) => {
                paths.retain(|&path| path != Path::AntiDiagonal);
                paths.extend((square.row + square.col == size).then_some(Path::AntiDiagonal));
            }
            Some(OppsFlaw::RowsForColumns) => paths[1] = Path::Row(square.col),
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
            let player = self.when_scoring(side);
            Grid::from_fn(size, |square| {
                let square =
                    if player.has(OppsFlaw::Transposed) { Square::new(square.col, square.row) } else { square };
                let scored = board.is_free(square) || player.has(OppsFlaw::PlayedSquaresScored);
                let value = |path: &Path| player.path_value(side, &board.cells_of(*path), position.mover);
                if scored { player.paths(square, size).iter().map(value).sum() } else { 0 }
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
        let sum = match self.flaw {
            Some(OppsFlaw::OffenceOnly) => arrays.offensive.clone(),
            Some(OppsFlaw::DefenceOnly) => arrays.defensive.clone(),
            _ => arrays.sum(),
        };
        let mut cells: Vec<(Square, i64)> = sum.cells().filter(|&(square, _)| position.board.is_free(square)).collect();
        if self.has(OppsFlaw::ColumnMajorMaximum) {
            cells.sort_by_key(|(square, _)| square.col);
        }
        if self.has(OppsFlaw::LastMaximum) || self.scoring.ties == Ties::Last && !self.has(OppsFlaw::FirstMaximum) {
            cells.reverse();
        }
        let (square, best) = cells.into_iter().min_by_key(|&(_, value)| -value)?;
        (best > 0 || self.has(OppsFlaw::MovesInATie)).then_some(square)
    }

    pub fn state(self, position: &Position) -> String {
        let right = self.scoring.state_string(position);
        let (cells, mover) = right.split_once(" @ ").unwrap_or_default();
        let by_columns = |square: Square| {
            position.board.at(Square::new(square.col, square.row)).map_or(self.scoring.blank, Mark::letter).to_string()
        };
        match self.flaw {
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
