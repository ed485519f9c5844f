//! What to start and under which limits, and why it could not be done.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::budget::Budget;
use crate::record::Containment;

/// What a program and its descendants may use between them. Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// How long it may neither work, print nor wait for input. Passing this counts as passing the limit on wall time.
    pub sleep: Duration,
    /// How long a reply may take before the budget treats it as a stall.
    pub expected: Duration,
    /// Resident memory.
    pub memory: u64,
    /// Processes and threads alive at one time.
    pub processes: u32,
    /// Standard output and standard error together.
    pub output: u64,
    /// Growth of the scratch folder.
    pub disk: u64,
}

#[derive(Clone, Debug)]
pub struct Launch {
    /// A path, relative to `cwd`, or a bare name to find on the `PATH` of `env` (the grader's, if `env` has none).
    pub program: PathBuf,
    pub args: Vec<OsString>,
    /// The whole environment.
    pub env: Vec<(OsString, OsString)>,
    pub cwd: PathBuf,
    /// The only writable folder.
    pub scratch: PathBuf,
    /// Toolchain and build folders, seen at the same paths. System folders and the program's own file are implied.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux contains a program"))]
    pub readable: Vec<PathBuf>,
    /// Unseen even under a readable folder. A readable or scratch folder further down is still seen.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux contains a program"))]
    pub hidden: Vec<PathBuf>,
    /// Talk over a terminal that neither echoes nor maps line ends. Standard error is then part of standard output.
    pub terminal: bool,
    pub limits: Limits,
    /// Shared with the other programs of its submission.
    pub budget: Arc<Budget>,
    pub containment: Containment,
}

#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("interrupted")]
    Interrupted,
    /// There is no such program, or it is not executable.
    #[error("{0}")]
    CannotStart(String),
    /// The fault of the sandbox, the grader or its machine, and never of the program.
    #[error("{0}")]
    Machine(String),
}

impl Launch {
    /// The absolute path of the program. Links are kept, since some programs look at the name they were called by.
    pub(super) fn locate(&self) -> Result<PathBuf, ProcessError> {
        let cwd = std::path::absolute(&self.cwd).or_machine("find the working folder")?;
        if !cwd.is_dir() {
            return Err(ProcessError::Machine(format!("the working folder {} does not exist", cwd.display())));
        }
        let own_path = self.env.iter().find(|(name, _)| name.eq_ignore_ascii_case("PATH"));
        let search = own_path.map(|(_, value)| value.clone()).or_else(|| std::env::var_os("PATH"));
        which::which_in(&self.program, search, &cwd).map_err(|_| {
            let exists = self.program.components().count() > 1 && cwd.join(&self.program).exists();
            cannot_start(&self.program, if exists { "it is not executable" } else { "there is no such program" })
        })
    }
}

pub(super) fn cannot_start(program: &Path, cause: impl Display) -> ProcessError {
    ProcessError::CannotStart(format!("cannot start {}: {cause}", program.display()))
}

/// Blames a failed step on the machine.
pub trait OrMachine<T> {
    fn or_machine(self, step: impl Display) -> Result<T, ProcessError>;
}

impl<T, E: Display> OrMachine<T> for Result<T, E> {
    fn or_machine(self, step: impl Display) -> Result<T, ProcessError> {
        self.map_err(|cause| ProcessError::Machine(format!("cannot {step}: {cause}")))
    }
}
