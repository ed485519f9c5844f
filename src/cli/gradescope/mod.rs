//! `tictac gradescope`: builds an autograder zip, and is what that zip runs.

mod package;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use package::is_static;

use super::exit::{Exit, Outcome};
use super::judging::{self, SuiteArg};
use crate::assignment::{Exam, Examiner};
use crate::grade::{self, Marks};
use crate::submission::Handin;
use crate::tape::Tape;
use crate::text::{self, Problem};
use crate::{process, report};

/// Of Gradescope's 768 MB, the rest is for the grader and the compilers.
const MOST_MEMORY_MB: u32 = 448;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac gradescope -a opps -o autograder.zip
  tictac gradescope -a course/cases/minimax --visibility after_due_date -o autograder.zip")]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArg,
    /// The zip to write
    #[arg(short, long, value_name = "FILE", required_unless_present = "judge")]
    output: Option<PathBuf>,
    /// A static tictac for x86-64 Linux [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    visibility: VisibilityArg,
    /// The autograder timeout that the assignment has on Gradescope
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=40))]
    minutes: u32,
    /// The seed of the generated cases [default: the suite's, or a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Used by run_autograder: grade this folder, and print Gradescope's results.json
    #[arg(long, value_name = "FOLDER", hide = true, conflicts_with = "output")]
    judge: Option<PathBuf>,
    /// Used by run_autograder: when it will end the grader
    #[arg(long, value_name = "N", hide = true, requires = "judge")]
    seconds: Option<u32>,
}

#[derive(clap::Args)]
pub struct VisibilityArg {
    /// When students see their tests on Gradescope
    #[arg(long = "visibility", value_name = "WHEN", default_value = "visible")]
    #[arg(value_parser = ["visible", "after_due_date", "after_published", "hidden"])]
    pub word: String,
}

pub fn run(args: Args) -> Outcome {
    let exam = Exam::open(&args.suite.name, args.seed)?;
    if let Some(submission) = &args.judge {
        let seconds = args.seconds.unwrap_or(args.minutes * 60);
        return judge(exam, submission, &args.visibility.word, Duration::from_secs(seconds.into()));
    }
    if judging::report_problems(&exam.suite)? != Exit::Success {
        return Ok(Exit::BadInput);
    }
    let binary_path = args.binary.map_or_else(std::env::current_exe, Ok)?;
    let binary = text::read_bytes(&binary_path, 512 << 20)?;
    let advice = "give the program in the Linux archive as --binary";
    match package::is_static(&binary) {
        None => {
            return Err(
                Problem::in_file(&binary_path, format!("this is not a program for x86-64 Linux; {advice}")).into()
            );
        }
        Some(false) => {
            super::answer::warn(&format!("The binary is not static, and may not start on Ubuntu 22.04; {advice}."))
        }
        Some(true) => {}
    }
    let seed = args.seed.or(exam.suite.rules.seed).unwrap_or_else(|| fastrand::u32(1..1 << 24));
    let output = args.output.unwrap_or_default();
    text::write_atomically(&output, package::zip(&exam, binary, seed, &args.visibility.word, args.minutes)?)?;
    let name = text::one_line(&output.display().to_string());
    super::answer::print(&format!(
        "Wrote {name}. To grade on the same generated cases here, give `tictac grade` --seed {seed}.\n"
    ))
}

fn judge(mut exam: Exam, submission: &Path, visibility: &str, timeout: Duration) -> Outcome {
    // The rest is for reading the trees that have been printed by then.
    let deadline = Instant::now() + timeout.mul_f64(0.8);
    let limits = &mut exam.suite.rules.limits;
    let is_cramped = limits.memory_mb > MOST_MEMORY_MB;
    limits.memory_mb = limits.memory_mb.min(MOST_MEMORY_MB);
    // There is half a processor, so the same work takes twice as long.
    limits.wall_seconds *= 2.0;
    process::catch_interrupts();
    let (submission, containment) = (Handin::at(submission)?.open(), process::best_containment());
    let mut examiner = Examiner::new(&exam, containment, std::env::current_exe().into_iter().collect());
    (examiner.is_cramped, examiner.deadline) = (is_cramped, Some(deadline));
    let examination = examiner.examine(&submission, None, &Tape::off())?;
    let result = grade::score(&submission.id, submission.origin, &examination, &exam.suite.rules, &Marks::new());
    let suite_to_replay = crate::suite::argument_for_students(&exam.suite.name, &exam.suite.source.argument());
    super::answer::print_json(&report::gradescope::results(&result, &suite_to_replay, containment, visibility))
}
