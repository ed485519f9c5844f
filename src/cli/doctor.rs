//! `tictac doctor`: what this machine can build, run and contain.

use super::answer::{print, print_json};
use super::exit::Outcome;
use crate::process;
use crate::record::Containment;
use crate::submission::Toolchains;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac doctor")]
pub struct Args {
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let (containment, mut notes, tools) =
        (process::best_containment(), process::containment_notes(), Toolchains::default());
    let obstacle = (containment == Containment::None).then(|| process::try_uncontained().err()).flatten();
    notes.extend(obstacle.iter().map(|error| format!("no program can be run: {error}")));
    let found = || {
        tools.all().map(|(language, tool)| (language.to_string(), tool.map(|tool| tool.program.display().to_string())))
    };
    if args.json {
        let tools: serde_json::Map<_, _> = found().map(|(language, program)| (language, program.ok().into())).collect();
        return print_json(
            &serde_json::json!({"version": 1, "containment": containment, "notes": notes, "toolchains": tools}),
        );
    }
    let meaning = match containment {
        Containment::Full => "Programs run in namespaces of their own, under Landlock and seccomp.",
        Containment::Reduced => "Programs run under Landlock and seccomp, without namespaces.",
        Containment::None if obstacle.is_some() => "Neither `check` nor `grade` can work here yet.",
        Containment::None => "Programs get limits and clean-up only. `check` runs, and `grade` needs --no-sandbox.",
    };
    let notes: String = notes.iter().map(|note| format!("  {}\n", text::one_line(note))).collect();
    let rows = found().map(|(language, program)| {
        vec![language, text::one_line(&program.unwrap_or_else(|advice| format!("missing; {advice}")))]
    });
    print(&format!(
        "Containment: {containment}. {meaning}\n{notes}\n{}",
        text::table(&["language", "toolchain"], rows, 2)
    ))
}
