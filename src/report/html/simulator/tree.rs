//! A search tree, opened one node at a time: a row of boards for each level on the way down.

use maud::{Markup, html};

use super::{Setup, Tab, choices, tabbed};
use crate::engine::tree::{Branches, WalkedNode};
use crate::engine::{Order, Window};
use crate::game::{Mark, Square};
use crate::report::html::figures::{letter, thumbnail};
use crate::report::html::finding::outcome;
use crate::text::counted;

/// `opened` holds the root and then each node opened below it, with their branches.
pub fn tree_page(setup: &Setup, pruning: Option<Order>, opened: &[(WalkedNode, Branches)]) -> String {
    let searches = [("minimax", None), ("alpha-beta", Some(Order::RowMajor)), ("threats first", Some(Order::Threats))];
    let searches = searches.map(|(label, order)| {
        let address = format!("{}&search={}", Tab::Tree.address(&setup.position), order.map_or("minimax", Order::name));
        (label.to_owned(), address, order == pruning)
    });
    let path: Vec<Square> = opened.iter().filter_map(|(node, _)| node.square).collect();
    let tree = TreePage { setup, prunes: pruning.is_some(), path: &path };
    let content = html! {
        div.bench {
            (setup.card(&[]))
            section.card #tree {
                (choices("Search", searches))
                p.quiet {
                    "Choose a board to open it. " (setup.scale())
                    @if tree.prunes { " Under it is the window (α,\u{a0}β) with which the search arrives; ≤ and ≥ mark a value that is only a bound." }
                }
                @for (root, _) in opened.iter().take(1) { ol.steps { (tree.node(root)) } }
                @for (node, branches) in opened { (tree.level(node, branches)) }
            }
        }
    };
    tabbed(setup.tab, setup.kept.as_ref().unwrap_or(&setup.position), &setup.variant, "The game tree", content)
}

struct TreePage<'a> {
    setup: &'a Setup,
    prunes: bool,
    path: &'a [Square],
}

impl TreePage<'_> {
    fn level(&self, node: &WalkedNode, Branches { children, pruned }: &Branches) -> Markup {
        let board = node.board.to_board();
        html! {
            div.level {
                @if node.is_finished() { h4 { "The game is over: " (outcome(node.value)) "." } }
                @else if node.is_evaluated { h4 { "The search stops at this depth, and evaluates the board." } } @else {
                    h4 {
                        "Depth " (node.depth + 1) ": " (letter(Some(node.mover)))
                        @if node.mover == Mark::X { " maximises over " } @else { " minimises over " }
                        (counted(children.len(), "move"))
                        @if !pruned.is_empty() { "; α reached β, which cuts " (pruned.len()) " more" }
                    }
                    @if !pruned.is_empty() { p.why-cut { (why_cut(node, children)) } }
                    ol.steps {
                        @for child in children { (self.node(child)) }
                        @for &square in pruned { li { span.node.cut { (thumbnail(&board.with(square, node.mover), Some(square))) b { "cut" } } } }
                    }
                }
            }
        }
    }

    fn node(&self, node: &WalkedNode) -> Markup {
        let depth = node.depth as usize;
        let route: Vec<Square> = self.path.iter().copied().take(depth.saturating_sub(1)).chain(node.square).collect();
        let steps: Vec<String> = route.iter().map(|square| format!("{},{}", square.row, square.col)).collect();
        let address = format!("{}&path={}", self.setup.address(&self.setup.position), steps.join("/"));
        let end = |value: i32| match value {
            Window::INFINITY => "∞".to_owned(),
            _ if value == -Window::INFINITY => "-∞".to_owned(),
            _ => value.to_string(),
        };
        html! {
            li {
                a.node id={ "node" @for square in &route { "-" (square.row) (square.col) } } href=(address) aria-current=[self.path.starts_with(&route).then_some("true")] {
                    (thumbnail(&node.board.to_board(), node.square))
                    b { @match node.bound() { Some("upper") => "≤ ", Some(_) => "≥ ", None => {} } (node.value) }
                    @if node.is_finished() { small { (outcome(node.value)) } }
                    @else if self.prunes { small { "(" (end(node.window.alpha)) ", " (end(node.window.beta)) ")" } }
                }
            }
        }
    }
}

fn why_cut(node: &WalkedNode, children: &[WalkedNode]) -> String {
    let Window { alpha, beta } =
        children.iter().fold(node.window, |window, child| window.narrowed(node.mover, child.value));
    let (found, other) = match node.mover {
        Mark::X => (format!("X has found a move worth {alpha}"), format!("O can already hold X to {beta}")),
        Mark::O => (format!("O has found a move worth {beta}"), format!("X can already get {alpha}")),
    };
    format!(
        "α = {alpha} and β = {beta}. {found} here, and {other} by another way, so the remaining moves cannot matter."
    )
}
