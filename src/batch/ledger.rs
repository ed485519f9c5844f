//! Stored examinations and a person's marks become results. No student code runs.

use std::collections::BTreeMap;

use super::cohort::{Cohort, Entrant};
use super::folder::{Folder, Manifest};
use super::marking::{self, Grading, MarkBook, SubmissionMarks, ToolsMark};
use crate::assignment::throughout;
use crate::evidence::{
    Code, Examination, Finding, MarkerProgress, Origin, PartResult, Results, SubmissionResult, Verdict,
};
use crate::grade::{self, Marks, late};
use crate::report;
use crate::text::{self, Problem};

/// All that a class's scores depend on but the marks, so that one submission can be scored again alone.
pub struct Ledger {
    folder: Folder,
    manifest: Manifest,
    cohort: Cohort,
}

impl Ledger {
    pub fn read(folder: &Folder, book: &MarkBook) -> Result<Self, Problem> {
        Self::under(&book.manifest, folder, book)
    }

    pub(super) fn under(manifest: &Manifest, folder: &Folder, book: &MarkBook) -> Result<Self, Problem> {
        let (manifest, standings) = (manifest.clone(), book.standings());
        let entrant = |id: &String| {
            let stored = folder.stored(id)?.map(|stored| (stored.origin, stored.examination));
            let (origin, examination) = stored.unwrap_or_else(|| (Origin::default(), ungraded(&manifest)));
            let has_marks = standings.marks_of(id, &origin.files_digest) != SubmissionMarks::default();
            Ok(Entrant { id: id.clone(), origin, examination, has_marks, ..Entrant::default() })
        };
        let entrants = manifest.ids.iter().map(entrant).collect::<Result<_, Problem>>()?;
        let mut cohort = Cohort { entrants, ..Cohort::default() };
        super::people::apply(folder, &manifest.rules, &mut cohort)?;
        Ok(Self { folder: folder.clone(), manifest, cohort })
    }

    /// In the order of the class.
    pub fn marks(&self, book: &MarkBook) -> Vec<SubmissionMarks> {
        let standings = book.standings();
        self.cohort
            .entrants
            .iter()
            .map(|entrant| standings.marks_of(&entrant.id, &entrant.origin.files_digest))
            .collect()
    }

    pub fn score(&self, index: usize, marks: &SubmissionMarks) -> SubmissionResult {
        let (Entrant { id, origin, examination, days_late, .. }, rules) =
            (&self.cohort.entrants[index], &self.manifest.rules);
        let mut result = grade::score(id, origin.clone(), examination, rules, &marks.counting);
        for (rule, part) in rules.parts.iter().zip(&result.parts) {
            if part.mark.as_ref().is_some_and(|mark| grade::lacks_reason(rule, examination, mark)) {
                result.origin.flags.push(format!("marks.csv overrides `{}`, and gives no reason.", rule.id));
            }
        }
        marking::hold(&mut result, marks);
        late::penalise(&mut result, *days_late, self.cohort.late_penalty);
        result.provisional |= origin.lateness_unknown;
        report::add_replays(&mut result, &self.replay_command(id), &[]);
        result
    }

    fn replay_command(&self, id: &str) -> Vec<String> {
        let (files, settings) = (self.folder.files_of(id), self.folder.settings_path(id));
        let mut command =
            ["check", &files.display().to_string(), "-a", &self.manifest.suite_argument].map(str::to_owned).to_vec();
        if settings.exists() {
            command.extend(["--settings".to_owned(), settings.display().to_string()]);
        }
        command
    }

    pub fn results(&self, book: &MarkBook) -> Results {
        let with_history = |(index, marks): (usize, &SubmissionMarks)| SubmissionResult {
            history: book.history_of(&self.manifest.ids[index]),
            ..self.score(index, marks)
        };
        let submissions: Vec<_> = self.marks(book).iter().enumerate().map(with_history).collect();
        let cautions = [&book.notices[..], &self.cohort.cautions, self.lifted_penalties(book).as_slice()].concat();
        Results {
            version: Results::VERSION,
            suite: self.manifest.suite.clone(),
            containment: self.manifest.containment,
            seed: self.manifest.seed,
            notices: [
                &self.manifest.notices[..],
                &self.cohort.notices,
                &cautions,
                &settings_that_would_settle(&submissions),
            ]
            .concat(),
            markers: progress(&submissions, book),
            submissions,
            cautions: cautions.into_iter().chain(self.cohort.penalties_taken.clone()).collect(),
        }
    }

    fn late_percent(&self, entrant: &Entrant) -> f64 {
        grade::rounded(entrant.days_late as f64 * self.cohort.late_penalty)
    }

    /// Since the journal last noted the gradings, as when the deadline's file has gone.
    fn lifted_penalties(&self, book: &MarkBook) -> Option<String> {
        let is_lifted = |entrant: &&Entrant| {
            let earlier = book.gradings_of(&entrant.id);
            self.late_percent(entrant) == 0.0
                && !earlier.is_empty()
                && earlier.iter().all(|grading| grading.late_percent > 0.0)
        };
        let ids: Vec<&str> = self.cohort.entrants.iter().filter(is_lifted).map(|entrant| entrant.id.as_str()).collect();
        (!ids.is_empty()).then(|| format!("A late penalty is no longer taken from {}.", text::some_of(&ids)))
    }

    /// What the tool alone makes of each submission that has been examined.
    pub fn gradings(&self) -> Vec<(String, Grading)> {
        let grading = |entrant: &Entrant| {
            let unmarked =
                grade::score("", Origin::default(), &entrant.examination, &self.manifest.rules, &Marks::new());
            let judged = unmarked
                .parts
                .into_iter()
                .filter(|part| self.manifest.rules.part(&part.id).is_some_and(|rule| !rule.manual));
            let parts =
                judged.map(|part| (part.id, ToolsMark { verdict: part.verdict, points: part.points })).collect();
            (
                entrant.id.clone(),
                Grading { files: entrant.origin.files_digest.clone(), parts, late_percent: self.late_percent(entrant) },
            )
        };
        self.cohort.entrants.iter().filter(|entrant| !entrant.origin.files_digest.is_empty()).map(grading).collect()
    }
}

/// A student is told of no setting, so staff are told here.
fn settings_that_would_settle(class: &[SubmissionResult]) -> Vec<String> {
    let advice = [
        (Code::OtherReading, "`java.other_reading` in suite.yaml accepts or fails all such programs"),
        (Code::FixedSize, "`java.fixed_size` in suite.yaml accepts or fails all such classes"),
        (Code::StateNotFound, "`java.board_field` and `java.mover_field` in suite.yaml can name the fields"),
        (Code::MemoryLimit, "A larger `memory_mb` in suite.yaml may settle it"),
        (Code::named("may-be-slow"), "A larger `cpu_seconds` in suite.yaml may settle it"),
    ];
    let notice = |(code, advice): (Code, &str)| {
        let has_it = |part: &PartResult| {
            part.verdict == Verdict::Review && part.findings.iter().any(|finding| finding.code == code)
        };
        let ids: Vec<&String> =
            class.iter().filter(|result| result.parts.iter().any(has_it)).map(|result| &result.id).collect();
        (!ids.is_empty()).then(|| format!("In review for {code}: {}. {advice}.", text::some_of(&ids)))
    };
    advice.into_iter().filter_map(notice).collect()
}

/// A run that was interrupted has not reached every submission, and those must not read as zeros.
fn ungraded(manifest: &Manifest) -> Examination {
    let finding =
        Finding::new(Code::NotGraded, "The run stopped before this submission. Run the same `grade` command again.");
    throughout(&manifest.rules, Verdict::Error, finding)
}

fn progress(class: &[SubmissionResult], book: &MarkBook) -> Vec<MarkerProgress> {
    #[derive(Default)]
    struct Work {
        points: Vec<f64>,
        left: usize,
    }
    let (shares, mut work) = (book.shares(), BTreeMap::<(&str, &str), Work>::new());
    for result in class.iter().filter(|result| !result.origin.superseded) {
        for part @ PartResult { id, points, marked_by, .. } in &result.parts {
            marked_by.iter().for_each(|marker| work.entry((marker, id)).or_default().points.push(*points));
            let owing = shares.iter().filter(|(_, share)| part.holds_up_the_score() && share.includes(&result.id, id));
            owing.for_each(|(marker, _)| work.entry((marker, id)).or_default().left += 1);
        }
    }
    let row = |((marker, part), Work { points, left }): ((&str, &str), Work)| MarkerProgress {
        marker: marker.to_owned(),
        part: part.to_owned(),
        marked: points.len(),
        mean: (!points.is_empty()).then(|| grade::rounded(points.iter().sum::<f64>() / points.len() as f64)),
        left: shares.iter().any(|(name, _)| *name == marker).then_some(left),
    };
    work.into_iter().map(row).collect()
}
