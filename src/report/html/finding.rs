//! One finding, with its evidence drawn.

use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};

use super::figures::{self, letter_of, squares_of, thumbnail_of};
use super::frame::{dialogue, prose};
use super::walkthrough;
use crate::evidence::{Comparison, Finding, PartResult, Verdict, Walkthrough};
use crate::game::{Board, Position, Square};
use crate::text::{clip, clip_lines, one_line, plain};

/// A long game on a large board is shown by its end.
const MOST_STEPS: usize = 16;

/// Whether a finding is the student's mistake, and not a note or something that could not be read.
pub fn is_mistake(part: &PartResult, finding: &Finding) -> bool {
    let mut verdicts = part.cases.iter().filter(|case| Some(&case.case) == finding.case.as_ref()).peekable();
    let failed = match verdicts.peek() {
        Some(_) => verdicts.any(|case| case.verdict == Verdict::Fail),
        None => part.verdict == Verdict::Fail,
    };
    failed && !finding.code.is_note()
}

pub fn label(finding: &Finding) -> Markup {
    html! {
        code.code { (one_line(&finding.code.to_string())) }
        @if let Some(case) = &finding.case { span.quiet { " on " } (one_line(case)) }
        @if finding.hidden { " " span.badge { "hidden case" } }
    }
}

pub fn evidence(finding: &Finding) -> Markup {
    html! {
        p.message { (prose(&clip(&finding.message, 2000))) }
        div.figures {
            @if let Some(position) = &finding.position { (placed(position, finding)) }
            @if let Some(comparison) = &finding.comparison { (compared(comparison, finding)) }
        }
        @match (finding.walkthrough.as_deref(), &finding.position) {
            (Some(Walkthrough::Game(steps)), _) => (walkthrough::game(steps, finding)),
            (Some(Walkthrough::Tree(rows)), _) => (walkthrough::tree(rows, finding)),
            (_, Some(position)) if !finding.moves.is_empty() => { h4 { "How it got there" } (steps(position, finding)) },
            _ => {},
        }
        @if let Some(output) = &finding.output {
            details open[finding.comparison.is_none() && finding.walkthrough.is_none()] { summary { "Output" } (dialogue(&clip_lines(output, 30, 41))) }
        }
        @if let Some(command) = &finding.replay { p.replay { span.quiet { "Replay " } code { (one_line(command)) } } }
    }
}

fn placed(position: &Position, finding: &Finding) -> Markup {
    let caption = html! { @if position.board.is_finished() { "The finished game" } @else { (finding.sign(position.mover)) " to move" } };
    figures::board_of(finding, caption, &position.board, finding.moves.last().copied())
}

fn compared(comparison: &Comparison, finding: &Finding) -> Markup {
    match comparison {
        Comparison::Grids { name, expected, actual } => {
            let name = one_line(name.trim_end_matches("OppsArray"));
            match (finding.walkthrough.as_deref(), &finding.position) {
                (Some(&Walkthrough::Cells(rules)), Some(position)) => {
                    walkthrough::cells(&name, [expected, actual], position, rules)
                }
                _ => figures::compared(&name, expected, actual, &|_| None),
            }
        }
        Comparison::Move { expected, actual } => html! {
            (moves("Expected", expected, finding, "right"))
            (moves("Actual", actual.as_slice(), finding, "wrong"))
        },
        Comparison::Text { expected, actual } => texts(expected, actual),
    }
}

fn moves(heading: &str, moves: &[Square], finding: &Finding, class: &str) -> Markup {
    let caption = html! {
        (heading) ": " @match moves { [] => "no move", [_] => (finding.name(moves)), _ => { "any of " (finding.name(moves)) } }
    };
    let Some(Position { board, .. }) = &finding.position else { return html! { p { (caption) } } };
    squares_of(finding, caption, board.shape().sides(), |square| {
        let is_move = moves.contains(&square);
        html! { td class=[is_move.then_some(class)] { (letter_of(finding, board.at(square))) @if is_move { "●" } } }
    })
}

fn texts(expected: &str, actual: &str) -> Markup {
    let [expected, actual] = [expected, actual].map(|text| clip_lines(&plain(text), 60, 10) + "\n");
    let difference = TextDiff::from_lines(&expected, &actual);
    let side = |heading: &str, own: ChangeTag| {
        html! {
            figure.text {
                figcaption { (heading) }
                pre tabindex="0" {
                    @for change in difference.iter_all_changes() {
                        @match change.tag() {
                            ChangeTag::Equal => (change.value()),
                            ChangeTag::Delete if own == ChangeTag::Delete => mark.right { (change.value()) },
                            ChangeTag::Insert if own == ChangeTag::Insert => mark.wrong { (change.value()) },
                            _ => {},
                        }
                    }
                }
            }
        }
    };
    html! { (side("Expected", ChangeTag::Delete)) (side("Actual", ChangeTag::Insert)) }
}

/// The boards that lead to a position, had by taking its moves back.
fn steps(position: &Position, finding: &Finding) -> Markup {
    let moves = &finding.moves;
    let before = |count: usize| -> Board {
        moves[count..].iter().fold(position.board.clone(), |board, &square| board.with(square, None))
    };
    let most = if position.board.size() > 9 { 1 } else { MOST_STEPS };
    html! {
        ol.steps {
            @for count in moves.len().saturating_sub(most)..=moves.len() {
                @let last = count.checked_sub(1).map(|index| moves[index]);
                li {
                    (thumbnail_of(finding, &before(count), last))
                    @match last { Some(square) => { (count) ". " (letter_of(finding, position.board.at(square))) " " (finding.name(&[square])) }, None => "start" }
                }
            }
        }
    }
}

pub fn outcome(value: i32) -> &'static str {
    match value {
        1.. => "X wins",
        0 => "draw",
        _ => "O wins",
    }
}
