//! A finding's game, tree or cells, to be stepped through and opened. With no script, all of it shows.

use maud::{Markup, html};

use super::figures::{self, board_of, letter, thumbnail};
use super::frame::dialogue;
use crate::engine::opps::Scoring;
use crate::evidence::{CellRules, Comparison, Finding, GameStep, TreeRow};
use crate::game::{Grid, Position, Square};
use crate::text::one_line;

pub fn game(steps: &[GameStep], finding: &Finding) -> Markup {
    let at_finding = steps.iter().rposition(|step| Some(&step.position) == finding.position.as_ref());
    let is_about_a_move = matches!(finding.comparison, Some(Comparison::Move { actual: Some(_), .. }));
    let faulty =
        at_finding.map_or(steps.len(), |at| at + usize::from(is_about_a_move)).min(steps.len().saturating_sub(1));
    html! {
        div.game tabindex="0" role="group" aria-label="The game, move by move" {
            h4 { "The game, move by move" }
            p.game-keys hidden {
                button type="button" data-step="-1" { "← Back" } " " button type="button" data-step="1" { "Next →" } " " span.quiet role="status" {}
            }
            @for (index, step) in steps.iter().enumerate() {
                div.step.faulty[index == faulty] {
                    (board_of(finding, caption(step, finding, index == faulty), &step.position.board, step.square))
                    @if step.output.is_empty() { p.quiet { "Nothing was printed or typed." } } @else { (dialogue(&step.output)) }
                }
            }
        }
    }
}

fn caption(step: &GameStep, finding: &Finding, is_faulty: bool) -> Markup {
    html! {
        @match step.square {
            Some(square) => {
                @if step.is_programs { "Your program plays " } @else { "The grader plays " } (finding.name(&[square]))
            },
            None => "The start",
        }
        @if is_faulty { " " span.badge.fail { "✗ here" } }
    }
}

pub fn tree(rows: &[TreeRow], finding: &Finding) -> Markup {
    html! {
        h4 { "Your tree beside the right one" }
        div.trees {
            p.tree-row.quiet { span {} span { "Yours, on your own scale" } span { "Right, for X" } }
            (branches(rows, finding))
        }
    }
}

/// `rows` are some siblings, each followed by its descendants.
fn branches(mut rows: &[TreeRow], finding: &Finding) -> Markup {
    let mut families = Vec::new();
    while let Some((head, rest)) = rows.split_first() {
        let (below, after) = rest.split_at(rest.iter().take_while(|row| row.depth > head.depth).count());
        families.push((head, below));
        rows = after;
    }
    html! {
        @for (head, below) in families {
            @if below.is_empty() { div.tree-row.wrong[head.is_wrong] { (node(head, finding)) } } @else {
                details open[head.is_wrong || below.iter().any(|row| row.is_wrong)] {
                    summary.tree-row.wrong[head.is_wrong] { (node(head, finding)) }
                    div.below { (branches(below, finding)) }
                }
            }
        }
    }
}

fn node(row: &TreeRow, finding: &Finding) -> Markup {
    html! {
        span.place {
            (thumbnail(&row.position.board, row.square))
            @if let Some(square) = row.square { span { (letter(row.position.board.at(square))) " " (finding.name(&[square])) } }
        }
        span { @if row.is_wrong { "✗ " } (one_line(&row.printed)) }
        span { (one_line(&row.right)) }
    }
}

/// Two arrays side by side, where each wrong cell tells how it adds up.
pub fn cells(name: &str, [expected, actual]: [&Grid; 2], position: &Position, rules: CellRules) -> Markup {
    let scoring = Scoring { block: rules.bonus, win: rules.bonus, ..Scoring::HANDOUT };
    let working = |square: Square| {
        let (wanted, paths) = (expected.at(square)?, scoring.explain(position, square));
        let rulings = paths
            .iter()
            .map(|through| (through.path, if rules.is_defensive { &through.defensive } else { &through.offensive }));
        let lines: String = rulings
            .clone()
            .map(|(path, ruling)| format!("\n{path}: {} by rule {}, {}", ruling.value, ruling.rule, ruling.reason))
            .collect();
        let why = if paths.is_empty() { "\nThis square is already played." } else { &lines };
        // An instructor may have set another answer than the rules give.
        let adds_up = rulings.map(|(_, ruling)| ruling.value).sum::<i64>() == wanted;
        Some(format!("{square} should be {wanted}.{}", if adds_up { why } else { "" }))
    };
    html! { (figures::compared(name, expected, actual, &working)) p.working.quiet role="status" { "Choose a marked cell to see how it adds up." } }
}
