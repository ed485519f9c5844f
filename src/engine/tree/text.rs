//! A tree as indented lines, one for each node.

use std::io::{self, BufWriter, Write};

use super::{TreeOptions, WalkStep, draw, limit, walk};
use crate::game::Position;

/// Lines such as `  XO-/-X-/--O X(1,1) value=0`. Alpha-beta adds `alpha=`, `beta=` and, where they apply, `bound=` and
/// `cut=` (how many of the node's moves were skipped). `...` ends a node whose children lie below the depth.
pub fn write_text(out: &mut dyn Write, position: &Position, options: &TreeOptions) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    walk(position, options, &mut |step| {
        let WalkStep::Enter { node, branches, truncated } = step else { return Ok(()) };
        (0..node.depth).try_for_each(|_| out.write_all(b"  "))?;
        out.write_all(draw(node.board, "/").as_bytes())?;
        if let Some(square) = node.square {
            write!(out, " {}{square}", node.mover.other())?;
        }
        write!(out, " value={}", node.value)?;
        if options.pruning.is_some() {
            write!(out, " alpha={} beta={}", limit(node.window.alpha), limit(node.window.beta))?;
        }
        if let Some(bound) = node.bound() {
            write!(out, " bound={bound}")?;
        }
        if !branches.pruned.is_empty() {
            write!(out, " cut={}", branches.pruned.len())?;
        }
        out.write_all(if truncated { b" ...\n" } else { b"\n" })
    })?;
    out.flush()
}
