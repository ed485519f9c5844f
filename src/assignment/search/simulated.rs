//! The catalogue's players as programs, so that they meet the same referee and judges as a student's.

use std::fmt::Write;

use super::mistakes::{SearchFlaw, SearchedNode, Searcher};
use super::rules::Search;
use crate::drive::{Console, Fault, Program, Start};
use crate::engine::Horizon;
use crate::game::{Board, Mark, Shape, SmallBoard, Square};
use crate::record::{Ending, Exchange, Limit};

/// How a simulated program writes and reads. The defaults are the reference player's ways.
pub trait Manner {
    fn draw(&self, board: &Board) -> String {
        format!("Board:\n{}\n", board.rows('-', " ").join("\n"))
    }

    /// A row and a column, perhaps off the board; none for an answer that is not numbers.
    fn read(&self, answer: &str, _shape: Shape) -> Option<(i64, i64)> {
        let (row, col) = answer.trim().split_once(' ')?;
        row.parse().ok().zip(col.parse().ok())
    }

    fn write_tree(&self, root: &SearchedNode, _mover: Mark, out: &mut String) {
        let mut waiting = vec![root];
        while let Some(node) = waiting.pop() {
            let _ = writeln!(out, "{} value={}", node.board.to_board(), node.value);
            waiting.extend(node.children.iter().rev());
        }
    }

    /// Whether it follows the handout's loop to the letter, and shows no board after its own move.
    fn hides_its_move(&self) -> bool {
        false
    }

    fn search(&self, flaw: Option<SearchFlaw>, horizon: Option<&Horizon>) -> Searcher {
        Searcher::new(flaw, horizon)
    }
}

pub struct Plain;

impl Manner for Plain {}

pub struct ModelProgram<'a> {
    pub search: &'a Search,
    pub flaw: Option<SearchFlaw>,
    pub manner: &'a dyn Manner,
}

impl Program for ModelProgram<'_> {
    fn start(&self, Start { position, file, .. }: &Start) -> Result<Box<dyn Console + '_>, Fault> {
        let me = if self.flaw == Some(SearchFlaw::PlayerIgnored) {
            Mark::X
        } else if file.is_some() {
            position.mover
        } else {
            Mark::O
        };
        Ok(Box::new(SearchGame { player: self, board: position.board.clone(), me, from_file: file.is_some() }))
    }
}

struct SearchGame<'a> {
    player: &'a ModelProgram<'a>,
    board: Board,
    me: Mark,
    from_file: bool,
}

impl SearchGame<'_> {
    /// Prints until it must ask or end.
    fn respond(&mut self, typed: Option<&str>, out: &mut String) -> Option<Ending> {
        let ModelProgram { search, flaw, manner } = *self.player;
        if let Some(answer) = typed {
            let square =
                manner.read(answer, self.board.shape()).map(|(row, col)| Square::new(row as usize, col as usize));
            match (square, flaw) {
                (None, Some(SearchFlaw::CrashesOnLetters)) => return Some(Ending::Signalled(6)),
                (Some(square), Some(SearchFlaw::CrashesOffBoard)) if !self.board.contains(square) => {
                    return Some(Ending::Signalled(11));
                }
                (Some(square), _)
                    if self.board.is_free(square)
                        || flaw == Some(SearchFlaw::TakesTakenSquare) && self.board.contains(square) =>
                {
                    self.board = self.board.with(square, self.me.other());
                }
                _ => return None,
            }
        }
        out.push_str(&manner.draw(&self.board));
        if self.board.is_finished() {
            return Some(Ending::Exited(0));
        }
        let (board, mut model) = (
            SmallBoard::of(&self.board).filter(|_| self.from_file || typed.is_some())?,
            manner.search(flaw, search.horizon.as_ref()),
        );
        if flaw == Some(SearchFlaw::LastTerm)
            && search.horizon.is_some()
            && board.blanks().count_ones() > Searcher::MOST_BLANKS_TO_THE_END
        {
            return Some(Ending::Exceeded(Limit::Cpu));
        }
        if self.from_file && flaw != Some(SearchFlaw::NoTree) {
            manner.write_tree(&model.tree(board, self.me), self.me, out);
        }
        let choice = *model.choices(board, self.me).first()?;
        self.board = self.board.with(board.square(choice), self.me);
        if manner.hides_its_move() {
            return None;
        }
        out.push_str(&manner.draw(&self.board));
        self.board.is_finished().then_some(Ending::Exited(0))
    }
}

impl Console for SearchGame<'_> {
    fn exchange(&mut self, typed: Option<&str>) -> Result<Exchange, Fault> {
        let mut out = String::new();
        let ending = self.respond(typed, &mut out);
        out.push_str(if ending.is_none() { "Your move: " } else { "" });
        Ok(Exchange { sent: typed.map(str::to_owned), output: out.into(), ending, ..Exchange::default() })
    }
}
