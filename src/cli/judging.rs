//! What `check` and `run` share: choosing the suite and its cases, and showing one result.

use super::answer::tell;
use super::exit::{Exit, Failure, Outcome};
use crate::assignment::Exam;
use crate::evidence::{Results, SubmissionResult, Verdict};
use crate::record::Containment;
use crate::report;
use crate::suite::{Source, Suite};
use crate::text::Problem;

#[derive(clap::Args)]
pub struct SuiteArg {
    /// A suite: opps, minimax, classic, functions, a name under ./cases, or a path DIR/cases/NAME
    #[arg(short = 'a', long = "assignment", visible_alias = "suite", value_name = "SUITE")]
    pub name: String,
}

#[derive(clap::Args)]
pub struct Options {
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
    /// Run only this case, or this folder of cases, and show all of its evidence
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Show every finding, and not only the simplest
    #[arg(long)]
    all: bool,
    /// Also walk every reply on 3x3 (minimax and classic), or try every position (functions)
    #[arg(long)]
    pub prove: bool,
    /// The seed of the generated cases
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
}

impl Options {
    pub fn open_exam(&self, suite: &str) -> Result<Exam, Problem> {
        let of_case = self.case.as_deref().and_then(crate::suite::seed_of_case);
        let mut exam = Exam::open(suite, of_case.or(self.seed))?;
        if let Some(cause) = exam.assignment.cannot_be_proved().filter(|_| self.prove) {
            return Err(Problem::new(cause));
        }
        self.case.iter().try_for_each(|pattern| exam.suite.keep_only(pattern))?;
        warn_of_contradictions(&exam);
        Ok(exam)
    }

    /// Prints a result, and gives its exit code. `command` is what a replay has before and after its case.
    pub fn show(
        &self,
        suite: &Suite,
        containment: Containment,
        mut result: SubmissionResult,
        command: [&[String]; 2],
    ) -> Result<(Exit, SubmissionResult), Failure> {
        report::add_replays(&mut result, command[0], command[1]);
        // Whoever names a hidden case already knows it.
        let result = if self.case.is_some() { result } else { result.redacted() };
        let exit = exit_for(&result, suite);
        if self.json {
            let (suite, seed, submissions) = (suite.name.clone(), suite.seed, vec![result.clone()]);
            tell(&String::from_utf8_lossy(&report::json(&Results {
                markers: Vec::new(),
                cautions: Vec::new(),
                version: Results::VERSION,
                suite,
                containment,
                seed,
                notices: Vec::new(),
                submissions,
            })));
        } else {
            let report = report::terminal::submission(&result, self.all || self.case.is_some());
            tell(&format!(
                "Checked {} against {}.\n\n{report}",
                crate::text::one_line(&result.id),
                suite.source.describe()
            ));
        }
        Ok((exit.max(report_problems(suite)?), result))
    }

    /// With one case chosen, the parts that it does not test are left out, and so are the bands.
    pub fn rules_for(&self, suite: &Suite, examination: &crate::evidence::Examination) -> crate::suite::Rules {
        let mut rules = suite.rules.clone();
        if self.case.is_some() {
            rules.parts.retain(|part| examination.checks.iter().any(|check| check.part == part.id));
            rules.bands = None;
        }
        rules
    }
}

fn exit_for(result: &SubmissionResult, suite: &Suite) -> Exit {
    let of_part = |part: &crate::evidence::PartResult| match part.verdict {
        Verdict::Error if !suite.problems().is_empty() => Exit::BadInput,
        Verdict::Error => Exit::GraderFault,
        Verdict::Absent if part.bonus => Exit::Success,
        Verdict::Fail | Verdict::Blocked | Verdict::Absent => Exit::Failed,
        Verdict::Review => Exit::NeedsReview,
        Verdict::Pass | Verdict::Manual => Exit::Success,
    };
    result.parts.iter().map(of_part).max().unwrap_or(Exit::Success)
}

/// An edited snapshot is obeyed, but the generated cases and every game that leaves its line follow the rules.
pub fn warn_of_contradictions(exam: &Exam) -> bool {
    let is_editable = matches!(exam.suite.source, Source::Folder { .. });
    let count = if is_editable { exam.suite.contradicting(&*exam.assignment).len() } else { 0 };
    if count > 0 {
        super::answer::warn(&format!(
            "the answers of {} contradict the rules in suite.yaml, so no program can be right everywhere; `tictac snapshot check` shows them",
            crate::text::counted(count, "snapshot")
        ));
    }
    count > 0
}

/// Tells of each case that cannot be used.
pub fn report_problems(suite: &Suite) -> Outcome {
    suite.problems().iter().for_each(|(_, problem)| anstream::eprintln!("{}", problem.render()));
    Ok(if suite.problems().is_empty() { Exit::Success } else { Exit::BadInput })
}
