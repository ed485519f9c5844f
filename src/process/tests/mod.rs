//! Real programs under real containment. Every fixture that misbehaves is bounded, and aims only at what its test made.

mod dialogue;
mod grader;
mod languages;
mod limits;
mod walls;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::record::{Containment, Ending, Limit};

const LEVELS: [Containment; 3] = [Containment::None, Containment::Reduced, Containment::Full];
const MB: u64 = 1 << 20;
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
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
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
        fs::create_dir(folder.path().join("scratch")).unwrap();
        // Shown when a test fails.
        eprintln!("at level {level}");
        Self { folder, level }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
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
            containment: self.level,
        }
    }

    fn shell(&self, script: &str) -> Launch {
        self.launch("sh", &["-c", script])
    }

    /// Compiles the body of a C `main`, under this bench's containment.
    fn c(&self, body: &str) -> Launch {
        let headers = "errno fcntl netinet/in poll pthread signal stdio stdlib string sys/ioctl sys/mman sys/resource \
                       sys/socket sys/un termios time unistd";
        let includes: String = headers.split(' ').map(|header| format!("#include <{header}.h>\n")).collect();
        self.write("scratch/main.c", &format!("{includes}int main(int argc, char **argv) {{ {body} }}"));
        output(&self.launch("gcc", &["-w", "-pthread", "main.c"]));
        self.launch("./a.out", &[])
    }

    /// How many living processes were started from this bench, which their environment tells.
    fn survivors(&self) -> usize {
        let mark = format!("TMPDIR={}\0", self.path("scratch").display());
        let environments =
            fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read(entry.ok()?.path().join("environ")).ok());
        environments.filter(|bytes| memchr::memmem::find(bytes, mark.as_bytes()).is_some()).count()
    }
}

fn benches() -> impl Iterator<Item = Bench> {
    LEVELS.into_iter().map(Bench::new)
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

fn exits(text: &str) -> (String, Stop) {
    (text.into(), Stop::Ended(Ending::Exited(0)))
}

/// What a program that must succeed prints.
fn output(launch: &Launch) -> String {
    let finished = run_to_end(launch).unwrap();
    assert_eq!(finished.ending, Ending::Exited(0), "{finished:?}");
    finished.stdout
}

fn ending(launch: &Launch, limits: Limits) -> Ending {
    run_to_end(&Launch { limits, ..launch.clone() }).unwrap().ending
}
