//! The size of an alpha-beta tree. The search itself has no table; this count has one, because equal positions under
//! equal windows have equal subtrees.

use rustc_hash::FxHashMap;

use super::CountStart;
use crate::engine::Order;
use crate::engine::solver::Solver;
use crate::engine::window::{Window, better};
use crate::game::{Mark, SmallBoard};

/// Smaller subtrees are searched faster than they are looked up.
const FEWEST_BLANKS_STORED: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Searched {
    /// For X.
    pub value: i8,
    pub nodes: u64,
}

/// The whole search, from an unbounded window.
pub fn alpha_beta(start: &CountStart, order: Order) -> Searched {
    Counter { start, order, horizon: None, subtrees: FxHashMap::default() }.run()
}

/// The nodes at most `depth` moves from the root.
pub(super) fn nodes_to(board: SmallBoard, mover: Mark, order: Order, depth: Option<u32>) -> u64 {
    let blanks = depth.and_then(|depth| board.blanks().count_ones().checked_sub(depth));
    let horizon = blanks.map(|blanks| Horizon { blanks, size: board.size, solver: Solver::new() });
    Counter { start: &CountStart::of(board, mover), order, horizon, subtrees: FxHashMap::default() }.run().nodes
}

/// Where a count to a depth stops. An exact value cuts just the moves that the search's bound would.
struct Horizon {
    blanks: u32,
    size: u8,
    solver: Solver,
}

struct Counter<'a> {
    start: &'a CountStart,
    order: Order,
    horizon: Option<Horizon>,
    subtrees: FxHashMap<u64, Searched>,
}

impl Counter<'_> {
    fn run(mut self) -> Searched {
        let CountStart { blanks, mover, .. } = *self.start;
        match self.start.winner() {
            Some(winner) => Searched { value: winner.sign(), nodes: 1 },
            None => {
                let (mine, theirs) = (self.start.marks(mover), self.start.marks(mover.other()));
                self.search(mine, theirs, blanks, mover, Window::UNBOUNDED)
            }
        }
    }

    /// Nobody has won yet.
    fn search(&mut self, mine: u16, theirs: u16, blanks: u16, mover: Mark, mut window: Window) -> Searched {
        let left = blanks.count_ones();
        if let Some(horizon) = self.horizon.as_mut().filter(|horizon| horizon.blanks == left) {
            let (x, o) = if mover == Mark::X { (mine, theirs) } else { (theirs, mine) };
            return Searched { value: horizon.solver.value(SmallBoard { size: horizon.size, x, o }, mover), nodes: 1 };
        }
        let (mut my_paths, mut their_paths, mut wins) = (0, 0, 0);
        for &line in &self.start.lines {
            let missing = line & !mine;
            my_paths |= if line & theirs == 0 { line } else { 0 };
            their_paths |= if line & mine == 0 { line } else { 0 };
            wins |= if missing & missing.wrapping_sub(1) == 0 { missing } else { 0 };
        }
        // A mark on no open path only fills its square, so positions that differ in such marks share an entry.
        let parts = [
            mine & my_paths,
            theirs & their_paths,
            blanks,
            u16::from_le_bytes([window.alpha as u8, window.beta as u8]),
        ];
        let key =
            (left >= FEWEST_BLANKS_STORED).then(|| parts.into_iter().fold(0, |key, part| key << 16 | u64::from(part)));
        if let Some(&known) = key.and_then(|key| self.subtrees.get(&key)) {
            return known;
        }
        let (mut best, mut nodes) = (None, 1);
        for index in self.order.moves(&self.start.lines, mine, theirs, blanks) {
            let square = 1 << index;
            let child = match wins & square {
                0 => self.search(theirs, mine | square, blanks ^ square, mover.other(), window),
                _ => Searched { value: mover.sign(), nodes: 1 },
            };
            nodes += child.nodes;
            best = Some(better(mover, best, child.value));
            window = window.narrowed(mover, child.value);
            if window.is_closed() {
                break;
            }
        }
        let searched = Searched { value: best.unwrap_or(0), nodes };
        self.subtrees.extend(key.map(|key| (key, searched)));
        searched
    }
}
