//! `tictac serve`: the simulator, and a results folder's reports and marking desk.

use std::path::PathBuf;

use super::answer::{VariantArg, tell};
use super::exit::{Exit, Outcome};
use super::marker::MarkerArg;
use crate::batch::{Manifest, MarkingShare};
use crate::text::Problem;
use crate::web::{Desk, Server};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac serve
  tictac serve -a course/cases/opps
  tictac serve results --port 8100
  tictac serve results --marker \"TA 2\" --share 2/3 --hide-names")]
pub struct Args {
    /// A results folder, to mark it and read its reports
    #[arg(value_name = "OUT")]
    output: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8333)]
    port: u16,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    marker: MarkerArg,
    /// Mark only these parts
    #[arg(long, value_name = "PART,..", value_delimiter = ',', requires = "output")]
    part: Vec<String>,
    /// Mark only these submissions
    #[arg(long, value_name = "ID,..", value_delimiter = ',', requires = "output")]
    students: Vec<String>,
    /// Mark only the Kth of N equal shares of the class
    #[arg(long, value_name = "K/N", requires = "output", conflicts_with = "students", value_parser = fraction)]
    share: Option<[usize; 2]>,
    /// Show an alias in place of each student's name and id
    #[arg(long, requires = "output")]
    hide_names: bool,
}

fn fraction(typed: &str) -> Result<[usize; 2], String> {
    let numbers =
        typed.split_once('/').and_then(|(own, all)| Some([own.trim().parse().ok()?, all.trim().parse().ok()?]));
    numbers.filter(|&[own, all]| (1..=all).contains(&own)).ok_or_else(|| "write a share like 2/3".to_owned())
}

impl Args {
    fn share(&self, Manifest { rules, ids, .. }: &Manifest) -> Result<MarkingShare, Problem> {
        if let Some(part) = self.part.iter().find(|part| rules.part(part).is_none()) {
            let parts: Vec<&str> = rules.parts.iter().map(|rule| rule.id.as_str()).collect();
            return Err(Problem::new(format!("there is no part `{part}`; the parts are {}", parts.join(", "))));
        }
        if let Some(id) = self.students.iter().find(|id| !ids.contains(id)) {
            return Err(Problem::new(format!("there is no submission `{id}`; grades.csv lists them")));
        }
        let submissions = match self.share {
            Some([own, _]) if own > ids.len() => {
                return Err(Problem::new(format!("share {own} is empty, in a class of {}", ids.len())));
            }
            Some([own, all]) => ids.iter().skip(own - 1).step_by(all).cloned().collect(),
            None => self.students.clone(),
        };
        Ok(MarkingShare { parts: self.part.clone(), submissions })
    }
}

pub fn run(args: Args) -> Outcome {
    let open = |path: &PathBuf| {
        let folder = args.marker.in_folder(path);
        let share = args.share(&folder.graded()?)?;
        Desk::open(folder, share, args.hide_names)
    };
    let (desk, port) = (args.output.as_ref().map(open).transpose()?, args.port);
    let server = Server::bind(port, desk, args.variant.read()?)
        .map_err(|error| Problem::new(format!("port {port} cannot be used: {error}; choose another with --port")))?;
    let lines: Vec<String> = server.addresses()?.iter().map(|(name, address)| format!("{name}: {address}\n")).collect();
    tell(&format!("{}Ctrl-C stops the server.\n", lines.concat()));
    server.run()?;
    Ok(Exit::Success)
}
