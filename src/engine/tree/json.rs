//! A tree as nested JSON objects. A serialiser would need the whole tree at once, so the nesting is written here.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::{TreeOptions, WalkStep, draw, walk};
use crate::engine::Order;
use crate::engine::window::Window;
use crate::game::{Mark, Position, Square};

#[derive(Serialize)]
struct Header {
    version: u32,
    search: &'static str,
    order: &'static str,
    depth: Option<u32>,
}

#[derive(Serialize)]
struct JsonLabel<'a> {
    board: String,
    mover: Mark,
    #[serde(rename = "move")]
    square: Option<Square>,
    value: i32,
    #[serde(flatten)]
    pruning: Option<JsonPruning<'a>>,
    truncated: bool,
}

#[derive(Serialize)]
struct JsonPruning<'a> {
    alpha: Option<i32>,
    beta: Option<i32>,
    bound: &'static str,
    pruned: &'a [Square],
}

pub fn write_json(out: &mut dyn Write, position: &Position, options: &TreeOptions) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let order = options.pruning.unwrap_or(Order::RowMajor).name();
    open(&mut out, &Header { version: 1, search: options.search_name(), order, depth: options.depth }, "\"root\":")?;
    let mut follows_sibling = false;
    walk(position, options, &mut |step| {
        let is_leaving = matches!(step, WalkStep::Leave);
        let needs_comma = std::mem::replace(&mut follows_sibling, is_leaving);
        let WalkStep::Enter { node, branches, truncated } = step else { return out.write_all(b"]}") };
        let finite = |limit: i32| (limit.abs() < Window::INFINITY).then_some(limit);
        let pruning = options.pruning.map(|_| JsonPruning {
            alpha: finite(node.window.alpha),
            beta: finite(node.window.beta),
            bound: node.bound().unwrap_or("exact"),
            pruned: &branches.pruned,
        });
        let board = draw(node.board, "/");
        let label = JsonLabel { board, mover: node.mover, square: node.square, value: node.value, pruning, truncated };
        out.write_all(if needs_comma { b",\n" } else { b"\n" })?;
        open(&mut out, &label, "\"children\":[")
    })?;
    out.write_all(b"}\n")?;
    out.flush()
}

/// Writes an object's fields and starts one more, leaving the object open.
fn open(out: &mut impl Write, fields: &impl Serialize, last: &str) -> io::Result<()> {
    let mut object = serde_json::to_vec(fields)?;
    object.pop();
    out.write_all(&object)?;
    write!(out, ",{last}")
}
