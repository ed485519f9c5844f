//! Ctrl-C and its kin, turned into a flag that every session watches.

use std::sync::atomic::{AtomicBool, Ordering};

use super::ProcessError;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C or a request to terminate makes every session call fail with [`ProcessError::Interrupted`].
pub fn catch_interrupts() {
    // This fails if it was done before, or if no handler can be set. The signal then ends the grader outright, which
    // ends its programs too.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub(super) fn refuse_if_interrupted() -> Result<(), ProcessError> {
    if interrupted() { Err(ProcessError::Interrupted) } else { Ok(()) }
}
