//! What is learnt from a person's game, and the few questions that the game may leave open.

use std::collections::BTreeMap;
use std::io;

use super::person::{self, ask};
use crate::assignment::{self, Lent};
use crate::cli::answer::tell;
use crate::cli::exit::Failure;
use crate::cli::progress::while_spinning;
use crate::drive::{self, Hints, Learnt, Reach};
use crate::game::Square;
use crate::record::{Glyph, NodeLine, Syntax};
use crate::submission::Settings;
use crate::text;
use crate::transcript::tree::Explained;

/// How many lines of a tree the person chooses from.
const LINES_SHOWN: usize = 30;

pub struct Lesson {
    entry: Option<String>,
    given: Settings,
    learnt: Learnt,
}

impl Lesson {
    /// None where no game can be played even so.
    pub fn take(lent: &Lent, given: &Settings) -> Result<Option<Self>, Failure> {
        let mut hints = assignment::hints(given);
        hints.lesson = person::play(lent, &hints)?;
        let learn = |hints: &Hints| {
            while_spinning("Playing it the same way", || drive::learn(lent.program, &lent.protocol, hints))
        };
        let mut learnt = learn(&hints)?;
        if learnt.reach < Reach::Moves {
            tell("The game does not show how it is played. Press Enter to skip a question.\n");
            (hints.marks, hints.syntax) = (ask_for_marks()?, ask_for_squares()?);
            if hints.marks.is_some() || hints.syntax.is_some() {
                learnt = learn(&hints)?;
            }
        }
        let entry = lent.entry.map(str::to_owned);
        Ok((learnt.reach == Reach::Moves).then(|| Self { entry, given: given.clone(), learnt }))
    }

    /// The text of its `tictac.yaml`, with these keys.
    pub fn settings(&self, keys: &[&str], tree: Option<&NodeLine>) -> String {
        let learnt = assignment::settings_text(self.entry.as_deref(), Some(&self.learnt), tree);
        let known: String = learnt.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
        assignment::only_keys(keys, &known) + &self.given.how_to_start()
    }

    /// Asks which words of a game that stopped at the program's turn say that it has won. False where none do.
    pub fn ask_about_a_win(&mut self, dialogue: &str) -> io::Result<bool> {
        let last_words = dialogue.rsplit(">>> ").next().unwrap_or_default();
        tell(&format!("\nA game ended with no last move shown:\n>>> {}\n", text::plain(last_words)));
        let words = ask("If some of those words say that the program has won, type them (Enter to skip):")?;
        let is_given = words.contains(char::is_alphabetic);
        if is_given && !last_words.contains(&words) {
            tell("Those words are not there.\n");
            return Ok(false);
        }
        self.learnt.dialect.victory = is_given.then_some(words);
        Ok(is_given)
    }

    /// The templates that agree with what the person says of one line.
    pub fn ask_about_the_tree(&self) -> io::Result<Vec<NodeLine>> {
        let sample = &self.learnt.sample;
        let outputs = sample.exchanges.iter().map(|exchange| &exchange.output).chain(&sample.files);
        let printed =
            text::plain(&outputs.max_by_key(|output| output.len()).map(|output| output.ends()).unwrap_or_default());
        let lines: Vec<&str> = printed.lines().filter(|line| !line.trim().is_empty()).take(LINES_SHOWN).collect();
        tell("\nIts tree could not be read. The output begins:\n");
        (1..).zip(&lines).for_each(|(number, line)| tell(&format!("{number:>3}  {}\n", text::clip(line, 160))));
        let number = ask("The number of a line that gives a move of the tree and its value (Enter to skip):")?;
        let Some(line) = number.parse::<usize>().ok().and_then(|number| lines.get(number.checked_sub(1)?)) else {
            return Ok(Vec::new());
        };
        let Some(square) = self.square(&ask("Its square, as you would type it in the game:")?) else {
            tell("That is no square of the board.\n");
            return Ok(Vec::new());
        };
        let value = ask("Its value, as it is printed:")?;
        let words = if value.replace(',', ".").parse::<f64>().is_ok() { BTreeMap::new() } else { ask_for_outcomes()? };
        Ok(Explained { line, square, shape: sample.position.shape(), value: &value, words }.templates(&printed))
    }

    fn square(&self, typed: &str) -> Option<Square> {
        let (board, syntax) = (&self.learnt.sample.position.board, &self.learnt.dialect.syntax);
        let bare = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let is_typed = |&square: &Square| {
            [syntax.parts(square, board.shape()), syntax.answers(square, board.shape())]
                .iter()
                .any(|parts| bare(&parts.concat()) == bare(typed))
        };
        board.squares().find(is_typed)
    }
}

fn ask_for_marks() -> io::Result<Option<[Glyph; 2]>> {
    let answer =
        ask("What does the board show for X and for O (or for you and for the computer), with a space between?")?;
    let glyphs: Option<Vec<Glyph>> = answer.split_whitespace().map(|word| Glyph::from(word).ok()).collect();
    Ok(glyphs.and_then(|glyphs| glyphs.try_into().ok()))
}

fn ask_for_squares() -> io::Result<Option<Syntax>> {
    let answer = ask("What is typed for each square, row by row, with commas between?")?;
    let words: Vec<&str> = answer.split(',').map(str::trim).collect();
    Ok(Syntax::try_from(format!("{{{}}}", words.join("|"))).ok())
}

fn ask_for_outcomes() -> io::Result<BTreeMap<String, f64>> {
    let answer = ask("Its words for a win, a draw and a loss, with commas between:")?;
    Ok(answer
        .split(',')
        .map(|word| word.trim().to_owned())
        .zip([1.0, 0.0, -1.0])
        .filter(|(word, _)| !word.is_empty())
        .collect())
}
