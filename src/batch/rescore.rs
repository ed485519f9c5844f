//! Stored examinations become results and reports. No student code runs.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::folder::{Folder, Manifest};
use super::marked::{self, Marked};
use super::marks::MarkSheet;
use crate::assignment::throughout;
use crate::evidence::Code;
use crate::evidence::{Examination, Finding, Origin, Results, Verdict};
use crate::grade;
use crate::report;
use crate::text::{self, Problem};

pub fn results(folder: &Folder, manifest: &Manifest) -> Result<Results, Problem> {
    let sheet = MarkSheet::read_for(folder, manifest)?;
    let marked = Marked::read(folder)?;
    let score = |id: &String| {
        let (origin, examination) = folder
            .stored(id)?
            .map_or_else(|| (Origin::default(), ungraded(manifest)), |stored| (stored.origin, stored.examination));
        let mut marks = sheet.of(id);
        let stale = marked.take_stale(id, &origin.files_digest, &mut marks);
        let mut result = grade::score(id, origin, &examination, &manifest.rules, &marks);
        for (rule, part) in manifest.rules.parts.iter().zip(&result.parts) {
            if part.mark.as_ref().is_some_and(|mark| grade::lacks_reason(rule, &examination, mark)) {
                result.origin.flags.push(format!("marks.csv overrides `{}`, and gives no reason.", rule.id));
            }
        }
        marked::hold(&mut result, stale);
        let (files, settings) = (folder.files_of(id), folder.settings_path(id));
        let mut command =
            vec!["check".to_owned(), files.display().to_string(), "-a".to_owned(), manifest.suite_argument.clone()];
        command.extend(
            settings.exists().then(|| ["--settings".to_owned(), settings.display().to_string()]).into_iter().flatten(),
        );
        report::add_replays(&mut result, &command, &[]);
        Ok(result)
    };
    let mut results = Results {
        version: Results::VERSION,
        suite: manifest.suite.clone(),
        containment: manifest.containment,
        seed: manifest.seed,
        notices: manifest.notices.clone(),
        submissions: manifest.ids.iter().map(score).collect::<Result<_, Problem>>()?,
    };
    super::people::apply(folder, &manifest.rules, &mut results)?;
    Ok(results)
}

/// A run that was interrupted has not reached every submission, and those must not read as zeros.
fn ungraded(manifest: &Manifest) -> Examination {
    let finding =
        Finding::new(Code::NotGraded, "The run stopped before this submission. Run the same `grade` command again.");
    throughout(&manifest.rules, Verdict::Error, finding)
}

/// Each submission's points in the last reports, if there are any.
pub fn published_points(folder: &Folder) -> Option<BTreeMap<String, f64>> {
    #[derive(Deserialize)]
    struct Score {
        id: String,
        points: f64,
    }
    #[derive(Deserialize)]
    struct Scores {
        submissions: Vec<Score>,
    }
    let scores: Scores = super::folder::read(&folder.path().join("results.json")).ok()??;
    Some(scores.submissions.into_iter().map(|score| (score.id, score.points)).collect())
}

/// Writes every report of a results folder.
pub fn publish(folder: &Folder, results: &Results) -> Result<(), Problem> {
    text::write_atomically(&folder.path().join("results.json"), report::json(results))?;
    super::pages::write(folder, results)?;
    text::write_atomically(&folder.path().join("grades.csv"), report::grades_csv(results))
}
