//! Marks with their evidence: the shape of `results.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Code, Finding, Paperwork, Verdict};
use crate::record::Containment;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub version: u32,
    pub suite: String,
    pub containment: Containment,
    /// The seed of the generated cases.
    pub seed: u32,
    /// What concerns the class and no single submission.
    pub notices: Vec<String>,
    pub submissions: Vec<SubmissionResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub markers: Vec<MarkerProgress>,
    /// The notices that bear on the scores, which an export repeats.
    #[serde(skip)]
    pub cautions: Vec<String>,
}

/// One marker's work on one part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarkerProgress {
    pub marker: String,
    pub part: String,
    pub marked: usize,
    pub mean: Option<f64>,
    /// How many of their share await a mark, if they have taken one.
    pub left: Option<usize>,
}

/// One entry of the journal, in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PastChange {
    /// The same for all that one save changed.
    pub time: String,
    pub marker: String,
    pub submission: Option<String>,
    pub part: Option<String>,
    pub change: String,
    pub reason: String,
    /// Whether it is a person's, and nothing has replaced it.
    #[serde(skip)]
    pub can_be_undone: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub id: String,
    /// The parts' points and the adjustments, added up.
    pub points: f64,
    /// Leaves out bonus parts, so `points` may pass it.
    pub max: f64,
    pub provisional: bool,
    pub parts: Vec<PartResult>,
    pub adjustments: Vec<Adjustment>,
    #[serde(flatten)]
    pub origin: Origin,
    /// What was inferred about the program, as a heading and a description each.
    pub inferred: Vec<(String, String)>,
    /// A `tictac.yaml` to start from, given when something could not be read.
    pub settings: Option<String>,
    pub paperwork: Paperwork,
    /// The parts whose marks were given for earlier files, and count again once a person confirms them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stale_marks: Vec<String>,
    /// The parts whose marks a person must settle, as when two markers differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disputed_marks: Vec<String>,
    /// Each required file that was not found, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing_files: Vec<String>,
    /// For staff. The journal stores it.
    #[serde(skip)]
    pub history: Vec<PastChange>,
}

/// Who handed a submission in and when, and what had to be done to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub people: Vec<Person>,
    /// Each repair made to the files, and each file left out.
    pub repairs: Vec<String>,
    /// What a TA should look at, such as an identical submission.
    pub flags: Vec<String>,
    /// The system whose download it came in, such as `Canvas`.
    pub lms: Option<String>,
    pub group: Option<String>,
    /// In ISO 8601, with no offset where the download gives only the course's local time.
    pub submitted: Option<String>,
    /// By the deadline, where that and the time are known, and else by the LMS's word.
    pub late: bool,
    /// Whether the roster gives its students another submission, so that this one counts for nobody.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub superseded: bool,
    /// The submission that counts in its place, where partners both handed in the same work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counted_as: Option<String>,
    /// Whether the LMS has hidden who handed it in, so that its id is nobody's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub anonymous: bool,
    /// Whether a time that its lateness depends on could not be read, which holds its score back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lateness_unknown: bool,
    /// How the download names its files, with `*` for a file's own name, and then the extension of a Canvas attachment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub download_name: Option<String>,
    /// Changes when any file does.
    pub files_digest: String,
    /// The same for sources that differ only in their spacing and their files' names.
    pub source_digest: Option<String>,
}

/// Whatever is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    pub name: String,
    /// The LMS's own number for them.
    pub id: String,
    /// The institution's student number.
    pub number: String,
    pub login: String,
    pub email: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartResult {
    pub id: String,
    pub title: String,
    /// The tool's verdict until a person marks the part; then `pass` for full points and `fail` for fewer.
    pub verdict: Verdict,
    pub points: f64,
    pub max: f64,
    pub bonus: bool,
    /// The simplest first.
    pub findings: Vec<Finding>,
    pub cases: Vec<CaseVerdict>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<PersonsMark>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marked_by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseVerdict {
    pub case: String,
    pub verdict: Verdict,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// Points that a person gave, in place of the tool's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PersonsMark {
    pub points: f64,
    pub comment: String,
}

/// Points added or taken after the parts were scored: a grading band, or a late penalty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    pub reason: String,
    pub points: f64,
    /// The rule behind it, in a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
}

impl Results {
    pub const VERSION: u32 = 1;
}

impl PastChange {
    /// The time, to the second.
    pub fn when(&self) -> String {
        format!("{} UTC", self.time.split('.').next().unwrap_or_default().replace('T', " "))
    }
}

impl Person {
    /// The name, or else the best that is known.
    pub fn label(&self) -> &str {
        let known = [&self.name, &self.login, &self.email, &self.number, &self.id];
        known.into_iter().find(|text| !text.is_empty()).map_or("", String::as_str)
    }
}

impl PartResult {
    /// Each case once. It has passed when all of its checks have.
    pub fn outcomes(&self) -> BTreeMap<&str, bool> {
        let mut outcomes = BTreeMap::new();
        for case in &self.cases {
            *outcomes.entry(case.case.as_str()).or_insert(true) &= case.verdict == Verdict::Pass;
        }
        outcomes
    }

    /// How many cases passed, and how many ran.
    pub fn cases_right(&self) -> (usize, usize) {
        let outcomes = self.outcomes();
        (outcomes.values().filter(|&&passed| passed).count(), outcomes.len())
    }

    /// Whether a person's mark has settled it. Such a part reads as "marked", since 9 of 10 is no failure.
    pub fn is_marked(&self) -> bool {
        self.mark.is_some() && !self.is_open()
    }

    /// Whether it is open, and has points to give.
    pub fn holds_up_the_score(&self) -> bool {
        self.is_open() && self.max > 0.0
    }

    /// Whether the points may still change, by a person's mark or a regrade.
    pub fn is_open(&self) -> bool {
        matches!(self.verdict, Verdict::Review | Verdict::Manual | Verdict::Error)
    }
}

impl SubmissionResult {
    /// The parts that have something to tell: real failures first, the simplest leading, and last what is not begun.
    pub fn in_order_of_telling(&self) -> Vec<(usize, &PartResult)> {
        let mut parts: Vec<_> = self.parts.iter().enumerate().filter(|(_, part)| !part.findings.is_empty()).collect();
        parts.sort_by_key(|(_, part)| {
            let order = [Verdict::Fail, Verdict::Error, Verdict::Review, Verdict::Absent, Verdict::Blocked];
            let is_unbegun = part.findings[0].code == Code::MissingMember;
            let rank =
                order.iter().position(|&verdict| verdict == if is_unbegun { Verdict::Absent } else { part.verdict });
            let difficulty = part.findings[0].difficulty();
            (rank.unwrap_or(order.len()), difficulty.is_hidden, difficulty.size)
        });
        parts
    }

    /// What a student may see: hidden cases keep their verdicts, and lose everything that would give them away.
    pub fn redacted(&self) -> Self {
        let mut shown = Self { origin: Origin { flags: Vec::new(), ..self.origin.clone() }, ..self.clone() };
        shown.history.clear();
        for part in &mut shown.parts {
            part.marked_by = None;
            for (index, case) in part.cases.iter_mut().filter(|case| case.hidden).enumerate() {
                case.case = format!("hidden-{}", index + 1);
            }
            for finding in part.findings.iter_mut().filter(|finding| finding.hidden) {
                let message = "This was found on a hidden case, whose board is not shown.";
                *finding = Finding { hidden: true, ..Finding::new(finding.code.clone(), message) };
            }
            part.findings.dedup();
        }
        shown
    }
}
