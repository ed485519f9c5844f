//! Gets past a program's opening questions, to the prompt that takes a move.

use super::{Lab, Reach};
use crate::drive::Fault;
use crate::drive::table::Table;
use crate::game::Board;
use crate::record::{Dialect, Drawing, Exchange};
use crate::transcript::boards::Page;
use crate::transcript::prompts::{self, Question};

const MOST_QUESTIONS: usize = 6;

impl Lab<'_> {
    /// Tries the prompt that `dialect`'s opening leads to, both as a question and as a request for a move.
    pub(super) fn explore(&mut self, dialect: &Dialect, asked_before: &str, blind: usize) -> Result<(), Fault> {
        if self.is_done() {
            return Ok(());
        }
        self.starts += 1;
        let table = Table::open(self.program, dialect, &self.probe)?;
        let (output, stderr, ended) = (table.last_output(), table.console.stderr(), table.has_ended());
        let (exchanges, shape) = (table.exchanges, table.shape);
        drop(table.console);
        self.count_overrun(exchanges.last().and_then(|exchange| exchange.ending));
        let showing = self.drawings_that_show_the_start(&exchanges);
        let dialect = &Dialect { drawing: showing.first().copied().unwrap_or(dialect.drawing), ..dialect.clone() };
        let shown = self.probe.reads_file() && !showing.is_empty();
        // A tree on stderr, or a prompt that never comes out of its buffer, is seen only on a terminal.
        let muffled = !dialect.terminal && self.hints.terminal.is_none() && self.program.may_need_a_terminal();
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
        // Asking for the player's symbol before each move reads like an opening question.
        let asks_before_moves = self.probe.protocol.asks_before_moves;
        let is_likely = question.is_none()
            || !may_answer
            || asks_before_moves && (prompts::offers_x(&prompt) || prompts::key_to_move(&prompt).is_some());
        let is_first_visit = blind == 0 || dialect.guessed || !is_likely || output.trim().is_empty();
        if (is_likely || blind > 0) && is_first_visit && !showing.is_empty() {
            let everything: String = exchanges.iter().map(|exchange| exchange.output.ends()).collect();
            self.find_syntax(dialect, &showing, &everything, shape)?;
        }
        if blind > 0 && may_answer && !is_repeated {
            self.answer(dialect, &prompts::blind_guesses(asks_before_moves), &prompt, blind - 1)?;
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
        if !self.probe.reads_file() {
            return self.drawings.clone();
        }
        let (page, start) = (Page::of(exchanges), &self.probe.start.board);
        let shows = |board: &Board| board.extends(start) && board.marks() <= start.marks() + 1;
        let mut showing: Vec<(Drawing, Vec<Board>)> = page
            .plausible(&self.drawings, start.shape())
            .map(|drawing| (*drawing, page.boards(drawing, start.shape())))
            .filter(|(_, boards)| boards.iter().any(shows))
            .take(8)
            .collect();
        // The live board's drawing shows few boards, and a tree's shows many. Arrays of numbers look like empty boards.
        showing.sort_by_key(|(_, boards)| boards.iter().filter(|board| board.extends(start)).count() > 3);
        showing.into_iter().map(|(drawing, _)| drawing).collect()
    }
}
