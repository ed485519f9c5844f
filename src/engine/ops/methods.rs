//! The handout's two forms of `makeMove`, written the way it describes them, with every operation counted.
//!
//! Loop counters and the zeroing of new arrays are not counted. Neither method multiplies.

use serde::Serialize;

use crate::engine::opps::Scoring;
use crate::game::{Arrays, Grid, Mark, Path, Position, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Reads and writes of one element of an array, a list or a string.
    pub accesses: u64,
    pub additions: u64,
    pub comparisons: u64,
}

/// One `BoardState` of the list. The position stands in for its arrays, which a long list could not hold.
pub struct Memo {
    state: String,
    pub position: Position,
}

impl Memo {
    pub fn new(position: Position) -> Self {
        Self { state: Scoring::HANDOUT.state_string(&position), position }
    }
}

impl Tally {
    pub fn total(self) -> u64 {
        self.accesses + self.additions + self.comparisons
    }

    /// Part II.
    pub fn array_method(&mut self, position: &Position) -> Option<Square> {
        let arrays = self.build_arrays(position);
        self.select(&arrays)
    }

    /// Part III. The list is left as it is, so that it can be measured again.
    pub fn list_method(&mut self, position: &Position, memory: &[Memo]) -> Option<Square> {
        let state = self.convert_to_string(position);
        let found = memory.iter().find(|entry| {
            let stored = self.access(&entry.state);
            self.same_text(stored.as_bytes(), &state)
        });
        let arrays = match found {
            Some(entry) => Scoring::HANDOUT.arrays(&entry.position),
            None => {
                let arrays = self.build_arrays(position);
                // Adding it to the list writes one element.
                self.access(arrays)
            }
        };
        self.select(&arrays)
    }

    fn access<T>(&mut self, element: T) -> T {
        self.accesses += 1;
        element
    }

    fn add(&mut self, left: i64, right: i64) -> i64 {
        self.additions += 1;
        left + right
    }

    fn compare(&mut self, outcome: bool) -> bool {
        self.comparisons += 1;
        outcome
    }

    fn build_arrays(&mut self, Position { board, mover }: &Position) -> Arrays {
        let size = board.size();
        let mut arrays = Arrays { defensive: Grid::from_fn(size, |_| 0), offensive: Grid::from_fn(size, |_| 0) };
        for square in board.squares() {
            let cell = self.access(board.at(square));
            if self.compare(cell.is_some()) {
                continue;
            }
            let Square { row, col } = square;
            let diagonal = self.compare(row == col).then_some(Path::Diagonal);
            let reach = self.add(row as i64, col as i64);
            let anti_diagonal = self.compare(reach == size as i64 - 1).then_some(Path::AntiDiagonal);
            let (mut defensive, mut offensive) = (0, 0);
            for path in [Path::Row(row), Path::Column(col)].into_iter().chain(diagonal).chain(anti_diagonal) {
                let cells = self.copy(path.squares(size).map(|square| board.at(square)));
                let (block, advance) = (self.assess(&cells, mover.other(), 11), self.assess(&cells, *mover, 101));
                (defensive, offensive) = (self.add(defensive, block), self.add(offensive, advance));
            }
            arrays.defensive.0[row][col] = self.access(defensive);
            arrays.offensive.0[row][col] = self.access(offensive);
        }
        arrays
    }

    /// Each element is read, then written.
    fn copy<T>(&mut self, elements: impl Iterator<Item = T>) -> Vec<T> {
        let copied = |element| {
            let read = self.access(element);
            self.access(read)
        };
        elements.map(copied).collect()
    }

    /// Either `assess` method: it counts the owner's marks, and stops at the first mark of the other player.
    fn assess(&mut self, path: &[Option<Mark>], owner: Mark, critical: i64) -> i64 {
        let mut marks = 0;
        for &cell in path {
            let cell = self.access(cell);
            if self.compare(cell == Some(owner.other())) {
                return 0;
            }
            if self.compare(cell == Some(owner)) {
                marks = self.add(marks, 1);
            }
        }
        let bonus = if self.compare(marks == path.len() as i64 - 1) { critical } else { 1 };
        self.add(marks, bonus)
    }

    /// Builds `sumOppsArray`, then finds its first maximum.
    fn select(&mut self, arrays: &Arrays) -> Option<Square> {
        let sums = Grid::from_fn(arrays.defensive.size(), |Square { row, col }| {
            let (defensive, offensive) =
                (self.access(arrays.defensive.0[row][col]), self.access(arrays.offensive.0[row][col]));
            let sum = self.add(defensive, offensive);
            self.access(sum)
        });
        let (mut best, mut maximum) = (None, 0);
        for (square, sum) in sums.cells() {
            let sum = self.access(sum);
            if self.compare(sum > maximum) {
                (best, maximum) = (Some(square), sum);
            }
        }
        best
    }

    /// Appends to one buffer, as a `StringBuilder` does.
    fn convert_to_string(&mut self, position: &Position) -> Vec<u8> {
        let mut state = Vec::new();
        for &cell in position.board.cells() {
            let letter = self.access(cell).map_or('*', Mark::letter);
            state.extend([letter as u8, b' '].map(|byte| self.access(byte)));
        }
        state.extend([b'@', b' ', position.mover.letter() as u8].map(|byte| self.access(byte)));
        state
    }

    /// `String.equals`: the lengths, then the characters up to the first difference.
    fn same_text(&mut self, left: &[u8], right: &[u8]) -> bool {
        self.compare(left.len() == right.len())
            && left.iter().zip(right).all(|(left, right)| {
                let same = self.access(left) == self.access(right);
                self.compare(same)
            })
    }
}
