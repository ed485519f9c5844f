//! Settles the choices that one working game leaves open.

use super::Lab;
use crate::drive::{Fault, Plan, ProbeGames, first_words, play};
use crate::game::board_file::FileForm;
use crate::game::{Position, Shape, Square};
use crate::record::{Dialect, Recording, Syntax};
use crate::transcript::prompts;

impl Lab<'_> {
    /// A menu of levels may be shown once and asked about later, where any key that starts a game would have done.
    pub(super) fn choose_strongest(&self, dialect: &mut Dialect) -> Result<(), Fault> {
        let opened = first_words(self.program, dialect, &self.probe)?;
        let asked = opened.exchanges.iter().take(dialect.opening.len());
        let (weak, strongest) =
            prompts::levels(&asked.map(|exchange| exchange.output.ends() + "\n").collect::<String>());
        let keys: Vec<String> =
            dialect.opening.iter().map(|answer| answer.replace("{key}", "").to_lowercase()).collect();
        let Some(index) = keys.iter().rposition(|key| weak.contains(key)) else { return Ok(()) };
        let Some(strongest) = strongest.filter(|strongest| !keys.contains(strongest)) else { return Ok(()) };
        let mut trial = dialect.clone();
        trial.opening[index] = dialect.opening[index].to_lowercase().replacen(&keys[index], &strongest, 1);
        let recording = play(self.program, &trial, &self.probe)?;
        if recording.close.is_orderly() && recording.turns.len() > 1 {
            *dialect = trial;
        } else {
            dialect.guessed = true;
        }
        Ok(())
    }

    /// A program that reads single keys may just ignore Enter, and would take a two-digit answer for two moves.
    pub(super) fn prefer_keypress(&self, dialect: &mut Dialect) -> Result<(), Fault> {
        let is_one_key = dialect.syntax.answers(Square::new(2, 2), Shape::square(3)).concat().len() == 2;
        if let (true, Ok(syntax)) = (is_one_key, Syntax::try_from(String::from(dialect.syntax.clone()) + "{key}")) {
            let keyed = Dialect { syntax, ..dialect.clone() };
            let recording = play(self.program, &keyed, &self.probe)?;
            if recording.close.is_orderly() && recording.turns.len() > 1 {
                *dialect = keyed;
            }
        }
        Ok(())
    }

    /// A reader may find the rows in any form and fall back on 3 and X, so the form is settled on a 4x4 board for O.
    pub(super) fn form_that_is_fully_read(&mut self, dialect: &Dialect) -> Result<FileForm, Fault> {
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
    pub(super) fn find_other_opening(&mut self, dialect: &mut Dialect) -> Result<(), Fault> {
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
                    && recording.close.is_orderly()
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
