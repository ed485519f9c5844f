//! Finds the strongest level that works on this machine, by starting a shell at each.

use std::sync::OnceLock;

use crate::process::ProcessError;
use crate::process::trial::trial;
use crate::record::Containment;

const CAP: &str = "TICTAC_CONTAINMENT";

pub fn best_containment() -> Containment {
    probed().0
}

/// Why each stronger level is missing.
pub fn containment_notes() -> Vec<String> {
    probed().1.clone()
}

fn probed() -> &'static (Containment, Vec<String>) {
    static PROBED: OnceLock<(Containment, Vec<String>)> = OnceLock::new();
    PROBED.get_or_init(|| {
        let (cap, note) = match std::env::var(CAP).unwrap_or_default().as_str() {
            "" | "full" => (Containment::Full, None),
            "reduced" => (Containment::Reduced, Some(format!("{CAP} allows no more than reduced containment"))),
            "none" => (Containment::None, Some(format!("{CAP} switches containment off"))),
            _ => (Containment::Full, Some(format!("{CAP} is ignored, as it is not full, reduced or none"))),
        };
        let mut notes = Vec::from_iter(note);
        for level in [Containment::Full, Containment::Reduced].into_iter().filter(|level| *level <= cap) {
            match try_level(level) {
                Ok(()) => return (level, notes),
                Err(error) => notes.push(format!("{level} containment is not available: {error}")),
            }
        }
        (Containment::None, notes)
    })
}

fn try_level(containment: Containment) -> Result<(), ProcessError> {
    // The subshell needs a fork, which fails where the limit on processes counts all of the user's (before 5.14).
    trial("/bin/sh".as_ref(), &["-c", "(: > written) && :"], containment)
}
