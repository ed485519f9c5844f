//! One line of output, read as a row of a board under one way of drawing it.

use std::sync::LazyLock;

use regex::Regex;

use crate::game::{Mark, Shape};
use crate::record::{Drawing, Split};

pub type Cells = Vec<Option<Mark>>;

/// The strokes of a rule, beyond ASCII's.
const DRAWN_STROKES: &str = "─━═┼╋╬┌┐└┘├┤┬┴╔╗╚╝╠╣╦╩┏┓┗┛┣┫┳┻╭╮╰╯—–‾¯";
const SHORTEST_RULE: usize = 5;

fn is_stroke(c: char) -> bool {
    matches!(c, '-' | '_' | '=' | '+' | '~') || !c.is_ascii() && DRAWN_STROKES.contains(c)
}

/// One spelling for each kind of bar and mark.
pub fn normalise(line: &str) -> String {
    let one = |c| match c {
        '│' | '┃' | '║' | '¦' | '┆' | '┊' | '∣' | '｜' | '█' => Some('|'),
        '✕' | '✖' | '×' | '❌' | '✗' | '✘' | '╳' | 'Х' | 'Ｘ' => Some('X'),
        '○' | '◯' | '⭕' | '〇' | 'О' | 'Ｏ' => Some('O'),
        '\u{FE0F}' | '\u{20E3}' => None,
        '\u{A0}' | '\u{3000}' => Some(' '),
        c => Some(c),
    };
    let mut plain = String::with_capacity(line.len());
    plain.extend(line.chars().filter_map(one));
    let line = with_a_short_label(if plain.contains("||") { plain.replace("||", "|") } else { plain });
    let parts_cells =
        |bar: &char| line.matches(*bar).count() > 1 && line.split(*bar).all(|piece| piece.trim().chars().count() <= 2);
    match [':', '!'].into_iter().find(parts_cells).or(is_walled_by_pluses(&line).then_some('+')) {
        Some(bar) => line.replace(bar, "|"),
        None => line,
    }
}

/// As in `+  X  +     +  O  +`. A plus is a mark or a joint of a rule too, and then has no padded cells around it.
fn is_walled_by_pluses(line: &str) -> bool {
    let inside = line.trim().strip_prefix('+').and_then(|rest| rest.strip_suffix('+'));
    let cells: Vec<&str> = inside.into_iter().flat_map(|inside| inside.split('+')).collect();
    let is_padded = |cell: &&str| cell.len() > 2 && cell.starts_with(' ') && cell.trim().len() <= 1;
    cells.len() > 2 && cells.iter().all(is_padded)
}

/// Keeps one word of a label such as `Row number 1:`, which would otherwise make its line a sentence.
fn with_a_short_label(line: String) -> String {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^ *(?:\p{L}+ ){1,2}(\p{L}+ \d{1,2} ?[:)](?:[^\p{L}]|[XOxo])+)$").expect("a valid pattern")
    });
    LABEL.find(&line).and_then(|_| LABEL.captures(&line)).map(|found| found[1].to_owned()).unwrap_or(line)
}

/// A sentence, which no drawing reads as a row.
pub fn is_prose(line: &str) -> bool {
    let words = line
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 2 && word.contains(|c| !matches!(c, 'X' | 'x' | 'O' | 'o')));
    words.count() > 1 && !line.contains(['|', '[']) && !line.trim_end().ends_with(['X', 'O', '-', '_', '*'])
}

/// Whether a rule runs through the line, whatever frames it or is written beside it.
pub fn holds_a_rule(line: &str) -> bool {
    let mut run = 0;
    line.chars().any(|c| {
        run = if is_stroke(c) { run + 1 } else { 0 };
        run == SHORTEST_RULE
    })
}

/// A line that only separates rows. `| - | - |` is a row of blanks, and `|---|---|` is a rule.
pub fn is_rule(line: &str) -> bool {
    let line = line.trim();
    let stroke = |piece: &str| piece.chars().filter(|&c| is_stroke(c)).count();
    // Pictures of marks are made of stars too, so stars are a rule only by themselves.
    let is_solid = line.len() > 4 && ['*', '#'].iter().any(|&c| line.chars().all(|other| other == c));
    let is_joined =
        line.split(['*', '#', 'o']).all(|piece| piece.is_empty() || piece.len() > 2 && stroke(piece) == piece.len());
    is_solid
        || is_joined && stroke(line) > 0
        || stroke(line) > 1
            && line.chars().all(|c| is_stroke(c) || c == '|' || c == ' ')
            && line.split('|').all(|piece| stroke(piece) != 1 || !piece.contains(' '))
}

pub fn read(line: &str, drawing: &Drawing, shape: Shape) -> Option<Cells> {
    marks(&split(line, drawing, shape)?, drawing)
}

/// The text of each cell, whatever the drawing's marks and frame.
pub fn split<'a>(line: &'a str, drawing: &Drawing, shape: Shape) -> Option<Vec<&'a str>> {
    let size = shape.cols;
    Some(match drawing.split {
        Split::Bars | Split::Bands => between_bars(line, drawing.skip, size)?,
        Split::Brackets => in_brackets(line, drawing.skip, size)?,
        Split::Boxes => in_boxes(line, size)?,
        Split::Words => words(line, drawing.skip, size)?,
        Split::Leading => before_a_gap(line, drawing.skip, size)
            .or_else(|| characters(before_a_gap(line, drawing.skip, 1)?[0], size))?,
        Split::Packed => characters(last_word(line)?, size)?,
        Split::Columns { first, step } => in_columns(line, first, step, size)?,
        Split::OneLine => on_one_line(line, shape.area())?,
    })
}

pub fn marks(cells: &[&str], drawing: &Drawing) -> Option<Cells> {
    let row = cells.iter().map(|text| cell(text, drawing)).collect::<Option<Cells>>()?;
    // No board numbers some of its blanks and draws the others, as a menu's `1 - X` or a tree's `* = 0` would.
    let mut blanks = cells.iter().zip(&row).filter(|(_, mark)| mark.is_none()).map(|(text, _)| bare(text));
    let is_drawn = |text: &str| !text.is_empty() && !text.contains(char::is_alphanumeric);
    let is_mixed = blanks.clone().any(is_drawn) && blanks.any(|text| text.ends_with(|c: char| c.is_ascii_digit()));
    (!is_mixed).then_some(row)
}

fn bare(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '_' | '\'' | '"' | '[' | ']' | '(' | ')'))
}

/// A mark, a blank, or neither.
pub fn cell(text: &str, drawing: &Drawing) -> Option<Option<Mark>> {
    let text = bare(text);
    if drawing.has_lettered_blanks && matches!(text.as_bytes(), [b'a'..=b'z']) {
        return Some(None);
    }
    if let Some(index) = drawing.glyphs.iter().position(|glyph| glyph.eq_ignore_ascii_case(text)) {
        return Some(Some(Mark::BOTH[index]));
    }
    let blank = match text.as_bytes() {
        [] | [b'0'..=b'9'] | [b'0'..=b'9' | b'a'..=b'd' | b'A'..=b'D' | b'-', b'0'..=b'9'] => true,
        [b'A'..=b'Z'] if drawing.has_lettered_blanks => true,
        [b'0'..=b'9', b',', b'0'..=b'9'] | [b'0'..=b'9', b']', b'[', b'0'..=b'9'] => true,
        b"None" | b"null" | b"e" | b"E" => true,
        _ => text.chars().count() <= 3 && !text.chars().any(char::is_alphanumeric),
    };
    blank.then_some(None)
}

/// The text of each cell. Without an outer bar, the first and last cells are as wide as their neighbour.
pub fn between_bars(line: &str, skip: usize, size: usize) -> Option<Vec<&str>> {
    let mut cells: Vec<&str> = line.split('|').skip(skip).take(size).collect();
    if cells.len() < size {
        return None;
    }
    let width = cells[1].chars().count();
    let (first, last) = (cells[0], cells[size - 1]);
    if width > 0 && !cells[1].contains('\t') {
        cells[0] = &first[first.char_indices().rev().nth(width - 1).map_or(0, |(at, _)| at)..];
        // A row's label may stand within that width.
        if let (0, [label, mark]) = (skip, &Vec::from_iter(first.split_whitespace())[..])
            && is_a_label(label)
            && cells[0].split_whitespace().count() == 2
        {
            cells[0] = mark;
        }
        cells[size - 1] = &last[..last.char_indices().nth(width).map_or(last.len(), |(at, _)| at)];
    }
    Some(cells)
}

/// A row's name, as in `B`, `2`, `L2` or `2)`. A mark is none.
fn is_a_label(word: &str) -> bool {
    let is_a_letter = matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic() && !b"XOxo".contains(letter));
    is_a_letter || word.len() <= 4 && word.contains(|c: char| c.is_ascii_digit())
}

fn in_boxes(line: &str, size: usize) -> Option<Vec<&str>> {
    let pieces: Vec<&str> = line.split('|').skip(1).collect();
    let has_gaps = pieces.len() == 2 * size && pieces.iter().skip(1).step_by(2).all(|gap| gap.trim().is_empty());
    has_gaps.then(|| pieces.into_iter().step_by(2).collect())
}

fn in_brackets(line: &str, skip: usize, size: usize) -> Option<Vec<&str>> {
    let inside = line.split(['[', '(', '{', '<']).skip(1).filter_map(|piece| piece.split_once([']', ')', '}', '>']));
    let cells: Vec<&str> = inside.map(|(cell, _)| cell).skip(skip).take(size).collect();
    (cells.len() == size).then_some(cells)
}

/// Counted from the end of the line, which leaves out a row label.
fn words(line: &str, skip: usize, size: usize) -> Option<Vec<&str>> {
    let line = line.trim().trim_matches(['|', '[', ']', ',']);
    let words: Vec<&str> = if line.matches(',').count() + 1 == size {
        line.rsplit('[').next()?.split(',').collect()
    } else {
        line.split_whitespace().collect()
    };
    let start = words.len().checked_sub(size + skip)?;
    let label = &words[..start];
    let is_prose = label.len() > 2 && label.iter().any(|word| word.len() > 2);
    // Padding inside brackets parts the cells only as long as every number has one digit.
    let has_joined_cells = words[start..start + size].iter().any(|word| word.contains("]["));
    (!is_prose && !has_joined_cells).then(|| words[start..start + size].to_vec())
}

/// Counted from the start of the line, where a gap parts them from a legend of any width.
fn before_a_gap(line: &str, skip: usize, size: usize) -> Option<Vec<&str>> {
    let (mut words, mut rest) = (Vec::new(), line);
    for _ in 0..skip + size {
        let (word, after) = rest.trim_start().split_at(rest.trim_start().find(char::is_whitespace)?);
        words.push(word);
        rest = after;
    }
    let has_legend = (rest.starts_with("   ") || rest.starts_with('\t')) && !rest.trim().is_empty();
    has_legend.then(|| words.split_off(skip))
}

fn last_word(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace().rev();
    let last = words.next()?.trim_matches(['|', '[', ']', '"', '\'']);
    // As in `Row 1: XO-`, in any language.
    let is_labelled_row =
        line.split_whitespace().nth(1).is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    (words.count() <= 1 + usize::from(is_labelled_row)).then_some(last)
}

fn characters(text: &str, count: usize) -> Option<Vec<&str>> {
    let cells: Vec<&str> = text.split_inclusive(|_| true).take(count + 1).collect();
    (cells.len() == count).then_some(cells)
}

fn in_columns(line: &str, first: usize, step: usize, size: usize) -> Option<Vec<&str>> {
    // Behind a row's label and its one bar, the indent does not matter.
    let behind_a_label = line.split_once('|').filter(|(label, rest)| label.trim().len() == 1 && !rest.contains('|'));
    let line = behind_a_label.map_or(line, |(_, rest)| rest);
    if line.chars().count() > first + step * size + 2 {
        return None;
    }
    let columns: Vec<&str> = line.split_inclusive(|_| true).collect();
    let is_cell =
        |column: usize| column >= first && (column - first).is_multiple_of(step) && column < first + step * size;
    let stray =
        |(column, text): (usize, &&str)| column >= first && !is_cell(column) && text.contains(char::is_alphanumeric);
    if columns.iter().enumerate().any(stray) {
        return None;
    }
    (0..size).map(|cell| columns.get(first + cell * step).copied()).collect()
}

fn on_one_line(line: &str, count: usize) -> Option<Vec<&str>> {
    let line = line.rsplit([':', '=']).next()?;
    let listed: Vec<&str> = line.split(',').collect();
    if listed.len() == count {
        return Some(listed);
    }
    let cells: Vec<&str> = line.split_inclusive(|_| true).filter(|text| !" /|[]".contains(text)).collect();
    (cells.len() == count).then_some(cells)
}
