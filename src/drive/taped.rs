//! A program whose every exchange goes onto a tape, or comes off one.

use std::time::Duration;

use super::program::{Console, Lanes, Milestone, Patience, Program, Start};
use crate::record::{Exchange, Output};
use crate::tape::{Fault, Reply, Request, Tape, Track};

pub struct Taped<'a, Live> {
    /// Tells it from the submission's other programs.
    pub name: String,
    /// None in a replay, where nothing was built.
    pub live: Option<Live>,
    pub tape: &'a Tape,
}

impl<Live: Program> Program for Taped<'_, Live> {
    fn start(&self, start: &Start) -> Result<Box<dyn Console + '_>, Fault> {
        let file = start.file.map(|form| format!(", given {} in the {form} form", start.position)).unwrap_or_default();
        let (terminal, brief) = (
            if start.terminal { ", on a terminal" } else { "" },
            if start.patience == Patience::Glance { ", briefly" } else { "" },
        );
        let subject = format!("{}{file}{terminal}{brief}", self.name);
        let running = self.live.as_ref().map(|program| program.start(start)).transpose()?;
        Ok(Box::new(TapedConsole {
            running,
            tape: self.tape,
            track: Track::new(subject, start.case.as_deref()),
            stderr: String::new(),
        }))
    }

    fn lanes(&self) -> Option<Lanes<'_>> {
        self.live.as_ref().filter(|_| self.tape.is_off())?.lanes()
    }

    fn clock(&self) -> Duration {
        self.tape.clock()
    }
}

struct TapedConsole<'a> {
    running: Option<Box<dyn Console + 'a>>,
    tape: &'a Tape,
    track: Track,
    stderr: String,
}

fn never_built() -> Fault {
    Fault::machine("a program that was never built was started")
}

impl Console for TapedConsole<'_> {
    fn exchange(&mut self, typed: Option<&str>) -> Result<Exchange, Fault> {
        let request = typed.map_or(Request::Start, |text| Request::Type(text.to_owned()));
        let reply = self.track.step(self.tape, request, || {
            let running = self.running.as_mut().ok_or_else(never_built)?;
            let Exchange { output, ending, hang, .. } = running.exchange(typed)?;
            let stderr = Some(running.stderr()).filter(|stderr| *stderr != self.stderr);
            Ok(Reply { printed: output, ending, hang, stderr, ..Reply::default() })
        })?;
        if let Some(stderr) = reply.stderr {
            self.stderr = stderr;
        }
        Ok(Exchange {
            sent: typed.map(str::to_owned),
            output: reply.printed,
            ending: reply.ending,
            hang: reply.hang,
            ..Exchange::default()
        })
    }

    fn note(&mut self, milestone: Milestone) {
        self.running.iter_mut().for_each(|running| running.note(milestone));
    }

    fn stderr(&self) -> String {
        self.stderr.clone()
    }

    fn files(&mut self) -> Result<Vec<Output>, Fault> {
        let look = || Ok(Reply { files: self.running.as_mut().ok_or_else(never_built)?.files()?, ..Reply::default() });
        Ok(self.track.step(self.tape, Request::Files, look)?.files)
    }
}
