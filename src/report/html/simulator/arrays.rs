//! The opps heuristic's working for one position, and a student's own arrays beside it.

use maud::{Markup, html};

use super::heat::Heat;
use super::{Setup, tabbed};
use crate::assignment::opps::Opps;
use crate::assignment::opps::pasted::{self, JudgedTurn, WrongArray};
use crate::engine::opps::{PathValue, Ruling, Scoring};
use crate::evidence::{CellRules, Verdict};
use crate::game::{Position, Square};
use crate::report::html::figures::{letter, thumbnail};
use crate::report::html::frame::{prose, sign};
use crate::report::html::walkthrough;
use crate::text::grouped;

const MOST_PASTED_CHARS: usize = 100_000;

/// `pasted` is what a student's own program printed.
pub fn arrays_page(setup: &Setup, selected: Option<Square>, pasted: Option<&str>) -> String {
    let (position, scoring) = (&setup.position, setup.variant.opps.scoring());
    let (arrays, choice) = (scoring.arrays(position), scoring.choose(position));
    let selected = selected.or(choice);
    let address = |square: Square| format!("{}&square={},{}", setup.address(position), square.row, square.col);
    let heat = Heat { position, arrays: &arrays, choice, selected, address: Some(&address) };
    let content = html! {
        div.bench {
            (setup.card(&[]))
            div {
                section.card {
                    div.heading {
                        h2 #choice {
                            @match (choice, position.board.winner()) {
                                (Some(square), _) => { (letter(Some(position.mover))) " plays " (square) " ★" },
                                (None, Some(_)) => "No move: the game is won",
                                (None, None) => "No move: every sum is 0",
                            }
                        }
                        @if let Some(square) = choice { a.button #make href=(setup.address(&position.play(square))) { "Make this move" } }
                    }
                    div.figures #maps { (heat.maps()) }
                    p.quiet { "The move is the " (scoring.ties) " largest sum, row by row. Choose a cell to see how it adds up." }
                    p.replay { span.quiet { "State string " } code #state { (scoring.state_string(position)) } }
                }
                @if let Some(square) = selected { section.card #paths { (working(scoring, position, square)) } }
                section.card #yours { (yours(setup, pasted)) }
            }
        }
    };
    tabbed(setup.tab, setup.kept.as_ref().unwrap_or(position), &setup.variant, "The opps arrays", content)
}

fn working(scoring: Scoring, position: &Position, square: Square) -> Markup {
    let paths = scoring.explain(position, square);
    let total = |side: fn(&PathValue) -> i64| paths.iter().map(side).sum::<i64>();
    let (defensive, offensive) = (total(|path| path.defensive.value), total(|path| path.offensive.value));
    let ruled = |Ruling { rule, value, reason }: &Ruling| html! { td { b { (value) } span.quiet { " rule " (rule) ", " (reason) } } };
    html! {
        h2 { "Square " (square) }
        @if paths.is_empty() { p { "It is already played, so it is 0 in both arrays." } } @else {
            table.list {
                thead { tr { th { "Path" } th { "Defensive" } th { "Offensive" } } }
                @for path in &paths {
                    tr {
                        td { (path.path) span.path { @for &cell in &path.cells { i { (letter(cell)) @if cell.is_none() { "·" } } } } }
                        (ruled(&path.defensive)) (ruled(&path.offensive))
                    }
                }
                tfoot { tr { td { "Sum " b { (defensive + offensive) } } td { b { (defensive) } } td { b { (offensive) } } } }
            }
        }
    }
}

fn yours(setup: &Setup, pasted: Option<&str>) -> Markup {
    let opps = Opps::new(&setup.variant.opps);
    html! {
        h2 { "Check your arrays" }
        form #yours-form method="post" action={ "/compare" (setup.address(&setup.position).trim_start_matches('/')) } {
            label.quiet for="arrays" { "Paste what your program printed, for this board or for a whole game. Without names, the defensive array comes first." }
            textarea #arrays name="arrays" rows="5" spellcheck="false" { @if let Some(pasted) = pasted { "\n" (pasted) } }
            button #compare { "Compare" }
        }
        @if let Some(pasted) = pasted.filter(|text| !text.trim().is_empty()) {
            div #answer {
                @if pasted.chars().count() > MOST_PASTED_CHARS { p.notice.bad role="alert" { "A paste may have at most " (grouped(MOST_PASTED_CHARS as u64)) " characters." } } @else {
                    @match pasted::judge(&opps, pasted, &setup.position) {
                        Ok(turns) => (judgement(setup, opps.scoring, &turns)),
                        Err(found) => p.notice.bad role="alert" { (found) },
                    }
                }
            }
        }
    }
}

/// A whole game opens at its first turn that is not right.
fn judgement(setup: &Setup, scoring: Scoring, turns: &[JudgedTurn]) -> Markup {
    let first_bad = turns.iter().position(|turn| turn.verdict != Verdict::Pass);
    let right = turns.iter().filter(|turn| turn.verdict == Verdict::Pass).count();
    html! {
        @if let [only] = turns { (one_turn(setup, scoring, only)) } @else {
            p.notice.good[first_bad.is_none()] role="status" { (right) " of " (turns.len()) " turns are right." }
            @for (index, turn) in turns.iter().enumerate() {
                details.more open[first_bad == Some(index)] { summary { (sign(turn.verdict)) " Turn " (index + 1) } (one_turn(setup, scoring, turn)) }
            }
        }
    }
}

fn one_turn(setup: &Setup, scoring: Scoring, turn: &JudgedTurn) -> Markup {
    html! {
        p.notice.good[turn.verdict == Verdict::Pass].bad[turn.verdict == Verdict::Fail] role="status" { (sign(turn.verdict)) " " (prose(&turn.message)) }
        @if let Some(position) = &turn.position {
            @if *position != setup.position { p.place { (thumbnail(&position.board, None)) a href=(setup.address(position)) { "Open this board" } } }
            @for WrongArray { is_defensive, expected, actual } in &turn.wrong {
                @let (name, bonus) = if *is_defensive { ("defensive", scoring.block) } else { ("offensive", scoring.win) };
                div.figures { (walkthrough::cells(name, [expected, actual], position, CellRules { is_defensive: *is_defensive, bonus })) }
            }
        }
    }
}
