//! The opps heuristic's working for one position, and a student's own arrays beside it.

use maud::{Markup, html};

use super::heat::Heat;
use super::{Setup, tabbed};
use crate::assignment::opps::Opps;
use crate::assignment::opps::catalogue::mistake_behind;
use crate::engine::opps::{PathValue, Ruling, Scoring};
use crate::game::{Arrays, Position, Square};
use crate::report::html::figures::{compared, letter};
use crate::report::html::frame::prose;
use crate::text::counted;
use crate::transcript::arrays::read_pasted;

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
                section.card #yours { (yours(setup, &arrays, pasted)) }
            }
        }
    };
    tabbed(setup.tab, position, &setup.variant, "The opps arrays", content)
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

fn yours(setup: &Setup, right: &Arrays, pasted: Option<&str>) -> Markup {
    let (size, opps) = (setup.position.board.size(), Opps::new(&setup.variant.opps));
    html! {
        h2 { "Check your arrays" }
        form action=(setup.tab.path()) {
            (setup.hidden_fields())
            label.quiet for="arrays" { "Paste what your program printed for this board: both arrays under their names, or the defensive one first." }
            textarea #arrays name="arrays" rows="5" required maxlength=(super::MOST_PASTED_CHARS) spellcheck="false" { @if let Some(pasted) = pasted { "\n" (pasted) } }
            button #compare { "Compare" }
        }
        @if let Some(pasted) = pasted {
            div #answer {
                @match read_pasted(&opps.names.as_the_handouts(pasted), size) {
                    Some(theirs) => (judgement(&opps, &setup.position, right, &theirs)),
                    None => p.notice.bad role="alert" { "Two arrays of " (size) " rows and " (size) " columns were not found in this text." },
                }
            }
        }
    }
}

fn judgement(opps: &Opps, position: &Position, right: &Arrays, theirs: &Arrays) -> Markup {
    if right == theirs {
        return html! { p.notice.good role="status" { "✓ Both arrays are right." } };
    }
    let sides =
        [("defensive", &right.defensive, &theirs.defensive), ("offensive", &right.offensive, &theirs.offensive)];
    let wrong: usize = sides.iter().map(|(_, expected, actual)| expected.changes(actual).len()).sum();
    let alike = mistake_behind(opps, position, theirs);
    html! {
        p.notice.bad role="status" {
            "✗ " (counted(wrong, "wrong cell")) "."
            @if let Some(mistake) = alike { " A known mistake gives the same numbers on this board. " (prose(&mistake.advice)) }
        }
        @for (name, expected, actual) in sides { @if expected != actual { div.figures { (compared(name, expected, actual)) } } }
    }
}
