//! A conversation with one running program, within its limits.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, Write};
use std::time::Duration;

use super::event::{ChildEvent, Input};
use super::excerpt::Excerpt;
use super::interrupt::refuse_if_interrupted;
use super::last_words::LastWords;
use super::launch::{Launch, Limits, OrMachine, ProcessError};
use super::meter::{Meter, Overrun, TICK, Used};
use super::platform::Child;
use super::waiting::Watch;
use crate::record::{Ending, Limit};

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
    meter: Meter,
    watch: Watch,
    /// Output that followed the last line handed out.
    unread: VecDeque<u8>,
    stderr: Excerpt,
    ending: Option<Ending>,
    /// Empty unless it was stopped for the time that it took.
    pub last_words: LastWords,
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
            meter: Meter::new(launch),
            watch: Watch::default(),
            unread: VecDeque::new(),
            stderr: Excerpt::default(),
            ending: None,
            last_words: LastWords::default(),
        })
    }

    /// Streams standard output until the program has taken all its input and waits for more, or ends. If `out` refuses
    /// some as too large, the program has passed its limit on output.
    pub fn until_stop(&mut self, out: &mut dyn Write) -> Result<Stop, ProcessError> {
        io::copy(&mut self.unread, out).or_machine("keep the program's output")?;
        let mut pause = FIRST_PAUSE;
        let (mut waiting, was_known_to_poll) = (false, self.watch.guessed_before);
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
                Progression::Quiet if waiting => return Ok(self.come_to_rest(was_known_to_poll)),
                Progression::Quiet => {
                    let (activity, Limits { wall, sleep, .. }) = (self.child.activity(), self.meter.limits);
                    waiting = self.watch.is_waiting(activity, pause, wall.min(sleep), || self.child.cpu());
                    pause = (pause + pause / 2).clamp(FIRST_PAUSE, LONGEST_PAUSE);
                }
            }
        }
    }

    fn come_to_rest(&mut self, was_known_to_poll: bool) -> Stop {
        if self.meter.is_out_of_cpu(&self.child) {
            return Stop::Ended(self.end_for(Limit::Cpu.into()));
        }
        // A first guess may be wrong, and a program that never takes input must not be waited for without end.
        if was_known_to_poll {
            self.meter.forgive_sleep();
        }
        self.meter.close_reply(true);
        Stop::Waiting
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

    /// Tells a session that is read by lines that the reply is over. One that gave no answer counts as a stall.
    pub fn close_reply(&mut self, is_an_answer: bool) {
        self.meter.close_reply(is_an_answer);
    }

    /// Never blocks: what does not fit at once is passed on during later calls. A program that has ended ignores it.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), ProcessError> {
        refuse_if_interrupted()?;
        self.watch.saw_input();
        self.meter.begin_reply();
        if self.ending.is_some() { Ok(()) } else { self.child.send(bytes) }
    }

    /// The head and tail of standard error so far.
    pub fn stderr(&self) -> String {
        self.stderr.text()
    }

    /// Starts afresh the limits on time and output. The others stay as they were at the start.
    pub fn renew(&mut self, limits: Limits) {
        self.meter.renew(limits, self.child.cpu());
    }

    /// By the program and its descendants.
    pub fn used(&self) -> Used {
        self.meter.used(&self.child)
    }

    /// Whether it was only guessed to be waiting when it last came to rest.
    pub fn is_guessed_to_wait(&self) -> bool {
        self.watch.guessed_before
    }

    /// For a program that is known not to block on its input, so that the first guess need not be slow.
    pub fn expect_polling(&mut self) {
        self.watch.guessed_before = true;
    }

    /// Waits up to `patience` for one thing to happen, and holds the program to its limits.
    fn step(&mut self, patience: Duration, out: &mut dyn Write) -> Result<Progression, ProcessError> {
        refuse_if_interrupted()?;
        if let Some(ending) = self.ending {
            return Ok(Progression::Ended(ending));
        }
        let (step, fits) = match self.child.next_event(patience)? {
            ChildEvent::Stdout(bytes) => {
                let (bytes, fits) = self.meter.admit(bytes);
                let is_kept = match out.write_all(bytes) {
                    Err(error) if error.kind() == ErrorKind::FileTooLarge => false,
                    written => written.map(|()| true).or_machine("keep the program's output")?,
                };
                self.watch.saw_output(bytes);
                (Progression::Output, fits && is_kept)
            }
            ChildEvent::Stderr(bytes) => {
                let (bytes, fits) = self.meter.admit(bytes);
                self.stderr.push(bytes);
                self.watch.saw_output(bytes);
                (Progression::Output, fits)
            }
            ChildEvent::Quiet => (Progression::Quiet, true),
            ChildEvent::Ended(ending) => {
                // Slipping out between two checks must not change the verdict.
                let late = self.meter.is_out_of_cpu(&self.child) && !matches!(ending, Ending::Exceeded(_));
                let ending = if late { Ending::Exceeded(Limit::Cpu) } else { ending };
                return Ok(Progression::Ended(self.note(ending, ending.is_killed())));
            }
        };
        let is_quiet = matches!(step, Progression::Quiet);
        let passed = if fits { self.meter.overrun(&self.child, is_quiet) } else { Some(Limit::Output.into()) };
        Ok(passed.map_or(step, |overrun| Progression::Ended(self.end_for(overrun))))
    }

    fn end_for(&mut self, Overrun { limit, may_be_load }: Overrun) -> Ending {
        let ending = self.note(Ending::Exceeded(limit), may_be_load);
        if limit != Limit::Output {
            self.last_words = LastWords::of(&mut self.child);
        }
        self.child.stop();
        ending
    }

    fn note(&mut self, ending: Ending, may_be_load: bool) -> Ending {
        self.meter.close_reply(!matches!(ending, Ending::Exceeded(_)));
        ENDED_BY_LOAD.set(ENDED_BY_LOAD.get() + u64::from(may_be_load));
        *self.ending.insert(ending)
    }
}
