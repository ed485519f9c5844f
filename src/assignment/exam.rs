//! A suite together with the assignment that it sets. This is the one dispatch on an assignment's name.

use std::sync::Arc;

use super::functions::Functions;
use super::interface::Assignment;
use super::opps::Opps;
use super::search::Search;
use crate::evidence::BUILD;
use crate::game::Position;
use crate::suite::{BadRule, Case, Rules, Source, Suite};
use crate::text::{Problem, yaml};

pub struct Exam {
    pub suite: Suite,
    pub assignment: Arc<dyn Assignment>,
}

/// `boards` are those of the suite's cases.
fn set_by(rules: &Rules, boards: &[Position]) -> Result<Arc<dyn Assignment>, BadRule> {
    Ok(match rules.assignment.spelling() {
        "opps" => Arc::new(Opps::checked(&rules.variant())?),
        "minimax" => Arc::new(Search::new(true, rules.variant(), boards)?),
        "classic" => Arc::new(Search::new(false, rules.variant(), boards)?),
        "functions" => Arc::new(Functions::set_by(rules)?),
        _ => return Err(BadRule::new("assignment", "expected opps, minimax, classic or functions")),
    })
}

fn parse(text: &str, boards: &[Position]) -> Result<(Rules, Arc<dyn Assignment>), Problem> {
    let rules = Rules::parse(text)?;
    let assignment = set_by(&rules, boards)
        .map_err(|BadRule { key, cause }| yaml::problem_at(text, &key, format!("{key}: {cause}")))?;
    rules.check_judged(assignment.judged_parts())?;
    Ok((rules, assignment))
}

/// A suite's rules, without its cases.
pub fn read_rules(source: &Source) -> Result<Rules, Problem> {
    Ok(source.read_rules(|text| parse(text, &[]))?.0)
}

impl Exam {
    /// Opens what `-a` names, with its generated cases.
    pub fn open(name_or_folder: &str, seed: Option<u32>) -> Result<Self, Problem> {
        let mut exam = Self::open_stored(name_or_folder)?;
        exam.generate(seed.or(exam.suite.rules.seed).unwrap_or(0));
        Ok(exam)
    }

    /// Opens only what is in the suite's files.
    pub fn open_stored(name_or_folder: &str) -> Result<Self, Problem> {
        let (name, source) = Source::find(name_or_folder)?;
        Self::read(name, source)
    }

    pub fn read(name: String, source: Source) -> Result<Self, Problem> {
        let boards = source.boards()?;
        let (rules, assignment) = source.read_rules(|text| parse(text, &boards))?;
        Ok(Self { suite: Suite::read(name, source, rules, &*assignment)?, assignment })
    }

    /// Some cases under the rules of a `suite.yaml`, with every answer from the engine and none from a snapshot.
    pub fn by_the_rules(suite: &Suite, rules: &str, cases: &[Case]) -> Result<Self, Problem> {
        let boards: Vec<Position> = cases.iter().map(|case| case.position.clone()).collect();
        let (rules, assignment) = parse(rules, &boards)?;
        let unlisted =
            |case: &Case| Case::unlisted(&case.name, case.position.clone().under(rules.game), case.script.clone());
        let fitting =
            cases.iter().map(unlisted).filter(|case| assignment.misfit(&case.position, &case.script).is_none());
        let cases = fitting.map(|case| Case { is_scored: assignment.is_scored(&case.position), ..case }).collect();
        Ok(Self { suite: Suite { rules, ..suite.with_cases(cases) }, assignment })
    }

    /// Leaves out the other parts, the bands, and the cases that only those parts need. No names leave out nothing.
    pub fn keep_parts(&mut self, names: &[String]) -> Result<(), Problem> {
        let rules = &mut self.suite.rules;
        let judged: Vec<&str> = rules.parts.iter().filter(|part| !part.manual).map(|part| part.id.as_str()).collect();
        if let Some(name) = names.iter().find(|name| !judged.contains(&name.as_str())) {
            return Err(Problem::new(format!(
                "`{name}` is no part that can be checked; those are {}",
                judged.join(", ")
            )));
        }
        if !names.is_empty() {
            rules.parts.retain(|part| part.id == BUILD || names.contains(&part.id));
            rules.bands = None;
            self.suite.cases.retain(|case| names.iter().any(|part| self.assignment.bears_on(case, part)));
        }
        Ok(())
    }

    /// Adds the hidden cases that come from a seed.
    pub fn generate(&mut self, seed: u32) {
        self.suite.generate(seed, &*self.assignment);
    }
}
