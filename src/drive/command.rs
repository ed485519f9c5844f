//! A program that is run as a process, in a fresh scratch folder for each game.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::pace::{Pace, Terms};
use super::{Console, Fault, Lanes, Milestone, Patience, Program, Protocol, Start};
use crate::game::board_file;
use crate::process::{self, Launch, OrMachine, Session, Stop};
use crate::record::{Ending, Exchange, Hang, Haste, Limit, Output, Spool};
use crate::submission::{Confines, Invocation, Scratch};

/// A name that no program would open without being told it.
pub const BOARD_FILE: &str = "tictac_in.txt";

const MOST_LISTED: usize = 500;
const MOST_WRITTEN: usize = 8;
/// Passing a limit on output or memory sooner than this is not worth avoiding.
const CHEAP: Duration = Duration::from_secs(1);

/// The empty 3x3 board has the largest tree that anyone is asked to print.
const MOST_NODES: u64 = 600_000;

pub struct Command<'a> {
    pub invocation: Invocation,
    /// Arguments that follow the board file.
    pub after_file: Vec<String>,
    /// Files of its own to put in the folder where it runs.
    pub data: &'a [(&'a str, &'a [u8])],
    pub confines: &'a Confines,
    /// How many games may be played at once.
    pub lanes: usize,
    protocol: Protocol,
    pace: Mutex<Pace>,
}

impl<'a> Command<'a> {
    pub fn new(invocation: Invocation, confines: &'a Confines, protocol: &Protocol) -> Self {
        let (protocol, pace) = (protocol.clone(), Mutex::default());
        Self { invocation, after_file: Vec::new(), data: &[], confines, lanes: 1, protocol, pace }
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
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
        let nodes =
            if self.protocol.searches { self.protocol.partner.search_size(position).min(MOST_NODES) } else { 0 };
        let terms = self.pace().terms(launch.limits, start, nodes);
        launch.limits = terms.first;
        let (before, mut session) = (listing(&launch.cwd), Session::start(&launch)?);
        if self.pace().polls {
            session.expect_polling();
        }
        let game = GameSoFar {
            terms,
            unsearched: Some(nodes),
            written: 0,
            is_a_glance: start.patience == Patience::Glance,
            rest: None,
        };
        Ok(Box::new(Running { session, command: self, game, folder: launch.cwd, before, _scratch: scratch }))
    }

    fn lanes(&self) -> Option<Lanes<'_>> {
        (self.lanes > 1).then_some(Lanes { program: self, count: self.lanes })
    }
}

struct GameSoFar {
    terms: Terms,
    /// The size of the first search, until it has been made.
    unsearched: Option<u64>,
    /// Bytes in the files that it has written.
    written: u64,
    is_a_glance: bool,
    /// None before its first reply, and once it has ended.
    rest: Option<Rest>,
}

/// How a program came to wait for input.
#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Blocked,
    Guessed,
}

/// The session comes first, so that its processes end before their folder goes.
struct Running<'a> {
    session: Session,
    command: &'a Command<'a>,
    game: GameSoFar,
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

impl Running<'_> {
    /// Learns from how a reply came, or failed to.
    fn keep_pace(&mut self, ending: Option<Ending>) -> Option<Hang> {
        let (mut pace, earlier) = (self.command.pace(), self.game.rest.take());
        if let Some(Ending::Exceeded(limit)) = ending {
            let is_of_time = matches!(limit, Limit::Cpu | Limit::Wall);
            if !self.game.is_a_glance && (is_of_time || self.session.used().cpu > CHEAP) {
                pace.saw_hang(Haste::OnSuspicion);
            }
            let haste = self.game.terms.haste.filter(|_| is_of_time);
            return Some(Hang { place: self.session.last_words.place.clone(), haste });
        }
        let rest = if self.session.is_guessed_to_wait() { Rest::Guessed } else { Rest::Blocked };
        self.game.rest = ending.is_none().then_some(rest);
        pace.polls |= earlier == Some(Rest::Guessed) && ending.is_none();
        pace.reads |= self.game.rest == Some(Rest::Blocked);
        None
    }
}

impl Drop for Running<'_> {
    /// A program that blocks on its input elsewhere, and was left here in a loop of sleeps, was not waiting at all.
    fn drop(&mut self) {
        let mut pace = self.command.pace();
        if self.game.rest == Some(Rest::Guessed) && pace.reads && !pace.polls {
            pace.saw_hang(Haste::OnSuspicion);
        }
    }
}

impl Console for Running<'_> {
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
        let hang = self.keep_pace(ending);
        Ok(Exchange { sent: typed.map(str::to_owned), output, ending, hang, ..Exchange::default() })
    }

    fn note(&mut self, milestone: Milestone) {
        match milestone {
            Milestone::HungInOpenGame => self.command.pace().saw_hang(Haste::AfterAHang),
            Milestone::Turn if self.game.rest.is_some() => {
                let (mut pace, used) = (self.command.pace(), self.session.used());
                // A loop of sleeps that was only guessed to be a wait says nothing of how long its pauses are.
                if self.game.rest == Some(Rest::Blocked) || pace.polls {
                    pace.saw_reply(used);
                }
                match self.game.unsearched.take() {
                    Some(nodes) => pace.saw_first_move(nodes, used, self.game.written),
                    None => pace.saw_later_move(used),
                }
                self.session.renew(self.game.terms.after_a_turn(used));
            }
            Milestone::Turn => {}
        }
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
            // Of a file that is too large to be a tree, the start is enough to see that.
            let copied = match std::io::copy(&mut file, &mut spool) {
                Err(error) if error.kind() != std::io::ErrorKind::FileTooLarge => Err(error),
                _ => spool.finish(),
            };
            let output = copied.or_machine("keep a file that the program wrote")?;
            self.game.written += output.len();
            outputs.push(output);
        }
        Ok(outputs)
    }
}
