//! Real programs under real containment. Every fixture that misbehaves is bounded, and aims only at what its test made.

mod anywhere;
#[cfg(target_os = "linux")]
mod linux;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::record::{Containment, Ending, Limit};

const MB: u64 = 1 << 20;
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    sleep: Duration::from_secs(120),
    expected: Duration::ZERO,
    memory: 1024 * MB,
    processes: 128,
    output: 64 * MB,
    disk: 64 * MB,
};

/// A private folder with a scratch folder in it.
struct Bench {
    folder: TempDir,
    level: Containment,
}

impl Bench {
    fn new(level: Containment) -> Self {
        let folder = tempfile::tempdir().unwrap();
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
        fs::create_dir(folder.path().join("scratch")).unwrap();
        // Shown when a test fails.
        eprintln!("at level {level}");
        Self { folder, level }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn launch(&self, program: impl AsRef<Path>, args: &[&str]) -> Launch {
        let scratch = self.path("scratch");
        Launch {
            program: program.as_ref().into(),
            args: args.iter().map(Into::into).collect(),
            env: vec![("PATH".into(), "/usr/bin:/bin".into()), ("TMPDIR".into(), scratch.clone().into())],
            cwd: scratch.clone(),
            scratch,
            readable: Vec::new(),
            hidden: Vec::new(),
            terminal: false,
            limits: LIMITS,
            budget: Default::default(),
            containment: self.level,
        }
    }
}

/// Sends `input`, and gives what the program says up to its next stop.
fn reply(session: &mut Session, input: &str) -> (String, Stop) {
    let mut out = Vec::new();
    session.send(input.as_bytes()).unwrap();
    let stop = session.until_stop(&mut out).unwrap();
    (String::from_utf8_lossy(&out).into_owned(), stop)
}

fn waits(text: &str) -> (String, Stop) {
    (text.into(), Stop::Waiting)
}

fn ending(launch: &Launch, limits: Limits) -> Ending {
    run_to_end(&Launch { limits, ..launch.clone() }).unwrap().ending
}
