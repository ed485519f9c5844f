//! `tictac ops`: the operation counts that the extra-credit questions ask for.

use std::io;

use clap::builder::RangedU64ValueParser;
use serde_json::json;

use super::answer::{print, print_json};
use super::exit::{Failure, Outcome};
use super::selfplay::size_parser;
use crate::engine::ops::{self, ListCost, MOST_ENTRIES, SAMPLES, Study, Tally};
use crate::text::{grouped, table};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac ops
  tictac ops --sizes 3,9,26 --memory 1,50,4000 --format csv
  tictac ops --format svg > operations.svg")]
pub struct Args {
    /// The board sizes, each from 3 to 26
    #[arg(long, value_name = "N,..", value_delimiter = ',', default_value = "3,4,5,6,7,8,9", value_parser = size_parser())]
    sizes: Vec<usize>,
    /// The lengths of the list, each from 1 to 4000
    #[arg(long, value_name = "M,..", value_delimiter = ',', default_value = "1,10,30,100,300,1000,3000")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_ENTRIES as u64))]
    memory: Vec<usize>,
    /// Tables, their numbers as CSV or JSON, or a plot
    #[arg(long, value_enum, default_value = "table")]
    format: OpsFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OpsFormat {
    Table,
    Csv,
    Json,
    Svg,
}

pub fn run(mut args: Args) -> Outcome {
    for numbers in [&mut args.sizes, &mut args.memory] {
        numbers.sort_unstable();
        numbers.dedup();
    }
    let studies: Vec<Study> = args.sizes.iter().map(|&size| ops::study(size, &args.memory)).collect();
    match args.format {
        OpsFormat::Table => print(&tables(&studies)),
        OpsFormat::Csv => print_csv(&studies),
        OpsFormat::Json => print_json(&json!({ "version": 1, "sizes": studies })),
        OpsFormat::Svg => print(&ops::plot(&studies).map_err(Failure::Grader)?),
    }
}

fn columns(tally: Tally) -> [u64; 4] {
    [tally.accesses, tally.additions, tally.comparisons, tally.total()]
}

fn tables(studies: &[Study]) -> String {
    let by_size = studies.iter().map(|study| {
        let numbers = [study.size as u64].into_iter().chain(columns(study.array)).chain([study.break_even as u64]);
        numbers.map(grouped).collect()
    });
    let by_size = table(&["N", "accesses", "additions", "comparisons", "total", "list stops paying at"], by_size, 0);
    let list_row = |study: &Study, list: &ListCost| {
        let numbers = [study.size as u64, list.memory as u64, list.hit.total(), list.miss.total(), study.array.total()];
        let needed =
            list.hits_needed(study.array).map_or("never pays".to_owned(), |share| format!("{:.0}%", share * 100.0));
        numbers.map(grouped).into_iter().chain([needed]).collect()
    };
    let lists = studies.iter().flat_map(|study| study.lists.iter().map(move |list| list_row(study, list)));
    let lists = table(&["N", "entries", "found", "not found", "array method", "must be found"], lists, 0);
    format!(
        "Operations in one move, as the mean of {SAMPLES} random positions.\n\n\
         The array method (Part II), and the length from which even finding a state in the list costs more:\n{by_size}\n\
         The list method (Part III), and the share of states that must be found for it to pay:\n{lists}"
    )
}

fn print_csv(studies: &[Study]) -> Outcome {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    let header = ["size", "method", "memory", "accesses", "additions", "comparisons", "total", "break_even"];
    sheet.write_record(header).map_err(io::Error::from)?;
    for study in studies {
        let lists = study
            .lists
            .iter()
            .flat_map(|list| [("list-hit", list.memory, list.hit), ("list-miss", list.memory, list.miss)]);
        for (method, memory, tally) in [("array", 0, study.array)].into_iter().chain(lists) {
            sheet.serialize((study.size, method, memory, columns(tally), study.break_even)).map_err(io::Error::from)?;
        }
    }
    sheet.flush()?;
    print(&String::from_utf8_lossy(sheet.get_ref()))
}
