//! A tree as a Graphviz graph.

use std::io::{self, BufWriter, Write};

use super::{TreeOptions, WalkStep, draw, limit, walk};
use crate::game::{Position, Square};

/// A box for each node, coloured by its value. The moves that a node cuts share one dashed red edge.
pub fn write_dot(out: &mut dyn Write, position: &Position, options: &TreeOptions) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    writeln!(out, "digraph \"{}\" {{\n  ordering=out;", options.search_name())?;
    writeln!(out, "  node [shape=box, style=filled, fontname=monospace];\n  edge [fontname=monospace];")?;
    let (mut ancestors, mut next_id) = (Vec::<(u64, Vec<Square>)>::new(), 0);
    walk(position, options, &mut |step| match step {
        WalkStep::Enter { node, branches, truncated } => {
            let id = next_id;
            next_id += 1;
            let relation = node.bound().map_or("=", |bound| if bound == "upper" { "<=" } else { ">=" });
            write!(out, "  n{id} [label=\"{}\\nvalue {relation} {}", draw(node.board, "\\n"), node.value)?;
            if options.pruning.is_some() {
                write!(out, "\\n[{}, {}]", limit(node.window.alpha), limit(node.window.beta))?;
            }
            let colour = match node.value.signum() {
                1 => "lightblue",
                0 => "white",
                _ => "moccasin",
            };
            writeln!(out, "{}\", fillcolor={colour}];", if truncated { "\\n..." } else { "" })?;
            if let (Some((parent, _)), Some(square)) = (ancestors.last(), node.square) {
                writeln!(out, "  n{parent} -> n{id} [label=\"{}{square}\"];", node.mover.other())?;
            }
            ancestors.push((id, branches.pruned.clone()));
            Ok(())
        }
        // Written last, so that the cut is drawn to the right of the moves that were searched.
        WalkStep::Leave => match ancestors.pop() {
            Some((id, pruned)) if !pruned.is_empty() => {
                let moves: Vec<String> = pruned.chunks(3).map(Square::list).collect();
                writeln!(out, "  cut{id} [label=\"cut\\n{}\", style=dashed, color=red];", moves.join("\\n"))?;
                writeln!(out, "  n{id} -> cut{id} [style=dashed, color=red];")
            }
            _ => Ok(()),
        },
    })?;
    writeln!(out, "}}")?;
    out.flush()
}
