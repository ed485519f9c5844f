//! A started program and the record of what was said to it: answers its opening questions, and types moves.

use super::command::BOARD_FILE;
use super::sighting::Sighting;
use super::{Console, Fault, Plan, Program, Start};
use crate::game::{Board, Mark, Shape, Square, board_file};
use crate::record::{Cue, Dialect, Ending, Exchange};
use crate::transcript::boards::Page;
use crate::transcript::{crash, prompts};

/// How many questions between moves in a row are answered.
const MOST_PAUSES: usize = 4;

pub struct Table<'a> {
    pub console: Box<dyn Console + 'a>,
    pub dialect: &'a Dialect,
    pub exchanges: Vec<Exchange>,
    pub shape: Shape,
    /// Whether the program's X is our O. None until its first mark shows, in a game whose sides are its own choice.
    pub swapped: Option<bool>,
    /// Once the board has so many marks, a question that offers `C` is left unanswered.
    pub pauses_at: Option<usize>,
    /// The opening questions that took a yes or a no, which may be asked again at each turn.
    answered: Vec<Cue>,
    /// Those that differ from a move's, where coming back to one means that the game is over.
    questions: Vec<OpeningQuestion>,
}

struct OpeningQuestion {
    words: String,
    /// The keys of its menu. Words such as `Your choice:` may come without it, after an invalid move.
    keys: Vec<String>,
}

impl OpeningQuestion {
    fn ending(output: &str) -> Self {
        Self { words: prompts::wording(output), keys: prompts::menu_keys(output) }
    }

    /// One word may ask for anything, unless it comes with a menu. Some scripts write a whole sentence as one.
    fn is_distinctive(&self) -> bool {
        self.words.contains(' ') || !self.keys.is_empty()
    }

    fn is_repeated_by(&self, later: &Self) -> bool {
        self.words == later.words && self.keys.iter().all(|key| later.keys.contains(key))
    }
}

/// An answer is followed by Enter, unless it ends in `{key}`.
fn keystrokes(answer: &str) -> String {
    answer.strip_suffix("{key}").map_or_else(|| format!("{answer}\n"), str::to_owned)
}

pub fn offers_c(output: &str, cue: &Cue) -> bool {
    prompts::is_asking(output, &cue.prompt) && prompts::offered(output).iter().any(|key| key.eq_ignore_ascii_case("c"))
}

impl<'a> Table<'a> {
    /// Starts the program and answers its opening questions.
    pub fn open(program: &'a dyn Program, dialect: &'a Dialect, plan: &Plan) -> Result<Self, Fault> {
        let file = plan.reads_file().then_some(dialect.file);
        let start = Start {
            position: plan.start.clone(),
            file,
            terminal: dialect.terminal,
            case: plan.case.clone(),
            patience: plan.patience,
            // Invalid moves are tried after all the games.
            is_familiar: plan.script.iter().any(|(_, invalid)| invalid.is_some()),
        };
        let mut console = program.start(&start)?;
        let exchanges = vec![console.exchange(None)?];
        let (shape, size) = (plan.start.shape(), board_file::size_line(&plan.start.board, " "));
        let mut table = Self {
            console,
            dialect,
            exchanges,
            shape,
            swapped: Some(false),
            pauses_at: None,
            answered: Vec::new(),
            questions: Vec::new(),
        };

        let program_starts = plan.chooses_sides() && plan.start.mover == Mark::X;
        let answers = dialect.other_opening.as_ref().filter(|_| program_starts).unwrap_or(&dialect.opening);
        let me = if plan.chooses_sides() { Mark::O } else { plan.start.mover };
        for answer in answers {
            let answer = answer.replace("{size}", &size).replace("{file}", BOARD_FILE);
            let answer = answer.replace("{you}", &me.other().to_string()).replace("{me}", &me.to_string());
            if ["y", "n", "yes", "no"].contains(&answer.to_lowercase().as_str()) {
                table.answered.push(Cue { prompt: prompts::last_line(&table.last_output()), answer: answer.clone() });
            }
            table.say(&keystrokes(&answer))?;
        }
        if plan.chooses_sides() {
            let asked = table.exchanges.iter().map(|asked| OpeningQuestion::ending(&asked.output.ends()));
            table.questions = asked.collect();
            let of_a_move = table.questions.pop().map(|question| question.words);
            table.questions.retain(|asked| asked.is_distinctive() && Some(&asked.words) != of_a_move.as_ref());
        }
        let unasked = program.own_size().filter(|_| !dialect.asks_size());
        let observed = table.exchanges.iter().rev().find_map(|exchange| exchange.boards.as_ref()?.last());
        table.shape = observed.map(Board::size).or(unasked).map_or(shape, Shape::square);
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
            let Some(answer) = self.answer_between_moves() else { break };
            let shown = self.since(start).boards.pop();
            let has_marks = |marks| shown.as_ref().is_some_and(|board| board.marks() >= marks);
            if shown.as_ref().is_some_and(Board::is_finished)
                || self.pauses_at.is_some_and(has_marks) && self.offers_c()
            {
                break;
            }
            self.say(&keystrokes(&answer))?;
        }
        Ok(self.since(start))
    }

    /// None where the program is not known to be at a question.
    fn answer_between_moves(&self) -> Option<String> {
        let output = self.last_output();
        let line = prompts::last_line(&output);
        let learnt = self.dialect.between.iter().find(|cue| prompts::is_asking(&output, &cue.prompt));
        let repeated = || self.answered.iter().find(|cue| cue.prompt == line && line.len() > 8);
        learnt.or_else(repeated).map(|cue| cue.answer.as_str()).or_else(|| prompts::pause(&output)).map(str::to_owned)
    }

    /// Whether it waits at a question between moves, one of whose answers is `C`.
    pub fn offers_c(&self) -> bool {
        self.dialect.between.iter().any(|cue| offers_c(&self.last_output(), cue))
    }

    pub fn type_move(&mut self, square: Square) -> Result<Sighting, Fault> {
        let seen = self.type_answers(&self.dialect.syntax.answers(square, self.shape))?;
        if self.swapped.is_none() {
            self.swapped = seen.boards.iter().find_map(|board| board.at(square)).map(|mark| mark == Mark::O);
            return Ok(self.since(seen.exchanges.start));
        }
        Ok(seen)
    }

    fn is_back_at_the_opening(&self) -> bool {
        if self.questions.is_empty() {
            return false;
        }
        let output = self.last_output();
        let latest = OpeningQuestion::ending(&output);
        self.questions.iter().any(|asked| asked.is_repeated_by(&latest))
            && !prompts::speaks_of_a_move(&output)
            && self.answer_between_moves().is_none()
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
            None if self.is_back_at_the_opening() => Some(Ending::Exited(0)),
            ending => ending,
        };
        Sighting { boards, ending, exchanges: start..self.exchanges.len() }
    }
}
