//! The opps assignment: a class that scores squares in two arrays, and remembers boards.

mod assess;
mod catalogue;
mod in_words;
mod key;
mod mistakes;
mod names;
mod object;
mod observation;
mod observe;
mod part;
pub mod pasted;
mod printed;
#[cfg(test)]
mod properties;
pub(super) mod reference;
mod rivals;
mod rules;
mod simulated;
mod student;
#[cfg(test)]
mod tests;
mod validate;

pub use rules::Opps;

use super::common::mistake::KnownMistake;
use super::common::small_case::small_case;
use super::common::unplayed::unbuilt;
use super::interface::{Assignment, Borrower, ConsoleGame};
use super::runner::Runner;
use crate::drive::{Fault, Program, Protocol, Sides};
use crate::evidence::{Check, Examination};
use crate::record::{Recording, Turn};
use crate::submission::{Settings, Submission};
use crate::suite::script::Entry;
use crate::suite::{Case, Draft, Facts, OppsLanguage, Setting, Suite, random_position};
use catalogue::catalogue;
use mistakes::OppsFlaw;
use student::ObservedClasses;

impl Assignment for Opps {
    fn examine(&self, runner: &Runner, submission: &Submission, settings: &Settings) -> Result<Examination, Fault> {
        Ok(match student::observe(self, runner, submission, settings)? {
            ObservedClasses::NoSource => super::common::unplayed::without_source(&runner.suite.rules, submission),
            ObservedClasses::Unbuilt(why) => unbuilt(&runner.suite.rules, why),
            ObservedClasses::Ran { classes, failure, stale_names } => {
                assess::submission(self, &runner.suite.rules, &classes, failure, &stale_names)
            }
        })
    }

    fn console(&self) -> Option<&dyn ConsoleGame> {
        Some(self)
    }

    fn rules_in_words(&self) -> String {
        in_words::rules_in_words(self)
    }

    fn settings_keys(&self) -> &'static [&'static str] {
        &["version", "entry", "opening", "move", "between", "marks"]
    }

    fn needs_only_java(&self) -> bool {
        self.language == OppsLanguage::Java
    }

    fn cannot_be_proved(&self) -> Option<&'static str> {
        Some("--prove is for minimax and classic: the opps heuristic does not play optimally")
    }

    fn mistakes(&self) -> Vec<KnownMistake> {
        catalogue(self).into_iter().map(|mistake| mistake.known).collect()
    }

    fn play_mistake(&self, suite: &Suite, code: &str) -> Result<Vec<Check>, Fault> {
        let flaw = catalogue(self).iter().find(|mistake| mistake.known.code == code).map(|mistake| mistake.flaw);
        let stale_names = if flaw == Some(OppsFlaw::LastTermsRules) { self.names.telling() } else { Vec::new() };
        Ok(assess::submission(self, &suite.rules, &[simulated::observe(self, suite, flaw)?], None, &stale_names).checks)
    }

    fn small_case(&self, number: usize, rng: &mut fastrand::Rng) -> Case {
        let (size, is_game) = (if number % 4 == 3 { 4 } else { 3 }, number.is_multiple_of(5));
        let position = random_position(size, if is_game { 1 } else { rng.usize(1..size * size) }, rng);
        let mut case = small_case(number, Draft { position, scripted: if is_game { 4 } else { 0 } }, rng);
        if is_game && number.is_multiple_of(3) {
            case.script.insert(0, Entry::NewGame);
        }
        case
    }

    fn rival_settings(&self, examination: &Examination) -> Vec<Setting> {
        rivals::settings(self, examination)
    }
}

impl ConsoleGame for Opps {
    fn examine_program(&self, suite: &Suite, program: &dyn Program, _: bool) -> Result<Examination, Fault> {
        Ok(printed::assess(self, &suite.rules, &printed::observe(self, suite, program)?))
    }

    fn lend(
        &self,
        runner: &Runner,
        submission: &Submission,
        settings: &Settings,
        borrower: Borrower,
    ) -> Result<(), Fault> {
        student::lend(self, runner, submission, settings, borrower)
    }

    fn parts_needing_source(&self) -> &'static [&'static str] {
        &[part::PATHS, part::STATE, part::MEMORY]
    }

    fn protocol(&self) -> Protocol {
        self.protocol_with(Sides::FromFile)
    }

    fn reference_player(&self) -> &'static str {
        "opps"
    }

    fn take_shown_facts(&self, recording: &Recording, turn: &Turn, facts: &mut Facts) -> Result<(), &'static str> {
        facts.arrays = Some(printed::printed_arrays(self, recording, turn).ok_or("its arrays could not be read")?);
        Ok(())
    }

    fn parts_decided_by_text(&self, case: &Case) -> &'static [&'static str] {
        match case.script.is_empty() {
            true => &[part::ARRAYS, part::MOVES],
            false if case.restarts() => &[part::NEW_GAME],
            false => &[part::GAME],
        }
    }
}
