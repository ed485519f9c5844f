//! Builds a root folder that holds only what is in view, read-only but for the scratch folder, and moves into it.

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_bind, mount_bind_recursive, mount_change};

use super::checked;
use super::view::{FileView, Sight};
use crate::process::launch::{OrMachine, ProcessError};

/// The new root is put together on top of this folder, which always exists and never holds anything to be shown.
const STAGE: &str = "/proc";
const STREAM_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// `chroot` is enough: the program has no capability to leave by, and a process in one cannot make a user namespace.
pub fn enter(view: &FileView, cwd: &Path) -> Result<(), ProcessError> {
    mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC).or_machine("make mounts private")?;
    mount_empty(Path::new(STAGE)).or_machine("mount a new root")?;
    for (path, sight) in view.entries() {
        show(path, sight).or_machine(format_args!("mount {}", path.display()))?;
    }
    for (link, target) in STREAM_LINKS {
        // These exist already if `/dev` itself is in view.
        let _ = show(Path::new(link), &Sight::Link(target.into()));
    }
    fs::canonicalize(cwd).and_then(|cwd| fs::create_dir_all(staged(&cwd))).or_machine("make the working folder")?;
    let proc = staged(Path::new("/proc"));
    let inert = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
    fs::create_dir_all(&proc)
        .and_then(|()| Ok(mount("proc", &proc, "proc", inert, None)?))
        .or_machine("mount /proc")?;

    let locked = libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID;
    change_attributes(Path::new(STAGE), libc::AT_RECURSIVE, locked, 0).or_machine("make mounts read-only")?;
    for (path, _) in view.entries().filter(|(_, sight)| **sight == Sight::Writable) {
        change_attributes(&staged(path), 0, 0, libc::MOUNT_ATTR_RDONLY)
            .or_machine("make the scratch folder writable")?;
    }
    std::os::unix::fs::chroot(STAGE).and_then(|()| std::env::set_current_dir("/")).or_machine("enter the new root")
}

fn staged(path: &Path) -> PathBuf {
    Path::new(STAGE).join(path.strip_prefix("/").unwrap_or(path))
}

fn show(path: &Path, sight: &Sight) -> io::Result<()> {
    let place = staged(path);
    let make_parent = || place.parent().map_or(Ok(()), fs::create_dir_all);
    match sight {
        Sight::Link(target) => make_parent().and_then(|()| symlink(target, &place)),
        Sight::Hidden if path.is_dir() => mount_empty(&place),
        Sight::Hidden => Ok(mount_bind("/dev/null", &place)?),
        Sight::Readable | Sight::Writable | Sight::Device => {
            if path.is_dir() {
                fs::create_dir_all(&place)?;
            } else if !place.exists() {
                make_parent()?;
                File::create_new(&place)?;
            }
            Ok(mount_bind_recursive(path, &place)?)
        }
    }
}

fn mount_empty(place: &Path) -> io::Result<()> {
    Ok(mount("tmpfs", place, "tmpfs", MountFlags::NOSUID | MountFlags::NODEV, c"mode=755")?)
}

fn change_attributes(place: &Path, flags: libc::c_int, set: u64, clear: u64) -> io::Result<()> {
    let place = CString::new(place.as_os_str().as_bytes())?;
    let change = libc::mount_attr { attr_set: set, attr_clr: clear, propagation: 0, userns_fd: 0 };
    let size = size_of_val(&change);
    // SAFETY: the kernel only reads the path and the structure, and both outlive the call.
    let result =
        unsafe { libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, place.as_ptr(), flags, &change, size) };
    checked(result).map(drop)
}
