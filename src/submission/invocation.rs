//! How a program is started: its command, a scratch folder, and an environment with nothing of the TA's in it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, SystemTime};

use regex::Regex;

use crate::process::{self, Budget, Launch, Limits, OrMachine, ProcessError};
use crate::record::Containment;
use crate::text::Problem;

const MEGABYTE: u64 = 1024 * 1024;

#[derive(Clone, Debug, Default)]
pub struct Invocation {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    /// Added to the base environment.
    pub env: Vec<(OsString, OsString)>,
    /// Its own files and its toolchain.
    pub readable: Vec<PathBuf>,
    /// Where it runs, if not in its scratch folder.
    pub cwd: Option<PathBuf>,
    /// Put in its scratch folder before it starts.
    pub beside: Arc<[DataFile]>,
}

/// A file that a program reads.
#[derive(Clone, Debug)]
pub struct DataFile {
    /// From where the program runs.
    pub path: String,
    pub content: Arc<[u8]>,
}

impl Invocation {
    /// A command that the user typed, which runs in the user's folder with the user's environment.
    pub fn of_users_command(words: &[String]) -> Result<Self, Problem> {
        let cwd = std::env::current_dir()
            .map_err(|error| Problem::new(format!("the current folder cannot be used: {error}")))?;
        Self::of_command_in(words, cwd)
    }

    pub fn of_command_in(words: &[String], cwd: PathBuf) -> Result<Self, Problem> {
        let (name, args) = words.split_first().ok_or_else(|| Problem::new("the command is empty"))?;
        let missing = |error: which::Error| Problem::new(format!("`{name}` cannot be run: {error}"));
        Ok(Self {
            program: which::which_in(name, std::env::var_os("PATH"), &cwd).map_err(missing)?,
            env: std::env::vars_os().collect(),
            cwd: Some(cwd),
            ..Self::default()
        }
        .with_args(args))
    }

    pub fn with_args<T: Into<OsString>>(mut self, args: impl IntoIterator<Item = T>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn with_env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        let name = name.into();
        self.env.retain(|(given, _)| *given != name);
        self.env.push((name, value.into()));
        self
    }

    /// What the program would be given. Of the grader's own variables, it inherits `PATH`.
    pub fn variable(&self, name: &str) -> Option<OsString> {
        let own = self.env.iter().find(|(given, _)| given == name).map(|(_, value)| value.clone());
        own.or_else(|| std::env::var_os(name).filter(|_| name == "PATH"))
    }

    /// Puts folders at the start of a search path.
    pub fn searching_first(self, name: &str, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let joined = std::env::join_paths(folders.into_iter().chain(self.searched(name)));
        self.with_env(name, joined.unwrap_or_default())
    }

    pub fn searching_last(self, name: &str, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let joined = std::env::join_paths(self.searched(name).into_iter().chain(folders));
        self.with_env(name, joined.unwrap_or_default())
    }

    fn searched(&self, name: &str) -> Vec<PathBuf> {
        self.variable(name).iter().flat_map(std::env::split_paths).collect()
    }

    pub fn reading(mut self, folder: &Path) -> Self {
        self.readable.push(folder.to_owned());
        self
    }
}

/// What holds every process of one run.
#[derive(Clone)]
pub struct Confines {
    pub limits: Limits,
    pub build_time: Duration,
    pub budget: Arc<Budget>,
    pub containment: Containment,
    /// What no program may see.
    pub hidden: Vec<PathBuf>,
}

impl Confines {
    pub fn launch(&self, invocation: &Invocation, scratch: &Scratch) -> Launch {
        let mut env: Vec<(OsString, OsString)> =
            ["HOME", "TMPDIR", "TEMP", "TMP"].map(|name| (name.into(), scratch.path().into())).to_vec();
        // With the last, a Python that hangs can be asked for its stack.
        env.extend(
            [("LANG", "C.UTF-8"), ("TERM", "xterm"), ("PYTHONFAULTHANDLER", "1")]
                .map(|(name, value)| (name.into(), value.into())),
        );
        // Windows cannot start a process without these, and a compiler finds its linker by the first.
        env.extend(
            ["PATH", "SYSTEMROOT", "COMSPEC", "PATHEXT"]
                .iter()
                .filter_map(|name| Some((name.into(), std::env::var_os(name)?))),
        );
        env.retain(|(name, _)| invocation.env.iter().all(|(given, _)| given != name));
        env.extend(invocation.env.clone());
        Launch {
            program: invocation.program.clone(),
            args: invocation.args.clone(),
            env,
            cwd: invocation.cwd.clone().unwrap_or_else(|| scratch.path().to_owned()),
            scratch: scratch.path().to_owned(),
            readable: invocation.readable.clone(),
            hidden: self.hidden.clone(),
            terminal: false,
            limits: self.limits,
            budget: Arc::clone(&self.budget),
            containment: self.containment,
        }
    }

    /// A compiler needs more room than the program that it builds.
    pub fn for_building(&self) -> Self {
        let limits = Limits {
            cpu: self.build_time,
            wall: self.build_time * 4,
            sleep: self.limits.sleep.max(Duration::from_secs(10)),
            expected: Duration::ZERO,
            memory: self.limits.memory.max(2048 * MEGABYTE),
            processes: self.limits.processes.max(256),
            output: 64 * MEGABYTE,
            disk: self.limits.disk.max(512 * MEGABYTE),
        };
        Self { limits, ..self.clone() }
    }

    /// A managed runtime's heap, which must leave room for the runtime itself so that it fails cleanly.
    pub fn heap_megabytes(&self) -> u64 {
        (self.limits.memory / MEGABYTE * 6 / 10).max(16)
    }
}

/// A temporary folder, removed whatever a program has done to it.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Self, ProcessError> {
        let folder = tempfile::Builder::new().prefix("tictac-").tempdir().map(tempfile::TempDir::keep);
        let folder = if cfg!(unix) { folder.and_then(std::fs::canonicalize) } else { folder };
        folder.map(Self).or_machine(format_args!("make a scratch folder in {}", std::env::temp_dir().display()))
    }

    /// A folder for a program to run in, with its own files.
    pub fn for_running(invocation: &Invocation) -> Result<Self, ProcessError> {
        let scratch = Self::new()?;
        scratch.place(".", &invocation.beside).map(|()| scratch)
    }

    /// The files are dated long ago, so that one which a program writes again is seen to have changed.
    pub fn place(&self, folder: &str, files: &[DataFile]) -> Result<(), ProcessError> {
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        // Among classes, a package may have taken the name.
        for file in files.iter().filter(|file| !self.0.join(folder).join(&file.path).is_dir()) {
            let opened = std::fs::File::options()
                .write(true)
                .open(self.write(&format!("{folder}/{}", file.path), &file.content)?);
            opened.and_then(|opened| opened.set_modified(long_ago)).or_machine(format_args!("date {}", file.path))?;
        }
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A traceback names files by a scratch folder, which means nothing to a student and differs on every run.
    pub fn shorten_paths(text: &str) -> String {
        static FOLDER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"([A-Z]:)?[/\\][^\s"']*[/\\]tictac-[[:alnum:]]{6}[/\\]"#).expect("a valid pattern")
        });
        FOLDER.replace_all(text, "").into_owned()
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> Result<PathBuf, ProcessError> {
        let path = self.0.join(relative);
        let written =
            path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&path, content));
        written.map(|()| path).or_machine(format_args!("write {relative} in a scratch folder"))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        process::remove_scratch(&self.0);
    }
}
