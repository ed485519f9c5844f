//! Linux: every program runs under a supervisor, forked from this same executable started again.
//!
//! The grader's side is `child`, `streams` and `activity`. The supervisor's side is `launcher`, `supervisor` and
//! `program`, which contain the program with `namespaces`, `root`, `access` and `syscalls`. They talk over `link`.

mod access;
mod activity;
mod child;
mod family;
mod forked;
mod launcher;
mod link;
mod namespaces;
mod probe;
mod program;
mod root;
mod streams;
mod supervisor;
mod syscalls;
mod view;

pub use child::Child;
pub use launcher::become_launcher_if_asked;
pub use probe::{best_containment, containment_notes};

/// Turns the result of a C call into an error if it is negative.
fn checked(result: impl Into<i64>) -> std::io::Result<i64> {
    let result = result.into();
    if result < 0 { Err(std::io::Error::last_os_error()) } else { Ok(result) }
}
