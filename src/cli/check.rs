//! `tictac check`: one submission, for its author.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Once;

use super::exit::Outcome;
use super::judging;
use super::progress::Spinner;
use crate::assignment::{Examiner, Onlooker};
use crate::evidence::Finding;
use crate::grade::{self, Marks};
use crate::process;
use crate::report::html::{self, Reader};
use crate::submission::{Handin, Settings};
use crate::tape::Tape;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac check . -a opps --html report.html
  tictac check hw5.zip -a minimax --prove
  tictac check Game.java -a classic --case input")]
pub struct Args {
    /// A folder, an archive or one source file
    path: PathBuf,
    #[command(flatten)]
    options: judging::Options,
    /// A tictac.yaml to use in place of the submission's own
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Also write the results as a page, with each board drawn
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// How many games to play at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(args: Args) -> Outcome {
    let exam = args.options.open_exam()?;
    let suite = &exam.suite;
    let submission = Handin::at(&args.path)?.open();
    let settings = args.settings.as_deref().map(Settings::read).transpose()?;
    process::catch_interrupts();
    let containment = process::best_containment();
    let mut examiner = Examiner::new(&exam, containment, std::env::current_exe().into_iter().collect());
    examiner.proves = args.options.prove;
    let spinner = Spinner::new("Building and playing");
    let first_mistake = Once::new();
    let show = |finding: &Finding| {
        let case = finding.case.as_ref().map(|case| format!(" on {case}")).unwrap_or_default();
        let line = text::one_line(&format!("First sign of a mistake{case}: {}", finding.message));
        first_mistake.call_once(|| spinner.tell(&format!("{line}\nThe other cases are still being played.\n")));
    };
    let lanes = args.jobs.map_or_else(process::parallel::cores, NonZeroUsize::get);
    examiner.onlooker = Some(Onlooker { lanes, show: if args.options.json { &|_| {} } else { &show } });
    let examination = examiner.examine(&submission, settings.as_ref(), &Tape::off());
    spinner.clear();
    let examination = examination?;

    let result = grade::score(
        &submission.id,
        submission.origin.clone(),
        &examination,
        &args.options.rules_for(suite, &examination),
        &Marks::new(),
    );
    let mut command = vec!["check".to_owned(), args.path.display().to_string()];
    command.extend(args.settings.iter().flat_map(|path| ["--settings".to_owned(), path.display().to_string()]));
    let (exit, shown) = args.options.show(suite, containment, result, [&command, &[]])?;
    if let Some(path) = &args.html {
        text::write_atomically(path, html::student_page(&suite.name, &shown, Reader::Author))?;
    }
    Ok(exit)
}
