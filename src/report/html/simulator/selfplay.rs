//! The heuristic against itself: move by move in the simulator, or whole games as files for a course site.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use super::heat::Heat;
use super::{ASSETS, Tab, choices, keeping, tabbed};
use crate::engine::opps::{Game, SelfplayTurn};
use crate::game::Position;
use crate::report::html::figures::{board, letter, thumbnail};
use crate::report::html::frame::{Assets, page};
use crate::suite::Variant;
use crate::text::counted;

/// The sizes that the first handout asks for.
pub const SELFPLAY_SIZES: RangeInclusive<usize> = 3..=9;

/// `number` counts moves from 1, and one past the last is the game's end.
pub fn selfplay_page(game: &Game, number: usize, kept: Option<&Position>, variant: &Variant) -> String {
    let (size, end) = (game.end.board.size(), game.turns.len() + 1);
    let carried = kept.map(|kept| format!("&{}", keeping(kept))).unwrap_or_default();
    let address = |size: usize, number: usize| format!("{}?size={size}&move={number}{carried}", Tab::Selfplay.path());
    let step = |id: &str, label: &str, to: usize| {
        html! { @if to != number && (1..=end).contains(&to) { a.button id=(id) href=(address(size, to)) { (label) } } @else { span.button { (label) } } }
    };
    let turn = game.turns.get(number.saturating_sub(1));
    let position = turn.map_or(&game.end, |turn| &turn.position);
    let content = html! {
        section.card {
            div.heading {
                (choices("Size", SELFPLAY_SIZES.map(|other| (other.to_string(), address(other, 1), other == size))))
                div.stepper {
                    (step("first", "First", 1)) (step("previous", "← Back", number.saturating_sub(1)))
                    (step("next", "Next →", number + 1)) (step("end", "End", end))
                }
            }
            @match turn { Some(turn) => (played(game, number, turn)), None => (ended(game)) }
            p.quiet { "The arrow keys step too. " a href=(Tab::Arrays.address(position)) { "See how these arrays add up" } }
        }
    };
    tabbed(Tab::Selfplay, kept.unwrap_or(position), variant, "The heuristic against itself", content)
}

/// An index and a page for each game, as file names and their content.
pub fn selfplay_site(games: &[Game]) -> Vec<(String, String)> {
    let name = |game: &Game| format!("{0}x{0}", game.end.board.size());
    let framed = |heading: &str, content: Markup| {
        let links = html! { a href="index.html" { "All games" } @for game in games { a href={ (name(game)) ".html" } { (name(game)) } } };
        page(heading, Assets { script: "", ..ASSETS }, links, html! { div.heading { h1 { (heading) } } (content) })
    };
    let index = html! {
        section.card {
            p { "X moves first. Each game shows the arrays behind every move, to compare with your own program's." }
            ol.steps {
                @for game in games { li { a.node href={ (name(game)) ".html" } { (thumbnail(&game.end.board, None)) b { (name(game)) } small { (result(game)) } } } }
            }
        }
    };
    let whole = |game: &Game| {
        let content = html! {
            @for (number, turn) in (1..).zip(&game.turns) { section.card id={ "move-" (number) } { (played(game, number, turn)) } }
            section.card { (ended(game)) }
        };
        (format!("{}.html", name(game)), framed(&format!("The heuristic against itself on {}", name(game)), content))
    };
    games.iter().map(whole).chain([("index.html".to_owned(), framed("The heuristic against itself", index))]).collect()
}

fn played(game: &Game, number: usize, SelfplayTurn { position, arrays, square }: &SelfplayTurn) -> Markup {
    let heat = Heat { position, arrays, choice: Some(*square), selected: None, address: None };
    html! {
        h2 { "Move " (number) " of " (game.turns.len()) ": " (letter(Some(position.mover))) " plays " (square) }
        div.figures.turn { (heat.maps()) (board(html! { "After the move" }, &position.play(*square).board, Some(*square))) }
        p.replay { span.quiet { "State string before the move " } code { (game.scoring.state_string(position)) } }
    }
}

fn ended(game: &Game) -> Markup {
    let blanks = game.end.board.blanks().count();
    let why = (blanks > 0 && game.end.board.winner().is_none()).then(|| {
        format!(
            "Every path now holds both an X and an O, so nobody can win. Each sum is 0, and the {} stay empty.",
            counted(blanks, "blank square")
        )
    });
    html! { h2 { (result(game)) } @if let Some(why) = why { p #why { (why) } } div.figures { (board(html! { "The last board" }, &game.end.board, None)) } }
}

fn result(game: &Game) -> String {
    let who = game.end.board.winner().map_or_else(|| "A tie".to_owned(), |winner| format!("{winner} wins"));
    format!("{who} after {}", counted(game.turns.len(), "move"))
}
