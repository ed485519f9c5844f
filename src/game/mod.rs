//! The nouns of tic-tac-toe. Nothing here chooses a move.

mod arrays;
mod board;
pub mod board_file;
mod mark;
mod path;
mod position;
mod shape;
mod small_board;
mod square;
mod symmetry;

pub use arrays::{Arrays, Grid};
pub use board::Board;
pub use mark::Mark;
pub use path::Path;
pub use position::Position;
pub use shape::{Goal, Line, LineRule, Shape};
pub use small_board::SmallBoard;
pub use square::Square;
pub use symmetry::Symmetry;
