//! The launcher: this executable started again, with one thread, to fork a supervisor for each program.
//!
//! Loading the executable costs more than a small program's whole run, so one launcher serves until the grader ends.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use rustix::process::Pid;

use super::link::{Link, Report, SpawnPlan};
use super::namespaces::{Arrival, Forked, Namespaces};
use super::{forked, supervisor};
use crate::process::launch::{OrMachine, ProcessError};
use crate::record::Containment;

/// The name that the executable is called by when it is to be a launcher.
const NAME: &str = "tictac-launcher";
/// The argument of a launcher whose supervisors get namespaces.
const ISOLATED: &str = "isolated";

/// A supervisor's process number, or why there is none.
type LauncherAnswer = Result<i32, String>;

/// Starts a supervisor that listens on `socket`. It is a child of the calling process.
pub fn start_supervisor(containment: Containment, socket: OwnedFd) -> Result<Pid, ProcessError> {
    static LAUNCHERS: [Mutex<Option<Launcher>>; 2] = [const { Mutex::new(None) }; 2];
    let isolated = containment == Containment::Full;
    let mut launcher = LAUNCHERS[usize::from(isolated)].lock().unwrap_or_else(PoisonError::into_inner);
    let socket = [socket];
    // An uncontained program may have ended the last one.
    let answer = match launcher.as_mut().map(|running| running.ask(&socket)) {
        Some(Ok(answer)) => Ok(answer),
        _ => Launcher::start(isolated).and_then(|started| launcher.insert(started).ask(&socket)),
    };
    let number = answer.or_machine("start the supervisor")?.map_err(ProcessError::Machine)?;
    Pid::from_raw(number).ok_or("it has no number").or_machine("start the supervisor")
}

struct Launcher {
    process: std::process::Child,
    link: Link,
}

impl Launcher {
    fn start(isolated: bool) -> io::Result<Self> {
        let (link, far) = Link::pair()?;
        // Its own process group keeps Ctrl-C from the supervisors, so they outlive the grader and can clean up.
        let process = Command::new("/proc/self/exe")
            .arg0(NAME)
            .args(isolated.then_some(ISOLATED))
            .env_clear()
            .stdin(far)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Self { process, link })
    }

    fn ask(&mut self, socket: &[OwnedFd; 1]) -> io::Result<LauncherAnswer> {
        self.link.send_descriptors(socket)?;
        self.link.receive()?.ok_or(io::ErrorKind::UnexpectedEof.into())
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Returns at once in an ordinary run, and never in a launcher. Call it before any thread is started.
pub fn become_launcher_if_asked() {
    let mut args = std::env::args_os();
    if args.next().is_none_or(|name| name != NAME) {
        return;
    }
    // SAFETY: nothing in this process owns a descriptor above 2 yet. Any that exist leaked from whatever started the
    // grader, and must not reach the program. A kernel without this call is too old to contain anything.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
    // The only way out is that the grader has gone.
    let _ = serve(args.next().is_some_and(|word| word == ISOLATED));
    forked::exit()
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

fn serve(isolated: bool) -> io::Result<()> {
    let grader = Link::new(UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?));
    let namespaces = if isolated { Namespaces::prepare() } else { Namespaces::NONE };
    loop {
        let [socket] = grader.receive_descriptors()?;
        let answer: LauncherAnswer = match namespaces.fork() {
            Ok(Forked::Launcher(supervisor)) => Ok(supervisor.as_raw_nonzero().get()),
            Err(error) => Err(error.to_string()),
            Ok(Forked::Supervisor(arrival)) => {
                // A supervisor that kept the launcher's socket would hide the launcher's end from the grader.
                drop(grader);
                rustix::stdio::dup2_stdin(&socket)?;
                let mut link = Link::new(UnixStream::from(socket));
                let report = supervise(&mut link, arrival).unwrap_or_else(Report::from);
                return link.send(&report);
            }
        };
        drop(socket);
        grader.send(&answer)?;
    }
}

fn supervise(link: &mut Link, arrival: Option<Arrival>) -> Result<Report, ProcessError> {
    let child_signals = supervisor::block_signals().or_machine("block signals")?;
    let streams = link.receive_descriptors().or_machine("receive the program's streams")?;
    let plan: SpawnPlan = link
        .receive()
        .and_then(|plan| plan.ok_or(io::ErrorKind::UnexpectedEof.into()))
        .or_machine("receive the plan")?;
    let identity = arrival.map(Arrival::identity).transpose()?;
    supervisor::supervise(&plan, identity, streams, link, &child_signals)
}
