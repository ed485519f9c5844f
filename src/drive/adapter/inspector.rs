//! Requests to the adapter, through a tape.

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::classes::Classes;
use super::java::{self, Adapter};
use super::python;
use super::runtime::Runtime;
use crate::drive::{Answer, Fault, Halt, Trouble};
use crate::record::{Ending, Hang, Limit, Output};
use crate::submission::build::{Unbuilt, Workshop};
use crate::submission::{Confines, Language, Submission};
use crate::suite::Provided;
use crate::tape::{Request, Tape, Track};

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Waiting,
    Exited,
    Threw,
    Flooded,
    /// The adapter could not do as it was asked.
    Unreachable,
    /// The runtime has ended.
    #[default]
    Gone,
}

#[derive(Debug, Default, Deserialize)]
pub struct AdapterReply {
    pub status: Status,
    #[serde(default)]
    pub value: Value,
    #[serde(skip)]
    pub printed: Output,
    #[serde(default)]
    pub boards: Vec<Value>,
    #[serde(default)]
    pub remembered: Option<usize>,
    /// How the runtime ended, where it is gone.
    #[serde(skip)]
    pub ending: Option<Ending>,
    #[serde(skip)]
    pub hang: Option<Hang>,
}

pub struct Inspector<'a> {
    /// None in a replay.
    runtime: RefCell<Option<Runtime>>,
    tape: &'a Tape,
    track: RefCell<Track>,
}

impl<'a> Inspector<'a> {
    /// Compiles the sources in one language, with `provided` standing in for classes that they lack.
    pub fn build(
        language: Language,
        workshop: &Workshop,
        confines: &Confines,
        adapter: &Adapter,
        tape: &'a Tape,
        submission: &Submission,
        provided: &[Provided],
    ) -> Result<(Self, Classes), Fault> {
        let mut runtime = None;
        let classes = tape.once(&format!("the {language} build"), || {
            let sources = submission.sources();
            let tool = match workshop.tool_for(language, &sources)? {
                Ok(tool) => tool,
                Err(advice) => return Ok(Classes { units: Vec::new(), failure: Some(Unbuilt::NoTool(advice)) }),
            };
            let own: Vec<_> = sources.iter().filter(|source| source.language == language).collect();
            let mut prepared = match language {
                Language::Python => python::prepare(workshop, &tool, &own, provided)?,
                _ => java::prepare(workshop, &tool, adapter, &own, provided)?,
            };
            prepared.add_data(submission.inputs(&sources))?;
            let (ready, classes) = Runtime::new(language, confines, prepared);
            runtime = Some(ready);
            Ok(classes)
        })?;
        Ok((Self { runtime: runtime.into(), tape, track: Track::new(String::new(), None).into() }, classes))
    }

    pub fn clock(&self) -> Duration {
        self.tape.clock()
    }

    /// Loads one unit's classes anew. `purpose` and `case` say on the tape what for.
    pub fn fresh(&self, unit: usize, size: Option<usize>, purpose: &str, case: Option<&str>) -> Result<(), Fault> {
        let sized = size.map(|size| format!(", size {size}")).unwrap_or_default();
        self.track.replace(Track::new(format!("{purpose} (set {unit} of the classes{sized})"), case));
        self.runtime.borrow_mut().iter_mut().try_for_each(|runtime| runtime.fresh(unit, size))
    }

    /// One request, and its reply or the end of the runtime.
    pub fn exchange(&self, request: &[&str]) -> Result<AdapterReply, Fault> {
        let line = request.join("\t");
        self.step(Request::Ask(line.clone()), &line)
    }

    /// Gives input to code that waits for it.
    pub fn type_in(&self, text: &str) -> Result<AdapterReply, Fault> {
        let line = format!("send\t{}", text.replace('\n', "\u{1e}").replace(['\t', '\r'], " "));
        self.step(Request::Type(text.to_owned()), &line)
    }

    fn step(&self, request: Request, line: &str) -> Result<AdapterReply, Fault> {
        let live = || {
            self.runtime
                .borrow_mut()
                .as_mut()
                .ok_or_else(|| Fault::machine("the adapter was never started"))?
                .exchange(line)
        };
        let reply = self.track.borrow_mut().step(self.tape, request, live)?;
        // Only student code that writes in the adapter's name can send what is no reply.
        let answer: AdapterReply = serde_json::from_value(reply.answer).unwrap_or_default();
        let status = if reply.ending.is_some() { Status::Gone } else { answer.status };
        Ok(AdapterReply { status, printed: reply.printed, ending: reply.ending, hang: reply.hang, ..answer })
    }

    /// A request that should run to its end. Code that asks something on the way is told `answer`, a few times.
    pub fn ask(&self, request: &[&str], answer: &str) -> Answer<AdapterReply> {
        let mut reply = self.exchange(request)?;
        for _ in 0..3 {
            if reply.status == Status::Waiting {
                reply = self.type_in(&format!("{answer}\n"))?;
            }
        }
        let said = || reply.value.as_str().unwrap_or_default().to_owned();
        Err(Halt::Trouble(match reply.status {
            Status::Ok => return Ok(reply),
            Status::Waiting => Trouble::Unreachable("it waits for input".to_owned()),
            Status::Exited => Trouble::Exited,
            Status::Threw => Trouble::Threw(said()),
            Status::Flooded => Trouble::Exceeded(Limit::Output, Hang::default()),
            Status::Gone => Trouble::of_ending(reply.ending.unwrap_or(Ending::Exited(1)), reply.hang.clone()),
            Status::Unreachable => Trouble::Unreachable(said()),
        }))
    }
}
