//! A suite together with the assignment that it sets. This is the one dispatch on an assignment's name.

use std::sync::Arc;

use super::interface::Assignment;
use super::opps::Opps;
use super::search::Search;
use crate::suite::{BadRule, Rules, Source, Suite};
use crate::text::{Problem, yaml};

pub struct Exam {
    pub suite: Suite,
    pub assignment: Arc<dyn Assignment>,
}

fn set_by(rules: &Rules) -> Result<Arc<dyn Assignment>, BadRule> {
    Ok(match rules.assignment.spelling() {
        "opps" => Arc::new(Opps::checked(&rules.variant())?),
        "minimax" => Arc::new(Search::MINIMAX),
        "classic" => Arc::new(Search::CLASSIC),
        _ => return Err(BadRule::new("assignment", "expected opps, minimax or classic")),
    })
}

fn parse(text: &str) -> Result<(Rules, Arc<dyn Assignment>), Problem> {
    let rules = Rules::parse(text)?;
    let assignment =
        set_by(&rules).map_err(|BadRule { key, cause }| yaml::problem_at(text, &key, format!("{key}: {cause}")))?;
    rules.check_judged(assignment.judged_parts())?;
    Ok((rules, assignment))
}

/// A suite's rules, without its cases.
pub fn read_rules(source: &Source) -> Result<Rules, Problem> {
    Ok(source.read_rules(parse)?.0)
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
        let (rules, assignment) = source.read_rules(parse)?;
        Ok(Self { suite: Suite::read(name, source, rules, &*assignment)?, assignment })
    }

    /// Adds the hidden cases that come from a seed.
    pub fn generate(&mut self, seed: u32) {
        self.suite.generate(seed, &*self.assignment);
    }
}
