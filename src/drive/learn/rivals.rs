//! Finds the other players that a program's opening questions can choose, so that it is not judged by a weak one.

use super::refine::{program_starts, with_answer, with_other_answers};
use super::{Hints, Lab, MOST_STARTS, Reach};
use crate::drive::table::Table;
use crate::drive::{Fault, Program, Protocol, first_words, play};
use crate::record::{Close, Cue, Dialect, Exchange, Recording};
use crate::transcript::prompts;

/// Of the other answers to one question.
const MOST_OTHERS: usize = 6;
/// How many starts the questions behind one other answer may take.
const STARTS_FOR_A_DETOUR: usize = 60;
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
    let (terminal, mut found) = (Some(dialect.terminal), Rivals { dialects: Vec::new(), is_complete: true });
    let usual = first_words(program, dialect, &Lab::new(program, protocol, &Hints::default()).probe)?;
    let cue = |(asked, answer): (&Exchange, &String)| Cue {
        prompt: prompts::wording(&asked.output.ends()),
        answer: answer.trim_end_matches("{key}").to_owned(),
    };
    let familiar = usual.exchanges.iter().zip(&dialect.opening).map(cue).collect();
    let hints = Hints { syntax: Some(dialect.syntax.clone()), terminal, familiar, ..Hints::default() };
    let lab = Lab::new(program, protocol, &hints);
    for index in (0..dialect.opening.len()).rev() {
        let known = found.dialects.len();
        lab.add_rivals(dialect, &usual, index, &mut found)?;
        // An answer may open a menu of settings, whose own answers choose the player.
        for detour in found.dialects[known..].to_vec().iter().filter(|it| it.opening.len() > dialect.opening.len()) {
            lab.add_rivals(detour, &first_words(program, detour, &lab.probe)?, index + 1, &mut found)?;
        }
    }
    Ok(found)
}

impl Lab<'_> {
    /// Follows the other answers to one question. `usual` is how the program begins under `dialect`.
    fn add_rivals(&self, dialect: &Dialect, usual: &Recording, index: usize, found: &mut Rivals) -> Result<(), Fault> {
        let Some(prompt) = usual.exchanges.get(index).map(|asked| asked.output.ends()) else { return Ok(()) };
        let own = dialect.opening[index].trim_end_matches("{key}");
        if self.chooses_no_player(&prompt, own) {
            return Ok(());
        }
        let (offered, is_level) = (with_other_answers(dialect, index, &prompt), prompts::speaks_of_strength(&prompt));
        let (is_open_ended, known) = (offered.is_empty(), found.dialects.len());
        // Where one answer has chosen the hard level, a free answer to another question is a name or a number of rounds.
        let chooses_hard = |(asked, answer): (&Exchange, &String)| {
            prompts::is_hard_level(&asked.output.ends(), answer.trim_end_matches("{key}"))
        };
        if is_open_ended && !is_level && usual.exchanges.iter().zip(&dialect.opening).any(chooses_hard) {
            return Ok(());
        }
        found.is_complete &= offered.len() <= MOST_OTHERS;
        let unlisted = if is_level { UNLISTED_LEVELS } else { UNLISTED_CHOICES };
        let others = if is_open_ended { with_other_answers(dialect, index, unlisted) } else { offered };
        // A setting leads back to the menu that it came from, whatever it is set to, and so to no new question.
        let wording_at = |index: usize| usual.exchanges.get(index).map(|asked| prompts::wording(&asked.output.ends()));
        let is_a_setting = index > 0 && wording_at(index - 1) == wording_at(index + 1) && !is_level;
        let unhinted = Hints { terminal: self.hints.terminal, ..Hints::default() };
        // A question may take any answer at all and fall back on a weak player, so a number that works proves nothing.
        let mut names = if is_open_ended { prompts::strongest_level(&prompt) } else { Vec::new() };
        let is_the_strongest = names.iter().any(|name| name == own);
        names.retain(|_| !is_the_strongest);
        let named = names.into_iter().map(|name| with_answer(dialect, index, name));
        for other in named.chain(others.into_iter().take(MOST_OTHERS)) {
            let answer = other.opening[index].trim_end_matches("{key}");
            if prompts::leads_elsewhere(&prompt, answer) {
                continue;
            }
            // A choice may be offered in plain words, and may lead to a game that takes its moves in another way.
            let is_mentioned = answer.parse::<u8>().is_ok() && prompt.split_whitespace().any(|word| word == answer);
            let search = if is_open_ended { is_mentioned.then_some(&unhinted) } else { Some(self.hints) };
            let search = search.filter(|_| !is_a_setting);
            let is_weaker = prompts::is_weaker(&prompt, answer, own);
            match self.follow(Dialect { other_opening: None, ..other }, &dialect.opening[index..], search)? {
                Detour::Game(mut rival) => {
                    let swaps_starter =
                        program_starts(&first_words(self.program, &rival, &self.probe)?) != program_starts(usual);
                    if (is_level || !swaps_starter) && rival.opening != dialect.opening {
                        self.find_other_opening(&mut rival)?;
                        found.dialects.push(*rival);
                    }
                }
                Detour::NoGame => {}
                Detour::Unknown => found.is_complete &= is_weaker,
            }
        }
        // Levels that take no other number may have names that cannot be guessed.
        found.is_complete &= !(is_open_ended && is_level) || is_the_strongest || found.dialects.len() > known;
        Ok(())
    }

    /// A mistake that shows under one mark is a mistake, and the alpha-beta version is judged by itself.
    fn chooses_no_player(&self, prompt: &str, answer: &str) -> bool {
        let is_a_mark = answer.starts_with('{')
            || answer.eq_ignore_ascii_case("x")
            || answer.eq_ignore_ascii_case("o") && prompts::offers_x(prompt);
        let is_a_pause = answer.is_empty()
            && (prompts::pause(prompt).is_some() || prompts::names_the_enter_key(prompt))
            && !prompts::speaks_of_strength(prompt);
        is_a_mark
            || is_a_pause
            || answer == "Student" && prompts::asks_for_a_name(prompt)
            || self.probe.protocol.prints_tree && prompts::speaks_of_pruning(prompt)
    }

    /// The strongest player may be the one whose game goes wrong, and its mistake is then the one to explain.
    fn plays(&self, dialect: &Dialect) -> Result<bool, Fault> {
        let game = play(self.program, dialect, &self.probe)?;
        let has_played = game.turns.iter().any(|turn| turn.played.is_some());
        let is_followed = game.close.is_orderly() || has_played && !matches!(game.close, Close::Unreadable(_));
        Ok(is_followed && game.turns.len() > 1)
    }

    /// Where a changed answer leads. `usual` is the answer that it replaces, and those after that. With `search`, other
    /// questions may come after it.
    fn follow(&self, mut changed: Dialect, usual: &[String], search: Option<&Hints>) -> Result<Detour, Fault> {
        if self.plays(&changed)? {
            return Ok(Detour::Game(changed.into()));
        }
        let index = changed.opening.len() - usual.len();
        changed.opening.truncate(index + 1);
        let table = Table::open(self.program, &changed, &self.probe)?;
        let asked_at = |index: usize| table.exchanges.get(index).map(|asked| asked.output.ends()).unwrap_or_default();
        let next = asked_at(index + 1);
        let is_refused = prompts::wording(&asked_at(index)) == prompts::wording(&next);
        let goes_back = (0..index).any(|earlier| prompts::end_alike(&asked_at(earlier), &next));
        let plays_itself =
            self.probe.chooses_sides() && table.since(0).boards.last().is_some_and(|board| board.is_finished());
        let Some(hints) = search.filter(|_| !table.has_ended() && !is_refused && !goes_back && !plays_itself) else {
            return Ok(Detour::NoGame);
        };
        drop(table);
        // It may only have asked again, in other words.
        let asked_again = Dialect { opening: [&changed.opening, usual].concat(), ..changed.clone() };
        if self.plays(&asked_again)? {
            return Ok(Detour::Game(asked_again.into()));
        }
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
