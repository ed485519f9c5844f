//! The order in which a search tries moves.

use std::fmt;

use crate::game::{Mark, SmallBoard};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Top to bottom, left to right.
    #[default]
    RowMajor,
    /// Wins, then blocks, then the squares on the fullest paths that are still open. Ties go in row-major order.
    Threats,
}

/// Each outweighs all that a square can collect of the kinds below it.
const WIN: u64 = 1 << 48;
const BLOCK: u64 = 1 << 40;

impl Order {
    pub const ALL: [Self; 2] = [Self::RowMajor, Self::Threats];

    pub fn name(self) -> &'static str {
        match self {
            Self::RowMajor => "row-major",
            Self::Threats => "threats",
        }
    }

    /// The legal moves as row-major indices, the first to try first.
    pub fn moves_on(self, board: SmallBoard, mover: Mark) -> impl Iterator<Item = u8> + use<> {
        self.moves::<u64, 64>(board.lines(), board.bits(mover), board.bits(mover.other()), board.legal_moves())
    }

    /// Orders `blanks` on a board of any shape. Only paths that somebody can still fill have a say, and the counter's
    /// table relies on that.
    pub(super) fn moves<Bits: Copy + Into<u64>, const SQUARES: usize>(
        self,
        lines: &[Bits],
        mine: Bits,
        theirs: Bits,
        blanks: Bits,
    ) -> impl Iterator<Item = u8> + use<Bits, SQUARES> {
        let mut blanks: u64 = blanks.into();
        let scores = (self == Self::Threats).then(|| threat_scores::<Bits, SQUARES>(lines, mine.into(), theirs.into()));
        // The best is picked only when asked for, because a cut often comes after the first.
        std::iter::from_fn(move || {
            let mut left = SmallBoard::indices(blanks);
            let next = match &scores {
                None => left.next(),
                Some(scores) => left.min_by_key(|&index| std::cmp::Reverse(scores[usize::from(index)])),
            }?;
            blanks &= !(1 << next);
            Some(next)
        })
    }
}

/// A path with k marks of one player and none of the other gives its blanks 2^k, unless it is one mark from a win.
fn threat_scores<Bits: Copy + Into<u64>, const SQUARES: usize>(
    lines: &[Bits],
    mine: u64,
    theirs: u64,
) -> [u64; SQUARES] {
    let mut scores = [0; SQUARES];
    for line in lines.iter().map(|&line| line.into()) {
        let (marks, critical) = match (line & mine, line & theirs) {
            (marks, 0) => (marks, WIN),
            (0, marks) => (marks, BLOCK),
            _ => continue,
        };
        let missing = line & !marks;
        let weight = if missing.is_power_of_two() { critical } else { 1 << marks.count_ones().min(30) };
        SmallBoard::indices(missing).for_each(|index| scores[usize::from(index)] += weight);
    }
    scores
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
