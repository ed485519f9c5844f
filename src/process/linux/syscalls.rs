//! seccomp: the system calls that reach past Landlock and the namespaces.

use std::collections::BTreeMap;

use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use super::access::Enforced;
use crate::record::Containment;

/// For each call, the cases in which it is caught. No cases means always.
type FilterRules = BTreeMap<c_long, Vec<SeccompRule>>;

/// Calls newer than the `libc` crate's tables. New calls have one number on every processor.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

const REFUSED: &[c_long] = &[
    libc::SYS_socket,
    // It makes calls that no filter sees.
    libc::SYS_io_uring_setup,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_syslog,
    // Keys, shared memory, queues and semaphores belong to the user, and outlive the process.
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
];

/// At the reduced level these succeed and do nothing, because honest tools make them and give up if they fail.
const IGNORED: &[c_long] = &[
    // Landlock does not guard a file's mode, owner, times or attributes.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    FILE_SETATTR,
    // These could slow the user's other processes.
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
    // Every descendant stays in one process group, for one signal to end.
    libc::SYS_setsid,
    libc::SYS_setpgid,
];

#[cfg(target_arch = "x86_64")]
const IGNORED_OLD: &[c_long] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const IGNORED_OLD: &[c_long] = &[];

pub fn restrict(level: Containment, landlock: Enforced) -> Result<(), seccompiler::Error> {
    let mut refused = always(REFUSED);
    // A pair of datagram sockets can still send to any named socket.
    let datagrams = [libc::SOCK_DGRAM, libc::SOCK_RAW].map(|kind| case(&[(1, MaskedEq(0xf), kind)]));
    refused.insert(libc::SYS_socketpair, datagrams.into_iter().collect::<Result<_, _>>()?);
    if level == Containment::Reduced {
        refused.insert(libc::SYS_prlimit64, vec![case(&[(0, Ne, 0)])?]);
        refused.insert(libc::SYS_ioctl, vec![case(&[(1, Eq, libc::FS_IOC_SETFLAGS as i32)])?]);
        if !landlock.signals {
            refused.extend(signals_to_others()?);
        }
        if !landlock.truncation {
            refused.extend(truncation_by_name()?);
        }
        install(always(&[IGNORED, IGNORED_OLD].concat()), 0)?;
    }
    install(refused, libc::EPERM)
}

/// A filter cannot tell a descendant from a stranger, so only the first process and the whole group may be signalled.
fn signals_to_others() -> Result<FilterRules, BackendError> {
    let own = std::process::id().cast_signed();
    let mut rules = always(&[libc::SYS_tkill, libc::SYS_pidfd_send_signal]);
    rules.insert(libc::SYS_kill, vec![case(&[(0, Ne, own), (0, Ne, -own), (0, Ne, 0)])?]);
    for call in [libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo] {
        rules.insert(call, vec![case(&[(0, Ne, own)])?]);
    }
    // The owner of a descriptor is sent `SIGIO`.
    const F_SETOWN_EX: i32 = 15;
    rules.insert(libc::SYS_fcntl, vec![case(&[(1, Eq, libc::F_SETOWN)])?, case(&[(1, Eq, F_SETOWN_EX)])?]);
    Ok(rules)
}

/// The ways to empty a file without opening it for writing.
fn truncation_by_name() -> Result<FilterRules, BackendError> {
    let flags = MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
    let without_writing = |argument| {
        let modes = [libc::O_RDONLY, libc::O_ACCMODE].into_iter();
        modes.map(|mode| case(&[(argument, flags.clone(), mode | libc::O_TRUNC)])).collect::<Result<_, _>>()
    };
    let mut rules = always(&[libc::SYS_truncate, libc::SYS_openat2]);
    rules.insert(libc::SYS_openat, without_writing(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, without_writing(1)?);
    Ok(rules)
}

fn always(calls: &[c_long]) -> FilterRules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// Holds when every numbered argument compares so with its value.
fn case(conditions: &[(u8, SeccompCmpOp, i32)]) -> Result<SeccompRule, BackendError> {
    let condition = |(argument, test, value): &(u8, SeccompCmpOp, i32)| {
        SeccompCondition::new(*argument, SeccompCmpArgLen::Dword, test.clone(), value.cast_unsigned().into())
    };
    SeccompRule::new(conditions.iter().map(condition).collect::<Result<_, _>>()?)
}

fn install(rules: FilterRules, errno: i32) -> Result<(), seccompiler::Error> {
    let caught = SeccompAction::Errno(errno.cast_unsigned());
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, caught, std::env::consts::ARCH.try_into()?)?;
    // x86-64 takes every call under a second number too, with this bit set, and seccompiler lets those through.
    const X32: u32 = 0x4000_0000;
    let step = |code: u32, jf, k| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut program = vec![
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, 1, X32),
        step(libc::BPF_RET | libc::BPF_K, 0, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ];
    program.extend(BpfProgram::try_from(filter)?);
    seccompiler::apply_filter(&program)
}
