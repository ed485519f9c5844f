//! The program of the opps handout, with the memory and the `C` of Part III.

use std::io;

use super::console::{Answer, Console};
use crate::engine::opps::{Memory, best_square, headed_arrays};
use crate::game::Position;
use crate::text::counted;

pub fn play(console: &mut Console<'_>, mut position: Position) -> io::Result<()> {
    let (computer, mut memory) = (position.mover, Memory::default());
    while !position.board.is_finished() {
        if position.mover == computer {
            let arrays = memory.recall(&position);
            write!(console.output, "{}", headed_arrays(arrays))?;
            let Some(square) = best_square(arrays) else { break };
            position = console.make(&position, square)?;
            continue;
        }
        console.show(&position.board)?;
        position = match console.ask(&position)? {
            Answer::Move(square) => position.play(square),
            Answer::NewGame => {
                writeln!(console.output, "New game. The memory keeps {}.", counted(memory.entries(), "state"))?;
                Position::start(position.board.size())
            }
            Answer::EndOfInput => return Ok(()),
        };
    }
    console.show(&position.board)?;
    console.announce_result(&position.board)
}
