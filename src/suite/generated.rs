//! Hidden cases made from a seed, so that a program which knows the public boards by heart gains nothing.

use fastrand::Rng;

use super::script::Entry;
use super::{Case, Draft, Handout};
use crate::game::{Position, Square};

pub fn cases(handout: &dyn Handout, count: usize, seed: u32) -> Vec<Case> {
    let mut rng = Rng::with_seed(seed.into());
    let one = |number: usize| {
        let Draft { position, scripted } = handout.draw_case(number, &mut rng);
        let mut free: Vec<Square> = position.board.blanks().collect();
        let script = (0..scripted).map(|_| Entry::from(free.swap_remove(below(free.len(), &mut rng)))).collect();
        Case { hidden: seed != 0, ..Case::unlisted(&format!("generated/{seed}-{number}"), position, script) }
    };
    (1..=count).map(one).collect()
}

/// An open position after so many random moves.
pub fn random_position(size: usize, moves: usize, rng: &mut Rng) -> Position {
    let mut position = Position::start(size);
    while position.board.marks() < moves {
        let legal = position.legal_moves();
        position = position.play(legal[below(legal.len(), rng)]);
        if position.board.is_finished() {
            position = Position::start(size);
        }
    }
    position
}

/// Drawn as 32 bits, so that a seed gives the same cases on every machine.
pub fn below(bound: usize, rng: &mut Rng) -> usize {
    rng.u32(..bound as u32) as usize
}
