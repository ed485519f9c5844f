//! The grader's ends of a program's standard streams: three pipes or one terminal.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::pipe::{PipeFlags, fcntl_setpipe_size, pipe_with};

use crate::process::event::Input;
use crate::process::terminal::{self, Cursor};

const PIPE_SIZE: usize = 1 << 20;

pub struct Streams {
    pub input: Option<Feed>,
    /// Standard output, then standard error. Each is `None` once it has closed.
    pub outputs: [Option<OwnedFd>; 2],
}

/// Input on its way to the program.
pub struct Feed {
    pub near: OwnedFd,
    /// The program's end, kept to see whether it has taken what was sent.
    pub far: OwnedFd,
    queue: VecDeque<u8>,
    /// A pipe has none.
    cursor: Option<Cursor>,
}

impl Streams {
    /// Also gives the program's ends.
    pub fn pipes(input: Input) -> io::Result<(Self, [OwnedFd; 3])> {
        let (stdout, far_stdout) = pipe_with(PipeFlags::CLOEXEC)?;
        let (stderr, far_stderr) = pipe_with(PipeFlags::CLOEXEC)?;
        // A user over the system's quota of pipe memory keeps the default size, which is only slower.
        let _ = fcntl_setpipe_size(&stdout, PIPE_SIZE);
        ioctl_fionbio(&stdout, true)?;
        ioctl_fionbio(&stderr, true)?;
        let (input, far_stdin) = match input {
            Input::Empty => (None, File::open("/dev/null")?.into()),
            Input::Open => {
                let (far, near) = pipe_with(PipeFlags::CLOEXEC)?;
                (Some(Feed::new(near, &far, None)?), far)
            }
        };
        Ok((Self { input, outputs: [Some(stdout), Some(stderr)] }, [far_stdin, far_stdout, far_stderr]))
    }

    pub fn terminal() -> io::Result<(Self, [OwnedFd; 3])> {
        let (near, far) = terminal::open()?;
        let input = Some(Feed::new(near.try_clone()?, &far, Some(Cursor::default()))?);
        Ok((Self { input, outputs: [Some(near), None] }, [far.try_clone()?, far.try_clone()?, far]))
    }
}

impl Feed {
    fn new(near: OwnedFd, far: &OwnedFd, cursor: Option<Cursor>) -> io::Result<Self> {
        ioctl_fionbio(&near, true)?;
        Ok(Self { near, far: far.try_clone()?, queue: VecDeque::new(), cursor })
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.queue.extend(bytes);
        self.flush()
    }

    /// Writes as much of the queue as fits.
    pub fn flush(&mut self) -> io::Result<()> {
        while self.has_queue() {
            match rustix::io::write(&self.near, self.queue.as_slices().0) {
                Ok(written) => drop(self.queue.drain(..written)),
                Err(Errno::AGAIN | Errno::INTR) => break,
                // The terminal was hung up.
                Err(Errno::IO) => self.queue.clear(),
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    pub fn has_queue(&self) -> bool {
        !self.queue.is_empty()
    }

    /// A terminal delivers input a little after it is written. Polling, unlike `FIONREAD`, waits for that delivery.
    pub fn is_taken(&self) -> bool {
        let mut far = [PollFd::new(&self.far, PollFlags::IN)];
        !self.has_queue() && poll(&mut far, Some(&Timespec::default())) == Ok(0)
    }

    /// Answers as a terminal would, if this is one.
    pub fn answer_questions(&mut self, output: &[u8]) {
        // A program that asks without ever listening must not grow the queue.
        if let Some(cursor) = &mut self.cursor
            && self.queue.len() < PIPE_SIZE
        {
            self.queue.extend(cursor.answers(output));
        }
    }
}
