//! One runtime for one submission, started again whenever student code brings it down.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use super::classes::Classes;
use crate::drive::Fault;
use crate::process::Session;
use crate::record::Ending;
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
        let (size, mut limits) = (size.map(|size| size.to_string()).unwrap_or_default(), self.confines.limits);
        let request =
            format!("fresh\t{}\t{size}\t{}", self.folders[unit].display(), limits.output.min(i32::MAX as u64));
        // The adapter itself counts what the student prints; this covers its replies.
        limits.output = limits.output.saturating_add(64 << 20);
        // A thread of the last case's may still bring the runtime down, so it is started once more before giving up.
        for _ in 0..2 {
            if self.running.is_none() {
                let scratch = Scratch::for_running(&self.invocation)?;
                self.running = Some((Session::start(&self.confines.launch(&self.invocation, &scratch))?, scratch));
                self.sleepers = 0;
            }
            self.running.iter_mut().for_each(|(session, _)| session.renew(limits));
            match self.exchange(&request)?.ending {
                None => return Ok(()),
                Some(Ending::Exceeded(limit)) if self.sleepers == 0 => {
                    return Err(Fault::machine(format!(
                        "{} cannot start within the suite's limit on {limit}",
                        self.language
                    )));
                }
                Some(_) => {}
            }
        }
        Err(Fault::machine(format!("the {} runtime does not start; see `tictac doctor`", self.language)))
    }

    /// One request, and its reply or the end of the runtime.
    pub fn exchange(&mut self, request: &str) -> Result<Reply, Fault> {
        let ended = |ending| Ok(Reply { ending: Some(ending), ..Reply::default() });
        let Some((mut session, scratch)) = self.running.take() else { return ended(Ending::Exited(1)) };
        session.send(format!("{request}\n").as_bytes())?;
        let mut line = Vec::new();
        loop {
            if let Some(ending) = session.until_line(&mut line)? {
                return ended(ending);
            }
            // Anything else was written past System.out, by the student or by the runtime.
            let Some(Ok(Value::Object(mut answer))) = line.strip_prefix(b"@tictac ").map(serde_json::from_slice) else {
                continue;
            };
            let status = answer.get("status").and_then(Value::as_str);
            self.is_suspended |= matches!(status, Some("waiting" | "exited" | "flooded"));
            self.running = Some((session, scratch));
            let printed = if let Some(Value::String(text)) = answer.remove("printed") { text } else { String::new() };
            answer.retain(|name, value| !value.is_null() && (name != "boards" || value[0] != Value::Null));
            return Ok(Reply { printed: printed.into(), answer: answer.into(), ..Reply::default() });
        }
    }
}
