//! The person's side of a lesson: what they are shown, and what they type.

use std::io;

use crate::assignment::Lent;
use crate::cli::answer::tell;
use crate::cli::exit::Failure;
use crate::drive::{self, Hints, Start};
use crate::game::board_file::FileForm;
use crate::record::{Cue, Exchange};
use crate::text;

/// No game takes so many, and a program that asks for ever must not be answered for ever.
const MOST_ANSWERS: usize = 200;
const DONE: &str = ":done";

/// None at the end of the input.
fn read_line() -> io::Result<Option<String>> {
    Ok(io::stdin().lines().next().transpose()?.map(|line| line.trim_end_matches('\r').to_owned()))
}

/// Empty where the person has no answer.
pub fn ask(question: &str) -> io::Result<String> {
    tell(&format!("{question} "));
    let answer = read_line()?.unwrap_or_default();
    // The game may have ended by itself, just before the person said so.
    Ok(if answer.trim() == DONE { read_line()?.unwrap_or_default() } else { answer }.trim().to_owned())
}

/// The first way of starting the program under which it says something and waits.
fn working_start(lent: &Lent, hints: &Hints) -> Result<Start, Failure> {
    let forms = hints.file.map_or(FileForm::ALL.to_vec(), |form| vec![form]);
    let terminals = [false, true].into_iter().filter(|&terminal| !terminal || lent.program.may_need_a_terminal());
    let starts = terminals
        .flat_map(|terminal| forms.iter().map(move |&form| drive::probe_start(&lent.protocol, form, terminal)));
    let mut starts: Vec<Start> = starts.collect();
    starts.dedup_by_key(|start| (start.file, start.terminal));
    for start in &starts {
        let first = lent.program.start(start)?.exchange(None)?;
        if first.ending.is_none() && !first.output.ends().trim().is_empty() {
            return Ok(start.clone());
        }
    }
    Ok(starts.remove(0))
}

/// Passes lines between the person and the program, and gives each prompt with its answer.
pub fn play(lent: &Lent, hints: &Hints) -> Result<Vec<Cue>, Failure> {
    let start = working_start(lent, hints)?;
    let board = start.file.map(|_| format!(" The board file is {}, and holds {}.", drive::BOARD_FILE, start.position));
    tell(&format!(
        "Play one game against the computer, at its strongest, with valid moves.{}\nType {DONE} once the game is over.\n\n",
        board.unwrap_or_default()
    ));
    let (mut console, mut cues) = (lent.program.start(&start)?, Vec::new());
    let mut reply = console.exchange(None)?;
    while cues.len() < MOST_ANSWERS {
        show(&reply);
        let answer = if reply.ending.is_none() { read_line()?.filter(|line| line.trim() != DONE) } else { None };
        let Some(answer) = answer else { break };
        let prompt = reply.output.ends();
        reply = console.exchange(Some(&format!("{answer}\n")))?;
        cues.push(Cue { prompt, answer });
    }
    tell(&format!("\n{}\n", text::plain(console.stderr().trim_end())));
    Ok(cues)
}

fn show(reply: &Exchange) {
    let printed = text::plain(&reply.output.ends());
    tell(&if printed.lines().count() > 60 { text::clip_lines(&printed, 20, 30) } else { printed });
}
