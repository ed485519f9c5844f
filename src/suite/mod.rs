//! A suite: its rules, its cases and their snapshots.

mod case;
mod facts;
mod generated;
mod handout;
mod opps_rules;
mod rubric;
mod rules;
pub mod script;
mod setting;
pub mod snapshot;
mod source;
mod variant;

use std::path::Path;

use sha2::{Digest, Sha256};

pub use case::{Case, seed_of_case};
pub use facts::{Facts, PathFact};
pub use generated::{below, random_position};
pub use handout::{Draft, Handout};
pub use opps_rules::{OppsLanguage, OppsRules};
pub use rubric::{AnswerKey, Paper, RubricItem};
pub use rules::{Bands, JavaRules, PartRule, Policy, Rules, RunLimits, matches};
pub use setting::Setting;
pub use snapshot::Snapshot;
pub use source::{Source, argument_for_students};
pub use variant::{BadRule, Variant};

use crate::game::{Position, board_file};
use crate::text::{self, Problem};
use script::Entry;

pub struct Suite {
    pub name: String,
    pub source: Source,
    pub rules: Rules,
    /// In order of name. A case that cannot be read is in `broken` instead, so that it does not stop the rest.
    pub cases: Vec<Case>,
    pub broken: Vec<(String, Problem)>,
    pub provided: Vec<Provided>,
    pub seed: u32,
}

/// A file of the earlier assignment's, for submissions that lack it.
#[derive(Clone, Debug)]
pub struct Provided {
    pub name: String,
    pub text: String,
}

impl Suite {
    /// Reads the cases and snapshots that are in the suite's files.
    pub fn read(name: String, source: Source, rules: Rules, handout: &dyn Handout) -> Result<Self, Problem> {
        let files = source.case_files()?;
        let mut suite = Self { name, source, rules, cases: vec![], broken: vec![], provided: vec![], seed: 0 };
        for file in &files {
            let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
            let sibling =
                |wanted: &str| files.iter().find(|other| other.eq_ignore_ascii_case(&format!("{stem}.{wanted}")));
            let misnamed = |cause| (stem.to_owned(), Problem::in_file(&suite.source.case_path(file), cause));
            match extension.to_lowercase().as_str() {
                "board" => match suite.read_case(stem, file, sibling("moves"), handout) {
                    Ok(case) => suite.cases.push(case),
                    Err(problem) => suite.broken.push((stem.to_owned(), problem)),
                },
                "moves" if sibling("board").is_none() => suite.broken.push(misnamed("these moves have no board file")),
                "txt" if stem.ends_with(".board") || stem.ends_with(".moves") => {
                    suite.broken.push(misnamed("an editor added `.txt` to this name; remove it"));
                }
                "java" | "py" if file.starts_with("provided/") => {
                    let text = text::decode(&suite.source.read_case_file(file)?).0;
                    suite.provided.push(Provided { name: file["provided/".len()..].to_owned(), text });
                }
                _ => {}
            }
        }
        if suite.cases.is_empty() && suite.broken.is_empty() {
            return Err(Problem::in_file(&suite.source.case_path(""), "the suite has no `.board` files"));
        }
        suite.check_patterns()?;
        Ok(suite)
    }

    /// Adds the hidden cases that come from a seed.
    pub fn generate(&mut self, seed: u32, handout: &dyn Handout) {
        self.seed = seed;
        self.cases.extend(generated::cases(handout, self.rules.generated, seed));
    }

    fn read_case(
        &self,
        name: &str,
        board: &str,
        moves: Option<&String>,
        handout: &dyn Handout,
    ) -> Result<Case, Problem> {
        let read = |file: &str| Ok::<_, Problem>(text::decode(&self.source.read_case_file(file)?).0);
        let of_file = |file: &str, problem: Problem| problem.of_file(&self.source.case_path(file));
        let position =
            board_file::parse(&read(board)?).map_err(|problem| of_file(board, problem))?.under(self.rules.game);
        let script = match moves {
            Some(file) => script::parse(&read(file)?).map_err(|problem| of_file(file, problem))?,
            None => Vec::new(),
        };
        if let Some(cause) = handout.misfit(&position, &script) {
            return Err(of_file(board, Problem::new(cause)));
        }
        let (snapshot, is_scored) =
            (self.read_snapshot(name, &position, &script, handout), handout.is_scored(&position));
        Ok(Case { name: name.to_owned(), position, script, hidden: self.rules.hides(name), is_scored, snapshot })
    }

    /// A snapshot made for another board, other moves or other rules would mark against the wrong answer, so it is refused.
    fn read_snapshot(
        &self,
        case: &str,
        position: &Position,
        script: &[Entry],
        handout: &dyn Handout,
    ) -> Result<Snapshot, Problem> {
        let (path, text) = (self.source.snapshot_path(case), self.source.snapshot_text(case)?);
        let stale = |what: &str| {
            Err(Problem::in_file(&path, format!("{what} changed since this was made; run `tictac snapshot update`")))
        };
        if Snapshot::rules_in(&text) != self.rules.changes.as_deref() {
            return stale("the rules have");
        }
        let mut snapshot = Snapshot::parse(&text, handout).map_err(|problem| problem.of_file(&path))?;
        snapshot.turns.iter_mut().for_each(|(position, _)| *position = position.clone().under(self.rules.game));
        if snapshot.turns.first().map(|(first, _)| first) != Some(position) || snapshot.script != script {
            return stale("the case has");
        }
        Ok(snapshot)
    }

    /// The patterns of `hidden` that name no case.
    pub fn dead_patterns(&self) -> impl Iterator<Item = &String> {
        let names = || self.cases.iter().map(|case| &case.name).chain(self.broken.iter().map(|(name, _)| name));
        self.rules.hidden.iter().filter(move |pattern| !names().any(|name| rules::matches(pattern, name)))
    }

    /// A misspelt pattern would show students the very cases that it was meant to hide. One whose cases were deleted
    /// is known by the snapshots that they left.
    fn check_patterns(&self) -> Result<(), Problem> {
        let left = self.source.snapshot_names()?;
        match self.dead_patterns().find(|pattern| !left.iter().any(|name| rules::matches(pattern, name))) {
            Some(pattern) => Err(Problem::in_file(
                &self.source.case_path("suite.yaml"),
                format!("hidden: no case matches `{pattern}`"),
            )),
            None => Ok(()),
        }
    }

    /// Leaves out every case that the pattern does not name.
    pub fn keep_only(&mut self, pattern: &str) -> Result<(), Problem> {
        self.cases.retain(|case| rules::matches(pattern, &case.name));
        self.broken.retain(|(name, _)| rules::matches(pattern, name));
        let is_found = self.scored_cases().next().is_some() || !self.problems().is_empty();
        is_found
            .then_some(())
            .ok_or_else(|| Problem::new(format!("{} has no scored case `{pattern}`", self.source.describe())))
    }

    /// The same rules over other cases.
    pub fn with_cases(&self, cases: Vec<Case>) -> Self {
        let (name, source, rules, provided) =
            (self.name.clone(), self.source.clone(), self.rules.clone(), self.provided.clone());
        Self { name, source, rules, cases, broken: Vec::new(), provided, seed: self.seed }
    }

    /// Every case or snapshot that cannot be used, by the case's name.
    pub fn problems(&self) -> Vec<(&str, &Problem)> {
        let snapshots = self.cases.iter().filter_map(|case| Some((case.name.as_str(), case.snapshot.as_ref().err()?)));
        self.broken.iter().map(|(name, problem)| (name.as_str(), problem)).chain(snapshots).collect()
    }

    /// The scored cases whose snapshots hold an answer that the rules do not give.
    pub fn contradicting(&self, handout: &dyn Handout) -> Vec<&Case> {
        let contradicts =
            |snapshot: &Snapshot| snapshot.turns.iter().any(|(position, facts)| *facts != handout.facts(position));
        self.scored_cases().filter(|case| case.snapshot.as_ref().is_ok_and(contradicts)).collect()
    }

    /// What is in the suite's folder and tests less than its author may think.
    pub fn doubts(&self, handout: &dyn Handout) -> Result<Vec<String>, Problem> {
        let mut doubts = Vec::new();
        for file in self.source.case_files()?.into_iter().filter(|file| !file.starts_with("provided/")) {
            let extension = file.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase());
            let text = || self.source.read_case_file(&file).map(|bytes| text::decode(&bytes).0).unwrap_or_default();
            let is_case =
                || board_file::parse(&text()).is_ok() || script::parse(&text()).is_ok_and(|moves| !moves.is_empty());
            if !["board", "moves"].contains(&extension.as_str()) && is_case() {
                doubts.push(format!("{file} is ignored, since its name does not end in .board or .moves"));
            }
        }
        let weak = |case: &Case| Some(format!("{} {}", case.name, handout.weakness(&case.position, &case.script)?));
        doubts.extend(self.cases.iter().filter_map(weak));
        Ok(doubts)
    }

    /// The cases that students are judged on.
    pub fn scored_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.snapshot.is_ok() && case.is_scored)
    }

    /// Whether `--case` has left out some of its cases, and so asks for no other position either.
    pub fn is_narrowed(&self) -> bool {
        let files = self.source.case_files().unwrap_or_default();
        let stored = files.iter().filter(|file| file.to_lowercase().ends_with(".board")).count();
        self.cases.len() + self.broken.len() < stored + self.rules.generated
    }

    /// Changes whenever a submission could be judged differently. Points and bands are left out: they need no new run.
    pub fn fingerprint(&self) -> String {
        let cases: Vec<_> = self.cases.iter().map(|case| (&case.name, case.hidden, &case.snapshot)).collect();
        let parts: Vec<_> =
            self.rules.parts.iter().map(|p| (&p.id, p.manual, &p.file, &p.header, &p.mentions)).collect();
        let rules = (&self.rules.assignment, &self.rules.limits, &self.rules.java, self.rules.variant(), parts);
        let further = self.rules.further_games.map(|games| games.to_string()).unwrap_or_default();
        text::hex(&Sha256::digest(format!("{cases:?}{rules:?}{further}{:?}{:?}", self.broken, self.provided)))
    }

    /// Changes whenever a program could behave differently, so that its tape no longer speaks for it.
    pub fn conditions(&self) -> String {
        let provided: Vec<_> = self.provided.iter().map(|file| [&file.name, &file.text]).collect();
        text::hex(&Sha256::digest(serde_json::json!([self.rules.limits, provided]).to_string()))
    }

    /// The folders that students' programs must not see.
    pub fn folders(&self) -> Vec<&Path> {
        match &self.source {
            Source::Folder { cases, snapshots } => vec![cases, snapshots],
            Source::BuiltIn(_) => Vec::new(),
        }
    }
}
