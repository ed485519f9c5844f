//! `tictac teach`: a person plays one game with a program, and gets a `tictac.yaml` that has been tried.

mod lesson;
mod person;

use std::path::{Path, PathBuf};

use super::answer::tell;
use super::exit::{Exit, Failure, Outcome};
use super::judging::SuiteArg;
use super::progress::while_spinning;
use crate::assignment::{Exam, Examiner};
use crate::evidence::{Code, Examination, Finding, Verdict};
use crate::game::Position;
use crate::process;
use crate::record::NodeLine;
use crate::submission::{Handin, Settings, Submission, Words};
use crate::tape::Tape;
use crate::text::{self, Problem};
use lesson::Lesson;

/// Of the ways in which an explained line may be meant.
const MOST_TEMPLATES: usize = 6;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac teach hw5 -a minimax
  tictac teach results/sources/student-a -a classic --entry Game.java -o student-a.yaml")]
pub struct Args {
    /// A folder, an archive or one source file
    path: PathBuf,
    #[command(flatten)]
    suite: SuiteArg,
    /// The source file or class to start, where there are several
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// An argument to start it with; may be repeated
    #[arg(long = "arg", value_name = "WORD", allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// Where to write the settings [default: tictac.yaml, in PATH if that is a folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

/// A `tictac.yaml`, and how the submission came out under it.
struct TriedSettings {
    text: String,
    examination: Examination,
}

impl TriedSettings {
    fn open(&self) -> impl Iterator<Item = &Finding> {
        let open = self.examination.checks.iter().filter(|check| check.verdict == Verdict::Review);
        open.flat_map(|check| &check.findings)
    }

    /// The first thing that still needs a person, of those that a lesson is meant to close.
    fn still_open(&self) -> Option<&Finding> {
        self.open().find(|finding| finding.code.wants_settings() || finding.code == Code::MoveNotSeen)
    }

    /// The output of a game that stopped where one move of the program's would have won.
    fn unseen_win(&self) -> Option<&str> {
        let can_win = |finding: &&Finding| finding.position.as_ref().is_some_and(Position::has_a_winning_move);
        self.open().filter(|finding| finding.code == Code::MoveNotSeen).find(can_win)?.output.as_deref()
    }
}

pub fn run(args: Args) -> Outcome {
    let mut exam = Exam::open(&args.suite.name, None)?;
    exam.suite.cases.retain(|case| !exam.assignment.is_costly(case));
    exam.suite.rules.further_games = None;
    let game = exam.assignment.console().ok_or_else(|| Problem::new("this assignment has no game to play"))?;
    let (submission, output) = (Handin::at(&args.path)?.open(), destination(&args)?);
    let mut given = Settings::of(&submission)?.only_how_to_start();
    given.entry = args.entry.clone().or(given.entry);
    given.args = (!args.arguments.is_empty()).then(|| Words(args.arguments.clone())).or(given.args);
    let examiner = Examiner::new(&exam, process::best_containment(), std::env::current_exe().into_iter().collect());

    let mut lesson = None;
    examiner.lend(game, &submission, &given, &mut |lent| lesson = Some(Lesson::take(&lent, &given)))?;
    let unbuilt = || Problem::in_file(&args.path, "no program of it could be started; `tictac check` says why");
    let Some(mut lesson) = lesson.ok_or_else(unbuilt)?? else {
        tell("The game could not be followed, so nothing was written. Mark this submission by hand.\n");
        return Ok(Exit::NeedsReview);
    };
    process::catch_interrupts();
    let tried = try_settings(&examiner, &submission, &mut lesson)?;
    text::write_atomically(&output, &tried.text)?;
    Ok(conclude(&tried, &output))
}

fn destination(args: &Args) -> Result<PathBuf, Problem> {
    let folder = if args.path.is_dir() { args.path.as_path() } else { Path::new("") };
    let output = args.output.clone().unwrap_or_else(|| folder.join(Settings::FILE));
    match output.exists() && !args.force {
        true => Err(Problem::in_file(&output, "this exists already; --force replaces it, and -o writes elsewhere")),
        false => Ok(output),
    }
}

/// Grades the submission under what was learnt. The person is asked about a win or a tree that cannot be read.
fn try_settings(examiner: &Examiner, submission: &Submission, lesson: &mut Lesson) -> Result<TriedSettings, Failure> {
    let under = |lesson: &Lesson, tree: Option<&NodeLine>| {
        let text = lesson.settings(examiner.exam.assignment.settings_keys(), tree);
        let settings = Settings::parse(text.as_bytes())?;
        let examination =
            while_spinning("Trying the settings", || examiner.examine(submission, Some(&settings), &Tape::off()))?;
        Ok::<_, Failure>(TriedSettings { text, examination })
    };
    let mut plain = under(lesson, None)?;
    if let Some(dialogue) = plain.unseen_win()
        && lesson.ask_about_a_win(dialogue)?
    {
        plain = under(lesson, None)?;
    }
    let is_unread =
        |tried: &TriedSettings| tried.examination.checks.iter().any(|check| check.has_code(&Code::UnreadableTree));
    if !is_unread(&plain) {
        return Ok(plain);
    }
    let failures = |tried: &TriedSettings| tried.examination.checks.iter().filter(|check| !check.passed()).count();
    let mut best = plain;
    for line in lesson.ask_about_the_tree()?.iter().take(MOST_TEMPLATES) {
        let tried = under(lesson, Some(line))?;
        if (is_unread(&tried), failures(&tried)) < (is_unread(&best), failures(&best)) {
            best = tried;
        }
        if !is_unread(&best) && !best.examination.has(Verdict::Fail) {
            break;
        }
    }
    Ok(best)
}

fn conclude(tried: &TriedSettings, output: &Path) -> Exit {
    let place = text::one_line(&output.display().to_string());
    tell(&format!("\n{}\n", tried.text));
    match tried.still_open() {
        Some(finding) => {
            tell(&format!("Wrote {place}. It does not settle everything: {}\n", text::plain(&finding.message)));
            Exit::NeedsReview
        }
        None => {
            tell(&format!("Wrote {place}. The suite's games were played with it, and each could be followed.\n"));
            Exit::Success
        }
    }
}
