//! The card on which a position is set up.

use maud::{Markup, html};

use super::{Tab, choices};
use crate::engine::Horizon;
use crate::engine::tree::WalkedNode;
use crate::game::board_file::{self, FileForm};
use crate::game::{Board, Mark, Position, Shape, Square};
use crate::report::html::figures::{letter, squares, winning_squares};
use crate::report::html::finding::outcome;
use crate::report::html::frame::prose;
use crate::suite::Variant;

#[derive(Clone)]
pub struct Setup {
    pub tab: Tab,
    pub variant: Variant,
    pub position: Position,
    /// The position of another tab, which this one cannot show.
    pub kept: Option<Position>,
    /// Whether a click changes a square to X, O or blank, in place of playing it.
    pub editing: bool,
    /// The tab's own setting, which outlasts a change of position.
    pub setting: Option<(&'static str, String)>,
    /// A pasted board file that could not be read, and why.
    pub refused: Option<(String, String)>,
}

impl Setup {
    pub fn address(&self, position: &Position) -> String {
        self.address_in_mode(position, self.editing)
    }

    fn address_in_mode(&self, position: &Position, editing: bool) -> String {
        let setting = self.setting.as_ref().map(|(name, value)| format!("&{name}={value}")).unwrap_or_default();
        format!("{}{setting}{}", self.tab.address(position), if editing { "&click=edit" } else { "" })
    }

    /// In a game, whoever chooses the mover plays that side.
    fn with_mover(&self, mover: Mark) -> String {
        let setting = self
            .setting
            .clone()
            .map(|(name, value)| (name, if self.tab == Tab::Play { mover.other().to_string() } else { value }));
        Self { setting, ..self.clone() }.address(&Position::new(self.position.board.clone(), mover))
    }

    /// What a node's value means.
    pub(super) fn verdict(&self, node: &WalkedNode) -> &'static str {
        let is_decided = |horizon: Horizon| node.is_finished() || node.value.abs() >= horizon.win(node.board);
        if self.variant.horizon().is_none_or(is_decided) { outcome(node.value) } else { "undecided" }
    }

    pub(super) fn scale(&self) -> String {
        match self.variant.search.depth {
            None => "A value is for X: 1 is a win, 0 a draw and -1 a loss.".to_owned(),
            Some(depth) => {
                format!("A value is for X, from a search to depth {depth}. A finished game outranks every evaluation.")
            }
        }
    }

    /// What a form must send to stay in this mode.
    fn hidden_fields(&self) -> Markup {
        html! {
            @if let Some((name, value)) = &self.setting { input type="hidden" name=(name) value=(value); }
            @if self.editing { input type="hidden" name="click" value="edit"; }
            input type="hidden" name="board" value=(self.position.board);
            input type="hidden" name="mover" value=(self.position.mover);
        }
    }

    fn after_click(&self, square: Square) -> Option<Position> {
        let Position { board, mover } = &self.position;
        if !self.editing {
            return (board.is_free(square) && board.winner().is_none()).then(|| self.position.play(square));
        }
        let next = match board.at(square) {
            None => Some(Mark::X),
            Some(Mark::X) => Some(Mark::O),
            Some(Mark::O) => None,
        };
        Some(Position::new(board.with(square, next), *mover))
    }

    pub(super) fn card(&self, ringed: &[Square]) -> Markup {
        let Position { board, mover } = &self.position;
        let blank = |shape: Shape| self.address(&Position::new(Board::blank(shape), Mark::X));
        let label = |shape: Shape| if shape.rows == shape.cols { shape.rows.to_string() } else { shape.to_string() };
        let sizes = self
            .tab
            .shapes(&self.variant)
            .into_iter()
            .map(|shape| (label(shape), blank(shape), shape == board.shape()));
        let movers = Mark::BOTH.map(|mark| (mark.to_string(), self.with_mover(mark), mark == *mover));
        let modes = [("plays", false), ("edits", true)].map(|(label, editing)| {
            (label.to_owned(), self.address_in_mode(&self.position, editing), editing == self.editing)
        });
        let won = winning_squares(board);
        let cell = |square: Square| {
            let label = format!("{square}: {}", board.at(square).map_or("blank".to_owned(), |mark| mark.to_string()));
            html! {
                td class=[(ringed.contains(&square) || won.contains(&square)).then_some("ring")] {
                    @match self.after_click(square) {
                        Some(next) => a id={ "board-" (square.row) "-" (square.col) } href=(self.address(&next)) aria-label=(label) { (letter(board.at(square))) },
                        None => (letter(board.at(square))),
                    }
                }
            }
        };
        let file = self
            .refused
            .as_ref()
            .map_or_else(|| board_file::write(&self.position, FileForm::Bare), |(text, _)| text.clone());
        html! {
            section.card #setup {
                (choices("Size", sizes)) (choices("Mover", movers)) (choices("A click", modes))
                div #board { (squares(html! {}, board.shape().sides(), cell)) }
                p.quiet {
                    @if self.editing { "A square goes to X, to O, then back to blank. " }
                    a #clear href=(blank(board.shape())) { "Clear the board" }
                }
                details.more #paste open[self.refused.is_some()] {
                    summary { "Paste a board file" }
                    form action=(self.tab.path()) {
                        (self.hidden_fields())
                        textarea #file name="file" rows=(board.size().min(9) + 3) maxlength=(super::MOST_FILE_CHARS) spellcheck="false" aria-label="Board file" { "\n" (file) }
                        @if let Some((_, cause)) = &self.refused { p.notice.bad role="alert" { (prose(cause)) } }
                        button #load { "Load" }
                    }
                }
            }
        }
    }
}
