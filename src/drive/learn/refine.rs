//! Settles the choices that one working game leaves open.

use super::Lab;
use crate::drive::table::offers_c;
use crate::drive::{Fault, Plan, ProbeGames, first_words, play};
use crate::game::board_file::FileForm;
use crate::game::{Position, Shape, Square};
use crate::record::{Dialect, Recording, Syntax};
use crate::transcript::prompts;

/// Of the other answers to one question, how many are tried for another starter.
const MOST_OTHERS: usize = 3;

pub(super) fn program_starts(recording: &Recording) -> bool {
    recording.turns.first().is_some_and(|turn| turn.after.is_empty())
}

impl Lab<'_> {
    pub(super) fn refine(&mut self, dialect: &mut Dialect) -> Result<(), Fault> {
        // A trip takes two answers, and one more leads on.
        if dialect.guessed && dialect.opening.len() > 2 {
            self.drop_round_trip(dialect)?;
        }
        // The numbers around a tree can look like a menu, whose answer would be a move on another board.
        if dialect.guessed || self.probe.protocol.prints_tree && self.hints.opening.is_none() {
            self.drop_needless_answers(dialect)?;
        }
        if self.misses_a_terminal && !dialect.terminal {
            dialect.terminal = self.working_game(&Dialect { terminal: true, ..dialect.clone() })?.is_some();
        }
        if dialect.terminal && self.hints.syntax.is_none() {
            self.prefer_keypress(dialect)?;
        }
        if self.probe.reads_file() && self.hints.file.is_none() {
            dialect.file = self.form_that_is_fully_read(dialect)?;
        }
        if self.probe.protocol.asks_before_moves && !dialect.between.is_empty() {
            let outputs =
                play(self.program, dialect, &self.probe)?.exchanges.into_iter().map(|said| said.output.ends());
            dialect.restarts_between =
                outputs.into_iter().any(|output| dialect.between.iter().any(|cue| offers_c(&output, cue)));
        }
        if self.probe.chooses_sides() && self.hints.opening.is_none() {
            self.find_other_opening(dialect)?;
        }
        Ok(())
    }

    /// A game under a dialect, if it goes well and for more than one turn.
    pub(super) fn working_game(&self, dialect: &Dialect) -> Result<Option<Recording>, Fault> {
        let recording = play(self.program, dialect, &self.probe)?;
        Ok((recording.close.is_orderly() && recording.turns.len() > 1).then_some(recording))
    }

    /// Guesses may have led from a menu back to it, before one led on.
    fn drop_round_trip(&self, dialect: &mut Dialect) -> Result<(), Fault> {
        let exchanges = first_words(self.program, dialect, &self.probe)?.exchanges;
        let menus: Vec<_> = exchanges.iter().take(dialect.opening.len()).map(|asked| asked.output.ends()).collect();
        let return_to = |from: usize| (from + 2..menus.len()).rfind(|&to| prompts::end_alike(&menus[from], &menus[to]));
        if let Some(trip) = (0..menus.len()).find_map(|from| Some(from..return_to(from)?)) {
            let mut trial = dialect.clone();
            trial.opening.drain(trip);
            if self.working_game(&trial)?.is_some() {
                *dialect = trial;
            }
        }
        Ok(())
    }

    /// A guess that was refused may still have ended in a game.
    fn drop_needless_answers(&self, dialect: &mut Dialect) -> Result<(), Fault> {
        for index in (0..dialect.opening.len()).rev() {
            let mut trial = dialect.clone();
            trial.opening.remove(index);
            if self.working_game(&trial)?.is_some() {
                *dialect = trial;
            }
        }
        dialect.guessed &= !dialect.opening.is_empty();
        Ok(())
    }

    /// A program that reads single keys may just ignore Enter, and would take a two-digit answer for two moves.
    fn prefer_keypress(&self, dialect: &mut Dialect) -> Result<(), Fault> {
        let is_one_key = dialect.syntax.answers(Square::new(2, 2), Shape::square(3)).concat().len() == 2;
        if let (true, Ok(syntax)) = (is_one_key, Syntax::try_from(String::from(dialect.syntax.clone()) + "{key}")) {
            let keyed = Dialect { syntax, ..dialect.clone() };
            if self.working_game(&keyed)?.is_some() {
                *dialect = keyed;
            }
        }
        Ok(())
    }

    /// A reader may find the rows in any form and fall back on 3 and X, so the form is settled on a 4x4 board for O.
    fn form_that_is_fully_read(&mut self, dialect: &Dialect) -> Result<FileForm, Fault> {
        let plan = match self.probe.protocol.partner.probes() {
            Some(ProbeGames { whole_file, .. }) => {
                Plan::scripted(&self.probe.protocol, whole_file.start.clone(), &whole_file.squares)
            }
            None => {
                let start: Position = "XOXO/XOOX/-X--/O-X- O".parse().unwrap_or_else(|_| Position::start(4));
                Plan::scripted(&self.probe.protocol, start, &[Square::new(3, 1), Square::new(2, 0)])
            }
        };
        for file in [dialect.file].into_iter().chain(FileForm::ALL.into_iter().filter(|&form| form != dialect.file)) {
            let recording = play(self.program, &Dialect { file, ..dialect.clone() }, &plan)?;
            if recording.turns.first().is_some_and(|turn| turn.played.is_some()) {
                return Ok(file);
            }
        }
        Ok(dialect.file)
    }

    /// Looks for answers that make the other side start, and keeps those under which the human starts as the usual.
    pub(super) fn find_other_opening(&self, dialect: &mut Dialect) -> Result<(), Fault> {
        if dialect.opening.is_empty() {
            return Ok(());
        }
        let usual = first_words(self.program, dialect, &self.probe)?;
        for (index, asked) in usual.exchanges.iter().enumerate().take(dialect.opening.len()).rev() {
            let prompt = asked.output.ends();
            let picks_starter = prompts::question(&prompt, false).is_some_and(|question| question.picks_starter);
            if !picks_starter && prompts::speaks_of_strength(&prompt) {
                continue;
            }
            for mut trial in with_other_answers(dialect, index, &prompt).into_iter().take(MOST_OTHERS) {
                let is_other =
                    program_starts(&first_words(self.program, &trial, &self.probe)?) != program_starts(&usual);
                if is_other && self.working_game(&trial)?.is_some() {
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

/// The dialect with each other answer that one of its questions offers, typed in the same manner as its own.
pub(super) fn with_other_answers(dialect: &Dialect, index: usize, prompt: &str) -> Vec<Dialect> {
    let own = dialect.opening[index].trim_end_matches("{key}");
    let hinted = prompts::question(prompt, false).filter(|asked| asked.picks_starter).map(|asked| asked.answers);
    let is_like_own = |other: &String| own.starts_with('{') || other.parse::<u8>().is_ok() == own.parse::<u8>().is_ok();
    let in_own_case = |other: String| match own.chars().next() {
        _ if other.starts_with('{') => other,
        Some(first) if first.is_lowercase() => other.to_lowercase(),
        Some(first) if first.is_uppercase() && own.chars().count() == 1 => other.to_uppercase(),
        _ => other,
    };
    let all = hinted.into_iter().flatten().take(2).chain(prompts::offered(prompt)).filter(is_like_own).map(in_own_case);
    let mut seen = std::collections::BTreeSet::from([own.to_owned()]);
    all.filter(|other| seen.insert(other.clone())).map(|other| with_answer(dialect, index, other)).collect()
}

/// The answer is typed with Enter or without, as the one that it replaces.
pub(super) fn with_answer(dialect: &Dialect, index: usize, answer: String) -> Dialect {
    let mut changed = dialect.clone();
    changed.opening[index] = answer + if dialect.opening[index].ends_with("{key}") { "{key}" } else { "" };
    changed
}
