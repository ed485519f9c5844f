//! The size of an alpha-beta tree. The search itself has no table; this count has one, because equal positions under
//! equal windows have equal subtrees.

use rustc_hash::FxHashMap;

use super::CountStart;
use crate::engine::Order;
use crate::engine::solver::Solver;
use crate::engine::window::{Window, better};
use crate::game::Mark;

/// Smaller subtrees are searched faster than they are looked up.
const FEWEST_BLANKS_STORED: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Searched {
    /// For X.
    pub value: i32,
    pub nodes: u64,
}

/// The whole search, from an unbounded window.
pub fn alpha_beta(start: &CountStart, order: Order) -> Searched {
    Counter { start, order, frontier: None, subtrees: FxHashMap::default() }.run()
}

/// The nodes at most `depth` moves from the root.
pub(super) fn nodes_to(start: &CountStart, order: Order, depth: Option<u32>) -> u64 {
    let blanks = depth.and_then(|depth| start.board.blanks().count_ones().checked_sub(depth));
    let frontier = blanks.map(|blanks| Frontier { blanks, solver: Solver::new() });
    Counter { start, order, frontier, subtrees: FxHashMap::default() }.run().nodes
}

/// Where a count to a depth stops. An exact value cuts just the moves that the search's bound would.
struct Frontier {
    blanks: u32,
    solver: Solver,
}

struct Counter<'a> {
    start: &'a CountStart,
    order: Order,
    frontier: Option<Frontier>,
    subtrees: FxHashMap<u64, Searched>,
}

impl Counter<'_> {
    fn run(mut self) -> Searched {
        let CountStart { board, mover, .. } = *self.start;
        match board.winner() {
            Some(winner) => Searched { value: winner.sign().into(), nodes: 1 },
            None => {
                let (mine, theirs) = (board.bits(mover) as u16, board.bits(mover.other()) as u16);
                self.search(mine, theirs, board.blanks() as u16, mover, Window::UNBOUNDED)
            }
        }
    }

    /// Nobody has won yet.
    fn search(&mut self, mine: u16, theirs: u16, blanks: u16, mover: Mark, mut window: Window) -> Searched {
        let left = blanks.count_ones();
        if let Some(frontier) = self.frontier.as_mut().filter(|frontier| frontier.blanks == left) {
            let (x, o) = if mover == Mark::X { (mine, theirs) } else { (theirs, mine) };
            return Searched {
                value: frontier.solver.value(self.start.board.holding(x.into(), o.into()), mover).into(),
                nodes: 1,
            };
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
            u16::from_le_bytes([window.alpha, window.beta].map(|end| end.clamp(-2, 2) as u8)),
        ];
        let key =
            (left >= FEWEST_BLANKS_STORED).then(|| parts.into_iter().fold(0, |key, part| key << 16 | u64::from(part)));
        if let Some(&known) = key.and_then(|key| self.subtrees.get(&key)) {
            return known;
        }
        let (mut best, mut nodes) = (None, 1);
        for index in self.order.moves::<u16, 16>(&self.start.lines, mine, theirs, blanks) {
            let square = 1 << index;
            let child = match wins & square {
                0 => self.search(theirs, mine | square, blanks ^ square, mover.other(), window),
                _ => Searched { value: self.start.board.favoured_by_line_of(mover).sign().into(), nodes: 1 },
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
