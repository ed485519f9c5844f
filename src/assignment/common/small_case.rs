//! The small random cases that `audit` offers.

use fastrand::Rng;

use crate::game::Square;
use crate::suite::script::Entry;
use crate::suite::{Case, Draft};

/// Now and then a board is finished, where one move can finish it.
pub fn small_case(number: usize, draft: Draft, rng: &mut Rng) -> Case {
    let Draft { position, scripted } = draft;
    let mut next = position.legal_moves().into_iter().map(|square| position.play(square));
    let position = next.find(|next| number % 7 == 1 && next.board.is_finished()).unwrap_or(position.clone());
    let mut free: Vec<Square> = position.board.blanks().collect();
    rng.shuffle(&mut free);
    Case::unlisted(&number.to_string(), position, free.into_iter().take(scripted).map(Entry::from).collect())
}
