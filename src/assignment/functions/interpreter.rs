//! One Python process for one submission, started again whenever student code brings it down.

use std::path::PathBuf;
use std::time::Instant;

use serde_json::Value;

use crate::drive::{CallPace, Fault};
use crate::process::{Limits, Session};
use crate::record::{Ending, Hang};
use crate::submission::{Confines, Invocation, Scratch, SourceFile, Submission, Tool};
use crate::tape::Reply;

const ADAPTER: &str = include_str!("adapter.py");
/// The adapter discards what the student prints, so this covers only its replies.
const REPLY_BYTES: u64 = 16 << 20;

pub struct Interpreter {
    invocation: Invocation,
    confines: Confines,
    module: PathBuf,
    /// Files that the module may open, by their paths from where it runs.
    data: Vec<(String, Vec<u8>)>,
    running: Option<(Session, Scratch)>,
    pace: CallPace,
    _folders: [Scratch; 2],
}

impl Interpreter {
    pub fn new(tool: &Tool, confines: &Confines, submission: &Submission, module: &SourceFile) -> Result<Self, Fault> {
        let (own, theirs) = (Scratch::new()?, Scratch::new()?);
        for (path, content) in &submission.files {
            theirs.write(path, content)?;
        }
        let invocation = tool
            .invocation()
            .with_args(["-B", "-s", "-X", "utf8"])
            .with_args([own.write("tictac_adapter.py", ADAPTER)?])
            .with_env("PYTHONHASHSEED", "0")
            .reading(own.path())
            .reading(theirs.path());
        let data = submission.named_data(&submission.sources());
        Ok(Self {
            invocation,
            confines: confines.clone(),
            module: theirs.path().join(&module.path),
            data: data.into_iter().map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect(),
            running: None,
            pace: CallPace::default(),
            _folders: [own, theirs],
        })
    }

    /// Starts Python and imports the module, which has as long as a build, since it may fill a table.
    pub fn load(&mut self) -> Result<Reply, Fault> {
        let scratch = Scratch::new()?;
        for (path, content) in &self.data {
            scratch.write(path, content)?;
        }
        self.running = Some((Session::start(&self.confines.launch(&self.invocation, &scratch))?, scratch));
        let (limits, cpu) = (self.confines.limits, self.confines.build_time);
        let request = format!("load {}", Value::from(self.module.to_string_lossy()));
        self.exchange(&request, Limits { cpu, wall: limits.wall.max(cpu * 2), ..limits })
    }

    /// One request, with the suite's limits on time multiplied by `time_factor`.
    pub fn ask(&mut self, request: &str, time_factor: f64) -> Result<Reply, Fault> {
        if self.running.is_none() {
            let loaded = self.load()?;
            if loaded.ending.is_some() {
                return Ok(loaded);
            }
        }
        let (began, limits) = (Instant::now(), self.pace.limits(self.confines.limits));
        let (cpu, wall) = (limits.cpu.mul_f64(time_factor), limits.wall.mul_f64(time_factor));
        let mut reply = self.exchange(request, Limits { cpu, wall, ..limits })?;
        self.pace.learn_from(&mut reply, began.elapsed().div_f64(time_factor));
        Ok(reply)
    }

    fn exchange(&mut self, request: &str, limits: Limits) -> Result<Reply, Fault> {
        let Some((mut session, scratch)) = self.running.take() else {
            return Ok(Reply { ending: Some(Ending::Exited(1)), ..Reply::default() });
        };
        session.renew(Limits { output: REPLY_BYTES, ..limits });
        session.send(format!("{request}\n").as_bytes())?;
        let mut line = Vec::new();
        loop {
            match (session.until_line(&mut line)?, serde_json::from_slice(&line)) {
                // The adapter silences the error stream before it loads anything of the student's.
                (Some(Ending::Exited(_)), _) if !session.stderr().trim().is_empty() => {
                    return Err(Fault::machine(format!("Python does not start: {}", session.stderr().trim())));
                }
                (Some(ending), _) => {
                    let hang = Hang { place: session.last_words.place.take(), haste: None };
                    return Ok(Reply { ending: Some(ending), hang: Some(hang), ..Reply::default() });
                }
                (None, Ok(mut answer @ Value::Object(_))) => {
                    shorten_paths(&mut answer);
                    session.close_reply(true);
                    self.running = Some((session, scratch));
                    return Ok(Reply { answer, ..Reply::default() });
                }
                // Python's own start-up may print.
                (None, _) => {}
            }
        }
    }
}

fn shorten_paths(answer: &mut Value) {
    let shorten = |text: &mut Value| *text = Scratch::shorten_paths(text.as_str().unwrap_or_default()).into();
    answer.get_mut("refusal").into_iter().for_each(shorten);
    answer
        .get_mut("traces")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flat_map(|it| it.values_mut())
        .for_each(shorten);
}
