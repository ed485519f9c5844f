//! Takes one submission through build, dialect, cases and judges. It decides what to run, and leaves verdicts to `judge`.

pub mod audit;
mod class;
mod entries;
pub mod golden;
mod printed;
mod prove;
mod scorer;
mod searcher;
#[cfg(test)]
mod tests;
mod trees;

use std::path::PathBuf;
use std::time::Duration;

use crate::drive::java::Adapter;
use crate::drive::{Command, Fault, Hints, Learnt, Reach};
use crate::judge::stops;
use crate::process::Limits;
use crate::record::{Check, Containment, Ending, Examination, Finding, Verdict, part};
use crate::submission::build::{Unbuilt, Workshop};
use crate::submission::paperwork::{self, Wanted};
use crate::submission::{Confines, Invocation, Settings, Submission};
use crate::suite::{Assignment, Suite};
use crate::transcript::crash;

pub struct Examiner<'a> {
    pub suite: &'a Suite,
    pub workshop: Workshop,
    /// Whether to walk every game on 3x3, as well as the suite's.
    pub proves: bool,
    adapter: Adapter,
}

impl<'a> Examiner<'a> {
    /// `hidden` is what programs must not see, besides the suite.
    pub fn new(suite: &'a Suite, containment: Containment, mut hidden: Vec<PathBuf>) -> Self {
        let (rules, megabytes) = (&suite.rules.limits, |count: u32| u64::from(count) << 20);
        let limits = Limits {
            cpu: Duration::from_secs_f64(rules.cpu_seconds),
            wall: Duration::from_secs_f64(rules.wall_seconds),
            memory: megabytes(rules.memory_mb),
            processes: rules.processes,
            output: megabytes(rules.output_mb),
            disk: megabytes(rules.disk_mb),
        };
        hidden.extend(suite.folders().into_iter().map(PathBuf::from));
        let confines =
            Confines { limits, build_time: Duration::from_secs_f64(rules.build_seconds), containment, hidden };
        Self { suite, workshop: Workshop::new(confines), proves: false, adapter: Adapter::default() }
    }

    /// For a program that the user chose to run. Its runtime was not tuned by us, so only time and output are tight.
    pub fn trusting(suite: &'a Suite) -> Self {
        let mut examiner = Self::new(suite, Containment::None, Vec::new());
        let limits = &mut examiner.workshop.confines.limits;
        (limits.memory, limits.processes) = (limits.memory.max(16 << 30), limits.processes.max(2048));
        examiner
    }

    /// `settings` are a TA's, and replace the submission's own. Only an interruption is an error here: any other fault
    /// of the grader's becomes the verdict `error`.
    pub fn examine(&self, submission: &Submission, settings: Option<&Settings>) -> Result<Examination, Fault> {
        let assignment = self.suite.rules.assignment;
        let everywhere = |verdict, code: &str, message: String| {
            throughout(assignment, verdict, Finding::new(code, crate::text::plain(&message)))
        };
        let examined = match (&submission.unreadable, settings.cloned().map_or_else(|| Settings::of(submission), Ok)) {
            (Some(why), _) => Ok(everywhere(
                Verdict::Review,
                "unreadable-submission",
                format!("The submission could not be read: {why}"),
            )),
            (None, Err(problem)) => Ok(everywhere(Verdict::Review, "bad-settings", problem.to_string())),
            (None, Ok(settings)) if assignment == Assignment::Opps => class::examine(self, submission, &settings),
            (None, Ok(settings)) => entries::examine(self, submission, &settings),
        };
        let mut examination = match examined {
            Err(Fault::Interrupted) => return Err(Fault::Interrupted),
            Err(fault) => everywhere(Verdict::Error, "grader-fault", fault.to_string()),
            Ok(examination) => examination,
        };
        let written = self
            .suite
            .rules
            .parts
            .iter()
            .filter(|rule| rule.manual && (rule.file.is_some() || !rule.mentions.is_empty()));
        let wanted: Vec<Wanted> = written
            .map(|rule| Wanted {
                part: &rule.id,
                file: rule.file.as_deref(),
                header: rule.header.as_deref(),
                mentions: &rule.mentions,
            })
            .collect();
        examination.paperwork = paperwork::gather(submission, &wanted);
        Ok(self.finish(examination))
    }

    /// A program that is ready to run.
    pub fn command(&self, invocation: Invocation) -> Command<'_> {
        let searches = self.suite.rules.assignment != Assignment::Opps;
        Command { invocation, after_file: Vec::new(), confines: &self.workshop.confines, searches }
    }

    pub fn examine_command(&self, command: Command, exact: bool) -> Result<Examination, Fault> {
        let mut examination = match self.suite.rules.assignment {
            _ if exact => golden::compare_text(self.suite, &command)?,
            Assignment::Opps => printed::examine(self.suite, &command)?,
            _ => searcher::examine_alone(self.suite, &command, self.proves, false)?,
        };
        examination.checks.push(Check::pass(part::BUILD));
        Ok(self.finish(examination))
    }

    /// A case that cannot be used might have changed any part, so it keeps the score open without stopping the rest.
    fn finish(&self, mut examination: Examination) -> Examination {
        let is_judged = |check: &Check| check.case.is_some();
        let mut parts: Vec<String> =
            examination.checks.iter().filter(|check| is_judged(check)).map(|check| check.part.clone()).collect();
        parts.sort();
        parts.dedup();
        for (name, problem) in self.suite.problems() {
            let finding = Finding::new(
                "unusable-case",
                crate::text::plain(&format!("The suite's case cannot be used: {problem}")),
            );
            examination.checks.extend(parts.iter().map(|part| {
                Check::new(part, Verdict::Error, finding.clone()).on_case(name, self.suite.rules.hides(name))
            }));
        }
        examination.checks.retain(|check| self.suite.rules.part(&check.part).is_some_and(|rule| !rule.manual));
        if !examination.has(Verdict::Review) {
            examination.settings = None;
        }
        let is_used = |line: &&str| {
            let key = line.trim_start_matches("# ").split(':').next().unwrap_or_default();
            match self.suite.rules.assignment {
                Assignment::Opps => ["version", "entry", "opening", "move"].contains(&key),
                Assignment::Classic => key != "alpha_beta",
                Assignment::Minimax => true,
            }
        };
        examination.settings = examination.settings.map(|text| text.split_inclusive('\n').filter(is_used).collect());
        examination
    }
}

/// Every part with one verdict. The finding is given once.
fn throughout(assignment: Assignment, verdict: Verdict, finding: Finding) -> Examination {
    let check = |&part| Check::new(part, verdict, (part == part::BUILD).then(|| finding.clone()));
    Examination { checks: assignment.judged_parts().iter().map(check).collect(), ..Examination::default() }
}

/// The examination of a submission that gave no program.
fn unbuilt(assignment: Assignment, why: Unbuilt) -> Examination {
    match why {
        Unbuilt::Broken(finding) => {
            let mut examination = throughout(assignment, Verdict::Blocked, finding);
            examination.checks[0].verdict = Verdict::Fail;
            examination
        }
        Unbuilt::Foreign(finding) => Examination {
            settings: Some(settings_to_start_from(None, None)),
            ..throughout(assignment, Verdict::Review, finding)
        },
        Unbuilt::NoTool(advice) => throughout(
            assignment,
            Verdict::Error,
            Finding::new("no-toolchain", crate::text::plain(&format!("Not graded, because {advice}."))),
        ),
    }
}

/// The examination of a submission with no source that can be built.
fn without_source(assignment: Assignment, submission: &Submission) -> Examination {
    if submission.files.is_empty() {
        return throughout(
            assignment,
            Verdict::Absent,
            Finding::new("empty-submission", "The submission holds no files."),
        );
    }
    let names: Vec<&str> = submission.files.keys().take(8).map(String::as_str).collect();
    let message = format!(
        "No program was found in a language that this assignment takes. The files include: {}.",
        names.join(", ")
    );
    throughout(assignment, Verdict::Review, Finding::new("no-source", crate::text::plain(&message)))
}

fn unknown_entry<'a>(known: impl Iterator<Item = &'a str>) -> Finding {
    let known: Vec<&str> = known.collect::<std::collections::BTreeSet<_>>().into_iter().collect();
    let message = format!("{} names an entry that was not found. These were: {}.", Settings::FILE, known.join(", "));
    Finding::new("bad-settings", crate::text::plain(&message))
}

fn hints(settings: &Settings) -> Hints {
    let opening = settings.opening.clone().map(|words| words.0);
    Hints {
        file: settings.file_form,
        terminal: settings.terminal,
        opening,
        syntax: settings.syntax.clone(),
        wants_pruning: false,
    }
}

/// What becomes of a part when a program's dialect could not be learnt. None where it was.
fn unlearnt(part: &str, learnt: &Learnt) -> Option<Check> {
    let dialogue = learnt.sample.dialogue();
    let ending = learnt.sample.exchanges.first().and_then(|first| first.ending);
    let why = match (learnt.reach, ending) {
        (Reach::Moves | Reach::NoPrompt, _) => return None,
        // A runtime's heap is our setting, and a larger one may be all that the program needs.
        (Reach::Nothing, Some(Ending::Exited(_))) if crash::ran_out_of_memory(&dialogue) => {
            let message = "It ran out of memory before showing a board. It may run with a larger `memory_mb`, as on its author's machine.";
            return Some(Check::review(part, Finding::new("memory-limit", message).quoting(dialogue)));
        }
        (Reach::Nothing, Some(ending)) if stops::is_abnormal(ending, &dialogue) => {
            return Some(stops::ended(part, ending, &dialogue));
        }
        (Reach::Nothing, _) => "It ended at once, and showed no board that could be read.",
        (Reach::Prompt, _) => {
            "No game could be started with it: its questions, its board or its way of taking a move was not understood."
        }
        (Reach::Board, _) => "Its board can be read, and it took none of the ways of typing a move that were tried.",
    };
    let message = format!("{why} A {} can say how it is played.", Settings::FILE);
    Some(Check::review(part, Finding::new("dialect-unknown", message).quoting(dialogue)))
}

fn describe(examination: &mut Examination, learnt: &Learnt, from_file: bool, draws: bool) {
    let dialect = &learnt.dialect;
    if from_file && learnt.reach.shows_board() {
        examination.infer("Board file", dialect.file);
    }
    if draws && learnt.reach.shows_board() {
        examination.infer("Board", dialect.drawing);
    }
    if learnt.reach == Reach::Moves {
        examination.infer("Moves", &dialect.syntax);
    }
    if !dialect.opening.is_empty() {
        examination.infer("Opening answers", format!("{:?}", dialect.opening));
    }
    if dialect.terminal {
        examination.infer("Terminal", "needed");
    }
    examination.transcript.get_or_insert_with(|| crate::text::plain(&learnt.sample.dialogue()));
}

fn settings_to_start_from(entry: Option<&str>, learnt: Option<&Learnt>) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let known = learnt.filter(|learnt| learnt.reach == Reach::Moves).map(|learnt| &learnt.dialect);
    let line = |key: &str, value: Option<String>, example: &str| {
        value.map_or_else(|| format!("# {key}: {example}"), |value| format!("{key}: {value}"))
    };
    let lines = [
        "version: 1".to_owned(),
        line("entry", entry.map(quoted), "\"Main.java\""),
        line("build", None, "\"make\""),
        line("run", None, "\"./game\""),
        line(
            "opening",
            known.map(|dialect| serde_json::Value::from(dialect.opening.clone()).to_string()),
            "[\"1\", \"y\"]",
        ),
        line("move", known.map(|dialect| dialect.syntax.to_string()), "\"{row0} {col0}\""),
        line("terminal", known.map(|dialect| dialect.terminal.to_string()), "true"),
        line("alpha_beta", None, "{args: [\"{file}\", \"--prune\"]}"),
    ];
    crate::text::plain(&lines.join("\n")) + "\n"
}

/// Turns failures into reviews, with the reason for the doubt.
fn doubt(checks: &mut [Check], parts: &[&str], reason: &Finding) {
    for &part in parts {
        let failed = checks.iter_mut().filter(|check| check.part == part && check.verdict == Verdict::Fail);
        for (index, check) in failed.enumerate() {
            (check.verdict, check.partial) = (Verdict::Review, false);
            check.findings.splice(0..0, (index == 0).then(|| reason.clone()));
        }
    }
}

/// How well some checks came out, for choosing among a submission's programs.
fn merit(checks: &[Check], part: &str) -> (bool, bool, u32) {
    let own: Vec<&Check> = checks.iter().filter(|check| check.part == part).collect();
    let verdict = crate::grade::verdict_of(&own);
    let share = (crate::grade::share(&own, 0.5) * 10_000.0) as u32;
    (
        verdict == Verdict::Pass && !own.is_empty(),
        share > 0,
        share + u32::from(verdict == Verdict::Review) + u32::from(verdict != Verdict::Absent && !own.is_empty()),
    )
}
