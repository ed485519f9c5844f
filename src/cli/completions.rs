//! `tictac completions`: a script that teaches a shell the subcommands and flags.

use super::exit::Outcome;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tictac completions bash > ~/.local/share/bash-completion/completions/tictac
  tictac completions fish > ~/.config/fish/completions/tictac.fish")]
pub struct Args {
    /// The shell to write them for
    shell: clap_complete::Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Outcome {
    // Gathered first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "tictac", &mut script);
    super::answer::print(&String::from_utf8_lossy(&script))
}
