//! Judges `game` and `new-game`.

use crate::assignment::common::game::{self, PlayedCase, boards_compared, close};
use crate::assignment::opps::key::Key;
use crate::assignment::opps::part;
use crate::assignment::opps::rules::Opps;
use crate::engine::opps::{Scoring, Ties};
use crate::evidence::{Check, Code, Comparison, Finding, Verdict};
use crate::game::{Board, Position, Square};
use crate::record::{Close, Reaction, Restart, Turn};
use crate::suite::Case;

pub fn wrong_turn(case: &Case, turn: &Turn, key: Key) -> Option<Finding> {
    let (played, expected) = (turn.played?, key.facts(case, &turn.position).moves);
    (!expected.contains(&played))
        .then(|| not_the_heuristics(key.opps.scoring, &turn.position, expected, played).after(turn.after.clone()))
}

pub fn not_the_heuristics(scoring: Scoring, position: &Position, expected: Vec<Square>, played: Square) -> Finding {
    let (mover, sum) = (position.mover, scoring.arrays(position).sum());
    let worth = |square: Square| sum.at(square).unwrap_or(0);
    let message = match expected.first() {
        None if position.board.winner().is_some() => format!("{mover} played {played} after the game was won."),
        None => format!("{mover} played {played}, though every sum is 0 and no move should be made."),
        Some(&right) if worth(right) == worth(played) && (right < played) == (scoring.ties == Ties::First) => {
            format!(
                "{mover} played {played}. It ties with {right} at {}, and {right} comes {}.",
                worth(right),
                scoring.ties
            )
        }
        Some(&right) if worth(right) <= worth(played) => {
            format!("{mover} played {played}. The move is {right}, as the course has set it.")
        }
        Some(&right) => format!(
            "{mover} played {played}, whose sum is {}. The move is {right}, whose sum is {}.",
            worth(played),
            worth(right)
        ),
    };
    Finding::new(Code::WrongMove, message).at(position).comparing(Comparison::Move { expected, actual: Some(played) })
}

/// This handout does not ask for validation, so what follows an invalid move is noted and not scored.
pub fn game(played: &PlayedCase, key: Key) -> Check {
    let PlayedCase { case, recording } = played;
    let upset = recording.invalid_moves.last().filter(|invalid| invalid.reaction != Reaction::PlayedOn);
    let marks_before = recording.invalid_moves.first().map_or(0, |first| first.position.board.marks());
    let mut earlier = recording.turns.iter().filter(|turn| turn.position.board.marks() < marks_before);
    match upset.filter(|_| earlier.all(|turn| wrong_turn(case, turn, key).is_none())) {
        // A game that only stopped at the question was not upset.
        Some(invalid) if invalid.reaction == Reaction::Waited && recording.close.is_orderly() => {
            case.label(Check::pass(part::GAME))
        }
        Some(invalid) => {
            let typed = crate::text::one_line(&invalid.typed);
            let note = format!("After the invalid move `{typed}` the game did not go on. That is not scored.");
            let finding = Finding::new(Code::InvalidMoveNoted, note).at(&invalid.position);
            case.label(Check::new(part::GAME, Verdict::Pass, finding))
        }
        None => game::judge(part::GAME, played, |case, turn| wrong_turn(case, turn, key)),
    }
}

/// A game that could be followed only with the sides the other way round.
pub fn sides_exchanged(opps: &Opps, PlayedCase { case, recording }: &PlayedCase) -> Check {
    let message = opps.words("The computer should play {computer} and the user {user}, and it is the other way round.");
    case.label(Check::fail(part::GAME, Finding::new(Code::WrongMark, message).quoting(recording.dialogue())))
}

/// `plain` holds the games without `C`. Where those are right, a fault in the game that follows a `C` is the restart's.
pub fn new_games(opps: &Opps, with_c: &[PlayedCase], plain: &[PlayedCase]) -> Vec<Check> {
    let plays_rightly = Key::both(opps).into_iter().any(|key| plain.iter().all(|played| game(played, key).passed()));
    let judge = |played: &PlayedCase| {
        let restart = restart(opps, played)?;
        Some(
            (restart.passed() && plays_rightly).then(|| fault_after_restart(opps, played)).flatten().unwrap_or(restart),
        )
    };
    let checks: Vec<Check> = with_c.iter().filter_map(judge).collect();
    let Some(first) = with_c.first().filter(|_| checks.is_empty()) else { return checks };
    let is_unread = close(part::NEW_GAME, &first.recording).verdict == Verdict::Review;
    let finding = Finding::new(Code::NotReached, "The game went wrong before `C` could be typed.");
    vec![first.case.label(Check::new(
        part::NEW_GAME,
        if is_unread { Verdict::Review } else { Verdict::Blocked },
        finding,
    ))]
}

fn fault_after_restart(opps: &Opps, played: &PlayedCase) -> Option<Check> {
    let [mut judged, other] =
        Key::both(opps).map(|key| game::judge(part::NEW_GAME, played, |case, turn| wrong_turn(case, turn, key)));
    for finding in &mut judged.findings {
        finding.message += " This was a game with `C` in it, which must also reset any counter and the turn.";
    }
    (judged.verdict == Verdict::Fail && other.verdict == Verdict::Fail).then_some(judged)
}

/// `C` must give an empty board of the same size, keep `memory`, and lead to a game that goes on. None where the game
/// never reached it.
fn restart(opps: &Opps, PlayedCase { case, recording }: &PlayedCase) -> Option<Check> {
    recording.restarts.first()?;
    // How the new game is played and ended belongs to the `game` part.
    let has_stopped =
        matches!(recording.close, Close::Ended(_) | Close::Unreadable(_) | Close::Passed | Close::WrongMark(_));
    if has_stopped && recording.moves.len() <= 1 {
        return Some(case.label(close(part::NEW_GAME, recording)));
    }
    let wrong = recording.restarts.iter().find_map(|restart| {
        let finding = not_emptied(restart).or_else(|| memory_cleared(opps, restart))?;
        Some(finding.at(&restart.before).quoting(recording.dialogue()))
    });
    Some(case.label(Check::unless(part::NEW_GAME, wrong)))
}

fn not_emptied(restart: &Restart) -> Option<Finding> {
    let (empty, wanted) =
        (Board::empty(restart.before.board.size()), "`C` should give an empty board of the same size");
    match &restart.board {
        Some(board) if *board == empty => None,
        Some(board) => Some(boards_compared(Finding::new(Code::CIgnored, format!("{wanted}.")), &empty, board)),
        None => Some(Finding::new(Code::CIgnored, format!("{wanted}, and no board was shown after it."))),
    }
}

pub fn memory_cleared(opps: &Opps, restart: &Restart) -> Option<Finding> {
    let message = opps.words("`C` took entries out of `{memory}`. It should empty the board and nothing else.");
    restart.forgetting().map(|[before, after]| {
        Finding::new(Code::MemoryClearedByC, message).with_texts(entries(before), entries(after))
    })
}

pub fn entries(count: usize) -> String {
    format!("{count} {}", if count == 1 { "entry" } else { "entries" })
}
