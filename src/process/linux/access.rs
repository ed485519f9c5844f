//! Landlock: which files the program may open, and which processes it may signal.

use std::error::Error;
use std::fs;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    Scope,
};

use super::link::SpawnPlan;
use super::view::{FileView, Sight};
use crate::process::launch::{OrMachine, ProcessError};
use crate::record::Containment;

/// The newest version whose rights are used. An older kernel enforces those that it knows.
const WANTED: ABI = ABI::V6;

/// What this kernel's Landlock stops. The filter on system calls makes up for the rest.
#[derive(Clone, Copy)]
pub struct Enforced {
    pub truncation: bool,
    pub signals: bool,
}

pub fn restrict(view: &FileView, plan: &SpawnPlan) -> Result<Enforced, ProcessError> {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the call takes no structure and changes nothing.
    let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_FOR_VERSION) };
    // In the namespaces Landlock is a second wall, and can be done without.
    if version < 1 && plan.containment == Containment::Reduced {
        return Err(ProcessError::Machine("this kernel has no Landlock, or it is switched off".into()));
    }
    apply(view, plan).or_machine("apply Landlock rules")?;
    Ok(Enforced { truncation: version >= 3, signals: version >= 6 })
}

fn apply(view: &FileView, plan: &SpawnPlan) -> Result<(), Box<dyn Error>> {
    let mut rules =
        Ruleset::default().handle_access(AccessFs::from_all(WANTED))?.scope(Scope::from_all(WANTED))?.create()?;
    let read = AccessFs::from_read(WANTED);
    let write = AccessFs::from_all(WANTED) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let device = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate | AccessFs::IoctlDev;
    let hidden: Vec<&Path> = match plan.containment {
        // The mounts have covered them.
        Containment::Full => Vec::new(),
        _ => view.entries().filter(|(_, sight)| **sight == Sight::Hidden).map(|(path, _)| path).collect(),
    };
    for (path, sight) in view.entries() {
        let rights = match sight {
            Sight::Readable => read,
            Sight::Writable => write,
            Sight::Device => device,
            Sight::Hidden | Sight::Link(_) => continue,
        };
        allow_around(&mut rules, path, rights, &hidden)?;
    }
    allow(&mut rules, Path::new("/proc"), AccessFs::ReadFile | AccessFs::ReadDir)?;
    if plan.terminal {
        // Opening `/dev/stdout` leads to the terminal's own device.
        (&mut rules).add_rule(PathBeneath::new(rustix::stdio::stdin(), device))?;
    }
    rules.restrict_self()?;
    Ok(())
}

/// Landlock can only allow, so a folder with something hidden in it is allowed piece by piece.
fn allow_around(
    rules: &mut RulesetCreated,
    path: &Path,
    rights: BitFlags<AccessFs>,
    hidden: &[&Path],
) -> Result<(), Box<dyn Error>> {
    if !hidden.iter().any(|secret| secret.starts_with(path)) {
        return allow(rules, path, rights);
    }
    if hidden.contains(&path) {
        return Ok(());
    }
    // Python and Java list a folder to find what is in it. This shows the hidden names too, but no contents.
    allow(rules, path, AccessFs::ReadDir.into())?;
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
            allow_around(rules, &entry.path(), rights, hidden)?;
        }
    }
    Ok(())
}

/// What has gone, or is closed to the grader too, needs no rule.
fn allow(rules: &mut RulesetCreated, path: &Path, rights: BitFlags<AccessFs>) -> Result<(), Box<dyn Error>> {
    if let Ok(opened) = PathFd::new(path) {
        rules.add_rule(PathBeneath::new(opened, rights))?;
    }
    Ok(())
}
