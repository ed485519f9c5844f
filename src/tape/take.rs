//! What is on a tape.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::record::{Ending, Hang, Output};

/// One life of one program. `Text` is how its output is held, which differs in a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Take<Text = Output> {
    /// What was started, and with what. Takes of one subject differ only by chance and by what was typed.
    pub subject: String,
    /// None for an experiment that belongs to no case.
    pub case: Option<String>,
    pub steps: Vec<Step<Text>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step<Text = Output> {
    pub request: Request,
    pub reply: Reply<Text>,
    /// How long the reply took.
    pub millis: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    Start,
    Type(String),
    /// A line for an adapter.
    Ask(String),
    /// A look at the files that it has written.
    Files,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply<Text = Output> {
    pub printed: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hang: Option<Hang>,
    /// All of its error output so far, where that has grown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    /// What an adapter or a build reported.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub answer: Value,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<Text>,
}

impl<Text> Take<Text> {
    /// The same take with each output held another way, in the order of the steps.
    pub(super) fn convert<To, E>(self, change: &mut impl FnMut(Text) -> Result<To, E>) -> Result<Take<To>, E> {
        let mut steps = Vec::with_capacity(self.steps.len());
        for Step { request, reply, millis } in self.steps {
            let Reply { printed, ending, hang, stderr, answer, files } = reply;
            let printed = change(printed)?;
            let files = files.into_iter().map(&mut *change).collect::<Result<_, E>>()?;
            steps.push(Step { request, reply: Reply { printed, ending, hang, stderr, answer, files }, millis });
        }
        Ok(Take { subject: self.subject, case: self.case, steps })
    }
}
