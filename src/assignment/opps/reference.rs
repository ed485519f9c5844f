//! The program of the opps handout, with the memory and the `C` of Part III.

use std::io;

use crate::assignment::common::prompter::{Prompter, Response};
use crate::engine::opps::{Memory, Scoring, headed_arrays};
use crate::game::Position;
use crate::text::counted;

pub fn play(prompter: &mut Prompter<'_>, scoring: Scoring, mut position: Position) -> io::Result<()> {
    let (computer, mut memory) = (position.mover, Memory::new(scoring));
    while !position.board.is_finished() {
        if position.mover == computer {
            let arrays = memory.recall(&position);
            write!(prompter.output, "{}", headed_arrays(arrays))?;
            let Some(square) = scoring.best_square(arrays) else { break };
            position = prompter.make(&position, square)?;
            continue;
        }
        prompter.show(&position.board)?;
        position = match prompter.ask(&position)? {
            Response::Move(square) => position.play(square),
            Response::NewGame => {
                writeln!(prompter.output, "New game. The memory keeps {}.", counted(memory.entries(), "state"))?;
                Position::start(position.board.size())
            }
            Response::EndOfInput => return Ok(()),
        };
    }
    prompter.show(&position.board)?;
    prompter.announce_result(&position.board)
}
