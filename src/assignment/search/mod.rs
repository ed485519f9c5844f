//! The search assignment: a player that reads a board file and prints its minimax tree. `classic` is the same with
//! neither file nor tree.

mod assess;
mod bonus;
mod cases;
mod catalogue;
mod closing;
mod diagnose;
mod entries;
mod games;
mod input;
mod invalid;
mod last_term;
mod luck;
mod mistakes;
mod moves;
mod observe;
mod own_tree;
mod part;
mod positions;
mod probes;
mod programs;
mod prove;
mod pruning;
pub(super) mod reference;
mod rules;
mod simulated;
#[cfg(test)]
mod tests;
pub mod tree;
mod trees;
mod turned;
mod words;

pub use rules::Search;

use super::common::mistake::{KnownMistake, Mistake};
use super::common::unplayed::without_source;
use super::interface::{Assignment, Borrower, ConsoleGame, Lent};
use super::runner::Runner;
use crate::drive::{Fault, Program, Protocol};
use crate::engine::most_nodes;
use crate::evidence::{Check, Examination};
use crate::game::Goal;
use crate::submission::{Settings, Submission};
use crate::suite::{Case, Setting, Suite};
use catalogue::catalogue;
use entries::Found;
use mistakes::SearchFlaw;
use programs::{Extras, Programs};
use pruning::Signs;
use simulated::{ModelProgram, Plain};

impl Assignment for Search {
    fn examine(&self, runner: &Runner, submission: &Submission, settings: &Settings) -> Result<Examination, Fault> {
        match entries::observe(self, runner, submission, settings)? {
            Found::NoSource => Ok(without_source(&runner.suite.rules, submission)),
            Found::Unbuilt(why) => {
                Ok(assess::unbuilt(&runner.suite.rules, *why, &Signs::in_work(submission, &submission.sources())))
            }
            Found::Program(run) => assess::submission(self, &runner.suite.rules, &run),
        }
    }

    fn console(&self) -> Option<&dyn ConsoleGame> {
        Some(self)
    }

    fn rules_in_words(&self) -> String {
        words::rules(self)
    }

    fn settings_keys(&self) -> &'static [&'static str] {
        let keys = &[
            "version",
            "entry",
            "build",
            "run",
            "opening",
            "move",
            "between",
            "marks",
            "won",
            "terminal",
            "tree",
            "alpha_beta",
        ];
        &keys[..keys.len() - if self.prints_tree { 0 } else { 2 }]
    }

    fn cannot_be_proved(&self) -> Option<&'static str> {
        (self.shapes[0].sides() != [3, 3]).then_some("--prove walks the 3x3 board, and this suite has none")
    }

    fn bears_on(&self, case: &Case, id: &str) -> bool {
        id != part::BUILD && case.has_invalid_moves() == (id == part::INPUT)
    }

    fn mistakes(&self) -> Vec<KnownMistake> {
        catalogue(self).iter().map(Mistake::known).collect()
    }

    fn play_mistake(&self, suite: &Suite, code: &str) -> Result<Vec<Check>, Fault> {
        let flaw = catalogue(self).iter().find(|mistake| mistake.code == code).map(|mistake| mistake.flaw);
        let program = ModelProgram { search: self, flaw, manner: &Plain };
        Ok(assess::alone(self, &observe::alone(self, suite, &program, false, flaw == Some(SearchFlaw::UnsoundCut))?)?
            .checks)
    }

    fn costly_parts(&self) -> &'static [&'static str] {
        if self.prints_tree { &[part::TREE, part::ALPHA_BETA] } else { &[] }
    }

    fn is_costly(&self, case: &Case) -> bool {
        self.prints_tree && most_nodes(case.position.board.blanks().count() as u32, self.horizon.as_ref()) > 100_000
    }

    fn small_case(&self, number: usize, rng: &mut fastrand::Rng) -> Case {
        cases::small(self, number, rng)
    }

    fn suited_cases(&self) -> Option<Vec<Case>> {
        (!self.is_unchanged()).then(|| cases::suited(self))
    }

    fn rival_settings(&self, _: &Examination) -> Vec<Setting> {
        let (game, longest) = (self.variant.game, self.shapes[0].rows.max(self.shapes[0].cols));
        let goal = Setting::new("game.goal", if game.goal == Goal::Make { "avoid" } else { "make" });
        let runs = (3..=longest)
            .filter(|&run| self.shapes.iter().any(|shape| shape.run() != run))
            .map(|run| Setting::new("game.run", run));
        let depths = (1..=4)
            .filter(|&depth| self.variant.search.depth != Some(depth))
            .map(|depth| Setting::new("search.depth", depth));
        let without = ["search.lines", "search"].map(Setting::removed).into_iter().filter(|_| self.horizon.is_some());
        [goal].into_iter().chain(runs).chain(without).chain(depths).collect()
    }
}

impl ConsoleGame for Search {
    fn examine_program(&self, suite: &Suite, program: &dyn Program, proves: bool) -> Result<Examination, Fault> {
        assess::alone(self, &observe::alone(self, suite, program, proves, false)?)
    }

    fn lend(
        &self,
        runner: &Runner,
        submission: &Submission,
        settings: &Settings,
        borrower: Borrower,
    ) -> Result<(), Fault> {
        let (programs, protocol) = (Programs::build(runner, submission, settings)?, self.console_protocol());
        let (args, data) = (settings.args.clone().unwrap_or_default().0, submission.named_data(&submission.sources()));
        if let Some(entry) = programs.named_by(settings).into_iter().flatten().find(|entry| entry.failure.is_none()) {
            let program = programs.program(runner, &protocol, entry, Extras { args: &args, data: &data });
            borrower(Lent { program: &program, protocol, entry: entry.language.as_ref().map(|_| entry.name.as_str()) });
        }
        Ok(())
    }

    fn protocol(&self) -> Protocol {
        self.console_protocol()
    }

    fn reference_player(&self) -> &'static str {
        if self.prints_tree { "minimax" } else { "classic" }
    }

    fn parts_decided_by_text(&self, case: &Case) -> &'static [&'static str] {
        if case.has_invalid_moves() { &[part::INPUT] } else { &[part::PLAY, part::TREE] }
    }
}
