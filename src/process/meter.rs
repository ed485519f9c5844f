//! Measures one program's time and output against its limits, and against its submission's budget.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::launch::{Launch, Limits};
use super::platform::Child;
use crate::record::Limit;

/// How often a program is measured.
pub const TICK: Duration = Duration::from_millis(20);
/// A program that prints between its sleeps may sleep this many times as long, in one reply, as a silent one.
const WITH_OUTPUT: u32 = 3;

/// What a program has used since its start, or since its limits were last renewed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Used {
    pub cpu: Duration,
    pub output: u64,
    /// The most that it slept in one reply.
    pub sleep: Duration,
}

#[derive(Clone, Copy)]
pub struct Overrun {
    pub limit: Limit,
    /// Whether it ran out of wall time while it was ready to run.
    pub may_be_load: bool,
}

impl From<Limit> for Overrun {
    fn from(limit: Limit) -> Self {
        Self { limit, may_be_load: false }
    }
}

pub struct Meter {
    pub limits: Limits,
    budget: Arc<Budget>,
    renewed: Instant,
    cpu_at_renewal: Duration,
    used: Used,
    /// When the program was last measured, and its CPU time then.
    measured: Instant,
    cpu: Duration,
    reply: OpenReply,
}

/// The reply that is awaited.
struct OpenReply {
    began: Instant,
    cpu_before: Duration,
    asleep: Duration,
    asleep_in_silence: Duration,
}

impl OpenReply {
    fn new(cpu_before: Duration) -> Self {
        Self { began: Instant::now(), cpu_before, asleep: Duration::ZERO, asleep_in_silence: Duration::ZERO }
    }
}

impl Meter {
    pub fn new(launch: &Launch) -> Self {
        Self {
            limits: launch.limits,
            budget: Arc::clone(&launch.budget),
            renewed: Instant::now(),
            cpu_at_renewal: Duration::ZERO,
            used: Used::default(),
            measured: Instant::now(),
            cpu: Duration::ZERO,
            reply: OpenReply::new(Duration::ZERO),
        }
    }

    pub fn renew(&mut self, limits: Limits, cpu: Duration) {
        (self.limits, self.cpu, self.cpu_at_renewal) = (limits, cpu, cpu);
        (self.renewed, self.used) = (Instant::now(), Used::default());
        self.begin_reply();
    }

    pub fn used(&self, child: &Child) -> Used {
        Used { cpu: child.cpu().saturating_sub(self.cpu_at_renewal), ..self.used }
    }

    pub fn begin_reply(&mut self) {
        (self.reply, self.measured) = (OpenReply::new(self.cpu), Instant::now());
    }

    /// The part of `bytes` that the limit on output still covers, and whether that is all of them.
    pub fn admit<'a>(&mut self, bytes: &'a [u8]) -> (&'a [u8], bool) {
        let length = self.limits.output.saturating_sub(self.used.output).min(bytes.len() as u64);
        self.used.output += length;
        self.reply.asleep_in_silence = Duration::ZERO;
        (&bytes[..length as usize], length == bytes.len() as u64)
    }

    pub fn is_out_of_cpu(&mut self, child: &Child) -> bool {
        self.cpu = child.cpu();
        self.cpu.saturating_sub(self.cpu_at_renewal) > self.limits.cpu
    }

    /// Looks at the program itself only once in a tick. One that has just printed is not asleep, though it may be blocked.
    pub fn overrun(&mut self, child: &Child, is_quiet: bool) -> Option<Overrun> {
        let is_overdue = self.renewed.elapsed() > self.limits.wall;
        if is_overdue || self.measured.elapsed() >= TICK {
            let gap = std::mem::replace(&mut self.measured, Instant::now()).elapsed().min(2 * TICK);
            let is_asleep = is_quiet && child.is_asleep();
            if is_asleep {
                self.reply.asleep += gap;
                self.reply.asleep_in_silence += gap;
            }
            if self.is_out_of_cpu(child) {
                return Some(Limit::Cpu.into());
            }
            if is_overdue || self.has_overslept() {
                return Some(Overrun { limit: Limit::Wall, may_be_load: is_overdue && !is_asleep });
            }
        }
        (!self.budget.allows(self.own_time(), self.limits.expected)).then(|| Limit::Budget.into())
    }

    fn has_overslept(&self) -> bool {
        self.reply.asleep_in_silence > self.limits.sleep
            || self.reply.asleep > self.limits.sleep.saturating_mul(WITH_OUTPUT)
    }

    /// Of the open reply. One that came before any measurement counts for as long as it took.
    fn own_time(&self) -> Duration {
        let wall = self.reply.began.elapsed();
        if wall < TICK { wall } else { wall.min(self.cpu.saturating_sub(self.reply.cpu_before) + self.reply.asleep) }
    }

    /// Sleep that turned out to be a wait for input.
    pub fn forgive_sleep(&mut self) {
        self.reply.asleep -= std::mem::take(&mut self.reply.asleep_in_silence);
    }

    /// Charges the open reply to the budget.
    pub fn close_reply(&mut self, has_come: bool) {
        let took = self.own_time();
        self.budget.charge(took, if has_come { self.reply.asleep } else { took });
        self.used.sleep = self.used.sleep.max(self.reply.asleep);
        self.begin_reply();
    }
}
