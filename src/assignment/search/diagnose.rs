//! Names the mistake, when all of a program's answers are those of one player from the catalogue.

use std::collections::BTreeSet;

use super::catalogue::catalogue;
use super::mistakes::SearchFlaw::{self, *};
use super::mistakes::Searcher;
use super::part;
use super::rules::Search;
use crate::assignment::common::game::PlayedCase;
use crate::evidence::{Check, Code, Finding};
use crate::game::{Mark, Position, SmallBoard};

/// Fewer moves than this match too many players.
const FEWEST_TURNS: usize = 8;
/// Larger trees are not grown again for each player.
const MOST_BLANKS_COMPARED: usize = 6;

/// The flaws that show in the choice of moves, the simplest first.
const OF_PLAY: [SearchFlaw; 16] = [
    FirstFreeSquare,
    MinAndMaxSwapped,
    OpponentCooperates,
    PastFinishedGame,
    NoAntiDiagonal,
    AntiDiagonalOnlyOnThree,
    FullBoardFirst,
    SettlesForDraw,
    ThreeInARow,
    ThreeAnywhere,
    LastSquareSkipped,
    DepthLimit(2),
    DepthLimit(3),
    DepthLimit(4),
    StopsOnePlyShort,
    NoEvaluation,
];

#[derive(Clone, Copy)]
struct MoveMade {
    board: SmallBoard,
    mover: Mark,
    played: u8,
}

pub fn name_mistakes(search: &Search, checks: &mut [Check], games: &[PlayedCase]) {
    if plays_one_mark(checks) {
        name(search, checks, PlayerIgnored, |_, finding| finding.code == Code::WrongMark);
    }
    if let Some(flaw) = likeliest_flaw(search, checks, games) {
        name(search, checks, known_as(flaw), |id, finding| id == part::PLAY && finding.code == Code::NotOptimal);
        if matches!(flaw, MinAndMaxSwapped | OpponentCooperates) {
            name(search, checks, flaw, |_, finding| finding.code == Code::ValueNotBackedUp);
        }
    }
}

/// A game that ends in the wrong place can make a player seem to aim at the wrong thing.
fn misses_endings(checks: &[Check]) -> bool {
    checks.iter().any(|check| {
        [Code::SearchesPastFinishedGame, Code::StopsBeforeGameEnds].iter().any(|code| check.has_code(code))
    })
}

fn name(search: &Search, checks: &mut [Check], flaw: SearchFlaw, is_symptom: fn(&str, &Finding) -> bool) {
    catalogue(search)
        .iter()
        .filter(|mistake| mistake.flaw == flaw)
        .for_each(|mistake| mistake.known().name(checks, is_symptom));
}

/// The catalogue's "no more than four" stands for three as well.
fn known_as(flaw: SearchFlaw) -> SearchFlaw {
    if flaw == DepthLimit(3) { DepthLimit(4) } else { flaw }
}

fn plays_one_mark(checks: &[Check]) -> bool {
    let wrong_marks = checks.iter().flat_map(|check| &check.findings).filter(|finding| finding.code == Code::WrongMark);
    let movers: Vec<_> = wrong_marks.map(|finding| finding.position.as_ref().map(|at| at.mover)).collect();
    movers.len() > 1 && movers.iter().all(|&mover| mover.is_some() && mover == movers[0])
}

fn likeliest_flaw(search: &Search, checks: &[Check], games: &[PlayedCase]) -> Option<SearchFlaw> {
    let turns = games.iter().flat_map(|played| &played.recording.turns);
    let choices: Vec<MoveMade> = turns
        .filter_map(|turn| {
            let (board, played) =
                (SmallBoard::of(&turn.position.board)?, turn.position.shape().index_of(turn.played?) as u8);
            Some(MoveMade { board, mover: turn.position.mover, played })
        })
        .collect();
    let has_symptom = checks.iter().any(|check| check.has_code(&Code::NotOptimal));
    // The models have one evaluation, and know nothing of a student's own.
    if !has_symptom
        || search.leaves_evaluation_open()
        || choices.len() < FEWEST_TURNS
        || surprise(search, None, &choices).is_some()
    {
        return None;
    }
    let has_right_tree = |played: &&PlayedCase| {
        checks
            .iter()
            .any(|check| check.part == part::TREE && check.passed() && check.case.as_ref() == Some(&played.case.name))
    };
    let roots: Vec<&Position> = games.iter().filter(has_right_tree).map(|played| &played.case.position).collect();
    let possible = catalogue(search);
    let is_possible = |&flaw: &SearchFlaw| possible.iter().any(|mistake| mistake.flaw == known_as(flaw));
    let matching = OF_PLAY
        .into_iter()
        .filter(is_possible)
        .filter(|flaw| !(matches!(flaw, MinAndMaxSwapped | OpponentCooperates) && misses_endings(checks)))
        .filter_map(|flaw| Some((surprise(search, Some(flaw), &choices)?, flaw)));
    let unexplained = surprise_with_slips(search, &choices);
    matching
        .filter(|&(surprise, _)| surprise < unexplained)
        // A shallow search allows any early move, so it fits every program that errs only there.
        .filter(|&(surprise, flaw)| !matches!(flaw, DepthLimit(_)) || surprise == 0.0 || stages_at_fault(checks) > 1)
        .filter(|&(_, flaw)| roots.iter().all(|root| spares_tree(search, flaw, root)))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, flaw)| flaw)
}

/// At how many different lengths of the game it has made a wrong move.
fn stages_at_fault(checks: &[Check]) -> usize {
    let wrong = checks.iter().flat_map(|check| &check.findings).filter(|finding| finding.code == Code::NotOptimal);
    wrong.filter_map(|finding| Some(finding.position.as_ref()?.board.marks())).collect::<BTreeSet<_>>().len()
}

/// How surprising the moves would be from a player with this flaw, who takes the first of its best moves or any of them.
/// None where it would never make one of them.
fn surprise(search: &Search, flaw: Option<SearchFlaw>, choices: &[MoveMade]) -> Option<f64> {
    let (mut searcher, mut always_first, mut total) = (Searcher::new(flaw, search.horizon.as_ref()), true, 0.0);
    for choice in choices {
        let best = searcher.choices(choice.board, choice.mover);
        always_first &= best.iter().position(|&square| square == choice.played)? == 0;
        total += (best.len() as f64).ln();
    }
    Some(if always_first { 0.0 } else { total })
}

/// The same for a right player who slips now and then. A flaw that allows nearly any move must do better than that.
fn surprise_with_slips(search: &Search, choices: &[MoveMade]) -> f64 {
    let mut searcher = Searcher::new(None, search.horizon.as_ref());
    let (slips, right): (Vec<MoveMade>, Vec<MoveMade>) =
        choices.iter().partition(|choice| !searcher.choices(choice.board, choice.mover).contains(&choice.played));
    let rarity = (choices.len() as f64 / slips.len().max(1) as f64).ln() + 1.0;
    let of_slips: f64 = slips.iter().map(|slip| rarity + f64::from(slip.board.blanks().count_ones()).ln()).sum();
    of_slips + surprise(search, None, &right).unwrap_or_default()
}

/// Whether a player with this flaw would print a right tree here, as the program did: the right nodes, on some scale.
fn spares_tree(search: &Search, flaw: SearchFlaw, root: &Position) -> bool {
    let small = SmallBoard::of(&root.board).filter(|_| root.board.blanks().count() <= MOST_BLANKS_COMPARED);
    let Some(board) = small else { return true };
    let [flawed, right] =
        [Some(flaw), None].map(|flaw| Searcher::new(flaw, search.horizon.as_ref()).tree(board, root.mover));
    let (mut waiting, mut scale) = (vec![(&flawed, &right)], BTreeSet::new());
    while let Some((flawed, right)) = waiting.pop() {
        if flawed.children.len() != right.children.len() {
            return false;
        }
        scale.insert((right.value, flawed.value));
        waiting.extend(flawed.children.iter().zip(&right.children));
    }
    scale.iter().zip(scale.iter().skip(1)).all(|(low, high)| low.0 == high.0 || low.1 < high.1)
}
