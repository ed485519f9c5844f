//! The ids of this assignment's parts.

pub use crate::evidence::BUILD;

pub const PLAY: &str = "play";
pub const INPUT: &str = "input";
pub const TREE: &str = "tree";
pub const ALPHA_BETA: &str = "alpha-beta";
