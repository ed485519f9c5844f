//! C and C++: one program for each file with a `main`, by the submission's build file or else by inference.

mod build_file;
mod inferred;
mod made;
mod mending;
mod project;
mod refusal;

use self::inferred::Inference;
use self::made::{Made, Maker};
use self::project::{NativeProject, NativeTarget};
use super::bench::{Bench, EntryPoint};
use super::names::is_named_for_pruning;
use super::stand_ins::StandInFolders;
use super::unbuilt::Unbuilt;
use crate::process::ProcessError;
use crate::submission::{Confines, Invocation, Scratch, SourceFile, Submission, Toolchains};

/// What the builds of one submission's C and C++ share.
pub struct NativeBuild<'a> {
    pub confines: &'a Confines,
    pub tools: &'a Toolchains,
    pub stand_ins: &'a StandInFolders,
    pub submission: &'a Submission,
}

impl NativeBuild<'_> {
    /// The programs lie in folders that are added to `folders`.
    pub fn entries(&self, sources: &[SourceFile], folders: &mut Vec<Scratch>) -> Result<Vec<EntryPoint>, ProcessError> {
        let project = NativeProject::of(self.submission, sources);
        if project.mains.is_empty() {
            return Ok(Vec::new());
        }
        let (folder, mut entries) = (project.copy(|_| String::new())?, Vec::new());
        for targets in project.targets() {
            let maker =
                Maker { confines: self.confines, tools: self.tools, stand_ins: self.stand_ins, project: &project };
            let mut made = maker.make(&targets)?;
            folders.append(&mut made.folders);
            for target in &targets {
                entries.extend(self.entries_for(&project, target, &made, &folder)?);
            }
        }
        folders.push(folder);
        Ok(entries)
    }

    fn entries_for(
        &self,
        project: &NativeProject,
        target: &NativeTarget,
        made: &Made,
        folder: &Scratch,
    ) -> Result<Vec<EntryPoint>, ProcessError> {
        let language = target.main.language;
        let entry = |name, program| EntryPoint { name, language: Some(language), program };
        let mut own: Vec<_> = made.programs.iter().filter(|program| program.main == target.main.path).collect();
        own.sort_by_key(|program| (is_named_for_pruning(&program.name), program.name.len()));
        // With the switch forced one way, the build file's two versions come out the same.
        own.truncate(if project.switch.is_some() { 1 } else { own.len() });
        if !own.is_empty() {
            let name = |rank, own: &str| if rank == 0 { target.name() } else { format!("{} ({own})", target.name()) };
            let ranked = own.iter().enumerate();
            return Ok(ranked.map(|(rank, it)| entry(name(rank, &it.name), Ok(it.invocation.clone()))).collect());
        }
        let program: Result<Invocation, Unbuilt> = match self.tools.get(language) {
            Ok(tool) => {
                let bench = Bench { confines: self.confines, folder, tool };
                let inference = Inference { bench: &bench, stand_ins: self.stand_ins, project, target };
                inference
                    .build()?
                    .map_err(|attempts| refusal::explain(project, target, &attempts, made.setback.as_ref()))
            }
            Err(advice) => Err(Unbuilt::NoTool(advice)),
        };
        Ok(vec![entry(target.name(), program)])
    }
}
