//! The `build` part, and what becomes of the others when the import does not run to its end.

use super::module::{INITIAL_STATE, Import};
use super::part::{BUILD, FUNCTIONS};
use super::spots::SIDE;
use crate::assignment::common::stops;
use crate::assignment::common::unplayed::in_the_wake_of;
use crate::drive::{Seen, Trouble};
use crate::evidence::{Assumption, Check, Code, Finding};
use crate::game::Position;
use crate::transcript::crash;

/// Whether it stopped for want of something that its author's machine may have.
pub fn wants_something(import: &Import) -> Option<Finding> {
    let Some(Trouble::Threw(trace)) = &import.stop else { return None };
    let line = crate::text::clip(crash::missing_here(trace, 0)?, 160);
    let message = format!("The module needs something that it does not get here, and may run for its author: {line}");
    let message = message + crash::remedy(trace);
    Some(Finding::new(Code::NeedsAnotherPlatform, crate::text::plain(&message)).quoting(trace))
}

pub fn build_check(import: &Import, initial_state: &Seen<String>) -> Check {
    let (call, empty) = (format!("`{INITIAL_STATE}()`"), Position::start(SIDE).board.to_string());
    match (&import.stop, initial_state) {
        (Some(trouble), _) => {
            let mut check = stops::trouble(BUILD, "Importing the module", trouble);
            let advice = " Code that is not for the import belongs under `if __name__ == \"__main__\":`.";
            check.findings.iter_mut().for_each(|finding| finding.message.push_str(advice));
            check
        }
        (None, Err(trouble)) => stops::trouble(BUILD, &call, trouble),
        (None, Ok(board)) if *board == empty => Check::pass(BUILD),
        (None, Ok(other)) => {
            let message = format!("{call} should give three lists of three `None`.");
            Check::fail(
                BUILD,
                Finding::new(Code::WrongReturnValue, message).with_texts(empty, crate::text::plain(other)),
            )
        }
    }
}

/// A check for each function that is not there.
pub fn undefined(import: &Import, build: &Check) -> Vec<Check> {
    let check = |function: &str| match import.stop {
        Some(_) => Check::new(function, in_the_wake_of(build), None),
        None => stops::trouble(function, function, &Trouble::Missing(function.to_owned())),
    };
    FUNCTIONS.into_iter().filter(|function| !import.defines(function)).map(check).collect()
}

/// What a failure rests on, where the functions were called in a module that had stopped halfway.
pub fn doubt(import: &Import) -> Option<Assumption> {
    let doubt = "The import stopped early, so this function may lack something that the module defines later.";
    import.stop.as_ref().map(|_| Assumption::new(Code::named("imported-in-part"), doubt))
}
