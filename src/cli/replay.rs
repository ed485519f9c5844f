//! `tictac replay`: a submission's games as they were graded.

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use super::exit::{Exit, Outcome};
use crate::batch::{self, Folder};
use crate::report;
use crate::tape::Take;
use crate::text::{self, Problem};

/// Stands for the runs that belong to no case.
const EXPERIMENTS: &str = "experiments";

#[derive(clap::Args)]
#[command(after_help = "Nothing is run: this reads the tape that `grade` stored.

Examples:
  tictac replay results student-a
  tictac replay results student-a --case endings/win-or-block --all")]
pub struct Args {
    /// A results folder
    output: PathBuf,
    /// A submission's id
    id: String,
    /// The case to show, or `experiments` for those that learnt the program's ways [default: list them]
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Show every line of a long reply, and not only its ends
    #[arg(long)]
    all: bool,
}

fn case_of(take: &Take) -> &str {
    take.case.as_deref().unwrap_or(EXPERIMENTS)
}

pub fn run(args: Args) -> Outcome {
    let (folder, refuse) = (Folder::at(&args.output), |cause: String| Problem::in_file(&args.output, cause));
    let ids = folder.graded()?.ids;
    let unknown =
        || refuse(format!("there is no graded submission `{}`; the class has {}", args.id, text::some_of(&ids)));
    let stored = ids.contains(&args.id).then(|| folder.stored(&args.id)).transpose()?.flatten().ok_or_else(unknown)?;
    let (_, takes) =
        batch::read_tape(&folder, &stored).map_err(|why| refuse(format!("{} cannot be replayed: {why}", args.id)))?;

    if takes.is_empty() {
        return Err(refuse(format!("no program of {} was run; its page says why", args.id)).into());
    }
    let Some(case) = &args.case else {
        let cases: BTreeSet<&str> = takes.iter().map(case_of).collect();
        return super::answer::print(&cases.into_iter().map(|case| text::one_line(case) + "\n").collect::<String>());
    };
    let wanted: Vec<&Take> = takes.iter().filter(|take| crate::suite::matches(case, case_of(take))).collect();
    if wanted.is_empty() {
        return Err(
            refuse(format!("{} was not run on a case `{case}`; leave out --case to list its cases", args.id)).into()
        );
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    report::replay(&mut out, &wanted, args.all)?;
    out.flush()?;
    Ok(Exit::Success)
}
