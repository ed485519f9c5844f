//! The socket between the grader and a supervisor. It is also the lifeline: when it closes, the program is ended.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::process::launch::{Launch, OrMachine, ProcessError};
use crate::record::{Containment, Ending};

/// A launcher or a supervisor that takes this long to start or end a program is taken to be broken.
const PATIENCE: Duration = Duration::from_secs(60);

/// A launch with absolute paths. They are `OsString`s because serde refuses a `PathBuf` that is not UTF-8.
#[derive(Serialize, Deserialize)]
pub struct SpawnPlan {
    pub program: OsString,
    pub args: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub cwd: OsString,
    pub scratch: OsString,
    pub readable: Vec<OsString>,
    pub hidden: Vec<OsString>,
    pub terminal: bool,
    pub memory: u64,
    pub processes: u32,
    pub disk: u64,
    pub containment: Containment,
}

impl SpawnPlan {
    pub fn new(launch: &Launch, terminal: bool) -> Result<Self, ProcessError> {
        let absolute = |path: &PathBuf| {
            std::path::absolute(path).map(OsString::from).or_machine(format_args!("find {}", path.display()))
        };
        Ok(Self {
            program: launch.locate()?.into(),
            args: launch.args.clone(),
            env: launch.env.clone(),
            cwd: absolute(&launch.cwd)?,
            scratch: absolute(&launch.scratch)?,
            readable: launch.readable.iter().map(absolute).collect::<Result<_, _>>()?,
            hidden: launch.hidden.iter().map(absolute).collect::<Result<_, _>>()?,
            terminal,
            memory: launch.limits.memory,
            processes: launch.limits.processes,
            disk: launch.limits.disk,
            containment: launch.containment,
        })
    }

    pub fn scratch(&self) -> &Path {
        Path::new(&self.scratch)
    }
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    Started,
    CannotStart(String),
    Machine(String),
    /// Sent once every process is gone.
    Ended {
        ending: Ending,
        cpu: Duration,
    },
}

impl From<ProcessError> for Report {
    fn from(error: ProcessError) -> Self {
        match error {
            ProcessError::CannotStart(cause) => Self::CannotStart(cause),
            other => Self::Machine(other.to_string()),
        }
    }
}

impl Report {
    /// The error that this report stands for, when another was due.
    pub fn into_error(self) -> ProcessError {
        match self {
            Self::CannotStart(cause) => ProcessError::CannotStart(cause),
            Self::Machine(cause) => ProcessError::Machine(cause),
            Self::Started | Self::Ended { .. } => ProcessError::Machine("the supervisor spoke out of turn".into()),
        }
    }
}

pub struct Link(BufReader<UnixStream>);

impl Link {
    pub fn new(socket: UnixStream) -> Self {
        Self(BufReader::new(socket))
    }

    /// The grader's end of a new link, and the other.
    pub fn pair() -> io::Result<(Self, OwnedFd)> {
        let (near, far) = UnixStream::pair()?;
        near.set_read_timeout(Some(PATIENCE))?;
        Ok((Self::new(near), far.into()))
    }

    pub fn socket(&self) -> &UnixStream {
        self.0.get_ref()
    }

    pub fn send(&self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.socket().write_all(&line)
    }

    /// Gives `None` when the other end has closed.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        let mut line = Vec::new();
        if self.0.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        Ok(Some(serde_json::from_slice(&line)?))
    }

    /// Whether a message has been read ahead, so that polling the socket would miss it.
    pub fn has_message(&self) -> bool {
        !self.0.buffer().is_empty()
    }

    /// Passes up to three descriptors. The other end must not have read ahead, so this comes before any message.
    pub fn send_descriptors<const N: usize>(&self, descriptors: &[OwnedFd; N]) -> io::Result<()> {
        let descriptors: [BorrowedFd; N] = descriptors.each_ref().map(AsFd::as_fd);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
        rustix::net::sendmsg(self.socket(), &[IoSlice::new(&[0])], &mut control, SendFlags::NOSIGNAL)?;
        Ok(())
    }

    pub fn receive_descriptors<const N: usize>(&self) -> io::Result<[OwnedFd; N]> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        rustix::net::recvmsg(self.socket(), &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)?;
        let descriptors: Vec<_> = match control.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(descriptors)) => descriptors.collect(),
            _ => Vec::new(),
        };
        descriptors.try_into().map_err(|_| io::Error::other("the descriptors did not arrive"))
    }
}
