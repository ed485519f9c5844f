//! The ids of this assignment's parts.

pub use crate::evidence::BUILD;

pub const PATHS: &str = "paths";
pub const ARRAYS: &str = "arrays";
pub const MOVES: &str = "moves";
pub const GAME: &str = "game";
pub const STATE: &str = "state";
pub const MEMORY: &str = "memory";
pub const NEW_GAME: &str = "new-game";

pub const PART_TWO: [&str; 4] = [PATHS, ARRAYS, MOVES, GAME];
pub const PART_THREE: [&str; 3] = [STATE, MEMORY, NEW_GAME];
/// The parts that are tested by setting the class's fields from outside.
pub const STAGED: [&str; 4] = [ARRAYS, MOVES, STATE, MEMORY];
