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

const ASSETS: Assets = Assets {
    style: include_str!("simulator.css"),
    script: concat!(include_str!("../walkthrough.js"), include_str!("simulator.js")),
};

/// A pasted board file goes into the address, which the server reads up to 64 KB.
const MOST_FILE_CHARS: usize = 4_000;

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

/// What an address needs to carry a position through a tab that cannot show it.
fn keeping(position: &Position) -> String {
    format!("kept={}+{}", position.board, position.mover)
}

/// The other tabs open on the same position where they can, and carry it along where they cannot.
fn tabbed(current: Tab, position: &Position, variant: &Variant, heading: &str, content: Markup) -> String {
    let address = |tab: Tab| {
        let fits = if tab.searches() { can_search(position, variant) } else { position.board.check_square().is_ok() };
        match tab {
            Tab::Play if fits => format!("{}&engine={}", tab.address(position), position.mover.other()),
            Tab::Arrays | Tab::Tree if fits => tab.address(position),
            Tab::Play => format!("{}?engine=O&{}", tab.path(), keeping(position)),
            _ => format!("{}?{}", tab.path(), keeping(position)),
        }
    };
    let links = html! {
        @for tab in Tab::ALL { a id={ "tab-" (tab.name()) } href=(address(tab)) aria-current=[(tab == current).then_some("page")] { (tab.name()) } }
    };
    page(heading, ASSETS, links, html! { div.heading { h1 { (heading) } } (content) })
}

/// For a board that has no value, so that it can be edited into one that has.
pub fn unsearchable_page(setup: &Setup, cause: &str) -> String {
    let content = html! { div.bench { (setup.card(&[])) p.notice.bad #outcome role="alert" { "This board cannot be searched: " (cause) "." } } };
    tabbed(setup.tab, &setup.position, &setup.variant, setup.tab.name(), content)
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
