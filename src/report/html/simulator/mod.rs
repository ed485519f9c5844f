//! The simulator's pages. Every control is a link or a form, so an address holds all of a page's state.

mod arrays;
mod heat;
mod play;
mod selfplay;
mod setup;
mod tree;

use maud::{Markup, html};

pub use arrays::arrays_page;
pub use play::play_page;
pub use selfplay::{SELFPLAY_SIZES, selfplay_page, selfplay_site};
pub use setup::Setup;
pub use tree::tree_page;

use super::frame::{Assets, page};
use crate::game::Position;

const ASSETS: Assets = Assets { style: include_str!("simulator.css"), script: include_str!("simulator.js") };

/// Pasted text goes into the address, which the server reads up to 64 KB.
const MOST_PASTED_CHARS: usize = 16_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Arrays,
    Selfplay,
    Play,
    Tree,
}

impl Tab {
    pub const ALL: [Self; 4] = [Self::Arrays, Self::Selfplay, Self::Play, Self::Tree];

    pub fn path(self) -> &'static str {
        match self {
            Self::Arrays => "/",
            Self::Selfplay => "/selfplay",
            Self::Play => "/play",
            Self::Tree => "/tree",
        }
    }

    pub fn searches(self) -> bool {
        matches!(self, Self::Play | Self::Tree)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Arrays => "Arrays",
            Self::Selfplay => "Self-play",
            Self::Play => "Play",
            Self::Tree => "Tree",
        }
    }

    pub fn address(self, position: &Position) -> String {
        format!("{}?board={}&mover={}", self.path(), position.board, position.mover)
    }
}

/// The other tabs open on the same position, where they can.
fn tabbed(current: Tab, position: &Position, heading: &str, content: Markup) -> String {
    let small = position.searchable().map_or_else(|_| Position::start(3), |_| position.clone());
    let address = |tab: Tab| match tab {
        Tab::Selfplay => tab.path().to_owned(),
        Tab::Arrays => tab.address(position),
        Tab::Play => format!("{}&engine={}", tab.address(&small), small.mover.other()),
        Tab::Tree => tab.address(&small),
    };
    let links = html! {
        @for tab in Tab::ALL { a id={ "tab-" (tab.name()) } href=(address(tab)) aria-current=[(tab == current).then_some("page")] { (tab.name()) } }
    };
    page(heading, ASSETS, links, html! { div.heading { h1 { (heading) } } (content) })
}

/// One of a few, each as its label, its address and whether it is chosen.
fn choices(name: &str, options: impl IntoIterator<Item = (String, String, bool)>) -> Markup {
    let id = |label: &str| format!("{name} {label}").to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
    html! {
        div.choices role="group" aria-label=(name) {
            span.quiet { (name) }
            span { @for (label, address, chosen) in options { a id=(id(&label)) href=(address) aria-current=[chosen.then_some("true")] { (label) } } }
        }
    }
}
