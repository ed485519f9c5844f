//! A Graphviz file, rewritten as indented lines.

use std::io::{self, BufRead};
use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::FxHashMap;

use super::lines::{DEEPEST, lines};

const MOST_GRAPHVIZ_BYTES: usize = 96 * 1024 * 1024;

#[derive(Default)]
struct Vertex {
    label: Vec<u8>,
    edge_label: Vec<u8>,
    children: Vec<u32>,
    has_parent: bool,
}

pub fn each_vertex(reader: impl BufRead, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
        let id = r#"("[^"]*"|[\w.]+)"#;
        let attributes = r#"\[((?:"(?:[^"\\]|\\.)*"|[^\]"])*)\]"#;
        Regex::new(&format!(r"(?-u){id}\s*(?:-[->]\s*{id}\s*(?:{attributes})?|{attributes})")).expect("a valid pattern")
    });
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)label\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^,;\s]+))"#).expect("a valid pattern")
    });
    static BREAK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\[nlr]").expect("a valid pattern"));

    let (mut ids, mut vertices) = (FxHashMap::<Vec<u8>, u32>::default(), Vec::<Vertex>::new());
    lines(reader.take(MOST_GRAPHVIZ_BYTES as u64), &mut |line| {
        for statement in STATEMENT.captures_iter(line) {
            let mut vertex = |name: &[u8]| {
                *ids.entry(name.to_vec()).or_insert_with(|| {
                    let label =
                        if name.starts_with(b"\"") { BREAK.replace_all(name, b"/").into_owned() } else { Vec::new() };
                    vertices.push(Vertex { label, ..Vertex::default() });
                    vertices.len() as u32 - 1
                })
            };
            let (from, to) = (vertex(&statement[1]), statement.get(2).map(|name| vertex(name.as_bytes())));
            let label =
                statement.get(3).or(statement.get(4)).and_then(|attributes| LABEL.captures(attributes.as_bytes()));
            let label = label
                .and_then(|found| found.get(1).or(found.get(2)))
                .map(|text| BREAK.replace_all(text.as_bytes(), b"/").into_owned());
            match (to, label) {
                (Some(to), label) => {
                    vertices[from as usize].children.push(to);
                    let child = &mut vertices[to as usize];
                    (child.has_parent, child.edge_label) = (true, label.unwrap_or_default());
                }
                (None, Some(label)) => vertices[from as usize].label = label,
                (None, None) => {}
            }
        }
    })?;
    let is_root = |&id: &usize| !vertices[id].has_parent && !vertices[id].children.is_empty();
    let mut waiting: Vec<(usize, usize)> = (0..vertices.len()).rev().filter(is_root).map(|id| (id, 0)).collect();
    while let Some((id, depth)) = waiting.pop() {
        let vertex = &mut vertices[id];
        take(&[&vec![b' '; 2 * depth.min(DEEPEST)][..], b"node ", &vertex.edge_label, b" ; ", &vertex.label].concat());
        // A vertex with two parents is opened once, which shows as a merged position and ends any cycle.
        waiting.extend(std::mem::take(&mut vertex.children).into_iter().rev().map(|child| (child as usize, depth + 1)));
    }
    Ok(())
}
