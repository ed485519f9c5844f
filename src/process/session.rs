//! A conversation with one running program, within budgets of CPU time, wall time and output.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use super::event::{ChildEvent, Input};
use super::excerpt::Excerpt;
use super::interrupt::refuse_if_interrupted;
use super::launch::{Launch, Limits, OrMachine, ProcessError};
use super::platform::Child;
use super::waiting::Watch;
use crate::record::{Ending, Limit};

/// How often the CPU budget and the interrupt flag are looked at.
const TICK: Duration = Duration::from_millis(20);
/// A quiet program is looked at after the first pause, then at pauses that grow to the longest.
const FIRST_PAUSE: Duration = Duration::from_micros(30);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);
/// After each of this many first pieces of a reply it is looked at with no pause. A long stream would be slowed by that.
const SHORT_REPLY: u64 = 4;
/// After this many pieces, output is left to gather between reads. Waking for each flushed line costs more than judging it.
const LONG_REPLY: u64 = 64;
const GATHERING: Duration = Duration::from_micros(200);

thread_local!(static ENDED_BY_LOAD: Cell<u64> = const { Cell::new(0) });

/// How many of this thread's programs have ended in a way that load can bring about: out of wall time, or killed.
pub fn ended_by_load() -> u64 {
    ENDED_BY_LOAD.get()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// The program has taken all its input and waits for more.
    Waiting,
    Ended(Ending),
}

/// A program that was run to its end. Each stream is cut to its head and tail.
#[derive(Clone, Debug)]
pub struct Finished {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a program on pipes with nothing to read.
pub fn run_to_end(launch: &Launch) -> Result<Finished, ProcessError> {
    let mut session = Session::with_input(launch, Input::Empty)?;
    let mut stdout = Excerpt::default();
    loop {
        if let Progression::Ended(ending) = session.step(TICK, &mut stdout)? {
            return Ok(Finished { ending, stdout: stdout.text(), stderr: session.stderr() });
        }
    }
}

/// Dropping a session ends the program and every descendant, and waits until they are gone.
pub struct Session {
    child: Child,
    budget: Budget,
    watch: Watch,
    /// Output that followed the last line handed out.
    unread: VecDeque<u8>,
    stderr: Excerpt,
    ending: Option<Ending>,
}

struct Budget {
    limits: Limits,
    since: Instant,
    cpu_before: Duration,
    cpu_checked: Instant,
    output_left: u64,
}

impl Budget {
    fn new(limits: Limits, cpu_before: Duration) -> Self {
        let now = Instant::now();
        Self { limits, since: now, cpu_before, cpu_checked: now, output_left: limits.output }
    }

    /// The part of `bytes` that the output budget still covers, and whether that is all of them.
    fn admit<'a>(&mut self, bytes: &'a [u8]) -> (&'a [u8], bool) {
        let length = self.output_left.min(bytes.len() as u64);
        self.output_left -= length;
        (&bytes[..length as usize], length == bytes.len() as u64)
    }
}

enum Progression {
    Output,
    Quiet,
    Ended(Ending),
}

impl Session {
    pub fn start(launch: &Launch) -> Result<Session, ProcessError> {
        Self::with_input(launch, Input::Open)
    }

    fn with_input(launch: &Launch, input: Input) -> Result<Session, ProcessError> {
        refuse_if_interrupted()?;
        Ok(Session {
            child: Child::spawn(launch, input)?,
            budget: Budget::new(launch.limits, Duration::ZERO),
            watch: Watch::default(),
            unread: VecDeque::new(),
            stderr: Excerpt::default(),
            ending: None,
        })
    }

    /// Streams standard output until the program has taken all its input and waits for more, or ends.
    pub fn until_stop(&mut self, out: &mut dyn Write) -> Result<Stop, ProcessError> {
        io::copy(&mut self.unread, out).or_machine("keep the program's output")?;
        let mut pause = FIRST_PAUSE;
        let mut waiting = false;
        let mut pieces = 0;
        loop {
            // What it wrote just before it began to wait may still be on its way, so look once more.
            match self.step(if waiting { Duration::ZERO } else { pause }, out)? {
                Progression::Ended(ending) => return Ok(Stop::Ended(ending)),
                Progression::Output => {
                    pieces += 1;
                    if pieces > LONG_REPLY {
                        std::thread::sleep(GATHERING);
                    }
                    (pause, waiting) = (if pieces <= SHORT_REPLY { Duration::ZERO } else { FIRST_PAUSE }, false);
                }
                Progression::Quiet if waiting && self.is_out_of_cpu() => {
                    return Ok(Stop::Ended(self.end_for(Limit::Cpu)));
                }
                Progression::Quiet if waiting => return Ok(Stop::Waiting),
                Progression::Quiet => {
                    let activity = self.child.activity();
                    waiting = self.watch.is_waiting(activity, pause, self.budget.limits.wall, || self.child.cpu());
                    pause = (pause + pause / 2).clamp(FIRST_PAUSE, LONGEST_PAUSE);
                }
            }
        }
    }

    /// Replaces `line` with the next line of standard output, without its `\n`. When no whole line is left, gives the
    /// ending, and `line` holds whatever followed the last `\n`.
    pub fn until_line(&mut self, line: &mut Vec<u8>) -> Result<Option<Ending>, ProcessError> {
        refuse_if_interrupted()?;
        line.clear();
        loop {
            self.unread.read_until(b'\n', line).or_machine("keep the program's output")?;
            if line.pop_if(|last| *last == b'\n').is_some() {
                return Ok(None);
            }
            if self.ending.is_some() {
                return Ok(self.ending);
            }
            let mut unread = std::mem::take(&mut self.unread);
            self.step(TICK, &mut unread)?;
            self.unread = unread;
        }
    }

    /// Never blocks: what does not fit at once is passed on during later calls. A program that has ended ignores it.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), ProcessError> {
        refuse_if_interrupted()?;
        self.watch.saw_input();
        if self.ending.is_some() { Ok(()) } else { self.child.send(bytes) }
    }

    /// The head and tail of standard error so far.
    pub fn stderr(&self) -> String {
        self.stderr.text()
    }

    /// Starts fresh budgets of CPU time, wall time and output. The other limits stay as they were at the start.
    pub fn renew(&mut self, limits: Limits) {
        self.budget = Budget::new(limits, self.child.cpu());
    }

    /// CPU time of the program and its descendants since the start or the last renewal.
    pub fn cpu_used(&self) -> Duration {
        self.child.cpu().saturating_sub(self.budget.cpu_before)
    }

    /// Waits up to `patience` for one thing to happen, and holds the program to its budgets.
    fn step(&mut self, patience: Duration, out: &mut dyn Write) -> Result<Progression, ProcessError> {
        refuse_if_interrupted()?;
        if let Some(ending) = self.ending {
            return Ok(Progression::Ended(ending));
        }
        let (step, fits) = match self.child.next_event(patience)? {
            ChildEvent::Stdout(bytes) => {
                let (bytes, fits) = self.budget.admit(bytes);
                out.write_all(bytes).or_machine("keep the program's output")?;
                self.watch.saw_output(bytes);
                (Progression::Output, fits)
            }
            ChildEvent::Stderr(bytes) => {
                let (bytes, fits) = self.budget.admit(bytes);
                self.stderr.push(bytes);
                self.watch.saw_output(bytes);
                (Progression::Output, fits)
            }
            ChildEvent::Quiet => (Progression::Quiet, true),
            ChildEvent::Ended(ending) => {
                // Slipping out between two checks must not change the verdict.
                let late = !matches!(ending, Ending::Exceeded(_)) && self.is_out_of_cpu();
                let ending = if late { Ending::Exceeded(Limit::Cpu) } else { ending };
                return Ok(Progression::Ended(self.note(ending)));
            }
        };
        let passed = if fits { self.time_limit_passed() } else { Some(Limit::Output) };
        Ok(passed.map_or(step, |limit| Progression::Ended(self.end_for(limit))))
    }

    fn time_limit_passed(&mut self) -> Option<Limit> {
        let now = Instant::now();
        let overdue = now - self.budget.since > self.budget.limits.wall;
        if overdue || now - self.budget.cpu_checked >= TICK {
            self.budget.cpu_checked = now;
            if self.is_out_of_cpu() {
                return Some(Limit::Cpu);
            }
        }
        overdue.then_some(Limit::Wall)
    }

    fn is_out_of_cpu(&self) -> bool {
        self.cpu_used() > self.budget.limits.cpu
    }

    fn end_for(&mut self, limit: Limit) -> Ending {
        self.child.stop();
        self.note(Ending::Exceeded(limit))
    }

    fn note(&mut self, ending: Ending) -> Ending {
        let may_be_load = ending == Ending::Exceeded(Limit::Wall) || ending.is_killed();
        ENDED_BY_LOAD.set(ENDED_BY_LOAD.get() + u64::from(may_be_load));
        *self.ending.insert(ending)
    }
}
