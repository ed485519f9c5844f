//! The ids of this assignment's parts. Each but the first and the last is the name of a function.

pub use crate::evidence::BUILD;

pub const PLAYER: &str = "player";
pub const ACTIONS: &str = "actions";
pub const RESULT: &str = "result";
pub const WINNER: &str = "winner";
pub const TERMINAL: &str = "terminal";
pub const UTILITY: &str = "utility";
pub const MINIMAX: &str = "minimax";
/// For a suite that scores a list in place of the set. The built-in one does not list it.
pub const ACTIONS_SET: &str = "actions-set";

pub const FUNCTIONS: [&str; 7] = [PLAYER, ACTIONS, RESULT, WINNER, TERMINAL, UTILITY, MINIMAX];
pub const JUDGED: [&str; 9] = [BUILD, PLAYER, ACTIONS, RESULT, WINNER, TERMINAL, UTILITY, MINIMAX, ACTIONS_SET];
