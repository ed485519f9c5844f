//! `tictac audit`: which known mistakes a suite catches.

use std::fmt::Write;

use super::answer::{print, print_json};
use super::exit::{Exit, Outcome};
use super::judging::{self, SuiteArg};
use crate::assignment::{Exam, audit};
use crate::game::board_file::{self, FileForm};
use crate::text::{self, counted};

#[derive(clap::Args)]
#[command(after_help = "Only the stored cases count, since the generated ones change with the seed.

Examples:
  tictac audit -a course/cases/opps")]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArg,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let exam = Exam::open_stored(&args.suite.name)?;
    let suite = &exam.suite;
    // Such a suite fails every player, the right one included, and would seem to catch them all.
    if judging::warn_of_contradictions(&exam) {
        return Err(text::Problem::new(format!(
            "{} fails a right program, so it cannot be audited",
            suite.source.describe()
        ))
        .into());
    }
    let mistakes = super::progress::while_spinning("Playing the catalogue", || audit::audit(&exam))?;
    let survivors: Vec<_> = mistakes.iter().filter(|mistake| mistake.caught_by.is_empty()).collect();
    if args.json {
        print_json(&serde_json::json!({"version": 1, "suite": suite.name, "mistakes": mistakes}))?;
    } else {
        let row = |mistake: &audit::Audited| match &mistake.caught_by[..] {
            [] => vec![mistake.code.to_owned(), "SURVIVES".to_owned()],
            [only] => vec![mistake.code.to_owned(), text::one_line(only)],
            [first, rest @ ..] => {
                vec![mistake.code.to_owned(), format!("{} and {} more", text::one_line(first), rest.len())]
            }
        };
        let mut out = text::table(&["mistake", "caught by"], mistakes.iter().map(row), 2);
        for survivor in &survivors {
            let _ = writeln!(out, "\n{}: {}", survivor.code, survivor.advice);
            let Some(case) = &survivor.suggestion else {
                out.push_str("No small case catches it; the suite may not list the part that it fails.\n");
                continue;
            };
            let _ = write!(
                out,
                "This {}.board would catch it:\n{}",
                survivor.code,
                board_file::write(&case.position, FileForm::Bare)
            );
            if !case.moves.is_empty() {
                let _ = writeln!(out, "with this {}.moves:\n{}", survivor.code, case.moves.join("\n"));
            }
        }
        let caught = mistakes.len() - survivors.len();
        print(&format!(
            "{out}\n{caught} of {} are caught by {}.\n",
            counted(mistakes.len(), "known mistake"),
            suite.source.describe()
        ))?;
    }
    Ok(judging::report_problems(suite)?.max(if survivors.is_empty() { Exit::Success } else { Exit::Failed }))
}
