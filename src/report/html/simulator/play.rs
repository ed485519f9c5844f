//! Each move's value, and a game against the solver.

use maud::{Markup, html};

use super::{Setup, Tab, choices, tabbed};
use crate::engine::tree::WalkedNode;
use crate::game::{Mark, Square};
use crate::report::html::figures::{letter, squares};

/// `children` are the minimax nodes below `root`. `last` is the move that the engine has just made.
pub fn play_page(
    setup: &Setup,
    root: &WalkedNode,
    children: &[WalkedNode],
    engine: Option<Mark>,
    last: Option<Square>,
) -> String {
    let position = &setup.position;
    let sides = [None, Some(Mark::X), Some(Mark::O)].map(|side| match side {
        Some(mark) => (mark.to_string(), format!("{}&engine={mark}", Tab::Play.address(position)), side == engine),
        None => ("neither".to_owned(), Tab::Play.address(position), side == engine),
    });
    let content = html! {
        div.bench {
            (setup.card(last.as_slice()))
            section.card {
                (choices("Engine", sides))
                p.quiet #side {
                    @match engine { Some(mark) => { "You play " (letter(Some(mark.other()))) "." }, None => "You play both sides." }
                }
                h2 #outcome role="status" {
                    @if let Some(square) = last { "The engine played " (square) ". " }
                    @if root.is_finished() { "Game over: " } @else { (letter(Some(position.mover))) " to move. With best play: " }
                    (setup.verdict(root)) "."
                }
                @if !root.is_finished() {
                    div #values { (values(setup, root, children)) }
                    p.quiet { (setup.scale()) " A star marks each best move for " (position.mover) "." }
                }
            }
        }
    };
    tabbed(setup.tab, setup.kept.as_ref().unwrap_or(position), &setup.variant, "Play the engine", content)
}

fn values(setup: &Setup, root: &WalkedNode, children: &[WalkedNode]) -> Markup {
    let position = &setup.position;
    squares(html! { "The value of each move" }, position.shape().sides(), |square| {
        let Some(child) = children.iter().find(|child| child.square == Some(square)) else {
            return html! { td { (letter(position.board.at(square))) } };
        };
        html! {
            td.chosen[child.value == root.value].h3[child.value == root.value] {
                a id={ "value-" (square.row) "-" (square.col) } href=(setup.address(&position.play(square))) { (child.value) small { (setup.verdict(child)) } }
            }
        }
    })
}
