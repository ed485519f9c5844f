//! `tictac snapshot`: golden outputs are proposed, shown as a diff, and then accepted.

use std::io::BufRead;
use std::path::PathBuf;

use super::answer::tell;
use super::exit::{Exit, Failure, Outcome};
use super::judging::SuiteArg;
use crate::assignment::{Exam, Examiner, Proposal, Reference};
use crate::submission::Invocation;
use crate::suite::{Case, Snapshot, Source, Suite};
use crate::text::{self, Problem, counted, one_line};
use crate::{process, report};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac snapshot check -a opps
  tictac snapshot update -a course/cases/opps
  tictac snapshot update -a course/cases/minimax --accept --reference './solution'")]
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
    /// Take the answers from this program, which gets the board file as its last argument
    #[arg(long, value_name = "COMMAND")]
    reference: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    match args.action {
        Action::Check(making) => check(&Exam::open_stored(&making.suite.name)?, making.reference.as_deref()),
        Action::Update { making, accept } => {
            let exam = editable(&making.suite)?;
            let suite = &exam.suite;
            let (changes, exit) = propose(&exam, making.reference.as_deref())?;
            for case in &suite.cases {
                match changes.iter().find(|(changed, _)| changed.name == case.name) {
                    Some((_, proposed)) => text::write_atomically(&pending_path(suite, case), proposed)?,
                    None => remove(&pending_path(suite, case))?,
                }
            }
            if exit != Exit::Success && making.reference.is_some() {
                tell(
                    "No snapshot was replaced, since some cases gave none. `tictac snapshot review` offers the others.\n",
                );
                return Ok(exit);
            }
            Ok(exit.max(review(&exam, accept)?))
        }
        Action::Review { suite, accept } => review(&editable(&suite)?, accept),
        Action::Prune(suite) => prune(&editable(&suite)?.suite),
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

fn pending_path(suite: &Suite, case: &Case) -> PathBuf {
    suite.source.snapshot_path(&case.name).with_extension("snapshot.new")
}

fn remove(path: &std::path::Path) -> Result<(), Problem> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            Err(Problem::in_file(path, format!("cannot be removed: {error}")))
        }
        _ => Ok(()),
    }
}

/// A case, and the new text of its snapshot.
type Change<'a> = (&'a Case, String);

/// The snapshots that would change, and the exit code for any case that gave none.
fn propose<'a>(exam: &'a Exam, reference: Option<&str>) -> Result<(Vec<Change<'a>>, Exit), Failure> {
    let (suite, assignment) = (&exam.suite, &*exam.assignment);
    suite.doubts(assignment)?.iter().for_each(|doubt| super::answer::warn(doubt));
    let Some(game) = assignment.console() else {
        let proposed = suite.cases.iter().map(|case| (case, Proposal::of_engine(case, assignment).snapshot));
        let changed = proposed.filter(|(case, snapshot)| case.snapshot.as_ref() != Ok(snapshot));
        return Ok((changed.map(|(case, snapshot)| (case, snapshot.to_string())).collect(), Exit::Success));
    };
    process::catch_interrupts();
    let examiner = Examiner::trusting(exam);
    let own = examiner.command(
        game,
        Invocation { program: std::env::current_exe()?, ..Invocation::default() }.with_args([
            "play",
            "--player",
            game.reference_player(),
            "-a",
            &suite.source.argument(),
        ]),
    );
    let words = reference
        .map(|command| {
            shlex::split(command).ok_or_else(|| Problem::new("--reference has a quote that is never closed"))
        })
        .transpose()?;
    let theirs = words
        .map(|words| Invocation::of_users_command(&words))
        .transpose()?
        .map(|invocation| examiner.command(game, invocation));
    let learn = |program| {
        let unplayable = |said: String| {
            Problem::new(format!("no game could be played with the reference program. It said:\n{said}"))
        };
        Ok::<_, Failure>(Reference::learn(program, game)?.map_err(unplayable)?)
    };
    let (own, theirs) = (learn(&own)?, theirs.as_ref().map(|program| learn(program)).transpose()?);

    let mut problems: Vec<Problem> = suite.broken.iter().map(|(_, problem)| problem.clone()).collect();
    let mut changes = Vec::new();
    for case in &suite.cases {
        // No plain search finishes the boards that are not scored.
        let maker = theirs.as_ref().filter(|_| case.is_scored).unwrap_or(&own);
        match maker.propose(case)? {
            Ok(Proposal { snapshot, disagrees }) => {
                if disagrees {
                    super::answer::warn(&format!(
                        "on {}, the reference program disagrees with the handout's rules",
                        case.name
                    ));
                }
                changes.extend((case.snapshot.as_ref() != Ok(&snapshot)).then(|| (case, snapshot.to_string())));
            }
            Err(cause) => problems.push(Problem::in_file(
                &suite.source.case_path(&format!("{}.board", case.name)),
                format!("the reference program gave no snapshot: {cause}"),
            )),
        }
    }
    problems.iter().for_each(|problem| anstream::eprintln!("{}", problem.render()));
    Ok((changes, if problems.is_empty() { Exit::Success } else { Exit::BadInput }))
}

fn show_change(suite: &Suite, case: &Case, proposed: &str) {
    let stored = suite.source.snapshot_text(&case.name).unwrap_or_default().replace("\r\n", "\n");
    let state = match &case.snapshot {
        _ if stored.is_empty() => "has no snapshot".to_owned(),
        Err(problem) => format!("cannot be used: {problem}"),
        Ok(_) => "has changed".to_owned(),
    };
    tell(&format!(
        "{} {}\n{}\n\n",
        one_line(&case.name),
        one_line(&state),
        text::clip_lines(&report::diff(&stored, proposed), 60, 5)
    ));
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

fn check(exam: &Exam, reference: Option<&str>) -> Outcome {
    let suite = &exam.suite;
    let ((changes, exit), orphans) = (propose(exam, reference)?, orphans(suite)?);
    changes.iter().for_each(|(case, proposed)| show_change(suite, case, proposed));
    orphans.iter().for_each(|name| {
        tell(&format!("{} has a snapshot and no case; `tictac snapshot prune` removes it\n", one_line(name)))
    });
    tell(&format!(
        "{} of {} in {} are up to date.\n",
        suite.cases.len() - changes.len(),
        counted(suite.cases.len(), "snapshot"),
        suite.source.describe()
    ));
    if !changes.is_empty() {
        let suite = one_line(&suite.source.argument());
        tell(&format!("To replace the others, run: tictac snapshot update -a {suite}\n"));
        tell("If the snapshots come from your own program, give both commands its --reference.\n");
    }
    Ok(exit.max(if changes.is_empty() && orphans.is_empty() { Exit::Success } else { Exit::Failed }))
}

fn review(Exam { suite, assignment }: &Exam, mut accept_all: bool) -> Outcome {
    let (mut accepted, mut rejected, mut undecided) = (0, 0, 0);
    for case in suite.cases.iter().filter(|case| pending_path(suite, case).exists()) {
        let pending = pending_path(suite, case);
        let proposed = text::read_text(&pending, u64::MAX)?;
        Snapshot::parse(&proposed, &**assignment).map_err(|problem| problem.of_file(&pending))?;
        show_change(suite, case, &proposed);
        let answer = if accept_all { "y".to_owned() } else { ask()? };
        accept_all |= answer.starts_with('a');
        if answer.starts_with(['y', 'a']) {
            text::write_atomically(&suite.source.snapshot_path(&case.name), &proposed)?;
            accepted += 1;
        } else if answer.starts_with('n') {
            rejected += 1;
        } else {
            undecided += 1;
            continue;
        }
        remove(&pending)?;
    }
    tell(&format!(
        "In {}: {accepted} accepted, {rejected} rejected, {undecided} undecided.\n",
        suite.source.describe()
    ));
    if undecided > 0 {
        tell(&format!("To decide, run: tictac snapshot review -a {}\n", one_line(&suite.source.argument())));
    }
    Ok(if rejected + undecided > 0 { Exit::Failed } else { Exit::Success })
}

/// Empty at the end of input, which decides nothing.
fn ask() -> Result<String, Failure> {
    tell("Accept? [y]es, [n]o, [a]ll, or Enter to decide later: ");
    let mut answer = Vec::new();
    std::io::stdin().lock().read_until(b'\n', &mut answer)?;
    tell("\n");
    if process::interrupted() {
        Err(Failure::Interrupted)
    } else {
        Ok(String::from_utf8_lossy(&answer).trim().to_lowercase())
    }
}

fn prune(suite: &Suite) -> Outcome {
    let orphans = orphans(suite)?;
    for name in &orphans {
        remove(&suite.source.snapshot_path(name))?;
        tell(&format!("Removed the snapshot of {}.\n", one_line(name)));
    }
    super::answer::print(&format!("{} removed from {}.\n", counted(orphans.len(), "snapshot"), suite.source.describe()))
}
