//! A submission that is built and started by the commands of its `tictac.yaml`.

use std::sync::LazyLock;

use regex::Regex;

use super::bench::EntryPoint;
use super::unbuilt::{Unbuilt, failure};
use super::workshop::Workshop;
use super::{dotnet, javac};
use crate::evidence::Code;
use crate::evidence::Finding;
use crate::process::{self, OrMachine, ProcessError};
use crate::record::Ending;
use crate::submission::{Invocation, Scratch, Settings, SourceFile};

/// What a build says when it meets the sandbox's walls, as one does that fetches its tools.
static CONFINED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?i)permission denied|operation not permitted|read-only file|unknown ?host|could not (resolve|transfer)|NU1301")
        .expect("a valid pattern")
});

impl Workshop {
    fn with_every_tool(&self, folder: &Scratch, sources: &[SourceFile]) -> Result<Invocation, ProcessError> {
        let (mut base, mut folders) = (Invocation::default(), Vec::new());
        for (language, _) in self.tools.all() {
            let Ok(tool) = self.tool_for(language, sources)? else { continue };
            folders.extend(tool.program.parent().map(std::path::Path::to_owned));
            base.readable.extend(tool.invocation().readable);
            base = tool.env.into_iter().fold(base, |base, (name, value)| base.with_env(name, value));
        }
        // A system folder holds the usual version of every tool, and must not hide a newer one.
        folders.sort_by_key(|folder| folder.ends_with("usr/bin"));
        Ok(dotnet::with_settings(base, &self.confines)
            .searching_first("PATH", folders)
            .searching_first("PYTHONPATH", [folder.path().to_owned()])
            .with_env("PYTHONUNBUFFERED", "1")
            .with_env("CLASSPATH", folder.path()))
    }

    /// The commands may use any toolchain.
    pub(super) fn by_settings(
        &self,
        folder: &Scratch,
        sources: &[SourceFile],
        build: Option<&str>,
        commands: &[&String],
    ) -> Result<Vec<EntryPoint>, ProcessError> {
        if commands.is_empty() {
            return Ok(Vec::new());
        }
        let base = self.with_every_tool(folder, sources)?;
        let path = base.variable("PATH").unwrap_or_default();

        // Archives and downloads lose a script's mode.
        process::make_executable(folder.path(), &[b"#!"]);
        let mut broken = None;
        if let Some(build) = build {
            let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
            let step = Invocation { program: which::which(shell).or_machine("find a shell")?, ..base.clone() }
                .with_args([flag, build]);
            let finished = process::run_to_end(&self.confines.for_building().launch(&step, folder))?;
            // The shell's code for a command that this machine does not have.
            let lacking =
                (finished.ending == Ending::Exited(127)).then(|| Unbuilt::NoTool(finished.stderr.trim().to_owned()));
            broken = lacking.or_else(|| {
                Some(failure(&finished, "The submission")?.excused(&CONFINED, "The build", "some right or connection"))
            });
        }
        let program = |command: &str| {
            // The program runs in a scratch folder, so a word that names one of its files must say where that is.
            let placed = |word: &String| {
                Some(folder.path().join(word)).filter(|path| path.starts_with(folder.path()) && path.exists())
            };
            let words = shlex::split(command).unwrap_or_default();
            let first = words.first().map(|first| placed(first).unwrap_or_else(|| first.into()));
            let found = first.and_then(|first| which::which_in(first, Some(&path), folder.path()).ok());
            let unknown = || {
                Unbuilt::Foreign(Finding::new(
                    Code::BadSettings,
                    format!("The command `{command}` in {} cannot be started.", Settings::FILE),
                ))
            };
            let program = found.ok_or_else(unknown)?;
            let heap =
                program.file_stem().is_some_and(|stem| stem == "java").then(|| javac::runtime_options(&self.confines));
            let args = words[1..].iter().map(|word| placed(word).map_or_else(|| word.into(), std::ffi::OsString::from));
            Ok(Invocation { program, ..base.clone() }
                .with_args(heap.unwrap_or_default())
                .with_args(args)
                .reading(folder.path()))
        };
        let entry = |command: &&String| EntryPoint {
            name: (*command).clone(),
            language: None,
            program: broken.clone().map_or_else(|| program(command), Err),
        };
        Ok(commands.iter().map(entry).collect())
    }
}
