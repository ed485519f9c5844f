//! The known mistakes of a search, and which of them a suite's rules leave room for.

use super::mistakes::SearchFlaw;
use super::rules::Search;
use crate::assignment::common::mistake::{Mistake, mistake};
use crate::game::{Goal, Shape};

#[rustfmt::skip]
const CATALOGUE: &[Mistake<SearchFlaw>] = &[
    mistake(SearchFlaw::PlayerIgnored, "player-ignored", "It plays the same mark whatever the file says. Play the file's PLAYER."),
    mistake(SearchFlaw::FirstFreeSquare, "first-free-square", "It always takes the first free square, so the search's values do not reach the choice of move."),
    mistake(SearchFlaw::DepthLimit(2), "depth-limit", "It plays as if it looked no more than two moves ahead. Search to the end of the game."),
    mistake(SearchFlaw::DepthLimit(4), "depth-limit-four", "It plays as if it looked no more than four moves ahead. Search to the end of the game."),
    mistake(SearchFlaw::MinAndMaxSwapped, "min-and-max-swapped", "Each side picks its worst move. Check which player maximises and which minimises."),
    mistake(SearchFlaw::OpponentCooperates, "opponent-cooperates", "It plays as if the opponent would help it. At the opponent's turn, take the value that is worst for you."),
    mistake(SearchFlaw::PastFinishedGame, "searches-past-finished-game", "The search goes on after a line is complete. Test for one before trying any move."),
    mistake(SearchFlaw::NoAntiDiagonal, "anti-diagonal-not-a-win", "A line that runs down to the left does not end the game. Test rows, columns and both kinds of diagonal."),
    mistake(SearchFlaw::AntiDiagonalOnlyOnThree, "anti-diagonal-only-on-3x3", "A line that runs down to the left ends the game on 3x3, and not on a larger board. Its squares are those where row + column = size - 1."),
    mistake(SearchFlaw::FullBoardFirst, "full-board-before-win", "A line on the last square is scored as a draw. Test for a line before testing for a full board."),
    mistake(SearchFlaw::SettlesForDraw, "settles-for-a-draw", "It passes over forced wins for moves that only draw. Check that a win scores above a draw, and that nothing stops the search at the first draw."),
    mistake(SearchFlaw::ThreeInARow, "three-in-a-row-on-4x4", "It looks for lines as if the board were 3x3. Test the whole board, for lines of the right length."),
    mistake(SearchFlaw::ThreeAnywhere, "three-wins-on-any-board", "It takes any three in a row for a line, on larger boards too. Take the length of a line from the board."),
    mistake(SearchFlaw::LastSquareSkipped, "last-square-skipped", "The search never tries the last square. Check the bounds of its loop."),
    mistake(SearchFlaw::StopsOnePlyShort, "one-ply-short", "It looks one move less far than the handout says. The root's children are at depth 1."),
    mistake(SearchFlaw::NoEvaluation, "no-evaluation", "It takes every unfinished position for a draw. Value those at the depth limit as the handout says."),
    mistake(SearchFlaw::LastTerm, "last-terms-rules", "It plays by the rules of an earlier handout. Read this term's again."),
    mistake(SearchFlaw::UnsoundCut, "unsound-cut", "It cuts as soon as it finds a move that is no worse than even. Cut only when alpha has reached beta."),
    mistake(SearchFlaw::NoTree, "no-tree", "Print the labelled tree before each move."),
    mistake(SearchFlaw::TakesTakenSquare, "taken-square-accepted", "Check that the square is blank, and ask again if it is not."),
    mistake(SearchFlaw::CrashesOffBoard, "off-board-crashes", "Check that the square is on the board before using it, and ask again if it is not."),
    mistake(SearchFlaw::CrashesOnLetters, "letters-crashes", "Check that the answer is made of numbers before converting it, and ask again if it is not."),
];

pub fn catalogue(search: &Search) -> Vec<Mistake<SearchFlaw>> {
    CATALOGUE.iter().copied().filter(|mistake| can_show(search, mistake.flaw)).collect()
}

/// Whether some case could tell a player with this flaw from a right one.
fn can_show(search: &Search, flaw: SearchFlaw) -> bool {
    let on_some = |test: fn(&Shape) -> bool| search.shapes.iter().any(test);
    let plies =
        search.horizon.as_ref().map_or(search.shapes[search.shapes.len() - 1].area() as u32, |horizon| horizon.depth);
    // With no tree to look at, a shallow search shows only in its moves, and many flaws leave those as they were.
    let shows_search = search.prints_tree || search.horizon.is_none();
    match flaw {
        SearchFlaw::PlayerIgnored | SearchFlaw::NoTree => search.prints_tree,
        SearchFlaw::ThreeInARow => {
            search.prints_tree && on_some(|shape| shape.rows >= 3 && shape.cols >= 3 && shape.area() > 9)
        }
        SearchFlaw::ThreeAnywhere => search.prints_tree && on_some(|shape| shape.run() > 3),
        SearchFlaw::AntiDiagonalOnlyOnThree => search.prints_tree && search.is_unchanged(),
        SearchFlaw::NoAntiDiagonal => on_some(|shape| shape.lines().any(|line| line.is_anti_diagonal())),
        SearchFlaw::DepthLimit(limit) => search.horizon.is_none() && plies > limit + 1,
        SearchFlaw::StopsOnePlyShort => search.horizon.is_some() && plies > 1,
        SearchFlaw::NoEvaluation => {
            search.variant.search.lines.as_ref().is_some_and(|worths| worths.iter().any(|&worth| worth != 0))
        }
        SearchFlaw::LastTerm => {
            search.horizon.is_some()
                || on_some(|shape| shape.rule.goal == Goal::Avoid || shape.run() != shape.rows.min(shape.cols))
        }
        SearchFlaw::OpponentCooperates | SearchFlaw::PastFinishedGame | SearchFlaw::UnsoundCut => {
            shows_search && plies > 1
        }
        // Where a line loses, a win is the other side's move, which the first ply does not reach.
        SearchFlaw::SettlesForDraw => plies > u32::from(search.variant.game.goal == Goal::Avoid),
        SearchFlaw::FullBoardFirst => shows_search,
        _ => true,
    }
}
