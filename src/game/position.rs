use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Board, LineRule, Mark, Shape, SmallBoard, Square};

/// A board and the player to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "PositionAsStored", into = "PositionAsStored")]
pub struct Position {
    pub board: Board,
    pub mover: Mark,
}

#[derive(Serialize, Deserialize)]
struct PositionAsStored {
    board: Board,
    mover: Mark,
    #[serde(default, skip_serializing_if = "LineRule::is_usual")]
    game: LineRule,
}

impl From<PositionAsStored> for Position {
    fn from(stored: PositionAsStored) -> Self {
        Self::new(stored.board.under(stored.game), stored.mover)
    }
}

impl From<Position> for PositionAsStored {
    fn from(Position { board, mover }: Position) -> Self {
        Self { game: board.shape().rule, board, mover }
    }
}

impl Position {
    pub fn new(board: Board, mover: Mark) -> Self {
        Self { board, mover }
    }

    /// The empty board, with X to move.
    pub fn start(size: usize) -> Self {
        Self::new(Board::empty(size), Mark::X)
    }

    pub fn under(self, rule: LineRule) -> Self {
        Self::new(self.board.under(rule), self.mover)
    }

    pub fn shape(&self) -> Shape {
        self.board.shape()
    }

    /// The position after the mover takes a square.
    pub fn play(&self, square: Square) -> Self {
        Self::new(self.board.with(square, self.mover), self.mover.other())
    }

    pub fn has_a_winning_move(&self) -> bool {
        self.winners_after_a_move().any(|winner| winner == self.mover)
    }

    /// The same as having a winning move, except where a line loses.
    pub fn can_complete_a_line(&self) -> bool {
        self.winners_after_a_move().next().is_some()
    }

    fn winners_after_a_move(&self) -> impl Iterator<Item = Mark> {
        self.legal_moves().into_iter().filter_map(|square| self.play(square).board.winner())
    }

    /// The blank squares in row-major order; none once the game is won.
    pub fn legal_moves(&self) -> Vec<Square> {
        if self.board.winner().is_some() { Vec::new() } else { self.board.blanks().collect() }
    }

    /// The board in the form that a search takes, or why its game has no value.
    pub fn searchable(&self) -> Result<SmallBoard, String> {
        let shape = self.shape().check_run()?;
        let too_large = || format!("the board is {shape}, and a search takes at most {} squares", Shape::MOST_SQUARES);
        let board = SmallBoard::of(&self.board).ok_or_else(too_large)?;
        if Mark::BOTH.into_iter().all(|mark| self.board.has_won(mark)) {
            return Err("both X and O have a full line, so the game has no value".to_owned());
        }
        Ok(board)
    }

    /// The same game with the players' letters exchanged.
    pub fn swapped(&self) -> Self {
        Self::new(self.board.swapped(), self.mover.other())
    }
}

/// The one-line form, such as `XO-/-X-/--O X`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.board, self.mover)
    }
}

impl std::str::FromStr for Position {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().rsplit_once(' ') {
            Some((board, "X")) => Ok(Self::new(board.parse()?, Mark::X)),
            Some((board, "O")) => Ok(Self::new(board.parse()?, Mark::O)),
            _ => Err("expected a board and its mover, such as `XO-/-X-/--O X`".to_owned()),
        }
    }
}
