//! Judges a game: each of the program's moves, and how the game came to its close.

use super::{Key, stops};
use crate::engine::{opps, solver};
use crate::game::{Board, Position, Square};
use crate::record::{Check, Close, Comparison, Finding, Recording, Turn, part};
use crate::suite::{Assignment, Case};

pub fn game(part: &str, case: &Case, key: Key, recording: &Recording) -> Check {
    let wrong = recording.turns.iter().find_map(|turn| wrong_turn(turn, case, key));
    case.label(
        wrong
            .map_or_else(|| close(part, recording), |finding| Check::fail(part, finding.quoting(recording.dialogue()))),
    )
}

pub fn wrong_turn(turn: &Turn, case: &Case, key: Key) -> Option<Finding> {
    let (played, expected) = (turn.played?, key.facts(case, &turn.position).moves);
    let is_search = matches!(key, Key::Snapshots(Assignment::Minimax | Assignment::Classic));
    let explain = if is_search { not_optimal } else { not_the_heuristics };
    (!expected.contains(&played)).then(|| explain(&turn.position, expected, played).after(turn.after.clone()))
}

fn not_optimal(position: &Position, expected: Vec<Square>, played: Square) -> Finding {
    let mover = position.mover;
    let outcome = |position: &Position| {
        solver::solve(position)
            .map(|solved| ["a loss", "a draw", "a forced win"][(solved.value * mover.sign() + 1) as usize])
    };
    let message = match (outcome(position), outcome(&position.play(played))) {
        (Some(before), Some(after)) if before != after => {
            format!("{mover} played {played}, which turns {before} into {after}.")
        }
        _ => format!("{mover} played {played}, which is not among the snapshot's moves."),
    };
    Finding::new("not-optimal", message).at(position).comparing(Comparison::Move { expected, actual: Some(played) })
}

pub fn not_the_heuristics(position: &Position, expected: Vec<Square>, played: Square) -> Finding {
    let (mover, sum) = (position.mover, opps::arrays(position).sum());
    let worth = |square: Square| sum.at(square).unwrap_or(0);
    let message = match expected.first() {
        None if position.board.winner().is_some() => format!("{mover} played {played} after the game was won."),
        None => format!("{mover} played {played}, though every sum is 0 and no move should be made."),
        Some(&right) if worth(right) == worth(played) => {
            format!("{mover} played {played}. It ties with {right} at {}, and {right} comes first.", worth(right))
        }
        Some(&right) => format!(
            "{mover} played {played}, whose sum is {}. The move is {right}, whose sum is {}.",
            worth(played),
            worth(right)
        ),
    };
    Finding::new("wrong-move", message).at(position).comparing(Comparison::Move { expected, actual: Some(played) })
}

pub fn boards_compared(finding: Finding, expected: &Board, actual: &Board) -> Finding {
    finding.with_texts(expected.rows('-', " ").join("\n"), actual.rows('-', " ").join("\n"))
}

/// What the way a recording stops says about the program.
pub fn close(part: &str, recording: &Recording) -> Check {
    let (position, dialogue) = (&recording.position, recording.dialogue());
    let changed = |code: &str, message: &str, shown: &Board| {
        Check::fail(part, boards_compared(Finding::new(code, message), &position.board, shown))
    };
    let mut check = match &recording.close {
        Close::Done => return Check::pass(part),
        Close::Ended(ending) if position.board.is_finished() && !stops::is_abnormal(*ending, &dialogue) => {
            return Check::pass(part);
        }
        Close::Ended(ending) => stops::ended(part, *ending, &dialogue),
        Close::Passed => Check::fail(
            part,
            Finding::new(
                "no-move",
                format!("It was {}'s turn, and the program asked for a move without making its own.", position.mover),
            ),
        ),
        Close::WrongMark(shown) => changed("wrong-mark", "A move was made with the wrong player's mark.", shown),
        Close::ExtraMarks(shown) => changed(
            "extra-marks",
            "The board gained more than one mark in one turn. Undo each move that the search tries.",
            shown,
        ),
        Close::Overwrote(shown) => changed("square-overwritten", "A mark was written over another.", shown),
        Close::MovedAfterEnd(shown) => {
            changed("moved-after-the-end", "The game was over, and the program made a move.", shown)
        }
        Close::AcceptedAfterEnd(shown) => {
            changed("plays-on-after-the-end", "The game was over, and the program took another move.", shown)
        }
        Close::Unreadable(why) => {
            Check::review(part, Finding::new("lost-track", format!("The game could not be followed: {why}.")))
        }
    };
    check.findings = check
        .findings
        .into_iter()
        .map(|finding| finding.at(position).after(recording.moves.clone()).quoting(&dialogue))
        .collect();
    check
}

/// `C` must give an empty board of the same size, keep `memory`, and lead to a game that goes on. None where the game
/// never reached it.
pub fn new_game(case: &Case, recording: &Recording) -> Option<Check> {
    let wrong = recording.restarts.iter().find_map(|restart| {
        let empty = Board::empty(restart.before.board.size());
        let finding = match (&restart.board, restart.remembered) {
            (Some(board), _) if *board != empty => boards_compared(
                Finding::new("c-ignored", "`C` should give an empty board of the same size."),
                &empty,
                board,
            ),
            (None, _) => Finding::new(
                "c-ignored",
                "`C` should give an empty board of the same size, and no board was shown after it.",
            ),
            (_, (Some(before), Some(after))) if after < before => memory_cleared(before, after),
            _ => return None,
        };
        Some(finding.at(&restart.before).quoting(recording.dialogue()))
    });
    let stopped = close(part::NEW_GAME, recording);
    // How the new game is played and ended belongs to the `game` part.
    let is_about_c =
        matches!(recording.close, Close::Ended(_) | Close::Unreadable(_) | Close::Passed | Close::WrongMark(_))
            && recording.moves.len() <= 1;
    Some(case.label(match wrong {
        _ if recording.restarts.is_empty() => return None,
        _ if is_about_c => stopped,
        wrong => Check::unless(part::NEW_GAME, wrong),
    }))
}

pub fn memory_cleared(before: usize, after: usize) -> Finding {
    Finding::new("memory-cleared-by-c", "`C` took entries out of `memory`. It should empty the board and nothing else.")
        .with_texts(before, after)
}
