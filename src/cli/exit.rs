//! Exit codes, and the one place where errors become them.

use std::io;

use crate::process::ProcessError;
use crate::tape::Fault;
use crate::text::{self, Problem};

/// How a command came out. A later variant outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    NeedsReview,
    Failed,
    BadInput,
    GraderFault,
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Failed => 1,
            Self::BadInput => 2,
            Self::GraderFault => 3,
            Self::NeedsReview => 4,
            Self::Interrupted => 130,
        }
    }
}

/// Why a command stopped early.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Something that the user supplied is wrong.
    #[error(transparent)]
    Input(#[from] Problem),
    /// The grader or its machine is at fault.
    #[error("{0}")]
    Grader(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}

impl From<ProcessError> for Failure {
    fn from(error: ProcessError) -> Self {
        match error {
            ProcessError::Interrupted => Self::Interrupted,
            ProcessError::CannotStart(_) => Self::Input(Problem::new(error.to_string())),
            ProcessError::Machine(_) => Self::Grader(error.to_string()),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Process(error) => error.into(),
            Fault::Untaped(_) => Self::Grader(fault.to_string()),
        }
    }
}

pub type Outcome = Result<Exit, Failure>;

impl Failure {
    /// Tells the user, and gives the exit code.
    pub fn report(&self) -> Exit {
        let (message, exit) = match self {
            // The reader has seen enough, as with `| head`.
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::Success,
            Self::Interrupted => ("Interrupted.".to_owned(), Exit::Interrupted),
            Self::Input(problem) if problem.is_disk_full => (problem.render(), Exit::GraderFault),
            Self::Input(problem) => (problem.render(), Exit::BadInput),
            Self::Grader(_) | Self::Io(_) => (format!("error: {}", text::plain(&self.to_string())), Exit::GraderFault),
        };
        anstream::eprintln!("{message}");
        exit
    }
}
