//! Rectangular boards, for the bonus question's 4x3.

/// A board's rows and columns, and how many marks in a line win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    rows: usize,
    cols: usize,
    run: usize,
}

impl Shape {
    /// A player's marks must fit in a `u16`.
    pub const MOST_SQUARES: usize = 16;

    pub fn new(rows: usize, cols: usize, run: usize) -> Result<Self, String> {
        let (most, longest) = (Self::MOST_SQUARES, rows.max(cols));
        if rows == 0 || cols == 0 {
            Err(format!("a {rows}x{cols} board has no squares"))
        } else if rows.saturating_mul(cols) > most {
            Err(format!("a {rows}x{cols} board is past the limit of {most} squares"))
        } else if !(1..=longest).contains(&run) {
            Err(format!("the run is {run}, and on a {rows}x{cols} board it must be from 1 to {longest}"))
        } else {
            Ok(Self { rows, cols, run })
        }
    }

    /// Every square, as a bit set in row-major order.
    pub(super) fn squares(self) -> u16 {
        u16::MAX >> (Self::MOST_SQUARES - self.rows * self.cols)
    }

    /// The winning paths, each as a bit set.
    pub(super) fn lines(self) -> Vec<u16> {
        let bit = |row: usize, col: usize| (row < self.rows && col < self.cols).then(|| 1 << (row * self.cols + col));
        let mut lines = Vec::new();
        for start in 0..self.rows * self.cols {
            let (row, col) = (start / self.cols, start % self.cols);
            for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let square = |step: usize| bit(row + down * step, col.checked_add_signed(across * step as isize)?);
                lines.extend((0..self.run).map(square).sum::<Option<u16>>());
            }
        }
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}

/// `4x3, 3 in a row`.
impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}, {} in a row", self.rows, self.cols, self.run)
    }
}
