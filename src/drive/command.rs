//! A program that is run as a process, in a fresh scratch folder for each game.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::{Console, Fault, Program, Protocol, Start};
use crate::game::board_file;
use crate::process::{self, Launch, OrMachine, Session, Stop};
use crate::record::{Exchange, Output, Spool};
use crate::submission::{Confines, Invocation, Scratch};

/// A name that no program would open without being told it.
pub const BOARD_FILE: &str = "tictac_in.txt";

const MOST_LISTED: usize = 500;
const MOST_WRITTEN: usize = 8;

/// Enough for a runtime to start, and a small search.
const GLANCE: Duration = Duration::from_secs(2);

/// Each node of a case's minimax tree adds this much to the case's limits.
const TIME_PER_NODE: Duration = Duration::from_micros(150);
const BYTES_PER_NODE: u64 = 2048;
/// The empty 3x3 board has the largest tree that anyone is asked to print.
const MOST_NODES: u64 = 600_000;

pub struct Command<'a> {
    pub invocation: Invocation,
    /// Arguments that follow the board file.
    pub after_file: Vec<String>,
    /// Files of its own to put in the folder where it runs.
    pub data: &'a [(&'a str, &'a [u8])],
    pub confines: &'a Confines,
    protocol: Protocol,
}

impl<'a> Command<'a> {
    pub fn new(invocation: Invocation, confines: &'a Confines, protocol: &Protocol) -> Self {
        Self { invocation, after_file: Vec::new(), data: &[], confines, protocol: protocol.clone() }
    }
}

impl Program for Command<'_> {
    fn start(&self, start: &Start) -> Result<Box<dyn Console + '_>, Fault> {
        let &Start { ref position, file, terminal, .. } = start;
        let scratch = Scratch::for_running(&self.invocation)?;
        let mut launch = Launch { terminal, ..self.confines.launch(&self.invocation, &scratch) };
        self.data.iter().try_for_each(|(name, content)| scratch.write(name, content).map(drop))?;
        if let Some(form) = file {
            let path = scratch.write(BOARD_FILE, board_file::write(position, form))?;
            launch.args.push(if launch.cwd == scratch.path() { BOARD_FILE.into() } else { path.into() });
        }
        launch.args.extend(self.after_file.iter().map(Into::into));
        if self.protocol.searches {
            let nodes = self.protocol.partner.search_size(position).min(MOST_NODES);
            let limits = &mut launch.limits;
            limits.cpu += TIME_PER_NODE * nodes as u32;
            limits.wall += TIME_PER_NODE * nodes as u32 * 2;
            if file.is_some() {
                limits.output += BYTES_PER_NODE * nodes;
                limits.disk += BYTES_PER_NODE * nodes;
            }
        }
        if start.is_brief {
            (launch.limits.cpu, launch.limits.wall) = (GLANCE, GLANCE * 2);
        }
        let before = listing(&launch.cwd);
        Ok(Box::new(Running { session: Session::start(&launch)?, folder: launch.cwd, before, _scratch: scratch }))
    }
}

/// The session comes first, so that its processes end before their folder goes.
struct Running {
    session: Session,
    /// Where it runs, and what was there at the last look.
    folder: PathBuf,
    before: Vec<(PathBuf, Option<(SystemTime, u64)>)>,
    _scratch: Scratch,
}

/// The ordinary files near the top of a folder, each with its time of change and its length.
fn listing(folder: &Path) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '_']);
    let entries = WalkDir::new(folder).max_depth(2).into_iter().filter_entry(is_visible).flatten().take(MOST_LISTED);
    let dated = |entry: walkdir::DirEntry| {
        (entry.path().to_owned(), entry.metadata().ok().and_then(|found| Some((found.modified().ok()?, found.len()))))
    };
    let mut files: Vec<_> = entries.filter(|entry| entry.file_type().is_file()).map(dated).collect();
    files.sort();
    files
}

impl Console for Running {
    fn exchange(&mut self, typed: Option<&str>) -> Result<Exchange, Fault> {
        if let Some(text) = typed {
            self.session.send(text.as_bytes())?;
        }
        let mut spool = Spool::default();
        let ending = match self.session.until_stop(&mut spool)? {
            Stop::Waiting => None,
            Stop::Ended(ending) => Some(ending),
        };
        let output = spool.finish().or_machine("keep the program's output")?;
        Ok(Exchange { sent: typed.map(str::to_owned), output, ending, ..Exchange::default() })
    }

    fn stderr(&self) -> String {
        Scratch::shorten_paths(&self.session.stderr())
    }

    fn files(&mut self) -> Result<Vec<Output>, Fault> {
        let mut outputs = Vec::new();
        let before = std::mem::replace(&mut self.before, listing(&self.folder));
        let written = self.before.iter().filter(|file| !before.contains(file));
        for mut file in written.filter_map(|(path, _)| process::open_inside(&self.folder, path).ok()).take(MOST_WRITTEN)
        {
            let mut spool = Spool::default();
            let copied = std::io::copy(&mut file, &mut spool).and_then(|_| spool.finish());
            outputs.push(copied.or_machine("keep a file that the program wrote")?);
        }
        Ok(outputs)
    }
}
