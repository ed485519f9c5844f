//! Finds the program to grade among a submission's entry points.

use std::collections::VecDeque;

use super::bonus::{Bonus, BonusSearch, PlainVersion};
use super::observe::{Observer, ProgramRun};
use super::part;
use super::programs::{Extras, Listed, Programs};
use super::pruning::{Signs, is_named_for_pruning};
use super::rules::Search;
use crate::assignment::common::dialect::{hints, unlearnt};
use crate::assignment::common::standing::best;
use crate::assignment::common::stops;
use crate::assignment::runner::Runner;
use crate::drive::{self, Fault, Hints, Reach};
use crate::evidence::Code;
use crate::submission::build::Unbuilt;
use crate::submission::{Settings, SourceFile, Submission};

pub enum Found<'a> {
    NoSource,
    Unbuilt(Box<Unbuilt>),
    Program(Box<SubmissionRun<'a>>),
}

/// All that was seen of one submission.
pub struct SubmissionRun<'a> {
    pub name: String,
    /// The name, and what it had to be given so as not to prune.
    pub command: String,
    pub language: Option<String>,
    pub main: ProgramRun<'a>,
    /// Whether another of its programs runs too, and may be meant for some boards.
    pub has_rival: bool,
    /// None where the suite has no such part.
    pub bonus: Option<Bonus<'a>>,
    pub pruning: Signs,
}

pub fn observe<'a>(
    search: &Search,
    runner: &Runner<'a>,
    submission: &Submission,
    settings: &Settings,
) -> Result<Found<'a>, Fault> {
    let (programs, sources) = (Programs::build(runner, submission, settings)?, submission.sources());
    let candidates = match programs.named_by(settings) {
        _ if programs.listed.is_empty() => return Ok(Found::NoSource),
        Ok(candidates) => candidates,
        Err(finding) => return Ok(Found::Unbuilt(Unbuilt::Foreign(finding).into())),
    };
    let pruning = Signs::in_work(submission, &sources);
    let finder = Finder { search, runner, programs: &programs, settings, sources: &sources, pruning: &pruning };
    let found = finder.find(&candidates, &[])?;
    // A program runs in an empty folder, where no old output can pass for new. One that misses a file gets its own.
    let data = submission.named_data(&sources);
    if data.is_empty()
        || !found.main().is_some_and(|run| run.recordings().chain([&run.learnt.sample]).any(stops::wants_something))
    {
        return Ok(found);
    }
    let again = finder.find(&candidates, &data)?;
    let unlearnt = again.main().and_then(|run| unlearnt(part::PLAY, &run.learnt));
    Ok(if unlearnt.is_some_and(|check| check.has_code(&Code::DialectUnknown)) { found } else { again })
}

impl<'a> Found<'a> {
    fn main(&self) -> Option<&ProgramRun<'a>> {
        if let Self::Program(run) = self { Some(&run.main) } else { None }
    }
}

struct Finder<'a, 'f> {
    search: &'f Search,
    runner: &'f Runner<'a>,
    programs: &'f Programs,
    settings: &'f Settings,
    sources: &'f [SourceFile],
    pruning: &'f Signs,
}

impl<'a> Finder<'a, '_> {
    fn find(&self, candidates: &[&Listed], data: &[(&str, &[u8])]) -> Result<Found<'a>, Fault> {
        let tried = self.try_each(candidates, data)?;
        let has_rival = self.count_games(&tried) > 1;
        let best = best(tried, |(_, run)| (run.learnt.reach, run.games_by_the_rules(self.search)));
        // A helper that merely runs does not stand in for a main program that does not compile.
        let counts = |(_, run): &(_, ProgramRun)| run.learnt.reach.shows_board() || candidates[0].failure.is_none();
        let Some((entry, main)) = best.filter(counts) else {
            let failure = candidates.iter().find_map(|entry| entry.failure.clone());
            return failure.map(|why| Found::Unbuilt(why.into())).ok_or_else(|| Fault::machine("no program was tried"));
        };
        let has_bonus = self.search.prints_tree && self.runner.suite.rules.part(part::ALPHA_BETA).is_some();
        let Self { search, runner, programs, settings, pruning, .. } = *self;
        let versions = BonusSearch { search, runner, programs, pruning, data };
        let (name, language) = (entry.name.clone(), entry.language.clone());
        let (command, main, bonus) = match versions.plain_version(entry, &main, settings)? {
            Some(PlainVersion { command, run }) => {
                (command, run, has_bonus.then(|| Bonus::Other { name: name.clone(), run: main.into() }))
            }
            None => {
                let bonus = has_bonus.then(|| versions.find(entry, &main, settings)).transpose()?;
                (name.clone(), main, bonus)
            }
        };
        let pruning = pruning.clone();
        Ok(Found::Program(Box::new(SubmissionRun { name, command, language, main, has_rival, bonus, pruning })))
    }

    /// How many may be a game against the computer. A part of a game may have a test of its own that asks for input.
    fn count_games(&self, tried: &[(&Listed, ProgramRun)]) -> usize {
        let plays = |run: &ProgramRun| run.learnt.reach == Reach::Moves;
        let is_a_part = |part: &Listed| tried.iter().any(|(game, run)| plays(run) && game.uses(part, self.sources));
        let may_play = |run: &ProgramRun| run.learnt.reach >= Reach::Prompt && !run.learnt.is_for_two;
        let games = tried.iter().filter(|(entry, run)| plays(run) || may_play(run) && !is_a_part(entry));
        // With no board file there are no other boards, so it matters little which of the losing players is judged.
        let has_one_board = !self.search.console_protocol().reads_file();
        let (losing, others): (Vec<_>, Vec<_>) =
            games.partition(|(_, run)| has_one_board && run.surely_errs(self.search));
        losing.len().min(1) + others.len()
    }

    /// Stops at the first that plays by the rules.
    fn try_each<'e>(
        &self,
        candidates: &[&'e Listed],
        data: &[(&str, &[u8])],
    ) -> Result<Vec<(&'e Listed, ProgramRun<'a>)>, Fault> {
        let (args, protocol) = (self.settings.args.clone().unwrap_or_default().0, self.search.console_protocol());
        let program = |entry| self.programs.program(self.runner, &protocol, entry, Extras { args: &args, data });
        let mut waiting: VecDeque<&Listed> =
            candidates.iter().copied().filter(|entry| entry.failure.is_none()).collect();
        let (mut tried, mut busy): (Vec<(&Listed, ProgramRun)>, Vec<&str>) = (Vec::new(), Vec::new());
        while let Some(entry) = waiting.pop_front() {
            let mut players = tried.iter().map(|(_, run)| run).filter(|run| run.learnt.reach == Reach::Moves);
            // The second program is judged for the bonus, and does not stand in for a first that plays badly.
            if players.any(|run| is_named_for_pruning(&entry.name) || run.plays_by_the_rules(self.search)) {
                break;
            }
            // One that may be a batch job waits until the others have had their turn.
            let is_busy = busy.contains(&entry.name.as_str());
            let has_rivals = waiting.iter().any(|other| !is_named_for_pruning(&other.name));
            if !is_busy && has_rivals && drive::keeps_busy(&program(entry), &protocol)? {
                busy.push(&entry.name);
                waiting.push_back(entry);
                continue;
            }
            let hints = Hints { is_known_to_hang: is_busy, ..hints(self.settings) };
            let observer = Observer {
                search: self.search,
                suite: self.runner.suite,
                program: &program(entry),
                onlooker: self.runner.onlooker,
            };
            tried.push((entry, observer.whole(&hints, self.pruning.is_in_code, self.runner.proves)?));
        }
        Ok(tried)
    }
}
