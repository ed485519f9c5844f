//! The ways of typing a move that a program's own output spells out, as templates.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::game::Shape;

const LONGEST_NAME: usize = 16;

fn in_both_bases(before: &str, between: &str) -> [String; 2] {
    [0, 1].map(|base| format!("{before}{{row{base}}}{between}{{col{base}}}"))
}

/// From a separator between two names or numbers, as in `row:col` or `(1;2)`.
pub fn by_separator(prompt: &str) -> Vec<String> {
    static PAIR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\p{L}\d>\]]([:;./_|+])[\p{L}\d<\[]").expect("a valid pattern"));
    let separators: BTreeSet<&str> =
        PAIR.captures_iter(prompt).filter_map(|pair| Some(pair.get(1)?.as_str())).collect();
    separators.into_iter().flat_map(|separator| in_both_bases("", separator)).collect()
}

/// From the last example of a move with words in it, as in `r1c3` or `'poser 1 2'`.
pub fn by_example(printed: &str) -> Vec<String> {
    static EXAMPLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\b(\p{L}{1,3})[0-9]([ ,;:-]?\p{L}{1,3})[0-9]\b|["'`](\p{L}{1,12} )[0-9]([ ,])[0-9]["'`]"#)
            .expect("a valid pattern")
    });
    let example = EXAMPLE.captures_iter(printed).last().map(|found| found.extract().1);
    example.into_iter().flat_map(|[before, between]| in_both_bases(before, between)).collect()
}

/// From a command that is shown with the names of its two numbers, as in `U row col` or `put <x> <y>`.
pub fn by_usage(printed: &str) -> Vec<String> {
    static USAGE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)(?:^|[:,;] *|['`])(\p{L}{1,8} )[<\[]?(?:row|r|x)[>\]]? [<\[]?(?:column|col|c|y)\b")
            .expect("a valid pattern")
    });
    USAGE.captures_iter(printed).last().into_iter().flat_map(|found| in_both_bases(&found[1], " ")).collect()
}

/// From the last list or legend that has a name for each square.
pub fn by_names(printed: &str, shape: Shape) -> Option<String> {
    let printed = crate::text::without_escapes(printed);
    let rows: Vec<Vec<&str>> = printed.lines().map(words).filter(|row| !row.is_empty()).collect();
    let is_a_legend = |rows: &&[Vec<&str>]| rows.iter().all(|row| row.len() == shape.cols);
    let legends = rows.windows(shape.rows).filter(is_a_legend).map(<[_]>::concat);
    let are_names = |names: &Vec<&str>| {
        names.len() == shape.area()
            && BTreeSet::from_iter(names).len() == names.len()
            && names.iter().all(|name| name.len() <= LONGEST_NAME)
    };
    let names = legends.chain(printed.lines().filter_map(listed)).rfind(are_names)?;
    Some(format!("{{{}}}", names.join("|")))
}

/// From a board whose rows or columns are lettered. Where this lands shows which they are, and how the others count.
pub fn by_lettered_axis(printed: &str) -> Option<String> {
    let printed = crate::text::without_escapes(printed);
    let lines: Vec<Vec<&str>> = printed.lines().map(words).filter(|line| !line.is_empty()).collect();
    let firsts: Vec<&str> = lines.iter().map(|line| line[0]).collect();
    let is_an_axis = |names: &[&str; 3]| {
        let is_a_header = |line: &Vec<&str>| line.starts_with(names) && line.iter().all(|word| word.len() == 1);
        lines.iter().any(is_a_header) || firsts.windows(3).any(|labels| labels == names)
    };
    [["A", "B", "C"], ["a", "b", "c"]].into_iter().find(is_an_axis).map(|[first, ..]| format!("{{row{first}}}{{col0}}"))
}

fn words(text: &str) -> Vec<&str> {
    let pieces = text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
    pieces.map(|piece| piece.trim_matches(['-', '_'])).filter(|word| !word.is_empty()).collect()
}

/// The word before each comma, and the word after the last.
fn listed(line: &str) -> Option<Vec<&str>> {
    let (others, last) = line.rsplit_once(',')?;
    others.split(',').map(|item| words(item).pop()).chain([words(last).first().copied()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_separator_is_taken_from_the_prompt() {
        assert_eq!(by_separator("row:col (zero-based)>> ")[0], "{row0}:{col0}");
        assert_eq!(by_separator("Zeile;Spalte? ")[1], "{row1};{col1}");
        assert!(by_separator("Your move: ").is_empty());
    }

    #[test]
    fn an_example_gives_its_words() {
        assert_eq!(by_example("Moves look like r1c3.\n> ")[1], "r{row1}c{col1}");
        assert_eq!(by_example("Tapez 'poser 0 2' : ")[0], "poser {row0} {col0}");
        assert_eq!(by_usage("U row col = update, D = display")[0], "U {row0} {col0}");
        assert!(by_usage("Please enter row col: ").is_empty());
        assert!(by_example("A 3x3 board, rows 1 to 3").is_empty());
    }

    #[test]
    fn a_lettered_axis_gives_its_case() {
        assert_eq!(by_lettered_axis("  A B C\n0 - - -\n1 - X -").unwrap(), "{rowA}{col0}");
        assert_eq!(by_lettered_axis("a | |\n--+-+-\nb |X|\n--+-+-\nc | |").unwrap(), "{rowa}{col0}");
        assert_eq!(by_lettered_axis("A game of\n1 2 3"), None);
    }

    #[test]
    fn names_come_from_a_list_or_a_legend() {
        let names = |printed| by_names(printed, Shape::square(3));
        let wanted = Some("{nw|n|ne|w|c|e|sw|s|s-e}".to_owned());
        assert_eq!(names("Choose from nw, n, ne, w, c, e, sw, s, s-e: "), wanted);
        assert_eq!(names("Keys:\nnw | n | ne\n---+---+---\n w | c | e\n\nsw | s | s-e\n> "), wanted);
        assert_eq!(names("X O X\nO X O\nO X O"), None);
    }
}
