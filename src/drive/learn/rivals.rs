//! Finds the other players that a program's opening questions can choose, so that it is not judged by a weak one.

use super::refine::{program_starts, with_answer, with_other_answers};
use super::{Hints, Lab, MOST_STARTS, Reach};
use crate::drive::table::Table;
use crate::drive::{Fault, Program, Protocol, first_words, play};
use crate::record::{Close, Cue, Dialect, Ending, Exchange, Recording};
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

#[derive(Clone, Copy, PartialEq)]
enum NextQuestion {
    /// It has ended, or plays by itself.
    None,
    /// The question of this number, which may be the one just answered.
    Earlier(usize),
    New,
}

pub fn rivals(program: &dyn Program, protocol: &Protocol, dialect: &Dialect) -> Result<Rivals, Fault> {
    let (terminal, mut found) = (Some(dialect.terminal), Rivals { dialects: Vec::new(), is_complete: true });
    let usual = first_words(program, dialect, &Lab::new(program, protocol, &Hints::default()).probe)?;
    let cue = |(index, asked): (usize, &Exchange)| Cue {
        prompt: prompts::wording(&asked.output.ends()),
        answer: answer_at(dialect, index).to_owned(),
    };
    let familiar = usual.exchanges.iter().take(dialect.opening.len()).enumerate().map(cue).collect();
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

/// One opening question, and the other answers to it.
struct Fork<'a> {
    dialect: &'a Dialect,
    index: usize,
    prompt: String,
    own: &'a str,
    is_level: bool,
    /// The dialect under each other answer that the question offers. Where it offers none, anything may be typed.
    offered: Vec<Dialect>,
}

fn answer_at(dialect: &Dialect, index: usize) -> &str {
    dialect.opening[index].trim_end_matches("{key}")
}

impl<'a> Fork<'a> {
    fn new(dialect: &'a Dialect, index: usize, prompt: String) -> Self {
        let (offered, is_level) = (with_other_answers(dialect, index, &prompt), prompts::speaks_of_strength(&prompt));
        Self { dialect, index, own: answer_at(dialect, index), prompt, is_level, offered }
    }

    fn is_open_ended(&self) -> bool {
        self.offered.is_empty()
    }

    /// A question may take any answer at all and fall back on a weak player, so its strongest is tried by name.
    fn strongest_names(&self) -> Vec<String> {
        if self.is_open_ended() { prompts::strongest_level(&self.prompt) } else { Vec::new() }
    }

    fn is_the_strongest(&self) -> bool {
        self.strongest_names().iter().any(|name| name == self.own)
    }

    fn is_outdone_by(&self, other: &str) -> bool {
        prompts::is_weaker(&self.prompt, self.own, other)
    }

    fn others(&self) -> Vec<Dialect> {
        let unlisted = if self.is_level { UNLISTED_LEVELS } else { UNLISTED_CHOICES };
        let listed = match self.is_open_ended() {
            true => with_other_answers(self.dialect, self.index, unlisted),
            false => self.offered.clone(),
        };
        let names = if self.is_the_strongest() { Vec::new() } else { self.strongest_names() };
        let hinted = prompts::question(&self.prompt, false).into_iter().flat_map(|question| question.answers);
        let stronger =
            hinted.filter(|other| self.is_open_ended() && self.is_outdone_by(other) && !names.contains(other));
        let named = stronger.chain(names.clone()).map(|name| with_answer(self.dialect, self.index, name));
        let all = named.chain(listed.into_iter().take(MOST_OTHERS));
        all.filter(|other| !prompts::leads_elsewhere(&self.prompt, answer_at(other, self.index))).collect()
    }
}

/// The strongest player may be the one whose game goes wrong, and its mistake is then the one to explain.
fn is_a_game(game: &Recording) -> bool {
    let has_played = game.turns.iter().any(|turn| turn.played.is_some());
    let is_followed = game.close.is_orderly() || has_played && !matches!(game.close, Close::Unreadable(_));
    is_followed && game.turns.len() > 1
}

/// Whether a game asks for a move as usual after so many answers, and then crashes. Its player may be the strongest.
fn breaks_at_its_move(game: &Recording, usual: &Recording, answers: usize) -> bool {
    let prompt = |recording: &Recording| {
        let asked = recording.exchanges.get(answers).filter(|asked| asked.ending.is_none())?;
        Some(prompts::wording(&asked.output.ends()))
    };
    let has_crashed = matches!(game.close, Close::Ended(ending) if ending != Ending::Exited(0));
    has_crashed && prompt(game).is_some_and(|words| Some(words) == prompt(usual))
}

impl Lab<'_> {
    /// Follows the other answers to one question. `usual` is how the program begins under `dialect`.
    fn add_rivals(&self, dialect: &Dialect, usual: &Recording, index: usize, found: &mut Rivals) -> Result<(), Fault> {
        let Some(asked) = usual.exchanges.get(index) else { return Ok(()) };
        let (fork, known) = (Fork::new(dialect, index, asked.output.ends()), found.dialects.len());
        // Where one answer has chosen the hard level, a free answer to another question is a name or a number of rounds.
        let chooses_hard = |(at, asked): (usize, &Exchange)| {
            at < dialect.opening.len() && prompts::is_hard_level(&asked.output.ends(), answer_at(dialect, at))
        };
        if self.chooses_no_player(&fork.prompt, fork.own)
            || fork.is_open_ended() && !fork.is_level && usual.exchanges.iter().enumerate().any(chooses_hard)
        {
            return Ok(());
        }
        found.is_complete &= fork.offered.len() <= MOST_OTHERS;
        for other in fork.others() {
            let is_weaker = prompts::is_weaker(&fork.prompt, answer_at(&other, index), fork.own);
            match self.follow(Dialect { other_opening: None, ..other }, &fork, usual)? {
                Detour::Game(rival) => found.dialects.extend(self.as_a_rival(*rival, &fork, usual)?),
                Detour::NoGame => {}
                Detour::Unknown => found.is_complete &= is_weaker,
            }
        }
        // Levels that take no other number may have names that cannot be guessed.
        found.is_complete &=
            !(fork.is_open_ended() && fork.is_level) || fork.is_the_strongest() || found.dialects.len() > known;
        Ok(())
    }

    /// None where the answer only says who starts.
    fn as_a_rival(&self, mut rival: Dialect, fork: &Fork, usual: &Recording) -> Result<Option<Dialect>, Fault> {
        let swaps_starter = program_starts(&first_words(self.program, &rival, &self.probe)?) != program_starts(usual);
        if swaps_starter && !fork.is_level || rival.opening == fork.dialect.opening {
            return Ok(None);
        }
        self.find_other_opening(&mut rival)?;
        Ok(Some(rival))
    }

    /// A mistake that shows under one mark is a mistake, and the alpha-beta version is judged by itself.
    fn chooses_no_player(&self, prompt: &str, answer: &str) -> bool {
        let is_a_mark = answer.starts_with('{')
            || answer.eq_ignore_ascii_case("x")
            || answer.eq_ignore_ascii_case("o") && prompts::offers_x(prompt);
        is_a_mark
            || answer.is_empty() && prompts::waits_for_enter(prompt) && !prompts::speaks_of_strength(prompt)
            || answer == "Student" && prompts::asks_for_a_name(prompt)
            || self.probe.protocol.prints_tree && prompts::speaks_of_pruning(prompt)
    }

    fn plays(&self, dialect: &Dialect) -> Result<bool, Fault> {
        Ok(is_a_game(&play(self.program, dialect, &self.probe)?))
    }

    /// Where a changed answer leads.
    fn follow(&self, mut changed: Dialect, fork: &Fork, usual: &Recording) -> Result<Detour, Fault> {
        let game = play(self.program, &changed, &self.probe)?;
        if is_a_game(&game) {
            return Ok(Detour::Game(changed.into()));
        }
        if breaks_at_its_move(&game, usual, changed.opening.len()) {
            return Ok(Detour::Unknown);
        }
        if self.has_played_itself(&Table::open(self.program, &changed, &self.probe)?) {
            return Ok(Detour::NoGame);
        }
        let (index, answer) = (fork.index, answer_at(&changed, fork.index).to_owned());
        changed.opening.truncate(index + 1);
        let (hints, next) = (self.hints_beyond(fork, &answer, usual), self.next_question(&changed)?);
        let resumes_at = match next {
            // A setting of the level leads back to a menu, and the game is started from there.
            NextQuestion::Earlier(at) => Some(at).filter(|_| prompts::sets_the_level(&fork.prompt, &answer)),
            // It may only have asked again, in other words.
            NextQuestion::New => Some(index).filter(|_| hints.is_some()),
            NextQuestion::None => None,
        };
        if let Some(at) = resumes_at {
            let resumed =
                Dialect { opening: [&changed.opening, &fork.dialect.opening[at..]].concat(), ..changed.clone() };
            if self.plays(&resumed)? {
                return Ok(Detour::Game(resumed.into()));
            }
        }
        let detour = match hints.filter(|_| next == NextQuestion::New) {
            Some(hints) => self.search_beyond(changed, &hints)?,
            None => Detour::NoGame,
        };
        // A harder level that is taken has a game behind it, though none could be followed.
        let hides_a_game = matches!(detour, Detour::NoGame) && next == NextQuestion::New && fork.is_outdone_by(&answer);
        Ok(if hides_a_game { Detour::Unknown } else { detour })
    }

    /// What to search with behind a changed answer. None where it can lead to no new question.
    fn hints_beyond(&self, fork: &Fork, answer: &str, usual: &Recording) -> Option<Hints> {
        // A setting leads back to the menu that it came from, whatever it is set to.
        let wording_at = |index: usize| usual.exchanges.get(index).map(|asked| prompts::wording(&asked.output.ends()));
        if fork.index > 0 && wording_at(fork.index - 1) == wording_at(fork.index + 1) && !fork.is_level {
            return None;
        }
        // A choice may be offered in plain words, and may lead to a game that takes its moves in another way.
        let is_mentioned = answer.parse::<u8>().is_ok() && fork.prompt.split_whitespace().any(|word| word == answer);
        match fork.is_open_ended() {
            true => is_mentioned.then(|| Hints { terminal: self.hints.terminal, ..Hints::default() }),
            false => Some(self.hints.clone()),
        }
    }

    /// What comes after a dialect's last opening answer.
    fn next_question(&self, dialect: &Dialect) -> Result<NextQuestion, Fault> {
        let (table, last) = (Table::open(self.program, dialect, &self.probe)?, dialect.opening.len() - 1);
        if table.has_ended() || self.has_played_itself(&table) {
            return Ok(NextQuestion::None);
        }
        let asked_at = |index: usize| table.exchanges.get(index).map(|asked| asked.output.ends()).unwrap_or_default();
        let next = asked_at(last + 1);
        let again = (prompts::wording(&asked_at(last)) == prompts::wording(&next)).then_some(last);
        let earlier = (0..last).rfind(|&earlier| prompts::end_alike(&asked_at(earlier), &next));
        Ok(earlier.or(again).map_or(NextQuestion::New, NextQuestion::Earlier))
    }

    fn has_played_itself(&self, table: &Table) -> bool {
        self.probe.chooses_sides() && table.since(0).boards.last().is_some_and(|board| board.is_finished())
    }

    fn search_beyond(&self, opened: Dialect, hints: &Hints) -> Result<Detour, Fault> {
        let mut lab =
            Lab { starts: MOST_STARTS - STARTS_FOR_A_DETOUR, ..Lab::new(self.program, &self.probe.protocol, hints) };
        lab.search(vec![Dialect { guessed: true, ..opened }])?;
        Ok(match lab.best.reach {
            Reach::Moves => Detour::Game(lab.best.dialect.into()),
            // It takes moves and answers none, as a game for two people does.
            _ if !lab.landed.is_empty() => Detour::NoGame,
            _ => Detour::Unknown,
        })
    }
}
