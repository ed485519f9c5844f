//! `tictac init`: a built-in suite, written out to edit, under this term's rules.

use std::path::PathBuf;

use super::exit::{Failure, Outcome};
use super::progress::while_spinning;
use crate::assignment::{Exam, audit};
use crate::game::board_file::{self, FileForm};
use crate::game::{Board, Mark, Position, Shape};
use crate::suite::{Case, Setting, Source};
use crate::text::{self, Problem, yaml};

const MOST_VARIANT_BYTES: u64 = 64 * 1024;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac init course -a opps
  tictac init course -a opps --set opps.block=20 --set opps.win=200
  tictac init course -a minimax --boards 4x3 --set game.goal=avoid")]
pub struct Args {
    /// Where to write cases/NAME and snapshots/NAME
    dir: PathBuf,
    /// The built-in suite to start from: opps, minimax, classic or functions
    #[arg(short = 'a', long = "assignment", visible_alias = "suite", value_name = "NAME")]
    name: String,
    /// A key of suite.yaml to change, such as game.run=3
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<Setting>,
    /// A YAML file of such keys
    #[arg(long, value_name = "FILE")]
    variant: Option<PathBuf>,
    /// The boards of the cases, such as 3x3,4x3 (rows first)
    #[arg(long, value_name = "ROWSxCOLS", value_delimiter = ',', value_parser = shape)]
    boards: Vec<Shape>,
}

fn shape(text: &str) -> Result<Shape, String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| rows.trim().parse().ok().zip(cols.trim().parse().ok()));
    let (rows, cols) = sides.ok_or("expected rows and columns, such as 4x3")?;
    Shape::of(rows, cols)
}

pub fn run(args: Args) -> Outcome {
    let built_in = Source::built_in(&args.name)?;
    let (cases, snapshots) = (args.dir.join("cases").join(&args.name), args.dir.join("snapshots").join(&args.name));
    if let Some(taken) = [&cases, &snapshots].into_iter().find(|folder| folder.exists()) {
        return Err(Problem::in_file(taken, "this already exists, and nothing was changed").into());
    }
    let (folder, copy) = (text::one_line(&cases.display().to_string()), Source::Folder { cases, snapshots });
    let exit = if args.settings.is_empty() && args.variant.is_none() && args.boards.is_empty() {
        write_copy(&built_in, &copy)?;
        super::exit::Exit::Success
    } else {
        write_variant(&args, &built_in, &copy)?;
        super::snapshot::write_all(&Exam::open_stored(&copy.argument())?)?
    };
    let next =
        format!("Wrote {folder} and its snapshots. After changing a case, run: tictac snapshot update -a {folder}\n");
    Ok(exit.max(super::answer::print(&next)?))
}

fn write_copy(built_in: &Source, copy: &Source) -> Result<(), Problem> {
    for file in built_in.case_files()? {
        text::write_atomically(&copy.case_path(&file), built_in.read_case_file(&file)?)?;
    }
    let copy_snapshot =
        |case: &String| text::write_atomically(&copy.snapshot_path(case), built_in.snapshot_text(case)?);
    built_in.snapshot_names()?.iter().try_for_each(copy_snapshot)
}

/// Nothing is written until the rules have been found sound.
fn write_variant(args: &Args, built_in: &Source, copy: &Source) -> Result<(), Failure> {
    let variant = args
        .variant
        .as_ref()
        .map(|path| Ok::<_, Problem>((path, text::read_text(path, MOST_VARIANT_BYTES)?)))
        .transpose()?;
    let filed = variant.iter().map(|(path, text)| Setting::all_in(text).map_err(|problem| problem.of_file(path)));
    let settings = [filed.collect::<Result<Vec<_>, _>>()?.concat(), args.settings.clone()].concat();
    let rules = settings.iter().try_fold(built_in.rules_text()?, |rules, setting| setting.applied_to(&rules))?;
    // A bad rule is shown where the user wrote it.
    let blame = |problem: Problem| match &variant {
        Some((path, text)) => yaml::relocated(problem, text).of_file(path),
        None => Problem::new(problem.cause),
    };
    let exam = suited(Exam::read(args.name.clone(), built_in.clone())?, &rules, &args.boards).map_err(blame)?;
    let exam = while_spinning("Choosing cases", || audit::completed(exam))?;
    text::write_atomically(&copy.case_path("suite.yaml"), rules)?;
    for Case { name, position, script, .. } in &exam.suite.cases {
        text::write_atomically(&copy.case_path(&format!("{name}.board")), board_file::write(position, FileForm::Bare))?;
        if !script.is_empty() {
            let moves: String = script.iter().map(|entry| format!("{entry}\n")).collect();
            text::write_atomically(&copy.case_path(&format!("{name}.moves")), moves)?;
        }
    }
    Ok(())
}

/// The built-in cases where they still suit the rules and the boards, else new ones.
fn suited(Exam { suite, .. }: Exam, rules: &str, boards: &[Shape]) -> Result<Exam, Problem> {
    let blank = |&shape: &Shape| Case::unlisted("blank", Position::new(Board::blank(shape), Mark::X), Vec::new());
    let blanks: Vec<Case> = boards.iter().map(blank).collect();
    let changed = Exam::by_the_rules(&suite, rules, if boards.is_empty() { &suite.cases } else { &blanks })?;
    let is_wanted = |case: &&Case| boards.is_empty() || boards.contains(&case.position.shape());
    let cases =
        changed.assignment.suited_cases().unwrap_or_else(|| suite.cases.iter().filter(is_wanted).cloned().collect());
    let exam = Exam::by_the_rules(&suite, rules, &cases)?;
    let has_case =
        |shape: &&Shape| exam.suite.scored_cases().any(|case| case.position.shape().sides() == shape.sides());
    match boards.iter().find(|shape| !has_case(shape)) {
        Some(shape) => Err(Problem::new(format!("this assignment has no case for a {shape} board"))),
        None => Ok(exam),
    }
}
