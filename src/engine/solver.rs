//! Exact values of positions, tuned for speed. [`super::tree`] holds the literal search that checks it.
//!
//! A value takes two yes-or-no questions: can the mover force a win, and can the opponent? Most are settled without a
//! search, by threats or by the Erdős–Selfridge bound, which says when a player can be kept from every path.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Order;
use crate::game::{Goal, Mark, Position, SmallBoard, Square};

/// The table starts again at this size, so memory stays flat however many positions are asked for.
const MOST_ENTRIES: usize = 100_000;

/// The potential of a path that needs no more marks. Each missing mark halves it.
const WHOLE: u32 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Solution {
    /// For X.
    pub value: i32,
    /// Every move that keeps the value, in row-major order.
    pub optimal: Vec<Square>,
}

/// None for a board that is too large to solve.
pub fn solve(position: &Position) -> Option<Solution> {
    let (board, mut solver) = (
        SmallBoard::of(&position.board).filter(|board| board.legal_moves().count_ones() <= WHOLE.ilog2())?,
        Solver::new(),
    );
    Some(Solution { value: solver.value(board, position.mover).into(), optimal: solver.optimal(board, position.mover) })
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
    wins: u64,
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
        let exchanged = board.holding(board.o, board.x);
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
            .map(|index| board.square(index))
            .collect()
    }

    /// Nobody has won yet.
    fn succeeds(&mut self, siege: Siege) -> bool {
        let Siege { board, mover } = siege;
        if board.shape().rule.goal == Goal::Avoid {
            return self.outlasts(siege);
        }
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

    /// Where a line loses, the attacker wins by leaving the defender no other move. These searches are bounded by their
    /// blanks, and need all of their table.
    fn outlasts(&mut self, siege: Siege) -> bool {
        let (Siege { board, mover }, attacking) = (siege, siege.mover == Mark::X);
        if Prospects::of(board, Mark::O).potential == 0 {
            return false;
        }
        if let Some(&answer) = self.answers.get(&siege) {
            return answer;
        }
        let mut safe = SmallBoard::indices(board.blanks() & !Prospects::of(board, mover).wins);
        let answer = safe
            .any(|index| self.outlasts(Siege { board: board.with(index, mover), mover: mover.other() }) == attacking)
            == attacking;
        self.answers.insert(siege, answer);
        answer
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::samples::{position, positions, reachable, small, turn, turned};
    use crate::engine::tree::Walker;

    /// Row-major alpha-beta from an unbounded window is exact too, and reaches earlier 4x4 positions.
    fn literally(position: &Position, pruning: Option<Order>) -> Solution {
        let value_of = |position: &Position| Walker::literal(pruning, None).root(small(position), position.mover).value;
        let (value, mut optimal) = (value_of(position), position.legal_moves());
        optimal.retain(|&square| value_of(&position.play(square)) == value);
        Solution { value, optimal }
    }

    #[test]
    fn known_positions_have_their_values() {
        for (text, value, optimal) in [
            ("---/---/--- X", 0, "(0,0) (0,1) (0,2) (1,0) (1,1) (1,2) (2,0) (2,1) (2,2)"),
            ("X--/---/--- O", 0, "(1,1)"),
            ("X--/-O-/--X O", 0, "(0,1) (1,0) (1,2) (2,1)"),
            ("XO-/---/--- X", 1, "(1,0) (1,1) (2,0)"),
            ("XX-/OO-/X-- O", -1, "(1,2)"),
            ("XXX/OO-/--- O", 1, ""),
            ("XOX/XOO/OXX O", 0, ""),
        ] {
            let solution = solve(&position(text)).unwrap();
            assert_eq!((solution.value, Square::list(&solution.optimal).as_str()), (value, optimal), "{text}");
        }
        assert_eq!(solve(&Position::start(4)).map(|found| (found.value, found.optimal.len())), Some((0, 16)));
        assert_eq!(solve(&position("XX--/----/---O/---- O")).map(|found| found.value), Some(0));
        assert_eq!(solve(&Position::start(5)), None);
    }

    #[test]
    fn agrees_with_the_literal_walker_on_every_reachable_3x3_position() {
        let all = reachable(&Position::start(3));
        assert_eq!(all.len(), 5478);
        for position in &all {
            assert_eq!(solve(position), Some(literally(position, None)), "{position}");
        }
    }

    #[test]
    fn one_solver_is_right_on_every_3x3_board_with_either_mover() {
        let mut solver = Solver::new();
        for (x, o) in (0..512).flat_map(|x| (0..512).map(move |o| (x, o))).filter(|(x, o)| x & o == 0) {
            for mover in Mark::BOTH {
                let board = small(&Position::start(3)).holding(x, o);
                assert_eq!(
                    i32::from(solver.value(board, mover)),
                    Walker::literal(None, None).root(board, mover).value,
                    "{board:?} {mover}"
                );
            }
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(1000))]

        #[test]
        fn agrees_with_the_literal_walker_on_late_4x4_positions(position in positions(4, 0..=8)) {
            prop_assert_eq!(solve(&position), Some(literally(&position, None)));
        }

        #[test]
        fn turning_the_board_turns_the_moves(position in positions(4, 0..=16), symmetry in 0..8_u8) {
            let Solution { value, optimal } = solve(&position).unwrap();
            let mut optimal: Vec<Square> = optimal.into_iter().map(|square| turn(square, 4, symmetry)).collect();
            optimal.sort();
            prop_assert_eq!(solve(&turned(&position, symmetry)), Some(Solution { value, optimal }));
        }

        #[test]
        fn exchanging_the_players_negates_the_value(position in positions(4, 9..=16)) {
            let Solution { value, optimal } = solve(&position).unwrap();
            prop_assert_eq!(solve(&position.swapped()), Some(Solution { value: -value, optimal }));
        }

        /// The counter's search shares none of the solver's short cuts.
        #[test]
        fn agrees_with_the_counter_on_early_4x4_positions(position in positions(4, 9..=13)) {
            use crate::engine::count::{CountStart, alpha_beta};
            let searched = alpha_beta(&CountStart::of(small(&position), position.mover).unwrap(), Order::RowMajor);
            prop_assert_eq!(i32::from(Solver::new().value(small(&position), position.mover)), searched.value);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(60))]
        #[test]
        fn agrees_with_literal_alpha_beta_in_the_4x4_middle_game(position in positions(4, 9..=11)) {
            prop_assert_eq!(solve(&position), Some(literally(&position, Some(Order::RowMajor))));
        }
    }
}
