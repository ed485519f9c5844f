//! Judges a game: each of the program's moves, and how the game came to its close.

use super::stops;
use crate::evidence::{Assumption, Check, Code, Finding, Reading};
use crate::game::Board;
use crate::record::{Close, Recording, Turn};
use crate::submission::Settings;
use crate::suite::Case;

/// A case, and the game that was played on it.
#[derive(Clone)]
pub struct PlayedCase<'a> {
    pub case: &'a Case,
    pub recording: Recording,
}

pub fn judge(part: &str, played: &PlayedCase, wrong_turn: impl Fn(&Case, &Turn) -> Option<Finding>) -> Check {
    let PlayedCase { case, recording } = played;
    case.label(match recording.turns.iter().find_map(|turn| wrong_turn(case, turn)) {
        Some(finding) => Check::fail(part, finding.in_game(recording)),
        None => close(part, recording),
    })
}

pub fn boards_compared(finding: Finding, expected: &Board, actual: &Board) -> Finding {
    finding.with_texts(expected.rows('.', " ").join("\n"), actual.rows('.', " ").join("\n"))
}

/// What the way a recording stops says about the program.
pub fn close(part: &str, recording: &Recording) -> Check {
    let position = &recording.as_drawn(&recording.position);
    let changed = |code, message: &str, shown: &Board| {
        let shown = if recording.swapped { shown.swapped() } else { shown.clone() };
        Check::fail(part, boards_compared(Finding::new(code, message), &position.board, &shown))
    };
    let mut check = match &recording.close {
        // Calling a draw early is right, and so is the only move there is.
        Close::Done | Close::Drawn => return Check::pass(part),
        Close::Unseen if position.legal_moves().len() == 1 => return Check::pass(part),
        Close::Unseen => unseen_move(part, recording),
        Close::Ended(ending) if position.board.is_finished() && !stops::is_abnormal(*ending, &recording.dialogue()) => {
            return Check::pass(part);
        }
        Close::Ended(ending) => stops::ended(part, *ending, recording),
        Close::Passed => Check::fail(
            part,
            Finding::new(
                Code::NoMove,
                format!("It was {}'s turn, and the program asked for a move without making its own.", position.mover),
            ),
        ),
        Close::WrongMark(shown) => changed(Code::WrongMark, "A move was made with the wrong player's mark.", shown),
        Close::ExtraMarks(shown) => changed(
            Code::ExtraMarks,
            "The board gained more than one mark in one turn. Undo each move that the search tries.",
            shown,
        ),
        Close::Overwrote(shown) if shown.marks() < position.board.marks() => {
            changed(Code::SquareOverwritten, "A square that had been played no longer shows its mark.", shown)
        }
        Close::Overwrote(shown) => changed(Code::SquareOverwritten, "A mark was written over another.", shown),
        Close::MovedAfterEnd(shown) => {
            changed(Code::MovedAfterTheEnd, "The game was over, and the program made a move.", shown)
        }
        Close::AcceptedAfterEnd(shown) => {
            changed(Code::PlaysOnAfterTheEnd, "The game was over, and the program took another move.", shown)
        }
        Close::Misread(shown) => changed(
            Code::BoardMisread,
            "The program showed only the top left 3x3 squares of this board. Take the size from the file.",
            shown,
        ),
        Close::Unreadable(why) => {
            Check::review(part, Finding::new(Code::LostTrack, format!("The game could not be followed: {why}.")))
        }
    };
    let findings = std::mem::take(&mut check.findings).into_iter();
    check.findings =
        findings.map(|finding| finding.at(position).after(recording.moves.clone()).in_game(recording)).collect();
    check
}

fn unseen_move(part: &str, recording: &Recording) -> Check {
    let remedy = recording.words_in_place_of_a_win().map(|_| {
        format!(
            " If its last words say that it has won, give them to `tictac teach`, or as `won` in a {}.",
            Settings::FILE
        )
    });
    let doubt = format!(
        "The game stopped at the program's turn. It may have made its last move, and no board or announcement shows one.{}",
        remedy.unwrap_or_default()
    );
    let reading = Reading::of([Check::pass(part)]).assuming([Assumption::unseen(Code::MoveNotSeen, doubt)]);
    reading.settled().remove(0)
}

/// That the dialect is known, which a game that could not be followed puts in doubt: what was typed in another game may
/// not have meant what it should.
pub fn dialect_in_doubt<'a>(mut others: impl Iterator<Item = &'a Check>) -> Option<Assumption> {
    let doubt = "Another game with this program could not be followed, so this one may have been misread.";
    others.any(|check| check.has_code(&Code::LostTrack)).then(|| Assumption::new(Code::LostTrack, doubt))
}
