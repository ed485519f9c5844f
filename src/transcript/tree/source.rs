//! Output as lines. JSON and Graphviz are rewritten as indented lines, so that one reader serves all three.

use std::io::{self, BufRead, Read};
use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::FxHashMap;

use crate::record::Output;

/// Longer lines are split. A whole level of a large tree on one line loses a node at each split, and goes to review.
const LONGEST_LINE: u64 = 16 * 1024 * 1024;
const DEEPEST: usize = 64;
const MOST_GRAPHVIZ_BYTES: usize = 96 * 1024 * 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Lines,
    /// JSON, or anything else that nests a node's children inside its braces.
    Braces,
    Graphviz,
}

pub fn candidates(output: &Output) -> Vec<Source> {
    let text = output.ends();
    let braces = (text.matches('{').count() > 2).then_some(Source::Braces);
    let graphviz = (text.contains("graph") && text.contains('{')).then_some(Source::Graphviz);
    graphviz.into_iter().chain([Source::Lines]).chain(braces).collect()
}

pub fn each_line(output: &Output, source: Source, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    let reader = output.reader()?;
    match source {
        Source::Lines => lines(reader, take),
        Source::Braces => braces(reader, take),
        Source::Graphviz => graphviz(reader, take),
    }
}

fn lines(mut reader: impl BufRead, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    let mut line = Vec::new();
    while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        take(line.strip_suffix(b"\n").unwrap_or(&line));
        line.clear();
    }
    Ok(())
}

/// Gives each object's own text, and the key that it stands under, when its brace closes.
fn braces(reader: impl BufRead, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    let mut open: Vec<Vec<u8>> = Vec::new();
    let mut quote = None;
    for byte in reader.bytes() {
        let (byte, depth) = (byte?, open.len());
        match (byte, open.last_mut()) {
            (b'{', parent) if quote.is_none() && depth < DEEPEST => {
                let mut text = vec![b' '; 2 * depth];
                text.extend(b"node ");
                text.extend(parent.map(take_key).unwrap_or_default());
                open.push(text);
            }
            (b'}', Some(text)) if quote.is_none() => {
                take(text);
                open.pop();
            }
            (_, None) => {}
            (b'n', Some(text)) if text.last() == Some(&b'\\') => drop(text.splice(text.len() - 1.., *b"/")),
            (_, Some(text)) => {
                quote = match (quote, byte) {
                    (None, b'"' | b'\'') => Some(byte),
                    (Some(opened), _) if opened == byte || byte == b'\n' => None,
                    _ => quote,
                };
                let is_space = quote.is_none() && byte.is_ascii_whitespace();
                if text.len() < 4096 && !(is_space && text.last() == Some(&b' ')) {
                    text.push(if is_space { b' ' } else { byte });
                }
            }
        }
    }
    Ok(())
}

/// Removes a trailing `"key":` from an object's text.
fn take_key(text: &mut Vec<u8>) -> Vec<u8> {
    static KEY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"("[^"]*"|'[^']*'|\([^()]*\)|\w+) ?: ?$"#).expect("a valid pattern"));
    KEY.find(text).map(|key| key.start()).map(|start| text.split_off(start)).unwrap_or_default()
}

#[derive(Default)]
struct Vertex {
    label: Vec<u8>,
    edge_label: Vec<u8>,
    children: Vec<u32>,
    has_parent: bool,
}

fn graphviz(reader: impl BufRead, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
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
