//! `tictac count`: the sizes of the minimax and alpha-beta trees, which the bonus question asks for.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use super::answer::{meaning, print, print_json, read_searchable};
use super::exit::Outcome;
use crate::engine::count::{Census, CountStart, alpha_beta};
use crate::engine::{Order, Shape};
use crate::text::{Problem, grouped, table};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac count start.board
  tictac count --shape 4x4
  tictac count --shape 4x3 --run 3 --json")]
pub struct Args {
    /// A board file: the size (3 or 4), the player to move, then the rows
    #[arg(required_unless_present = "shape", conflicts_with_all = ["shape", "run"])]
    file: Option<PathBuf>,
    /// Count from the empty board of this shape, of at most 16 squares
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_sides)]
    shape: Option<(usize, usize)>,
    /// How many marks in a line win [default: the shorter side]
    #[arg(long, value_name = "K")]
    run: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Counts {
    positions: u64,
    minimax: u64,
    alpha_beta: BTreeMap<&'static str, u64>,
    games: u64,
    value: i8,
}

fn parse_sides(text: &str) -> Result<(usize, usize), String> {
    let sides = text.split_once(['x', 'X', '×']);
    let numbers = sides.and_then(|(rows, cols)| Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?)));
    numbers.ok_or_else(|| "expected rows and columns, such as 4x3".to_owned())
}

pub fn run(args: Args) -> Outcome {
    let (title, start) = match (&args.file, args.shape.unwrap_or_default()) {
        (Some(file), _) => {
            let (position, board) = read_searchable(file)?;
            (format!("{position} to move"), CountStart::of(board, position.mover))
        }
        (None, (rows, cols)) => {
            let shape = Shape::new(rows, cols, args.run.unwrap_or(rows.min(cols))).map_err(Problem::new)?;
            (format!("the empty {shape}"), CountStart::empty(shape))
        }
    };
    let census = Census::of(&start);
    let searches = Order::ALL.map(|order| (order.name(), alpha_beta(&start, order)));
    let counts = Counts {
        positions: census.positions,
        minimax: census.nodes(),
        alpha_beta: searches.iter().map(|(name, searched)| (*name, searched.nodes)).collect(),
        games: census.games,
        value: searches[0].1.value,
    };
    if args.json { print_json(&counts) } else { print(&render(&title, &counts)) }
}

fn render(title: &str, counts: &Counts) -> String {
    let Counts { positions, minimax, games, value, .. } = *counts;
    let pruned = counts.alpha_beta.iter().map(|(order, &nodes)| {
        let saved = minimax - nodes;
        // Rounded down, so that no saving reads as 100%.
        let share = (u128::from(saved) * 1_000_000 / u128::from(minimax)) as f64 / 10_000.0;
        let factor = minimax as f64 / nodes as f64;
        let factor = if factor < 1000.0 { format!("{factor:.1}") } else { grouped(factor.round() as u64) };
        vec![format!("alpha-beta, {order}"), grouped(nodes), grouped(saved), format!("{share:.4}%"), factor]
    });
    let rows = [vec!["minimax".to_owned(), grouped(minimax)]].into_iter().chain(pruned);
    let table = table(&["search", "nodes", "nodes saved", "saving", "times smaller"], rows, 1);
    let (positions, games, meaning) = (grouped(positions), grouped(games), meaning(value));
    format!("from: {title}\nvalue: {value} ({meaning})\npositions: {positions}\ngames: {games}\n\n{table}")
}
