//! `tictac export`: a results folder, in the form that another system takes. No student code runs.

use std::path::{Path, PathBuf};

use super::answer::{tell, warn};
use super::exit::{Exit, Outcome};
use super::grade::resolved;
use super::gradescope::VisibilityArg;
use crate::batch::{self, Folder, Journal, bundles};
use crate::evidence::{Results, SubmissionResult};
use crate::gradebook::{self, Export, Filling, Returns, Roster, Target};
use crate::report;
use crate::text::{self, Problem};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac export results --to canvas --gradebook gradebook.csv --column HW4 -o upload.csv
  tictac export results --to return -o feedback.zip
  tictac export results --to feedback -o feedback")]
pub struct Args {
    /// A results folder
    results: PathBuf,
    #[arg(long, value_name = "FORMAT")]
    to: ExportFormat,
    /// The file or folder to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The sheet to fill in, as the LMS exported it
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The assignment's column, where the sheet has several
    #[arg(long, value_name = "HEADING")]
    column: Option<String>,
    /// Include scores that await only a person's mark for a written part
    #[arg(long)]
    provisional: bool,
    /// Lower any score that is over the sheet's maximum
    #[arg(long)]
    cap: bool,
    /// Give 0 to each student of the sheet who has no submission and no grade
    #[arg(long, requires = "gradebook")]
    zero_missing: bool,
    /// Leave the other assignments' columns out of the sheet
    #[arg(long, requires = "gradebook")]
    only_column: bool,
    #[command(flatten)]
    visibility: VisibilityArg,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ExportFormat {
    /// Canvas's gradebook import
    Canvas,
    /// Moodle's offline grading worksheet
    Moodle,
    /// Brightspace's grade import
    Brightspace,
    /// Blackboard's Grade Center upload
    Blackboard,
    /// The zip of feedback that Canvas, Moodle, Sakai or Brightspace takes back
    Return,
    /// A row for each student, or any sheet filled in
    Csv,
    /// JUnit XML
    Junit,
    /// A folder with Gradescope's results.json for each submission
    Gradescope,
    /// A folder with a text file for each student, without hidden cases
    Feedback,
    /// A folder of cleaned sources, for a similarity checker
    Sources,
}

pub fn run(args: Args) -> Outcome {
    let folder = Folder::at(&args.results);
    let manifest = folder.graded()?;
    let (results, suite_to_replay) = (batch::results(&folder, &manifest)?, manifest.suite_for_students());
    refuse_overwriting(&args)?;
    let target = match args.to {
        ExportFormat::Canvas => Some(Target::Canvas),
        ExportFormat::Moodle => Some(Target::Moodle),
        ExportFormat::Brightspace => Some(Target::Brightspace),
        ExportFormat::Blackboard => Some(Target::Blackboard),
        ExportFormat::Csv => args.gradebook.is_some().then_some(Target::Other),
        _ => None,
    };
    let has_stray_sheet = args.gradebook.is_some() && args.to != ExportFormat::Return;
    if target.is_none() && (has_stray_sheet || args.column.is_some() || args.cap) {
        let cause = "--gradebook, --column and --cap are for filling in a sheet: canvas, moodle, brightspace, blackboard, or csv with --gradebook";
        return Err(Problem::new(cause).into());
    }
    results.cautions.iter().for_each(|caution| warn(caution));
    let all = text::counted(results.submissions.len(), "submission");
    let written = match (args.to, target) {
        (_, Some(target)) => {
            let filling = Filling {
                target,
                column: args.column.as_deref(),
                provisional: args.provisional,
                caps: args.cap,
                zeroes_missing: args.zero_missing,
                only_column: args.only_column,
            };
            write_export(&args, &results, filling.fill(&results, args.gradebook.as_deref())?)?
        }
        (ExportFormat::Return, _) => {
            let sheet = args
                .gradebook
                .as_deref()
                .map_or_else(|| batch::kept_roster(&folder), |path| Roster::read(path).map(Some))?;
            let Returns { parcels, export } = Returns::of(&results, sheet.as_ref(), args.provisional)?;
            let bytes = bundles::return_zip(&parcels, &results.suite, &suite_to_replay)
                .map_err(|error| Problem::in_file(&args.output, error.to_string()))?;
            write_export(&args, &results, Export { bytes, ..export })?
        }
        (ExportFormat::Junit, _) => text::write_atomically(&args.output, report::junit(&results)).map(|()| all)?,
        (ExportFormat::Gradescope, _) => write_gradescope(&args, &results, &suite_to_replay)?,
        (ExportFormat::Sources, _) => {
            bundles::write_folder(&args.output, bundles::sources(&folder, &results)).map(|()| all)?
        }
        (ExportFormat::Feedback, _) => {
            let files = results.submissions.iter().flat_map(|result| {
                let feedback = report::feedback(result, &results.suite, &suite_to_replay).into_bytes();
                bundles::file_stems(result).into_iter().map(move |stem| (format!("{stem}.txt"), feedback.clone()))
            });
            bundles::write_folder(&args.output, files).map(|()| all)?
        }
        _ => write_export(&args, &results, gradebook::students_csv(&results, args.provisional))?,
    };
    tell(&format!("Wrote {}, for {written}.\n", text::one_line(&args.output.display().to_string())));
    Ok(Exit::Success)
}

/// The weightiest warnings come last, where they stay on the screen.
fn write_export(args: &Args, results: &Results, export: Export) -> Result<String, Problem> {
    text::write_atomically(&args.output, &export.bytes)?;
    let included =
        || results.submissions.iter().filter(|result| gradebook::withheld(result, args.provisional).is_none());
    // This is the last chance to see the flags before the marks reach students.
    report::flags(included()).iter().chain(&export.warnings).for_each(|warning| warn(warning));
    if let count @ 1.. = included().filter(|result| result.provisional).count() {
        let scores = text::counted(count, "provisional score");
        warn(&format!("Included {scores}, without the parts that await a person."));
    }
    Ok(text::counted(export.students, "student") + &tell_left_out(export.left_out))
}

/// Warns once for each cause, and gives the end of the closing line.
fn tell_left_out(left_out: Vec<(String, String)>) -> String {
    let count = left_out.len();
    for (names, why) in text::by_cause(left_out) {
        warn(&format!("Left out {}: {why}.", names.join("; ")));
    }
    if count == 0 { String::new() } else { format!(", with {count} left out") }
}

fn write_gradescope(args: &Args, results: &Results, suite_to_replay: &str) -> Result<String, Problem> {
    let why = |result: &SubmissionResult| gradebook::withheld(result, args.provisional);
    let ready: Vec<&SubmissionResult> = results.submissions.iter().filter(|result| why(result).is_none()).collect();
    let left_out = tell_left_out(
        results.submissions.iter().filter_map(|result| Some((result.id.clone(), why(result)?))).collect(),
    );
    let json = |result| {
        report::gradescope::results(result, suite_to_replay, results.containment, &args.visibility.word).to_string()
    };
    match (args.output.extension().is_some_and(|extension| extension == "json"), &ready[..]) {
        (true, [only]) => text::write_atomically(&args.output, json(only))?,
        (true, _) => {
            let cause = format!(
                "Gradescope's format holds one submission, and {} are ready; give a folder's name",
                ready.len()
            );
            return Err(Problem::in_file(&args.output, cause));
        }
        (false, _) => {
            let files =
                ready.iter().map(|result| (format!("{}.json", bundles::file_stem(result)), json(result).into_bytes()));
            bundles::write_folder(&args.output, files)?;
        }
    }
    Ok(text::counted(ready.len(), "submission") + &left_out)
}

/// An export has fewer rows than the sheet that it came from, and a results folder's own files cannot be made again.
fn refuse_overwriting(args: &Args) -> Result<(), Problem> {
    const OWN: [&str; 10] = [
        "marks.csv",
        "marked.json",
        "roster.csv",
        "extensions.csv",
        "deadline.yaml",
        "run.json",
        "results.json",
        "grades.csv",
        "index.html",
        "submissions",
    ];
    let (output, results) = (resolved(&args.output), resolved(&args.results));
    let is_input = |input: &Path| output.starts_with(input);
    if args.gradebook.as_deref().map(resolved).is_some_and(|sheet| is_input(&sheet))
        || OWN.iter().chain(&Journal::FILES).any(|name| is_input(&results.join(name)))
    {
        return Err(Problem::in_file(
            &args.output,
            "the export would replace one of its own inputs; choose another name",
        ));
    }
    Ok(())
}
