use super::{Board, Mark};

const LINES_3: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const LINES_4: [u16; 10] = [0x000F, 0x00F0, 0x0F00, 0xF000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];

/// A 3x3 or 4x4 board as two bit sets, for trees of millions of nodes. Bit `i` is the square of row-major index `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SmallBoard {
    pub size: u8,
    pub x: u16,
    pub o: u16,
}

impl SmallBoard {
    /// None for a board larger than 4x4.
    pub fn of(board: &Board) -> Option<Self> {
        let bits = |mark| board.cells().iter().rev().fold(0, |bits, &cell| bits << 1 | u16::from(cell == Some(mark)));
        (board.size() <= 4).then(|| Self { size: board.size() as u8, x: bits(Mark::X), o: bits(Mark::O) })
    }

    pub fn to_board(self) -> Board {
        let cells = (0..self.size * self.size).map(|index| self.at(index)).collect();
        Board::from_cells(cells).unwrap_or_else(|| Board::empty(3))
    }

    pub fn bits(self, mark: Mark) -> u16 {
        match mark {
            Mark::X => self.x,
            Mark::O => self.o,
        }
    }

    pub fn at(self, index: u8) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.bits(mark) >> index & 1 == 1)
    }

    pub fn with(self, index: u8, mark: Mark) -> Self {
        match mark {
            Mark::X => Self { x: self.x | 1 << index, ..self },
            Mark::O => Self { o: self.o | 1 << index, ..self },
        }
    }

    pub fn blanks(self) -> u16 {
        !(self.x | self.o) & if self.size == 3 { 0o777 } else { u16::MAX }
    }

    pub fn marks(self) -> u32 {
        (self.x | self.o).count_ones()
    }

    /// The winning paths, each as a bit set.
    pub fn lines(self) -> &'static [u16] {
        if self.size == 3 { &LINES_3 } else { &LINES_4 }
    }

    pub fn winner(self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.lines().iter().any(|line| line & !self.bits(mark) == 0))
    }

    /// The squares that can be played, as a bit set: none once the game is won.
    pub fn legal_moves(self) -> u16 {
        if self.winner().is_some() { 0 } else { self.blanks() }
    }

    /// Whether this board has every mark of `earlier`, and perhaps more.
    pub fn extends(self, earlier: Self) -> bool {
        earlier.x & !self.x == 0 && earlier.o & !self.o == 0
    }

    /// The indices in a bit set, lowest first.
    pub fn indices(mut bits: u16) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }
}
