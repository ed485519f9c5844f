//! The nouns of tic-tac-toe. Nothing here chooses a move.

mod arrays;
mod board;
pub mod board_file;
mod mark;
mod position;
mod small_board;
mod square;

pub use arrays::{Arrays, Grid};
pub use board::{Board, Path};
pub use mark::Mark;
pub use position::Position;
pub use small_board::SmallBoard;
pub use square::Square;
