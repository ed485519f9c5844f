//! Builds a submission in each language that it is written in, or as its settings say.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::bench::{Bench, EntryPoint};
use super::class_data::ClassData;
use super::names::{MOST_ENTRIES, unlikeliness};
use super::native::NativeBuild;
use super::stand_ins::StandIns;
use super::unbuilt::Unbuilt;
use super::{dotnet, java, javac, pauses, python};
use crate::process::ProcessError;
use crate::submission::{
    Confines, DataFile, Invocation, Language, Scratch, Settings, SourceFile, Submission, Tool, Toolchains,
};

/// What every build of one run shares.
pub struct Workshop {
    pub confines: Confines,
    pub tools: Toolchains,
    pub javac: javac::Compiler,
    class_data: ClassData,
    stand_ins: StandIns,
}

pub struct Built {
    /// The likeliest first.
    pub entries: Vec<EntryPoint>,
    _folders: Vec<Scratch>,
}

impl Workshop {
    pub fn new(confines: Confines) -> Self {
        Self {
            confines,
            tools: Toolchains::default(),
            javac: javac::Compiler::default(),
            class_data: ClassData::default(),
            stand_ins: StandIns::default(),
        }
    }

    /// The tool that suits these sources, with the stand-ins that they need; or what to do about its absence.
    pub fn tool_for(&self, language: Language, sources: &[SourceFile]) -> Result<Result<Tool, String>, ProcessError> {
        let modules = if language == Language::Python { python::outside_modules(sources) } else { BTreeSet::new() };
        let tool = match self.tools.offering(language, &modules) {
            Ok(tool) => tool.clone(),
            Err(advice) => return Ok(Err(advice)),
        };
        let stand_ins = self.stand_ins.folders()?;
        let mut invocation = stand_ins.with_commands(tool.invocation());
        if language == Language::Python {
            invocation = python::with_surroundings(
                invocation,
                &modules,
                &stand_ins,
                pauses::are_in(sources, |it| it == language),
            );
        }
        Ok(Ok(Tool { env: invocation.env, also: invocation.readable, ..tool }))
    }

    pub fn build(&self, submission: &Submission, settings: &Settings) -> Result<Built, ProcessError> {
        let (folder, sources, mut folders) = (Scratch::new()?, submission.sources(), Vec::new());
        for (path, content) in &submission.files {
            folder.write(path, content)?;
        }
        let data = submission.inputs(&sources);
        let commands: Vec<&String> =
            settings.run.iter().chain(settings.alpha_beta.iter().flat_map(|variant| &variant.run)).collect();
        let mut entries = Vec::new();
        if settings.run.is_none() || settings.alpha_beta.as_ref().is_some_and(|variant| variant.entry.is_some()) {
            entries = self.by_inference(&folder, &sources, &data)?;
            entries.extend(self.natively(submission, &sources, &mut folders)?);
            entries.sort_by_key(|entry| (unlikeliness(&entry.name), entry.language));
            entries.truncate(MOST_ENTRIES);
        }
        // Last, because a student's own build may leave links in the folder, and nothing must be written through them.
        entries.extend(self.by_settings(&folder, &sources, settings.build.as_deref(), &commands)?);
        for program in entries.iter_mut().flat_map(|entry| &mut entry.program) {
            program.beside = Arc::clone(&data);
        }
        folders.push(folder);
        Ok(Built { entries, _folders: folders })
    }

    fn natively(
        &self,
        submission: &Submission,
        sources: &[SourceFile],
        folders: &mut Vec<Scratch>,
    ) -> Result<Vec<EntryPoint>, ProcessError> {
        let stand_ins = &self.stand_ins.folders()?;
        let build = NativeBuild { confines: &self.confines, tools: &self.tools, stand_ins, submission };
        let (mut entries, folder) = (build.entries(sources, folders)?, Scratch::new()?);
        let library = match self.tools.get(Language::C).ok().filter(|_| pauses::are_in(sources, Language::is_native)) {
            Some(tool) => pauses::native_library(&Bench { confines: &self.confines, folder: &folder, tool })?,
            None => None,
        };
        for program in entries.iter_mut().flat_map(|entry| &mut entry.program) {
            *program = stand_ins.with_commands(program.clone());
            if let Some(library) = &library {
                // A Makefile may ask for the address sanitizer, which otherwise refuses to be loaded second.
                let preloaded = program.clone().with_env("LD_PRELOAD", library).reading(folder.path());
                *program = preloaded.with_env("ASAN_OPTIONS", "verify_asan_link_order=0");
            }
        }
        folders.push(folder);
        Ok(entries)
    }

    /// Every language but C and C++, which one build file may mix.
    fn by_inference(
        &self,
        folder: &Scratch,
        sources: &[SourceFile],
        data: &[DataFile],
    ) -> Result<Vec<EntryPoint>, ProcessError> {
        let mut entries = Vec::new();
        let languages: BTreeSet<Language> = sources.iter().map(|source| source.language).collect();
        for language in languages.into_iter().filter(|language| !language.is_native()) {
            let own: Vec<_> = sources.iter().filter(|source| source.language == language).collect();
            let built = match self.tool_for(language, sources)? {
                Err(advice) => vec![(language.to_string(), Err(Unbuilt::NoTool(advice)))],
                Ok(tool) => {
                    let bench = Bench { confines: &self.confines, folder, tool: &tool };
                    match language {
                        Language::Java => java::entries(&bench, &self.javac, &self.class_data, &own, data)?,
                        Language::Python => python::entries(&bench, &own)?,
                        Language::CSharp | Language::VisualBasic => dotnet::entries(&bench, &own, language)?,
                        Language::C | Language::Cpp => Vec::new(),
                    }
                }
            };
            let entry = |(name, program): (String, Result<Invocation, Unbuilt>)| EntryPoint {
                name,
                language: Some(language),
                program: program.map(|program| program.reading(folder.path())),
            };
            entries.extend(built.into_iter().map(entry));
        }
        Ok(entries)
    }
}
