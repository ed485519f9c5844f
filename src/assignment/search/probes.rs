//! The positions on which a program's dialect and its tree's layout are learnt.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;

use super::positions::{best_position, most_blanks, shortest_game, solve};
use crate::drive::{ProbeGame, ProbeGames};
use crate::engine::Horizon;
use crate::engine::count::tree_nodes;
use crate::engine::tree::TreeOptions;
use crate::game::{Board, Mark, Position, Shape, SmallBoard, Square};

/// In nodes, if no game ended early: a tree to try every layout on, one to learn a dialect by, and one to prune.
const SMALL_TREE: u64 = 330;
const QUICK_TREE: u64 = 2000;
const LARGE_TREE: u64 = 14_000;
/// In plies: two moves of the human's.
const LONG_ENOUGH: u32 = 4;
/// Where lines are short, the mover can win at once in nearly every late position.
const MOST_DRAWS: usize = 100;

pub struct SearchProbes {
    /// None for the handout's boards and rules.
    pub games: Option<ProbeGames>,
    /// Small enough to try every layout on, with all three outcomes and no symmetry.
    pub small: Position,
    /// Where a program that prunes is asked to show a cut.
    pub prunable: Position,
}

impl SearchProbes {
    /// On `prunable`, every move order gives a cut, even to strict comparisons.
    pub fn of_the_handout() -> Self {
        let [small, prunable] =
            ["XO-/-O-/--X X", "X--/--O/--- X"].map(|text| text.parse().unwrap_or_else(|_| Position::start(3)));
        Self { games: None, small, prunable }
    }
}

/// Finds probes for a changed game. They depend on its rules and shapes alone, so that a tape still serves when cases change.
pub struct ProbeMaker<'a> {
    /// Never empty, and the smallest first.
    pub shapes: &'a [Shape],
    pub horizon: Option<&'a Horizon>,
    /// One of the suite's own, for a shape on which no late position can be found.
    pub fallback: &'a Position,
}

impl ProbeMaker<'_> {
    pub fn make(&self, reads_file: bool) -> SearchProbes {
        let (smallest, largest) = (self.shapes[0], self.shapes[self.shapes.len() - 1]);
        let games = match reads_file {
            true => ProbeGames {
                first: self.game(smallest, Mark::X),
                second: self.game(smallest, Mark::O),
                whole_file: self.game(largest, Mark::O),
            },
            false => ProbeGames {
                first: from_nothing(smallest),
                second: from_nothing(smallest),
                whole_file: from_nothing(smallest),
            },
        };
        let size =
            |board, mover| tree_nodes(board, mover, &TreeOptions { horizon: self.horizon, ..TreeOptions::default() });
        let small = self.draw(smallest, SMALL_TREE, |board, mover| {
            (outcomes(board, mover, self.plies(board)).len(), size(board, mover))
        });
        // Under a depth, the largest board is the one with room for a large tree.
        let roomy = if self.horizon.is_some() { largest } else { smallest };
        SearchProbes { games: Some(games), small, prunable: self.draw(roomy, LARGE_TREE, size) }
    }

    fn plies(&self, board: SmallBoard) -> u32 {
        self.horizon.map_or(board.blanks().count_ones(), |horizon| horizon.depth)
    }

    /// It has two marks or more, by which its drawing can be told from others.
    fn draw<Rank: Ord>(&self, shape: Shape, nodes: u64, rank: impl Fn(SmallBoard, Mark) -> Rank) -> Position {
        self.draw_with(&mut Rng::with_seed(nodes), shape, nodes, rank)
    }

    fn draw_with<Rank: Ord>(
        &self,
        rng: &mut Rng,
        shape: Shape,
        nodes: u64,
        rank: impl Fn(SmallBoard, Mark) -> Rank,
    ) -> Position {
        let blanks =
            most_blanks(shape, self.horizon, nodes).min(shape.area().saturating_sub(2 + shape.area() / 6)).max(1);
        best_position(shape, blanks, rng, rank).unwrap_or_else(|| self.fallback.clone())
    }

    /// A game that lasts, in which the human first tries squares that the program has no reason to take.
    fn game(&self, shape: Shape, mover: Mark) -> ProbeGame {
        let rank = |board, mover| {
            (
                shortest_game(board, mover).min(LONG_ENOUGH),
                Reverse(self.targets(board, mover).first().map(|&(doubt, _)| doubt)),
            )
        };
        let lets_the_human_move =
            |drawn: &Position| SmallBoard::of(&drawn.board).is_some_and(|board| shortest_game(board, drawn.mover) > 1);
        let rng = &mut Rng::with_seed(QUICK_TREE);
        let drawn = (0..MOST_DRAWS).map(|_| self.draw_with(rng, shape, QUICK_TREE, rank)).find(lets_the_human_move);
        let drawn = drawn.unwrap_or_else(|| self.draw(shape, QUICK_TREE, rank));
        let start = if drawn.mover == mover { drawn } else { drawn.swapped() };
        let targets = SmallBoard::of(&start.board).map(|board| self.targets(board, mover)).unwrap_or_default();
        let mut squares: Vec<Square> = targets.into_iter().map(|(_, square)| square).collect();
        squares.truncate(4);
        ProbeGame { start, squares }
    }

    /// The blanks, each with a measure of how little it would teach, the least first. A guess under the wrong convention
    /// teaches only if it lands on a square that is still free.
    fn targets(&self, board: SmallBoard, mover: Mark) -> Vec<(usize, Square)> {
        let (shape, drawn, wanted) = (board.shape(), board.to_board(), solve(board, mover, self.horizon).optimal);
        let risk =
            |square: Square| if drawn.is_free(square) { usize::from(wanted.first() == Some(&square)) } else { 2 };
        let doubt = |square: Square| {
            ambiguity(square, shape) + 2 * risk(square) + misreadings(square, shape).map(risk).sum::<usize>()
        };
        let mut targets: Vec<(usize, Square)> = drawn.blanks().map(|square| (doubt(square), square)).collect();
        targets.sort_by_key(|&(doubt, _)| doubt);
        targets
    }
}

/// Where a square lands if the program reads the column first, counts rows from the bottom, or numbers by columns.
fn misreadings(square @ Square { row, col }: Square, shape: Shape) -> impl Iterator<Item = Square> {
    let (flipped, index) = (|row: usize| (shape.rows - 1).wrapping_sub(row), shape.index_of(square));
    [[col, row], [flipped(row), col], [flipped(col), row], [index % shape.rows, index / shape.rows]]
        .into_iter()
        .map(Square::from)
}

/// The human starts.
fn from_nothing(shape: Shape) -> ProbeGame {
    let start = Position::new(Board::blank(shape), Mark::O);
    let mut squares: Vec<Square> = start.board.blanks().collect();
    squares.sort_by_key(|&square| ambiguity(square, shape));
    ProbeGame { start, squares }
}

/// In how many ways a square is typed alike under two conventions.
fn ambiguity(square: Square, shape: Shape) -> usize {
    let by_columns = square.col * shape.rows + square.row;
    usize::from(square.row == square.col)
        + usize::from(square.row + square.col + 1 == shape.rows)
        + usize::from(2 * square.row + 1 == shape.rows)
        + usize::from(by_columns == shape.index_of(square))
}

/// Who wins at the leaves.
fn outcomes(board: SmallBoard, mover: Mark, plies: u32) -> BTreeSet<Option<Mark>> {
    match if plies == 0 { 0 } else { board.legal_moves() } {
        0 => [board.winner()].into(),
        moves => SmallBoard::indices(moves)
            .flat_map(|index| outcomes(board.with(index, mover), mover.other(), plies - 1))
            .collect(),
    }
}
