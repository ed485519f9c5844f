//! From one line of a tree that a person has explained, to the templates that could read the rest.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::game::{Shape, Square};
use crate::record::{NodeLine, Syntax};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]|\p{L}+").expect("a valid pattern"));
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"-?\w+").expect("a valid pattern"));

/// A longer line is no single node.
const MOST_TOKENS: usize = 40;
const NOTATIONS: [&str; 13] = [
    "row0 col0",
    "row1 col1",
    "col0 row0",
    "col1 row1",
    "n0",
    "n1",
    "pad1",
    "rowa col1",
    "rowA col1",
    "cola row1",
    "colA row1",
    "cola up1",
    "colA up1",
];

pub struct Explained<'a> {
    pub line: &'a str,
    pub square: Square,
    pub shape: Shape,
    /// As it is printed.
    pub value: &'a str,
    /// The numbers that words stand for, where the values are words.
    pub words: BTreeMap<String, f64>,
}

#[derive(Clone)]
struct Slot {
    at: Range<usize>,
    field: &'static str,
}

impl Explained<'_> {
    /// Those that find the most nodes in `output`, at the most depths, come first.
    pub fn templates(&self, output: &str) -> Vec<NodeLine> {
        let texts =
            self.slots().into_iter().flat_map(|slots| [false, true].map(|is_loose| self.template(&slots, is_loose)));
        let mut lines: Vec<NodeLine> = texts.filter_map(|text| NodeLine::new(text, self.words.clone()).ok()).collect();
        let finds = |meaning: &NodeLine| {
            let depths: Vec<usize> =
                output.lines().filter_map(meaning.reader(self.shape)).map(|node| node.depth).collect();
            (depths.iter().any(|&depth| depth != depths[0]), depths.len())
        };
        lines.retain(|meaning| finds(meaning).0);
        lines.sort_by_cached_key(|meaning| Reverse(finds(meaning)));
        lines.dedup();
        lines
    }

    /// Each way of finding the value, the square and perhaps a depth on the line.
    fn slots(&self) -> Vec<Vec<Slot>> {
        let mut found = Vec::new();
        for (start, text) in self.line.rmatch_indices(self.value).take(3) {
            let value = Slot { at: start..start + text.len(), field: "value" };
            let tokens = TOKEN.find_iter(self.line).map(|token| token.range()).take(MOST_TOKENS);
            let tokens: Vec<Range<usize>> =
                tokens.filter(|at| at.end <= value.at.start || at.start >= value.at.end).collect();
            for square in NOTATIONS.iter().flat_map(|notation| self.squares(notation, &tokens)) {
                let is_spare = |at: &&Range<usize>| {
                    square.iter().all(|slot| slot.at != **at) && self.line[(*at).clone()].parse::<u8>().is_ok()
                };
                let depths = tokens.iter().filter(is_spare).map(|at| Some(Slot { at: at.clone(), field: "depth" }));
                let with = |depth| square.iter().cloned().chain([value.clone()]).chain(depth).collect();
                found.extend([None].into_iter().chain(depths).map(with));
            }
        }
        found
    }

    /// The places where the square is written in one notation. A word may stand between its row and its column.
    fn squares(&self, notation: &'static str, tokens: &[Range<usize>]) -> Vec<Vec<Slot>> {
        let fields: Vec<&str> = notation.split(' ').collect();
        let Ok(syntax) = Syntax::try_from(format!("{{{}}}", fields.join("} {"))) else { return Vec::new() };
        let parts = syntax.parts(self.square, self.shape);
        let placed = |first: usize, step: usize| {
            let slot = |(index, (part, &field)): (usize, (&String, &&'static str))| {
                let at = tokens.get(first + index * step).filter(|at| self.line[(*at).clone()] == **part)?;
                Some(Slot { at: at.clone(), field })
            };
            parts.iter().zip(&fields).enumerate().map(slot).collect::<Option<Vec<Slot>>>()
        };
        (0..tokens.len()).flat_map(|first| (1..=fields.len()).filter_map(move |step| placed(first, step))).collect()
    }

    /// A loose template keeps only the punctuation next to its fields, for lines whose words differ in number.
    fn template(&self, slots: &[Slot], is_loose: bool) -> String {
        let mut slots = slots.to_vec();
        slots.sort_by_key(|slot| slot.at.start);
        let mut end =
            self.line.find(|c: char| c.is_alphanumeric() || "([".contains(c)).unwrap_or(0).min(slots[0].at.start);
        let mut template = String::new();
        for Slot { at, field } in slots {
            let between = WORD.replace_all(&self.line[end..at.start], "{word}");
            match between.find("{word}").zip(between.rfind("{word}")).filter(|_| is_loose) {
                Some((first, last)) => {
                    template += &format!("{}{{word}}{{any}}{}", &between[..first], &between[last + "{word}".len()..])
                }
                None => template += &between,
            }
            (template, end) = (format!("{template}{{{field}}}"), at.end);
        }
        template
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_explained_line_gives_a_template_for_the_others() {
        let output = "tief 1: Zeile 3 Spalte 1 ~ -1\ntief 2: Zeile 1 Spalte 2 ~ 0\nDein Zug";
        let (line, shape) = (output.lines().next().unwrap(), Shape::square(3));
        let explained = Explained { line, square: Square::new(2, 0), shape, value: "-1", words: BTreeMap::new() };
        let best = explained.templates(output).remove(0);
        let second = best.reader(shape)(output.lines().nth(1).unwrap()).unwrap();
        assert_eq!((second.depth, second.square, second.value), (2, Square::new(0, 1), 0.0));
    }
}
