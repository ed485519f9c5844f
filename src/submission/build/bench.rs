//! What the builder of one language is given, and gives back.

use super::unbuilt::Unbuilt;
use crate::process::{self, Finished, ProcessError};
use crate::submission::{Confines, Invocation, Language, Scratch, Tool};

/// One build in progress.
pub struct Bench<'a> {
    pub confines: &'a Confines,
    pub folder: &'a Scratch,
    pub tool: &'a Tool,
}

impl Bench<'_> {
    /// Runs a build step in the submission's folder.
    pub fn run(&self, step: &Invocation) -> Result<Finished, ProcessError> {
        process::run_to_end(&self.confines.for_building().launch(step, self.folder))
    }
}

/// One way to start a submission.
pub struct EntryPoint {
    /// Its source file or class.
    pub name: String,
    pub language: Option<Language>,
    pub program: Result<Invocation, Unbuilt>,
}

/// Each program by its name, or why it could not be built.
pub type BuiltPrograms = Result<Vec<(String, Result<Invocation, Unbuilt>)>, ProcessError>;
