//! Learns a program's dialect by experiment, in a fresh process for each guess.

mod moves;
mod questions;
mod refine;
mod syntaxes;

use std::time::Duration;

use super::{Fault, Plan, Program, Protocol, Sides, first_words};
use crate::game::board_file::FileForm;
use crate::game::{Position, Square};
use crate::record::{Dialect, Drawing, Ending, Limit, Recording, Syntax};
use crate::transcript::boards;

const MOST_STARTS: usize = 260;
/// Each start that runs into a limit on time or memory costs that whole limit. A wrong form of file may cause one.
const MOST_OVERRUNS: usize = FileForm::ALL.len();
/// What a game that reaches its end counts for, in moves.
const WHOLE_GAME: usize = 100;
/// Running out of time only ever sends a submission to a person.
const MOST_TIME: Duration = Duration::from_secs(240);

/// What is given, and so need not be learnt.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub file: Option<FileForm>,
    pub terminal: Option<bool>,
    pub opening: Option<Vec<String>>,
    pub syntax: Option<Syntax>,
    /// Whether to choose alpha-beta where the program offers it.
    pub wants_pruning: bool,
    /// Whether it is known never to find a move, so that one overrun says all there is to say.
    pub is_known_to_hang: bool,
}

/// How far the experiments got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It ended at once, every time, without showing the board.
    Nothing,
    /// It runs, and its board could not be read.
    Prompt,
    /// Its board can be read, and it always ends without asking for a move.
    NoPrompt,
    /// Its board can be read, and it took no move.
    Board,
    Moves,
}

impl Reach {
    pub fn shows_board(self) -> bool {
        self >= Self::NoPrompt
    }
}

pub struct Learnt {
    pub dialect: Dialect,
    pub reach: Reach,
    /// How the program began under that dialect.
    pub sample: Recording,
    /// The limit that it passed so often that the experiments were given up.
    pub overran: Option<Limit>,
    /// Whether a `tictac.yaml` said how to answer it or to type a move.
    pub was_told: bool,
}

pub fn learn(program: &dyn Program, protocol: &Protocol, hints: &Hints) -> Result<Learnt, Fault> {
    let from_file = protocol.reads_file();
    let mut lab = Lab {
        program,
        hints,
        probe: probe(protocol, false),
        drawings: if program.is_observed() { vec![Dialect::default().drawing] } else { boards::drawings() },
        starts: 0,
        overruns: Vec::new(),
        began: program.clock(),
        best: Progress { reach: Reach::Nothing, moves: 0, dialect: Dialect::default() },
    };
    lab.best.dialect = lab.blank_dialect(hints.file.unwrap_or(FileForm::Bare), false);
    lab.search()?;
    // A program that ignores PLAYER, or that chose the very square we wanted, may yet be learnt from the other side.
    if lab.best.reach == Reach::Board && from_file {
        (lab.probe, lab.starts) = (probe(protocol, true), 0);
        lab.search()?;
    }
    let (reach, mut dialect) = (lab.best.reach, lab.best.dialect.clone());
    if reach == Reach::Moves && hints.opening.is_none() && !dialect.opening.is_empty() {
        lab.choose_strongest(&mut dialect)?;
    }
    if reach == Reach::Moves && dialect.terminal && hints.syntax.is_none() {
        lab.prefer_keypress(&mut dialect)?;
    }
    if reach == Reach::Moves && from_file && hints.file.is_none() {
        dialect.file = lab.form_that_is_fully_read(&dialect)?;
    }
    if reach == Reach::Moves && protocol.sides == Sides::Chosen && hints.opening.is_none() {
        lab.find_other_opening(&mut dialect)?;
    }
    let sample = first_words(program, &dialect, &lab.probe)?;
    let overran = lab.overran();
    Ok(Learnt { dialect, reach, sample, overran, was_told: hints.syntax.is_some() || hints.opening.is_some() })
}

/// A game in which every move is forced, on squares that tell base, transposition and flips apart.
fn probe(protocol: &Protocol, second: bool) -> Plan {
    let (start, squares): (_, &[[usize; 2]]) = match (protocol.reads_file(), second) {
        (true, false) => ("XO-/-O-/--X X", &[[2, 0], [1, 2], [1, 0], [0, 2]]),
        (true, true) => ("X--/XO-/--- O", &[[0, 2], [2, 1], [1, 2], [2, 2]]),
        (false, _) => ("---/---/--- O", &[[1, 2], [2, 0], [0, 1], [2, 1], [1, 0], [0, 0], [2, 2], [0, 2]]),
    };
    let squares: Vec<Square> = squares.iter().map(|&square| square.into()).collect();
    let mut plan = match protocol.partner.probes().map(|games| if second { &games.second } else { &games.first }) {
        Some(game) => Plan::scripted(protocol, game.start.clone(), &game.squares),
        None => Plan::scripted(protocol, start.parse().unwrap_or_else(|_| Position::start(3)), &squares),
    };
    plan.start.mover = protocol.fixed_mark().unwrap_or(plan.start.mover);
    Plan { types_last_square: protocol.sides != Sides::Chosen, ..plan }
}

struct Lab<'a> {
    program: &'a dyn Program,
    hints: &'a Hints,
    probe: Plan,
    drawings: Vec<Drawing>,
    starts: usize,
    overruns: Vec<Limit>,
    began: Duration,
    best: Progress,
}

/// The furthest reach so far, how many moves it took, and under what dialect.
struct Progress {
    reach: Reach,
    moves: usize,
    dialect: Dialect,
}

impl Lab<'_> {
    fn blank_dialect(&self, file: FileForm, terminal: bool) -> Dialect {
        Dialect { file, terminal, opening: self.hints.opening.clone().unwrap_or_default(), ..Dialect::default() }
    }

    fn is_done(&self) -> bool {
        let is_spent =
            self.starts > MOST_STARTS || self.overran().is_some() || self.program.clock() - self.began > MOST_TIME;
        self.best.moves >= WHOLE_GAME || is_spent
    }

    fn overran(&self) -> Option<Limit> {
        self.overruns.get(if self.hints.is_known_to_hang { 0 } else { MOST_OVERRUNS }).copied()
    }

    fn count_overrun(&mut self, ending: Option<Ending>) {
        if let Some(Ending::Exceeded(limit @ (Limit::Cpu | Limit::Wall | Limit::Memory))) = ending {
            self.overruns.push(limit);
        }
    }

    fn note(&mut self, reach: Reach, moves: usize, dialect: &Dialect) {
        if (reach, moves) > (self.best.reach, self.best.moves) {
            self.best = Progress { reach, moves, dialect: dialect.clone() };
        }
    }

    /// Pipes are faster, so a terminal is for programs that need one. Guessing blind comes last, as it costs most.
    fn search(&mut self) -> Result<(), Fault> {
        let forms = match self.hints.file {
            None if self.probe.reads_file() => FileForm::ALL.to_vec(),
            given => vec![given.unwrap_or(FileForm::Bare)],
        };
        let terminals = match self.hints.terminal {
            None if !self.program.may_need_a_terminal() => vec![false],
            None => vec![false, true],
            Some(given) => vec![given],
        };
        // Blind guesses at opening questions are slow, and whoever wrote down the move would have given those too.
        for blind in [0, 2].into_iter().take(if self.hints.syntax.is_some() { 1 } else { 2 }) {
            for &terminal in &terminals {
                // A program that takes moves and then goes wrong is no reason to guess further.
                if self.best.reach == Reach::Moves && (blind > 0 || self.best.moves > 1) {
                    break;
                }
                for &form in &forms {
                    self.explore(&self.blank_dialect(form, terminal), "", blind)?;
                }
            }
        }
        Ok(())
    }
}
