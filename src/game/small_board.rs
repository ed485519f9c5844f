use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Board, Goal, Mark, Shape, Square};

/// A shape's lines as bit sets, worked out once.
#[derive(Debug)]
struct Geometry {
    shape: Shape,
    squares: u64,
    lines: Vec<u64>,
}

impl Geometry {
    /// There are few shapes, and each is kept for good so that a board can be copied freely.
    fn of(shape: Shape) -> &'static Self {
        static KNOWN: Mutex<BTreeMap<Shape, &Geometry>> = Mutex::new(BTreeMap::new());
        KNOWN.lock().unwrap_or_else(PoisonError::into_inner).entry(shape).or_insert_with(|| {
            let lines = shape.lines().map(|line| line.squares().map(|square| 1 << shape.index_of(square)).sum());
            Box::leak(Box::new(Self { shape, squares: u64::MAX >> (64 - shape.area()), lines: lines.collect() }))
        })
    }
}

/// A board of up to 64 squares as two bit sets, for trees of millions of nodes. Bit `i` is the square of row-major
/// index `i`.
#[derive(Clone, Copy)]
pub struct SmallBoard {
    geometry: &'static Geometry,
    pub x: u64,
    pub o: u64,
}

impl PartialEq for SmallBoard {
    fn eq(&self, other: &Self) -> bool {
        (self.x, self.o) == (other.x, other.o) && std::ptr::eq(self.geometry, other.geometry)
    }
}

impl Eq for SmallBoard {}

impl std::hash::Hash for SmallBoard {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.x, self.o).hash(state);
    }
}

impl std::fmt::Debug for SmallBoard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.to_board())
    }
}

impl SmallBoard {
    /// None for a board of more than 64 squares.
    pub fn of(board: &Board) -> Option<Self> {
        let bits = |mark| board.cells().iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell == Some(mark)));
        let fits = board.shape().area() <= Shape::MOST_SQUARES;
        fits.then(|| Self { geometry: Geometry::of(board.shape()), x: bits(Mark::X), o: bits(Mark::O) })
    }

    pub fn to_board(self) -> Board {
        let cells = (0..self.shape().area() as u8).map(|index| self.at(index)).collect();
        Board::of(self.shape(), cells).unwrap_or_else(|| Board::blank(self.shape()))
    }

    pub fn shape(self) -> Shape {
        self.geometry.shape
    }

    pub fn square(self, index: u8) -> Square {
        self.shape().square_at(index.into())
    }

    /// A board of the same shape with other marks.
    pub fn holding(self, x: u64, o: u64) -> Self {
        Self { x, o, ..self }
    }

    pub fn bits(self, mark: Mark) -> u64 {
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

    pub fn blanks(self) -> u64 {
        !(self.x | self.o) & self.geometry.squares
    }

    pub fn marks(self) -> u32 {
        (self.x | self.o).count_ones()
    }

    /// Each as a bit set, in the order of [`Shape::lines`].
    pub fn lines(self) -> &'static [u64] {
        &self.geometry.lines
    }

    /// Who wins when this player completes a line.
    pub fn favoured_by_line_of(self, mark: Mark) -> Mark {
        if self.geometry.shape.rule.goal == Goal::Make { mark } else { mark.other() }
    }

    pub fn winner(self) -> Option<Mark> {
        let has_line = |mark: Mark| self.lines().iter().any(|line| line & !self.bits(mark) == 0);
        Mark::BOTH.into_iter().find(|&mark| has_line(self.favoured_by_line_of(mark)))
    }

    /// The squares that can be played, as a bit set: none once the game is won.
    pub fn legal_moves(self) -> u64 {
        if self.winner().is_some() { 0 } else { self.blanks() }
    }

    /// Whether this board has every mark of `earlier`, and perhaps more.
    pub fn extends(self, earlier: Self) -> bool {
        earlier.x & !self.x == 0 && earlier.o & !self.o == 0
    }

    /// The indices in a bit set, lowest first.
    pub fn indices(mut bits: u64) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }
}
