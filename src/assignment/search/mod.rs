//! The search assignment: a player that reads a board file and prints its minimax tree. `classic` is the same with
//! neither file nor tree.

mod assess;
mod bonus;
mod diagnose;
mod entries;
mod input;
mod mistakes;
mod moves;
mod observe;
mod part;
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

pub use rules::Search;

use super::common::mistake::{KnownMistake, Mistake};
use super::common::small_case::small_case;
use super::common::unplayed::{unbuilt, without_source};
use super::interface::{Assignment, ConsoleGame};
use super::runner::Runner;
use crate::drive::{Fault, Program, Protocol};
use crate::evidence::{Check, Examination};
use crate::game::{Mark, Position};
use crate::submission::{Settings, Submission};
use crate::suite::script::Entry;
use crate::suite::{Case, Draft, Suite, random_position};
use entries::Found;
use mistakes::{CATALOGUE, SearchFlaw};
use simulated::{ModelProgram, Plain};

impl Assignment for Search {
    fn examine(&self, runner: &Runner, submission: &Submission, settings: &Settings) -> Result<Examination, Fault> {
        match entries::observe(self, runner, submission, settings)? {
            Found::NoSource => Ok(without_source(&runner.suite.rules, submission)),
            Found::Unbuilt(why) => Ok(unbuilt(&runner.suite.rules, why)),
            Found::Program(run) => assess::submission(self, &runner.suite.rules, &run),
        }
    }

    fn console(&self) -> Option<&dyn ConsoleGame> {
        Some(self)
    }

    fn rules_in_words(&self) -> String {
        String::new()
    }

    fn settings_keys(&self) -> &'static [&'static str] {
        let keys = &["version", "entry", "build", "run", "opening", "move", "terminal", "alpha_beta"];
        &keys[..keys.len() - usize::from(!self.prints_tree)]
    }

    fn mistakes(&self) -> Vec<KnownMistake> {
        CATALOGUE
            .iter()
            .filter(|one| self.prints_tree || one.flaw.shows_in_a_classic_game())
            .map(Mistake::known)
            .collect()
    }

    fn play_mistake(&self, suite: &Suite, code: &str) -> Result<Vec<Check>, Fault> {
        let flaw = CATALOGUE.iter().find(|mistake| mistake.code == code).map(|mistake| mistake.flaw);
        let run = observe::alone(
            self,
            suite,
            &ModelProgram { flaw, manner: &Plain },
            false,
            flaw == Some(SearchFlaw::UnsoundCut),
        )?;
        Ok(assess::alone(self, &run)?.checks)
    }

    fn is_costly(&self, case: &Case) -> bool {
        self.prints_tree && case.position.board.blanks().count() >= 8
    }

    fn small_case(&self, number: usize, rng: &mut fastrand::Rng) -> Case {
        let size = if number % 4 == 3 { 4 } else { 3 };
        let draft = match self.prints_tree {
            true => Draft { position: random_position(size, size * size - rng.usize(3..7), rng), scripted: 2 },
            false => Draft { position: Position { mover: Mark::O, ..Position::start(3) }, scripted: 4 },
        };
        let mut case = small_case(number, draft, rng);
        if let Some(first) = case.script.first().filter(|_| number.is_multiple_of(3)) {
            let invalid = [Entry::Typed("k".into()), Entry::Square { row: 9, col: 9 }, first.clone()];
            case.script.insert(1, invalid[number / 3 % 3].clone());
        }
        case
    }
}

impl ConsoleGame for Search {
    fn examine_program(&self, suite: &Suite, program: &dyn Program, proves: bool) -> Result<Examination, Fault> {
        assess::alone(self, &observe::alone(self, suite, program, proves, false)?)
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
