//! Finds and measures a supervisor's descendants in `/proc`. A process that ends meanwhile counts as nothing.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

/// Reads a file of `/proc`, without the calls that `fs::read` spends on a size that is always zero.
pub fn read(path: &str) -> io::Result<String> {
    let mut file = File::open(path)?;
    let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
    while let length @ 1.. = file.read(&mut chunk)? {
        bytes.extend_from_slice(&chunk[..length]);
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The value on the line of a `status` file that starts with `name`.
pub fn field<'a>(status: &'a str, name: &str) -> &'a str {
    status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).unwrap_or("").trim()
}

pub fn number(status: &str, name: &str) -> u64 {
    field(status, name).trim_end_matches(" kB").parse().unwrap_or(0)
}

/// Oldest first.
pub fn threads(pid: u32) -> Vec<u32> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

pub fn children_of_thread(pid: u32, thread: u32) -> Vec<u32> {
    let listed = read(&format!("/proc/{pid}/task/{thread}/children")).unwrap_or_default();
    listed.split_ascii_whitespace().filter_map(|child| child.parse().ok()).collect()
}

/// The children of a process that has one thread.
pub fn children(pid: u32) -> Vec<u32> {
    children_of_thread(pid, pid)
}

/// Visits each descendant before listing its children, until `visit` says to stop.
pub fn walk(supervisor: u32, mut visit: impl FnMut(u32) -> bool) {
    let mut unvisited = children(supervisor);
    while let Some(pid) = unvisited.pop() {
        if !visit(pid) {
            return;
        }
        unvisited.extend(threads(pid).into_iter().flat_map(|thread| children_of_thread(pid, thread)));
    }
}

pub fn members(supervisor: u32) -> Vec<u32> {
    let mut all = Vec::new();
    walk(supervisor, |pid| {
        all.push(pid);
        true
    });
    all
}

/// CPU time of all descendants, living or waited for. Parents are read first, so no child is counted twice.
pub fn cpu(supervisor: u32) -> Duration {
    let mut total = cpu_of_reaped_children(supervisor);
    walk(supervisor, |pid| {
        total += cpu_of_reaped_children(pid) + own_cpu(pid);
        true
    });
    total
}

fn cpu_of_reaped_children(pid: u32) -> Duration {
    let stat = read(&format!("/proc/{pid}/stat")).unwrap_or_default();
    // The name may hold anything, so count from its closing bracket to `cutime` and `cstime`.
    let fields = stat.rsplit(')').next().unwrap_or("").split_ascii_whitespace();
    let ticks: u64 = fields.skip(13).take(2).filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
}

/// The process's clock is exact, where `stat` rounds to ticks.
fn own_cpu(pid: u32) -> Duration {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: each call writes only to the local that it is given.
    let known = unsafe {
        libc::clock_getcpuclockid(pid.cast_signed(), &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0
    };
    if known { Duration::new(time.tv_sec as u64, time.tv_nsec as u32) } else { Duration::ZERO }
}

#[derive(Default)]
pub struct FamilyUsage {
    pub threads: u64,
    /// The larger of all private and shared memory now, and the resident peak of any one process.
    pub memory: u64,
}

/// Stops counting once there are more than `most_threads`.
pub fn census(supervisor: u32, most_threads: u64) -> FamilyUsage {
    let (mut threads, mut held, mut peak) = (0, 0, 0);
    walk(supervisor, |pid| {
        let status = read(&format!("/proc/{pid}/status")).unwrap_or_default();
        threads += number(&status, "Threads");
        held += ["RssAnon", "RssShmem", "VmSwap"].iter().map(|name| number(&status, name)).sum::<u64>();
        peak = number(&status, "VmHWM").max(peak);
        threads <= most_threads
    });
    FamilyUsage { threads, memory: held.max(peak) * 1024 }
}

/// Bytes in files that are open but have no name.
pub fn deleted_files(supervisor: u32) -> u64 {
    let mut sizes = HashMap::new();
    walk(supervisor, |pid| {
        let open = fs::read_dir(format!("/proc/{pid}/fd")).into_iter().flatten().flatten();
        let files = open.filter_map(|entry| fs::metadata(entry.path()).ok());
        let deleted = files.filter(|file| file.is_file() && file.nlink() == 0);
        sizes.extend(deleted.map(|file| ((file.dev(), file.ino()), file.blocks() * 512)));
        true
    });
    sizes.values().sum()
}
