//! A submission's entry points, built or on a tape, as programs to play against.

use serde::{Deserialize, Serialize};

use crate::assignment::common::unplayed::unknown_entry;
use crate::assignment::runner::Runner;
use crate::drive::{Command, Fault, Protocol, Taped};
use crate::evidence::Finding;
use crate::submission::build::{Built, Unbuilt, is_called};
use crate::submission::{Language, Settings, SourceFile, Submission};

/// One way to start a submission, as a tape keeps it.
#[derive(Serialize, Deserialize)]
pub struct Listed {
    /// Its source file or class, or a command from its settings.
    pub name: String,
    /// None for a command.
    pub language: Option<String>,
    pub failure: Option<Unbuilt>,
}

pub struct Programs {
    /// The likeliest first.
    pub listed: Vec<Listed>,
    /// None in a replay.
    built: Option<Built>,
}

/// What a program is started with, beside the board file.
#[derive(Clone, Copy)]
pub struct Extras<'a> {
    /// `{file}` says where the board file goes, which is otherwise last. `-Dname=value` goes to Java itself.
    pub args: &'a [String],
    /// Files of its own to put in the folder where it runs.
    pub data: &'a [(&'a str, &'a [u8])],
}

impl Programs {
    pub fn build(runner: &Runner, submission: &Submission, settings: &Settings) -> Result<Self, Fault> {
        let mut built = None;
        let listed = runner.tape.once("the build", || {
            let entries = built.insert(runner.workshop.build(submission, settings)?).entries.iter();
            let listed = entries.map(|entry| Listed {
                name: entry.name.clone(),
                language: entry.language.map(|language| language.to_string()),
                failure: entry.program.as_ref().err().cloned(),
            });
            Ok(listed.collect())
        })?;
        Ok(Self { listed, built })
    }

    /// Never empty.
    pub fn named_by(&self, settings: &Settings) -> Result<Vec<&Listed>, Finding> {
        let is_named = |entry: &&Listed| match (&settings.run, &settings.entry) {
            (Some(command), _) => entry.name == *command,
            (None, Some(name)) => is_called(&entry.name, name),
            (None, None) => entry.language.is_some(),
        };
        let named: Vec<&Listed> = self.listed.iter().filter(is_named).collect();
        if named.is_empty() {
            Err(unknown_entry(self.listed.iter().map(|entry| entry.name.as_str())))
        } else {
            Ok(named)
        }
    }

    /// For an entry that was built.
    pub fn program<'a>(
        &self,
        runner: &Runner<'a>,
        protocol: &Protocol,
        entry: &Listed,
        extras: Extras<'a>,
    ) -> Taped<'a, Command<'a>> {
        let is_java = entry.language == Some(Language::Java.to_string());
        let (properties, args): (Vec<String>, Vec<String>) =
            extras.args.iter().cloned().partition(|word| is_java && word.starts_with("-D") && word.contains('='));
        let mut halves = args.splitn(2, |word| word == "{file}");
        let [before, after] = [halves.next(), halves.next()].map(Option::unwrap_or_default);
        let built = self.built.iter().flat_map(|built| built.entries.iter().zip(&self.listed));
        let invocation =
            built.filter(|(_, listed)| std::ptr::eq(*listed, entry)).find_map(|(built, _)| built.program.clone().ok());
        let live = invocation.map(|mut invocation| {
            invocation.args.splice(..0, properties.iter().map(Into::into));
            let mut command = Command::new(invocation.with_args(before), runner.confines, protocol);
            command.lanes = runner.onlooker.map_or(1, |onlooker| onlooker.lanes);
            (command.after_file, command.data) = (after.to_vec(), extras.data);
            command
        });
        let with_data = if extras.data.is_empty() { "" } else { " with its own files" };
        Taped { name: entry.with_args(extras.args) + with_data, live, tape: runner.tape }
    }
}

impl Listed {
    /// Whether its code imports the other's module, or calls on its class.
    pub fn uses(&self, other: &Self, sources: &[SourceFile]) -> bool {
        let source = |entry: &Self| sources.iter().find(|source| is_called(&source.path, &entry.name));
        source(self).zip(source(other)).is_some_and(|(own, other)| own.uses(other))
    }

    pub fn with_args(&self, args: &[String]) -> String {
        [std::slice::from_ref(&self.name), args].concat().join(" ")
    }
}
