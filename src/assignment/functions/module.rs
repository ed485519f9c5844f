//! Requests to the adapter, through a tape.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Deserialize;

use super::interpreter::Interpreter;
use super::topic::{Answered, FunctionCall, RowAndColumn};
use crate::assignment::runner::Runner;
use crate::drive::{Fault, Seen, Trouble};
use crate::evidence::{Code, Finding};
use crate::record::Ending;
use crate::submission::build::{Unbuilt, Workshop};
use crate::submission::{Language, Settings, SourceFile, Submission};
use crate::tape::{Reply, Request, Tape, Track};

pub const INITIAL_STATE: &str = "initial_state";

#[derive(Default, Deserialize)]
#[serde(default)]
struct PythonReply {
    value: Vec<String>,
    /// By the place of the call in its request, as is `changed`.
    traces: BTreeMap<usize, String>,
    changed: BTreeMap<usize, String>,
    cpu: f64,
    wall: f64,
    defined: Vec<String>,
    /// Why the source does not compile.
    refusal: Option<String>,
}

impl PythonReply {
    fn of(reply: Reply) -> Seen<Self> {
        match (reply.ending, serde_json::from_value(reply.answer)) {
            (None, Ok(read)) => Ok(read),
            // Only student code that writes in the adapter's name can send what is no reply.
            (ending, _) => Err(Trouble::of_ending(ending.unwrap_or(Ending::Exited(1)), reply.hang)),
        }
    }

    fn take_outcome(&mut self, index: usize) -> Option<Seen<String>> {
        let text = std::mem::take(self.value.get_mut(index)?);
        Some(match (text.as_str(), text.strip_prefix("raised ")) {
            ("exited", _) => Err(Trouble::Exited),
            ("asked for input", _) => Err(Trouble::Unreachable("it waits for input".to_owned())),
            (_, Some(name)) => Err(Trouble::Threw(self.traces.remove(&index).unwrap_or_else(|| name.to_owned()))),
            _ => Ok(text),
        })
    }
}

/// How importing the module went.
pub struct Import {
    /// Why it did not run to its end, if it did not.
    pub stop: Option<Trouble>,
    /// The functions that it had defined by then.
    pub defined: Vec<String>,
}

impl Import {
    pub fn defines(&self, function: &str) -> bool {
        self.defined.iter().any(|name| name == function)
    }
}

/// The answers to the first few calls of a request, and the seconds that they took.
pub struct AnsweredSlice {
    pub answers: Vec<Answered>,
    pub cpu: f64,
    pub wall: f64,
}

pub struct StudentModule<'a> {
    /// None in a replay.
    interpreter: Option<Interpreter>,
    tape: &'a Tape,
    track: Track,
    pub import: Import,
}

impl<'a> StudentModule<'a> {
    pub fn load(
        runner: &Runner<'a>,
        submission: &Submission,
        source: &SourceFile,
    ) -> Result<Result<Self, Unbuilt>, Fault> {
        let (tape, workshop, mut interpreter) = (runner.tape, runner.workshop, None);
        let lack: Option<Unbuilt> = tape.once("the search for Python", || {
            match workshop.tool_for(Language::Python, &submission.sources())? {
                Ok(tool) => interpreter = Some(Interpreter::new(&tool, runner.confines, submission, source)?),
                Err(advice) => return Ok(Some(Unbuilt::NoTool(advice))),
            }
            Ok(None)
        })?;
        if let Some(why) = lack {
            return Ok(Err(why));
        }
        let mut track = Track::new(format!("the import of {}", source.path), None);
        let import = match PythonReply::of(track.step(tape, Request::Start, || live(&mut interpreter)?.load())?) {
            Ok(PythonReply { refusal: Some(said), .. }) => {
                return tape.once("the build", || why_refused(workshop, source, &said)).map(Err);
            }
            Ok(mut reply) => Import { stop: reply.take_outcome(0).and_then(Result::err), defined: reply.defined },
            Err(trouble) => Import { stop: Some(trouble), defined: Vec::new() },
        };
        Ok(Ok(Self { interpreter, tape, track, import }))
    }

    /// Says on the tape what the next calls are for.
    pub fn begin(&mut self, purpose: &str, case: Option<&str>) {
        self.track = Track::new(purpose.to_owned(), case);
    }

    pub fn initial_state(&mut self) -> Result<Seen<String>, Fault> {
        if !self.import.defines(INITIAL_STATE) {
            return Ok(Err(Trouble::Missing(INITIAL_STATE.to_owned())));
        }
        let reply = self.exchange(INITIAL_STATE, 1.0)?;
        Ok(reply.and_then(|mut reply| reply.take_outcome(0).unwrap_or(Err(Trouble::Exited))))
    }

    /// Makes at least one of these calls of one function. The trouble is what ended Python, at any one of them.
    pub fn ask(&mut self, first: &FunctionCall, more: &[FunctionCall]) -> Result<Seen<AnsweredSlice>, Fault> {
        let (calls, mut request) = (|| [first].into_iter().chain(more), first.topic.function().to_owned());
        for call in calls() {
            request.extend([" ", &call.spot.text]);
            if let Some(RowAndColumn { row, col }) = call.action {
                let _ = write!(request, ":{row}:{col}");
            }
        }
        let time_factor = if first.is_a_long_search() { first.spot.time_factor() } else { 1.0 };
        Ok(self.exchange(&request, time_factor)?.and_then(|mut reply| {
            let answer = |(index, &call)| {
                Some(Answered { call, outcome: reply.take_outcome(index)?, left_behind: reply.changed.remove(&index) })
            };
            let answers: Vec<Answered> = calls().enumerate().map_while(answer).collect();
            let (cpu, wall) = (reply.cpu, reply.wall);
            if answers.is_empty() { Err(Trouble::Exited) } else { Ok(AnsweredSlice { answers, cpu, wall }) }
        }))
    }

    fn exchange(&mut self, request: &str, time_factor: f64) -> Result<Seen<PythonReply>, Fault> {
        let ask = || live(&mut self.interpreter)?.ask(request, time_factor);
        Ok(PythonReply::of(self.track.step(self.tape, Request::Ask(request.to_owned()), ask)?))
    }
}

fn live(interpreter: &mut Option<Interpreter>) -> Result<&mut Interpreter, Fault> {
    interpreter.as_mut().ok_or_else(|| Fault::machine("Python was never started"))
}

/// The ordinary build knows Python 2, and syntax newer than this machine's, from a mistake.
fn why_refused(workshop: &Workshop, source: &SourceFile, said: &str) -> Result<Unbuilt, Fault> {
    let alone = Submission { files: [(source.path.clone(), source.text.clone().into())].into(), ..Default::default() };
    let known = workshop.build(&alone, &Settings::default())?.entries.into_iter().find_map(|it| it.program.err());
    Ok(known.unwrap_or_else(|| {
        let message = crate::text::plain(&format!("{} does not compile.", source.path));
        Unbuilt::Broken(Finding::new(Code::DoesNotCompile, message).quoting(said))
    }))
}
