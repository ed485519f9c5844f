//! How a program wants a move typed, as a template such as `{row0} {col0}`.

use std::fmt;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use crate::game::{Shape, Square};

static FIELD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([^{}]*)\}").expect("a valid pattern"));

/// A template. A line break in it separates the answers to two prompts, and `{key}` stands for "do not press Enter".
/// `{q|w|e|a|s|d|z|x|c}` lists a word for each square, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub struct Syntax(String);

impl Syntax {
    /// The reference player's.
    pub fn plain() -> Self {
        Self("{row0} {col0}".to_owned())
    }

    /// What to send for a square, one answer at a time.
    pub fn answers(&self, square: Square, shape: Shape) -> Vec<String> {
        self.answers_for(square.row as i64, square.col as i64, shape)
    }

    /// Like [`Self::answers`], for a row and a column that may lie off the board.
    pub fn answers_for(&self, row: i64, col: i64, shape: Shape) -> Vec<String> {
        let [rows, cols] = shape.sides().map(|side| side as i64);
        // Two keys would be two moves, so a keypress leaves the board at whichever end takes one.
        let is_off = !(0..rows).contains(&row) || !(0..cols).contains(&col);
        let (row, col) = match is_off && self.is_keypress() {
            true if self.0.contains("1}") => (-1, -1),
            true => (rows, cols),
            false => (row, col),
        };
        let fill = |found: &Captures| field(&found[1], row, col, [rows, cols]).unwrap_or_default();
        self.0.split('\n').map(|line| self.finish(&FIELD.replace_all(line, fill))).collect()
    }

    /// Text with the Enter that this program needs after it, if any.
    pub fn finish(&self, text: &str) -> String {
        if self.is_keypress() { text.to_owned() } else { format!("{text}\n") }
    }

    /// Whether a move's first answer is a key from a menu.
    pub fn starts_at_a_menu(&self) -> bool {
        self.0.split_once('\n').is_some_and(|(first, _)| !first.contains('{') && first != "X")
    }

    /// Whether it counts as the grader does: the row, then the column, both from 0.
    pub fn is_plain(&self) -> bool {
        self.fields().filter(|&name| name != "key").eq(["row0", "col0"])
    }

    fn fields(&self) -> impl Iterator<Item = &str> {
        FIELD.captures_iter(&self.0).filter_map(|found| Some(found.get(1)?.as_str()))
    }

    /// The words or numbers that name a square, without what is typed around them.
    pub fn parts(&self, square: Square, shape: Shape) -> Vec<String> {
        let sides = shape.sides().map(|side| side as i64);
        let named = self.fields().filter_map(|name| field(name, square.row as i64, square.col as i64, sides));
        named.filter(|part| !part.is_empty()).collect()
    }

    /// A square as the program's own players would say it.
    pub fn name(&self, square: Square, shape: Shape) -> String {
        match &self.parts(square, shape)[..] {
            [only] => format!("square {only}"),
            parts if parts.iter().any(|part| part.parse::<u8>().is_err()) => parts.concat(),
            parts => format!("({})", parts.join(",")),
        }
    }

    /// What a square's row and its column are called. None where squares are counted straight through.
    pub fn axes(&self, square: Square, shape: Shape) -> Option<[String; 2]> {
        let sides = shape.sides().map(|side| side as i64);
        let along = |stems: &[&str]| {
            let name = self.fields().find(|name| stems.iter().any(|stem| name.starts_with(stem)))?;
            field(name, square.row as i64, square.col as i64, sides)
        };
        Some([along(&["row", "up"])?, along(&["col"])?])
    }

    pub fn is_keypress(&self) -> bool {
        self.0.contains("{key}")
    }
}

fn field(name: &str, row: i64, col: i64, [rows, cols]: [i64; 2]) -> Option<String> {
    let on_board = (0..rows).contains(&row) && (0..cols).contains(&col);
    // A square off the board must not wrap round to the number of one on it.
    let counted = |index: i64| {
        if on_board {
            index
        } else if row < 0 || col < 0 {
            -1
        } else {
            rows * cols
        }
    };
    if name.contains('|') {
        let listed = usize::try_from(counted(row * cols + col)).ok().and_then(|index| name.split('|').nth(index));
        return Some(listed.unwrap_or("0").to_owned());
    }
    let stem = name.get(..name.len().checked_sub(1)?)?;
    let index = match stem {
        "row" => row,
        "col" => col,
        "up" => rows - 1 - row,
        "n" => counted(row * cols + col),
        "down" => counted(col * rows + row),
        "pad" => counted((rows - 1 - row) * cols + col),
        _ => return (name == "key").then(String::new),
    };
    let letter = |first: u8| u8::try_from(index).ok().filter(|&at| at < 26).map_or('z', |at| char::from(first + at));
    match &name[stem.len()..] {
        "0" => Some(index.to_string()),
        "1" => Some((index + 1).to_string()),
        "a" => Some(letter(b'a').to_string()),
        "A" => Some(letter(b'A').to_string()),
        _ => None,
    }
}

impl TryFrom<String> for Syntax {
    type Error = String;

    fn try_from(template: String) -> Result<Self, String> {
        // In single quotes, YAML leaves the escape as it was typed.
        let template = template.replace("\\n", "\n");
        if let Some(unknown) = FIELD.captures_iter(&template).find(|found| field(&found[1], 0, 0, [3, 3]).is_none()) {
            return Err(format!(
                "`{}` is not a field: use row, col, up, n, down or pad, followed by 0, 1, a or A, as in {{row0}}",
                &unknown[0]
            ));
        }
        let syntax = Self(template.trim_end_matches('\n').to_owned());
        let typed: std::collections::BTreeSet<_> =
            (0..9).map(|n| syntax.answers(Square::from_index(n, 3), Shape::square(3))).collect();
        if typed.len() < 9 {
            return Err("the template must name a whole square, as \"{row0} {col0}\" or \"{n1}\" does".to_owned());
        }
        Ok(syntax)
    }
}

/// Refusing a template while it is being read lets the parser say which line it is on.
impl<'de> Deserialize<'de> for Syntax {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Template;
        impl serde::de::Visitor<'_> for Template {
            type Value = Syntax;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_str<E: serde::de::Error>(self, template: &str) -> Result<Syntax, E> {
                Syntax::try_from(template.to_owned()).map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Template)
    }
}

impl From<Syntax> for String {
    fn from(syntax: Syntax) -> Self {
        syntax.0
    }
}

/// The template in quotes, as `tictac.yaml` takes it.
impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(template: &str, row: i64, col: i64) -> Vec<String> {
        Syntax::try_from(template.to_owned()).unwrap().answers_for(row, col, Shape::square(3))
    }

    #[test]
    fn templates_name_a_square_in_each_convention() {
        assert_eq!(typed("{n1}", 0, 2), ["3\n"]);
        assert_eq!(typed("{pad1}{key}", 0, 2), ["9"]);
        assert_eq!(typed("{col1}\n{up1}", 0, 1), ["2\n", "3\n"]);
        assert_eq!(typed(r"{row0}\n{col0}", 0, 1), ["0\n", "1\n"]);
        assert_eq!(typed("move {rowA}{col1}", 1, 0), ["move B1\n"]);
    }

    #[test]
    fn a_square_is_named_as_the_program_counts() {
        let name =
            |template: &str| Syntax::try_from(template.to_owned()).unwrap().name(Square::new(0, 2), Shape::square(3));
        let names = ["{col1}\n{row1}", "go {rowA} {col1}", "{pad1}{key}", "{q|w|e|a|s|d|z|x|c}"].map(name);
        assert_eq!(names, ["(3,1)", "A3", "square 9", "square e"]);
    }

    #[test]
    fn a_square_off_the_board_never_becomes_one_on_it() {
        assert_eq!(typed("{n1}", 0, 3), ["10\n"]);
        assert_eq!(typed("{n1}", -1, 2), ["0\n"]);
        assert_eq!([typed("{n1}{key}", 3, 3), typed("{n0}{key}", -1, -1)], [["0"], ["9"]]);
    }

    #[test]
    fn a_template_that_cannot_name_every_square_is_refused() {
        assert!(Syntax::try_from("{row0}".to_owned()).unwrap_err().contains("whole square"));
        assert!(Syntax::try_from("{rank0} {}".to_owned()).unwrap_err().contains("`{rank0}` is not a field"));
    }
}
