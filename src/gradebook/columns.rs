//! What each LMS's sheet keeps in which column.

use std::sync::LazyLock;

use regex::Regex;

use super::roster::{Roster, is_points_possible};
use super::{headings, worksheet};
use crate::text::sheet::{self, Row, Sheet, squeezed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
    /// Any sheet that names students.
    Other,
}

const BLACKBOARD_MAXIMUM: &str = "[Total Pts:";
const BLACKBOARD_TEXTS: [&str; 2] = ["feedback to learner", "grading notes"];

static CANVAS_TOTAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(current|final) (score|points|grade)|override (score|grade|status)").expect("a valid pattern")
});

/// The columns that may be filled, and the one that usually is.
struct Fillable {
    columns: Vec<usize>,
    usual: Option<usize>,
}

impl Target {
    /// Blackboard's sheet is known by its headings, where the user did not say whose it is.
    pub(super) fn as_shown_by(self, header: &Row) -> Self {
        let is_blackboards = (0..header.width()).any(|at| header.get(at).contains(BLACKBOARD_MAXIMUM));
        if self == Self::Other && is_blackboards { Self::Blackboard } else { self }
    }

    pub(super) fn other_assignments(self, roster: &Roster, column: usize) -> Vec<usize> {
        let is_gradebook = matches!(self, Self::Canvas | Self::Brightspace | Self::Blackboard);
        let fillable = self.fillable(roster).map(|fillable| fillable.columns).unwrap_or_default();
        fillable.into_iter().filter(|&other| is_gradebook && other != column).collect()
    }

    fn fillable(self, roster: &Roster) -> Result<Fillable, String> {
        let header = &roster.sheet.header;
        let all = 0..header.width();
        let having = |words: &str| all.clone().filter(|&at| header.get(at).contains(words)).collect::<Vec<_>>();
        let (columns, usual) = match self {
            Self::Canvas if roster.lms == Some("Canvas") => {
                let is_assignment = |&at: &usize| squeezed(&header.get(at)) != "notes" && is_canvas_import(header, at);
                (all.filter(is_assignment).collect(), None)
            }
            Self::Moodle if roster.lms == Some("Moodle") => {
                // In any language, the grade comes just before the maximum, which is the same in every row.
                let is_maximum = |&at: &usize| constant(roster, at).is_some_and(|max| max > 0.0);
                let usual =
                    header.column(&["grade"]).or_else(|| all.clone().skip(2).rfind(is_maximum).map(|at| at - 1));
                (all.skip(1).collect(), usual)
            }
            Self::Brightspace if header.column(&["org defined id", "username"]).is_some() => {
                (having(" Points Grade"), None)
            }
            Self::Blackboard if header.column(&["username"]).is_some() => (having(BLACKBOARD_MAXIMUM), None),
            Self::Other => (all.collect(), header.column(&["points", "grade", "score"])),
            Self::Canvas if ["student", "id", "section"].iter().all(|name| header.column(&[name]).is_some()) => {
                return Err("the columns have been reordered, and Canvas needs Student first, then ID; export the gradebook again".to_owned());
            }
            Self::Canvas => return Err("a Canvas gradebook has the columns Student, ID and Section".to_owned()),
            Self::Moodle => {
                return Err("in a Moodle grading worksheet, each row starts like `Participant 583920`".to_owned());
            }
            Self::Brightspace => return Err("a Brightspace gradebook has OrgDefinedId or Username".to_owned()),
            Self::Blackboard => return Err("a Blackboard Grade Center has the column Username".to_owned()),
        };
        Ok(Fillable { columns, usual })
    }

    /// `wanted` is all or part of a heading.
    pub(super) fn grade_column(self, roster: &Roster, wanted: Option<&str>) -> Result<usize, String> {
        let (header, Fillable { columns, usual }) = (&roster.sheet.header, self.fillable(roster)?);
        let chosen = match wanted {
            None => usual.map_or_else(|| columns.clone(), |at| vec![at]),
            Some(wanted) => headed(header, &columns, wanted),
        };
        let headings: Vec<String> = columns.iter().map(|&at| format!("`{}`", header.get(at))).collect();
        match chosen[..] {
            [column] => Ok(column),
            _ if columns.is_empty() => {
                Err("the sheet has no column for an assignment; make one in the LMS, and export again".to_owned())
            }
            _ => Err(format!("choose one column with --column: {}", headings.join(", "))),
        }
    }

    pub(super) fn maximum(self, roster: &Roster, column: usize) -> Option<f64> {
        let Sheet { header, rows, .. } = &roster.sheet;
        let in_heading =
            |label: &str| header.get(column).split_once(label)?.1.split([' ', '>', ']']).find_map(sheet::number);
        match self {
            Self::Canvas => sheet::number(&rows.iter().find(|row| is_points_possible(row))?.get(column)),
            Self::Moodle => constant(roster, header.column(&["maximum grade"]).unwrap_or(column + 1)),
            Self::Brightspace => in_heading("MaxPoints:"),
            Self::Blackboard => in_heading(BLACKBOARD_MAXIMUM),
            Self::Other => None,
        }
    }

    pub(super) fn comments_column(self, header: &Row) -> Option<usize> {
        match self {
            Self::Moodle => worksheet::comments_column(header),
            Self::Blackboard => header.column(&BLACKBOARD_TEXTS[..1]),
            _ => None,
        }
    }

    /// Whether the LMS reads this column back, and so would take any change to it for an edit.
    pub(super) fn imports(self, header: &Row, at: usize) -> bool {
        let is_one_of = |names: &[&str]| names.iter().any(|name| squeezed(name) == squeezed(&header.get(at)));
        let is_key = [headings::ID, headings::NUMBER, headings::LOGIN].into_iter().any(is_one_of);
        match self {
            Self::Canvas => is_key || is_canvas_import(header, at),
            Self::Moodle => self.comments_column(header) == Some(at),
            Self::Brightspace => is_key || header.get(at).contains(" Grade"),
            Self::Blackboard => is_key || is_one_of(&BLACKBOARD_TEXTS) || header.get(at).contains(BLACKBOARD_MAXIMUM),
            Self::Other => false,
        }
    }
}

fn is_canvas_import(header: &Row, at: usize) -> bool {
    header.column(&["section"]).is_some_and(|section| at > section)
        && !header.get(at).is_empty()
        && !CANVAS_TOTAL.is_match(&header.get(at))
}

/// `HW1` means `HW1 (771204)`, though it is also the start of `HW10 (771299)`.
fn headed(header: &Row, columns: &[usize], wanted: &str) -> Vec<usize> {
    let is_whole = |&at: &usize| {
        let heading = header.get(at);
        let title =
            [" Points Grade", " ["].iter().fold(&heading[..], |rest, end| rest.split(end).next().unwrap_or(rest));
        [&heading[..], title.rsplitn(2, " (").last().unwrap_or(title)].map(squeezed).contains(&squeezed(wanted))
    };
    let words = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric()).map(squeezed).filter(|word| !word.is_empty()).collect::<Vec<_>>()
    };
    let has_words = |&at: &usize| words(wanted).iter().all(|word| words(&header.get(at)).contains(word));
    let exact: Vec<usize> = columns.iter().copied().filter(is_whole).collect();
    if exact.is_empty() { columns.iter().copied().filter(has_words).collect() } else { exact }
}

/// The number that every student has in a column.
fn constant(roster: &Roster, column: usize) -> Option<f64> {
    let mut numbers = roster.students.iter().map(|student| sheet::number(&roster.sheet.rows[student.row].get(column)));
    numbers.next()?.filter(|&first| numbers.all(|number| number == Some(first)))
}
