//! `tictac grade`: a whole class, into a results folder.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::exit::{Exit, Failure, Outcome};
use super::judging::{self, SuiteArg};
use super::progress::ClassProgress;
use crate::assignment::{Exam, Examiner};
use crate::batch::{self, Event, Manifest, Stopped};
use crate::process;
use crate::record::Containment;
use crate::submission::{Class, Scratch};
use crate::suite::Suite;
use crate::text::{self, Problem};

#[derive(clap::Args)]
#[command(after_help = "The same command resumes an interrupted run, and runs again only what has changed.

Examples:
  tictac grade submissions.zip -a opps -o results
  tictac grade submissions.zip -a opps -o results --roster roster.csv --due 2026-04-05 --late-penalty 10
  tictac grade class -a course/cases/minimax -o results -j 4")]
pub struct Args {
    /// A folder of submissions, or an LMS download
    class: PathBuf,
    #[command(flatten)]
    suite: SuiteArg,
    /// The results folder
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// How many submissions to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The seed of the generated cases [default: the suite's, the last run's, or one drawn from the class]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Also walk every reply on 3x3 (minimax and classic), or try every position (functions)
    #[arg(long)]
    prove: bool,
    /// Run students' code with your own rights. Use it only on a machine that you can afford to lose
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    journal: super::marker::RegradeArgs,
    #[command(flatten)]
    course: super::course::Course,
}

pub fn run(args: Args) -> Outcome {
    let mut exam = Exam::open_stored(&args.suite.name)?;
    let (class_path, output) = (resolved(&args.class), resolved(&args.output));
    refuse_overlaps(&args, &exam.suite, &class_path, &output)?;
    let class = Class::read(&args.class)?;
    // Without a place for scratch folders no level of containment works, and --no-sandbox would not help.
    Scratch::new()?;
    let containment = if args.no_sandbox { Containment::None } else { process::best_containment() };
    if containment == Containment::None && !args.no_sandbox {
        let cause = "this machine cannot contain students' programs; `tictac doctor` says why, and --no-sandbox runs them with your own rights";
        return Err(Problem::new(cause).into());
    }

    let folder = args.journal.marker.in_folder(&args.output);
    let _lock = folder.lock()?;
    let earlier = folder.manifest()?;
    if let Some(earlier) = earlier.as_ref().filter(|earlier| earlier.rules.assignment != exam.suite.rules.assignment) {
        return Err(Problem::in_file(
            &args.output,
            format!("this holds the results of {}; choose another folder", earlier.suite),
        )
        .into());
    }
    exam.generate(
        args.seed
            .or(exam.suite.rules.seed)
            .or(earlier.as_ref().map(|earlier| earlier.seed))
            .unwrap_or_else(|| batch::seed_for(&class)),
    );
    let suite = &exam.suite;
    let mut manifest = Manifest {
        suite: suite.name.clone(),
        suite_argument: suite.source.argument(),
        rules: suite.rules.clone(),
        seed: suite.seed,
        containment,
        notices: class.notices.clone(),
        ids: class.handins.iter().map(|handin| handin.id.clone()).collect(),
    };
    let rescaled = super::report::before_a_change(&folder, earlier.as_ref().unwrap_or(&manifest), &manifest)?;
    manifest.notices.extend(rescaled);
    args.course.keep_in(&folder)?;
    folder.save_manifest(&manifest).map_err(storage)?;
    judging::warn_of_contradictions(&exam);
    let suite_exit = judging::report_problems(suite)?;
    super::answer::tell(&format!(
        "Grading {} against {}. Containment: {containment}.\n",
        text::counted(class.handins.len(), "submission"),
        suite.source.describe()
    ));

    process::catch_interrupts();
    let mut examiner =
        Examiner::new(&exam, containment, [class_path, output].into_iter().chain(std::env::current_exe()).collect());
    examiner.proves = args.prove;
    let (reused, faulted) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let jobs = args.jobs.map_or_else(process::parallel::cores, NonZeroUsize::get);
    let graded = ClassProgress::during(class.handins.len(), |progress| {
        batch::grade_class(&examiner, &class, &folder, jobs, &|id, event| match event {
            Event::Started => progress.start(id),
            Event::PutOff => progress.put_off(id),
            Event::Examined => progress.finish(id, "graded"),
            Event::Reused => {
                reused.fetch_add(1, Ordering::Relaxed);
                progress.finish(id, "unchanged");
            }
            Event::Faulted => {
                faulted.fetch_add(1, Ordering::Relaxed);
                progress.finish(id, "the grader failed");
            }
        })
    });
    match graded {
        Err(Stopped::Interrupted) => {
            anstream::eprintln!("Interrupted. What was finished is kept, and the same command resumes.");
            return Ok(Exit::Interrupted);
        }
        Err(Stopped::Storage(problem)) => return Err(storage(problem)),
        Ok(()) => {}
    }

    // An open desk takes this as its sign to read the examinations again.
    folder.save_manifest(&manifest).map_err(storage)?;
    super::report::publish(&folder, &manifest, &args.journal.reason("grade"))?;
    if let count @ 1.. = reused.into_inner() {
        super::answer::tell(&format!("Unchanged, and not run again: {}.\n", text::counted(count, "submission")));
    }
    Ok(if suite_exit == Exit::Success && faulted.into_inner() > 0 { Exit::GraderFault } else { suite_exit })
}

fn storage(problem: Problem) -> Failure {
    Failure::Grader(format!("{problem}. What was finished is kept, and the same command resumes."))
}

/// With links followed, as far as the path exists.
pub fn resolved(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real =
        whole.ancestors().find_map(|above| Some(above.canonicalize().ok()?.join(whole.strip_prefix(above).ok()?)));
    real.unwrap_or(whole).components().collect()
}

/// The download must stay as it came, and no student may supply the answers.
fn refuse_overlaps(args: &Args, suite: &Suite, class: &Path, output: &Path) -> Result<(), Problem> {
    if output.starts_with(class) {
        return Err(Problem::in_file(&args.output, "the results folder must be outside the class's folder"));
    }
    match suite.folders().into_iter().find(|folder| resolved(folder).starts_with(class)) {
        Some(folder) => Err(Problem::in_file(
            folder,
            "this suite is among the submissions; keep it elsewhere, or run from another folder",
        )),
        None => Ok(()),
    }
}
