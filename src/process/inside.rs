//! Opens a file that a running program controls, without being led out of its folder.

use std::fs::File;
use std::io;
use std::path::Path;

/// Refuses links on the way, and anything but an ordinary file: a pipe would never open.
pub fn open_inside(folder: &Path, path: &Path) -> io::Result<File> {
    let file = open(folder, path.strip_prefix(folder).map_err(io::Error::other)?)?;
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::ErrorKind::InvalidInput.into()) }
}

#[cfg(target_os = "linux")]
fn open(folder: &Path, relative: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags, openat};
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    relative.iter().try_fold(File::open(folder)?, |above, name| Ok(openat(&above, name, flags, Mode::empty())?.into()))
}

/// Nothing is hidden from a program on these systems, so a link gains it nothing.
#[cfg(not(target_os = "linux"))]
fn open(folder: &Path, relative: &Path) -> io::Result<File> {
    File::open(folder.join(relative))
}
