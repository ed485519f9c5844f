//! A class may keep its board as `board[x][y]`. Its field alone cannot show that, and the board that it prints can.

use crate::assignment::opps::observe::GameLoop;
use crate::game::{Board, Symmetry};
use crate::record::{Exchange, glyphs};
use crate::transcript::boards::{self, Page};

const MOST_BOARDS_COMPARED: usize = 12;

/// Whether what is printed is the watched field with its rows as columns, and never the field as it is.
pub fn is_printed_transposed(loops: &[GameLoop]) -> bool {
    let drawings = boards::drawings_with(&[glyphs(["X", "O"])]);
    let shows = |exchange: &Exchange, board: &Board| {
        let page = Page::of(&[Exchange { boards: None, ..exchange.clone() }]);
        page.readings(&drawings, board.shape()).any(|(_, printed)| printed.contains(board))
    };
    let transposed = |board: &Board| Symmetry::transposition(board.shape()).board(board);
    let exchanges = loops.iter().flat_map(GameLoop::recordings).flat_map(|recording| &recording.exchanges);
    let watched = exchanges.filter_map(|exchange| Some((exchange, exchange.boards.as_ref()?.last()?)));
    let telling: Vec<_> =
        watched.filter(|(_, board)| transposed(board) != **board).take(MOST_BOARDS_COMPARED).collect();
    !telling.iter().any(|(exchange, board)| shows(exchange, board))
        && telling.iter().any(|(exchange, board)| shows(exchange, &transposed(board)))
}
