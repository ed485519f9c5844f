//! `tictac snapshot`: golden outputs are proposed, shown as a diff, and then accepted.

mod change;
mod propose;
mod review;

use super::answer::{print, tell};
use super::exit::{Exit, Outcome};
use super::judging::SuiteArg;
use crate::assignment::Exam;
use crate::suite::{self, Setting, Source, Suite};
use crate::text::{self, Problem, counted, one_line};
use change::Change;
use propose::{NamedReference, Proposals, propose};
use review::{pending_path, remove, review};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac snapshot check -a opps
  tictac snapshot update -a course/cases/opps
  tictac snapshot update -a course/cases/minimax --accept --reference model-solution/")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Say whether every snapshot is what the reference gives now
    Check(Making),
    /// Make the snapshots again, show each difference, and ask whether to accept it
    Update {
        #[command(flatten)]
        making: Making,
        /// Accept every difference without asking
        #[arg(long)]
        accept: bool,
    },
    /// Go through the differences that an update left undecided
    Review {
        #[command(flatten)]
        suite: SuiteArg,
        /// Accept them all without asking
        #[arg(long)]
        accept: bool,
    },
    /// Remove the snapshots whose cases are gone
    Prune(SuiteArg),
}

#[derive(clap::Args)]
struct Making {
    #[command(flatten)]
    suite: SuiteArg,
    /// Your own solution, in place of the suite's: a model submission, or a command that gets the board file last
    #[arg(long, value_name = "COMMAND")]
    reference: Option<String>,
    /// Only this case, or this folder of cases
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    match args.action {
        Action::Check(making) => check(Exam::open_stored(&making.suite.name)?, &making),
        Action::Update { making, accept } => update(editable(&making.suite)?, &making, accept),
        Action::Review { suite, accept } => review(&editable(&suite)?, accept),
        Action::Prune(suite) => prune(&editable(&suite)?.suite),
    }
}

/// Writes each snapshot of a new suite.
pub fn write_all(exam: &Exam) -> Outcome {
    let Proposals { changes, exit } = propose(exam, NamedReference::of(&exam.suite, None).as_ref())?;
    let write = |change: &Change| {
        text::write_atomically(&exam.suite.source.snapshot_path(&change.case.name), change.proposed.to_string())
    };
    changes.iter().try_for_each(write)?;
    Ok(exit)
}

impl Making {
    fn narrow(&self, suite: &mut Suite) -> Result<(), Problem> {
        let Some(pattern) = &self.case else { return Ok(()) };
        suite.cases.retain(|case| suite::matches(pattern, &case.name));
        suite.broken.retain(|(name, _)| suite::matches(pattern, name));
        let is_found = !suite.cases.is_empty() || !suite.broken.is_empty();
        is_found
            .then_some(())
            .ok_or_else(|| Problem::new(format!("{} has no case `{pattern}`", suite.source.describe())))
    }
}

fn editable(argument: &SuiteArg) -> Result<Exam, Problem> {
    let exam = Exam::open_stored(&argument.name)?;
    match exam.suite.source {
        Source::BuiltIn(name) => Err(Problem::new(format!(
            "the suite {name} is built in; make a copy to edit with `tictac init DIR -a {name}`"
        ))),
        Source::Folder { .. } => Ok(exam),
    }
}

fn orphans(suite: &Suite) -> Result<Vec<String>, Problem> {
    let is_known = |name: &String| {
        suite
            .cases
            .iter()
            .map(|case| &case.name)
            .chain(suite.broken.iter().map(|(name, _)| name))
            .any(|known| known == name)
    };
    Ok(suite.source.snapshot_names()?.into_iter().filter(|name| !is_known(name)).collect())
}

fn update(mut exam: Exam, making: &Making, accept: bool) -> Outcome {
    making.narrow(&mut exam.suite)?;
    let suite = &exam.suite;
    let named = NamedReference::of(suite, making.reference.as_deref());
    let Proposals { changes, exit } = propose(&exam, named.as_ref())?;
    for case in &suite.cases {
        match changes.iter().find(|change| change.case.name == case.name) {
            Some(change) => text::write_atomically(&pending_path(suite, case), change.proposed.to_string())?,
            None => remove(&pending_path(suite, case))?,
        }
    }
    if exit != Exit::Success && named.is_some() {
        tell("No snapshot was replaced, since some cases gave none. `tictac snapshot review` offers the others.\n");
        return Ok(exit);
    }
    if let Some(stored) =
        named.map(|named| named.as_stored(suite)).filter(|stored| suite.rules.reference.as_ref() != Some(stored))
    {
        let setting = Setting::new("reference", stored);
        suite.source.store(&setting)?;
        tell(&format!("suite.yaml now says {}, so later updates use it too.\n", one_line(&setting.to_string())));
    }
    Ok(exit.max(review(&exam, accept)?))
}

fn check(mut exam: Exam, making: &Making) -> Outcome {
    let orphans = if making.case.is_some() { Vec::new() } else { orphans(&exam.suite)? };
    making.narrow(&mut exam.suite)?;
    let suite = &exam.suite;
    let Proposals { changes, exit } = propose(&exam, NamedReference::of(suite, making.reference.as_deref()).as_ref())?;
    let changed = changes.len();
    change::grouped(changes).iter().for_each(|group| tell(&change::describe(suite, group)));
    for name in &orphans {
        tell(&format!("{} has a snapshot and no case; `tictac snapshot prune` removes it\n", one_line(name)));
    }
    let all = counted(suite.cases.len(), "snapshot");
    tell(&format!("{} of {all} in {} are up to date.\n", suite.cases.len() - changed, suite.source.describe()));
    if changed > 0 {
        tell(&format!(
            "To replace the others, run: tictac snapshot update -a {}\n",
            one_line(&suite.source.argument())
        ));
    }
    Ok(exit.max(if changed == 0 && orphans.is_empty() { Exit::Success } else { Exit::Failed }))
}

fn prune(suite: &Suite) -> Outcome {
    // Without their snapshots, these would look misspelt.
    let dead: Vec<&String> = suite.dead_patterns().collect();
    if !dead.is_empty() {
        let kept: Vec<String> = suite.rules.hidden.iter().filter(|pattern| !dead.contains(pattern)).cloned().collect();
        suite.source.store(&Setting::new("hidden", kept))?;
        dead.iter().for_each(|pattern| {
            tell(&format!("Took `{}` out of `hidden`, since its cases are gone.\n", one_line(pattern)))
        });
    }
    let orphans = orphans(suite)?;
    for name in &orphans {
        remove(&suite.source.snapshot_path(name))?;
        tell(&format!("Removed the snapshot of {}.\n", one_line(name)));
    }
    print(&format!("{} removed from {}.\n", counted(orphans.len(), "snapshot"), suite.source.describe()))
}
