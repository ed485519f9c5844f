//! What it means when a program stops, or a call fails, before it should.

use crate::drive::Trouble;
use crate::evidence::{Check, Code, Finding, Verdict};
use crate::record::{Ending, Hang, Limit, Recording};
use crate::transcript::crash;

fn over_limit(limit: Limit, hang: &Hang) -> Finding {
    let cause = match limit {
        Limit::Cpu => "Look for a loop that never ends, or a search that never reaches a finished game.",
        Limit::Wall => "It neither ended nor waited for input.",
        Limit::Memory => "Look for a recursion or a list that grows without end.",
        Limit::Processes => "It starts processes or threads without end.",
        Limit::Output | Limit::Disk => "Look for a loop that writes without end.",
        Limit::Budget => "It may be only slow, so a person must decide this.",
    };
    let why = match hang.haste {
        Some(_) => "early, since it had hung before, and took far longer here than for its other answers".to_owned(),
        None => format!("for passing its limit on {limit}"),
    };
    Finding::new(Code::for_passing(limit), format!("The program was stopped {why}.{} {cause}", whereabouts(hang)))
}

/// A sentence with a space before it, or nothing.
pub fn whereabouts(hang: &Hang) -> String {
    hang.place.as_ref().map(|place| format!(" It was in {}.", crate::text::one_line(place))).unwrap_or_default()
}

fn out_of_memory() -> Finding {
    over_limit(Limit::Memory, &Hang::default())
}

/// Whether the program died, as against choosing to end with whatever exit code.
pub fn is_abnormal(ending: Ending, words: &str) -> bool {
    match ending {
        Ending::Exited(code) => code != 0 && crash::has_crashed(words),
        Ending::Signalled(_) | Ending::Exceeded(_) => true,
    }
}

/// A program that ended with the game still open.
pub fn ended(part: &str, ending: Ending, recording: &Recording) -> Check {
    let words = recording.dialogue();
    let (verdict, finding) = match (ending, crash::missing_here(&words, recording.arguments)) {
        (Ending::Exceeded(limit), _) => {
            (Verdict::Fail, over_limit(limit, &recording.hang().cloned().unwrap_or_default()))
        }
        _ if ending.is_killed() => {
            let message = "The program was killed from outside, as happens when the machine runs short of memory.";
            (Verdict::Review, Finding::new(Code::Killed, message))
        }
        _ if !is_abnormal(ending, &words) => (
            Verdict::Fail,
            Finding::new(
                Code::StoppedEarly,
                format!("The program {} before the game was over.", how_it_stopped(recording)),
            ),
        ),
        _ if crash::ran_out_of_memory(&words) => (Verdict::Fail, out_of_memory()),
        (_, Some(line)) => (Verdict::Review, wanting(line)),
        (_, None) => (Verdict::Fail, Finding::new(Code::Crashed, "The program crashed.")),
    };
    Check::new(part, verdict, finding.quoting(&words))
}

/// For one that has left its game of its own accord.
pub fn how_it_stopped(recording: &Recording) -> &'static str {
    if recording.last_ending().is_some() { "ended" } else { "went back to an opening question" }
}

/// Whether it crashed for want of something in its surroundings.
pub fn wants_something(recording: &Recording) -> bool {
    let (ending, words) = (recording.exchanges.last().and_then(|last| last.ending), recording.dialogue());
    ending.is_some_and(|ending| is_abnormal(ending, &words))
        && crash::missing_here(&words, recording.arguments).is_some()
}

fn wanting(line: &str) -> Finding {
    let cause = match ["FileNotFound", "No such file", "NoSuchFile"].iter().any(|words| line.contains(words)) {
        true => "The program opens a file that is not there. A board file's name comes on the command line",
        false => "The program needs something that it does not get here, and may run on its author's machine",
    };
    let message = format!("{cause}: {}{}", crate::text::clip(line, 160), crash::remedy(line));
    Finding::new(Code::NeedsAnotherPlatform, crate::text::plain(&message))
}

/// A call of `method` that gave no answer.
pub fn trouble(part: &str, method: &str, trouble: &Trouble) -> Check {
    match trouble {
        Trouble::Missing(name) => Check::new(
            part,
            Verdict::Absent,
            Finding::new(
                Code::MissingMember,
                format!("`{name}` was not found. Check its spelling against the handout."),
            ),
        ),
        Trouble::Threw(trace) if crash::ran_out_of_memory(trace) => Check::fail(part, out_of_memory().quoting(trace)),
        Trouble::Threw(trace) if crash::missing_here(trace, 0).is_some() => Check::review(
            part,
            Finding::new(
                Code::NeedsAnotherPlatform,
                format!("{method} needs something that it does not get here.{}", crash::remedy(trace)),
            )
            .quoting(trace),
        ),
        Trouble::Threw(trace) => {
            Check::fail(part, Finding::new(Code::Crashed, format!("{method} threw an exception.")).quoting(trace))
        }
        Trouble::Exited => Check::fail(
            part,
            Finding::new(Code::Exited, format!("{method} ended the whole program, and it should return.")),
        ),
        Trouble::Exceeded(limit, hang) => Check::fail(part, over_limit(*limit, hang)),
        Trouble::Unreachable(why) => Check::review(
            part,
            Finding::new(Code::Unreachable, crate::text::plain(&format!("{method} could not be tested: {why}."))),
        ),
    }
}
