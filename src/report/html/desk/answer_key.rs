//! The engine's figures for the handouts' written questions.

use maud::{Markup, html};

use crate::engine::count::{MOST_WALKED, tree_nodes};
use crate::engine::tree::TreeOptions;
use crate::engine::{Order, ops, solvable};
use crate::game::{Board, Mark, Position, Shape};
use crate::suite::{AnswerKey, Variant};
use crate::text::grouped;

const LIST_LENGTH: usize = 100;

/// This takes seconds, so a page asks for it once it is shown.
pub fn answer_key(key: AnswerKey, variant: &Variant) -> String {
    match key {
        AnswerKey::TreeSizes => tree_sizes(variant),
        AnswerKey::Operations => operations(),
    }
    .into_string()
}

fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Markup {
    html! {
        div.scroll { table.list {
            tr { @for heading in header { th.number { (heading) } } }
            @for row in rows { tr { @for cell in row { td.number { (cell) } } } }
        } }
    }
}

fn tree_sizes(variant: &Variant) -> Markup {
    let horizon = variant.horizon();
    let row = |[rows, cols]: [usize; 2]| {
        let shape = Shape::of(rows, cols).ok()?.under(variant.game);
        let board = solvable(&Position::new(Board::blank(shape), Mark::X), horizon.as_ref()).ok()?;
        let nodes = |pruning| match tree_nodes(
            board,
            Mark::X,
            &TreeOptions { pruning, depth: None, horizon: horizon.as_ref() },
        ) {
            MOST_WALKED => "too many to count".to_owned(),
            nodes => grouped(nodes),
        };
        Some(vec![format!("{rows}x{cols}"), nodes(None), nodes(Some(Order::RowMajor)), nodes(Some(Order::Threats))])
    };
    html! {
        (table(&["Empty board", "Minimax", "Alpha-beta, row by row", "Alpha-beta, threats first"], [[3, 3], [4, 3], [4, 4]].into_iter().filter_map(row)))
        p.quiet { "Nodes, with the root. The minimax figures are exact. A student's alpha-beta figures depend on their ordering." }
    }
}

fn operations() -> Markup {
    let row = |size| {
        let study = ops::study(size, &[LIST_LENGTH]);
        let list = study.lists.iter().flat_map(|list| [list.hit.total(), list.miss.total()]);
        [size as u64, study.array.total()]
            .into_iter()
            .chain(list)
            .chain([study.break_even as u64])
            .map(grouped)
            .collect()
    };
    html! {
        p { b { "EC-1" } " The array method is O(N³)." }
        p { b { "EC-2" } " With M boards stored, the list adds a scan of up to M strings of N² cells. A miss pays for the arrays too." }
        p { b { "EC-3" } " The boards to store grow exponentially, and a long list costs more than the arrays that it saves." }
        (table(&["N", "Arrays", "List, found", "List, not found", "Stops paying at"], [3, 4, 5, 7, 9].into_iter().map(row)))
        p.quiet { "Mean operations in one move, with " (LIST_LENGTH) " boards in the list. A student may count in another way." }
    }
}
