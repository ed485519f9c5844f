//! Watches one program's memory, processes and disk, and leaves nothing of it behind.
//!
//! The supervisor adopts every orphan, as process 1 of a namespace or as a subreaper. It runs whether or not the grader
//! is attending to the session, or is alive at all.

use std::fs;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{FromRawFd, OwnedFd};
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitOptions, WaitStatus, getpid, kill_process, kill_process_group, wait};

use super::link::{Link, Report, SpawnPlan};
use super::namespaces::RunAs;
use super::view::FileView;
use super::{checked, family, program, root};
use crate::process::launch::{OrMachine, ProcessError};
use crate::process::scratch::{Allowance, make_executable};
use crate::record::{Containment, Ending, Limit};

const TICK: Duration = Duration::from_millis(20);
/// Measuring the disk takes one part in this many of the supervisor's time, unless the gaps would grow too long.
const DISK_SHARE: u32 = 20;
const LONGEST_DISK_GAP: Duration = Duration::from_millis(200);
/// With less room than this, a failure may be the disk's: a compiler deletes its half-written files as it gives up.
const LOW_DISK: u64 = 16 << 20;

/// Blocks every signal, so that only `SIGKILL` can stop the clean-up. The result is readable when a child has ended.
pub fn block_signals() -> io::Result<OwnedFd> {
    let mut set = MaybeUninit::uninit();
    // SAFETY: the set is filled before it is read, and the new descriptor has no other owner.
    unsafe {
        // Ignoring this signal is inherited, and would have the kernel discard exit statuses.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        libc::sigfillset(set.as_mut_ptr());
        checked(libc::sigprocmask(libc::SIG_SETMASK, set.as_ptr(), std::ptr::null_mut()))?;
        libc::sigemptyset(set.as_mut_ptr());
        libc::sigaddset(set.as_mut_ptr(), libc::SIGCHLD);
        let fd = checked(libc::signalfd(-1, set.as_ptr(), libc::SFD_CLOEXEC | libc::SFD_NONBLOCK))?;
        Ok(OwnedFd::from_raw_fd(fd as i32))
    }
}

/// Runs the program to its end, and gives the last report. `identity` is given inside the namespaces.
pub fn supervise(
    plan: &SpawnPlan,
    identity: Option<RunAs>,
    streams: [OwnedFd; 3],
    link: &Link,
    child_signals: &OwnedFd,
) -> Result<Report, ProcessError> {
    fs::metadata(plan.scratch()).or_machine(format_args!("find the scratch folder {}", plan.scratch().display()))?;
    let own_id = std::process::id();
    rustix::process::set_child_subreaper(Some(getpid())).or_machine("adopt orphans")?;
    let view = (plan.containment > Containment::None).then(|| FileView::of(plan));
    if let (Some(view), Containment::Full) = (&view, plan.containment) {
        root::enter(view, Path::new(&plan.cwd))?;
    }
    fs::metadata(format!("/proc/{own_id}/task/{own_id}/children")).or_machine("list processes in /proc")?;
    if let Some(identity) = identity {
        identity.take_over(plan.scratch());
    }
    let disk = Allowance::starting_now(plan.scratch(), plan.disk);
    let program = program::start(plan, view.as_ref(), identity, streams)?;
    // If the grader has gone, the watch sees that at once.
    let _ = link.send(&Report::Started);

    let supervisor = Supervisor { plan, own_id, program, disk };
    let seen = supervisor.watch(link, child_signals);
    supervisor.end_everything();
    let (cpu, peak_memory) = usage_of_children();
    let ending = match seen {
        Ending::Exceeded(_) => seen,
        Ending::Signalled(libc::SIGXFSZ) => Ending::Exceeded(Limit::Disk),
        _ if peak_memory > plan.memory => Ending::Exceeded(Limit::Memory),
        _ if supervisor.disk.is_exceeded(0) => Ending::Exceeded(Limit::Disk),
        _ => seen,
    };
    if is_disk_to_blame(plan, ending) {
        return Err(ProcessError::Machine(format!("the disk that holds {} is full", plan.scratch().display())));
    }
    if plan.containment == Containment::Reduced {
        // A linker's closing `chmod` does nothing at this level, so it is made good here, with no program left to race.
        make_executable(plan.scratch(), &[b"\x7fELF", b"#!"]);
    }
    Ok(Report::Ended { ending, cpu })
}

struct Supervisor<'a> {
    plan: &'a SpawnPlan,
    own_id: u32,
    program: Pid,
    disk: Allowance,
}

impl Supervisor<'_> {
    /// Returns when the program ends or passes a limit, or the grader lets go.
    fn watch(&self, link: &Link, child_signals: &OwnedFd) -> Ending {
        let tick = Timespec::try_from(TICK).ok();
        let mut disk_due = Instant::now();
        loop {
            let mut watched = [PollFd::new(link.socket(), PollFlags::IN), PollFd::new(child_signals, PollFlags::IN)];
            if poll(&mut watched, tick.as_ref()).is_ok() && !watched[0].revents().is_empty() {
                return Ending::Signalled(libc::SIGKILL);
            }
            let _ = rustix::io::read(child_signals, &mut [0; size_of::<libc::signalfd_siginfo>()]);
            let status = self.reap();
            // What a program leaves behind is counted too, or a quick exit would hide it.
            let census = family::census(self.own_id, self.plan.processes.into());
            if census.threads + u64::from(status.is_some()) > self.plan.processes.into() {
                return Ending::Exceeded(Limit::Processes);
            }
            if census.memory > self.plan.memory {
                return Ending::Exceeded(Limit::Memory);
            }
            if let Some(status) = status {
                let signalled = || Ending::Signalled(status.terminating_signal().unwrap_or(0));
                return status.exit_status().map_or_else(signalled, Ending::Exited);
            }
            let now = Instant::now();
            if now >= disk_due {
                if self.disk.is_exceeded(family::deleted_files(self.own_id)) {
                    return Ending::Exceeded(Limit::Disk);
                }
                disk_due = Instant::now() + (now.elapsed() * DISK_SHARE).min(LONGEST_DISK_GAP);
            }
        }
    }

    /// Collects the children that have ended, and gives the program's status if it is among them.
    fn reap(&self) -> Option<WaitStatus> {
        let mut ended = std::iter::from_fn(|| wait(WaitOptions::NOHANG).ok().flatten());
        ended.find(|(pid, _)| *pid == self.program).map(|(_, status)| status)
    }

    fn end_everything(&self) {
        // Each of these reaches all its targets in one step, which no chain of forks can outrun.
        if self.own_id == 1 {
            // Process 1 of the namespace: "every process" means those inside it.
            let _ = kill_process_group(Pid::INIT, Signal::KILL);
        } else if !family::children(self.own_id).is_empty() {
            let _ = kill_process_group(self.program, Signal::KILL);
        }
        // Only its own children are named by number, since nobody else can free those numbers for reuse. Their children
        // become its own as they die.
        loop {
            for child in family::children(self.own_id).into_iter().filter_map(|id| Pid::from_raw(id.cast_signed())) {
                let _ = kill_process(child, Signal::KILL);
            }
            if wait(WaitOptions::empty()).is_err() {
                return;
            }
            while let Ok(Some(_)) = wait(WaitOptions::NOHANG) {}
        }
    }
}

/// The CPU time of all collected descendants, and the peak resident memory of the largest.
fn usage_of_children() -> (Duration, u64) {
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * 1024)
}

fn is_disk_to_blame(plan: &SpawnPlan, ending: Ending) -> bool {
    let room_needed = match ending {
        Ending::Exceeded(_) => return false,
        Ending::Exited(0) => 1,
        _ => plan.disk.min(LOW_DISK),
    };
    // A file system that does not count blocks or files gives a total of zero.
    rustix::fs::statvfs(plan.scratch()).is_ok_and(|disk| {
        let out_of_blocks = disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < room_needed;
        out_of_blocks || (disk.f_files > 0 && disk.f_favail == 0)
    })
}
