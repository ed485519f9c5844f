//! Builds a submission in each language that it is written in, or as its settings say.

use super::bench::Bench;
use super::names::{MOST_ENTRIES, unlikeliness};
use super::unbuilt::Unbuilt;
use super::{dotnet, java, native, python};
use crate::process::ProcessError;
use crate::submission::{Confines, Invocation, Language, Scratch, Settings, SourceFile, Submission, Toolchains};

/// What every build of one run shares.
pub struct Workshop {
    pub confines: Confines,
    pub tools: Toolchains,
    pub javac: java::Compiler,
}

/// One way to start a submission.
pub struct EntryPoint {
    /// Its source file or class.
    pub name: String,
    pub language: Option<Language>,
    pub program: Result<Invocation, Unbuilt>,
}

pub struct Built {
    /// The likeliest first.
    pub entries: Vec<EntryPoint>,
    _folder: Scratch,
}

impl Workshop {
    pub fn new(confines: Confines) -> Self {
        Self { confines, tools: Toolchains::default(), javac: java::Compiler::default() }
    }

    pub fn build(&self, submission: &Submission, settings: &Settings) -> Result<Built, ProcessError> {
        let folder = Scratch::new()?;
        for (path, content) in &submission.files {
            folder.write(path, content)?;
        }
        let commands: Vec<&String> =
            settings.run.iter().chain(settings.alpha_beta.iter().flat_map(|variant| &variant.run)).collect();
        let infers =
            settings.run.is_none() || settings.alpha_beta.as_ref().is_some_and(|variant| variant.entry.is_some());
        let mut entries = if infers { self.by_inference(&folder, &submission.sources())? } else { Vec::new() };
        // Last, because a student's own build may leave links in the folder, and nothing must be written through them.
        entries.extend(self.by_settings(&folder, settings.build.as_deref(), &commands)?);
        Ok(Built { entries, _folder: folder })
    }

    fn by_inference(&self, folder: &Scratch, sources: &[SourceFile]) -> Result<Vec<EntryPoint>, ProcessError> {
        let mut entries = Vec::new();

        let languages: std::collections::BTreeSet<_> =
            sources.iter().filter(|source| !source.is_header()).map(|source| source.language).collect();
        for language in languages {
            let tool = match self.tools.get(language) {
                Ok(tool) => tool,
                Err(advice) => {
                    entries.push(EntryPoint {
                        name: language.to_string(),
                        language: Some(language),
                        program: Err(Unbuilt::NoTool(advice)),
                    });
                    continue;
                }
            };
            let (bench, own) = (
                Bench { confines: &self.confines, folder, tool },
                sources.iter().filter(|source| source.language == language).collect::<Vec<_>>(),
            );
            let built = match language {
                Language::Java => java::entries(&bench, &self.javac, &own)?,
                Language::Python => python::entries(&bench, &own)?,
                Language::C | Language::Cpp => native::entries(&bench, sources, language)?,
                Language::CSharp | Language::VisualBasic => dotnet::entries(&bench, &own, language)?,
            };
            let entry = |(name, program): (String, Result<Invocation, Unbuilt>)| EntryPoint {
                name,
                language: Some(language),
                program: program.map(|program| program.reading(folder.path())),
            };
            entries.extend(built.into_iter().map(entry));
        }
        entries.sort_by_key(|entry| unlikeliness(&entry.name));
        entries.truncate(MOST_ENTRIES);
        Ok(entries)
    }
}
