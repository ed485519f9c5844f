//! Forks the program's process, strips it of what it may not do, and executes it.

use std::convert::Infallible;
use std::ffi::{CString, OsStr};
use std::io::{self, Read};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};
use rustix::thread::CapabilitySet;

use super::link::{Report, SpawnPlan};
use super::namespaces::RunAs;
use super::view::FileView;
use super::{access, checked, forked, syscalls};
use crate::process::launch::{OrMachine, ProcessError, cannot_start};

/// The kernel refuses memory and processes only this far past the limits. A refusal looks like any other crash, so the
/// supervisor must get to see the limit passed first.
const SPARE_MEMORY: u64 = 4 << 30;
const SPARE_PROCESSES: u64 = 8;

/// Returns once the program is running. It is contained if there is a `view`.
pub fn start(
    plan: &SpawnPlan,
    view: Option<&FileView>,
    identity: Option<RunAs>,
    streams: [OwnedFd; 3],
) -> Result<Pid, ProcessError> {
    // A successful `exec` closes this pipe with nothing written.
    let (mut failures, failure) = io::pipe().or_machine("open a pipe")?;
    // SAFETY: the supervisor has one thread, so the child may do all that it could.
    let forked = checked(unsafe { libc::fork() }).or_machine("fork")?;
    let Some(pid) = Pid::from_raw(forked as i32) else {
        let Err(error) = confine(plan, view, identity, &streams).and_then(|()| execute(plan));
        let _ = serde_json::to_writer(failure, &Report::from(error));
        forked::exit()
    };
    drop((failure, streams));
    let mut report = Vec::new();
    failures.read_to_end(&mut report).or_machine("hear from the program's process")?;
    if report.is_empty() {
        return Ok(pid);
    }
    let _ = rustix::process::waitpid(Some(pid), rustix::process::WaitOptions::empty());
    Err(serde_json::from_slice::<Report>(&report).or_machine("hear from the program's process")?.into_error())
}

fn confine(
    plan: &SpawnPlan,
    view: Option<&FileView>,
    identity: Option<RunAs>,
    streams: &[OwnedFd; 3],
) -> Result<(), ProcessError> {
    attach(streams, plan.terminal).or_machine("attach the program's streams")?;
    std::env::set_current_dir(&plan.cwd).or_machine(format_args!("enter {}", plan.cwd.display()))?;
    lower(Resource::Core, 0)?;
    lower(Resource::Data, plan.memory.saturating_add(SPARE_MEMORY))?;
    lower(Resource::Fsize, plan.disk.saturating_add(1))?;
    if let Some(view) = view {
        let landlock = access::restrict(view, plan)?;
        match identity {
            Some(identity) => identity.assume().or_machine("give up privileges")?,
            None => forked::keep_only(CapabilitySet::empty()).or_machine("give up privileges")?,
        }
        // Only in the namespaces: elsewhere this counts all of the user's processes, and a runtime that answers a
        // failed fork by killing everything it can (mono does) would reach them.
        if identity.is_some() {
            lower(Resource::Nproc, u64::from(plan.processes) + SPARE_PROCESSES)?;
        }
        syscalls::restrict(plan.containment, landlock).or_machine("filter system calls")?;
    }
    // This comes after the change of user, which clears it.
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))
        .or_machine("tie the program to its supervisor")?;
    reset_signals();
    Ok(())
}

/// A session of its own parts the program from the grader's terminal.
fn attach([stdin, stdout, stderr]: &[OwnedFd; 3], terminal: bool) -> io::Result<()> {
    rustix::process::setsid()?;
    rustix::stdio::dup2_stdin(stdin)?;
    rustix::stdio::dup2_stdout(stdout)?;
    rustix::stdio::dup2_stderr(stderr)?;
    if terminal {
        rustix::process::ioctl_tiocsctty(stdin)?;
    }
    Ok(())
}

fn lower(resource: Resource, limit: u64) -> Result<(), ProcessError> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |most| most.min(limit)));
    setrlimit(resource, Rlimit { current: limit, maximum: limit }).or_machine(format_args!("limit {resource:?}"))
}

/// Blocked and ignored signals survive `exec`, and would make a program behave by how the grader was started.
fn reset_signals() {
    let mut none = MaybeUninit::uninit();
    // SAFETY: the default action needs no handler, and the set is filled before it is read.
    unsafe {
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(none.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), std::ptr::null_mut());
    }
}

/// Calls `execve` itself, because the standard library hands a file that is no program to the shell.
fn execute(plan: &SpawnPlan) -> Result<Infallible, ProcessError> {
    let program = Path::new(&plan.program);
    let c_string = |text: &OsStr| CString::new(text.as_bytes()).map_err(|error| cannot_start(program, error));
    let args = std::iter::once(&plan.program).chain(&plan.args).map(|arg| c_string(arg));
    let env = plan.env.iter().map(|(name, value)| c_string(&[name.as_os_str(), value].join(OsStr::new("="))));
    let (args, env) = (args.collect::<Result<Vec<_>, _>>()?, env.collect::<Result<Vec<_>, _>>()?);
    let pointers =
        |list: &[CString]| list.iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect::<Vec<_>>();
    // SAFETY: both lists end in a null pointer, and they and their strings outlive the call.
    unsafe { libc::execve(args[0].as_ptr(), pointers(&args).as_ptr(), pointers(&env).as_ptr()) };
    let error = io::Error::last_os_error();
    match error.raw_os_error() {
        Some(libc::ENOENT) => Err(cannot_start(program, "its interpreter is missing or out of reach")),
        Some(libc::EACCES | libc::ENOEXEC | libc::ENOTDIR | libc::EISDIR | libc::ELOOP | libc::ELIBBAD) => {
            Err(cannot_start(program, error))
        }
        _ => Err(error).or_machine(format_args!("execute {}", program.display())),
    }
}
