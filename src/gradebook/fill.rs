//! Puts scores into the TA's own exported sheet. A student with no score loses their row, since Canvas takes a blank
//! cell for a change.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::awards::{Export, by_person};
use super::roster::{Roster, is_points_possible};
use crate::evidence::{Results, SubmissionResult};
use crate::text::sheet::{self, Row, Sheet, squeezed};
use crate::text::{self, Problem};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Canvas,
    Moodle,
    Brightspace,
    /// Any sheet that names students.
    Other,
}

pub struct Filling<'a> {
    pub target: Target,
    /// All or part of the heading of the column to fill.
    pub column: Option<&'a str>,
    pub provisional: bool,
    /// Whether to lower a score that is over the sheet's maximum.
    pub caps: bool,
    /// Whether a student with no submission and no grade gets 0.
    pub zeroes_missing: bool,
    /// Whether to leave out the other assignments' columns.
    pub only_column: bool,
}

impl Filling<'_> {
    /// Fills the sheet at `gradebook`, or else a new one, where the LMS takes that.
    pub fn fill(&self, results: &Results, gradebook: Option<&Path>) -> Result<Export, Problem> {
        let mut roster = gradebook.map_or_else(|| self.new_sheet(results), Roster::read)?;
        let column = self.column_in(&roster).map_err(|cause| roster.sheet.problem(&roster.sheet.header, cause))?;
        let mut export = Export::default();
        let owned = submissions_by_student(&roster, results, &mut export.warnings);
        if let Some(doubt) = export.warnings.first().filter(|_| self.zeroes_missing) {
            return Err(Problem::new(format!(
                "--zero-missing needs every submission to be matched to its students. {doubt}"
            )));
        }
        let maximum = self.maximum(&roster.sheet, column);
        if let Some((theirs, ours)) = maximum.zip(results.submissions.first()).filter(|(max, first)| *max != first.max)
        {
            let warning = format!(
                "The sheet's column is out of {theirs}, and the suite out of {}. Nothing was scaled.",
                ours.max
            );
            export.warnings.push(warning);
        }

        let has_comma = roster.sheet.has_decimal_comma(&[column, column + 1]) && self.target != Target::Brightspace;
        let (mut left_out, mut zeroed, mut replaced, mut over) = (BTreeSet::new(), Vec::new(), Vec::new(), Vec::new());
        for (student, theirs) in roster.students.iter().zip(&owned) {
            let (name, row) = (student.person.label(), &mut roster.sheet.rows[student.row]);
            let old = row.get(column);
            if theirs.is_empty() && old.is_empty() && self.zeroes_missing {
                row.set(column, "0".to_owned());
                zeroed.push(name.to_owned());
                continue;
            }
            let is_excused = ["ex", "excused"].contains(&old.to_lowercase().as_str());
            let why = if is_excused { "the gradebook has them excused" } else { "there is no submission" };
            export.left_out.extend((is_excused || theirs.is_empty()).then(|| (name.to_owned(), why.to_owned())));
            let Some(result) = export.award(&student.person, if is_excused { &[] } else { theirs }, self.provisional)
            else {
                left_out.insert(student.row);
                continue;
            };
            let most = maximum.unwrap_or(result.max);
            over.extend((result.points > most).then(|| format!("{name} has {}", result.points)));
            let points = if self.caps { result.points.min(most) } else { result.points };
            replaced
                .extend((!old.is_empty() && sheet::number(&old) != Some(points)).then(|| format!("{name} ({old})")));
            row.set(column, sheet::decimal(points, has_comma));
        }
        export.students = roster.students.len() - left_out.len();
        let lists = [
            (self.fate_of_a_bonus(), over),
            (Some("Given 0, with no submission"), zeroed),
            (Some("Earlier grades replaced"), replaced),
        ];
        let told = lists.into_iter().filter(|(_, names)| !names.is_empty());
        export
            .warnings
            .extend(told.filter_map(|(heading, names)| Some(format!("{}: {}.", heading?, names.join("; ")))));

        let rows = std::mem::take(&mut roster.sheet.rows).into_iter().enumerate();
        let kept = rows.filter(|(index, row)| !left_out.contains(index) && !row.is_blank());
        roster.sheet.rows = kept.map(|(_, row)| defused(row, self.target)).collect();
        let others = self.other_assignments(&roster, column);
        if self.only_column {
            roster.sheet.remove_columns(&others);
        } else if !others.is_empty() {
            let warning = "The sheet also holds other assignments, and importing it undoes any change made to them since you exported it. --only-column leaves them out.";
            export.warnings.push(warning.to_owned());
        }
        if self.target != Target::Other {
            // An LMS takes the first row for the header.
            roster.sheet.above.clear();
        }
        Ok(Export { bytes: roster.sheet.to_bytes(), ..export })
    }

    /// What becomes of a score over the sheet's maximum, where the TA may not expect it.
    fn fate_of_a_bonus(&self) -> Option<&'static str> {
        match self.target {
            _ if self.caps => Some("Capped at the maximum"),
            Target::Moodle => Some("Over the maximum, so Moodle will drop it unless you raise that or give --cap"),
            Target::Brightspace => {
                Some("Over the maximum, so Brightspace will cap it unless the item has Can Exceed set")
            }
            Target::Canvas | Target::Other => None,
        }
    }

    fn new_sheet(&self, results: &Results) -> Result<Roster, Problem> {
        let (title, path) = (self.column.unwrap_or(&results.suite), Path::new("the new sheet"));
        let is_from_canvas = |result: &SubmissionResult| result.origin.lms.as_deref() == Some("Canvas");
        let people = by_person(results).into_iter();
        let (mut sheet, rows): (Sheet, Vec<Row>) = match self.target {
            Target::Canvas => {
                let people = people.filter(|(who, theirs)| !who.id.is_empty() && is_from_canvas(theirs[0]));
                let rows = people.map(|(who, _)| Row::of([who.name, who.id]));
                (Sheet::new(path, &["Student", "ID", "Section", title]), rows.collect())
            }
            Target::Brightspace => {
                let heading = format!("{title} Points Grade");
                let people = people.filter(|(who, _)| !who.number.is_empty() || !who.login.is_empty());
                let rows = people.map(|(who, _)| Row::of([who.number, who.login, String::new(), "#".to_owned()]));
                (Sheet::new(path, &["OrgDefinedId", "Username", &heading, "End-of-Line Indicator"]), rows.collect())
            }
            Target::Moodle | Target::Other => (Sheet::new(path, &[]), Vec::new()),
        };
        if rows.is_empty() {
            return Err(Problem::new(
                "export the gradebook or grading worksheet from the LMS, and give it as --gradebook FILE",
            ));
        }
        sheet.rows = rows;
        Roster::of(sheet)
    }

    fn other_assignments(&self, roster: &Roster, column: usize) -> Vec<usize> {
        let is_gradebook = matches!(self.target, Target::Canvas | Target::Brightspace);
        let fillable = self.fillable(roster).map(|(columns, _)| columns).unwrap_or_default();
        fillable.into_iter().filter(|&other| is_gradebook && other != column).collect()
    }

    /// The columns that may be filled, and the one that usually is.
    fn fillable(&self, roster: &Roster) -> Result<(Vec<usize>, Option<usize>), String> {
        static TOTAL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)(current|final) (score|points|grade)|override (score|grade|status)|^notes$")
                .expect("a valid pattern")
        });
        let header = &roster.sheet.header;
        let all = 0..header.width();
        Ok(match self.target {
            Target::Canvas if roster.lms == Some("Canvas") => {
                let after = header.column(&["section"]).unwrap_or_default();
                (
                    all.filter(|&at| at > after && !header.get(at).is_empty() && !TOTAL.is_match(&header.get(at)))
                        .collect(),
                    None,
                )
            }
            Target::Moodle if roster.lms == Some("Moodle") => {
                // In any language, the grade comes just before the maximum, which is the same in every row.
                let is_maximum = |&at: &usize| constant(&roster.sheet, at).is_some_and(|max| max > 0.0);
                (
                    all.clone().skip(1).collect(),
                    header.column(&["grade"]).or_else(|| all.skip(2).rfind(is_maximum).map(|at| at - 1)),
                )
            }
            Target::Brightspace if header.column(&["org defined id", "username"]).is_some() => {
                (all.filter(|&at| header.get(at).contains(" Points Grade")).collect(), None)
            }
            Target::Other => (all.collect(), header.column(&["points", "grade", "score"])),
            Target::Canvas => return Err("a Canvas gradebook has the columns Student, ID and Section".to_owned()),
            Target::Moodle => return Err("a Moodle grading worksheet starts with the column Identifier".to_owned()),
            Target::Brightspace => return Err("a Brightspace gradebook has OrgDefinedId or Username".to_owned()),
        })
    }

    fn column_in(&self, roster: &Roster) -> Result<usize, String> {
        let (header, (fillable, usual)) = (&roster.sheet.header, self.fillable(roster)?);
        let chosen: Vec<usize> = match self.column.map(squeezed) {
            None => usual.map_or_else(|| fillable.clone(), |at| vec![at]),
            Some(wanted) => {
                // `HW1` means `HW1 (771204)`, though it is also the start of `HW10 (771299)`.
                let title = |heading: &str| {
                    squeezed(
                        heading
                            .split(" Points Grade")
                            .next()
                            .unwrap_or_default()
                            .rsplitn(2, " (")
                            .last()
                            .unwrap_or_default(),
                    )
                };
                let whole = |&at: &usize| squeezed(&header.get(at)) == wanted || title(&header.get(at)) == wanted;
                let words = |&at: &usize| has_words(&header.get(at), self.column.unwrap_or_default());
                let exact: Vec<usize> = fillable.iter().copied().filter(whole).collect();
                if exact.is_empty() { fillable.iter().copied().filter(words).collect() } else { exact }
            }
        };
        let headings: Vec<String> = fillable.iter().map(|&at| format!("`{}`", header.get(at))).collect();
        match chosen[..] {
            [column] => Ok(column),
            _ if fillable.is_empty() => {
                Err("the sheet has no column for an assignment; make one in the LMS, and export again".to_owned())
            }
            _ => Err(format!("choose one column with --column: {}", headings.join(", "))),
        }
    }

    fn maximum(&self, sheet: &Sheet, column: usize) -> Option<f64> {
        match self.target {
            Target::Canvas => sheet::number(&sheet.rows.iter().find(|row| is_points_possible(row))?.get(column)),
            Target::Moodle => constant(sheet, sheet.header.column(&["maximum grade"]).unwrap_or(column + 1)),
            Target::Brightspace => {
                sheet::number(sheet.header.get(column).split_once("MaxPoints:")?.1.split([' ', '>']).next()?)
            }
            Target::Other => None,
        }
    }
}

fn has_words(heading: &str, wanted: &str) -> bool {
    let words = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric()).map(squeezed).filter(|word| !word.is_empty()).collect::<Vec<_>>()
    };
    words(wanted).iter().all(|word| words(heading).contains(word))
}

/// The number that every row has in a column.
fn constant(sheet: &Sheet, column: usize) -> Option<f64> {
    let mut numbers = sheet.filled().map(|(_, row)| sheet::number(&row.get(column)));
    numbers.next()?.filter(|&first| numbers.all(|number| number == Some(first)))
}

fn submissions_by_student<'a>(
    roster: &Roster,
    results: &'a Results,
    warnings: &mut Vec<String>,
) -> Vec<Vec<&'a SubmissionResult>> {
    let mut owned = vec![Vec::new(); roster.students.len()];
    for result in results.submissions.iter().filter(|result| !result.origin.superseded) {
        let claim = roster.claim(&result.id, &result.origin, result.origin.people.len() < 2);
        warnings.extend(claim.doubts.iter().map(|doubt| format!("{}: {doubt}", result.id)));
        let strangers: Vec<&str> = claim.strangers.iter().map(|person| person.label()).collect();
        if claim.students.is_empty() || !strangers.is_empty() {
            let who = if strangers.is_empty() { "its student".to_owned() } else { strangers.join("; ") };
            warnings.push(format!("Submission {}: no row of the sheet is for {who}.", result.id));
        }
        claim.students.into_iter().for_each(|index| owned[index].push(result));
    }
    owned
}

/// Students type their own names and Moodle's online text, and the LMS exports them as they are.
/// Moodle's last column is the marker's own comment, which it would save again as changed.
fn defused(mut row: Row, target: Target) -> Row {
    for column in 0..row.width().saturating_sub(usize::from(target == Target::Moodle)) {
        let (cell, guarded) = (row.get(column), text::spreadsheet_text(row.verbatim(column)));
        if cell != "-" && sheet::number(&cell).is_none() && guarded.starts_with('\'') && !cell.starts_with('\'') {
            row.set(column, guarded);
        }
    }
    row
}
