//! Output as lines. Other notations are rewritten as indented lines, so that one reader serves them all.

use std::io::{self, Write};
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::lines::{DEEPEST, lines};
use super::{graphviz, nested};
use crate::game::Shape;
use crate::record::{NodeLine, Output, Spool};
use crate::text;

static OUTLINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m-u)^[ \t]*(?:[A-Za-z]{1,8} )?\d+(?:\.\d+)*\.?[ :)\t]").expect("a valid pattern"));
static NUMERIC_BOARD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)[\[(]+(?:(?:-1|[012])[\[\](), ]+){8,63}(?:-1|[012])[\])]").expect("a valid pattern")
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreeSyntax {
    Lines,
    /// Each line starts with a number such as `1.2.1`, or with one word and then that.
    Outline,
    /// Boards are lists of numbers, with 0 for a blank. The letters are those of 1, and of -1 or 2.
    Numbers([u8; 2]),
    /// JSON, or anything else that nests a node's children inside these brackets.
    Nested([u8; 2]),
    /// A dictionary whose keys are the moves.
    Keys,
    Graphviz,
}

impl TreeSyntax {
    /// Whether each of its lines stands for one line of the output.
    pub fn keeps_lines(self) -> bool {
        matches!(self, Self::Lines | Self::Outline | Self::Numbers(_))
    }
}

pub fn candidates(output: &Output) -> Vec<TreeSyntax> {
    let text = output.ends();
    let nests = |[opener, closer]: [u8; 2]| {
        let mut depth = 0;
        text.bytes().any(|byte| {
            depth = (depth + i32::from(byte == opener) - i32::from(byte == closer)).max(0);
            depth > 1
        })
    };
    let has_braces = text.matches('{').count() > 2;
    let has_numbers = NUMERIC_BOARD.find_iter(text.as_bytes()).count() > 1;
    let sources = [
        (TreeSyntax::Graphviz, text.contains("graph") && text.contains('{')),
        (TreeSyntax::Lines, true),
        (TreeSyntax::Outline, OUTLINE.find_iter(text.as_bytes()).any(|number| number.as_bytes().contains(&b'.'))),
        (TreeSyntax::Numbers(*b"XO"), has_numbers),
        (TreeSyntax::Numbers(*b"OX"), has_numbers),
        (TreeSyntax::Nested(*b"{}"), has_braces),
        (TreeSyntax::Keys, text.contains('{') && text.contains(':')),
        (TreeSyntax::Nested(*b"()"), nests(*b"()")),
        (TreeSyntax::Nested(*b"[]"), nests(*b"[]")),
    ];
    sources.into_iter().filter_map(|(source, is_likely)| is_likely.then_some(source)).collect()
}

pub fn each_line(output: &Output, source: TreeSyntax, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    let reader = output.reader()?;
    match source {
        TreeSyntax::Lines => lines(reader, take),
        TreeSyntax::Outline => lines(reader, &mut |line| take(&OUTLINE.replace(line, indentation))),
        TreeSyntax::Numbers(letters) => lines(reader, &mut |line| {
            take(&NUMERIC_BOARD.replace_all(line, |found: &Captures| lettered(&found[0], letters)))
        }),
        TreeSyntax::Nested(brackets) => nested::each_group(reader, brackets, take),
        TreeSyntax::Keys => nested::each_key(reader, take),
        TreeSyntax::Graphviz => graphviz::each_vertex(reader, take),
    }
}

/// Output with each line that a person has explained put as an indented move and its value, and the others left empty.
pub fn restated(output: &Output, meaning: &NodeLine, shape: Shape) -> io::Result<Output> {
    let (read, mut spool, mut written) = (meaning.reader(shape), Spool::default(), Ok(()));
    lines(output.reader()?, &mut |line| {
        let node = read(&text::without_escapes(&String::from_utf8_lossy(line)));
        let plain =
            node.map(|node| format!("{}{} value {}", " ".repeat(node.depth.min(4 * DEEPEST)), node.square, node.value));
        if written.is_ok() {
            written = writeln!(spool, "{}", plain.unwrap_or_default());
        }
    })?;
    written.and_then(|()| spool.finish())
}

/// A word follows it, since the rest of the line may be padded to one column.
fn indentation(outline_number: &Captures) -> Vec<u8> {
    let depth = outline_number[0].split(|byte| !byte.is_ascii_digit()).filter(|part| !part.is_empty()).count();
    [&vec![b' '; 2 * depth.min(DEEPEST)][..], b"node "].concat()
}

fn lettered(numbers: &[u8], [one, other]: [u8; 2]) -> Vec<u8> {
    let cell = |pair: &[u8]| match pair {
        [b'-', b'1'] | [_, b'2'] => Some(other),
        [_, b'1'] => Some(one),
        [_, b'0'] => Some(b'.'),
        _ => None,
    };
    [b' '].into_iter().chain(numbers.windows(2).filter_map(cell)).chain([b' ']).collect()
}
