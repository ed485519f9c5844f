//! Takes one submission through its assignment, and adds what every assignment shares.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::common::unplayed::throughout;
use super::common::{golden, settings_text};
use super::exam::Exam;
use super::interface::{Borrower, ConsoleGame};
use super::runner::{Onlooker, Runner};
use super::time_budget;
use crate::drive::adapter::Adapter;
use crate::drive::{Command, Fault};
use crate::evidence::{Assumption, BUILD, Check, Code, Examination, Finding, Paperwork, Reading, Verdict};
use crate::process::{Budget, Limits, ProcessError};
use crate::record::Containment;
use crate::submission::build::Workshop;
use crate::submission::paperwork::{self, Wanted};
use crate::submission::{Confines, Invocation, Settings, Submission};
use crate::suite::PartRule;
use crate::tape::Tape;
use crate::text;

pub struct Examiner<'a> {
    pub exam: &'a Exam,
    pub workshop: Workshop,
    /// Whether to walk every game on 3x3, as well as the suite's.
    pub proves: bool,
    /// Whether this machine gives less memory than the suite allows, so that running out of it proves nothing.
    pub is_cramped: bool,
    /// When results are needed, however much is left to try.
    pub deadline: Option<Instant>,
    pub onlooker: Option<Onlooker<'a>>,
    adapter: Adapter,
}

impl<'a> Examiner<'a> {
    /// `hidden` is what programs must not see, besides the suite.
    pub fn new(exam: &'a Exam, containment: Containment, mut hidden: Vec<PathBuf>) -> Self {
        let (rules, megabytes) = (&exam.suite.rules.limits, |count: u32| u64::from(count) << 20);
        let limits = Limits {
            cpu: Duration::from_secs_f64(rules.cpu_seconds),
            wall: Duration::from_secs_f64(rules.wall_seconds),
            sleep: time_budget::longest_sleep(rules),
            expected: Duration::ZERO,
            memory: megabytes(rules.memory_mb),
            processes: rules.processes,
            output: megabytes(rules.output_mb),
            disk: megabytes(rules.disk_mb),
        };
        hidden.extend(exam.suite.folders().into_iter().map(PathBuf::from));
        let confines = Confines {
            limits,
            build_time: Duration::from_secs_f64(rules.build_seconds),
            budget: Arc::default(),
            containment,
            hidden,
        };
        Self {
            exam,
            workshop: Workshop::new(confines),
            proves: false,
            is_cramped: false,
            deadline: None,
            onlooker: None,
            adapter: Adapter::default(),
        }
    }

    /// For a program that the user chose to run. Its runtime was not tuned by us, so only time and output are tight.
    pub fn trusting(exam: &'a Exam) -> Self {
        let mut examiner = Self::new(exam, Containment::None, Vec::new());
        let limits = &mut examiner.workshop.confines.limits;
        (limits.memory, limits.processes) = (limits.memory.max(16 << 30), limits.processes.max(2048));
        examiner
    }

    /// `settings` are a TA's, and replace the submission's own. Only an interruption, or a stored tape that lacks an
    /// exchange, is an error here: any other fault of the grader's becomes the verdict `error`.
    pub fn examine(
        &self,
        submission: &Submission,
        settings: Option<&Settings>,
        tape: &Tape,
    ) -> Result<Examination, Fault> {
        self.examine_within(&self.budget(), submission, settings, tape)
    }

    /// A new one, for one submission.
    pub fn budget(&self) -> Arc<Budget> {
        time_budget::of(&self.exam.suite.rules.limits, self.proves, self.deadline).into()
    }

    pub fn examine_within(
        &self,
        budget: &Arc<Budget>,
        submission: &Submission,
        settings: Option<&Settings>,
        tape: &Tape,
    ) -> Result<Examination, Fault> {
        let Exam { suite, assignment } = self.exam;
        let everywhere = |verdict, code, message: String| {
            throughout(&suite.rules, verdict, Finding::new(code, text::plain(&message)))
        };
        let confines = Confines { budget: Arc::clone(budget), ..self.workshop.confines.clone() };
        let runner = self.runner(tape, &confines);
        let examined = match (&submission.unreadable, settings.cloned().map_or_else(|| Settings::of(submission), Ok)) {
            (Some(why), _) => Ok(everywhere(
                Verdict::Review,
                Code::UnreadableSubmission,
                format!("The submission could not be read: {why}"),
            )),
            (None, Err(problem)) => Ok(everywhere(Verdict::Review, Code::BadSettings, problem.to_string())),
            (None, Ok(settings)) => assignment.examine(&runner, submission, &settings),
        };
        let mut examination = match examined {
            Err(fault @ (Fault::Process(ProcessError::Interrupted) | Fault::Untaped(_))) => return Err(fault),
            Err(fault) => everywhere(Verdict::Error, Code::GraderFault, fault.to_string()),
            Ok(examination) => examination,
        };
        if (tape.is_cut_short() || budget.has_run_out()) && !examination.has(Verdict::Error) {
            examination.checks = time_budget::after_running_out(examination.checks);
        }
        Ok(self.finish(Examination { paperwork: self.paperwork(submission), ..examination }))
    }

    fn runner<'r>(&'r self, tape: &'r Tape, confines: &'r Confines) -> Runner<'r> {
        let Self { exam, workshop, adapter, proves, onlooker, .. } = self;
        Runner { suite: &exam.suite, tape, workshop, confines, adapter, proves: *proves, onlooker: onlooker.as_ref() }
    }

    /// See [`ConsoleGame::lend`].
    pub fn lend(
        &self,
        game: &dyn ConsoleGame,
        submission: &Submission,
        settings: &Settings,
        borrower: Borrower,
    ) -> Result<(), Fault> {
        game.lend(&self.runner(&Tape::off(), &self.workshop.confines), submission, settings, borrower)
    }

    fn paperwork(&self, submission: &Submission) -> Paperwork {
        let suite = &self.exam.suite;
        let is_written = |rule: &&PartRule| rule.manual && (rule.file.is_some() || !rule.mentions.is_empty());
        let wanted = suite.rules.parts.iter().filter(is_written).map(|rule| Wanted {
            part: &rule.id,
            file: rule.file.as_deref(),
            header: rule.header.as_deref(),
            mentions: &rule.mentions,
        });
        let provided: Vec<&str> = suite.provided.iter().map(|file| file.text.as_str()).collect();
        paperwork::gather(submission, &wanted.collect::<Vec<_>>(), &provided)
    }

    /// A program that is ready to run.
    pub fn command(&self, game: &dyn ConsoleGame, invocation: Invocation) -> Command<'_> {
        Command::new(invocation, &self.workshop.confines, &game.protocol())
    }

    pub fn examine_command(
        &self,
        game: &dyn ConsoleGame,
        invocation: Invocation,
        exact: bool,
    ) -> Result<Examination, Fault> {
        let (suite, command) = (&self.exam.suite, self.command(game, invocation));
        let mut examination = match exact {
            true => golden::compare_text(suite, game, &command)?,
            false => game.examine_program(suite, &command, self.proves)?,
        };
        examination.checks.push(Check::pass(BUILD));
        Ok(self.finish(examination))
    }

    fn finish(&self, mut examination: Examination) -> Examination {
        let Exam { suite, assignment } = self.exam;
        examination.checks.extend(self.unusable_cases(&examination.checks));
        examination.checks.retain(|check| suite.rules.part(&check.part).is_some_and(|rule| !rule.manual));
        if self.is_cramped {
            examination.checks = on_a_cramped_machine(examination.checks);
        }
        keep_simplest_walkthroughs(&mut examination.checks);
        let open = examination.checks.iter().filter(|check| check.verdict == Verdict::Review);
        let could_help = open.flat_map(|check| &check.findings).any(|finding| finding.code.wants_settings());
        let settings = examination.settings.take().filter(|_| could_help);
        Examination {
            settings: settings.map(|text| settings_text::only_keys(assignment.settings_keys(), &text)),
            ..examination
        }
    }

    /// A case that cannot be used might have changed any part, so it keeps the score open without stopping the rest.
    fn unusable_cases(&self, checks: &[Check]) -> Vec<Check> {
        let suite = &self.exam.suite;
        let parts: BTreeSet<&str> =
            checks.iter().filter(|check| check.case.is_some()).map(|check| check.part.as_str()).collect();
        let mut unusable = Vec::new();
        for (name, problem) in suite.problems() {
            let finding =
                Finding::new(Code::UnusableCase, text::plain(&format!("The suite's case cannot be used: {problem}")));
            let check =
                |part: &&str| Check::new(part, Verdict::Error, finding.clone()).on_case(name, suite.rules.hides(name));
            unusable.extend(parts.iter().map(check));
        }
        unusable
    }
}

/// Running out of memory, and all that it blocked, rests on the machine having given what the course allows.
fn on_a_cramped_machine(checks: Vec<Check>) -> Vec<Check> {
    let has_starved = checks.iter().any(|check| check.has_code(&Code::MemoryLimit));
    let enough = Assumption::new(
        Code::MemoryLimit,
        "The program ran out of memory, and this machine gives less than the course allows.",
    );
    let settle = |check: Check| {
        let rests_on_it = check.has_code(&Code::MemoryLimit) || has_starved && check.verdict == Verdict::Blocked;
        Reading::of([check]).assuming(rests_on_it.then(|| enough.clone())).settled()
    };
    checks.into_iter().flat_map(settle).collect()
}

/// A class's results would otherwise hold a game or a tree for every failed case.
fn keep_simplest_walkthroughs(checks: &mut [Check]) {
    let (mut findings, mut shown) = (Vec::new(), BTreeSet::new());
    for Check { part, findings: own, .. } in checks {
        findings.extend(own.iter_mut().map(|finding| (part.clone(), finding)));
    }
    findings.sort_by_key(|(_, finding)| finding.difficulty());
    for (part, finding) in findings {
        let code = finding.code.clone();
        finding.walkthrough.take_if(|walkthrough| walkthrough.is_large() && !shown.insert((part, code)));
    }
}
