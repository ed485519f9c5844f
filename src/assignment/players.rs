//! The model answer to each handout: an interactive program over any reader and writer.
//!
//! It is graded like a student's program, so it prints nothing that varies between runs.

use std::io::{self, BufRead, Write};

use super::common::prompter::Prompter;
use super::{opps, search};
use crate::engine::Order;
use crate::engine::tree::TreeOptions;
use crate::game::Position;
use crate::suite::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Opps,
    Minimax,
    AlphaBeta,
    /// Lets the human start, and prints no tree.
    Classic,
}

/// Plays the mover of `start` against the moves in `input`, until the game or the input ends.
pub fn play(
    player: Player,
    variant: &Variant,
    start: &Position,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> io::Result<()> {
    let blank = if player == Player::Opps { variant.opps.blank } else { '-' };
    let mut prompter = Prompter::new(input, output, blank, player == Player::Opps);
    let horizon = variant.horizon();
    let plain = TreeOptions { horizon: horizon.as_ref(), ..TreeOptions::default() };
    match player {
        Player::Opps => opps::reference::play(&mut prompter, variant.opps.scoring(), start.clone()),
        Player::Classic => search::reference::play(&mut prompter, start.clone(), plain, false),
        Player::Minimax => search::reference::play(&mut prompter, start.clone(), plain, true),
        Player::AlphaBeta => search::reference::play(
            &mut prompter,
            start.clone(),
            TreeOptions { pruning: Some(Order::Threats), ..plain },
            true,
        ),
    }?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn session(player: Player, start: &str, input: impl AsRef<[u8]>) -> String {
        let mut output = Vec::new();
        play(player, &Variant::default(), &start.parse().unwrap(), &mut input.as_ref(), &mut output).unwrap();
        String::from_utf8(output).unwrap()
    }

    fn lines_with<'a>(output: &'a str, word: &str) -> Vec<&'a str> {
        output.lines().filter(|line| line.contains(word)).collect()
    }

    #[test]
    fn minimax_follows_the_handouts_loop() {
        let expected = "\
Board:\nX O X\nX O O\n- X -
The minimax tree, with values for X:
XOX/XOO/-X- value=0
  XOX/XOO/OX- O(2,0) value=0
    XOX/XOO/OXX X(2,2) value=0
  XOX/XOO/-XO O(2,2) value=1
    XOX/XOO/XXO X(2,0) value=1
O plays (2,0)
Board:\nX O X\nX O O\nO X -
Your move as X. Enter ROW COL, counted from 0: \nBoard:\nX O X\nX O O\nO X X
The game is a tie.
";
        assert_eq!(session(Player::Minimax, "XOX/XOO/-X- O", "2 2\n"), expected);
    }

    #[test]
    fn a_win_is_taken_at_once_and_ends_the_game() {
        for player in [Player::Opps, Player::Minimax, Player::AlphaBeta] {
            let output = session(player, "--O/-XO/X-- O", "0 0\n");
            assert_eq!(lines_with(&output, "plays"), ["O plays (2,2)"]);
            assert!(output.ends_with("O wins.\n") && !output.contains("Your move"), "{output}");
        }
    }

    #[test]
    fn a_finished_board_is_shown_and_nothing_is_played() {
        assert_eq!(session(Player::Opps, "XXX/OO-/--- O", ""), "Board:\nX X X\nO O *\n* * *\nX wins.\n");
        assert_eq!(session(Player::AlphaBeta, "XXX/OO-/--- O", ""), "Board:\nX X X\nO O -\n- - -\nX wins.\n");
    }

    #[test]
    fn each_bad_line_is_refused_once_and_play_goes_on() {
        let input = [&b"0 0\n3 0\n-1 0\nabc\n\nC\n\xff\xfe\n"[..], &[b'1'; 5000], b"\n(2, 2)\r\n"].concat();
        let output = session(Player::AlphaBeta, "X--/---/--- O", input);
        assert_eq!(lines_with(&output, "Invalid move").len(), 8);
        assert_eq!(lines_with(&output, "plays"), ["O plays (1,1)", "O plays (0,1)"]);
    }

    #[test]
    fn c_starts_again_with_x_first_and_keeps_the_memory() {
        let output = session(Player::Opps, "---/---/--- X", "0 0\nc\nC\n");
        assert_eq!(lines_with(&output, "New game"), ["New game. The memory keeps 2 states."; 2]);
        assert_eq!(lines_with(&output, "X plays (1,1)").len(), 3);

        let output = session(Player::Opps, "X--/---/--- O", "C\n");
        assert!(output.contains("keeps 1 state.\nBoard:\n* * *\n* * *\n* * *\nYour move as X"), "{output}");
    }

    #[test]
    fn opps_calls_a_tie_when_every_sum_is_zero() {
        assert!(session(Player::Opps, "XOX/XOO/OX- X", "").ends_with("O X *\nThe game is a tie.\n"));
    }

    #[test]
    fn only_an_early_4x4_tree_is_cut_short_and_it_says_so() {
        for player in [Player::Minimax, Player::AlphaBeta] {
            let early = session(player, "----/----/----/---- X", "");
            assert!(early.contains("stops at depth") && (200..=1000).contains(&lines_with(&early, "value=").len()));
            let late = session(player, "XOXO/OXOX/----/---- X", "");
            assert!(!late.contains("stops at depth") && !late.contains("..."));
        }
    }
}
