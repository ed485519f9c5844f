//! Tells what a program is doing from the system call that each of its threads is blocked in.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileExt, MetadataExt};

use rustix::fs::Stat;

use super::family::{self, field, number};
use crate::process::event::Activity;

/// Threads of the JVM and .NET that compile in the background. They can run for long and never print.
const COMPILERS: [&str; 3] = ["C1 Compiler", "C2 Compiler", ".NET Tiered"];
/// Threads of the same that wake on timers, whatever the program does.
const HOUSEKEEPERS: [&str; 8] =
    ["VM ", "G1 ", "GC Thread", "Service Thread", "Monitor Deflati", "Sweeper thread", "Common-Cleaner", ".NET "];
/// The device number of `/dev/tty`, which is the program's terminal under another name.
const OWN_TERMINAL: u64 = libc::makedev(5, 0);
/// How many descriptors of a `poll` or `select` are looked at.
const MOST_WATCHED: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Busy,
    Reads,
    /// Watches its input, and has a timer of its own to serve.
    ReadsOrWakes,
    Sleeps,
    /// Waits for another thread or process.
    Follows,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
struct Thread {
    pid: u32,
    id: u32,
    /// How often it has given up its core.
    switches: u64,
}

pub fn of_family(supervisor: u32, input: &OwnedFd) -> Activity {
    let (Ok(input), Some(threads)) = (rustix::fs::fstat(input), blocked_threads(supervisor)) else {
        return Activity::Busy;
    };
    let (mut reader, mut sleeper) = (None, false);
    for thread in &threads {
        match thread.call(&input) {
            Call::Busy => return Activity::Busy,
            Call::Unknown => return Activity::Unknown,
            Call::Reads => reader = Some(thread.pid),
            Call::ReadsOrWakes => (reader, sleeper) = (Some(thread.pid), true),
            // A thread younger than the reader is a timer or an idle pool. An older one may be the game itself.
            Call::Sleeps => sleeper |= reader != Some(thread.pid),
            Call::Follows => {}
        }
    }
    match reader {
        None => Activity::Sleeping(threads.iter().map(|thread| u64::from(thread.id) + thread.switches).sum()),
        Some(_) if sleeper => Activity::ReadingAndSleeping,
        // The threads were looked at one by one. If none has woken since, they were all blocked at once.
        Some(_) if blocked_threads(supervisor) == Some(threads) => Activity::Reading,
        Some(_) => Activity::Busy,
    }
}

/// Whether no thread of the program is at work, whatever they wait for.
pub fn is_asleep(supervisor: u32) -> bool {
    blocked_threads(supervisor).is_some()
}

/// The program's own threads, oldest first within each process, or `None` if any thread is at work.
fn blocked_threads(supervisor: u32) -> Option<Vec<Thread>> {
    let mut blocked = Vec::new();
    let mut unvisited = family::children(supervisor);
    while let Some(pid) = unvisited.pop() {
        for id in family::threads(pid) {
            let status = family::read(&format!("/proc/{pid}/task/{id}/status")).ok()?;
            let is_among = |names: &[&str]| names.iter().any(|name| field(&status, "Name").starts_with(name));
            match field(&status, "State").chars().next() {
                _ if is_among(&COMPILERS) => {}
                Some('Z') => {}
                Some('S') if is_among(&HOUSEKEEPERS) && !field(&status, "Name").starts_with(".NET TP") => {}
                Some('S' | 'T') => {
                    blocked.push(Thread { pid, id, switches: number(&status, "voluntary_ctxt_switches") });
                    unvisited.extend(family::children_of_thread(pid, id));
                }
                _ => return None,
            }
        }
    }
    (!blocked.is_empty()).then_some(blocked)
}

impl Thread {
    fn call(&self, input: &Stat) -> Call {
        let line = match family::read(&format!("/proc/{}/task/{}/syscall", self.pid, self.id)) {
            Ok(line) => line,
            Err(error) if error.kind() == ErrorKind::PermissionDenied => return Call::Unknown,
            Err(_) if fs::exists("/proc/self/syscall").is_ok_and(|exists| !exists) => return Call::Unknown,
            Err(_) => return Call::Busy,
        };
        let mut words = line.split_ascii_whitespace();
        let Some(Ok(call)) = words.next().map(str::parse::<libc::c_long>) else { return Call::Busy };
        let mut argument = || words.next().and_then(|word| u64::from_str_radix(word.get(2..)?, 16).ok()).unwrap_or(0);
        let [first, second, _, fourth] = [argument(), argument(), argument(), argument()];
        let any_is_input = |watched: Vec<u64>| watched.into_iter().any(|fd| self.is_input(fd, input));
        let reads_if = |watches: bool, otherwise| if watches { Call::Reads } else { otherwise };
        match modern(call) {
            libc::SYS_read | libc::SYS_readv | libc::SYS_splice => reads_if(self.is_input(first, input), Call::Follows),
            libc::SYS_ppoll => reads_if(any_is_input(self.polled(first, second)), Call::Sleeps),
            libc::SYS_pselect6 => reads_if(any_is_input(self.selected(second, first)), Call::Sleeps),
            libc::SYS_epoll_pwait => match (any_is_input(self.epolled(first)), fourth as i32 >= 0) {
                (true, true) => Call::ReadsOrWakes,
                (true, false) => Call::Reads,
                (false, true) => Call::Sleeps,
                (false, false) => Call::Follows,
            },
            libc::SYS_write | libc::SYS_writev => Call::Busy,
            libc::SYS_futex if fourth == 0 => Call::Follows,
            libc::SYS_wait4 | libc::SYS_waitid | libc::SYS_rt_sigsuspend => Call::Follows,
            _ => Call::Sleeps,
        }
    }

    fn is_input(&self, fd: u64, input: &Stat) -> bool {
        fs::metadata(format!("/proc/{}/task/{}/fd/{}", self.pid, self.id, fd as u32))
            .is_ok_and(|file| (file.dev(), file.ino()) == (input.st_dev, input.st_ino) || file.rdev() == OWN_TERMINAL)
    }

    /// The descriptors that an array of `pollfd` watches for reading.
    fn polled(&self, address: u64, count: u64) -> Vec<u64> {
        let entries = self.memory(address, count.min(MOST_WATCHED) * 8);
        let reading =
            entries.chunks_exact(8).filter(|entry| i16::from_ne_bytes([entry[4], entry[5]]) & libc::POLLIN != 0);
        reading.map(|entry| u32::from_ne_bytes([entry[0], entry[1], entry[2], entry[3]]).into()).collect()
    }

    fn selected(&self, address: u64, count: u64) -> Vec<u64> {
        let set = self.memory(address, MOST_WATCHED / 8).try_into().map_or(0, u64::from_ne_bytes);
        (0..count.min(MOST_WATCHED)).filter(|fd| set >> fd & 1 == 1).collect()
    }

    fn epolled(&self, fd: u64) -> Vec<u64> {
        let listing = family::read(&format!("/proc/{}/fdinfo/{fd}", self.pid)).unwrap_or_default();
        let target = |line: &str| line.strip_prefix("tfd:")?.split_ascii_whitespace().next()?.parse().ok();
        listing.lines().filter_map(target).collect()
    }

    /// Empty if it cannot be read.
    fn memory(&self, address: u64, length: u64) -> Vec<u8> {
        let mut bytes = vec![0; length as usize];
        let read =
            File::open(format!("/proc/{}/mem", self.pid)).and_then(|file| file.read_exact_at(&mut bytes, address));
        read.map_or(Vec::new(), |()| bytes)
    }
}

/// Names an old call by its successor, which begins with the same arguments and is all that newer processors have.
fn modern(call: libc::c_long) -> libc::c_long {
    match call {
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => libc::SYS_ppoll,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => libc::SYS_pselect6,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => libc::SYS_epoll_pwait,
        other => other,
    }
}
