//! Moves the supervisor into namespaces of its own, and settles who the program is there.

use std::fs;
use std::io::{self, Read, Write};

use rustix::process::{Gid, Pid, Signal, Uid, WaitOptions, getegid, geteuid, kill_process, waitpid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet};

use super::{checked, family, launcher, program};
use crate::process::launch::{OrMachine, ProcessError};

const NOBODY: u32 = 65534;
const NAMESPACES: libc::c_int = libc::CLONE_NEWUSER | libc::CLONE_NEWPID | libc::CLONE_NEWNS | libc::CLONE_NEWNET;

#[derive(Clone, Copy)]
pub enum Identity {
    /// The grader's own user.
    Grader,
    /// For a grader that is root, whom the kernel's limit on processes does not bind.
    Nobody,
}

/// Returns in a new process, which is number 1 in its namespaces. The calling process waits for that one and exits.
pub fn enter() -> Result<Identity, ProcessError> {
    let maps = maps_for_root();
    let identity = if maps.is_some() { Identity::Nobody } else { Identity::Grader };
    let (mut mapped, mut say_mapped) = io::pipe().or_machine("open a pipe")?;
    // SAFETY: with no new stack this is a fork, and the launcher has one thread.
    let cloned = checked(unsafe { libc::syscall(libc::SYS_clone, NAMESPACES | libc::SIGCHLD, 0, 0, 0, 0) });
    let Some(supervisor) = Pid::from_raw(cloned.or_machine("create namespaces")? as i32) else {
        drop(say_mapped);
        if mapped.read_exact(&mut [0]).is_err() {
            launcher::exit()
        }
        // As process 1, it takes the whole namespace with it.
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL)).or_machine("tie the supervisor")?;
        return Ok(identity);
    };
    let outcome = write_maps(supervisor, maps).and_then(|()| say_mapped.write_all(&[0]));
    if outcome.is_err() {
        let _ = kill_process(supervisor, Signal::KILL);
    }
    let _ = waitpid(Some(supervisor), WaitOptions::empty());
    outcome.or_machine("map users into a namespace")?;
    launcher::exit()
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

fn write_maps(supervisor: Pid, maps: Option<[String; 2]>) -> io::Result<()> {
    let write = |file: &str, text: &str| fs::write(format!("/proc/{}/{file}", supervisor.as_raw_nonzero()), text);
    if maps.is_none() {
        write("setgroups", "deny")?;
    }
    let own = || [geteuid().as_raw(), getegid().as_raw()].map(|id| format!("{id} {id} 1"));
    let [users, groups] = maps.unwrap_or_else(own);
    write("uid_map", &users)?;
    write("gid_map", &groups)
}

impl Identity {
    pub fn assume(self) -> io::Result<()> {
        if let Self::Grader = self {
            return program::keep_only(CapabilitySet::empty());
        }
        // The files in view are root's, with whatever modes its umask gave. Passing over modes lets the program use them
        // as an ordinary grader's program would. The mounts and Landlock decide what is in view and what is writable.
        thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
        let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(group, group, group)?;
        thread::set_thread_res_uid(user, user, user)?;
        program::keep_only(CapabilitySet::DAC_OVERRIDE)?;
        Ok(thread::configure_capability_in_ambient_set(CapabilitySet::DAC_OVERRIDE, true)?)
    }
}
