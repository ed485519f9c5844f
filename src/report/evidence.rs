//! One finding for a terminal: its board, what was expected beside what was seen, and the program's own words.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};

use crate::evidence::{Comparison, Finding};
use crate::game::{Grid, Position, Square};
use crate::text::{one_line, plain};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const RED: Style = AnsiColor::Red.on_default();
pub(super) const GREEN: Style = AnsiColor::Green.on_default();
pub(super) const YELLOW: Style = AnsiColor::Yellow.on_default();

/// The lines that differ, with some around them: `-` for the first text and `+` for the second.
pub fn diff(old: &str, new: &str) -> String {
    let (difference, mut shown) = (TextDiff::from_lines(old, new), String::new());
    for (index, group) in difference.grouped_ops(3).iter().enumerate() {
        shown.push_str(if index > 0 { "  ...\n" } else { "" });
        for change in group.iter().flat_map(|op| difference.iter_changes(op)) {
            let (sign, style) = match change.tag() {
                ChangeTag::Delete => ('-', RED),
                ChangeTag::Insert => ('+', GREEN),
                ChangeTag::Equal => (' ', Style::new()),
            };
            let _ = writeln!(shown, "{style}{sign} {}{style:#}", one_line(change.value().trim_end_matches('\n')));
        }
    }
    shown
}

pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("{}\n", format!("    {line}").trim_end())).collect()
}

fn board(position: &Position, finding: &Finding) -> String {
    let cell = |square| match position.board.at(square) {
        Some(mark) => finding.sign(mark),
        None => finding.legend(square).inside.unwrap_or_else(|| ".".to_owned()),
    };
    let (shape, corner) = (position.shape(), Square::new(position.shape().rows - 1, position.shape().cols - 1));
    let texts = position.board.squares().map(cell).chain([finding.legend(corner).row, finding.legend(corner).col]);
    let width = texts.map(|text| text.chars().count()).max().unwrap_or(1);
    let line = |label: String, cells: Vec<String>| {
        let cells: Vec<String> = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        format!("{DIM}{label:>width$}{DIM:#} {}\n", cells.join(" "))
    };
    let columns: Vec<String> = (0..shape.cols).map(|col| finding.legend(Square::new(0, col)).col).collect();
    let heading = (!columns.concat().is_empty()).then(|| line(String::new(), columns));
    let row = |row| {
        line(finding.legend(Square::new(row, 0)).row, (0..shape.cols).map(|col| cell(Square::new(row, col))).collect())
    };
    heading.into_iter().chain((0..shape.rows).map(row)).collect()
}

/// Side by side, with each wrong cell in brackets.
fn grids(expected: &Grid, actual: &Grid) -> String {
    let width = expected.cells().chain(actual.cells()).map(|(_, value)| value.to_string().len()).max().unwrap_or(1);
    let row_of = |grid: &Grid, other: &Grid, row: usize, style: Style| -> String {
        let cell = |(col, value): (usize, &i64)| match other.at(Square::new(row, col)) == Some(*value) {
            true => format!(" {value:>width$} "),
            false => format!("{style}[{value:>width$}]{style:#}"),
        };
        grid.0.get(row).into_iter().flatten().take(30).enumerate().map(cell).collect()
    };
    let span = (expected.size() * (width + 2)).max(9);
    let rows = (0..expected.size()).map(|row| {
        let padding = span.saturating_sub(expected.0[row].len() * (width + 2));
        format!("{}{:padding$}    {}\n", row_of(expected, actual, row, GREEN), "", row_of(actual, expected, row, RED))
    });
    format!("{:span$}     actual\n{}", " expected", rows.collect::<String>())
}

fn comparison(comparison: &Comparison, finding: &Finding) -> String {
    match comparison {
        Comparison::Grids { expected, actual, .. } => grids(expected, actual),
        Comparison::Move { expected, actual } => {
            let any = if expected.len() > 1 { "any of " } else { "" };
            let expected = if expected.is_empty() { "no move".to_owned() } else { finding.name(expected) };
            format!(
                "expected: {any}{expected}\nactual:   {}",
                actual.map_or_else(|| "no move".to_owned(), |square| finding.name(&[square]))
            )
        }
        Comparison::Text { expected, actual } if !expected.contains('\n') && !actual.contains('\n') => {
            format!("expected: {}\nactual:   {}", one_line(expected), one_line(actual))
        }
        Comparison::Text { expected, actual } => {
            format!(
                "(- expected, + actual)\n{}",
                crate::text::clip_lines(
                    &diff(&format!("{}\n", expected.trim_end()), &format!("{}\n", actual.trim_end())),
                    40,
                    5
                )
            )
        }
    }
}

pub(super) fn finding(finding: &Finding, with_output: bool) -> String {
    let mut blocks = vec![format!("  {}\n", plain(&finding.message))];
    if let Some(position) = &finding.position {
        let after =
            if finding.moves.is_empty() { String::new() } else { format!(", after {}", finding.name(&finding.moves)) };
        let turn = if position.board.is_finished() {
            "The finished game".to_owned()
        } else {
            format!("{} to move", finding.sign(position.mover))
        };
        blocks.push(format!("  {turn}{after}:\n{}", indented(&board(position, finding))));
    }
    blocks.extend(finding.comparison.iter().map(|compared| indented(&comparison(compared, finding))));
    let output = finding.output.iter().filter(|_| with_output);
    blocks.extend(
        output.map(|output| format!("  Output:\n{}", indented(&crate::text::clip_lines(&plain(output), 12, 18)))),
    );
    blocks.extend(
        finding
            .replay
            .iter()
            .filter(|_| finding.case.is_some())
            .map(|command| format!("  {DIM}Replay: {}{DIM:#}\n", one_line(command))),
    );
    blocks.join("\n")
}

/// A part's simplest finding of each kind, without colour.
pub(super) fn of_part(part: &crate::evidence::PartResult) -> String {
    const MOST_KINDS: usize = 5;
    let mut kinds = std::collections::BTreeSet::new();
    let first = part.findings.iter().filter(|found| kinds.insert(&found.code)).take(MOST_KINDS);
    let told: Vec<String> = first.map(|found| finding(found, found.comparison.is_none())).collect();
    crate::text::without_escapes(&told.join("\n"))
}
