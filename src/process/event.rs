//! What a platform's `Child` and the session tell each other.

use crate::record::Ending;

/// Whether anything will be sent to the program.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Open,
    Empty,
}

pub enum ChildEvent<'a> {
    Stdout(&'a [u8]),
    Stderr(&'a [u8]),
    /// There was no output in the time given.
    Quiet,
    /// Every process is gone and all output has been passed on.
    Ended(Ending),
}

/// What a program is doing at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux tells what a thread is blocked on"))]
pub enum Activity {
    /// Running, ready to run, or yet to take its input.
    Busy,
    /// Blocked on its input, with nothing else under way.
    Reading,
    /// Blocked on its input, while another part of it sleeps and may have more to say.
    ReadingAndSleeping,
    /// Blocked on something else. The number changes whenever the program has woken.
    Sleeping(u64),
    /// The system does not say.
    Unknown,
}

/// What a runtime can be asked by a signal.
#[derive(Clone, Copy)]
pub enum Inquiry {
    /// Java prints its stacks and goes on. Python prints them and ends.
    WhereAreYou,
    /// Java runs its shutdown hooks, and ends.
    AnythingElse,
}
