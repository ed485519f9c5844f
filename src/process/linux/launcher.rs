//! The entry point of this executable when it is started again to supervise a program.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use super::link::{Link, Plan, Report};
use super::{namespaces, supervisor};
use crate::process::launch::{OrMachine, ProcessError};
use crate::record::Containment;

/// The name that the executable is called by when it is to be a launcher.
pub const NAME: &str = "tictac-launcher";

/// Returns at once in an ordinary run, and never in a launcher. Call it before any thread is started.
pub fn become_launcher_if_asked() {
    if std::env::args_os().next().is_none_or(|name| name != NAME) {
        return;
    }
    // SAFETY: nothing in this process owns a descriptor above 2 yet. Any that exist leaked from whatever started the
    // grader, and must not reach the program. A kernel without this call is too old to contain anything.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
    if let Ok(socket) = io::stdin().as_fd().try_clone_to_owned() {
        let mut link = Link::new(UnixStream::from(socket));
        let report = launch(&mut link).unwrap_or_else(Report::from);
        // A grader that has gone needs no report.
        let _ = link.send(&report);
    }
    exit()
}

/// A test harness has a `main` of its own, so there the launcher takes over before it.
#[cfg(test)]
#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_THE_HARNESS: extern "C" fn() = {
    extern "C" fn hook() {
        become_launcher_if_asked();
    }
    hook
};

fn launch(link: &mut Link) -> Result<Report, ProcessError> {
    let child_signals = supervisor::block_signals().or_machine("block signals")?;
    let streams = link.receive_streams().or_machine("receive the program's streams")?;
    let plan: Plan = link
        .receive()
        .and_then(|plan| plan.ok_or(io::ErrorKind::UnexpectedEof.into()))
        .or_machine("receive the plan")?;
    let identity = match plan.containment {
        Containment::Full => Some(namespaces::enter()?),
        Containment::Reduced | Containment::None => None,
    };
    supervisor::supervise(&plan, identity, streams, link, &child_signals)
}

/// Leaves without running exit handlers, which a forked process shares with its parent.
pub fn exit() -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(0) }
}
