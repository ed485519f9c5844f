//! What one line of a tree means, as a person has said it: a template such as `{row1}/{col1} is worth {value}`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::Syntax;
use crate::game::{Shape, Square};

static FIELD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{(\w+)\}").expect("a valid pattern"));

const DEEPEST: usize = 64;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "WrittenLine", into = "WrittenLine")]
pub struct NodeLine {
    written: WrittenLine,
    pattern: Regex,
    /// The fields that name the square, in their order.
    square: Syntax,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct WrittenLine {
    line: String,
    /// The numbers that words stand for, where the values are words.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<String, f64>,
}

/// What a line says of its node.
#[derive(Debug, PartialEq)]
pub struct ToldNode {
    /// Larger for a deeper node.
    pub depth: usize,
    pub square: Square,
    pub value: f64,
}

impl NodeLine {
    pub fn new(line: String, values: BTreeMap<String, f64>) -> Result<Self, String> {
        Self::try_from(WrittenLine { line, values })
    }

    /// Reads lines for boards of one shape. It gives None for a line that is no node.
    pub fn reader(&self, shape: Shape) -> impl Fn(&str) -> Option<ToldNode> + '_ {
        let named = |index| (self.square.parts(shape.square_at(index), shape), shape.square_at(index));
        let squares: BTreeMap<Vec<String>, Square> = (0..shape.area()).map(named).collect();
        move |line| {
            let found = self.pattern.captures(line)?;
            let parts = ["first", "second"].iter().filter_map(|&name| Some(found.name(name)?.as_str().to_owned()));
            let label = found.name("value")?.as_str();
            let depth = match found.name("depth") {
                Some(depth) => depth.as_str().parse::<usize>().ok()?.min(DEEPEST),
                None => line[..found.get(0)?.start()].chars().count(),
            };
            let value = self.written.values.get(label).copied().or_else(|| label.replace(',', ".").parse().ok())?;
            Some(ToldNode { depth, square: *squares.get(&parts.collect::<Vec<_>>())?, value })
        }
    }
}

impl PartialEq for NodeLine {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl From<NodeLine> for WrittenLine {
    fn from(line: NodeLine) -> Self {
        line.written
    }
}

impl TryFrom<WrittenLine> for NodeLine {
    type Error = String;

    fn try_from(written: WrittenLine) -> Result<Self, String> {
        let template = written.line.trim();
        let literal = |text: &str| text.split(' ').map(regex::escape).collect::<Vec<_>>().join(r"\s*");
        let (mut pattern, mut square, mut end) = (String::new(), Vec::new(), 0);
        for found in FIELD.find_iter(template) {
            pattern += &literal(&template[end..found.start()]);
            pattern += &match found.as_str() {
                "{any}" => ".*?".to_owned(),
                "{word}" => r"-?\w+".to_owned(),
                "{depth}" => r"(?<depth>\d+)".to_owned(),
                "{value}" => value_pattern(&written.values),
                field => {
                    square.push(field);
                    let text = if field.contains(['0', '1']) { "[0-9]{1,2}" } else { "[a-zA-Z]" };
                    format!("(?<{}>{text})", if square.len() == 1 { "first" } else { "second" })
                }
            };
            end = found.end();
        }
        if !template.contains("{value}") {
            return Err("line: it must have a `{value}`".to_owned());
        }
        let square = Syntax::try_from(square.join(" ")).map_err(|cause| format!("line: {cause}"))?;
        let pattern = Regex::new(&(pattern + &literal(&template[end..])))
            .map_err(|_| "line: the square, the value and the depth may each stand only once".to_owned())?;
        Ok(Self { written, pattern, square })
    }
}

/// The longest word comes first, in case another is its beginning.
fn value_pattern(values: &BTreeMap<String, f64>) -> String {
    let mut words: Vec<String> = values.keys().map(|word| regex::escape(word)).collect();
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    format!("(?<value>{})", if words.is_empty() { r"[-+]?[0-9]+(?:[.,][0-9]+)?".to_owned() } else { words.join("|") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_gives_its_depth_its_square_and_its_value() {
        let words = BTreeMap::from([("nul".to_owned(), 0.0), ("perdu".to_owned(), -1.0)]);
        let indented = NodeLine::new("{word} en {col1}/{row1} : {value}".to_owned(), words).unwrap();
        let node = |depth, row, col, value| Some(ToldNode { depth, square: Square::new(row, col), value });
        assert_eq!(indented.reader(Shape::square(3))("│ └ O en 3/1 : perdu"), node(4, 0, 2, -1.0));
        assert_eq!(indented.reader(Shape::square(3))("O en 4/1 : nul"), None);
        let counted = NodeLine::new("p{depth} #{n1}{any}={value}".to_owned(), BTreeMap::new()).unwrap();
        assert_eq!(counted.reader(Shape::square(4))("p2 #12 max =-0,5"), node(2, 2, 3, -0.5));
    }

    #[test]
    fn a_template_that_says_too_little_is_refused() {
        let cause = |line: &str| NodeLine::new(line.to_owned(), BTreeMap::new()).unwrap_err();
        assert!(cause("{n1}").contains("{value}"));
        assert!(cause("{row1} {value}").contains("whole square"));
        assert!(cause("{n1} {value} {value}").contains("only once"));
    }
}
