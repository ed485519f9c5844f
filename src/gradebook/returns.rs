//! Where each student's feedback goes, in the zip that an LMS takes back.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::awards::{Export, submissions_by_student, withheld};
use super::roster::Roster;
use crate::evidence::{Results, SubmissionResult};
use crate::text::{self, Problem};

/// What a file of the zip holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Enclosure {
    Page,
    ZippedPage,
    Text,
    /// The score and the comments alone.
    Remark,
}

pub struct Parcel<'a> {
    pub path: String,
    pub enclosure: Enclosure,
    pub result: &'a SubmissionResult,
}

pub struct Returns<'a> {
    pub parcels: Vec<Parcel<'a>>,
    pub export: Export,
}

impl<'a> Returns<'a> {
    /// `sheet` lists the students. Only Moodle's own worksheet tells where a team's members are.
    pub fn of(results: &'a Results, sheet: Option<&Roster>, provisional: bool) -> Result<Self, Problem> {
        let mut returns = Self { parcels: Vec::new(), export: Export::default() };
        let lms = results.submissions.iter().find_map(|result| result.origin.lms.as_deref());
        match (lms, sheet.filter(|sheet| sheet.lms == Some("Moodle"))) {
            (Some("Moodle"), Some(worksheet)) => returns.add_participants(results, worksheet, provisional),
            (Some(lms @ ("Canvas" | "Moodle" | "Sakai" | "Brightspace")), _) => {
                returns.add_by_download(results, lms, provisional)?;
            }
            (Some("Blackboard"), _) => {
                return Err(Problem::new(
                    "Blackboard takes no zip back; `--to blackboard` fills in its sheet's comments",
                ));
            }
            _ => {
                return Err(Problem::new(
                    "these results are not of a download from Canvas, Moodle, Sakai or Brightspace; `--to feedback` writes a file for each student",
                ));
            }
        }
        Ok(returns)
    }

    fn add_participants(&mut self, results: &'a Results, worksheet: &Roster, provisional: bool) {
        let owned = submissions_by_student(worksheet, results, &mut self.export.warnings);
        for (student, theirs) in worksheet.students.iter().zip(owned) {
            if let Some(result) = self.export.award(&student.person, &theirs, provisional) {
                // Moodle splits the name at its underscores.
                let name: String = student.person.name.chars().filter(|&c| c.is_alphanumeric() || c == ' ').collect();
                let path =
                    format!("{}_{}_assignsubmission_file/feedback.html", text::clip(&name, 80), student.person.id);
                self.parcels.push(Parcel { path, enclosure: Enclosure::Page, result });
                self.export.students += 1;
            }
        }
    }

    fn add_by_download(&mut self, results: &'a Results, lms: &str, provisional: bool) -> Result<(), Problem> {
        let class = || results.submissions.iter().filter(|result| result.origin.lms.as_deref() == Some(lms));
        if class().all(|result| result.origin.download_name.is_none()) {
            return Err(Problem::new(
                "these results do not have the download's names; run the same `grade` command again",
            ));
        }
        for result in class().filter(|result| !result.origin.superseded) {
            // A partner who handed in the pair's work too can be reached through their own upload.
            let uploads =
                class().filter(|other| other.id == result.id || other.origin.counted_as.as_ref() == Some(&result.id));
            let addresses: Vec<_> = uploads.filter_map(|upload| addresses(lms, upload, &results.suite)).collect();
            let unaddressed =
                || addresses.is_empty().then(|| format!("{lms} takes no file back for such a submission"));
            if let Some(why) = withheld(result, provisional).or_else(unaddressed) {
                self.export.left_out.push((result.id.clone(), why));
                continue;
            }
            self.warn_of_members(lms, result, addresses.len());
            self.export.students += result.origin.people.len().max(1);
            let parcel = |(path, enclosure)| Parcel { path, enclosure, result };
            self.parcels.extend(addresses.into_iter().flatten().map(parcel));
        }
        let mut paths = BTreeSet::new();
        self.parcels.retain(|parcel| paths.insert(parcel.path.clone()));
        if lms == "Moodle" {
            let advice =
                "If students worked in teams, give Moodle's worksheet as --gradebook: a team's number is no student's.";
            self.export.warnings.push(advice.to_owned());
        }
        Ok(())
    }

    fn warn_of_members(&mut self, lms: &str, result: &SubmissionResult, uploads: usize) {
        let names: Vec<&str> = result.origin.people.iter().map(|person| person.label()).collect();
        if names.len() > uploads {
            self.export.warnings.push(format!(
                "{} share one file, which reaches them all only if they are a group in {lms}. `--to feedback` has a file for each.",
                names.join("; ")
            ));
        }
    }
}

fn addresses(lms: &str, upload: &SubmissionResult, suite: &str) -> Option<Vec<(String, Enclosure)>> {
    let name = upload
        .origin
        .download_name
        .as_deref()
        .filter(|name| name.split('/').all(|step| !["", ".."].contains(&step)))?;
    let (folder, _) = name.rsplit_once('/').unwrap_or_default();
    Some(match lms {
        "Canvas" => vec![in_canvas(name).filter(|_| !upload.origin.anonymous)?],
        "Sakai" => {
            // Sakai looks for the student's folder inside the assignment's.
            let folder = if folder.contains('/') {
                folder.to_owned()
            } else {
                format!("{}/{folder}", text::sheet::squeezed(suite))
            };
            vec![
                (format!("{folder}/comments.txt"), Enclosure::Remark),
                (format!("{folder}/Feedback Attachment(s)/feedback.html"), Enclosure::Page),
            ]
        }
        _ => vec![(format!("{}feedback.html", name.strip_suffix('*')?), Enclosure::Page)],
    })
}

/// Canvas takes the first two numbers in a name for the user and the attachment. It gives the file the name of that
/// attachment, so the content must be of a kind that opens under it.
fn in_canvas(name: &str) -> Option<(String, Enclosure)> {
    static UPLOAD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(?:.*/)?([^/]*)_(\d+_\d+)_\*(\w*)$").expect("a valid pattern"));
    let found = UPLOAD.captures(name)?;
    let who = Some(found[1].replace('_', "")).filter(|who| who.contains(char::is_alphabetic));
    let (extension, enclosure) = match &found[3] {
        "zip" => ("zip", Enclosure::ZippedPage),
        "html" | "htm" => ("html", Enclosure::Page),
        _ => ("txt", Enclosure::Text),
    };
    Some((format!("{}_{}_feedback.{extension}", who.as_deref().unwrap_or("student"), &found[2]), enclosure))
}
