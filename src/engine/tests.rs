//! The engine under changed rules, against a plain walker that shares none of its code.

use proptest::prelude::*;

use super::count::tree_nodes;
use super::solver::solve;
use super::tree::{TreeOptions, Walker};
use super::{Horizon, Order};
use crate::game::{Board, Goal, LineRule, Mark, Position, Shape, SmallBoard};

#[derive(Clone, Debug)]
struct PlainGame {
    /// 1 for X, -1 for O.
    grid: Vec<Vec<i32>>,
    mover: i32,
    run: usize,
    avoids: bool,
    depth: Option<u32>,
    worths: Vec<i32>,
}

const WON: i32 = 1 << 28;

impl PlainGame {
    fn lines(&self) -> Vec<Vec<i32>> {
        let mut lines = Vec::new();
        for (row, col) in
            (0..self.grid.len() as i32).flat_map(|row| (0..self.grid[0].len() as i32).map(move |col| (row, col)))
        {
            for (down, across) in [(0, 1), (1, 0), (1, 1), (-1, 1)] {
                let cell = |step: i32| {
                    self.grid.get((row + down * step) as usize)?.get((col + across * step) as usize).copied()
                };
                lines.extend((0..self.run as i32).map(cell).collect::<Option<Vec<_>>>());
            }
        }
        lines
    }

    fn has_line(&self, side: i32) -> bool {
        self.lines().iter().any(|line| line.iter().all(|&cell| cell == side))
    }

    fn children(&self) -> Vec<([usize; 2], Self)> {
        let is_open = self.depth != Some(0) && !self.has_line(1) && !self.has_line(-1);
        let squares = (0..self.grid.len()).flat_map(|row| (0..self.grid[0].len()).map(move |col| [row, col]));
        let play = |[row, col]: [usize; 2]| {
            let mut next = Self { mover: -self.mover, depth: self.depth.map(|depth| depth - 1), ..self.clone() };
            next.grid[row][col] = self.mover;
            ([row, col], next)
        };
        squares.filter(|&[row, col]| is_open && self.grid[row][col] == 0).map(play).collect()
    }

    /// The value for X, and the size of the tree.
    fn search(&self) -> (i32, u64) {
        let below: Vec<_> = self.children().iter().map(|(_, child)| child.search()).collect();
        let worth = |side: i32| -> i32 {
            let open = self.lines().into_iter().filter(|line| !line.contains(&-side));
            open.map(|line| self.worths[line.iter().filter(|&&cell| cell == side).count()]).sum()
        };
        let value = match [1, -1].into_iter().find(|&side| self.has_line(side)) {
            Some(side) => side * if self.avoids { -WON } else { WON },
            None => below
                .iter()
                .map(|&(value, _)| value * self.mover)
                .max()
                .map_or_else(|| worth(1) - worth(-1), |best| best * self.mover),
        };
        (value, 1 + below.iter().map(|&(_, nodes)| nodes).sum::<u64>())
    }

    fn position(&self) -> Position {
        let rule = LineRule { run: Some(self.run), goal: if self.avoids { Goal::Avoid } else { Goal::Make } };
        let mark = |cell: &i32| Mark::BOTH.into_iter().find(|mark| i32::from(mark.sign()) == *cell);
        let shape = Shape::of(self.grid.len(), self.grid[0].len()).unwrap().under(rule);
        Position::new(
            Board::of(shape, self.grid.iter().flatten().map(mark).collect()).unwrap(),
            mark(&self.mover).unwrap(),
        )
    }
}

/// Marks go where they complete no line, until few enough blanks are left for a plain search.
fn games() -> impl Strategy<Value = PlainGame> {
    let rules = (
        1..=8usize,
        2..=8usize,
        2..=8usize,
        any::<bool>(),
        prop::option::of(1..=2u32),
        prop::collection::vec(-9..40, 8),
        any::<u64>(),
    );
    rules.prop_filter_map("no open position is late enough", |(rows, cols, run, avoids, depth, worths, seed)| {
        let run = run.min(rows.max(cols));
        let mut game = PlainGame {
            grid: vec![vec![0; cols]; rows],
            mover: 1,
            run,
            avoids,
            depth: None,
            worths: worths[..run].to_vec(),
        };
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..(rows * cols).saturating_sub(rng.usize(1..if depth.is_some() { 14 } else { 7 })) {
            let (row, col) = (0..60).map(|_| (rng.usize(..rows), rng.usize(..cols))).find(|&(row, col)| {
                let mut next = game.clone();
                std::mem::replace(&mut next.grid[row][col], game.mover) == 0 && !next.has_line(game.mover)
            })?;
            (game.grid[row][col], game.mover) = (game.mover, -game.mover);
        }
        Some(PlainGame { depth, ..game })
    })
}

proptest! {
    #![proptest_config(crate::seeded(150))]
    #[test]
    fn values_moves_and_sizes_agree_under_any_rules(game in games()) {
        let (position, (value, nodes)) = (game.position(), game.search());
        let (board, horizon) = (SmallBoard::of(&position.board).unwrap(), game.depth.map(|depth| Horizon { depth, worths: game.worths.clone() }));
        let win = horizon.as_ref().map_or(1, |horizon| horizon.win(board));
        let solution = horizon.as_ref().map_or_else(|| solve(&position).unwrap(), |horizon| horizon.solve(board, position.mover));
        let best: Vec<_> = game.children().into_iter().filter(|(_, child)| child.search().0 == value).map(|(square, _)| square.into()).collect();
        prop_assert_eq!((solution.value, solution.optimal), (value.clamp(-win, win), best));
        prop_assert!(value.abs() == WON || value.abs() < win);

        let options = TreeOptions { horizon: horizon.as_ref(), ..TreeOptions::default() };
        prop_assert_eq!(tree_nodes(board, position.mover, &options), nodes);
        for order in Order::ALL {
            let mut walker = Walker::literal(Some(order), options.horizon);
            let (mut waiting, mut walked) = (vec![walker.root(board, position.mover)], 0);
            prop_assert_eq!(waiting[0].value, solution.value);
            while let Some(node) = waiting.pop() {
                walked += 1;
                waiting.extend(walker.branches(&node).children);
            }
            prop_assert_eq!(tree_nodes(board, position.mover, &TreeOptions { pruning: Some(order), ..options }), walked);
        }
    }
}
