//! Learns a program's dialect by experiment, in a fresh process for each guess.

mod agenda;
mod answers;
mod moves;
mod questions;
mod refine;
mod rivals;
mod shown;
mod syntaxes;

use std::collections::BTreeMap;
use std::time::Duration;

use super::table::Table;
use super::{Fault, Patience, Plan, Program, Protocol, Sides, Start, first_words};
use crate::game::board_file::FileForm;
use crate::game::{Position, Square};
use crate::record::{Cue, Dialect, Drawing, Ending, Glyph, Limit, NodeLine, Recording, Syntax};
use crate::transcript::{boards, crash};
use agenda::{Agenda, AgendaItem, Experiment, UNLIKELY};
pub use rivals::rivals;

const MOST_STARTS: usize = 400;
/// Each start that runs into a limit on time or memory costs that whole limit. A wrong form of file may cause one.
const MOST_OVERRUNS: usize = FileForm::ALL.len();
/// The search for a better dialect than one that takes moves must leave time for the cases.
const MOST_NEEDLESS_HANGS: usize = 3;
/// Of the squares at which a first move is aimed.
const MOST_TARGETS: usize = 3;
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
    pub between: Vec<Cue>,
    pub marks: Option<[Glyph; 2]>,
    pub victory: Option<String>,
    pub node_line: Option<NodeLine>,
    /// Each prompt of a game that a person played, with their answer. These are tried before anything else.
    pub lesson: Vec<Cue>,
    /// Questions whose answers are known to lead to a game, wherever in the opening they come again.
    pub familiar: Vec<Cue>,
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

#[derive(Clone)]
pub struct Learnt {
    pub dialect: Dialect,
    pub reach: Reach,
    /// How the program began under that dialect.
    pub sample: Recording,
    /// The conversation of the attempt that got furthest, up to the answer that led nowhere.
    pub lost_at: Option<String>,
    /// The limit that it passed so often that the experiments were given up.
    pub overran: Option<Limit>,
    /// Whether a `tictac.yaml` said how to answer it or to type a move.
    pub was_told: bool,
    /// Whether it offers no choice of game, and takes both players' moves.
    pub is_for_two: bool,
}

pub fn learn(program: &dyn Program, protocol: &Protocol, hints: &Hints) -> Result<Learnt, Fault> {
    let mut lab = Lab::new(program, protocol, hints);
    lab.search(lab.beginnings())?;
    // A program that ignores PLAYER, or that chose the very square we wanted, may yet be learnt from the other side.
    if lab.best.reach == Reach::Board && protocol.reads_file() {
        (lab.probe, lab.starts) = (probe(protocol, true), 0);
        lab.search(lab.beginnings())?;
    }
    // Its numbering may be turned so that every guess at that square has hit a taken one.
    for _ in 1..lab.probe.script.len().min(MOST_TARGETS) {
        if lab.best.reach == Reach::Board && protocol.reads_file() {
            lab.probe.script.rotate_left(1);
            lab.starts = 0;
            lab.search(vec![lab.best.dialect.clone()])?;
        }
    }
    let (reach, mut dialect) = (lab.best.reach, Dialect { victory: hints.victory.clone(), ..lab.best.dialect.clone() });
    if reach == Reach::Moves {
        lab.refine(&mut dialect)?;
    }
    let (sample, overran) = (first_words(program, &dialect, &lab.probe)?, lab.overran());
    let (lost_at, was_told) =
        (lab.furthest.map(|lost| lost.dialogue), hints.syntax.is_some() || hints.opening.is_some());
    let is_for_two = lab.is_for_two && reach < Reach::Moves;
    Ok(Learnt { dialect, reach, sample, lost_at, overran, was_told, is_for_two })
}

/// How the games by which a dialect is learnt begin.
pub fn probe_start(protocol: &Protocol, file: FileForm, terminal: bool) -> Start {
    let file = protocol.reads_file().then_some(file);
    Start {
        position: probe(protocol, false).start,
        file,
        terminal,
        case: None,
        patience: Patience::Usual,
        is_familiar: false,
    }
}

/// Whether a program is still at work after a moment, as a batch job is and a game seldom is.
pub fn keeps_busy(program: &dyn Program, protocol: &Protocol) -> Result<bool, Fault> {
    let start = Start { patience: Patience::Glance, ..probe_start(protocol, FileForm::Bare, false) };
    Ok(matches!(program.start(&start)?.exchange(None)?.ending, Some(Ending::Exceeded(_))))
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
    /// How many guesses have made it hang, since it was first seen to take moves.
    needless_hangs: usize,
    began: Duration,
    best: Progress,
    agenda: Agenda,
    /// How often each prompt has been reached from each question.
    visits: BTreeMap<String, usize>,
    /// The syntaxes under which a mark has been seen to land, whether or not a game followed.
    landed: Vec<Syntax>,
    furthest: Option<DeadEnd>,
    /// Whether it has crashed for want of a terminal, and may be given one.
    misses_a_terminal: bool,
    is_for_two: bool,
}

/// An attempt at a move that led nowhere.
struct DeadEnd {
    /// Larger for one that tells a person more.
    rank: usize,
    dialogue: String,
}

/// The furthest reach so far, how many moves it took, and under what dialect.
struct Progress {
    reach: Reach,
    moves: usize,
    dialect: Dialect,
    /// Of the task that got so far.
    cost: usize,
}

impl<'a> Lab<'a> {
    fn new(program: &'a dyn Program, protocol: &Protocol, hints: &'a Hints) -> Self {
        let drawings = match hints.marks {
            _ if program.is_observed() => vec![Dialect::default().drawing],
            Some(marks) => boards::drawings_with(&[marks]),
            None => boards::drawings(),
        };
        let dialect = Dialect {
            file: hints.file.unwrap_or(FileForm::Bare),
            opening: hints.opening.clone().unwrap_or_default(),
            between: hints.between.clone(),
            ..Dialect::default()
        };
        Self {
            program,
            hints,
            probe: probe(protocol, false),
            drawings,
            starts: 0,
            overruns: Vec::new(),
            needless_hangs: 0,
            began: program.clock(),
            best: Progress { reach: Reach::Nothing, moves: 0, dialect, cost: 0 },
            agenda: Agenda::default(),
            visits: BTreeMap::new(),
            landed: Vec::new(),
            furthest: None,
            misses_a_terminal: false,
            is_for_two: false,
        }
    }

    /// Starts the program and gives it a dialect's opening, which may be wrong.
    fn guess<'t>(&self, dialect: &'t Dialect) -> Result<Table<'t>, Fault>
    where
        'a: 't,
    {
        Table::open(self.program, dialect, &Plan { patience: Patience::ForAGuess, ..self.probe.clone() })
    }

    fn is_done(&self) -> bool {
        let is_spent =
            self.starts > MOST_STARTS || self.overran().is_some() || self.program.clock() - self.began > MOST_TIME;
        self.best.moves >= WHOLE_GAME || is_spent || self.needless_hangs > MOST_NEEDLESS_HANGS
    }

    fn overran(&self) -> Option<Limit> {
        self.overruns.get(if self.hints.is_known_to_hang { 0 } else { MOST_OVERRUNS }).copied()
    }

    fn count_overrun(&mut self, ending: Option<Ending>) {
        if let Some(Ending::Exceeded(limit @ (Limit::Cpu | Limit::Wall | Limit::Memory | Limit::Budget))) = ending {
            self.overruns.push(limit);
        }
    }

    fn hear_of_a_terminal(&mut self, stderr: &str) {
        self.misses_a_terminal |=
            self.hints.terminal.is_none() && self.program.may_need_a_terminal() && crash::wants_a_terminal(stderr);
    }

    fn note(&mut self, reach: Reach, moves: usize, dialect: &Dialect) {
        if (reach, moves) > (self.best.reach, self.best.moves) {
            self.best = Progress { reach, moves, dialect: dialect.clone(), cost: self.agenda.cost };
        }
    }

    /// Each form of file, on pipes and on a terminal. Pipes are faster, so a terminal is for programs that need one.
    fn beginnings(&self) -> Vec<Dialect> {
        let forms = match self.hints.file {
            None if self.probe.reads_file() => FileForm::ALL.to_vec(),
            given => vec![given.unwrap_or(FileForm::Bare)],
        };
        let terminals = match self.hints.terminal {
            None if !self.program.may_need_a_terminal() => vec![false],
            None => vec![false, true],
            Some(given) => vec![given],
        };
        let (opening, between) = (self.hints.opening.clone().unwrap_or_default(), self.hints.between.clone());
        let given = Dialect { opening, between, ..Dialect::default() };
        let given = &given;
        let on = |terminal| forms.iter().map(move |&file| Dialect { file, terminal, ..given.clone() });
        terminals.into_iter().flat_map(on).collect()
    }

    /// Does the likeliest experiment that is left, until a whole game has been played.
    fn search(&mut self, beginnings: Vec<Dialect>) -> Result<(), Fault> {
        (self.agenda, self.visits) = (Agenda::default(), BTreeMap::new());
        for dialect in beginnings {
            self.agenda.add(0, dialect, Experiment::Look);
        }
        while let Some(AgendaItem { dialect, step, .. }) = self.agenda.next().filter(|_| !self.is_done()) {
            // A program that takes moves and then goes wrong is no reason to guess further.
            let is_needless = self.agenda.cost >= self.best.cost + UNLIKELY
                || dialect.terminal != self.best.dialect.terminal && self.best.moves > 1;
            match step {
                _ if self.misses_a_terminal && !dialect.terminal => {}
                _ if self.best.reach == Reach::Moves && is_needless => {}
                Experiment::Look => self.look(&dialect, None)?,
                Experiment::Answer { prompt, answer } => self.answer(&dialect, &prompt, &answer)?,
                Experiment::TypeMoves { stage, ranks } => self.find_syntax(&dialect, &stage, ranks)?,
                Experiment::Verify => self.verify(&dialect)?,
            }
        }
        Ok(())
    }
}
