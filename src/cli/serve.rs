//! `tictac serve`: the simulator, and a results folder's reports and marking desk.

use std::path::PathBuf;

use super::answer::{VariantArg, tell};
use super::exit::{Exit, Outcome};
use crate::batch::Folder;
use crate::text::Problem;
use crate::web::{Desk, Server};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac serve
  tictac serve -a course/cases/opps
  tictac serve results --port 8100")]
pub struct Args {
    /// A results folder, to mark it and read its reports
    #[arg(value_name = "OUT")]
    output: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8333)]
    port: u16,
    #[command(flatten)]
    variant: VariantArg,
}

pub fn run(Args { output, port, variant }: Args) -> Outcome {
    let desk = output.map(|path| Desk::open(Folder::at(&path))).transpose()?;
    let server = Server::bind(port, desk, variant.read()?)
        .map_err(|error| Problem::new(format!("port {port} cannot be used: {error}; choose another with --port")))?;
    let lines: Vec<String> = server.addresses()?.iter().map(|(name, address)| format!("{name}: {address}\n")).collect();
    tell(&format!("{}Ctrl-C stops the server.\n", lines.concat()));
    server.run()?;
    Ok(Exit::Success)
}
