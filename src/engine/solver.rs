//! Exact values of 3x3 and 4x4 positions, tuned for speed. [`super::tree`] holds the literal search that checks it.
//!
//! A value takes two yes-or-no questions: can the mover force a win, and can the opponent? Most are settled without a
//! search, by threats or by the Erdős–Selfridge bound, which says when a player can be kept from every path.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Order;
use crate::game::{Mark, Position, SmallBoard, Square};

/// The table starts again at this size, so memory stays flat however many positions are asked for.
const MOST_ENTRIES: usize = 100_000;

/// The potential of a path that needs no more marks. Each missing mark halves it.
const WHOLE: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Solution {
    /// For X.
    pub value: i8,
    /// Every move that keeps the value, in row-major order.
    pub optimal: Vec<Square>,
}

/// None for a board larger than 4x4.
pub fn solve(position: &Position) -> Option<Solution> {
    let (board, mut solver) = (SmallBoard::of(&position.board)?, Solver::new());
    Some(Solution { value: solver.value(board, position.mover), optimal: solver.optimal(board, position.mover) })
}

#[derive(Debug, Default)]
pub struct Solver {
    answers: FxHashMap<Siege, bool>,
}

/// The question whether an attacker can force a win. The attacker's marks stand as `board.x`, whichever letter they
/// have, so that both players share the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Siege {
    board: SmallBoard,
    mover: Mark,
}

/// What the paths still open to one player offer.
#[derive(Default)]
struct Prospects {
    /// The squares that would win at once.
    wins: u16,
    potential: u32,
}

impl Prospects {
    fn of(board: SmallBoard, player: Mark) -> Self {
        let mut found = Self::default();
        for line in board.lines().iter().filter(|&line| line & board.bits(player.other()) == 0) {
            let missing = line & !board.bits(player);
            found.potential += WHOLE >> missing.count_ones();
            found.wins |= if missing.is_power_of_two() { missing } else { 0 };
        }
        found
    }
}

impl Solver {
    pub fn new() -> Self {
        Self::default()
    }

    /// The value for X under best play. The board need not be reachable.
    pub fn value(&mut self, board: SmallBoard, mover: Mark) -> i8 {
        if let Some(winner) = board.winner() {
            return winner.sign();
        }
        let exchanged = SmallBoard { x: board.o, o: board.x, ..board };
        if self.succeeds(Siege { board, mover }) {
            1
        } else {
            -i8::from(self.succeeds(Siege { board: exchanged, mover: mover.other() }))
        }
    }

    /// Every move that keeps the value, in row-major order; none once the game is finished.
    pub fn optimal(&mut self, board: SmallBoard, mover: Mark) -> Vec<Square> {
        let value = self.value(board, mover);
        SmallBoard::indices(board.legal_moves())
            .filter(|&index| self.value(board.with(index, mover), mover.other()) == value)
            .map(|index| Square::from_index(index.into(), board.size.into()))
            .collect()
    }

    /// Nobody has won yet.
    fn succeeds(&mut self, siege: Siege) -> bool {
        let Siege { board, mover } = siege;
        let (attack, attacking) = (Prospects::of(board, Mark::X), mover == Mark::X);
        // A defender who moves next can block every path of a total potential below 1. A move at most doubles it.
        if attack.potential < if attacking { WHOLE / 2 } else { WHOLE } {
            return false;
        }
        let defence = Prospects::of(board, Mark::O);
        let (wins, threats) = if attacking { (attack.wins, defence.wins) } else { (defence.wins, attack.wins) };
        if wins != 0 {
            return attacking;
        }
        let after = |index: u8| Siege { board: board.with(index, mover), mover: mover.other() };
        match threats.count_ones() {
            0 => {}
            1 => return self.succeeds(after(threats.trailing_zeros() as u8)),
            _ => return !attacking,
        }
        if let Some(&answer) = self.answers.get(&siege) {
            return answer;
        }
        let mut moves = Order::Threats.moves_on(board, mover);
        let answer = moves.any(|index| self.succeeds(after(index)) == attacking) == attacking;
        if self.answers.len() >= MOST_ENTRIES {
            self.answers.clear();
        }
        self.answers.insert(siege, answer);
        answer
    }
}
