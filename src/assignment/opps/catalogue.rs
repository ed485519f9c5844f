//! The known mistakes under one course's rules, each with its advice in that course's words.

use super::mistakes::{Heuristic, OppsFlaw};
use super::rules::Opps;
use crate::assignment::common::mistake::{KnownMistake, Mistake, mistake};
use crate::engine::opps::{Scoring, Ties};
use crate::game::{Arrays, Position};

pub const LAST_TERMS_RULES: &str = "last-terms-rules";

/// The advice is filled in by [`Opps::words`].
#[rustfmt::skip]
const TEMPLATES: &[Mistake<OppsFlaw>] = &[
    mistake(OppsFlaw::BonusesSwapped, "bonuses-swapped", "The two critical bonuses are exchanged: blocking adds {block}, and winning adds {win}."),
    mistake(OppsFlaw::BonusOneShort, "wrong-bonus", "A critical path is worth one too little: it is the count of marks plus {block}, or plus {win}."),
    mistake(OppsFlaw::BonusOneOver, "bonus-added-twice", "A critical path is worth one too much: add {block} or {win} to the count of marks, in place of the 1."),
    mistake(OppsFlaw::NoBonus, "no-critical-bonus", "A path that is one move from a win never gets its bonus. Test rule 4 before rule 3."),
    mistake(OppsFlaw::BonusAlone, "bonus-without-count", "A critical path gets its bonus alone. Add the count of marks to {block}, or to {win}."),
    mistake(OppsFlaw::CriticalAt(2), "critical-at-two", "A path counts as critical at two marks on every board. It is critical at one less than the path's length."),
    mistake(OppsFlaw::CriticalAt(3), "critical-at-three", "A path counts as critical at three marks on every board, which is right only on 4x4. It is critical at one less than the path's length."),
    mistake(OppsFlaw::CountWithoutOne, "count-without-one", "A path with k marks is worth k + 1, and yours gives k."),
    mistake(OppsFlaw::EmptyPathZero, "empty-path-zero", "An empty path is worth 1, and yours gives 0."),
    mistake(OppsFlaw::BlockIgnored, "blocked-path-scored", "A path that holds both players' marks is blocked, and is worth 0."),
    mistake(OppsFlaw::AlwaysComputer, "sym-ignored", "The assess methods always score for {computer}. Use their `sym` parameter."),
    mistake(OppsFlaw::SidesSwapped, "defence-and-offence-swapped", "Defence and offence are exchanged: defence counts the opponent's marks, and offence counts your own."),
    mistake(OppsFlaw::NoAntiDiagonal, "missing-anti-diagonal", "The anti-diagonal is never scored. A square is on it when row + column = N - 1."),
    mistake(OppsFlaw::AntiDiagonalOneOff, "anti-diagonal-one-off", "The anti-diagonal is added to the squares where row + column = N. A square is on it when row + column = N - 1."),
    mistake(OppsFlaw::RowsForColumns, "rows-for-columns", "A row is read in place of each column. A column's cells differ in their first index."),
    mistake(OppsFlaw::NoDiagonal, "missing-diagonal", "The main diagonal is never scored. A square is on it when row = column."),
    mistake(OppsFlaw::NoDiagonals, "missing-diagonals", "Neither diagonal is scored. Add each to the squares that lie on it."),
    mistake(OppsFlaw::CentreHasOneDiagonal, "centre-has-one-diagonal", "The centre of an odd board is on both diagonals. Test them with two `if`s, not {else if}."),
    mistake(OppsFlaw::DiagonalsEverywhere, "diagonals-everywhere", "Both diagonals are added to every square. Add one only to the squares that lie on it."),
    mistake(OppsFlaw::PlayedSquaresScored, "played-squares-not-zero", "Squares that are already played must be 0 in both arrays."),
    mistake(OppsFlaw::Transposed, "arrays-transposed", "Rows and columns are exchanged: the arrays are indexed [row][column]."),
    mistake(OppsFlaw::LastMaximum, "last-maximum", "Among equal sums the last is chosen, and the first is wanted. Compare with `>`, not `>=`."),
    mistake(OppsFlaw::FirstMaximum, "first-maximum", "Among equal sums the first is chosen, and the last is wanted. Compare with `>=`, not `>`."),
    mistake(OppsFlaw::ColumnMajorMaximum, "maximum-by-columns", "Among equal sums, the {ties} by columns is chosen. Search row by row, from the top."),
    mistake(OppsFlaw::OffenceOnly, "offence-only", "The move is chosen from the offensive array alone. Add the two arrays first."),
    mistake(OppsFlaw::DefenceOnly, "defence-only", "The move is chosen from the defensive array alone. Add the two arrays first."),
    mistake(OppsFlaw::MovesAfterLoss, "moves-after-a-win", "{makeMove} moves although the opponent has won. Test for that first, and return false."),
    mistake(OppsFlaw::MovesInATie, "moves-in-a-tie", "{makeMove} moves although every sum is 0. Return false then, and leave the board alone."),
    mistake(OppsFlaw::StateWithoutSpaces, "state-without-spaces", "The state string needs one space between each cell and the next."),
    mistake(OppsFlaw::StateByColumns, "state-by-columns", "The state string goes down the columns, and it should go along the rows."),
    mistake(OppsFlaw::StateWithoutMover, "state-without-mover", "The state string must end with ` @ ` and the mover's letter."),
    mistake(OppsFlaw::StateWithSpareSpace, "state-with-spare-space", "The state string has two spaces before the `@`. Put none after the last cell."),
    mistake(OppsFlaw::MemoryNeverRead, "memory-never-read", "Search `{memory}` before scoring, and compare the strings with {equality}."),
    mistake(OppsFlaw::MemoryNeverWritten, "memory-never-written", "After scoring a new board, add one {BoardState} for it to `{memory}`."),
    mistake(OppsFlaw::MemoryIgnoresMover, "memory-ignores-mover", "Compare whole state strings, the mover included."),
    mistake(OppsFlaw::MemoryClearedByC, "memory-cleared-by-c", "`C` empties the board and nothing else: leave `{memory}` alone."),
    mistake(OppsFlaw::CIgnored, "c-ignored", "`C`, typed in place of a move, must empty the board and start again."),
    mistake(OppsFlaw::PlaysOnAfterWin, "plays-on-after-the-end", "Return from the game as soon as either side has won."),
];

pub struct Catalogued {
    pub flaw: OppsFlaw,
    pub known: KnownMistake,
}

/// Last term's rules come last, since a plain slip is the kinder name for the same numbers on one board.
pub fn catalogue(opps: &Opps) -> Vec<Catalogued> {
    let worded =
        |&Mistake { flaw, code, advice }| Catalogued { flaw, known: KnownMistake { code, advice: opps.words(advice) } };
    let slips = TEMPLATES.iter().filter(|mistake| is_wrong(mistake.flaw, opps.scoring)).map(worded);
    slips.chain(last_terms_rules(opps).map(|known| Catalogued { flaw: OppsFlaw::LastTermsRules, known })).collect()
}

/// The first mistake that gives these arrays.
pub fn mistake_behind(opps: &Opps, position: &Position, arrays: &Arrays) -> Option<KnownMistake> {
    let gives_them = |mistake: &Catalogued| Heuristic::new(opps, Some(mistake.flaw)).arrays(position) == *arrays;
    catalogue(opps).into_iter().find(gives_them).map(|mistake| mistake.known)
}

/// False for a flaw that these rules make right.
fn is_wrong(flaw: OppsFlaw, Scoring { block, win, ties, .. }: Scoring) -> bool {
    match flaw {
        OppsFlaw::BonusesSwapped => block != win,
        OppsFlaw::NoBonus | OppsFlaw::CriticalAt(_) => block.max(win) > 1,
        OppsFlaw::LastMaximum => ties == Ties::First,
        OppsFlaw::FirstMaximum => ties == Ties::Last,
        _ => true,
    }
}

/// None where a solution to the handout is still right.
pub fn last_terms_rules(opps: &Opps) -> Option<KnownMistake> {
    let (now, former) = (opps.scoring, Opps::default());
    let rules = [
        (now.block != former.scoring.block, "a critical defensive path is worth its marks plus {block}"),
        (now.win != former.scoring.win, "a critical offensive path is worth its marks plus {win}"),
        (now.ties != former.scoring.ties, "the {ties} of equal sums is played"),
        (now.blank != former.scoring.blank, "a blank is `{blank}`"),
        (opps.computer != former.computer, "the computer plays {computer}"),
    ];
    let mut changes: Vec<String> =
        rules.iter().filter(|(is_changed, _)| *is_changed).map(|(_, rule)| opps.words(rule)).collect();
    let names: Vec<String> =
        opps.names.telling().into_iter().map(|name| format!("`{}`", opps.names.of(name))).collect();
    changes.extend((!names.is_empty()).then(|| format!("the names include {}", names.join(", "))));
    let advice =
        format!("The program follows the rules of an earlier handout. In this term's, {}.", changes.join("; "));
    (!changes.is_empty()).then_some(KnownMistake { code: LAST_TERMS_RULES, advice })
}
