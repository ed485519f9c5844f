//! The grader's handle on one supervised program.

use std::cell::Cell;
use std::net::Shutdown;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, PidfdFlags, Signal, WaitOptions, kill_process, pidfd_open, pidfd_send_signal, waitpid};

use super::link::{Link, Report, SpawnPlan};
use super::streams::Streams;
use super::{activity, family, launcher};
use crate::process::event::{Activity, ChildEvent, Input, Inquiry};
use crate::process::launch::{Launch, OrMachine, ProcessError};
use crate::record::Ending;

const READ_SIZE: usize = 128 * 1024;

pub struct Child {
    /// The parent of the program and of its orphans.
    supervisor: Pid,
    link: Link,
    streams: Streams,
    buffer: Vec<u8>,
    /// The highest reading so far, since a process can end in the middle of one.
    cpu: Cell<Duration>,
    ending: Option<Ending>,
}

impl Child {
    pub fn spawn(launch: &Launch, input: Input) -> Result<Self, ProcessError> {
        let plan = SpawnPlan::new(launch, launch.terminal && input == Input::Open)?;
        let (streams, far_ends) = if plan.terminal { Streams::terminal() } else { Streams::pipes(input) }
            .or_machine("open the program's streams")?;
        let (link, far) = Link::pair().or_machine("open a socket")?;
        let mut child = Self {
            supervisor: launcher::start_supervisor(plan.containment, far)?,
            link,
            streams,
            buffer: vec![0; READ_SIZE],
            cpu: Cell::default(),
            ending: None,
        };
        child
            .link
            .send_descriptors(&far_ends)
            .and_then(|()| child.link.send(&plan))
            .or_machine("reach the supervisor")?;
        match child.receive()? {
            Report::Started => {}
            other => return Err(other.into_error()),
        }
        Ok(child)
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<(), ProcessError> {
        self.streams.input.as_mut().map_or(Ok(()), |feed| feed.send(bytes)).or_machine("write to the program")
    }

    pub fn next_event(&mut self, patience: Duration) -> Result<ChildEvent<'_>, ProcessError> {
        let mut ready = [true; 2];
        if self.ending.is_none() {
            let [stdout, stderr, report] = self.wait(patience)?;
            self.send(&[])?;
            if report {
                self.receive_ending()?;
            } else {
                ready = [stdout, stderr];
            }
        }
        // Standard error goes first, so that it is complete by the time that a later line of output is seen.
        for stream in [1, 0] {
            if ready[stream]
                && let length @ 1.. = self.read(stream)?
            {
                let bytes = &self.buffer[..length];
                if let Some(feed) = &mut self.streams.input {
                    feed.answer_questions(bytes);
                }
                return Ok(if stream == 0 { ChildEvent::Stdout(bytes) } else { ChildEvent::Stderr(bytes) });
            }
        }
        Ok(self.ending.map_or(ChildEvent::Quiet, ChildEvent::Ended))
    }

    pub fn activity(&self) -> Activity {
        match &self.streams.input {
            Some(feed) if feed.is_taken() => activity::of_family(self.number(), &feed.far),
            _ => Activity::Busy,
        }
    }

    pub fn is_asleep(&self) -> bool {
        activity::is_asleep(self.number())
    }

    /// False where no process of the program is a runtime that can be asked this.
    pub fn ask(&self, question: Inquiry) -> bool {
        let signal_for = |pid: u32| {
            let name = family::read(&format!("/proc/{pid}/comm")).ok()?;
            match question {
                Inquiry::WhereAreYou if name.starts_with("python") => Some(Signal::ABORT),
                Inquiry::WhereAreYou if name == "java\n" => Some(Signal::QUIT),
                Inquiry::AnythingElse if name == "java\n" => Some(Signal::TERM),
                _ => None,
            }
        };
        let tell = |pid: u32| {
            let process = pidfd_open(Pid::from_raw(pid.cast_signed())?, PidfdFlags::empty()).ok()?;
            // The number may have gone to a stranger before it was opened.
            let signal = signal_for(pid).filter(|_| family::members(self.number()).contains(&pid))?;
            pidfd_send_signal(process, signal).ok()
        };
        self.ending.is_none() && family::members(self.number()).into_iter().any(|pid| tell(pid).is_some())
    }

    pub fn cpu(&self) -> Duration {
        if self.ending.is_none() {
            self.cpu.set(self.cpu.get().max(family::cpu(self.number())));
        }
        self.cpu.get()
    }

    /// Ends every process and waits until they are gone.
    pub fn stop(&mut self) {
        if self.ending.is_some() {
            return;
        }
        let _ = self.link.socket().shutdown(Shutdown::Write);
        // An uncontained program may have stopped its supervisor.
        let _ = kill_process(self.supervisor, Signal::CONT);
        if self.receive_ending().is_err() {
            let _ = kill_process(self.supervisor, Signal::KILL);
            self.ending = Some(Ending::Signalled(libc::SIGKILL));
        }
    }

    fn number(&self) -> u32 {
        self.supervisor.as_raw_nonzero().get().cast_unsigned()
    }

    /// Says which of standard output, standard error and the link can be read. Room for queued input also ends the wait.
    fn wait(&self, patience: Duration) -> Result<[bool; 3], ProcessError> {
        if self.link.has_message() {
            return Ok([false, false, true]);
        }
        // The link stands in for a closed stream, since a report makes both streams be read anyway.
        let link = PollFd::new(self.link.socket(), PollFlags::IN);
        let [stdout, stderr] =
            self.streams.outputs.each_ref().map(|end| end.as_ref().map(|end| PollFd::new(end, PollFlags::IN)));
        let queue = self.streams.input.as_ref().filter(|feed| feed.has_queue());
        let room = queue.map(|feed| PollFd::new(&feed.near, PollFlags::OUT));
        let mut watched = [stdout, stderr, None, room].map(|end| end.unwrap_or_else(|| link.clone()));
        match poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok([0, 1, 2].map(|index| !watched[index].revents().is_empty())),
            Err(error) => Err(error).or_machine("wait for the program"),
        }
    }

    /// Reads what is there into the buffer, and gives its length.
    fn read(&mut self, stream: usize) -> Result<usize, ProcessError> {
        let Some(end) = &self.streams.outputs[stream] else { return Ok(0) };
        match rustix::io::retry_on_intr(|| rustix::io::read(end, &mut self.buffer[..])) {
            Ok(0) | Err(Errno::IO) => {
                self.streams.outputs[stream] = None;
                Ok(0)
            }
            Err(Errno::AGAIN) => Ok(0),
            other => other.or_machine("read from the program"),
        }
    }

    fn receive(&mut self) -> Result<Report, ProcessError> {
        let report = self.link.receive().or_machine("hear from the supervisor")?;
        report.ok_or_else(|| ProcessError::Machine("the program's supervisor was ended".into()))
    }

    fn receive_ending(&mut self) -> Result<(), ProcessError> {
        match self.receive()? {
            Report::Ended { ending, cpu } => {
                self.cpu.set(self.cpu.get().max(cpu));
                self.ending = Some(ending);
                Ok(())
            }
            other => Err(other.into_error()),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop();
        // The program is gone, but taking namespaces down is slow, so a later session collects the supervisor.
        static LEAVING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
        let mut leaving = LEAVING.lock().unwrap_or_else(PoisonError::into_inner);
        leaving.push(self.supervisor);
        leaving.retain(|&supervisor| matches!(waitpid(Some(supervisor), WaitOptions::NOHANG), Ok(None)));
    }
}
