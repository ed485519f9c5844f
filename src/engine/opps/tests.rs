use proptest::prelude::*;

use super::*;
use crate::engine::samples::{position, positions, turn, turned};
use crate::game::{Arrays, Board, Mark, Position, Square};

const HANDOUT: Scoring = Scoring::HANDOUT;

fn path(text: &str) -> Vec<Option<Mark>> {
    text.chars().map(Mark::from_letter).collect()
}

#[test]
fn paths_follow_the_handouts_tables() {
    for (cells, defensive, offensive) in [
        ("****", (1, 1), (1, 1)),
        ("*X*O", (2, 0), (2, 0)),
        ("XX**", (3, 3), (2, 0)),
        ("XXX*", (4, 14), (2, 0)),
        ("OO**", (2, 0), (3, 3)),
        ("OOO*", (2, 0), (4, 104)),
        ("X*X", (4, 13), (2, 0)),
        ("OOOO*OOOO", (2, 0), (4, 109)),
    ] {
        let cells = path(cells);
        let (block, advance) = (HANDOUT.defensive_ruling(&cells, Mark::O), HANDOUT.offensive_ruling(&cells, Mark::O));
        assert_eq!(((block.rule, block.value), (advance.rule, advance.value)), (defensive, offensive), "{cells:?}");
        assert_eq!(
            (HANDOUT.defensive_value(&cells, Mark::O), HANDOUT.offensive_value(&cells, Mark::O)),
            (defensive.1, offensive.1)
        );
    }
}

#[test]
fn the_worked_example_gives_both_printed_arrays() {
    let example = position("----/----/-O--/---- X");
    let Arrays { defensive, offensive } = HANDOUT.arrays(&example);
    assert_eq!(defensive.0, [[3, 3, 2, 4], [2, 4, 4, 2], [3, 0, 4, 3], [4, 3, 2, 3]]);
    assert_eq!(offensive.0, [[3, 1, 2, 2], [2, 2, 2, 2], [1, 0, 2, 1], [2, 1, 2, 3]]);
    assert_eq!(HANDOUT.choose(&example), Some(Square::new(0, 0)));
}

#[test]
fn there_is_no_move_after_a_win_or_when_every_sum_is_zero() {
    for text in ["XXX/OO-/--- O", "XXX/OO-/--- X", "XOX/XOO/OX- X", "XOX/XOO/OXX O"] {
        assert_eq!(HANDOUT.choose(&position(text)), None, "{text}");
    }
}

#[test]
fn the_state_string_is_the_handouts() {
    assert_eq!(HANDOUT.state_string(&position("X-X/OO-/OXO X")), "X * X O O * O X O @ X");
}

#[test]
fn the_heuristic_loses_to_a_fork() {
    let mut game = Position::start(3);
    for square in [[0, 0], [2, 2], [2, 0], [2, 1]].map(Square::from) {
        assert!(game.legal_moves().contains(&square), "{game}");
        game = game.play(square);
        game = HANDOUT.choose(&game).map_or(game.clone(), |reply| game.play(reply));
    }
    assert_eq!(game.board.winner(), Some(Mark::X));
}

#[test]
fn self_play_ends_undecided_after_the_known_number_of_moves() {
    for (size, moves) in (3..=9).zip([8, 9, 10, 15, 18, 21, 20]) {
        let game = selfplay(HANDOUT, size);
        assert_eq!((game.turns.len(), game.end.board.winner()), (moves, None), "size {size}");
    }
}

#[test]
fn memory_grows_only_for_a_new_board_or_mover() {
    let mut memory = Memory::new(HANDOUT);
    for (text, entries) in [("X--/---/--- O", 1), ("X--/---/--- O", 1), ("X--/---/--- X", 2), ("-X-/---/--- X", 3)] {
        assert_eq!(memory.recall(&position(text)), &HANDOUT.arrays(&position(text)));
        assert_eq!(memory.entries(), entries);
    }
}

fn any_size() -> impl Strategy<Value = Position> {
    Board::SIZES.prop_flat_map(|size| {
        prop_oneof![positions(size, 0..=size * size), positions(size, size * size - size..=size * size)]
    })
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn explanations_add_up_to_the_arrays(position in any_size()) {
        let Arrays { defensive, offensive } = HANDOUT.arrays(&position);
        for square in position.board.squares() {
            let paths = HANDOUT.explain(&position, square);
            prop_assert_eq!(defensive.at(square), Some(paths.iter().map(|path| path.defensive.value).sum()));
            prop_assert_eq!(offensive.at(square), Some(paths.iter().map(|path| path.offensive.value).sum()));
        }
    }

    #[test]
    fn turning_the_board_turns_the_arrays(position in any_size(), symmetry in 0..8_u8) {
        let (before, after) = (HANDOUT.arrays(&position), HANDOUT.arrays(&turned(&position, symmetry).swapped()));
        for square in position.board.squares() {
            let image = turn(square, position.board.size(), symmetry);
            prop_assert_eq!(after.defensive.at(image), before.defensive.at(square));
            prop_assert_eq!(after.offensive.at(image), before.offensive.at(square));
        }
    }
}
