//! `tictac tree`: the labelled minimax or alpha-beta tree.

use std::io;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::answer::{VariantArg, read_searchable};
use super::exit::{Exit, Outcome};
use crate::engine::Order;
use crate::engine::count::{MOST_WALKED, deepest_within, tree_nodes};
use crate::engine::tree::{self, TreeOptions};
use crate::text::{Problem, grouped};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac tree start.board --depth 2
  tictac tree start.board --alpha-beta --order threats --format json
  tictac tree late.board --alpha-beta --format dot | dot -Tsvg > tree.svg")]
pub struct Args {
    /// A board file: the size, or the rows and columns, the player to move, then the rows
    file: PathBuf,
    /// Prune, and mark each node's window, bound and cut
    #[arg(long)]
    alpha_beta: bool,
    /// The order in which alpha-beta tries moves [default: row-major]
    #[arg(long, requires = "alpha_beta", value_parser = order_parser())]
    order: Option<Order>,
    /// Print only this many moves deep; the labels are still those of the whole search
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Indented lines, nested JSON, or a Graphviz graph
    #[arg(long, value_enum, default_value = "text")]
    format: TreeFormat,
    /// Refuse a tree of more nodes than this
    #[arg(long, value_name = "N", default_value_t = 2_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    max_nodes: u64,
    #[command(flatten)]
    variant: VariantArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TreeFormat {
    Text,
    Json,
    Dot,
}

fn order_parser() -> impl TypedValueParser<Value = Order> {
    let named = |name: String| Order::ALL.into_iter().find(|order| order.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Order::ALL.map(Order::name)).map(named)
}

pub fn run(args: Args) -> Outcome {
    let variant = args.variant.read()?;
    let ((position, board), horizon) = (read_searchable(&args.file, &variant)?, variant.horizon());
    let options = TreeOptions {
        pruning: args.alpha_beta.then(|| args.order.unwrap_or_default()),
        depth: args.depth,
        horizon: horizon.as_ref(),
    };
    let nodes = tree_nodes(board, position.mover, &options);
    if nodes > args.max_nodes {
        let (depth, fewer) = deepest_within(board, position.mover, &options, args.max_nodes);
        let at_least = if nodes == MOST_WALKED { "at least " } else { "" };
        let [nodes, most, fewer] = [nodes, args.max_nodes, fewer].map(grouped);
        let size = format!("this {} tree has {at_least}{nodes} nodes, and the limit is {most}", options.search_name());
        let advice = format!("use `--depth {depth}` ({fewer} nodes) or less, or raise `--max-nodes`");
        return Err(Problem::in_file(&args.file, format!("{size}; {advice}")).into());
    }
    let write = match args.format {
        TreeFormat::Text => tree::write_text,
        TreeFormat::Json => tree::write_json,
        TreeFormat::Dot => tree::write_dot,
    };
    write(&mut io::stdout().lock(), &position, &options)?;
    Ok(Exit::Success)
}
