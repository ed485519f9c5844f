//! `tictac count`: the sizes of the minimax and alpha-beta trees, which the bonus question asks for.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use super::answer::{VariantArg, meaning, print, print_json, read_searchable};
use super::exit::Outcome;
use crate::engine::count::{Census, CountStart, MOST_WALKED, tree_nodes};
use crate::engine::tree::{TreeOptions, Walker};
use crate::engine::{Horizon, Order, solvable};
use crate::game::{Board, LineRule, Mark, Position, Shape, SmallBoard};
use crate::text::{Problem, grouped, table};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac count start.board
  tictac count --shape 4x4
  tictac count --shape 4x3 --run 3 --json")]
pub struct Args {
    /// A board file: the size, or the rows and columns, the player to move, then the rows
    #[arg(required_unless_present = "shape", conflicts_with_all = ["shape", "run"])]
    file: Option<PathBuf>,
    /// Count from the empty board of this shape
    #[arg(long, value_name = "ROWSxCOLS")]
    shape: Option<Shape>,
    /// How many marks in a line win [default: the shorter side]
    #[arg(long, value_name = "K")]
    run: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: VariantArg,
}

#[derive(Serialize)]
struct Counts {
    /// This and `games` are of a search to the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<u64>,
    minimax: u64,
    alpha_beta: BTreeMap<&'static str, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u64>,
    value: i32,
}

pub fn run(args: Args) -> Outcome {
    let variant = args.variant.read()?;
    let (horizon, rule) = (variant.horizon(), LineRule { run: args.run.or(variant.game.run), ..variant.game });
    let (title, mover, board) = match (&args.file, args.shape.unwrap_or(Shape::square(3)).under(rule)) {
        (Some(file), _) => {
            let (position, board) = read_searchable(file, &variant)?;
            (format!("{position} to move"), position.mover, board)
        }
        (None, shape) => {
            let board =
                solvable(&Position::new(Board::blank(shape), Mark::X), horizon.as_ref()).map_err(Problem::new)?;
            (format!("the empty {}", shape.with_its_rule()), Mark::X, board)
        }
    };
    let counts = count(board, mover, horizon.as_ref())?;
    if args.json {
        print_json(&counts)
    } else {
        print(&render(&title, &counts, &meaning(counts.value, board, horizon.as_ref())))
    }
}

fn count(board: SmallBoard, mover: Mark, horizon: Option<&Horizon>) -> Result<Counts, Problem> {
    let nodes = |pruning| tree_nodes(board, mover, &TreeOptions { pruning, depth: None, horizon });
    let alpha_beta: BTreeMap<_, _> = Order::ALL.map(|order| (order.name(), nodes(Some(order)))).into();
    if alpha_beta.values().any(|&nodes| nodes == MOST_WALKED) {
        let [squares, most] = [CountStart::MOST_SQUARES as u64, MOST_WALKED].map(grouped);
        return Err(Problem::new(format!(
            "on a board of more than {squares} squares, alpha-beta is counted to {most} nodes, and this tree has more"
        )));
    }
    let census = horizon.is_none().then(|| Census::of(board, mover));
    Ok(Counts {
        positions: census.as_ref().map(|census| census.positions),
        minimax: census.as_ref().map_or_else(|| nodes(None), Census::nodes),
        alpha_beta,
        games: census.map(|census| census.games),
        value: Walker::assisted(None, horizon).root(board, mover).value,
    })
}

fn render(title: &str, counts: &Counts, meaning: &str) -> String {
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
    let line = |(name, count): (&str, Option<u64>)| Some(format!("{name}: {}\n", grouped(count?)));
    let census: String = [("positions", positions), ("games", games)].into_iter().filter_map(line).collect();
    format!("from: {title}\nvalue: {value} ({meaning})\n{census}\n{table}")
}
