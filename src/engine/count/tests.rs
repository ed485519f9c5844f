use proptest::prelude::*;

use super::*;
use crate::engine::Order;
use crate::engine::samples::{position, positions, reachable, small, turned};
use crate::game::{Board, LineRule, Shape};

fn empty(rows: usize, cols: usize, run: usize) -> (SmallBoard, Mark) {
    let shape = Shape::of(rows, cols).unwrap().under(LineRule { run: Some(run), ..LineRule::default() });
    (SmallBoard::of(&Board::blank(shape)).unwrap(), Mark::X)
}

/// These figures come from other programs. Never copy them from this one's output.
#[test]
fn known_figures_are_met_and_the_ordering_shrinks_each_tree() {
    let second_sample = position("XX--/----/---O/---- O");
    for ((board, mover), value, positions, minimax, row_major) in [
        (empty(3, 3, 3), 0, 5_478, 549_946, 18_297),
        (empty(4, 3, 3), 1, 111_973, 276_911_233, 30_936),
        ((small(&second_sample), Mark::O), 0, 376_915, 9_422_096_426, 3_357_024),
        (empty(4, 4, 4), 0, 9_722_011, 36_277_691_063_105, 499_829_623),
    ] {
        let start = CountStart::of(board, mover).unwrap();
        let (census, threats) = (Census::of(board, mover), alpha_beta(&start, Order::Threats));
        assert_eq!((census.positions, census.nodes()), (positions, minimax));
        assert_eq!(alpha_beta(&start, Order::RowMajor), alpha_beta::Searched { value, nodes: row_major });
        assert!(threats.value == value && threats.nodes < row_major / 4, "{threats:?}");
    }
    assert_eq!(Census::of(empty(3, 3, 3).0, Mark::X).games, 255_168);
}

#[test]
fn tiny_shapes_match_trees_drawn_on_paper() {
    for ((board, mover), positions, nodes, games) in
        [(empty(1, 1, 1), 2, 2, 1), (empty(1, 3, 2), 13, 16, 6), (empty(2, 2, 2), 29, 41, 24)]
    {
        let census = Census::of(board, mover);
        assert_eq!((census.positions, census.nodes(), census.games), (positions, nodes, games));
    }
}

#[test]
fn shapes_outside_the_limits_are_refused() {
    for (rows, cols, run) in [(9, 8, 4), (0, 3, 1), (3, 3, 0), (4, 3, 5), (usize::MAX, 2, 2)] {
        let rule = LineRule { run: Some(run), ..LineRule::default() };
        assert!(Shape::of(rows, cols).and_then(|shape| shape.under(rule).check_run()).is_err(), "{rows}x{cols}, {run}");
    }
}

#[test]
fn the_suggested_depth_is_the_last_that_fits() {
    let board = small(&position("----/----/----/---- X"));
    for (most, found) in [(1, (0, 1)), (256, (1, 17)), (257, (2, 257))] {
        assert_eq!(deepest_within(board, Mark::X, &TreeOptions::default(), most), found);
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn positions_are_those_that_play_reaches(position in prop_oneof![positions(3, 0..=8), positions(4, 0..=7)]) {
        let census = Census::of(small(&position), position.mover);
        prop_assert_eq!(census.positions, reachable(&position).len() as u64);
    }

    #[test]
    fn turning_the_board_keeps_the_census(position in positions(4, 0..=12), symmetry in 0..8_u8) {
        let image = turned(&position, symmetry).swapped();
        let [before, after] = [position, image].map(|position| Census::of(small(&position), position.mover));
        prop_assert_eq!(before, after);
    }
}
