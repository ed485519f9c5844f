//! Runs a small program, to see whether programs can be run.

use std::path::Path;
use std::time::Duration;

use super::launch::{Launch, Limits, OrMachine, ProcessError};
use super::session::run_to_end;
use crate::record::{Containment, Ending};

/// Even with no containment, a program needs a scratch folder and a way to be measured.
pub fn try_uncontained() -> Result<(), ProcessError> {
    trial(&std::env::current_exe().or_machine("find tictac itself")?, &["--version"], Containment::None)
}

pub(super) fn trial(program: &Path, args: &[&str], containment: Containment) -> Result<(), ProcessError> {
    let scratch = tempfile::tempdir().or_machine("make a temporary folder")?;
    let time = Duration::from_secs(30);
    let finished = run_to_end(&Launch {
        program: program.into(),
        args: args.iter().map(Into::into).collect(),
        env: std::env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT".into(), root)).into_iter().collect(),
        cwd: scratch.path().into(),
        scratch: scratch.path().into(),
        readable: Vec::new(),
        hidden: Vec::new(),
        terminal: false,
        limits: Limits {
            cpu: time,
            wall: time,
            sleep: time,
            expected: time,
            memory: 1 << 30,
            processes: 8,
            output: 1 << 16,
            disk: 1 << 20,
        },
        budget: Default::default(),
        containment,
    })?;
    match finished.ending {
        Ending::Exited(0) => Ok(()),
        _ => Err(ProcessError::Machine(format!("a small program failed under it: {}", finished.stderr.trim()))),
    }
}
