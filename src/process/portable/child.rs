//! A program that the grader watches by itself, during session calls.

use std::cell::Cell;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::NO_CONTAINMENT;
use super::group::Group;
use super::streams::{self, Feed, Piece};
use crate::process::event::{Activity, ChildEvent, Input, Inquiry};
use crate::process::launch::{Launch, Limits, OrMachine, ProcessError};
use crate::process::scratch::Allowance;
use crate::record::{Containment, Ending, Limit};

const TICK: Duration = Duration::from_millis(50);
/// How long to wait for streams to close after the end, in case a process has left the group with one.
const LAST_WORDS: Duration = Duration::from_secs(2);

pub struct Child {
    program: std::process::Child,
    group: Group,
    input: Option<Feed>,
    output: Receiver<Piece>,
    latest: Option<Piece>,
    limits: Limits,
    disk: Allowance,
    checked: Instant,
    /// The highest reading so far.
    cpu: Cell<Duration>,
    ending: Option<Ending>,
}

impl Child {
    pub fn spawn(launch: &Launch, input: Input) -> Result<Self, ProcessError> {
        if launch.containment != Containment::None {
            return Err(ProcessError::Machine(NO_CONTAINMENT.into()));
        }
        let mut command = Command::new(launch.locate()?);
        command.args(&launch.args).env_clear().envs(launch.env.iter().cloned()).current_dir(&launch.cwd);
        let (input, output) =
            streams::attach(&mut command, input, launch.terminal).or_machine("open the program's streams")?;
        let disk = Allowance::starting_now(&launch.scratch, launch.limits.disk);
        let (group, program) = Group::spawn(command)?;
        let (limits, checked) = (launch.limits, Instant::now());
        Ok(Self {
            program,
            group,
            input,
            output,
            latest: None,
            limits,
            disk,
            checked,
            cpu: Cell::default(),
            ending: None,
        })
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<(), ProcessError> {
        if let Some(feed) = &self.input {
            feed.send(bytes);
        }
        Ok(())
    }

    pub fn next_event(&mut self, patience: Duration) -> Result<ChildEvent<'_>, ProcessError> {
        if self.ending.is_none() {
            let status = self.program.try_wait().or_machine("wait for the program")?;
            let due = status.is_some() || self.checked.elapsed() >= TICK;
            let passed = if due { self.limit_passed() } else { None };
            if let Some(ending) = passed.map(Ending::Exceeded).or(status.map(ending_of)) {
                self.stop();
                self.ending = Some(ending);
            }
        }
        match (self.output.recv_timeout(if self.ending.is_some() { LAST_WORDS } else { patience }), self.ending) {
            (Ok(piece), _) => Ok(match self.latest.insert(piece) {
                Piece::Stdout(bytes) => ChildEvent::Stdout(bytes),
                Piece::Stderr(bytes) => ChildEvent::Stderr(bytes),
            }),
            (Err(_), Some(ending)) => Ok(ChildEvent::Ended(ending)),
            (Err(RecvTimeoutError::Timeout), None) => Ok(ChildEvent::Quiet),
            (Err(RecvTimeoutError::Disconnected), None) => {
                // With its streams closed, nothing else would pace the caller.
                std::thread::sleep(patience);
                Ok(ChildEvent::Quiet)
            }
        }
    }

    pub fn activity(&self) -> Activity {
        let busy = self.input.as_ref().is_none_or(Feed::has_queue) || self.group.is_running();
        if busy { Activity::Busy } else { Activity::Unknown }
    }

    /// These systems cannot tell sleep from a wait for input.
    pub fn is_asleep(&self) -> bool {
        false
    }

    /// Nor is a runtime asked anything on them.
    pub fn ask(&self, _: Inquiry) -> bool {
        false
    }

    pub fn cpu(&self) -> Duration {
        self.cpu.set(self.cpu.get().max(self.group.usage().cpu));
        self.cpu.get()
    }

    /// Ends every process and waits until they are gone.
    pub fn stop(&mut self) {
        self.cpu();
        let _ = self.program.kill();
        self.group.end();
        let _ = self.program.wait();
        let ended = Instant::now();
        while self.group.usage().processes > 0 && ended.elapsed() < LAST_WORDS {
            std::thread::yield_now();
        }
    }

    fn limit_passed(&mut self) -> Option<Limit> {
        let usage = self.group.usage();
        let passed = [
            (Limit::Processes, usage.processes > self.limits.processes),
            (Limit::Memory, usage.memory > self.limits.memory),
            (Limit::Disk, self.disk.is_exceeded(0)),
        ];
        self.checked = Instant::now();
        passed.into_iter().find_map(|(limit, passed)| passed.then_some(limit))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop();
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Ending::Signalled(signal);
    }
    match status.code().unwrap_or(-1) {
        // Windows reports a crash, such as a bad pointer or a full stack, as an exit code in this range.
        code if code.cast_unsigned() >> 28 == 0xC => Ending::Signalled(code),
        code => Ending::Exited(code),
    }
}
