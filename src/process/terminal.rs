//! A terminal for a program to talk over.

use std::io;
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{OptionalActions, Winsize, tcgetattr, tcsetattr, tcsetwinsize};

const WINDOW: Winsize = Winsize { ws_row: 50, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 };
const CURSOR_QUESTION: &[u8] = b"\x1b[6n";
const CURSOR_ANSWER: &[u8] = b"\x1b[1;1R";

/// Gives the grader's end and the program's. It is raw, so bytes pass unchanged and a line may have any length.
pub fn open() -> io::Result<(OwnedFd, OwnedFd)> {
    #[cfg(target_os = "linux")]
    let near = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
    #[cfg(not(target_os = "linux"))]
    let near = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?.try_clone()?;
    grantpt(&near)?;
    unlockpt(&near)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let far = rustix::fs::open(ptsname(&near, Vec::new())?, flags, Mode::empty())?;
    let mut modes = tcgetattr(&far)?;
    modes.make_raw();
    tcsetattr(&far, OptionalActions::Now, &modes)?;
    tcsetwinsize(&far, WINDOW)?;
    Ok((near, far))
}

/// .NET and ncurses ask a terminal where its cursor is, and wait for the answer.
#[derive(Default)]
pub struct Cursor {
    /// How much of the question the output so far ends with.
    matched: usize,
}

impl Cursor {
    /// What a terminal would send back on showing this output.
    pub fn answers(&mut self, output: &[u8]) -> Vec<u8> {
        let mut answers = Vec::new();
        for &byte in output {
            self.matched = if byte == CURSOR_QUESTION[self.matched] { self.matched + 1 } else { (byte == 0x1b).into() };
            if self.matched == CURSOR_QUESTION.len() {
                self.matched = 0;
                answers.extend(CURSOR_ANSWER);
            }
        }
        answers
    }
}
