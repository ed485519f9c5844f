//! A thread for each of a program's streams, since Windows cannot poll a pipe.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

use crate::process::event::Input;

const READ_SIZE: usize = 64 * 1024;
/// Readers block when this many pieces are unclaimed, which keeps memory flat.
const BACKLOG: usize = 16;

pub enum Piece {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// Connects the command's streams. Output closes when the command has been dropped and its processes have ended.
pub fn attach(command: &mut Command, input: Input, terminal: bool) -> io::Result<(Option<Feed>, Receiver<Piece>)> {
    let (pieces, output) = mpsc::sync_channel(BACKLOG);
    #[cfg(unix)]
    if terminal && input == Input::Open {
        let (near, far) = crate::process::terminal::open()?;
        command.stdin(far.try_clone()?).stdout(far.try_clone()?).stderr(far);
        let near = std::fs::File::from(near);
        let feed = Feed::new(near.try_clone()?)?;
        let (answers, mut cursor) = (feed.clone(), crate::process::terminal::Cursor::default());
        relay(near, pieces, move |bytes| {
            answers.send(&cursor.answers(&bytes));
            Piece::Stdout(bytes)
        })?;
        return Ok((Some(feed), output));
    }
    let (stdout, far_stdout) = io::pipe()?;
    if terminal && input == Input::Open {
        // A Windows console redraws what is written to it, so a pipe stands in for it.
        command.stderr(far_stdout.try_clone()?);
    } else {
        let (stderr, far_stderr) = io::pipe()?;
        command.stderr(far_stderr);
        relay(stderr, pieces.clone(), Piece::Stderr)?;
    }
    command.stdout(far_stdout).stdin(Stdio::null());
    relay(stdout, pieces, Piece::Stdout)?;
    if input == Input::Empty {
        return Ok((None, output));
    }
    let (far_stdin, stdin) = io::pipe()?;
    command.stdin(far_stdin);
    Ok((Some(Feed::new(stdin)?), output))
}

fn relay(
    mut stream: impl Read + Send + 'static,
    pieces: SyncSender<Piece>,
    mut label: impl FnMut(Vec<u8>) -> Piece + Send + 'static,
) -> io::Result<()> {
    let mut buffer = vec![0; READ_SIZE];
    let pass_on = move || {
        loop {
            match stream.read(&mut buffer) {
                Ok(length @ 1..) if pieces.send(label(buffer[..length].to_vec())).is_ok() => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    };
    thread::Builder::new().spawn(pass_on).map(drop)
}

/// Input on its way to the program.
#[derive(Clone)]
pub struct Feed {
    queue: Sender<Vec<u8>>,
    unwritten: Arc<AtomicUsize>,
}

impl Feed {
    fn new(mut stream: impl Write + Send + 'static) -> io::Result<Self> {
        let (queue, queued) = mpsc::channel::<Vec<u8>>();
        let feed = Self { queue, unwritten: Arc::default() };
        let unwritten = Arc::clone(&feed.unwritten);
        thread::Builder::new().spawn(move || {
            for bytes in queued {
                // A program that has closed its input has no use for it.
                let _ = stream.write_all(&bytes);
                unwritten.fetch_sub(bytes.len(), Ordering::Relaxed);
            }
        })?;
        Ok(feed)
    }

    pub fn send(&self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.unwritten.fetch_add(bytes.len(), Ordering::Relaxed);
            // The thread lasts as long as the queue does.
            let _ = self.queue.send(bytes.to_vec());
        }
    }

    pub fn has_queue(&self) -> bool {
        self.unwritten.load(Ordering::Relaxed) > 0
    }
}
