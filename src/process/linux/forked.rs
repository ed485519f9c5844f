//! What a forked process does to itself.

use std::io;

use rustix::thread::{CapabilitySet, CapabilitySets};

/// Drops every other capability for good: without new privileges, not even root regains one by `exec`.
pub fn keep_only(kept: CapabilitySet) -> io::Result<()> {
    rustix::thread::set_no_new_privs(true)?;
    Ok(rustix::thread::set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable: kept })?)
}

/// Leaves without running exit handlers, which a forked process shares with its parent.
pub fn exit() -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(0) }
}
