//! Makes the snapshots again, once the suite's reference has been found right by its rules.

use std::path::{Path, PathBuf};

use super::change::Change;
use crate::assignment::reference::{ModelAnswer, Shortfall};
use crate::assignment::{Exam, Examiner, Reference, engine_snapshot};
use crate::cli::answer::warn;
use crate::cli::exit::{Exit, Failure};
use crate::cli::progress::while_spinning;
use crate::process;
use crate::submission::{Handin, Invocation};
use crate::suite::{Case, Setting, Snapshot, Suite};
use crate::text::{Problem, counted};

/// A reference as the user wrote it.
pub struct NamedReference {
    text: String,
    /// Where its paths start.
    folder: PathBuf,
}

pub struct Proposals<'a> {
    pub changes: Vec<Change<'a>>,
    /// For any case that gave no snapshot.
    pub exit: Exit,
}

impl NamedReference {
    /// The one given on the command line, else the suite's own.
    pub fn of(suite: &Suite, given: Option<&str>) -> Option<Self> {
        let stored = || Some(Self { text: suite.rules.reference.clone()?, folder: suite.source.case_path("") });
        given
            .map(|text| Self { text: text.to_owned(), folder: std::env::current_dir().unwrap_or_default() })
            .or_else(stored)
    }

    /// The same, with its paths starting at the suite's folder, so that the two can be moved together.
    pub fn as_stored(&self, suite: &Suite) -> String {
        let home = suite.source.case_path("");
        let moved = |word: &str| {
            let path: PathBuf = self.folder.join(word).components().collect();
            let relative =
                pathdiff::diff_paths(&path, &home).filter(|_| path.exists() && Path::new(word).is_relative())?;
            let relative = relative.to_string_lossy().replace('\\', "/");
            Some(if relative.contains('/') { relative } else { format!("./{relative}") })
        };
        let command = || {
            let words: Vec<String> =
                shlex::split(&self.text)?.into_iter().map(|word| moved(&word).unwrap_or(word)).collect();
            shlex::try_join(words.iter().map(String::as_str)).ok()
        };
        let is_home = self.folder == home;
        (!is_home).then(|| moved(self.text.trim()).or_else(command)).flatten().unwrap_or_else(|| self.text.clone())
    }

    fn open(&self, exam: &Exam) -> Result<ModelAnswer, Problem> {
        if let Some(path) = ModelAnswer::submission_in(&self.folder, &self.text, exam) {
            return Ok(ModelAnswer::Submission(Box::new(Handin::at(&path)?.open())));
        }
        let unusable = |cause: &str| {
            Problem::new(format!("the reference `{}`, from {}: {cause}", self.text, self.folder.display()))
        };
        exam.assignment.console().ok_or_else(|| unusable("there is no such submission"))?;
        let whole = self.folder.join(self.text.trim()).exists().then(|| vec![self.text.trim().to_owned()]);
        let words = whole.or_else(|| shlex::split(&self.text)).ok_or_else(|| unusable("a quote is never closed"))?;
        Ok(ModelAnswer::Command(
            Invocation::of_command_in(&words, self.folder.clone()).map_err(|problem| unusable(&problem.to_string()))?,
        ))
    }
}

fn refuse(named: &NamedReference, Shortfall { unpassed, reconciling }: Shortfall) -> Problem {
    let explained = unpassed.iter().find_map(|check| Some((check, check.findings.first()?)));
    let example = explained.map_or_else(String::new, |(check, finding)| {
        let case = check.case.as_ref().map(|case| format!(" on {case}")).unwrap_or_default();
        format!("\nIn `{}`{case}: {}", check.part, finding.message)
    });
    let remedy = match &reconciling[..] {
        [] => "No change to the rules was found under which it is right. `tictac check` or `tictac run` shows all that it fails.".to_owned(),
        settings => format!("They agree with {} in suite.yaml.", settings.iter().map(Setting::to_string).collect::<Vec<_>>().join(" and ")),
    };
    let checks = counted(unpassed.len(), "check");
    Problem::new(format!(
        "the reference `{}` does not pass {checks} under the suite's rules, so no snapshot was changed.{example}\n{remedy}",
        named.text
    ))
}

/// A model submission has shown that it gives the engine's answers, so the built-in player plays its games for it.
pub fn propose<'a>(exam: &'a Exam, named: Option<&NamedReference>) -> Result<Proposals<'a>, Failure> {
    let (suite, assignment) = (&exam.suite, &*exam.assignment);
    suite.doubts(assignment)?.iter().for_each(|doubt| warn(doubt));
    process::catch_interrupts();
    let model = named.map(|named| named.open(exam)).transpose()?;
    let verify = || {
        let Some((named, model)) = named.zip(model.as_ref()) else { return Ok(()) };
        let rules = suite.source.rules_text()?;
        let shortfall = while_spinning("Judging the reference", || model.shortfall(exam, &rules))?;
        shortfall.map_or(Ok(()), |shortfall| Err(Failure::from(refuse(named, shortfall))))
    };
    let Some(game) = assignment.console() else {
        verify()?;
        return gather(suite, |case| Ok(Ok(engine_snapshot(case, assignment))));
    };
    let examiner = Examiner::trusting(exam);
    let built_in = Invocation { program: std::env::current_exe()?, ..Invocation::default() };
    let built_in = examiner.command(
        game,
        built_in.with_args(["play", "--player", game.reference_player(), "-a", &suite.source.argument()]),
    );
    let command = if let Some(ModelAnswer::Command(invocation)) = &model {
        Some(examiner.command(game, invocation.clone()))
    } else {
        None
    };
    let learn = |program| {
        let unplayable = |said: String| {
            Problem::new(format!("no game could be played with the reference program. It said:\n{said}"))
        };
        Ok::<_, Failure>(Reference::learn(program, game)?.map_err(unplayable)?)
    };
    let (own, theirs) = (learn(&built_in)?, command.as_ref().map(|program| learn(program)).transpose()?);
    verify()?;
    // No plain search finishes the boards that are not scored.
    gather(suite, |case| Ok(theirs.as_ref().filter(|_| case.is_scored).unwrap_or(&own).propose(case)?))
}

/// `make` gives a case's snapshot, or the reason why there is none.
fn gather(
    suite: &Suite,
    make: impl Fn(&Case) -> Result<Result<Snapshot, String>, Failure>,
) -> Result<Proposals<'_>, Failure> {
    let mut problems: Vec<Problem> = suite.broken.iter().map(|(_, problem)| problem.clone()).collect();
    let mut changes = Vec::new();
    for case in &suite.cases {
        match make(case)?.map(|snapshot| Snapshot { rules: suite.rules.changes.clone(), ..snapshot }) {
            Ok(proposed) => {
                changes.extend((case.snapshot.as_ref() != Ok(&proposed)).then_some(Change { case, proposed }))
            }
            Err(cause) => problems.push(Problem::in_file(
                &suite.source.case_path(&format!("{}.board", case.name)),
                format!("the reference program gave no snapshot: {cause}"),
            )),
        }
    }
    problems.iter().for_each(|problem| anstream::eprintln!("{}", problem.render()));
    Ok(Proposals { changes, exit: if problems.is_empty() { Exit::Success } else { Exit::BadInput } })
}
