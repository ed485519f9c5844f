//! Forks a supervisor into namespaces of its own, and settles who the program is there.

use std::fs;
use std::io::{self, PipeReader, Write};
use std::path::Path;

use rustix::process::{Gid, Pid, Uid, getegid, geteuid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet};
use walkdir::WalkDir;

use super::{checked, family, forked};
use crate::process::launch::{OrMachine, ProcessError};

const NOBODY: u32 = 65534;
const MAPPED: &str = "mapped";

#[derive(Clone, Copy)]
pub enum RunAs {
    /// The grader's own user.
    Grader,
    /// For a grader that is root, whom the kernel's limit on processes does not bind.
    Nobody,
}

/// What a launcher gives each of its supervisors.
pub struct Namespaces {
    flags: libc::c_int,
    maps_for_root: Option<[String; 2]>,
}

pub enum Forked {
    Launcher(Pid),
    /// Number 1 in its namespaces, if it has any.
    Supervisor(Option<Arrival>),
}

/// A supervisor is nobody in its namespaces until the launcher has written their maps.
pub struct Arrival {
    news: PipeReader,
    identity: RunAs,
}

impl Namespaces {
    pub const NONE: Self = Self { flags: 0, maps_for_root: None };

    /// A network namespace is slow to make and to take down, and no program can open a socket in it. So the launcher
    /// moves into an empty one for all to share, and only where it cannot does each get its own.
    pub fn prepare() -> Self {
        // SAFETY: neither flag changes what this process's descriptors or memory mean.
        let unshare = |flags| checked(unsafe { libc::unshare(flags) });
        let own = own_maps();
        let has_left_the_network = match geteuid().is_root() {
            true => unshare(libc::CLONE_NEWNET).is_ok(),
            false => {
                unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNET).and_then(|_| write_maps("self", &own, true)).is_ok()
            }
        };
        let network = if has_left_the_network { 0 } else { libc::CLONE_NEWNET };
        let flags = libc::CLONE_NEWUSER | libc::CLONE_NEWPID | libc::CLONE_NEWNS | network;
        Self { flags, maps_for_root: maps_for_root() }
    }

    /// Returns twice. The new process is the grader's child, so that its number is the grader's to signal and to free.
    pub fn fork(&self) -> Result<Forked, ProcessError> {
        let isolated = self.flags != 0;
        let (news, mut tell) = io::pipe().or_machine("open a pipe")?;
        let flags = self.flags | libc::CLONE_PARENT | libc::SIGCHLD;
        // SAFETY: with no new stack this is a fork, and the launcher has one thread.
        let cloned = checked(unsafe { libc::syscall(libc::SYS_clone, flags, 0, 0, 0, 0) });
        let cloned = cloned.or_machine(if isolated { "create namespaces" } else { "fork" })?;
        let identity = if self.maps_for_root.is_some() { RunAs::Nobody } else { RunAs::Grader };
        let Some(supervisor) = Pid::from_raw(cloned as i32) else {
            return Ok(Forked::Supervisor(isolated.then_some(Arrival { news, identity })));
        };
        if isolated {
            let maps = self.maps_for_root.clone().unwrap_or_else(own_maps);
            let outcome = write_maps(&cloned.to_string(), &maps, self.maps_for_root.is_none());
            let _ = tell.write_all(outcome.map_or_else(|error| error.to_string(), |()| MAPPED.into()).as_bytes());
        }
        Ok(Forked::Launcher(supervisor))
    }
}

impl Arrival {
    pub fn identity(self) -> Result<RunAs, ProcessError> {
        let news = io::read_to_string(self.news).or_machine("hear from the launcher")?;
        if news == MAPPED { Ok(self.identity) } else { Err(news).or_machine("map users into a namespace") }
    }
}

fn own_maps() -> [String; 2] {
    [geteuid().as_raw(), getegid().as_raw()].map(|id| format!("{id} {id} 1"))
}

/// Maps of every user and group to itself, if this is root and has a "nobody" to become.
fn maps_for_root() -> Option<[String; 2]> {
    let unchanged = |file: &str| {
        let (mut map, mut has_nobody) = (String::new(), false);
        for line in family::read(file).ok()?.lines() {
            let mut numbers = line.split_ascii_whitespace().filter_map(|number| number.parse::<u64>().ok());
            let (first, count) = (numbers.next()?, numbers.nth(1)?);
            has_nobody |= (first..first + count).contains(&NOBODY.into());
            map += &format!("{first} {first} {count}\n");
        }
        has_nobody.then_some(map)
    };
    geteuid().is_root().then(|| Some([unchanged("/proc/self/uid_map")?, unchanged("/proc/self/gid_map")?]))?
}

/// An ordinary user may map a group only by giving up `setgroups`.
fn write_maps(process: &str, [users, groups]: &[String; 2], unprivileged: bool) -> io::Result<()> {
    let write = |file: &str, text: &str| fs::write(format!("/proc/{process}/{file}"), text);
    if unprivileged {
        write("setgroups", "deny")?;
    }
    write("uid_map", users)?;
    write("gid_map", groups)
}

impl RunAs {
    /// Only a file's owner may change its mode or its times, as builds do.
    pub fn take_over(self, scratch: &Path) {
        for entry in WalkDir::new(scratch).min_depth(1).into_iter().flatten().filter(|_| matches!(self, Self::Nobody)) {
            let _ = std::os::unix::fs::lchown(entry.path(), Some(NOBODY), Some(NOBODY));
        }
    }

    pub fn assume(self) -> io::Result<()> {
        if let Self::Grader = self {
            return forked::keep_only(CapabilitySet::empty());
        }
        // The files in view are root's, with whatever modes its umask gave. Passing over modes lets the program use them
        // as an ordinary grader's program would. The mounts and Landlock decide what is in view and what is writable.
        thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
        let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(group, group, group)?;
        thread::set_thread_res_uid(user, user, user)?;
        forked::keep_only(CapabilitySet::DAC_OVERRIDE)?;
        Ok(thread::configure_capability_in_ambient_set(CapabilitySet::DAC_OVERRIDE, true)?)
    }
}
