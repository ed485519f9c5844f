//! Learns a program's dialect by experiment, in a fresh process for each guess.

use std::time::{Duration, Instant};

use super::opening::Table;
use super::sighting::Sighting;
use super::{Fault, Plan, Program, first_words, play, syntaxes};
use crate::game::board_file::FileForm;
use crate::game::{Board, Mark, Position, Square};
use crate::record::{Close, Dialect, Drawing, Exchange, Recording, Syntax, Turn};
use crate::suite::Assignment;
use crate::transcript::boards::{self, Page};
use crate::transcript::prompts::{self, Question};

const MOST_STARTS: usize = 260;
/// Of the dialects that could explain one attempt.
const MOST_TRIALS: usize = 12;
const MOST_QUESTIONS: usize = 6;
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
}

pub fn learn(program: &dyn Program, assignment: Assignment, from_file: bool, hints: &Hints) -> Result<Learnt, Fault> {
    let mut lab = Lab {
        program,
        hints,
        probe: probe(assignment, from_file, false),
        drawings: if program.is_observed() { vec![Dialect::default().drawing] } else { boards::drawings() },
        starts: 0,
        began: Instant::now(),
        best: (Reach::Nothing, 0, Dialect::default()),
    };
    lab.best.2 = lab.blank_dialect(hints.file.unwrap_or(FileForm::Bare), false);
    lab.search()?;
    // A program that ignores PLAYER, or that chose the very square we wanted, may yet be learnt from the other side.
    if lab.best.0 == Reach::Board && from_file {
        (lab.probe, lab.starts) = (probe(assignment, from_file, true), 0);
        lab.search()?;
    }
    let (reach, _, mut dialect) = lab.best.clone();
    if reach == Reach::Moves && dialect.terminal && hints.syntax.is_none() {
        lab.prefer_keypress(&mut dialect)?;
    }
    if reach == Reach::Moves && from_file && hints.file.is_none() {
        dialect.file = lab.form_that_is_fully_read(&dialect)?;
    }
    if reach == Reach::Moves && assignment == Assignment::Classic && hints.opening.is_none() {
        lab.find_other_opening(&mut dialect)?;
    }
    let sample = first_words(program, &dialect, &lab.probe)?;
    Ok(Learnt { dialect, reach, sample })
}

/// A game in which every move is forced, on squares that tell base, transposition and flips apart.
fn probe(assignment: Assignment, from_file: bool, second: bool) -> Plan {
    let (start, squares): (_, &[[usize; 2]]) = match (from_file, second) {
        (true, false) => ("XO-/-O-/--X X", &[[2, 0], [1, 2], [1, 0], [0, 2]]),
        (true, true) => ("X--/XO-/--- O", &[[0, 2], [2, 1], [1, 2], [2, 2]]),
        (false, _) => ("---/---/--- O", &[[1, 2], [2, 0], [0, 1], [2, 1], [1, 0], [0, 0], [2, 2], [0, 2]]),
    };
    let squares: Vec<Square> = squares.iter().map(|&square| square.into()).collect();
    Plan::scripted(assignment, start.parse().unwrap_or_else(|_| Position::start(3)), from_file, &squares)
}

struct Lab<'a> {
    program: &'a dyn Program,
    hints: &'a Hints,
    probe: Plan,
    drawings: Vec<Drawing>,
    starts: usize,
    began: Instant,
    /// The furthest reach so far, how many moves it took, and under what dialect.
    best: (Reach, usize, Dialect),
}

impl Lab<'_> {
    fn blank_dialect(&self, file: FileForm, terminal: bool) -> Dialect {
        Dialect { file, terminal, opening: self.hints.opening.clone().unwrap_or_default(), ..Dialect::default() }
    }

    fn is_done(&self) -> bool {
        self.best.1 >= WHOLE_GAME || self.starts > MOST_STARTS || self.began.elapsed() > MOST_TIME
    }

    fn note(&mut self, reach: Reach, moves: usize, dialect: &Dialect) {
        if (reach, moves) > (self.best.0, self.best.1) {
            self.best = (reach, moves, dialect.clone());
        }
    }

    /// Pipes are faster, so a terminal is for programs that need one. Guessing blind comes last, as it costs most.
    fn search(&mut self) -> Result<(), Fault> {
        let forms = match self.hints.file {
            None if self.probe.from_file => FileForm::ALL.to_vec(),
            given => vec![given.unwrap_or(FileForm::Bare)],
        };
        let terminals = match self.hints.terminal {
            None if self.program.is_observed() => vec![false],
            None => vec![false, true],
            Some(given) => vec![given],
        };
        for blind in [0, 2] {
            for &terminal in &terminals {
                // A program that takes moves and then goes wrong is no reason to guess further.
                if self.best.0 == Reach::Moves && (blind > 0 || self.best.1 > 1) {
                    break;
                }
                for &form in &forms {
                    self.explore(&self.blank_dialect(form, terminal), "", blind)?;
                }
            }
        }
        Ok(())
    }

    /// Tries the prompt that `dialect`'s opening leads to, both as a question and as a request for a move.
    fn explore(&mut self, dialect: &Dialect, asked_before: &str, blind: usize) -> Result<(), Fault> {
        if self.is_done() {
            return Ok(());
        }
        self.starts += 1;
        let table = Table::open(self.program, dialect, &self.probe)?;
        let (output, stderr, ended) = (table.last_output(), table.console.stderr(), table.has_ended());
        let (exchanges, size) = (table.exchanges, table.size);
        drop(table.console);
        let showing = self.drawings_that_show_the_start(&exchanges);
        let dialect = &Dialect { drawing: showing.first().copied().unwrap_or(dialect.drawing), ..dialect.clone() };
        let shown = self.probe.from_file && !showing.is_empty();
        // A tree on stderr, or a prompt that never comes out of its buffer, is seen only on a terminal.
        let muffled = !dialect.terminal && self.hints.terminal.is_none() && !self.program.is_observed();
        if ended {
            if shown && dialect.opening.is_empty() {
                self.note(Reach::NoPrompt, 0, dialect);
            }
            return Ok(());
        }
        self.note(if shown { Reach::Board } else { Reach::Prompt }, 0, dialect);
        if muffled && (stderr.lines().count() > 20 || output.trim().is_empty() && exchanges.len() == 1) && blind == 0 {
            return Ok(());
        }
        let prompt = format!("{output}\n{stderr}");
        let line = prompts::last_line(&prompt);
        let question = prompts::question(&prompt, self.hints.wants_pruning);
        // The same question with at most a complaint added means that the answer was refused.
        let is_repeated = line == prompts::last_line(asked_before)
            && prompt.lines().filter(|new| !asked_before.contains(new.trim())).count() < 2;
        if is_repeated && question.is_some() && !line.contains("name") {
            return Ok(());
        }
        let may_answer = self.hints.opening.is_none() && dialect.opening.len() < MOST_QUESTIONS;
        if let Some(question) = question.as_ref().filter(|_| may_answer) {
            self.answer(dialect, question, &prompt, blind)?;
        }
        let is_likely = question.is_none() || !may_answer;
        let is_first_visit = blind == 0 || dialect.guessed || !is_likely || output.trim().is_empty();
        if (is_likely || blind > 0) && is_first_visit && !showing.is_empty() {
            let everything: String = exchanges.iter().map(|exchange| exchange.output.ends()).collect();
            self.find_syntax(dialect, &showing, &everything, size)?;
        }
        if blind > 0 && may_answer && !is_repeated {
            self.answer(dialect, &prompts::blind_guesses(), &prompt, blind - 1)?;
        }
        Ok(())
    }

    fn answer(&mut self, dialect: &Dialect, question: &Question, prompt: &str, blind: usize) -> Result<(), Fault> {
        for (rank, answer) in question.answers.iter().enumerate() {
            let guessed = dialect.guessed || question.may_weaken || rank > 0 && !question.picks_starter;
            // A program that reads single keys would take the Enter for its next answer.
            let keyed = (dialect.terminal && !answer.is_empty()).then(|| format!("{answer}{{key}}"));
            for answer in keyed.into_iter().chain([answer.clone()]) {
                let opening = [&dialect.opening[..], &[answer]].concat();
                let next = Dialect { opening, guessed, ..dialect.clone() };
                if !self.is_done() && self.responds(&next)? {
                    self.explore(&next, prompt, blind)?;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether a last answer typed without Enter is noticed.
    fn responds(&mut self, dialect: &Dialect) -> Result<bool, Fault> {
        if !dialect.opening.last().is_some_and(|answer| answer.ends_with("{key}")) {
            return Ok(true);
        }
        Ok(Table::open(self.program, dialect, &self.probe)?.last_output().trim().len() > 3)
    }

    /// With no file there is nothing to compare a board with yet, so any drawing may be the one.
    fn drawings_that_show_the_start(&self, exchanges: &[Exchange]) -> Vec<Drawing> {
        if !self.probe.from_file {
            return self.drawings.clone();
        }
        let (page, start) = (Page::of(exchanges), &self.probe.start.board);
        let shows = |board: &Board| board.extends(start) && board.marks() <= start.marks() + 1;
        let mut showing: Vec<(Drawing, Vec<Board>)> = page
            .plausible(&self.drawings, start.size())
            .map(|drawing| (*drawing, page.boards(drawing, start.size())))
            .filter(|(_, boards)| boards.iter().any(shows))
            .take(8)
            .collect();
        // The live board's drawing shows few boards, and a tree's shows many.
        showing.sort_by_key(|(_, boards)| boards.len() > 3);
        showing.into_iter().map(|(drawing, _)| drawing).collect()
    }

    fn find_syntax(&mut self, dialect: &Dialect, drawings: &[Drawing], prompt: &str, size: usize) -> Result<(), Fault> {
        let candidates = self.hints.syntax.clone().map_or_else(|| syntaxes::ranked(prompt), |given| vec![given]);
        let (mut typed_before, mut fruitless, mut verified) = (Vec::new(), Vec::new(), Vec::new());
        for guess in candidates.iter().take(syntaxes::WORTH_TRYING) {
            if self.is_done() || guess.is_keypress() && !dialect.terminal && self.hints.syntax.is_none() {
                continue;
            }
            self.starts += 1;
            let mut table = Table::open(self.program, dialect, &self.probe)?;
            let before = Page::of(&table.exchanges);
            let Some(target) = self.target(&before, drawings, size) else { continue };
            let typed = guess.answers(target, size);
            if typed_before.contains(&typed) {
                continue;
            }
            let seen = table.type_answers(&typed)?;
            let after = Page::of(&table.exchanges[seen.exchanges]);
            drop(table);
            // Most wrong guesses get the same complaint.
            if fruitless.contains(&after) {
                typed_before.push(typed);
                continue;
            }
            let mut readings: Vec<(_, Vec<Board>)> = Vec::new();
            let mut trials = Vec::new();
            for drawing in after.plausible(drawings, size) {
                // Of the drawings that split a line alike and read the same boards, the commonest is the likeliest.
                let boards = after.boards(drawing, size);
                if readings.iter().any(|(split, known)| *split == drawing.split && *known == boards) {
                    continue;
                }
                for square in self.landings(before.boards(drawing, size).pop(), &boards, size) {
                    let fitting = candidates.iter().filter(|syntax| syntax.answers(square, size) == typed);
                    trials.extend(fitting.map(|syntax| Dialect {
                        drawing: *drawing,
                        syntax: syntax.clone(),
                        ..dialect.clone()
                    }));
                }
                readings.push((drawing.split, boards));
                if trials.len() >= MOST_TRIALS {
                    break;
                }
            }
            fruitless.extend(
                readings.iter().flat_map(|(_, boards)| boards).all(|board| board.marks() == 0).then_some(after),
            );
            for trial in trials {
                if !self.is_done() && !verified.contains(&trial) {
                    self.verify(&trial)?;
                    verified.push(trial);
                }
            }
            typed_before.push(typed);
        }
        Ok(())
    }

    /// The first scripted square that the program has not been seen to take.
    fn target(&self, before: &Page, drawings: &[Drawing], size: usize) -> Option<Square> {
        let marks = self.probe.start.board.marks() + 1;
        let last = |drawing: &Drawing| before.boards(drawing, size).pop().filter(|board| board.marks() == marks);
        let shown = before.plausible(drawings, size).take(60).find_map(last);
        let mut squares = self.probe.script.iter().filter_map(|(entry, _)| entry.square(size));
        squares.find(|&square| shown.as_ref().is_none_or(|board| board.is_free(square)))
    }

    /// The squares on which the human's mark may just have appeared.
    fn landings(&self, before: Option<Board>, after: &[Board], size: usize) -> Vec<Square> {
        let from_file = self.probe.from_file;
        let known = if from_file {
            self.probe.start.board.clone()
        } else {
            before.filter(|board| board.marks() < 2).unwrap_or_else(|| Board::empty(size))
        };
        let boards: Vec<Board> = after.iter().filter(|board| board.marks() > 0 && **board != known).cloned().collect();
        let is_one_round = |board: &Board| Mark::BOTH.iter().all(|&mark| board.count(mark) <= known.count(mark) + 1);
        if !from_file && !boards.iter().all(is_one_round) {
            return Vec::new();
        }
        let Some(floor) = (Sighting { boards, ending: None, exchanges: 0..0 }).floor(&known) else { return Vec::new() };
        let may_be_human = |&square: &Square| !from_file || floor.at(square) == Some(self.probe.start.mover.other());
        floor.changes(&known).into_iter().filter(may_be_human).collect()
    }

    /// One landing may be luck. A dialect is kept when games under it make sense, and preferred when they end well.
    fn verify(&mut self, dialect: &Dialect) -> Result<(), Fault> {
        let (is_blind, mut plans) = (!self.probe.from_file && !self.program.is_observed(), vec![self.probe.clone()]);
        // With no known board to test the drawing on, a second game visits the other squares.
        plans.extend(
            is_blind.then(|| Plan { script: self.probe.script.iter().rev().cloned().collect(), ..self.probe.clone() }),
        );
        // Until a game has shown otherwise, the last board of a reply may be a node of the tree.
        let mut dialect = Dialect { shows_move: self.probe.assignment != Assignment::Minimax, ..dialect.clone() };
        let mut worth = usize::MAX;
        for plan in plans {
            self.starts += 1;
            let recording = play(self.program, &dialect, &plan)?;
            let confirmed: Vec<&Turn> = recording
                .turns
                .iter()
                .filter(|turn| turn.played.is_some() && turn.position.board.blanks().count() > 1)
                .collect();
            dialect.shows_move |= confirmed.len() > 1 && confirmed.iter().all(|turn| turn.shown == turn.played);
            let landed =
                recording.turns.iter().filter(|turn| turn.position.board.marks() > plan.start.board.marks()).count();
            let has_answered = recording.turns.iter().any(|turn| turn.played.is_some());
            let humans = recording.moves.len() - recording.turns.iter().filter(|turn| turn.played.is_some()).count();
            worth = worth.min(match recording.close {
                Close::Done if humans > 1 || humans == 1 && !is_blind => WHOLE_GAME,
                Close::Unreadable(_) => return Ok(()),
                _ if is_blind && (landed < 2 || !has_answered || dialect.guessed) || landed == 0 => return Ok(()),
                _ => landed,
            });
        }
        self.note(Reach::Moves, worth, &dialect);
        Ok(())
    }

    /// A program that reads single keys may just ignore Enter, and would take a two-digit answer for two moves.
    fn prefer_keypress(&self, dialect: &mut Dialect) -> Result<(), Fault> {
        let is_one_key = dialect.syntax.answers(Square::new(2, 2), 3).concat().len() == 2;
        if let (true, Ok(syntax)) = (is_one_key, Syntax::try_from(String::from(dialect.syntax.clone()) + "{key}")) {
            let keyed = Dialect { syntax, ..dialect.clone() };
            let recording = play(self.program, &keyed, &self.probe)?;
            if recording.close == Close::Done && recording.turns.len() > 1 {
                *dialect = keyed;
            }
        }
        Ok(())
    }

    /// A reader may find the rows in any form and fall back on 3 and X, so the form is settled on a 4x4 board for O.
    fn form_that_is_fully_read(&mut self, dialect: &Dialect) -> Result<FileForm, Fault> {
        let start: Position = "XOXO/XOOX/-X--/O-X- O".parse().unwrap_or_else(|_| Position::start(4));
        let plan = Plan::scripted(self.probe.assignment, start, true, &[Square::new(3, 1), Square::new(2, 0)]);
        for file in [dialect.file].into_iter().chain(FileForm::ALL.into_iter().filter(|&form| form != dialect.file)) {
            let recording = play(self.program, &Dialect { file, ..dialect.clone() }, &plan)?;
            if recording.turns.first().is_some_and(|turn| turn.played.is_some()) {
                return Ok(file);
            }
        }
        Ok(dialect.file)
    }

    /// Looks for answers that make the other side start, and keeps those under which the human starts as the usual.
    fn find_other_opening(&mut self, dialect: &mut Dialect) -> Result<(), Fault> {
        let program_starts = |recording: &Recording| recording.turns.first().is_some_and(|turn| turn.after.is_empty());
        let usual = first_words(self.program, dialect, &self.probe)?;
        for (index, answer) in dialect.opening.clone().iter().enumerate().rev() {
            let question = usual.exchanges.get(index).and_then(|asked| prompts::question(&asked.output.ends(), false));
            let others =
                question.filter(|question| question.picks_starter).map(|question| question.answers).unwrap_or_default();
            let key = if answer.ends_with("{key}") { "{key}" } else { "" };
            for other in others.iter().map(|other| format!("{other}{key}")).filter(|other| other != answer).take(3) {
                let mut trial = dialect.clone();
                trial.opening[index] = other;
                let recording = play(self.program, &trial, &self.probe)?;
                if program_starts(&recording) != program_starts(&usual)
                    && recording.close == Close::Done
                    && recording.turns.len() > 1
                {
                    if program_starts(&usual) {
                        std::mem::swap(&mut dialect.opening, &mut trial.opening);
                    }
                    dialect.other_opening = Some(trial.opening);
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
