//! What a program printed and was typed, from its tape.

use std::io::{self, BufRead, Write};

use crate::record::{Ending, Output};
use crate::tape::{Request, Take};
use crate::text::{self, one_line};

/// Lines kept at each end of a long reply.
const KEPT: usize = 20;
const LONGEST_LINE: usize = 400;

/// `whole` shows every line of a long reply.
pub fn replay(out: &mut dyn Write, takes: &[&Take], whole: bool) -> io::Result<()> {
    for (index, take) in takes.iter().enumerate() {
        let case = take.case.as_ref().map(|case| format!(", on {case}")).unwrap_or_default();
        writeln!(out, "=== Run {} of {}{}: {}", index + 1, takes.len(), one_line(&case), one_line(&take.subject))?;
        for step in &take.steps {
            match &step.request {
                Request::Type(typed) => writeln!(out, ">>> {}", one_line(typed.trim_end()))?,
                Request::Ask(line) => writeln!(out, "[asked] {}", shortened(&line.replace('\t', " "), whole))?,
                Request::Start | Request::Files => {}
            }
            write_output(out, &step.reply.printed, whole)?;
            // An adapter's reply holds its bookkeeping beside the value.
            if let Some(value) =
                step.reply.answer.get("value").or(step.reply.answer.as_array().map(|_| &step.reply.answer))
            {
                writeln!(out, "[answered] {}", shortened(&value.to_string(), whole))?;
            }
            for file in &step.reply.files {
                writeln!(out, "[a file that it wrote]")?;
                write_output(out, file, whole)?;
            }
            step.reply.ending.iter().try_for_each(|&ending| writeln!(out, "[{}]", told(ending)))?;
        }
        if let Some(stderr) = take.steps.iter().rev().find_map(|step| step.reply.stderr.clone()) {
            writeln!(out, "[its error output]")?;
            write_output(out, &stderr.into(), whole)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn shortened(line: &str, whole: bool) -> String {
    text::clip(&one_line(line), if whole { usize::MAX } else { LONGEST_LINE })
}

fn write_output(out: &mut dyn Write, output: &Output, whole: bool) -> io::Result<()> {
    let safe = |text: &str| text::plain(&text::without_escapes(text));
    if whole {
        return output
            .reader()?
            .split(b'\n')
            .try_for_each(|line| writeln!(out, "{}", safe(&String::from_utf8_lossy(&line?))));
    }
    text::clip_lines(safe(&output.ends()).trim_end(), KEPT, KEPT).lines().try_for_each(|line| writeln!(out, "{line}"))
}

fn told(ending: Ending) -> String {
    match ending {
        Ending::Exited(code) => format!("it ended with exit code {code}"),
        Ending::Signalled(signal) => format!("it was ended by signal {signal}"),
        Ending::Exceeded(limit) => format!("it was stopped for passing its limit on {limit}"),
    }
}
