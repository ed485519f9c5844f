//! Gets past a program's opening questions, to the prompt that takes a move. Every prompt may be either: its words only
//! say which is tried first.

use std::rc::Rc;

use super::agenda::{Experiment, Stage, UNLIKELY};
use super::answers::{self, Outlook, SeenPrompt};
use super::{Lab, Reach, syntaxes};
use crate::drive::Fault;
use crate::drive::table::Table;
use crate::game::{Board, Shape};
use crate::record::{Dialect, Drawing, Exchange};
use crate::transcript::boards::Page;
use crate::transcript::{crash, prompts};

const MOST_QUESTIONS: usize = 8;
/// Of the drawings, those of words and of bars.
const COMMON_DRAWINGS: usize = 15;
/// What a prompt costs for each time that it has been reached already.
const PER_VISIT: usize = 2;

impl Lab<'_> {
    /// Goes to the prompt that `dialect`'s opening leads to, and puts what may be done there on the agenda.
    pub(super) fn look(&mut self, dialect: &Dialect, asked_before: Option<&str>) -> Result<(), Fault> {
        self.starts += 1;
        let is_first = asked_before.is_none();
        let table = if is_first { Table::open(self.program, dialect, &self.probe)? } else { self.guess(dialect)? };
        let (output, stderr, ended) = (table.last_output(), table.console.stderr(), table.has_ended());
        let (exchanges, shape) = (table.exchanges, table.shape);
        drop(table.console);
        self.count_overrun(exchanges.last().and_then(|exchange| exchange.ending));
        let drawings = self.drawings_that_show_the_start(&exchanges);
        let dialect = &Dialect { drawing: drawings.first().copied().unwrap_or(dialect.drawing), ..dialect.clone() };
        let shown = self.probe.reads_file() && !drawings.is_empty();
        if ended {
            if asked_before.is_some() && !dialect.guessed && crash::has_crashed(&stderr) {
                self.note_dead_end(1, || Exchange::dialogue(&exchanges, &stderr));
            }
            if shown && dialect.opening.is_empty() {
                self.note(Reach::NoPrompt, 0, dialect);
            }
            return Ok(());
        }
        self.note(if shown { Reach::Board } else { Reach::Prompt }, 0, dialect);
        let prompt = format!("{output}\n{stderr}");
        if asked_before.is_some_and(|before| is_refusal(&prompt, before, dialect)) {
            return Ok(());
        }
        // A tree on stderr, or a prompt that never comes out of its buffer, is seen only on a terminal.
        let is_muffled = !dialect.terminal
            && self.hints.terminal.is_none()
            && self.program.may_need_a_terminal()
            && (stderr.lines().count() > 20 || output.trim().is_empty() && exchanges.len() == 1);
        let is_astray = is_muffled || asked_before.is_some() && self.has_begun(&exchanges, shape);
        let visits = self.visits_to(&prompt, dialect, &exchanges);
        let printed = exchanges.iter().map(|exchange| exchange.output.ends()).collect();
        let extra = visits * PER_VISIT + if is_astray { UNLIKELY + 3 } else { 0 };
        self.plan_at(dialect, &prompt, Stage { printed, drawings, shape }, extra);
        Ok(())
    }

    /// How often other answers to the same question have led here, and how often this opening has come round to it. What
    /// lies beyond is not charged for again, so that a second answer to an early question is followed to its end.
    fn visits_to(&mut self, prompt: &str, dialect: &Dialect, exchanges: &[Exchange]) -> usize {
        let earlier = &dialect.opening[..dialect.opening.len().saturating_sub(1)];
        let place = format!("{}{}{earlier:?}{}", dialect.file, dialect.terminal, prompts::last_line(prompt));
        let by_other_answers = *self.visits.entry(place).and_modify(|visits| *visits += 1).or_default();
        let on_the_way =
            exchanges.iter().rev().skip(1).filter(|asked| prompts::end_alike(&asked.output.ends(), prompt));
        by_other_answers + 2 * on_the_way.count()
    }

    fn plan_at(&mut self, dialect: &Dialect, prompt: &str, stage: Stage, extra: usize) {
        let may_answer = self.hints.opening.is_none() && dialect.opening.len() < MOST_QUESTIONS;
        let seen = SeenPrompt { text: prompt, follows_a_board: self.ends_with_a_board(prompt, stage.shape) };
        let Outlook { guesses, moves } = answers::outlook(&seen, &dialect.opening, &self.probe.protocol, self.hints);
        let (stage, prompt) = (Rc::new(stage), Rc::<str>::from(prompt));
        let tiers = [0..syntaxes::COMMONEST, syntaxes::COMMONEST..syntaxes::WORTH_TRYING];
        for (ranks, cost) in tiers.into_iter().zip(moves).filter(|_| !stage.drawings.is_empty()) {
            let step = Experiment::TypeMoves { stage: stage.clone(), ranks };
            self.agenda.add(if may_answer { extra + cost } else { extra }, dialect.clone(), step);
        }
        for guess in guesses.into_iter().filter(|_| may_answer) {
            let dialect = Dialect { guessed: dialect.guessed || guess.may_weaken, ..dialect.clone() };
            self.agenda.add(
                extra + guess.cost,
                dialect,
                Experiment::Answer { prompt: prompt.clone(), answer: guess.answer },
            );
        }
    }

    /// Whether a game that starts from nothing has just drawn its board, with no number in it as a legend would have.
    fn ends_with_a_board(&self, prompt: &str, shape: Shape) -> bool {
        let lines: Vec<&str> = prompt.trim_end().lines().rev().skip(1).take(4 * shape.rows).collect();
        let drawn = lines.into_iter().rev().collect::<Vec<_>>().join("\n");
        let page = Page::of(&[Exchange { output: drawn.clone().into(), ..Exchange::default() }]);
        self.probe.chooses_sides()
            && !drawn.contains('9')
            && self.drawings.iter().take(COMMON_DRAWINGS).any(|drawing| !page.boards(drawing, shape).is_empty())
    }

    /// Whether the last answer put two marks on an empty board, and so was a move.
    fn has_begun(&self, exchanges: &[Exchange], shape: Shape) -> bool {
        let page = Page::of(&exchanges[exchanges.len().saturating_sub(1)..]);
        let has_two = |drawing: &Drawing| page.boards(drawing, shape).last().is_some_and(|board| board.marks() > 1);
        !self.probe.reads_file()
            && page.plausible(&self.drawings, shape).filter(|drawing| drawing.has_usual_marks()).any(has_two)
    }

    pub(super) fn answer(&mut self, dialect: &Dialect, prompt: &str, answer: &str) -> Result<(), Fault> {
        // A program that reads single keys would take the Enter for its next answer.
        let keyed = (dialect.terminal && !answer.is_empty()).then(|| format!("{answer}{{key}}"));
        for answer in keyed.into_iter().chain([answer.to_owned()]) {
            let next = Dialect { opening: [&dialect.opening[..], &[answer]].concat(), ..dialect.clone() };
            if self.responds(&next)? {
                return self.look(&next, Some(prompt));
            }
        }
        Ok(())
    }

    /// Whether a last answer typed without Enter is noticed.
    fn responds(&mut self, dialect: &Dialect) -> Result<bool, Fault> {
        if !dialect.opening.last().is_some_and(|answer| answer.ends_with("{key}")) {
            return Ok(true);
        }
        Ok(self.guess(dialect)?.last_output().trim().len() > 3)
    }

    /// With no file there is nothing to compare a board with yet, so any drawing may be the one.
    fn drawings_that_show_the_start(&self, exchanges: &[Exchange]) -> Vec<Drawing> {
        if !self.probe.reads_file() {
            return self.drawings.clone();
        }
        let (page, start) = (Page::of(exchanges), &self.probe.start.board);
        let shows = |board: &Board| board.extends(start) && board.marks() <= start.marks() + 1;
        let mut showing: Vec<(Drawing, Vec<Board>)> = page
            .readings(&self.drawings, start.shape())
            .filter(|(_, boards)| boards.iter().any(shows))
            .take(8)
            .collect();
        // The live board's drawing shows few boards, and a tree's shows many. Arrays of numbers look like empty boards.
        // A drawing that misses the start itself reads only some of the boards.
        showing.sort_by_key(|(_, boards)| {
            (boards.iter().filter(|board| board.extends(start)).count() > 3, !boards.contains(start))
        });
        showing.into_iter().map(|(drawing, _)| drawing).collect()
    }
}

/// The same question, with at most a complaint added. Two players may be asked their names in the same words.
fn is_refusal(prompt: &str, asked_before: &str, dialect: &Dialect) -> bool {
    let is_a_name = dialect.opening.last().is_some_and(|answer| answer == "Student");
    let new_lines: Vec<&str> = prompt.lines().filter(|new| !asked_before.contains(new.trim())).collect();
    let asks_anew = matches!(new_lines[..], [new] if new.trim_end().ends_with(['?', ':']));
    prompts::last_line(prompt) == prompts::last_line(asked_before)
        && new_lines.len() < 2
        && !asks_anew
        && !(is_a_name && prompts::asks_for_a_name(prompt))
}
