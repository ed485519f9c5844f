//! A started program and the record of what was said to it: answers its opening questions, and types moves.

use super::command::BOARD_FILE;
use super::sighting::Sighting;
use super::{Console, Fault, Plan, Program, Start};
use crate::game::{Board, Mark, Shape, Square, board_file};
use crate::record::{Dialect, Ending, Exchange};
use crate::transcript::boards::Page;
use crate::transcript::{crash, prompts};

/// How many "press Enter" prompts in a row are answered.
const MOST_PAUSES: usize = 4;

pub struct Table<'a> {
    pub console: Box<dyn Console + 'a>,
    pub dialect: &'a Dialect,
    pub exchanges: Vec<Exchange>,
    pub shape: Shape,
    /// Whether the program's X is our O. None until its first mark shows, in a game whose sides are its own choice.
    pub swapped: Option<bool>,
    /// The opening questions that took a yes or a no, which may be asked again at each turn.
    answered: Vec<(String, String)>,
}

impl<'a> Table<'a> {
    /// Starts the program and answers its opening questions.
    pub fn open(program: &'a dyn Program, dialect: &'a Dialect, plan: &Plan) -> Result<Self, Fault> {
        let file = plan.reads_file().then_some(dialect.file);
        let start = Start { position: plan.start.clone(), file, terminal: dialect.terminal, case: plan.case.clone() };
        let mut console = program.start(&start)?;
        let exchanges = vec![console.exchange(None)?];
        let (shape, size) = (plan.start.shape(), board_file::size_line(&plan.start.board, " "));
        let mut table = Self { console, dialect, exchanges, shape, swapped: Some(false), answered: Vec::new() };

        let program_starts = plan.chooses_sides() && plan.start.mover == Mark::X;
        let answers = dialect.other_opening.as_ref().filter(|_| program_starts).unwrap_or(&dialect.opening);
        let me = if plan.chooses_sides() { Mark::O } else { plan.start.mover };
        for answer in answers {
            let answer = answer.replace("{size}", &size).replace("{file}", BOARD_FILE);
            let answer = answer.replace("{you}", &me.other().to_string()).replace("{me}", &me.to_string());
            if ["y", "n", "yes", "no"].contains(&answer.to_lowercase().as_str()) {
                table.answered.push((prompts::last_line(&table.last_output()), answer.clone()));
            }
            table.say(&answer.strip_suffix("{key}").map_or_else(|| format!("{answer}\n"), str::to_owned))?;
        }
        let unasked = program.own_size().filter(|_| !dialect.asks_size());
        table.shape = Page::of(&table.exchanges).observed_size().or(unasked).map_or(shape, Shape::square);
        Ok(table)
    }

    pub fn has_ended(&self) -> bool {
        self.exchanges.last().is_some_and(|exchange| exchange.ending.is_some())
    }

    pub fn last_output(&self) -> String {
        self.exchanges.last().map(|exchange| exchange.output.ends()).unwrap_or_default()
    }

    pub fn asks_yes_or_no(&self) -> bool {
        prompts::question(&self.last_output(), false)
            .is_some_and(|question| question.answers.iter().any(|answer| answer == "yes"))
    }

    /// Types one answer, unless the program has ended.
    pub fn say(&mut self, answer: &str) -> Result<(), Fault> {
        if !self.has_ended() {
            self.exchanges.push(self.console.exchange(Some(answer))?);
        }
        Ok(())
    }

    pub fn type_answers(&mut self, answers: &[String]) -> Result<Sighting, Fault> {
        let start = self.exchanges.len();
        answers.iter().try_for_each(|answer| self.say(answer))?;
        for _ in 0..MOST_PAUSES {
            let over = || self.since(start).boards.last().is_some_and(Board::is_finished);
            let output = self.last_output();
            let line = prompts::last_line(&output);
            let again = self
                .answered
                .iter()
                .find(|(asked, _)| *asked == line && line.len() > 8)
                .map(|(_, answer)| answer.as_str());
            match again.or_else(|| prompts::pause(&output)) {
                Some(answer) if !over() => self.say(&format!("{answer}\n"))?,
                _ => break,
            }
        }
        Ok(self.since(start))
    }

    pub fn type_move(&mut self, square: Square) -> Result<Sighting, Fault> {
        let seen = self.type_answers(&self.dialect.syntax.answers(square, self.shape))?;
        if self.swapped.is_none() {
            self.swapped = seen.boards.iter().find_map(|board| board.at(square)).map(|mark| mark == Mark::O);
            return Ok(self.since(seen.exchanges.start));
        }
        Ok(seen)
    }

    /// What has been shown from one exchange on.
    pub fn since(&self, start: usize) -> Sighting {
        let mut boards = Page::of(&self.exchanges[start..]).boards(&self.dialect.drawing, self.shape);
        if self.swapped == Some(true) {
            boards = boards.iter().map(Board::swapped).collect();
        }
        // An exit code means nothing by itself: only a stack trace makes it a crash.
        let is_calm = || !crash::has_crashed(&format!("{}\n{}", self.last_output(), self.console.stderr()));
        let ending = match self.exchanges.last().and_then(|exchange| exchange.ending) {
            Some(Ending::Exited(code)) if code != 0 && is_calm() => Some(Ending::Exited(0)),
            ending => ending,
        };
        Sighting { boards, ending, exchanges: start..self.exchanges.len() }
    }
}
