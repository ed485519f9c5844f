//! Names the mistake, when all of a program's answers are those of one player from the catalogue.

use std::collections::BTreeSet;

use super::catalogue::catalogue;
use super::mistakes::SearchFlaw::{self, *};
use super::mistakes::Searcher;
use super::part;
use super::rules::Search;
use crate::assignment::common::game::{self, PlayedCase};
use crate::evidence::{Check, Code, Credit, Finding, Verdict, Walkthrough};
use crate::game::{Mark, Position, SmallBoard};
use crate::record::{Close, Ending, Recording};

/// Fewer moves than this match too many players.
const FEWEST_TURNS: usize = 8;
/// A flaw must explain the moves some hundred times better than chance does, since many flaws are tried.
const LEAST_EVIDENCE: f64 = 5.0;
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

#[derive(Clone, Copy, PartialEq)]
struct MoveMade {
    board: SmallBoard,
    mover: Mark,
    played: u8,
}

pub fn name_mistakes(search: &Search, checks: &mut [Check], games: &[PlayedCase]) {
    doubt_whose_trees(checks, games);
    if plays_one_mark(checks) {
        name(search, checks, PlayerIgnored, |_, finding| finding.code == Code::WrongMark);
    }
    if let Some(flaw) = likeliest_flaw(search, checks, games) {
        if matches!(flaw, ThreeInARow | ThreeAnywhere) {
            games.iter().for_each(|played| settle_early_end(flaw, checks, played));
        }
        name(search, checks, known_as(flaw), |id, finding| id == part::PLAY && finding.code == Code::NotOptimal);
        if matches!(flaw, MinAndMaxSwapped | OpponentCooperates) {
            name(search, checks, flaw, |_, finding| finding.code == Code::ValueNotBackedUp);
        }
    }
}

/// A tree is read as that of the player to move. Where the program moved for the other, a node's fault may be that of
/// the reading, so only the tree as a whole is called wrong.
fn doubt_whose_trees(checks: &mut [Check], games: &[PlayedCase]) {
    let moved_for_the_other = |played: &&PlayedCase| {
        matches!(played.recording.close, Close::WrongMark(_)) && played.recording.moves.is_empty()
    };
    for PlayedCase { case, recording } in games.iter().filter(moved_for_the_other) {
        let message = format!(
            "The tree is not the right one for {}, whose turn it is. The program moved with the other mark on this board, so check first which player it searches for.",
            case.position.mover
        );
        let of_case = |check: &&mut Check| check.part == part::TREE && check.case.as_ref() == Some(&case.name);
        let findings = checks.iter_mut().filter(of_case).flat_map(|check| &mut check.findings);
        // Only a finding about a node has the tree beside it.
        for finding in findings.filter(|it| matches!(it.walkthrough.as_deref(), Some(Walkthrough::Tree(_)))) {
            if finding.code != Code::WrongPlayerInTree {
                let whole = Finding::new(Code::WrongPlayerInTree, &message).at(&case.position);
                *finding = Finding { case: finding.case.take(), hidden: finding.hidden, ..whole }
                    .quoting(recording.dialogue());
            }
        }
    }
}

/// A program that has ended just where its flaw ends the game has no last move or tree that might have been overlooked.
fn settle_early_end(flaw: SearchFlaw, checks: &mut [Check], played: &PlayedCase) {
    let PlayedCase { case, recording } = played;
    let position = &recording.position;
    let seems_over = SmallBoard::of(&position.board)
        .is_some_and(|board| Searcher::new(Some(flaw), None).sees_a_line(board, position.mover));
    if !seems_over || position.board.is_finished() || recording.last_ending() != Some(Ending::Exited(0)) {
        return;
    }
    let is_in_doubt = |check: &&mut Check| {
        check.verdict == Verdict::Review
            && check.case.as_ref() == Some(&case.name)
            && (check.has_code(&Code::MoveNotSeen) || check.part == part::TREE && recording.moves.is_empty())
    };
    for check in checks.iter_mut().filter(is_in_doubt) {
        let ended = Recording { close: Close::Ended(Ending::Exited(0)), ..recording.clone() };
        *check = case.label(game::close(&check.part, &ended));
    }
}

/// A game that ends in the wrong place can make a player seem to aim at the wrong thing.
fn misses_endings(checks: &[Check]) -> bool {
    checks.iter().any(|check| {
        [Code::SearchesPastFinishedGame, Code::StopsBeforeGameEnds].iter().any(|code| check.has_code(code))
    })
}

fn has_wrong_labels(checks: &[Check]) -> bool {
    checks.iter().any(|check| check.credit == Some(Credit::WrongLabels))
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
    let has_a_wrong_tree = checks.iter().any(|check| check.part == part::TREE && check.verdict == Verdict::Fail);
    let unexplained = surprise_with_slips(search, &choices);
    matching
        .filter(|&(surprise, flaw)| surprise < unexplained && beats_chance(search, flaw, &choices))
        // One wrong move is soon matched, unless the flaw also says which of the right moves it makes, or a tree is wrong too.
        .filter(|&(surprise, _)| surprise == 0.0 || faulty_positions(checks).len() > 1 || has_a_wrong_tree)
        // A shallow search allows any early move, so it fits every program that errs only there.
        .filter(|&(surprise, flaw)| !matches!(flaw, DepthLimit(_)) || surprise == 0.0 || stages_at_fault(checks) > 1)
        // A flaw that leaves many moves tied allows those of many another player. Only a depth is told as a likeness.
        .filter(|&(surprise, flaw)| {
            surprise == 0.0
                || has_a_wrong_tree
                || matches!(flaw, DepthLimit(_))
                || forces_each_slip(search, flaw, &choices)
        })
        // Values that are all alike lead to the first square too, and they do reach the choice.
        .filter(|&(_, flaw)| flaw != FirstFreeSquare || !has_wrong_labels(checks))
        .filter(|&(_, flaw)| roots.iter().all(|root| spares_tree(search, flaw, root)))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, flaw)| flaw)
}

/// The boards on which it has made a wrong move, each once.
fn faulty_positions(checks: &[Check]) -> Vec<&Position> {
    let wrong = checks.iter().flat_map(|check| &check.findings).filter(|finding| finding.code == Code::NotOptimal);
    let mut positions: Vec<&Position> = wrong.filter_map(|finding| finding.position.as_ref()).collect();
    positions.sort_by_cached_key(|position| position.to_string());
    positions.dedup();
    positions
}

/// At how many different lengths of the game it has made a wrong move.
fn stages_at_fault(checks: &[Check]) -> usize {
    faulty_positions(checks).iter().map(|position| position.board.marks()).collect::<BTreeSet<_>>().len()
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

/// Whether a player with this flaw could make no right move, wherever the program made a wrong one.
fn forces_each_slip(search: &Search, flaw: SearchFlaw, choices: &[MoveMade]) -> bool {
    let [mut flawed, mut right] = [Some(flaw), None].map(|flaw| Searcher::new(flaw, search.horizon.as_ref()));
    choices.iter().all(|&MoveMade { board, mover, played }| {
        let best = right.choices(board, mover);
        best.contains(&played) || !flawed.choices(board, mover).iter().any(|square| best.contains(square))
    })
}

/// A move that is made again on the same board is no more evidence than it was the first time.
fn beats_chance(search: &Search, flaw: SearchFlaw, choices: &[MoveMade]) -> bool {
    let firsts = choices.iter().enumerate().filter(|&(index, choice)| !choices[..index].contains(choice));
    let distinct: Vec<MoveMade> = firsts.map(|(_, &choice)| choice).collect();
    let by_chance: f64 = distinct.iter().map(|choice| f64::from(choice.board.blanks().count_ones()).ln()).sum();
    surprise(search, Some(flaw), &distinct).is_some_and(|surprise| surprise + LEAST_EVIDENCE < by_chance)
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
