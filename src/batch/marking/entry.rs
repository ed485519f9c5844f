//! One entry of the journal. Each names the entries that it replaces, so copies can be joined with no trust in a clock.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::evidence::{PersonsMark, Verdict};
use crate::suite::RubricItem;
use crate::text;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JournalEntry {
    /// The same wherever the same change is made to the same entries.
    pub id: String,
    pub time: String,
    pub marker: String,
    pub via: Via,
    pub about: Matter,
    pub old: Option<Stated>,
    pub new: Option<Stated>,
    pub reason: String,
    pub replaces: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Via {
    Desk,
    Sheet,
    Tool,
}

/// What an entry gives a value to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", tag = "kind")]
pub enum Matter {
    Mark { submission: String, part: String },
    Item { part: String, item: String },
    Grading { submission: String },
    Share { marker: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stated {
    Mark(GivenMark),
    Item(RubricItem),
    Grading(Grading),
    Share(MarkingShare),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenMark {
    /// As it came out when it was given. Where it has items, their worth of today counts.
    #[serde(flatten)]
    pub shown: PersonsMark,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<String>,
    /// The marker's own words, beside those of the items.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The digest of the files that it was given for. None until the submission has been graded.
    pub files: Option<String>,
}

/// What the tool made of a submission, before any person's mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grading {
    pub files: String,
    pub parts: BTreeMap<String, ToolsMark>,
    pub late_percent: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolsMark {
    pub verdict: Verdict,
    pub points: f64,
}

/// What one marker has taken on. An empty list leaves nothing out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MarkingShare {
    pub parts: Vec<String>,
    pub submissions: Vec<String>,
}

impl MarkingShare {
    pub fn includes(&self, submission: &str, part: &str) -> bool {
        let allows = |list: &[String], name: &str| list.is_empty() || list.iter().any(|listed| listed == name);
        allows(&self.parts, part) && allows(&self.submissions, submission)
    }
}

impl Matter {
    pub fn mark(submission: &str, part: &str) -> Self {
        Self::Mark { submission: submission.to_owned(), part: part.to_owned() }
    }

    pub fn item(part: &str, item: &str) -> Self {
        Self::Item { part: part.to_owned(), item: item.to_owned() }
    }
}

impl JournalEntry {
    pub fn id_for(about: &Matter, new: Option<&Stated>, replaces: &[String]) -> String {
        digest(&serde_json::json!([about, new, replaces]).to_string())
    }

    pub fn mark(&self) -> Option<&GivenMark> {
        if let Some(Stated::Mark(mark)) = &self.new { Some(mark) } else { None }
    }

    pub fn item(&self) -> Option<&RubricItem> {
        if let Some(Stated::Item(item)) = &self.new { Some(item) } else { None }
    }

    pub fn grading(&self) -> Option<&Grading> {
        if let Some(Stated::Grading(grading)) = &self.new { Some(grading) } else { None }
    }

    /// Who made it, for a reader.
    pub fn author(&self) -> &str {
        if self.marker.is_empty() { "marks.csv" } else { &self.marker }
    }
}

pub fn digest(text: &str) -> String {
    text::hex(&Sha256::digest(text)[..10])
}
