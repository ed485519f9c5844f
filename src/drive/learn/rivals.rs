//! Finds the other players that a program's opening questions can choose, so that it is not judged by a weak one.

use super::refine::{program_starts, with_other_answers};
use super::{Hints, Lab, MOST_STARTS, Reach};
use crate::drive::table::Table;
use crate::drive::{Fault, Program, Protocol, first_words};
use crate::record::Dialect;
use crate::transcript::prompts;

/// Of the other answers to one question.
const MOST_OTHERS: usize = 6;
/// How many starts the questions behind one other answer may take.
const STARTS_FOR_A_DETOUR: usize = 40;
/// A menu may be shown long before it is asked about, or never.
const UNLISTED_CHOICES: &str = "or (3/2/1/9)";
const UNLISTED_LEVELS: &str = "or (9/5/4/3/2/1)";

pub struct Rivals {
    pub dialects: Vec<Dialect>,
    /// Whether every answer that might choose another player is among them, or was seen to lead to none.
    pub is_complete: bool,
}

enum Detour {
    Game(Box<Dialect>),
    NoGame,
    Unknown,
}

pub fn rivals(program: &dyn Program, protocol: &Protocol, dialect: &Dialect) -> Result<Rivals, Fault> {
    let hints = Hints { syntax: Some(dialect.syntax.clone()), terminal: Some(dialect.terminal), ..Hints::default() };
    let (lab, unhinted) = (Lab::new(program, protocol, &hints), Hints { terminal: hints.terminal, ..Hints::default() });
    let usual = first_words(program, dialect, &lab.probe)?;
    let mut found = Rivals { dialects: Vec::new(), is_complete: true };
    for (index, asked) in usual.exchanges.iter().enumerate().take(dialect.opening.len()).rev() {
        let (prompt, own) = (asked.output.ends(), dialect.opening[index].trim_end_matches("{key}"));
        // A mistake that shows under one mark is a mistake, and the alpha-beta version is judged by itself.
        let is_a_mark =
            own.starts_with('{') || ["x", "o"].contains(&own.to_lowercase().as_str()) && prompts::offers_x(&prompt);
        if is_a_mark || protocol.prints_tree && prompts::speaks_of_pruning(&prompt) {
            continue;
        }
        let (offered, is_level) = (with_other_answers(dialect, index, &prompt), prompts::speaks_of_strength(&prompt));
        let (is_open_ended, known) = (offered.is_empty(), found.dialects.len());
        found.is_complete &= offered.len() <= MOST_OTHERS;
        let unlisted = if is_level { UNLISTED_LEVELS } else { UNLISTED_CHOICES };
        let others = if is_open_ended { with_other_answers(dialect, index, unlisted) } else { offered };
        for other in others.into_iter().take(MOST_OTHERS) {
            let answer = other.opening[index].trim_end_matches("{key}");
            if prompts::leads_elsewhere(&prompt, answer) {
                continue;
            }
            // A choice may be offered in plain words, and may lead to a game that takes its moves in another way.
            let is_mentioned = prompt.split_whitespace().any(|word| word == answer);
            let search = if is_open_ended { is_mentioned.then_some(&unhinted) } else { Some(&hints) };
            let is_weaker = prompts::is_weaker(&prompt, answer, own);
            match lab.follow(Dialect { other_opening: None, ..other }, index, search)? {
                Detour::Game(mut rival) => {
                    let swaps_starter =
                        program_starts(&first_words(program, &rival, &lab.probe)?) != program_starts(&usual);
                    if (is_level || !swaps_starter) && rival.opening != dialect.opening {
                        lab.find_other_opening(&mut rival)?;
                        found.dialects.push(*rival);
                    }
                }
                Detour::NoGame => {}
                Detour::Unknown => found.is_complete &= is_weaker,
            }
        }
        // Levels that take no other number have names, which cannot be guessed.
        found.is_complete &= !(is_open_ended && is_level) || found.dialects.len() > known;
    }
    Ok(found)
}

impl Lab<'_> {
    /// Where a changed answer leads. With `search`, other questions may come after it.
    fn follow(&self, mut changed: Dialect, index: usize, search: Option<&Hints>) -> Result<Detour, Fault> {
        if self.working_game(&changed)?.is_some() {
            return Ok(Detour::Game(changed.into()));
        }
        changed.opening.truncate(index + 1);
        let table = Table::open(self.program, &changed, &self.probe)?;
        let asked_at = |index: usize| table.exchanges.get(index).map(|asked| prompts::wording(&asked.output.ends()));
        let Some(hints) = search.filter(|_| !table.has_ended() && asked_at(index) != asked_at(index + 1)) else {
            return Ok(Detour::NoGame);
        };
        drop(table);
        let mut lab =
            Lab { starts: MOST_STARTS - STARTS_FOR_A_DETOUR, ..Lab::new(self.program, &self.probe.protocol, hints) };
        lab.search(vec![Dialect { guessed: true, ..changed }])?;
        Ok(match lab.best.reach {
            Reach::Moves => Detour::Game(lab.best.dialect.into()),
            // It takes moves and answers none, as a game for two people does.
            _ if !lab.landed.is_empty() => Detour::NoGame,
            _ => Detour::Unknown,
        })
    }
}
