//! The functions assignment: a Python module whose seven functions are called on the positions of the 3x3 game.

mod assess;
mod choice;
mod diagnose;
mod import;
mod interpreter;
mod judge;
mod mistakes;
mod model;
mod module;
mod notation;
mod observe;
mod part;
mod remarks;
mod rules;
mod spots;
mod survey;
#[cfg(test)]
mod tests;
mod topic;
mod words;

pub use rules::Functions;

use super::common::mistake::{KnownMistake, Mistake};
use super::common::settings_text::settings_to_start_from;
use super::common::unplayed::{throughout, unbuilt, without_source};
use super::interface::Assignment;
use super::runner::Runner;
use crate::drive::Fault;
use crate::evidence::{Assumption, Check, Examination, Reading, Verdict};
use crate::submission::build::Unbuilt;
use crate::submission::{Settings, Submission};
use crate::suite::{Case, Suite, below};
use choice::ChosenFile;
use mistakes::CATALOGUE;
use model::ModelModule;
use module::StudentModule;
use observe::Surveyor;

impl Assignment for Functions {
    fn examine(&self, runner: &Runner, submission: &Submission, settings: &Settings) -> Result<Examination, Fault> {
        let rules = &runner.suite.rules;
        let ChosenFile { source, doubt } = match choice::choose(submission, settings) {
            Ok(Some(chosen)) => chosen,
            Ok(None) => return Ok(without_source(rules, submission)),
            Err(finding) => return Ok(throughout(rules, Verdict::Review, finding)),
        };
        let mut examination = match StudentModule::load(runner, submission, &source)? {
            Ok(mut module) => examine_module(runner, &mut module)?,
            Err(why) => unbuilt(rules, why),
        };
        examination.checks = resting_on(doubt, examination.checks);
        examination.inferred.insert(0, ("Module".to_owned(), crate::text::plain(&source.path)));
        Ok(Examination { settings: Some(settings_to_start_from(Some(&source.path), None)), ..examination })
    }

    fn rules_in_words(&self) -> String {
        words::rules_in_words()
    }

    fn settings_keys(&self) -> &'static [&'static str] {
        &["version", "entry"]
    }

    fn mistakes(&self) -> Vec<KnownMistake> {
        CATALOGUE.iter().map(Mistake::known).collect()
    }

    fn play_mistake(&self, suite: &Suite, code: &str) -> Result<Vec<Check>, Fault> {
        let model = ModelModule(CATALOGUE.iter().find(|mistake| mistake.code == code).map(|mistake| mistake.flaw));
        let spots: Vec<_> = observe::placed_cases(suite).into_iter().map(|(_, spot)| spot).collect();
        Ok(assess::assess(suite, &model.surveyed_on(&spots), false))
    }

    fn small_case(&self, number: usize, rng: &mut fastrand::Rng) -> Case {
        let spot = &spots::all()[below(spots::all().len(), rng)];
        Case::unlisted(&number.to_string(), spot.position.clone(), Vec::new())
    }
}

fn examine_module(runner: &Runner, module: &mut StudentModule) -> Result<Examination, Fault> {
    let suite = runner.suite;
    if let Some(finding) = import::wants_something(&module.import) {
        return Ok(unbuilt(&suite.rules, Unbuilt::Foreign(finding)));
    }
    let (initial_state, sweeps) = (module.initial_state()?, !suite.is_narrowed());
    let surveys = Surveyor { module, suite, sweeps, proves: runner.proves }.observe()?;

    let build = import::build_check(&module.import, &initial_state);
    let mut checks = resting_on(import::doubt(&module.import), assess::assess(suite, &surveys, sweeps));
    checks.extend(import::undefined(&module.import, &build));
    checks.push(build);
    remarks::form_of_actions(&mut checks, &surveys);
    let mut examination = Examination { checks, ..Examination::default() };
    if sweeps {
        remarks::coverage(&mut examination, &surveys);
    }
    remarks::habits(&mut examination, &surveys);
    Ok(examination)
}

/// Each check is settled alone, so that each one that is held back says why.
fn resting_on(doubt: Option<Assumption>, checks: Vec<Check>) -> Vec<Check> {
    checks.into_iter().flat_map(|check| Reading::of([check]).assuming(doubt.clone()).settled()).collect()
}
