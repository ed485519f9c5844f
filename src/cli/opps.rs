//! `tictac opps`: the heuristic's arrays and move for one board.

use std::path::PathBuf;

use serde::Serialize;

use super::answer::{VariantArg, print, print_json};
use super::exit::Outcome;
use crate::engine::opps::{self, PathValue, Ruling, Scoring};
use crate::game::{Arrays, Grid, Position, Square};
use crate::text::Problem;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac opps start.board
  tictac opps start.board --json
  tictac opps start.board --explain 2,2
  tictac opps start.board -a course/cases/opps")]
pub struct Args {
    /// A board file: the size (3 to 26), the player to move, then the rows
    file: PathBuf,
    /// List the paths through a square (counted from 0), with the rule and value of each
    #[arg(long, value_name = "ROW,COL")]
    explain: Option<Square>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: VariantArg,
}

#[derive(Serialize)]
struct OppsAnswer {
    #[serde(flatten)]
    arrays: Arrays,
    sum: Grid,
    #[serde(rename = "move")]
    choice: Option<Square>,
    state: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<Explanation>,
}

#[derive(Serialize)]
struct Explanation {
    square: Square,
    paths: Vec<ExplainedPath>,
}

#[derive(Serialize)]
struct ExplainedPath {
    path: String,
    cells: String,
    defensive: Ruling,
    offensive: Ruling,
}

pub fn run(args: Args) -> Outcome {
    let position = super::answer::read_square(&args.file)?;
    if let Some(square) = args.explain.filter(|&square| !position.board.contains(square)) {
        let last = position.board.size() - 1;
        let cause = format!("{square} is off this board, whose rows and columns go from 0 to {last}");
        return Err(Problem::in_file(&args.file, cause).into());
    }
    let scoring = args.variant.read()?.opps.scoring();
    let arrays = scoring.arrays(&position);
    let answer = OppsAnswer {
        sum: arrays.sum(),
        arrays,
        choice: scoring.choose(&position),
        state: scoring.state_string(&position),
        explain: args.explain.map(|square| explanation(scoring, &position, square)),
    };
    if args.json {
        return print_json(&answer);
    }
    let body = answer.explain.as_ref().map_or_else(|| overview(&position, &answer), working);
    print(&format!("{} to move:\n{}\n{body}", position.mover, position.board.rows(scoring.blank, " ").join("\n")))
}

fn explanation(scoring: Scoring, position: &Position, square: Square) -> Explanation {
    let describe = |PathValue { path, cells, defensive, offensive }| ExplainedPath {
        path: path.to_string(),
        cells: scoring.spell(&cells, " "),
        defensive,
        offensive,
    };
    Explanation { square, paths: scoring.explain(position, square).into_iter().map(describe).collect() }
}

fn overview(position: &Position, answer: &OppsAnswer) -> String {
    let choice = match (answer.choice, position.board.winner()) {
        (Some(square), _) => square.to_string(),
        (None, Some(_)) => "none, because the game is won".to_owned(),
        (None, None) => "none, because every sum is 0".to_owned(),
    };
    format!(
        "{}sum array:\n{}move: {choice}\nstate: {}\n",
        opps::headed_arrays(&answer.arrays),
        answer.sum,
        answer.state
    )
}

fn working(Explanation { square, paths }: &Explanation) -> String {
    if paths.is_empty() {
        return format!("\n{square} is already played, so it is 0 in both arrays.\n");
    }
    let mut text = String::new();
    for path in paths {
        text += &format!("\n{}: {}\n", path.path, path.cells);
        for (name, Ruling { rule, value, reason }) in [("defensive", &path.defensive), ("offensive", &path.offensive)] {
            text += &format!("  {name} {value:>3}  rule {rule}, {reason}\n");
        }
    }
    let addition = |terms: &[i64]| {
        let shown: Vec<String> = terms.iter().map(i64::to_string).collect();
        format!("{} = {}", shown.join(" + "), terms.iter().sum::<i64>())
    };
    let (defensive, offensive): (Vec<i64>, Vec<i64>) =
        paths.iter().map(|p| (p.defensive.value, p.offensive.value)).unzip();
    let sum = addition(&[defensive.iter().sum(), offensive.iter().sum()]);
    text + &format!(
        "\n{square}\n  defensive {}\n  offensive {}\n  sum       {sum}\n",
        addition(&defensive),
        addition(&offensive)
    )
}
