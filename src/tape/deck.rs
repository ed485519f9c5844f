//! Recording, and finding the way through a recording again.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::take::{Reply, Request, Step, Take};
use crate::process::{OrMachine, ProcessError};
use crate::record::{Ending, Limit, Output};

/// Of one tape, with long output counted as it is compressed. A submission that passes it is graded without a tape.
pub const MOST_BYTES: u64 = 64 << 20;

/// The grader's own failure. Whatever a program does wrong is recorded instead.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Process(#[from] ProcessError),
    /// A stored tape was asked about this subject, and lacks the answer.
    #[error("its tape lacks {0}")]
    Untaped(String),
}

impl Fault {
    pub fn machine(cause: impl Into<String>) -> Self {
        ProcessError::Machine(cause.into()).into()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Programs run, and nothing is kept.
    Off,
    Recording,
    Replaying,
}

pub struct Tape {
    mode: Cell<Mode>,
    takes: RefCell<Vec<Take>>,
    /// In a replay, whether each take has been used. A random program has several of one subject, which come in turn.
    used: RefCell<Vec<bool>>,
    room: Cell<u64>,
    clock: Cell<Duration>,
    is_cut_short: Cell<bool>,
}

impl Tape {
    fn new(mode: Mode, takes: Vec<Take>, room: u64) -> Self {
        let used = vec![false; takes.len()].into();
        Self {
            mode: mode.into(),
            takes: takes.into(),
            used,
            room: room.into(),
            clock: Cell::default(),
            is_cut_short: false.into(),
        }
    }

    pub fn off() -> Self {
        Self::new(Mode::Off, Vec::new(), 0)
    }

    pub fn blank(most_bytes: u64) -> Self {
        Self::new(Mode::Recording, Vec::new(), most_bytes)
    }

    pub fn replaying(takes: Vec<Take>) -> Self {
        Self::new(Mode::Replaying, takes, 0)
    }

    /// Whether nothing goes onto it or comes off it.
    pub fn is_off(&self) -> bool {
        self.mode.get() == Mode::Off
    }

    /// None where it has outgrown its limit.
    pub fn into_takes(self) -> Option<Vec<Take>> {
        (self.mode.get() != Mode::Off).then(|| self.takes.into_inner())
    }

    /// How long the programs have taken so far. A replay gives the same times as its recording.
    pub fn clock(&self) -> Duration {
        self.clock.get()
    }

    /// Whether the submission's budget has stopped one of its programs.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short.get()
    }

    /// Something that is done in one step, such as a build.
    pub fn once<T: Serialize + DeserializeOwned>(
        &self,
        subject: &str,
        live: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let answer =
            || Ok(Reply { answer: serde_json::to_value(live()?).or_machine("tape a step")?, ..Reply::default() });
        let reply = Track::new(subject.to_owned(), None).step(self, Request::Start, answer)?;
        serde_json::from_value(reply.answer).map_err(|_| Fault::Untaped(subject.to_owned()))
    }

    /// False, and the tape is emptied, where there is no room for the step.
    fn make_room(&self, step: &Step) -> bool {
        match self.room.get().checked_sub(weight(step)) {
            Some(room) => self.room.set(room),
            None => {
                self.mode.set(Mode::Off);
                self.takes.take();
            }
        }
        self.mode.get() == Mode::Recording
    }
}

/// One life of one program, as it goes onto a tape or comes off one.
pub struct Track {
    subject: String,
    case: Option<String>,
    take: Option<usize>,
    steps: usize,
}

impl Track {
    pub fn new(subject: String, case: Option<&str>) -> Self {
        Self { subject, case: case.map(str::to_owned), take: None, steps: 0 }
    }

    /// The program's reply. `live` gets it from the program itself, and is not called in a replay.
    pub fn step(
        &mut self,
        tape: &Tape,
        request: Request,
        live: impl FnOnce() -> Result<Reply, Fault>,
    ) -> Result<Reply, Fault> {
        let step = match tape.mode.get() {
            Mode::Replaying => self.replay(tape, &request).ok_or_else(|| self.untaped())?,
            mode => {
                let began = Instant::now();
                let step = Step { request, reply: live()?, millis: began.elapsed().as_millis() as u64 };
                if mode == Mode::Recording && tape.make_room(&step) {
                    self.record(tape, step.clone());
                }
                step
            }
        };
        self.steps += 1;
        tape.is_cut_short.set(tape.is_cut_short() || step.reply.ending == Some(Ending::Exceeded(Limit::Budget)));
        tape.clock.set(tape.clock().saturating_add(Duration::from_millis(step.millis)));
        Ok(step.reply)
    }

    fn untaped(&self) -> Fault {
        Fault::Untaped(match &self.case {
            Some(case) => format!("an exchange on the case {case}"),
            None => format!("an experiment on {}", self.subject),
        })
    }

    fn record(&mut self, tape: &Tape, step: Step) {
        let mut takes = tape.takes.borrow_mut();
        let take = *self.take.get_or_insert_with(|| {
            takes.push(Take { subject: self.subject.clone(), case: self.case.clone(), steps: Vec::new() });
            takes.len() - 1
        });
        takes[take].steps.push(step);
    }

    /// Stays on one take while it can. A judge that has changed may ask in another order, so any take that has gone the
    /// same way so far may stand in.
    fn replay(&mut self, tape: &Tape, request: &Request) -> Option<Step> {
        let (takes, mut used) = (tape.takes.borrow(), tape.used.borrow_mut());
        let answers = |&take: &usize| takes[take].steps.get(self.steps).is_some_and(|step| step.request == *request);
        let so_far = self.take.map_or(&[][..], |take| &takes[take].steps[..self.steps]);
        let went_alike = |&take: &usize| {
            let Take { subject, case, steps } = &takes[take];
            (case, subject) == (&self.case, &self.subject)
                && so_far.iter().zip(steps).all(|(a, b)| a.request == b.request && a.reply == b.reply)
        };
        let other = || (0..takes.len()).filter(answers).filter(went_alike).min_by_key(|&take| used[take]);
        let take = self.take.filter(answers).or_else(other)?;
        (self.take, used[take]) = (Some(take), true);
        Some(takes[take].steps[self.steps].clone())
    }
}

/// About what a step takes in memory and on disk.
fn weight(step: &Step) -> u64 {
    let Reply { printed, stderr, answer, files, .. } = &step.reply;
    let of_output = |output: &Output| {
        let packed = output.packed().ok().flatten().and_then(|file| file.metadata().ok());
        output.kept().len() as u64 + packed.map_or(0, |file| file.len())
    };
    let typed = if let Request::Type(text) | Request::Ask(text) = &step.request { text.len() } else { 0 };
    let words = size_of::<Step>() + typed + stderr.as_ref().map_or(0, String::len) + json_weight(answer);
    words as u64 + files.iter().chain([printed]).map(of_output).sum::<u64>()
}

fn json_weight(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(json_weight).sum(),
            Value::Object(fields) => fields.iter().map(|(name, value)| name.len() + json_weight(value)).sum(),
            _ => 0,
        }
}
