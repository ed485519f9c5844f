//! Headers, commands and modules that stand in for those of Windows and of notebooks. Their sources are beside this file.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::process::{self, ProcessError};
use crate::submission::{Invocation, Scratch};

/// Microsoft's and Borland's additions to the standard headers.
pub const BORROWED: &str = include_str!("borrowed.h");
pub const WINDOWS_LIBRARY: &str = include_str!("windows.c");
pub const OPTION_PANE: &str = include_str!("OptionPane.java");

/// By their names in lower case.
pub const HEADERS: [(&str, &str); 10] = [
    ("conio.h", include_str!("include/conio.h")),
    ("dos.h", ""),
    ("pch.h", include_str!("include/stdafx.h")),
    ("process.h", "#include <stdlib.h>\n"),
    ("sdkddkver.h", ""),
    ("stdafx.h", include_str!("include/stdafx.h")),
    ("targetver.h", ""),
    ("tchar.h", include_str!("include/tchar.h")),
    ("tictac_windows.h", include_str!("include/tictac_windows.h")),
    ("windows.h", include_str!("include/windows.h")),
];

const PYTHON: [(&str, &str); 5] = [
    ("sitecustomize.py", include_str!("python/sitecustomize.py")),
    ("modules/msvcrt.py", include_str!("python/msvcrt.py")),
    ("modules/winsound.py", include_str!("python/winsound.py")),
    ("modules/IPython/__init__.py", ""),
    ("modules/IPython/display.py", include_str!("python/notebook_display.py")),
];

/// Commands that only dress the console or hold it open. Each does nothing, in whatever language it is called from.
const COMMANDS: [&str; 7] = ["chcp", "cls", "cmd", "color", "mode", "pause", "title"];

/// The folder that holds them, written when first needed.
#[derive(Default)]
pub struct StandIns(Mutex<Option<Scratch>>);

pub struct StandInFolders {
    pub top: PathBuf,
    commands: PathBuf,
    pub headers: PathBuf,
    pub python: PathBuf,
}

impl StandIns {
    pub fn folders(&self) -> Result<StandInFolders, ProcessError> {
        let mut written = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let scratch = match written.take() {
            Some(scratch) => scratch,
            None => write()?,
        };
        Ok(StandInFolders::under(written.insert(scratch).path()))
    }
}

impl StandInFolders {
    pub fn with_commands(&self, invocation: Invocation) -> Invocation {
        invocation.searching_last("PATH", [self.commands.clone()]).reading(&self.top)
    }

    fn under(top: &Path) -> Self {
        let [commands, headers, python] = ["bin", "include", "python"].map(|name| top.join(name));
        Self { top: top.to_owned(), commands, headers, python }
    }
}

fn write() -> Result<Scratch, ProcessError> {
    let scratch = Scratch::new()?;
    for (name, text) in HEADERS {
        scratch.write(&format!("include/{name}"), text)?;
    }
    for (name, text) in PYTHON {
        scratch.write(&format!("python/{name}"), text)?;
    }
    for name in COMMANDS {
        let capitalised = name[..1].to_uppercase() + &name[1..];
        for spelling in [name, &name.to_uppercase(), &capitalised] {
            scratch.write(&format!("bin/{spelling}"), "#!/bin/sh\n")?;
        }
    }
    process::make_executable(scratch.path(), &[b"#!"]);
    Ok(scratch)
}
