//! Whether one answer is right, and which share of its part it bears on.

use super::notation;
use super::topic::{Answered, FunctionCall, Topic};
use crate::assignment::common::stops;
use crate::drive::Trouble;
use crate::evidence::{Assumption, Check, Code, Comparison, Finding, Reading};
use crate::game::Mark;
use crate::record::Limit;
use crate::suite::Facts;

const UNCHANGED: &str = "leaves its argument";

/// The shares that a call bears on. A share is earned by being right on every one of its calls.
pub fn shares(call: &FunctionCall) -> &'static [&'static str] {
    let mover = call.spot.position.mover;
    match (call.topic, call.spot.value * mover.sign(), mover) {
        (Topic::FreeSquare, ..) => &["new board", UNCHANGED],
        (Topic::TakenSquare, ..) => &["taken square"],
        (Topic::OffTheBoard, ..) => &["off the board"],
        (Topic::Minimax, ..) if call.spot.is_finished() => &["finished"],
        (Topic::Minimax, 1, Mark::X) => &["X wins"],
        (Topic::Minimax, 1, Mark::O) => &["O wins"],
        (Topic::Minimax, 0, Mark::X) => &["X draws"],
        (Topic::Minimax, 0, Mark::O) => &["O draws"],
        (Topic::Minimax, ..) => &["lost"],
        _ => &["whole"],
    }
}

/// The value that is due, for the calls that have just one.
fn expected(call: &FunctionCall, facts: &Facts) -> Option<String> {
    let spot = call.spot;
    Some(match call.topic {
        Topic::Player => notation::mark(Some(spot.position.mover)).to_owned(),
        Topic::Actions => notation::set(spot.position.board.blanks()),
        Topic::FreeSquare => spot.after(call.action?.wrapped()?)?.text.clone(),
        Topic::Winner => notation::mark(spot.winner).to_owned(),
        Topic::Terminal => notation::truth(spot.is_finished()).to_owned(),
        Topic::Utility => facts.value?.to_string(),
        Topic::Minimax if facts.moves.is_empty() => notation::NONE.to_owned(),
        Topic::Minimax | Topic::TakenSquare | Topic::OffTheBoard => return None,
    })
}

pub fn is_right(answer: &Answered, share: &str, facts: &Facts) -> bool {
    match &answer.outcome {
        Err(trouble) => answer.call.topic.should_raise() && matches!(trouble, Trouble::Threw(_)),
        Ok(_) if answer.call.topic.should_raise() => false,
        Ok(_) if share == UNCHANGED => answer.left_behind.is_none(),
        Ok(text) => match expected(&answer.call, facts) {
            Some(due) => notation::are_alike(text, &due),
            None => notation::read_square(text).is_some_and(|square| facts.moves.contains(&square)),
        },
    }
}

/// What a wrong answer comes to.
pub fn fault(answer: &Answered, share: &str, facts: &Facts) -> Check {
    let call = &answer.call;
    let check = match &answer.outcome {
        Err(trouble) => unanswered(call, trouble),
        Ok(text) => Check::fail(call.topic.function(), wrong_value(answer, &crate::text::plain(text), share, facts)),
    };
    check.placed_at(&call.spot.position)
}

fn unanswered(call: &FunctionCall, trouble: &Trouble) -> Check {
    let mut check = stops::trouble(call.topic.function(), &call.to_string(), trouble);
    if matches!(trouble, Trouble::Exceeded(..)) {
        check.findings.iter_mut().for_each(|it| it.message.insert_str(0, &format!("{call} did not return. ")));
    }
    let may_be_slow = call.is_a_long_search() && matches!(trouble, Trouble::Exceeded(Limit::Cpu | Limit::Wall, _));
    let doubt = "It ran out of time on a large tree, and may be only slow.";
    let slowness = may_be_slow.then(|| Assumption::new(Code::named("may-be-slow"), doubt));
    Reading::of([check.clone()]).assuming(slowness).settled().pop().unwrap_or(check)
}

fn wrong_value(answer: &Answered, text: &str, share: &str, facts: &Facts) -> Finding {
    let call = &answer.call;
    let told = |code, what: &str| Finding::new(code, format!("{call} {what}."));
    match (call.topic, &answer.left_behind) {
        (_, Some(after)) if share == UNCHANGED => told(Code::BoardChanged, "changed the board that it was given")
            .with_texts(&call.spot.text, crate::text::plain(after)),
        (Topic::TakenSquare, _) => told(Code::named("no-exception"), "should raise, since that square is taken")
            .with_texts("an exception", text),
        (Topic::OffTheBoard, _) => told(Code::named("no-exception"), "should raise, since that is off the board")
            .with_texts("an exception", text),
        (Topic::Minimax, _) => wrong_move(call, text, facts),
        _ => told(Code::WrongReturnValue, "gave the wrong answer")
            .with_texts(expected(call, facts).unwrap_or_default(), text),
    }
}

fn wrong_move(call: &FunctionCall, text: &str, facts: &Facts) -> Finding {
    let (played, spot) = (notation::read_square(text), call.spot);
    if played.is_none() && text != notation::NONE {
        let due = facts.moves.first().map_or_else(|| notation::NONE.to_owned(), |&square| notation::square(square));
        let message = format!("{call} gave something that is neither a square of the board nor `None`.");
        return Finding::new(Code::WrongReturnValue, message).with_texts(due, text);
    }
    let result = |value: i8| ["a loss", "a draw", "a win"][(value * spot.position.mover.sign() + 1) as usize];
    let (code, what) = match played.map(|square| spot.after(square)) {
        None => (Code::NoMove, "gave `None`, and the game is not over".to_owned()),
        Some(_) if spot.is_finished() => (Code::MovedAfterTheEnd, "gave a move, and the game is over".to_owned()),
        Some(None) => (Code::WrongMove, "gave a square that is not free".to_owned()),
        Some(Some(next)) if next.value == spot.value => {
            (Code::WrongMove, "gave a move that this case rules out".into())
        }
        Some(Some(next)) => {
            (Code::NotOptimal, format!("gave a move that turns {} into {}", result(spot.value), result(next.value)))
        }
    };
    Finding::new(code, format!("{call} {what}."))
        .comparing(Comparison::Move { expected: facts.moves.clone(), actual: played })
}
