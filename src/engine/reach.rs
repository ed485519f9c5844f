//! How large a search the engine takes on.

use super::Horizon;
use crate::game::{Goal, Position, SmallBoard};
use crate::text::grouped;

/// To the end of the game. Where a line loses, threats and the pairing bound give the solver no short cuts.
const MOST_BLANKS: u32 = 16;
const MOST_BLANKS_WHERE_LINES_LOSE: u32 = 13;
/// To a depth.
const MOST_NODES: u64 = 5_000_000;

/// The size that the tree would have if no game ended early.
pub fn most_nodes(blanks: u32, horizon: Option<&Horizon>) -> u64 {
    let plies = horizon.map_or(blanks, |horizon| horizon.depth.min(blanks));
    (blanks - plies + 1..=blanks).fold(1, |below: u64, moves| below.saturating_mul(moves.into()).saturating_add(1))
}

/// The board in the form that a search takes, or why it cannot be searched.
pub fn solvable(position: &Position, horizon: Option<&Horizon>) -> Result<SmallBoard, String> {
    let board = position.searchable()?;
    let (shape, blanks) = (board.shape(), board.legal_moves().count_ones());
    let most_blanks = if shape.rule.goal == Goal::Make { MOST_BLANKS } else { MOST_BLANKS_WHERE_LINES_LOSE };
    let size = format!("this {shape} board is too large to solve: it has {blanks} blanks");
    match (horizon, most_nodes(blanks, horizon)) {
        (None, _) if blanks > most_blanks => {
            Err(format!("{size}, and the limit is {most_blanks} without `search.depth`"))
        }
        (Some(Horizon { depth, .. }), nodes) if nodes > MOST_NODES => Err(format!(
            "{size}, which give up to {} nodes to depth {depth}, and the limit is {}",
            grouped(nodes),
            grouped(MOST_NODES)
        )),
        _ => Ok(board),
    }
}
