//! What every assignment provides.

use super::common::mistake::KnownMistake;
use super::runner::Runner;
use crate::drive::{Fault, Program, Protocol};
use crate::evidence::{Check, Examination};
use crate::record::{Recording, Turn};
use crate::submission::{Settings, Submission};
use crate::suite::{Case, Facts, Handout, Setting, Suite};

/// Examining is two steps. `observe` runs programs through the runner's tape; it may adapt to what it sees and to the
/// rules of the game, and never to a snapshot's answers or a suite's policy. `assess` turns what was observed into checks.
pub trait Assignment: Handout + Send + Sync {
    /// Builds a submission, observes it and assesses it.
    fn examine(&self, runner: &Runner, submission: &Submission, settings: &Settings) -> Result<Examination, Fault>;

    /// None where the assignment is no game at a console. Its snapshots then hold the engine's facts alone.
    fn console(&self) -> Option<&dyn ConsoleGame> {
        None
    }

    /// The rules as the suite sets them, with a worked example, in Markdown for a handout.
    fn rules_in_words(&self) -> String;

    /// The keys of `tictac.yaml` that mean something here.
    fn settings_keys(&self) -> &'static [&'static str];

    /// Whether Java is the only language taken.
    fn needs_only_java(&self) -> bool {
        false
    }

    /// Why `--prove` makes no sense here, if it does not.
    fn cannot_be_proved(&self) -> Option<&'static str> {
        None
    }

    /// False where a part can be judged without this case.
    fn bears_on(&self, _case: &Case, _part: &str) -> bool {
        true
    }

    /// The catalogue that a suite should catch.
    fn mistakes(&self) -> Vec<KnownMistake>;

    /// The checks of the catalogue's player with this code.
    fn play_mistake(&self, suite: &Suite, code: &str) -> Result<Vec<Check>, Fault>;

    /// The parts that take long to judge, and that most mistakes are caught without.
    fn costly_parts(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether the catalogue's players take long over a case, so that it is tried only where the others catch nothing.
    fn is_costly(&self, _case: &Case) -> bool {
        false
    }

    /// One of many small cases, among which `audit` looks for one that catches a survivor.
    fn small_case(&self, number: usize, rng: &mut fastrand::Rng) -> Case;

    /// Cases for `init` to write, where the built-in ones do not suit the rules.
    fn suited_cases(&self) -> Option<Vec<Case>> {
        None
    }

    /// Changes to the rules, under one of which a reference that came out so may be right.
    fn rival_settings(&self, _examination: &Examination) -> Vec<Setting> {
        Vec::new()
    }
}

/// An assignment that any ready program can answer, by playing at a console.
pub trait ConsoleGame: Handout {
    /// Observes and assesses a program that is ready to run.
    fn examine_program(&self, suite: &Suite, program: &dyn Program, proves: bool) -> Result<Examination, Fault>;

    /// Builds a submission, and lends the program that its settings name, or else its likeliest. The borrower is never
    /// called if there is none.
    fn lend(
        &self,
        runner: &Runner,
        submission: &Submission,
        settings: &Settings,
        borrower: Borrower,
    ) -> Result<(), Fault>;

    /// The parts that a ready program cannot show.
    fn parts_needing_source(&self) -> &'static [&'static str] {
        &[]
    }

    /// How a ready program is played.
    fn protocol(&self) -> Protocol;

    /// What `tictac play --player` calls the model answer.
    fn reference_player(&self) -> &'static str;

    /// Replaces the engine's facts with any others that a reference program shows. The error says what it should show.
    fn take_shown_facts(&self, _recording: &Recording, _turn: &Turn, _facts: &mut Facts) -> Result<(), &'static str> {
        Ok(())
    }

    /// The parts that a case's text decides under `run --exact`.
    fn parts_decided_by_text(&self, case: &Case) -> &'static [&'static str];
}

/// A submission's program, ready for a person to play.
pub struct Lent<'a> {
    pub program: &'a dyn Program,
    pub protocol: Protocol,
    /// Its source file or class. None for a command.
    pub entry: Option<&'a str>,
}

pub type Borrower<'a> = &'a mut dyn FnMut(Lent);
