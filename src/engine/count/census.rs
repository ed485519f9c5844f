//! The minimax tree, counted by its positions.
//!
//! If nobody has won in a position, nobody had won on the way to it, so its new marks can have come in any order. One
//! with `a` new marks of one player and `b` of the other stands in the tree `a! b!` times, and has a child for each
//! blank. So it is enough to count such positions at each depth, which needs no search and no table of positions.

use crate::game::{Mark, SmallBoard};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// Distinct positions that can arise, finished ones included.
    pub positions: u64,
    /// The leaves of the tree.
    pub games: u64,
    nodes_by_depth: Vec<u64>,
}

/// What a set of new marks means for the player who holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holding {
    Open,
    /// A win that one last mark can have made.
    JustWon,
    /// The game would have ended sooner.
    WonEarlier,
}

impl Census {
    /// For a position that can be solved.
    pub fn of(board: SmallBoard, mover: Mark) -> Self {
        if board.winner().is_some() {
            return Self { positions: 1, games: 1, nodes_by_depth: vec![1] };
        }
        let blanks = board.blanks().count_ones() as usize;
        let (open, won) = positions_by_depth(board, mover);
        let factorial = |n: usize| (1..=n as u64).product::<u64>();
        let mut census = Self { positions: open.iter().chain(&won).sum(), games: 0, nodes_by_depth: vec![1] };
        for (depth, positions) in open.iter().enumerate().take(blanks) {
            let parents = positions * factorial(depth.div_ceil(2)) * factorial(depth / 2);
            census.games += census.nodes_by_depth[depth] - parents;
            census.nodes_by_depth.push(parents * (blanks - depth) as u64);
        }
        census.games += census.nodes_by_depth[blanks];
        census
    }

    pub fn nodes(&self) -> u64 {
        self.nodes_by_depth.iter().sum()
    }

    /// The nodes at most `depth` moves from the root.
    pub fn nodes_to(&self, depth: u32) -> u64 {
        self.nodes_by_depth.iter().take((depth as usize).saturating_add(1)).sum()
    }
}

/// How many positions without a winner, and how many with one, lie at each depth.
fn positions_by_depth(board: SmallBoard, mover: Mark) -> (Vec<u64>, Vec<u64>) {
    let blanks = board.blanks().count_ones() as usize;
    let (first, second) = (holdings(board, mover), holdings(board, mover.other()));
    let (mut open, mut won) = (vec![0; blanks + 1], vec![0; blanks + 1]);
    for depth in 0..=blanks {
        let (last, waiting) = if depth % 2 == 1 { (&first, &second) } else { (&second, &first) };
        let everything = last.len() - 1;
        let unwon = |set: &usize| set.count_ones() as usize == depth / 2 && waiting[*set] == Holding::Open;
        for set in (0..=everything).filter(unwon) {
            let mut tally = [0; 3];
            each_subset(everything & !set, depth.div_ceil(2), 0, &mut |marks| tally[last[marks] as usize] += 1);
            open[depth] += tally[Holding::Open as usize];
            won[depth] += tally[Holding::JustWon as usize];
        }
    }
    (open, won)
}

/// The meaning of each set of new marks. Bit `i` of a set is the start's `i`th blank, so that late positions are cheap.
fn holdings(board: SmallBoard, player: Mark) -> Vec<Holding> {
    let mut marks = vec![board.bits(player)];
    for index in SmallBoard::indices(board.blanks()) {
        marks.extend(marks.iter().map(|held| held | 1 << index).collect::<Vec<_>>());
    }
    let wins: Vec<bool> = marks.into_iter().map(|held| board.lines().iter().any(|line| line & !held == 0)).collect();
    let holding = |set: usize| match wins[set] {
        false => Holding::Open,
        true if SmallBoard::indices(set as u64).any(|last| !wins[set ^ 1 << last]) => Holding::JustWon,
        true => Holding::WonEarlier,
    };
    (0..wins.len()).map(holding).collect()
}

/// Visits `chosen` joined with each subset of `pool` that has `wanted` members.
fn each_subset(mut pool: usize, wanted: usize, chosen: usize, visit: &mut impl FnMut(usize)) {
    if wanted == 0 {
        return visit(chosen);
    }
    for _ in wanted..=pool.count_ones() as usize {
        let lowest = pool & pool.wrapping_neg();
        pool ^= lowest;
        if wanted == 1 { visit(chosen | lowest) } else { each_subset(pool, wanted - 1, chosen | lowest, visit) }
    }
}
