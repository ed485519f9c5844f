use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Goal, Line, LineRule, Mark, Path, Shape, Square};

/// A grid of marks. It need not be reachable in play: the first handout's own example is not. Two boards with the same
/// marks are equal under any rule, since a board that is read from text has none.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Board {
    shape: Shape,
    cells: Vec<Option<Mark>>,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Board {}

impl Ord for Board {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Board {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl std::hash::Hash for Board {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl Board {
    /// Of a square board.
    pub const SIZES: std::ops::RangeInclusive<usize> = 3..=26;

    fn identity(&self) -> (usize, &[Option<Mark>]) {
        (self.shape.cols, &self.cells)
    }

    pub fn empty(size: usize) -> Self {
        Self::blank(Shape::square(size))
    }

    pub fn blank(shape: Shape) -> Self {
        Self { shape, cells: vec![None; shape.area()] }
    }

    /// A board from its cells in row-major order, if there are as many as the shape has.
    pub fn of(shape: Shape, cells: Vec<Option<Mark>>) -> Option<Self> {
        (cells.len() == shape.area()).then_some(Self { shape, cells })
    }

    /// The same, if they make a square of an allowed size.
    pub fn from_cells(cells: Vec<Option<Mark>>) -> Option<Self> {
        let size = Some(cells.len().isqrt()).filter(|size| Self::SIZES.contains(size))?;
        Self::of(Shape::square(size), cells)
    }

    pub fn under(self, rule: LineRule) -> Self {
        Self { shape: self.shape.under(rule), ..self }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether it is square, and of a size that the handouts' own files can give.
    pub fn is_square(&self) -> bool {
        self.shape.rows == self.shape.cols && Self::SIZES.contains(&self.shape.rows)
    }

    /// For the opps heuristic, whose paths are whole rows, columns and diagonals.
    pub fn check_square(&self) -> Result<(), String> {
        let is_square = self.shape.rows == self.shape.cols && Self::SIZES.contains(&self.shape.rows);
        is_square
            .then_some(())
            .ok_or_else(|| format!("the board is {}, and opps needs a square board of size 3 to 26", self.shape))
    }

    /// The side of a square board.
    pub fn size(&self) -> usize {
        self.shape.rows
    }

    pub fn cells(&self) -> &[Option<Mark>] {
        &self.cells
    }

    pub fn contains(&self, square: Square) -> bool {
        self.shape.contains(square)
    }

    /// The mark on a square; none for a blank or a square off the board.
    pub fn at(&self, square: Square) -> Option<Mark> {
        self.contains(square).then(|| self.cells[self.shape.index_of(square)]).flatten()
    }

    pub fn is_free(&self, square: Square) -> bool {
        self.contains(square) && self.at(square).is_none()
    }

    /// This board with one square rewritten. A square off the board changes nothing.
    pub fn with(&self, square: Square, cell: impl Into<Option<Mark>>) -> Self {
        let mut changed = self.clone();
        if self.contains(square) {
            changed.cells[self.shape.index_of(square)] = cell.into();
        }
        changed
    }

    /// Every square, in row-major order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let shape = self.shape;
        (0..shape.area()).map(move |index| shape.square_at(index))
    }

    pub fn blanks(&self) -> impl Iterator<Item = Square> + '_ {
        self.squares().filter(|&square| self.at(square).is_none())
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.cells.iter().filter(|&&cell| cell == Some(mark)).count()
    }

    pub fn marks(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    pub fn cells_of(&self, path: Path) -> Vec<Option<Mark>> {
        path.squares(self.size()).map(|square| self.at(square)).collect()
    }

    /// The lines that a player has completed.
    pub fn lines_of(&self, mark: Mark) -> impl Iterator<Item = Line> + '_ {
        self.shape.lines().filter(move |line| line.squares().all(|square| self.at(square) == Some(mark)))
    }

    pub fn has_won(&self, mark: Mark) -> bool {
        self.lines_of(if self.shape.rule.goal == Goal::Make { mark } else { mark.other() }).next().is_some()
    }

    pub fn winner(&self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.has_won(mark))
    }

    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    pub fn is_finished(&self) -> bool {
        self.is_full() || self.winner().is_some()
    }

    /// The same board with X and O exchanged.
    pub fn swapped(&self) -> Self {
        Self { shape: self.shape, cells: self.cells.iter().map(|cell| cell.map(Mark::other)).collect() }
    }

    /// The squares on which two boards differ.
    pub fn changes(&self, other: &Self) -> Vec<Square> {
        self.squares().filter(|&square| self.at(square) != other.at(square)).collect()
    }

    /// Whether this board has every mark of `earlier`, and perhaps more.
    pub fn extends(&self, earlier: &Self) -> bool {
        self.shape.sides() == earlier.shape.sides()
            && self.cells.iter().zip(&earlier.cells).all(|(now, was)| was.is_none() || now == was)
    }

    /// One string for each row, with `between` between its cells.
    pub fn rows(&self, blank: char, between: &str) -> Vec<String> {
        let glyph = |cell: &Option<Mark>| cell.map_or(blank, Mark::letter).to_string();
        self.cells.chunks(self.shape.cols).map(|row| row.iter().map(glyph).collect::<Vec<_>>().join(between)).collect()
    }
}

/// The one-line form, such as `XO-/-X-/--O`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One row alone would read as the cells of a square.
        write!(f, "{}{}", self.rows('-', "").join("/"), if self.shape.rows == 1 { "/" } else { "" })
    }
}

impl std::str::FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cell = |c: char| Mark::from_letter(c).map(Some).or("-*._".contains(c).then_some(None));
        let cells = text.chars().filter(|&c| c != '/').map(cell).collect::<Option<Vec<_>>>();
        let rows: Vec<usize> = text.split_terminator('/').map(str::len).collect();
        let shape = Shape::of(rows.len(), rows.first().copied().unwrap_or(0)).ok();
        let board = match cells.filter(|_| rows.iter().all(|&length| length == rows[0])) {
            Some(cells) if !text.contains('/') || rows.len() == rows[0] && shape.is_none() => Self::from_cells(cells),
            cells => shape.zip(cells).and_then(|(shape, cells)| Self::of(shape, cells)),
        };
        board.ok_or_else(|| "expected a board such as `XO-/-X-/--O`".to_owned())
    }
}

impl TryFrom<String> for Board {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Board> for String {
    fn from(board: Board) -> Self {
        board.to_string()
    }
}
