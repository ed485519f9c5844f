//! Finds a submission's alpha-beta version, which may be its only program, a second one, a choice in a menu, or a flag.

use super::observe::{Observer, ProgramRun};
use super::programs::{Extras, Listed, Programs};
use super::pruning::{Signs, is_named_for_pruning};
use super::rules::Search;
use super::trees::Trees;
use crate::assignment::common::dialect::hints;
use crate::assignment::runner::Runner;
use crate::drive::{Fault, Hints, Program};
use crate::record::Dialect;
use crate::submission::Settings;
use crate::submission::build::Unbuilt;

pub enum Bonus<'a> {
    /// The main program prunes.
    Own,
    /// Another version, which prunes or was surely meant to. Only one that prunes has played the cases.
    Other {
        name: String,
        run: Box<ProgramRun<'a>>,
    },
    Unbuilt {
        name: Option<String>,
        why: Box<Unbuilt>,
    },
    NotFound,
}

/// One way of starting the submission that may prune.
struct WayToStart<'e> {
    entry: &'e Listed,
    args: Vec<String>,
    hints: Hints,
    /// Whether it is surely meant to prune.
    is_meant: bool,
}

pub struct PlainVersion<'a> {
    /// With the arguments that switch pruning off.
    pub command: String,
    pub run: ProgramRun<'a>,
}

pub struct BonusSearch<'a, 'f> {
    pub search: &'f Search,
    pub runner: &'f Runner<'a>,
    pub programs: &'f Programs,
    pub pruning: &'f Signs,
    pub data: &'f [(&'f str, &'f [u8])],
}

impl<'a, 'f> BonusSearch<'a, 'f> {
    pub fn find(&self, entry: &'f Listed, main: &ProgramRun, settings: &Settings) -> Result<Bonus<'a>, Fault> {
        let Some(given) = settings.for_alpha_beta() else { return self.infer(entry, main, settings) };
        let entry = match self.programs.named_by(&given) {
            Ok(named) if given.run.is_some() || given.entry.is_some() => named[0],
            Ok(_) => entry,
            Err(finding) => return Ok(Bonus::Unbuilt { name: None, why: Unbuilt::Foreign(finding).into() }),
        };
        let (args, hints) = (given.args.clone().unwrap_or_default().0, Hints { wants_pruning: true, ..hints(&given) });
        self.try_each(vec![WayToStart { entry, args, hints, is_meant: true }])
    }

    /// None unless the program prunes until it is told not to.
    pub fn plain_version(
        &self,
        entry: &Listed,
        main: &ProgramRun,
        settings: &Settings,
    ) -> Result<Option<PlainVersion<'a>>, Fault> {
        let is_open = main.cuts() && settings.args.is_none() && settings.for_alpha_beta().is_none();
        let Some(switch) = self.pruning.off_switch.clone().filter(|_| is_open) else { return Ok(None) };
        let dialect = &main.learnt.dialect;
        let hints = Hints { opening: Some(dialect.opening.clone()), ..in_the_manner_of(dialect, hints(settings)) };
        for args in [vec!["{file}".to_owned(), switch.clone()], vec![switch]] {
            let extras = Extras { args: &args, data: self.data };
            let mut program = self.programs.program(self.runner, &self.search.console_protocol(), entry, extras);
            program.name += " without pruning";
            let observer = self.observer_of(&program);
            let probed = observer.probe(&hints, false)?;
            if probed.trees.as_ref().is_some_and(Trees::is_right_and_uncut) {
                let run = observer.finish(probed, &hints, false, self.runner.proves)?;
                return Ok(Some(PlainVersion { command: entry.with_args(&args), run }));
            }
        }
        Ok(None)
    }

    fn observer_of<'p>(&'p self, program: &'p dyn Program) -> Observer<'a, 'p> {
        Observer { search: self.search, suite: self.runner.suite, program, onlooker: self.runner.onlooker }
    }

    fn infer(&self, entry: &'f Listed, main: &ProgramRun, settings: &Settings) -> Result<Bonus<'a>, Fault> {
        // A plain tree that lacks a move looks like a bad cut, so a flawed tree must not hide a second program.
        if main.trees.as_ref().is_some_and(Trees::cuts_soundly) && main.plays_by_the_rules(self.search) {
            return Ok(Bonus::Own);
        }
        let has_signs =
            self.pruning.is_anywhere || self.programs.listed.iter().any(|other| is_named_for_pruning(&other.name));
        Ok(
            match self.try_each(if has_signs {
                self.ways(entry, &main.learnt.dialect, hints(settings))
            } else {
                Vec::new()
            })? {
                Bonus::NotFound if main.cuts() => Bonus::Own,
                bonus => bonus,
            },
        )
    }

    /// The other programs, then the main one with other opening answers, then with each likely switch.
    fn ways(&self, main: &'f Listed, dialect: &Dialect, given: Hints) -> Vec<WayToStart<'f>> {
        let unknown = Hints { wants_pruning: true, marks: given.marks, node_line: given.node_line, ..Hints::default() };
        let others = self.programs.listed.iter().filter(|entry| entry.name != main.name);
        let other = |entry: &'f Listed| WayToStart {
            entry,
            args: Vec::new(),
            hints: unknown.clone(),
            is_meant: is_named_for_pruning(&entry.name),
        };
        let mut ways: Vec<WayToStart> = others.map(other).collect();
        ways.sort_by_key(|variant| !variant.is_meant);

        let same = in_the_manner_of(dialect, unknown);
        let of_main =
            |args, opening| WayToStart { entry: main, args, hints: Hints { opening, ..same.clone() }, is_meant: false };
        ways.extend((!dialect.opening.is_empty()).then(|| of_main(Vec::new(), None)));
        for switch in &self.pruning.switches {
            let after_file = [&["{file}".to_owned()], &switch[..]].concat();
            ways.extend([after_file, switch.clone()].map(|args| of_main(args, Some(dialect.opening.clone()))));
        }
        ways
    }

    /// The first that prunes, or else the first that was meant to.
    fn try_each(&self, ways: Vec<WayToStart>) -> Result<Bonus<'a>, Fault> {
        let mut meant = None;
        for WayToStart { entry, args, hints, is_meant } in ways {
            let name = entry.with_args(&args);
            if let Some(why) = entry.failure.clone() {
                meant = meant.or(is_meant.then_some(Bonus::Unbuilt { name: Some(name), why: why.into() }));
                continue;
            }
            let extras = Extras { args: &args, data: self.data };
            let mut program = self.programs.program(self.runner, &self.search.console_protocol(), entry, extras);
            program.name += " for the bonus";
            let observer = self.observer_of(&program);
            let mut run = Box::new(observer.probe(&hints, true)?);
            if run.cuts() {
                observer.play_games(&mut run)?;
                return Ok(Bonus::Other { name, run });
            }
            meant = meant.or(is_meant.then_some(Bonus::Other { name, run }));
        }
        Ok(meant.unwrap_or(Bonus::NotFound))
    }
}

/// Another version of one program reads its file and its moves in the same way.
fn in_the_manner_of(dialect: &Dialect, hints: Hints) -> Hints {
    Hints {
        file: Some(dialect.file),
        terminal: Some(dialect.terminal),
        syntax: Some(dialect.syntax.clone()),
        between: dialect.between.clone(),
        ..hints
    }
}
