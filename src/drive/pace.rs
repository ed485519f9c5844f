//! How long a program is waited for. It gets the suite's whole limits until it hangs, and from then on only a few times
//! what it has been seen to need, so that a hang is paid for once and not in every case.

use std::time::Duration;

use super::program::{Patience, Start};
use crate::process::{Limits, Used};
use crate::record::{Ending, Haste, Limit};
use crate::tape::Reply;

/// Each node of a case's minimax tree adds this much to the case's limits.
const TIME_PER_NODE: Duration = Duration::from_micros(150);
const BYTES_PER_NODE: u64 = 2048;
/// Of disk, for a program whose smaller trees show that it needs less than the most.
const FEWEST_BYTES_PER_NODE: u64 = 256;
/// A smaller tree is mostly prompts, and says nothing of the size of a node.
const TELLING_NODES: u64 = 1000;

/// Enough for a runtime to start, and a small search.
const GLANCE: Duration = Duration::from_secs(2);
const GLANCE_ASLEEP: Duration = Duration::from_secs(1);
const MOMENT: Duration = Duration::from_millis(250);
const MOMENT_ASLEEP: Duration = Duration::from_millis(100);
/// Of output for one case, which is all that an adapter keeps of a reply.
const AFTER_A_FLOOD: u64 = 256 << 10;
/// In hangs.
const HABIT: usize = 3;
/// How many times its own pace a program is allowed.
const LEEWAY: u32 = 3;

/// What one program has shown of itself, over all its games.
#[derive(Default)]
pub struct Pace {
    /// None until it has hung.
    haste: Option<Haste>,
    hangs: usize,
    /// The most CPU time that a first move has taken, and the largest tree that one was made from.
    slowest: Duration,
    most_nodes: u64,
    /// The most that a later turn has taken. A program may open from a book, and search only then.
    slowest_later: Duration,
    longest_sleep: Duration,
    bytes_per_node: Option<u64>,
    /// Whether it has been seen to block on its input, and to take input without having blocked.
    pub reads: bool,
    pub polls: bool,
}

/// What one game is allowed.
#[derive(Clone, Copy)]
pub struct Terms {
    /// Until the program's first move.
    pub first: Limits,
    /// What each later turn gets beyond its share of the turn before.
    later: Limits,
    pub haste: Option<Haste>,
}

impl Pace {
    /// For a game whose first search has so many nodes, and may print them.
    pub fn terms(&self, suite: Limits, start: &Start, nodes: u64) -> Terms {
        let is_a_reply = start.patience == Patience::ForAGuess && start.file.is_none();
        let share = if is_a_reply { start.position.shape().area() as u32 } else { 1 };
        let (for_nodes, mut whole) = (TIME_PER_NODE * nodes as u32 / share, suite);
        let estimate = (self.most_nodes > 0)
            .then(|| self.slowest.mul_f64((nodes as f64 / self.most_nodes as f64).max(1.0)).saturating_mul(LEEWAY));
        (whole.cpu, whole.wall) = (suite.cpu + for_nodes, suite.wall + for_nodes * 2);
        if start.is_familiar {
            whole.cpu = whole.cpu.min(suite.cpu.saturating_add(estimate.unwrap_or(for_nodes)));
        }
        whole.expected = estimate.unwrap_or_default();
        if start.file.is_some() {
            let seen = self.bytes_per_node.map_or(BYTES_PER_NODE, |bytes| bytes.saturating_mul(4));
            whole.output += BYTES_PER_NODE * nodes;
            whole.disk += seen.clamp(FEWEST_BYTES_PER_NODE, BYTES_PER_NODE) * nodes;
        }
        let hurried = |haste, cpu: Duration, asleep: Duration, for_search: Duration| {
            let sleep = if self.polls { suite.sleep } else { suite.sleep.min(asleep + self.longest_sleep * 2) };
            let first = Limits { cpu: whole.cpu.min(cpu.saturating_add(for_search)), sleep, ..whole };
            let cpu = suite.cpu.min(cpu + self.slowest_later * LEEWAY);
            Terms { first, later: Limits { cpu, sleep, ..suite }, haste: Some(haste) }
        };
        match (start.patience, self.haste) {
            (Patience::Glance, _) => {
                let first = Limits { cpu: GLANCE, wall: GLANCE * 2, sleep: GLANCE, ..whole };
                Terms { first, later: first, haste: None }
            }
            (Patience::Full, _) | (_, None) => Terms { first: whole, later: suite, haste: None },
            // An experiment is not made again, so it gets more than a case, until hanging is plainly its habit.
            _ if start.case.is_none() => {
                let for_search = estimate.unwrap_or(for_nodes).min(for_nodes);
                let terms = hurried(Haste::AfterAHang, GLANCE, GLANCE_ASLEEP, for_search);
                let brief = hurried(Haste::AfterAHang, MOMENT, MOMENT, for_search);
                if self.hangs > HABIT { Terms { later: brief.later, ..terms } } else { terms }
            }
            (_, Some(haste)) => hurried(haste, MOMENT, MOMENT_ASLEEP, estimate.unwrap_or(GLANCE + for_nodes)),
        }
    }

    pub fn saw_first_move(&mut self, nodes: u64, used: Used, written: u64) {
        (self.slowest, self.most_nodes) = (self.slowest.max(used.cpu), self.most_nodes.max(nodes).max(1));
        if nodes >= TELLING_NODES {
            self.bytes_per_node = self.bytes_per_node.max(Some((used.output + written) / nodes));
        }
    }

    pub fn saw_later_move(&mut self, used: Used) {
        self.slowest_later = self.slowest_later.max(used.cpu);
    }

    pub fn saw_reply(&mut self, used: Used) {
        self.longest_sleep = self.longest_sleep.max(used.sleep);
    }

    pub fn saw_hang(&mut self, haste: Haste) {
        self.hangs += 1;
        if self.haste != Some(Haste::AfterAHang) {
            self.haste = Some(haste);
        }
    }
}

impl Terms {
    /// Each search of a game is no larger than the one before, so the time for the first is not needed again.
    pub fn after_a_turn(&self, used: Used) -> Limits {
        let Self { first, later, .. } = *self;
        let (cpu, output) = (later.cpu + used.cpu * 2, later.output + used.output * 2);
        Limits { cpu: cpu.min(first.cpu.max(later.cpu)), output: output.min(first.output), sleep: later.sleep, ..first }
    }
}

/// The same for a runtime that is asked one small thing after another.
#[derive(Default)]
pub struct CallPace {
    has_hung: bool,
    pub has_flooded: bool,
    slowest: Duration,
}

impl CallPace {
    pub fn limits(&self, suite: Limits) -> Limits {
        let enough = |least: Duration| if self.has_hung { least + self.slowest * (LEEWAY + 1) } else { Duration::MAX };
        let output = if self.has_flooded { suite.output.min(AFTER_A_FLOOD) } else { suite.output };
        Limits { cpu: suite.cpu.min(enough(MOMENT * 2)), sleep: suite.sleep.min(enough(MOMENT)), output, ..suite }
    }

    /// A hang that was met with haste is marked so.
    pub fn learn_from(&mut self, reply: &mut Reply, took: Duration) {
        match (&mut reply.hang, reply.ending) {
            (Some(hang), Some(Ending::Exceeded(Limit::Cpu | Limit::Wall))) => {
                hang.haste = std::mem::replace(&mut self.has_hung, true).then_some(Haste::AfterAHang);
            }
            (_, None) => self.slowest = self.slowest.max(took),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;

    #[test]
    fn a_program_that_thinks_only_after_its_first_move_keeps_that_time_after_a_hang() {
        let (ten, thought) = (Duration::from_secs(10), Duration::from_secs(1));
        let suite =
            Limits { cpu: ten, wall: ten, sleep: ten, expected: ten, memory: 0, processes: 0, output: 0, disk: 0 };
        let start = Start {
            position: Position::start(3),
            file: None,
            terminal: false,
            case: Some("taken".to_owned()),
            patience: Patience::Usual,
            is_familiar: true,
        };
        let mut pace = Pace::default();
        pace.saw_first_move(0, Used::default(), 0);
        pace.saw_later_move(Used { cpu: thought, ..Used::default() });
        pace.saw_hang(Haste::AfterAHang);
        let allowed = pace.terms(suite, &start, 0).after_a_turn(Used::default()).cpu;
        assert!((thought * 2..ten).contains(&allowed), "{allowed:?}");
    }
}
