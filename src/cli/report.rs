//! `tictac report`: rescores a results folder without running anything.

use std::path::{Path, PathBuf};

use super::exit::{Exit, Failure, Outcome};
use super::judging;
use crate::assignment::{Exam, read_rules};
use crate::batch::{self, Folder, Manifest, NeedsRun};
use crate::evidence::Results;
use crate::report;
use crate::suite::{Rules, Source};
use crate::text::{self, Problem};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac report results
  tictac report results -a course/cases/opps
  tictac report results --rejudge")]
pub struct Args {
    /// A results folder
    output: PathBuf,
    /// The suite whose points, or with --rejudge whose answers, to use [default: the one that it was graded with]
    #[arg(short = 'a', long = "assignment", visible_alias = "suite", value_name = "SUITE")]
    suite: Option<String>,
    /// Judge the stored tapes again, under this tictac and the suite as it now is, and list who needs a run
    #[arg(long)]
    rejudge: bool,
    #[command(flatten)]
    journal: super::marker::RegradeArgs,
    #[command(flatten)]
    course: super::course::Course,
}

pub fn run(args: Args) -> Outcome {
    let folder = args.journal.marker.in_folder(&args.output);
    folder.graded()?;
    let _lock = folder.lock()?;
    let manifest = folder.graded()?;
    let reason = args.journal.reason(if args.rejudge { "report --rejudge" } else { "report" });
    args.course.keep_in(&folder)?;
    // A folder's weights may have been edited since. A built-in suite's copy stands, whatever this version's are.
    let stored_folder = Some(manifest.suite_argument.clone()).filter(|argument| Path::new(argument).is_absolute());
    let source = match args.suite.or(stored_folder.filter(|folder| args.rejudge || Path::new(folder).is_dir())) {
        Some(argument) => Some(Source::find(&argument)?),
        None if args.rejudge => Some((manifest.suite.clone(), Source::built_in(&manifest.suite_argument)?)),
        None => None,
    };
    let manifest = match source {
        Some((name, source)) if args.rejudge => return rejudge(&folder, manifest, Exam::read(name, source)?, &reason),
        Some((name, source)) => under_rules(&folder, &manifest, name, &source, read_rules(&source)?)?,
        None => manifest,
    };
    folder.save_manifest(&manifest)?;
    publish(&folder, &manifest, &reason)?;
    Ok(Exit::Success)
}

/// The manifest with a suite's rules as they now are.
fn under_rules(
    folder: &Folder,
    manifest: &Manifest,
    suite: String,
    source: &Source,
    rules: Rules,
) -> Result<Manifest, Problem> {
    if rules.assignment != manifest.rules.assignment {
        let cause = format!("this holds the results of {}, and {suite} is another assignment", manifest.suite);
        return Err(Problem::in_file(folder.path(), cause));
    }
    let mut new = Manifest { suite, suite_argument: source.argument(), rules, ..manifest.clone() };
    new.notices.extend(before_a_change(folder, manifest, &new)?);
    Ok(new)
}

/// Gives the notices that stay with the results.
pub fn before_a_change(folder: &Folder, earlier: &Manifest, new: &Manifest) -> Result<Vec<String>, Problem> {
    let [restored, rescaled] = batch::before_a_change(folder, earlier, new)?;
    restored.iter().for_each(|notice| super::answer::warn(notice));
    Ok(rescaled)
}

fn rejudge(folder: &Folder, earlier: Manifest, mut exam: Exam, reason: &str) -> Outcome {
    // A case that cannot be used would put an error on every result.
    if judging::report_problems(&exam.suite)? != Exit::Success {
        return Err(Problem::new("nothing was judged again, since the suite has cases that cannot be used").into());
    }
    exam.generate(earlier.seed);
    let suite = &exam.suite;
    let manifest = under_rules(folder, &earlier, suite.name.clone(), &suite.source, suite.rules.clone())?;
    // Marks are checked against the rules, and may be fit only for the new ones.
    let before = batch::results(folder, &earlier).or_else(|_| batch::results(folder, &manifest))?;
    let needing_runs =
        batch::rejudge(folder, &manifest, &exam).map_err(|problem| Failure::Grader(problem.to_string()))?;
    folder.save_manifest(&manifest)?;
    let after = publish(folder, &manifest, reason)?;
    let count = text::counted(manifest.ids.len() - needing_runs.len(), "submission");
    super::answer::tell(&format!(
        "\nJudged {count} again from tapes. {}{}",
        report::moved(&before, &after),
        to_run(&needing_runs)
    ));
    Ok(Exit::Success)
}

fn to_run(needing_runs: &[NeedsRun]) -> String {
    if needing_runs.is_empty() {
        return String::new();
    }
    let by_cause = text::by_cause(needing_runs.iter().map(|one| (one.id.as_str(), &one.why)));
    let lines =
        by_cause.into_iter().map(|(ids, why)| format!("  {}\n", text::one_line(&format!("{}: {why}", ids.join(", ")))));
    let count = text::counted(needing_runs.len(), "submission");
    format!(
        "Needs a run of `tictac grade`, and keeps its earlier checks until then, {count}:\n{}",
        lines.collect::<String>()
    )
}

/// Writes the reports, and prints the summary.
pub fn publish(folder: &Folder, manifest: &Manifest, reason: &str) -> Result<Results, Failure> {
    let (results, earlier) = (batch::results_on_record(folder, manifest, reason)?, batch::published_points(folder));
    batch::publish(folder, &results).map_err(|problem| Failure::Grader(problem.to_string()))?;
    super::answer::tell(&format!(
        "\n{}The results are in {}.\n",
        report::summary(&results, earlier.as_ref()),
        text::one_line(&folder.path().display().to_string())
    ));
    Ok(results)
}
