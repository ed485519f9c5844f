//! What the reference players share: drawing the board, announcing the result and asking for a move.

use std::io::{self, BufRead, Read, Write};

use crate::game::{Board, Position, Square};
use crate::text;

/// A longer line is no move, and is not kept.
const LONGEST_LINE: u64 = 1024;

pub enum Response {
    Move(Square),
    NewGame,
    EndOfInput,
}

pub struct Prompter<'a> {
    input: &'a mut dyn BufRead,
    pub output: &'a mut dyn Write,
    blank: char,
    /// Whether `C` starts a new game.
    restarts: bool,
}

impl<'a> Prompter<'a> {
    pub fn new(input: &'a mut dyn BufRead, output: &'a mut dyn Write, blank: char, restarts: bool) -> Self {
        Self { input, output, blank, restarts }
    }

    pub fn show(&mut self, board: &Board) -> io::Result<()> {
        writeln!(self.output, "Board:\n{}", board.rows(self.blank, " ").join("\n"))
    }

    /// Announces the computer's move, and gives the position after it.
    pub fn make(&mut self, position: &Position, square: Square) -> io::Result<Position> {
        writeln!(self.output, "{} plays {square}", position.mover)?;
        Ok(position.play(square))
    }

    pub fn announce_result(&mut self, board: &Board) -> io::Result<()> {
        match board.winner() {
            Some(winner) if board.has_won(winner.other()) => writeln!(self.output, "Both players have a full line."),
            Some(winner) => writeln!(self.output, "{winner} wins."),
            None => writeln!(self.output, "The game is a tie."),
        }
    }

    /// Asks until the answer is a legal move, or something else that this player takes.
    pub fn ask(&mut self, position: &Position) -> io::Result<Response> {
        let (board, restarts) = (&position.board, self.restarts);
        loop {
            let other = if restarts { ", or C for a new game" } else { "" };
            write!(self.output, "Your move as {}. Enter ROW COL, counted from 0{other}: ", position.mover)?;
            self.output.flush()?;
            let line = self.read_line()?;
            // Piped input is not echoed, so the prompt's line would run into the next.
            writeln!(self.output)?;
            let Some(line) = line else { return Ok(Response::EndOfInput) };
            let complaint = match line.parse::<Square>() {
                Ok(square) if board.is_free(square) => return Ok(Response::Move(square)),
                Ok(square) if board.contains(square) => "that square is taken".to_owned(),
                Ok(_) if board.is_square() => {
                    format!("that square is off the board, whose last row and column are {}", board.size() - 1)
                }
                Ok(_) => format!("that square is off the board, which is {}", board.shape()),
                Err(_) if restarts && line.eq_ignore_ascii_case("c") => return Ok(Response::NewGame),
                Err(_) => "type two numbers, the row and then the column".to_owned(),
            };
            writeln!(self.output, "Invalid move: {complaint}.")?;
        }
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        let length = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64;
        if length == LONGEST_LINE && !bytes.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
            bytes.clear();
        }
        Ok((length > 0).then(|| text::tidy(&String::from_utf8_lossy(&bytes))))
    }
}
