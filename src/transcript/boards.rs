//! Finds the boards in a program's output. A drawing is a guess, which the caller tests by experiment.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::rows::{self, Cells};
use crate::game::{Board, Mark, Shape};
use crate::record::{Drawing, Exchange, Frame, Glyph, Split, glyphs};
use crate::text;

const GLYPHS: [[&str; 2]; 13] = [
    ["X", "O"],
    ["X", "0"],
    ["1", "2"],
    ["1", "-1"],
    ["X", "@"],
    ["@", "O"],
    ["#", "O"],
    ["#", "@"],
    ["+", "O"],
    ["X", "C"],
    ["H", "C"],
    ["P", "C"],
    ["1", "0"],
];

/// More than this are the signs of a message.
const MOST_NEW_SIGNS: usize = 4;

/// Stands for any run of sentences.
const PROSE: &str = "prose";

/// Every way of drawing that can be read, the commonest first.
pub fn drawings() -> Vec<Drawing> {
    let lettered = with_lettered_blanks(drawings_with(&[glyphs(GLYPHS[0])]));
    drawings_with(&GLYPHS.map(glyphs)).into_iter().chain(lettered).collect()
}

fn with_lettered_blanks(drawings: Vec<Drawing>) -> impl Iterator<Item = Drawing> {
    drawings.into_iter().map(|drawing| Drawing { has_lettered_blanks: true, ..drawing })
}

/// The same, for these pairs of marks.
pub fn drawings_with(marks: &[[Glyph; 2]]) -> Vec<Drawing> {
    let frame = |above, between, below| Frame { above, between, below };
    let headed = [frame(0, 0, 0), frame(1, 0, 0), frame(0, 0, 1)];
    let ruled = [frame(1, 0, 1), frame(0, 1, 0), frame(1, 1, 1), frame(0, 1, 1), frame(2, 0, 0), frame(2, 0, 1)];
    let all = [&headed[..], &ruled].concat();
    let mut shapes: Vec<(Split, usize, Frame)> = Vec::new();
    let mut add = |split, skips: &[usize], frames: &[Frame]| {
        shapes.extend(skips.iter().flat_map(|&skip| frames.iter().map(move |&frame| (split, skip, frame))));
    };
    add(Split::Words, &[0], &all);
    add(Split::Bars, &[0, 1], &headed);
    add(Split::Bands, &[0, 1], &headed);
    add(Split::Packed, &[0], &all);
    add(Split::Brackets, &[0, 1, 3], &headed);
    add(Split::Boxes, &[0], &headed);
    add(Split::Bars, &[0, 1], &ruled);
    add(Split::Bars, &[2, 3, 4, 5, 6], &headed);
    add(Split::Bands, &[2, 3, 4, 5, 6], &headed);
    add(Split::Leading, &[0, 1], &headed);
    add(Split::Words, &[1, 3, 4], &headed);
    add(Split::OneLine, &[0], &headed[..1]);
    for (first, step) in (0..5).flat_map(|first| (1..5).map(move |step| (first, step))) {
        add(Split::Columns { first, step }, &[0], &[frame(0, 0, 0), frame(1, 0, 0), frame(0, 1, 0), frame(1, 0, 1)]);
    }
    let with = |glyphs| {
        shapes.iter().map(move |&(split, skip, frame)| Drawing {
            split,
            skip,
            frame,
            glyphs,
            has_lettered_blanks: false,
        })
    };
    marks.iter().copied().flat_map(with).collect()
}

/// Output made ready to be read under many drawings.
#[derive(Clone, PartialEq)]
pub struct Page {
    lines: Vec<String>,
    /// What each line does to a board, if it is no row.
    breaks: Vec<Break>,
    observed: Option<Vec<Board>>,
}

/// Tells which drawings find a mark on a page. Its lines are split once for all the marks that they may hold.
struct Sieve<'a> {
    page: &'a Page,
    shape: Shape,
    lines: FxHashSet<&'a str>,
    splittings: Vec<Splitting<'a>>,
}

struct Splitting<'a> {
    split: Split,
    skip: usize,
    rows: FxHashSet<Vec<&'a str>>,
}

impl<'a> Sieve<'a> {
    fn new(page: &'a Page, shape: Shape) -> Self {
        let lines = page.lines.iter().map(String::as_str).filter(|&line| line != PROSE).collect();
        Self { page, shape, lines, splittings: Vec::new() }
    }

    fn finds_a_mark(&mut self, drawing: &Drawing) -> bool {
        if self.page.observed.is_some() || drawing.split == Split::Bands && drawing.has_usual_marks() {
            return true;
        }
        let Drawing { split, skip, .. } = *drawing;
        let known = self.splittings.iter().position(|it| it.split == split && it.skip == skip).unwrap_or_else(|| {
            let rows = self.lines.iter().filter_map(|line| rows::split(line, drawing, self.shape)).collect();
            self.splittings.push(Splitting { split, skip, rows });
            self.splittings.len() - 1
        });
        let mut read = self.splittings[known].rows.iter().filter_map(|cells| rows::marks(cells, drawing));
        read.any(|row| row.iter().any(Option::is_some))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Break {
    Rule,
    Pause,
    Stop,
}

impl Break {
    fn of(line: &str) -> Self {
        match line.trim() {
            "" => Self::Pause,
            _ if rows::is_rule(line) => Self::Rule,
            _ if rows::holds_a_rule(line) => Self::Pause,
            _ => Self::Stop,
        }
    }
}

/// One line, or one band of lines, under a drawing.
enum Strip {
    Row(Cells),
    Break(Break),
}

/// Whether two drawings differ only in their frames.
fn have_the_same_rows(a: &Drawing, b: &Drawing) -> bool {
    *a == Drawing { frame: a.frame, ..*b }
}

impl Page {
    pub fn of(exchanges: &[Exchange]) -> Self {
        let mut lines = Vec::new();
        for exchange in exchanges.iter().filter(|exchange| exchange.boards.is_none()) {
            lines.extend(text::without_escapes(&exchange.output.ends()).lines().map(rows::normalise).map(shorten));
        }
        lines.dedup_by(|a, b| a == PROSE && b == PROSE);
        let observed = exchanges.iter().filter_map(|exchange| exchange.boards.clone()).reduce(|a, b| [a, b].concat());
        Self { breaks: lines.iter().map(|line| Break::of(line)).collect(), lines, observed }
    }

    /// The drawings whose marks are signs that stand alone here and nowhere on an earlier page.
    pub fn drawings_with_new_marks(&self, earlier: &Self) -> Vec<Drawing> {
        let (old, mut new) = (earlier.signs(), self.signs());
        new.retain(|sign| !old.contains(sign));
        // A number is more likely a square's, or a count.
        let is_a_digit = |sign: &Glyph| sign.contains(|c: char| c.is_ascii_digit());
        if new.iter().filter(|sign| !is_a_digit(sign)).count() > 1 || new.len() > MOST_NEW_SIGNS {
            new.retain(|sign| !is_a_digit(sign));
        }
        if new.len() > MOST_NEW_SIGNS {
            return Vec::new();
        }
        let with_later = |(at, &first)| new[at + 1..].iter().map(move |&second| [first, second]);
        let plain = drawings_with(&new.iter().enumerate().flat_map(with_later).collect::<Vec<_>>());
        let had_letters = old.iter().any(|sign| sign.contains(char::is_alphabetic));
        plain.clone().into_iter().chain(with_lettered_blanks(plain).filter(|_| had_letters)).collect()
    }

    fn signs(&self) -> Vec<Glyph> {
        let cells = self.lines.iter().flat_map(|line| line.split(|c: char| c.is_whitespace() || "|[]'\",".contains(c)));
        let signs = cells.filter(|cell| cell.chars().count() == 1).filter_map(|cell| Glyph::from(cell).ok());
        signs.collect::<BTreeSet<Glyph>>().into_iter().collect()
    }

    /// The drawings under which some line is a row with a mark in it. Most fail this, and it is far cheaper than reading.
    pub fn plausible<'a>(&'a self, drawings: &'a [Drawing], shape: Shape) -> impl Iterator<Item = &'a Drawing> {
        self.plausible_groups(drawings, shape).flatten()
    }

    /// The same, gathered by their rows.
    fn plausible_groups<'a>(&'a self, drawings: &'a [Drawing], shape: Shape) -> impl Iterator<Item = &'a [Drawing]> {
        let mut sieve = Sieve::new(self, shape);
        drawings.chunk_by(have_the_same_rows).filter(move |group| sieve.finds_a_mark(&group[0]))
    }

    /// The boards in the order shown. A legend of numbers reads as an empty board.
    pub fn boards(&self, drawing: &Drawing, shape: Shape) -> Vec<Board> {
        self.assemble(&self.strips(drawing, shape), drawing, shape)
    }

    /// The boards under each plausible drawing. The rows are read once for all the frames that may stand around them.
    pub fn readings<'a>(
        &'a self,
        drawings: &'a [Drawing],
        shape: Shape,
    ) -> impl Iterator<Item = (Drawing, Vec<Board>)> + 'a {
        self.plausible_groups(drawings, shape).flat_map(move |group| {
            let strips = self.strips(&group[0], shape);
            group.iter().map(move |drawing| (*drawing, self.assemble(&strips, drawing, shape)))
        })
    }

    fn strips(&self, drawing: &Drawing, shape: Shape) -> Vec<Strip> {
        let (mut strips, mut at) = (Vec::new(), 0);
        while let Some(line) = self.lines.get(at).filter(|_| self.observed.is_none()) {
            let (row, used) = match drawing.split {
                Split::Bands => band(&self.lines[at..], drawing, shape.cols),
                _ => (rows::read(line, drawing, shape), 1),
            };
            strips.push(row.map_or(Strip::Break(self.breaks[at]), Strip::Row));
            at += used;
        }
        strips
    }

    fn assemble(&self, strips: &[Strip], drawing: &Drawing, shape: Shape) -> Vec<Board> {
        if let Some(observed) = &self.observed {
            return observed.clone();
        }
        let mut found = Assembly { frame: drawing.frame, shape, boards: Vec::new(), rows: Vec::new(), is_ruled: false };
        for strip in strips {
            match strip {
                Strip::Row(all) if drawing.split == Split::OneLine => {
                    found.boards.extend(Board::of(shape, all.clone()))
                }
                Strip::Row(row) => found.rows.push(row),
                Strip::Break(Break::Rule) => found.rule(),
                Strip::Break(Break::Pause) => found.pause(),
                Strip::Break(Break::Stop) => found.stop(),
            }
        }
        found.stop();
        found.boards
    }
}

/// Keeps of a sentence only whether it parts two boards, or may be a note beside the rule between two rows.
fn shorten(line: String) -> String {
    match (rows::is_prose(&line), rows::holds_a_rule(&line)) {
        (true, true) => String::new(),
        (true, false) => PROSE.to_owned(),
        (false, _) => line,
    }
}

/// Gathers consecutive rows into boards.
struct Assembly<'a> {
    frame: Frame,
    shape: Shape,
    boards: Vec<Board>,
    rows: Vec<&'a Cells>,
    /// Whether a rule has run between those rows.
    is_ruled: bool,
}

impl Assembly<'_> {
    fn period(&self) -> usize {
        self.frame.above + self.shape.rows + (self.shape.rows - 1) * self.frame.between + self.frame.below
    }

    /// A blank line ends a board that is whole; otherwise the board may be double-spaced.
    fn pause(&mut self) {
        if self.rows.len() >= self.period() {
            self.stop();
        }
    }

    /// A rule ends a board that is whole, and has none of its own.
    fn rule(&mut self) {
        if self.rows.len() == self.period() && !self.is_ruled {
            self.stop();
        }
        self.is_ruled = !self.rows.is_empty();
    }

    /// Spare rows are taken to come before the boards.
    fn stop(&mut self) {
        let period = self.period();
        for lines in self.rows[self.rows.len() % period..].chunks(period) {
            let rows = lines[self.frame.above..].iter().step_by(self.frame.between + 1).take(self.shape.rows);
            let cells: Vec<_> = rows.copied().flatten().copied().collect();
            // A frame holds no marks, so one that seems to is being cut in the wrong place.
            if cells.iter().flatten().count() == lines.iter().copied().flatten().flatten().count() {
                self.boards.extend(Board::of(self.shape, cells));
            }
        }
        self.rows.clear();
        self.is_ruled = false;
    }
}

/// The row made by the lines up to the next rule, and how many lines that is.
fn band<'a>(lines: &'a [String], drawing: &Drawing, size: usize) -> (Option<Cells>, usize) {
    let cells_of = |line: &'a String| rows::between_bars(line, drawing.skip, size).filter(|_| !rows::is_rule(line));
    let texts: Vec<_> = lines.iter().map_while(cells_of).collect();
    if texts.is_empty() {
        return (None, 1);
    }
    let cell = |col: usize| {
        // A tall cell may keep its number above its mark.
        let is_its_number =
            |text: &str| text.contains(|c: char| c.is_ascii_digit()) && rows::cell(text, drawing) == Some(None);
        let inked = texts.iter().map(|line| line[col]).filter(|text| !text.trim().is_empty() && !is_its_number(text));
        let inked: Vec<&str> = inked.collect();
        let mut read = inked.iter().map(|text| rows::cell(text, drawing));
        let ink = inked.iter().flat_map(|text| text.chars()).filter(|c| !c.is_whitespace()).count();
        if inked.len() > 1 && ink >= 4 {
            return Some(Some(picture(&inked)));
        }
        read.try_fold(None, |known, next| Some(known.or(next?)))
    };
    ((0..size).map(cell).collect(), texts.len())
}

/// A cross is narrowest at its waist, and a ring is widest there.
fn picture(lines: &[&str]) -> Mark {
    let width = |line: &str| line.trim().chars().count();
    let (top, waist) = (lines[0], lines[lines.len() / 2]);
    let crossed = if lines.len() == 2 { top.trim().starts_with('\\') } else { width(waist) < width(top) };
    if crossed { Mark::X } else { Mark::O }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn page(text: &str) -> Page {
        Page::of(&[Exchange { output: text.to_owned().into(), ..Exchange::default() }])
    }

    #[test]
    fn every_common_drawing_is_read() {
        let wanted: Board = "XO-/---/-XO".parse().unwrap();
        for drawn in [
            "X O -\n- - -\n- X O",
            "XO.\n...\n.XO",
            "---\nXO-\n---\n-XO\n---",
            " X | O |   \n---+---+---\n   |   |   \n---+---+---\n   | X | O ",
            "X|O| \n-|-|-\n | | \n-|-|-\n |X|O",
            "X|O|-\n-|-|-\n-|X|O",
            "#---#---#---#\n| X | O |   |\n#---#---#---#\n|   |   |   |\n#---#---#---#\n|   | X | O |\n#---#---#---#",
            "_X_|_O_|___\n___|___|___\n   | X | O ",
            "   |   |\n X | O | 3\n___|___|___\n   |   |\n 4 | 5 | 6\n___|___|___\n   |   |\n 7 | X | O\n   |   |",
            "    a   b   c\n  ┌───┬───┬───┐\n1 │ \x1b[31mx\x1b[0m │ o │   │\n  ├───┼───┼───┤\n2 │   │   │   │\n  ├───┼───┼───┤\n3 │   │ x │ o │",
            "  0 1 2\n0 X O *\n1 * * *\n2 * X O",
            "[X][O][ ]\n\n[ ][ ][ ]\n\n[ ][X][O]",
            "['X', 'O', ' ']\n[' ', ' ', ' ']\n[' ', 'X', 'O']",
            "1|2|3   X|O| \n4|5|6    | | \n7|8|9    |X|O",
            " X O -      key: a b c\n - - -      key: d e f\n - X O      key: g h i",
            "#\tX | O | 2\t#\n#\t---------\t#\t 'X' - Human Player\n#\t3 | 4 | 5\t#\n#\t---------\t#\n#\t6 | X | O\t#",
            "XO \n   \n XO",
            "+---+---+---+\n+ X + O + 3 +\n+---+---+---+\n+ 4 + 5 + 6 +\n+---+---+---+\n+ 7 + X + O +\n+---+---+---+",
            "0  X   |   O   |    \n  -----+-------+-----\n1      |       |    \n  -----+-------+-----\n2      |   X   |   O",
            "  C1   C2   C3\nL1 x  |  o  |   \n------------------\nL2    |     |   \n------------------\nL3    |  x  |  o",
            " X  O (c)\n(d)(e)(f)\n(g) X  O ",
            "            1 2 3\n            - - -\n         1| X O  \n         2|      \n         3|   X O",
            "1 2 0\n0 0 0\n0 1 2",
            " 1 [1][0][ ]\n 2 [ ][ ][ ]\n 3 [ ][1][0]",
            "X 0 _\n_ _ _\n_ X 0",
            "board: XO-/---/-XO",
            "   0   1   2 \n o---o---o---o \n0| X | O |   |\n o---o---o---o \n1|   |   |   |\n o---o---o---o \n2|   | X | O |",
            "[1][1] | [1][2] | [1][3]\n   X   |   O    |\n------------\n[2][1] | [2][2] | [2][3]\n       |        |\n------------\n[3][1] | [3][2] | [3][3]\n       |   X    |   O",
            "  ____________________\n |  X |  |  O |  |  3 | \n |  4 |  |  5 |  |  6 | \n |  7 |  |  X |  |  O | ",
            "Board   Key\nXO-      1  2  3\n---      4  5  6\n-XO      7  8  9",
            "    0.   1.   2.\n0. |X | |O | |- | \n1. |- | |- | |- | \n2. |- | |X | |O | ",
            "Fila número 1:  X O .\nFila número 2:  . . .\nFila número 3:  . X O",
            "Which line 1: XO-\nWhich line 2: ---\nWhich line 3: -XO",
            "\\ /| _ |   \n X |( )|   \n/ \\| - |   \n-----------\n   |   |   \n-----------\n   |\\ /| _ \n   | X |( )\n   |/ \\| - ",
        ] {
            let page = page(&format!("Welcome\n{drawn}\nYour move (1-9): "));
            assert!(
                drawings().iter().any(|drawing| page.boards(drawing, Shape::square(3)) == [wanted.clone()]),
                "{drawn}"
            );
        }
    }

    #[test]
    fn a_menu_of_marks_is_no_board() {
        let menu = page("1 - X\n2 - O\n3 - ?\n");
        assert!(drawings().iter().take(2).all(|drawing| menu.boards(drawing, Shape::square(3)).is_empty()));
    }

    #[test]
    fn a_root_s_line_is_no_row_of_the_board_above_it() {
        let drawn = page("y/x 1 2 3\n 1  - - -\n 2  - X -\n 3  O - -\n* :: 0\n");
        assert_eq!(drawn.boards(&drawings()[0], Shape::square(3)), ["---/-X-/O--".parse().unwrap()]);
    }

    #[test]
    fn a_rule_parts_two_double_spaced_boards() {
        let drawn = page("- - -\n\n- - X\n\n- - -\n______\nO - -\n\n- - X\n\n- - -\n______\n");
        let wanted = ["---/--X/---", "O--/--X/---"].map(|board| board.parse::<Board>().unwrap());
        assert_eq!(drawn.boards(&drawings()[0], Shape::square(3)), wanted);
    }

    #[test]
    fn the_drawing_of_a_board_beside_its_legend_holds_on_a_larger_board() {
        let small = page(" X O -      key: a b c\n - - -      key: d e f\n - X O      key: g h i");
        let large = page(&" X O - -      key: a b c d\n".repeat(4));
        let all = drawings();
        let learnt =
            all.iter().find(|drawing| small.boards(drawing, Shape::square(3)).iter().any(|it| it.marks() == 4));
        assert_eq!(large.boards(learnt.unwrap(), Shape::square(4)), ["XO--/XO--/XO--/XO--".parse().unwrap()]);
    }

    proptest! {
        #![proptest_config(crate::seeded(60))]
        #[test]
        fn any_text_gives_only_boards_of_the_size_asked(text in "[XO|│\\-_ \n\t\\[\\],é1\x1b]{0,120}", size in 3usize..5) {
            let page = page(&text);
            for drawing in drawings() {
                prop_assert!(page.boards(&drawing, Shape::square(size)).iter().all(|board| board.size() == size));
            }
        }
    }
}
