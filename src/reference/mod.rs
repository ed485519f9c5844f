//! The model answer to each handout: an interactive program over any reader and writer.
//!
//! It is graded like a student's program, so it prints nothing that varies between runs.

mod console;
mod opps;
mod search;

use std::io::{self, BufRead, Write};

use crate::engine::Order;
use crate::game::Position;
use console::Console;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Opps,
    Minimax,
    AlphaBeta,
}

/// Plays the mover of `start` against the moves in `input`, until the game or the input ends.
pub fn play(player: Player, start: &Position, input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
    let mut console = Console::new(input, output, player);
    match player {
        Player::Opps => opps::play(&mut console, start.clone()),
        Player::Minimax => search::play(&mut console, start.clone(), None),
        Player::AlphaBeta => search::play(&mut console, start.clone(), Some(Order::Threats)),
    }?;
    output.flush()
}
