//! Judges what a program does with an invalid move: it must ask again, and then play on.

use super::part;
use crate::assignment::common::game::{self, PlayedCase};
use crate::assignment::common::stops;
use crate::evidence::{Check, Code, Finding, Verdict};
use crate::record::{Close, Ending, Invalid, InvalidMove, Limit, Reaction, Recording};

/// One check for each invalid move that was typed. Each kind of invalid move earns its share as a whole.
pub fn judge(PlayedCase { case, recording }: &PlayedCase) -> Vec<Check> {
    let mut checks: Vec<(Invalid, Check)> =
        recording.invalid_moves.iter().map(|invalid| (invalid.kind, reaction(invalid, recording))).collect();
    let unreached = (0..case.script.len()).filter_map(|index| case.invalid_at(index)).skip(checks.len());
    let mut stopped = game::close(part::INPUT, recording);
    if checks.is_empty() && !stopped.passed() {
        if stopped.verdict == Verdict::Fail {
            stopped = Check::new(
                part::INPUT,
                Verdict::Blocked,
                Finding::new(Code::NotReached, "The game went wrong before the invalid move could be typed."),
            );
        }
        checks.extend(unreached.map(|kind| (kind, stopped.clone())));
    }
    checks.into_iter().map(|(kind, check)| case.label(Check { group: Some(format!("{kind:?}")), ..check })).collect()
}

fn reaction(invalid: &InvalidMove, recording: &Recording) -> Check {
    let (what, stem, advice) = match invalid.kind {
        Invalid::Taken => ("a square that is taken", "taken-square", "Check that the square is blank"),
        Invalid::OffBoard => {
            ("a square off the board", "off-board", "Check both ends of the range before using the numbers")
        }
        Invalid::Letters => {
            ("not a move", "letters", "Check that the answer is made of numbers, and clear what is left of it")
        }
    };
    let (typed, dialogue) = (crate::text::one_line(&invalid.typed), recording.dialogue());
    let failed = |ending: &str, effect: &str| {
        let message = format!("After `{typed}`, which is {what}, {effect}. {advice}, and ask again.");
        Check::fail(
            part::INPUT,
            Finding::new(Code::Named(format!("{stem}-{ending}")), message)
                .at(&recording.as_drawn(&invalid.position))
                .in_game(recording),
        )
    };
    let ended = |ending: Ending| match ending {
        Ending::Exceeded(Limit::Budget) => stops::ended(part::INPUT, ending, recording),
        Ending::Exceeded(_) => {
            let mut check = failed("loops", "the program ran on without end");
            let place = recording.hang().map(stops::whereabouts).unwrap_or_default();
            check.findings.iter_mut().for_each(|finding| finding.message += &place);
            check
        }
        _ if ending.is_killed() => stops::ended(part::INPUT, ending, recording),
        _ if stops::is_abnormal(ending, &dialogue) => failed("crashes", "the program crashed"),
        _ => failed("ends-game", &format!("the program {}", stops::how_it_stopped(recording))),
    };
    match (invalid.reaction, &recording.close) {
        (Reaction::PlayedOn, _) => Check::pass(part::INPUT),
        (Reaction::Waited, close) if close.is_orderly() => Check::pass(part::INPUT),
        (Reaction::Ended(Ending::Exited(0)), _) | (Reaction::Waited, Close::Ended(Ending::Exited(0)))
            if invalid.kind == Invalid::OffBoard && is_a_way_out(recording, &typed) =>
        {
            Check::pass(part::INPUT)
        }
        (Reaction::Ended(ending), _) | (Reaction::Waited, &Close::Ended(ending)) => ended(ending),
        (Reaction::Waited, Close::Unreadable(_)) => game::close(part::INPUT, recording),
        (Reaction::ChangedBoard | Reaction::Waited, _) => failed("accepted", "the game changed"),
    }
}

/// Many programs take a number off the board, such as 0, -1 or 10, as a wish to leave, and say so.
fn is_a_way_out(recording: &Recording, typed: &str) -> bool {
    let answer = typed.split('`').next().unwrap_or_default();
    // A prompt may count the turns.
    let may_be_a_count = matches!(answer.as_bytes(), [b'1'..=b'9']);
    !may_be_a_count && is_in_a_prompt(recording, answer) || offers_to_quit(recording, answer)
}

/// A prompt that names an answer off the board offers it as a command, in whatever language. The start of a range is none.
fn is_in_a_prompt(recording: &Recording, answer: &str) -> bool {
    let answer = regex::escape(answer);
    let Ok(named) = regex::Regex::new(&format!(r"(?:^|[^\d.-]){answer}(?:$|[^\d.\s-]|\s+[^\d.\s-])")) else {
        return false;
    };
    let mut waits = recording.exchanges.iter().filter(|exchange| exchange.ending.is_none());
    waits.any(|exchange| exchange.output.ends().trim_end().lines().last().is_some_and(|line| named.is_match(line)))
}

fn offers_to_quit(recording: &Recording, answer: &str) -> bool {
    let said: String = recording.exchanges.iter().map(|exchange| exchange.output.ends().to_lowercase()).collect();
    let first_number = numbers(answer).next();
    said.lines().any(|line| {
        ["quit", "exit", "stop", "end", "give up", "resign"].iter().any(|word| line.contains(word))
            && numbers(line).any(|number| Some(number) == first_number)
    })
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit() && c != '-').map(|it| it.trim_end_matches('-')).filter(|it| !it.is_empty())
}
