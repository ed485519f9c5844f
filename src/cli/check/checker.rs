//! One check of one submission, whole or narrowed.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Once;

use crate::assignment::{Exam, Examiner, Onlooker};
use crate::cli::answer::tell;
use crate::cli::exit::{Exit, Failure};
use crate::cli::judging;
use crate::cli::kit::{self, Kit};
use crate::cli::progress::Spinner;
use crate::evidence::{BUILD, Examination, Finding, SubmissionResult};
use crate::grade::{self, Marks};
use crate::report::html::{self, Reader};
use crate::submission::{Handin, Settings, Submission};
use crate::suite::Rules;
use crate::tape::Tape;
use crate::text::{self, Problem};
use crate::{process, report};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac check
  tictac check --watch --part arrays
  tictac check . -a opps --html report.html
  tictac check hw5.zip -a minimax --prove
  tictac check Game.java -a classic --case input")]
pub struct Args {
    /// A folder, an archive or one source file [default: this folder, or the repository that holds it]
    path: Option<PathBuf>,
    /// A suite: opps, minimax, classic, functions, a name under ./cases, or a path DIR/cases/NAME [default: the kit's]
    #[arg(short = 'a', long = "assignment", visible_alias = "suite", value_name = "SUITE")]
    suite: Option<String>,
    #[command(flatten)]
    options: judging::Options,
    /// Check only these parts
    #[arg(long, value_name = "PART,..", value_delimiter = ',')]
    part: Vec<String>,
    /// Check again whenever a file is saved, the failed cases first
    #[arg(long, conflicts_with = "json")]
    pub watch: bool,
    /// A tictac.yaml to use in place of the submission's own
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Also write the results as a page, which steps through each mistake
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also add the results to this file as Markdown, as for a GitHub job summary
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// How many games to play at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub struct Checker {
    pub args: Args,
    work: PathBuf,
    /// What `-a` takes.
    suite: String,
    /// Whether the suite may lack the cases that test a part.
    is_published: bool,
    exam: Exam,
}

impl Checker {
    pub fn new(args: Args) -> Result<Self, Problem> {
        let kit = Kit::near(args.path.as_deref());
        let work = args.path.clone().unwrap_or_else(|| kit.as_ref().map_or(".".into(), Kit::work));
        let kit = kit.filter(|kit| args.suite.as_ref().is_none_or(|word| kit.answers_to(word)));
        let suite = kit.as_ref().map(Kit::argument).or(args.suite.clone()).ok_or_else(kit::not_found)?;
        let mut exam = args.options.open_exam(&suite)?;
        exam.keep_parts(&args.part)?;
        Ok(Self { is_published: kit.is_some_and(|kit| kit.is_published()), args, work, suite, exam })
    }

    /// The files as they are now, less those that this command writes among them.
    pub fn read(&self) -> Result<Submission, Problem> {
        let mut submission = Handin::at(&self.work)?.open();
        let own =
            [&self.args.html, &self.args.summary].into_iter().flatten().filter_map(|path| path.file_name()?.to_str());
        for name in own {
            submission.files.retain(|path, _| path.rsplit('/').next() != Some(name));
        }
        Ok(submission)
    }

    /// Only those of the cases that have these names, with nothing printed.
    pub fn try_cases(&self, submission: &Submission, names: &[&str]) -> Result<SubmissionResult, Failure> {
        let Exam { suite, assignment } = &self.exam;
        let cases = suite.cases.iter().filter(|case| names.contains(&case.name.as_str())).cloned().collect();
        let exam = Exam { suite: suite.with_cases(cases), assignment: assignment.clone() };
        let examination = self.examine(&exam, submission, false)?;
        Ok(grade::score(&submission.id, submission.origin.clone(), &examination, &exam.suite.rules, &Marks::new()))
    }

    fn examine(&self, exam: &Exam, submission: &Submission, tells_first_sign: bool) -> Result<Examination, Failure> {
        let settings = self.args.settings.as_deref().map(Settings::read).transpose()?;
        let mut examiner =
            Examiner::new(exam, process::best_containment(), std::env::current_exe().into_iter().collect());
        examiner.proves = self.args.options.prove;
        let (spinner, first_mistake) = (Spinner::new("Building and playing"), Once::new());
        let show = |finding: &Finding| {
            let case = finding.case.as_ref().map(|case| format!(" on {case}")).unwrap_or_default();
            let line = text::one_line(&format!("First sign of a mistake{case}: {}", finding.message));
            first_mistake.call_once(|| spinner.tell(&format!("{line}\nThe other cases are still being played.\n")));
        };
        let lanes = self.args.jobs.map_or_else(process::parallel::cores, NonZeroUsize::get);
        examiner.onlooker = Some(Onlooker { lanes, show: if tells_first_sign { &show } else { &|_| {} } });
        let examination = examiner.examine(submission, settings.as_ref(), &Tape::off());
        spinner.clear();
        Ok(examination?)
    }

    /// Prints the report, and gives the result as the student may see it.
    pub fn check(&self, submission: &Submission) -> Result<(Exit, SubmissionResult), Failure> {
        let (Args { options, settings, html, summary, part, .. }, suite) = (&self.args, &self.exam.suite);
        let examination = self.examine(&self.exam, submission, !options.json && part.is_empty())?;
        let mut rules = options.rules_for(suite, &examination);
        let untested = if self.is_published { take_untested(&mut rules, &examination) } else { Vec::new() };
        let result = grade::score(&submission.id, submission.origin.clone(), &examination, &rules, &Marks::new());

        let mut command = ["check", &self.work.display().to_string()].map(str::to_owned).to_vec();
        command.extend(settings.iter().flat_map(|path| ["--settings".to_owned(), path.display().to_string()]));
        command.extend(["-a".to_owned(), self.suite.clone()]);
        let (exit, shown) = options.show(suite, process::best_containment(), result, [&command, &[]])?;
        if !untested.is_empty() && !options.json {
            tell(&format!("\nTested only by hidden cases, and so left out here: {}.\n", untested.join(", ")));
        }
        if let Some(path) = html {
            text::write_atomically(path, html::student_page(&suite.name, &shown, Reader::Author))?;
        }
        if let Some(path) = summary {
            let file = std::fs::File::options().create(true).append(true).open(path);
            file.and_then(|mut file| file.write_all(report::markdown(&suite.name, &shown).as_bytes()))
                .map_err(|error| Problem::unwritten(path, error))?;
        }
        Ok((exit, shown))
    }
}

fn take_untested(rules: &mut Rules, examination: &Examination) -> Vec<String> {
    let is_tested = |id: &str| id == BUILD || examination.checks.iter().any(|check| check.part == id);
    let untested: Vec<String> =
        rules.parts.extract_if(.., |part| !part.manual && !is_tested(&part.id)).map(|part| part.id).collect();
    rules.bands.take_if(|_| !untested.is_empty());
    untested
}
