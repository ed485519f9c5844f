//! `suite.yaml`: the parts and their points, the limits, and which cases are hidden.

use serde::{Deserialize, Serialize};

use super::opps_rules::OppsRules;
use super::rubric::{AnswerKey, Paper, RubricItem};
use super::variant::{SearchRules, Variant};
use crate::evidence::{BUILD, Credit};
use crate::game::LineRule;
use crate::text::{Problem, yaml};

const VERSION: u32 = 1;
const MOST_GENERATED: usize = 200;

/// Which assignment a suite sets. Two names can be compared anywhere, and only `assignment` looks inside one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AssignmentName(String);

impl AssignmentName {
    pub fn spelling(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub version: u32,
    pub assignment: AssignmentName,
    pub parts: Vec<PartRule>,
    #[serde(default)]
    pub bands: Option<Bands>,
    /// What a sound tree that stops at a depth earns, in percent.
    #[serde(default = "half")]
    pub shallow_tree_percent: f64,
    /// What a tree of the right nodes with wrong labels earns, in percent.
    #[serde(default)]
    pub wrong_labels_percent: f64,
    #[serde(default)]
    pub group_size: Option<usize>,
    #[serde(default)]
    pub limits: RunLimits,
    /// Names of cases or of folders of cases; `*` stands for any text.
    #[serde(default)]
    pub hidden: Vec<String>,
    /// How many hidden cases to make from the seed.
    #[serde(default)]
    pub generated: usize,
    /// How many further games to play with a search that passes every case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub further_games: Option<usize>,
    #[serde(default)]
    pub seed: Option<u32>,
    #[serde(default)]
    pub java: JavaRules,
    #[serde(default)]
    pub game: LineRule,
    #[serde(default)]
    pub opps: OppsRules,
    #[serde(default)]
    pub search: SearchRules,
    /// Where the golden outputs come from: a command, or a model submission. Paths start at the suite's folder.
    #[serde(default)]
    pub reference: Option<String>,
    /// The keys that change the handout, as they were written and on one line, so that no release spells them differently.
    #[serde(skip)]
    pub changes: Option<String>,
}

fn half() -> f64 {
    50.0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartRule {
    pub id: String,
    #[serde(default)]
    pub title: String,
    pub points: f64,
    /// On top of the maximum, and optional.
    #[serde(default)]
    pub bonus: bool,
    /// Marked by a person.
    #[serde(default)]
    pub manual: bool,
    /// The file that should hold a written part, and the header that it should have.
    #[serde(default)]
    pub file: Option<String>,
    #[serde(default)]
    pub header: Option<String>,
    /// Words that show that some other document holds the answers.
    #[serde(default)]
    pub mentions: Vec<String>,
    /// What else must be handed in for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Paper>,
    /// The deductions that a marker chooses from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rubric: Vec<RubricItem>,
    /// The engine's figures that the desk shows beside the student's answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer_key: Option<AnswerKey>,
}

/// The first handout's scale. Each figure is a percentage of a section's points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bands {
    pub sections: Vec<Section>,
    pub does_not_run: f64,
    /// The least and the most for wrong results; the share of checks passed places a submission between them.
    pub wrong: [f64; 2],
    pub undocumented: f64,
    pub documented: f64,
    /// Comment lines for each hundred lines of code, from which documentation counts as present.
    pub comment_percent: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub name: String,
    pub parts: Vec<String>,
}

/// What one case may use. A case with a large tree gets more time and output, in proportion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct RunLimits {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub memory_mb: u32,
    pub processes: u32,
    pub output_mb: u32,
    pub disk_mb: u32,
    pub build_seconds: f64,
    /// For all the programs of one submission. None stands for a default that grows with `cpu_seconds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submission_seconds: Option<f64>,
    /// How much of that may go on sleep, and on replies that never come.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stall_seconds: Option<f64>,
}

impl Default for RunLimits {
    fn default() -> Self {
        Self {
            cpu_seconds: 10.0,
            wall_seconds: 60.0,
            memory_mb: 1024,
            processes: 128,
            output_mb: 4,
            disk_mb: 64,
            build_seconds: 60.0,
            submission_seconds: None,
            stall_seconds: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct JavaRules {
    /// For programs that give 1 for a defensive path holding only the mover's marks.
    pub other_reading: Policy,
    /// For classes that are right on the one size that they make for themselves.
    pub fixed_size: Policy,
    pub board_field: Option<String>,
    pub mover_field: Option<String>,
}

/// What becomes of every program that is right only under a lenient reading of the handout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Policy {
    #[default]
    Review,
    Accept,
    Fail,
}

impl Rules {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        // A later version may have keys that this one would call mistakes.
        #[derive(Deserialize)]
        struct OnlyVersion {
            version: u32,
        }
        let OnlyVersion { version } = yaml::parse(source)?;
        if version != VERSION {
            return Err(Problem::other_version(version, VERSION));
        }
        let rules: Self = yaml::parse(source)?;
        rules.check_parts().and(rules.check_bands()).and(rules.check_numbers()).map_err(Problem::new)?;
        let mut written: std::collections::BTreeMap<String, serde_json::Value> = yaml::parse(source)?;
        written.retain(|key, _| ["game", "opps", "search"].contains(&key.as_str()));
        let changes = (rules.variant() != Variant::default()).then(|| serde_json::json!(written).to_string());
        Ok(Self { changes, ..rules })
    }

    pub fn variant(&self) -> Variant {
        Variant { game: self.game, opps: self.opps.clone(), search: self.search.clone() }
    }

    pub fn part(&self, id: &str) -> Option<&PartRule> {
        self.parts.iter().find(|part| part.id == id)
    }

    /// Generated cases are hidden too, except those of seed 0, which students practise on.
    pub fn hides(&self, case: &str) -> bool {
        super::seed_of_case(case).is_some_and(|seed| seed != 0)
            || self.hidden.iter().any(|pattern| matches(pattern, case))
    }

    /// The share of a check's points that this kind of failure still earns.
    pub fn worth(&self, credit: Credit) -> f64 {
        match credit {
            Credit::ShallowTree => self.shallow_tree_percent / 100.0,
            Credit::WrongLabels => self.wrong_labels_percent / 100.0,
        }
    }

    /// Every part that no person marks must be one that the assignment can judge.
    pub fn check_judged(&self, judged: &[&str]) -> Result<(), Problem> {
        match self.parts.iter().find(|part| !part.manual && !judged.contains(&part.id.as_str())) {
            Some(PartRule { id, .. }) => {
                Err(Problem::new(format!("parts: the tool judges {}; add `manual: true` to `{id}`", judged.join(", "))))
            }
            None => Ok(()),
        }
    }

    fn check_parts(&self) -> Result<(), String> {
        for (index, PartRule { id, points, rubric, .. }) in self.parts.iter().enumerate() {
            if self.parts[..index].iter().any(|earlier| earlier.id == *id) {
                return Err(format!("parts: `{id}` is listed twice"));
            }
            if id.is_empty() || !id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-') {
                return Err(format!("parts: the id `{id}` may hold only lower-case letters, digits and hyphens"));
            }
            within(&format!("the points of `{id}`"), *points, 0.0, 100_000.0)?;
            RubricItem::check_all(rubric).map_err(|cause| format!("the rubric of `{id}`: {cause}"))?;
        }
        // Without it, a compile error would have nowhere to be reported.
        self.part(BUILD).map(drop).ok_or_else(|| "parts: `build` must be listed, if only with 0 points".to_owned())
    }

    fn check_bands(&self) -> Result<(), String> {
        let Some(bands) = &self.bands else { return Ok(()) };
        let ids: Vec<_> = bands.sections.iter().flat_map(|section| &section.parts).collect();
        for (index, id) in ids.iter().enumerate() {
            if self.part(id).is_none() || ids[..index].contains(id) {
                return Err(format!("bands: `{id}` must be a part, and in one section only"));
            }
        }
        let scale = [bands.does_not_run, bands.wrong[0], bands.wrong[1], bands.undocumented, bands.documented];
        scale.iter().try_for_each(|&percent| within("each band", percent, 0.0, 100.0))?;
        within("comment_percent", bands.comment_percent, 0.0, 100.0)?;
        scale.is_sorted().then_some(()).ok_or_else(|| "bands: each band must be at least the one before".to_owned())
    }

    fn check_numbers(&self) -> Result<(), String> {
        let limits = &self.limits;
        within("cpu_seconds", limits.cpu_seconds, 0.1, 3600.0)?;
        within("wall_seconds", limits.wall_seconds, 0.1, 3600.0)?;
        within("build_seconds", limits.build_seconds, 0.1, 3600.0)?;
        within("submission_seconds", limits.submission_seconds.unwrap_or(1.0), 0.1, 86_400.0)?;
        within("stall_seconds", limits.stall_seconds.unwrap_or(1.0), 0.1, 86_400.0)?;
        within("memory_mb", limits.memory_mb.into(), 64.0, 65_536.0)?;
        within("processes", limits.processes.into(), 1.0, 4096.0)?;
        within("output_mb", limits.output_mb.into(), 1.0, 4096.0)?;
        within("disk_mb", limits.disk_mb.into(), 1.0, 65_536.0)?;
        within("shallow_tree_percent", self.shallow_tree_percent, 0.0, 100.0)?;
        within("wrong_labels_percent", self.wrong_labels_percent, 0.0, 100.0)?;
        within("generated", self.generated as f64, 0.0, MOST_GENERATED as f64)
    }
}

fn within(name: &str, value: f64, low: f64, high: f64) -> Result<(), String> {
    (low..=high)
        .contains(&value)
        .then_some(())
        .ok_or_else(|| format!("{name} must be from {low} to {high}, not {value}"))
}

/// Whether a pattern names a case, or a folder above it.
pub fn matches(pattern: &str, case: &str) -> bool {
    let pattern = pattern.replace('\\', "/");
    let pattern = pattern.trim_start_matches("./").trim_end_matches('/').trim_end_matches(".board");
    let pieces: Vec<String> = pattern.split('*').map(regex::escape).collect();
    regex::Regex::new(&format!("^{}(/|$)", pieces.join(".*"))).is_ok_and(|whole| whole.is_match(case))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(rest: &str) -> String {
        Rules::parse(&format!("version: 1\nassignment: classic\n{rest}")).unwrap_err().to_string()
    }

    #[test]
    fn mistakes_are_named() {
        let build = "parts: [{id: build, points: 0}]\n";
        assert!(refusal("parts: [{id: build, points: -1}]").contains("from 0 to"));
        assert!(refusal("parts: [{id: play, points: 1}]").contains("`build` must be listed"));
        assert!(refusal(&format!("{build}limits: {{cpu_second: 1}}")).starts_with("line 4: limits: unknown field"));
        assert!(refusal(&format!("{build}limits: {{cpu_seconds: .nan}}")).contains("cpu_seconds must be"));
        assert!(Rules::parse("version: 2\nnovel: 1").unwrap_err().to_string().contains("version 2"));
    }

    #[test]
    fn patterns_name_cases_and_folders() {
        assert!(matches("exam", "exam/one") && matches("exam/", "exam/one") && matches("*/o*", "exam/one"));
        assert!(matches("exam/one.board", "exam/one") && !matches("exam", "example/one"));
    }
}
