//! Boards and arrays, drawn as tables.

use maud::{Markup, html};

use crate::evidence::Finding;
use crate::game::{Board, Grid, Line, Mark, Square};

/// A student's array may have any size, and no board is larger than this.
const MOST_SHOWN: usize = *Board::SIZES.end();

/// A table with numbered rows and columns. `cell` gives each `td`.
pub fn squares(caption: Markup, sides: [usize; 2], cell: impl Fn(Square) -> Markup) -> Markup {
    squares_of(&Finding::default(), caption, sides, cell)
}

/// The same, with the rows and columns called as a finding calls them.
pub fn squares_of(
    finding: &Finding,
    caption: Markup,
    [rows, cols]: [usize; 2],
    cell: impl Fn(Square) -> Markup,
) -> Markup {
    let scale = match rows.max(cols) {
        ..=4 => "large",
        5..=6 => "medium",
        _ => "small",
    };
    html! {
        figure class={ "squares " (scale) } {
            figcaption { (caption) }
            table {
                tr { th {} @for col in 0..cols { th { (finding.legend(Square::new(0, col)).col) } } }
                @for row in 0..rows { tr { th { (finding.legend(Square::new(row, 0)).row) } @for col in 0..cols { (cell(Square::new(row, col))) } } }
            }
        }
    }
}

pub fn letter(cell: Option<Mark>) -> Markup {
    letter_of(&Finding::default(), cell)
}

/// The same, drawn as a finding draws it.
pub fn letter_of(finding: &Finding, cell: Option<Mark>) -> Markup {
    html! { @if let Some(mark) = cell { b class=(if mark == Mark::X { "x" } else { "o" }) { (finding.sign(mark)) } } }
}

/// The squares of every full line.
pub fn winning_squares(board: &Board) -> Vec<Square> {
    Mark::BOTH.into_iter().flat_map(|mark| board.lines_of(mark)).flat_map(Line::squares).collect()
}

/// A board, with a ring around the last move and any full line.
pub fn board(caption: Markup, board: &Board, last: Option<Square>) -> Markup {
    board_of(&Finding::default(), caption, board, last)
}

/// The same, with the squares called as a finding calls them.
pub fn board_of(finding: &Finding, caption: Markup, board: &Board, last: Option<Square>) -> Markup {
    let won = winning_squares(board);
    squares_of(finding, caption, board.shape().sides(), |square| {
        html! {
            td class=[(last == Some(square) || won.contains(&square)).then_some("ring")] {
                (letter_of(finding, board.at(square)))
                @if let Some(name) = finding.legend(square).inside.filter(|_| board.is_free(square)) { small.quiet { (name) } }
            }
        }
    })
}

/// A board small enough to stand in a row of them.
pub fn thumbnail(board: &Board, last: Option<Square>) -> Markup {
    thumbnail_of(&Finding::default(), board, last)
}

pub fn thumbnail_of(finding: &Finding, board: &Board, last: Option<Square>) -> Markup {
    html! {
        span.thumb role="img" aria-label=(board) style={ "--n:" (board.shape().cols) } {
            @for square in board.squares() { i class=[(last == Some(square)).then_some("ring")] { (letter_of(finding, board.at(square))) } }
        }
    }
}

/// Two arrays side by side, with the cells in which they differ marked in both. `working` may explain such a cell.
pub fn compared(name: &str, expected: &Grid, actual: &Grid, working: &dyn Fn(Square) -> Option<String>) -> Markup {
    let draw = |caption: Markup, grid: &Grid, class: &str| {
        let cols = grid.0.iter().map(Vec::len).max().unwrap_or(0);
        squares(caption, [grid.size().min(MOST_SHOWN), cols.min(MOST_SHOWN)], |square| {
            let differs = expected.at(square) != actual.at(square);
            let value = html! { @if let Some(value) = grid.at(square) { (value) } };
            html! {
                td class=[differs.then_some(class)] {
                    @match differs.then(|| working(square)).flatten() { Some(words) => button type="button" title=(words) { (value) }, None => (value) }
                }
            }
        })
    };
    html! { (draw(html! { "Expected " (name) }, expected, "right")) (draw(html! { "Actual " (name) }, actual, "wrong")) }
}
