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
use crate::engine::solvable;
use crate::game::{Board, LineRule, Mark, Position, Shape};
use crate::suite::Variant;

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

    /// The opps pages know only whole lines.
    pub fn rule(self, variant: &Variant) -> LineRule {
        if self.searches() { variant.game } else { LineRule::default() }
    }

    /// The empty boards on offer. Any other can be pasted.
    fn shapes(self, variant: &Variant) -> Vec<Shape> {
        if !self.searches() {
            return SELFPLAY_SIZES.map(Shape::square).collect();
        }
        let shapes = (3..=8).map(Shape::square).chain(Shape::of(4, 3)).map(|shape| shape.under(variant.game));
        shapes.filter(|&shape| can_search(&Position::new(Board::blank(shape), Mark::X), variant)).collect()
    }

    pub fn first_shape(self, variant: &Variant) -> Shape {
        self.shapes(variant).first().copied().unwrap_or(Shape::square(3))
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

fn can_search(position: &Position, variant: &Variant) -> bool {
    let position = position.clone().under(variant.game);
    let has_worths = variant.search.lines.as_ref().is_none_or(|worths| worths.len() == position.shape().run());
    has_worths && solvable(&position, variant.horizon().as_ref()).is_ok()
}

/// The other tabs open on the same position, where they can.
fn tabbed(current: Tab, position: &Position, variant: &Variant, heading: &str, content: Markup) -> String {
    let kept_if = |fits: bool, tab: Tab| {
        if fits { position.clone() } else { Position::new(Board::blank(tab.first_shape(variant)), Mark::X) }
    };
    let small = kept_if(can_search(position, variant), Tab::Tree);
    let address = |tab: Tab| match tab {
        Tab::Selfplay => tab.path().to_owned(),
        Tab::Arrays => tab.address(&kept_if(position.board.check_square().is_ok(), tab)),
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
