//! One runtime for one submission, started again whenever student code brings it down.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

use super::classes::Classes;
use crate::drive::{CallPace, Fault};
use crate::process::{Limits, Session};
use crate::record::{Ending, Hang, Limit};
use crate::submission::{Confines, DataFile, Invocation, Language, Scratch};
use crate::tape::Reply;

/// Each game that is left unfinished leaves a sleeping thread, and threads count as processes.
pub const MOST_SLEEPERS: usize = 40;

/// A submission that is laid out for its language's adapter.
pub struct Prepared {
    pub classes: Classes,
    /// Starts the adapter.
    pub invocation: Invocation,
    /// One for each unit of the classes, under `top`.
    pub folders: Vec<PathBuf>,
    pub top: Scratch,
    pub most_sleepers: usize,
}

impl Prepared {
    /// Code looks for its files where it runs, or beside its own module.
    pub fn add_data(&mut self, data: Arc<[DataFile]>) -> Result<(), Fault> {
        (0..self.folders.len()).try_for_each(|unit| self.top.place(&unit.to_string(), &data))?;
        self.invocation.beside = data;
        Ok(())
    }
}

pub struct Runtime {
    language: Language,
    invocation: Invocation,
    confines: Confines,
    running: Option<(Session, Scratch)>,
    folders: Vec<PathBuf>,
    _top: Scratch,
    sleepers: usize,
    most_sleepers: usize,
    /// Whether student code of this case is stopped halfway.
    is_suspended: bool,
    pace: CallPace,
}

impl Runtime {
    /// Gives the list of classes back, for the tape.
    pub fn new(language: Language, confines: &Confines, prepared: Prepared) -> (Self, Classes) {
        let Prepared { classes, invocation, folders, top, most_sleepers } = prepared;
        let confines = confines.clone();
        (
            Self {
                language,
                invocation,
                confines,
                running: None,
                folders,
                _top: top,
                sleepers: 0,
                most_sleepers,
                is_suspended: false,
                pace: CallPace::default(),
            },
            classes,
        )
    }

    /// Begins a case: new classes with new statics, and a new allowance of time and output.
    pub fn fresh(&mut self, unit: usize, size: Option<usize>) -> Result<(), Fault> {
        self.sleepers += usize::from(std::mem::take(&mut self.is_suspended));
        if self.sleepers > self.most_sleepers {
            self.running = None;
        }
        let (size, hurried) =
            (size.map(|size| size.to_string()).unwrap_or_default(), self.pace.limits(self.confines.limits));
        let request =
            format!("fresh\t{}\t{size}\t{}", self.folders[unit].display(), hurried.output.min(i32::MAX as u64));
        // The adapter itself counts what the student prints; this covers its replies.
        let [limits, hurried] =
            [self.confines.limits, hurried].map(|it| Limits { output: it.output.saturating_add(64 << 20), ..it });
        // A thread of the last case's may still bring the runtime down, so it is started once more before giving up.
        for _ in 0..2 {
            if self.confines.budget.has_run_out() {
                self.running = None;
                return Ok(());
            }
            // A runtime that is starting has the whole limits.
            let is_new = self.running.is_none();
            if is_new {
                let scratch = Scratch::for_running(&self.invocation)?;
                self.running = Some((Session::start(&self.confines.launch(&self.invocation, &scratch))?, scratch));
                self.sleepers = 0;
            }
            self.running.iter_mut().for_each(|(session, _)| session.renew(if is_new { limits } else { hurried }));
            match self.converse(&request)?.ending {
                None => {
                    self.running.iter_mut().filter(|_| is_new).for_each(|(session, _)| session.renew(hurried));
                    return Ok(());
                }
                Some(Ending::Exceeded(Limit::Budget)) => return Ok(()),
                Some(Ending::Exceeded(limit)) if is_new => {
                    return Err(Fault::machine(format!("{} cannot start within the limit on {limit}", self.language)));
                }
                Some(_) => {}
            }
        }
        Err(Fault::machine(format!("the {} runtime does not start; see `tictac doctor`", self.language)))
    }

    /// One request, and its reply or the end of the runtime.
    pub fn exchange(&mut self, request: &str) -> Result<Reply, Fault> {
        let began = Instant::now();
        let mut reply = self.converse(request)?;
        self.pace.learn_from(&mut reply, began.elapsed());
        Ok(reply)
    }

    fn converse(&mut self, request: &str) -> Result<Reply, Fault> {
        let Some((mut session, scratch)) = self.running.take() else {
            let is_cut = self.confines.budget.has_run_out();
            let ending = if is_cut { Ending::Exceeded(Limit::Budget) } else { Ending::Exited(1) };
            return Ok(Reply { ending: Some(ending), ..Reply::default() });
        };
        session.send(format!("{request}\n").as_bytes())?;
        let mut line = Vec::new();
        loop {
            if let Some(ending) = session.until_line(&mut line)? {
                let words = &session.last_words;
                let so_far = words.text.lines().rev().find_map(|line| read_reply(line.as_bytes())).unwrap_or_default();
                let hang =
                    matches!(ending, Ending::Exceeded(_)).then(|| Hang { place: words.place.clone(), haste: None });
                return Ok(Reply { ending: Some(ending), hang, ..so_far });
            }
            // Anything else was written past System.out, by the student or by the runtime.
            let Some(reply) = read_reply(&line) else { continue };
            self.is_suspended |= matches!(reply.answer["status"].as_str(), Some("waiting" | "exited" | "flooded"));
            let has_flooded = reply.answer["status"] == "flooded";
            self.pace.has_flooded |= has_flooded;
            session.close_reply(!has_flooded);
            self.running = Some((session, scratch));
            return Ok(reply);
        }
    }
}

fn read_reply(line: &[u8]) -> Option<Reply> {
    let Ok(Value::Object(mut answer)) = serde_json::from_slice(line.strip_prefix(b"@tictac ")?) else { return None };
    let printed = if let Some(Value::String(text)) = answer.remove("printed") { text } else { String::new() };
    answer.retain(|name, value| !value.is_null() && (name != "boards" || value[0] != Value::Null));
    Some(Reply { printed: printed.into(), answer: answer.into(), ..Reply::default() })
}
