//! Puts scores into the TA's own exported sheet. A student with no score loses their row, since Canvas takes a blank
//! cell for a change.

use std::collections::BTreeSet;
use std::path::Path;

use super::awards::{Export, by_person, submissions_by_student};
use super::columns::Target;
use super::roster::{Roster, Student};
use super::{remark, worksheet};
use crate::evidence::{Results, SubmissionResult};
use crate::text::sheet::{self, Row, Sheet};
use crate::text::{self, Problem};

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

/// One sheet, as it is being filled.
struct Filler<'a> {
    filling: &'a Filling<'a>,
    target: Target,
    column: usize,
    comments: Option<usize>,
    maximum: Option<f64>,
    has_comma: bool,
    export: Export,
    /// A student, and what the TA is to be told of them.
    remarks: Vec<(String, &'static str)>,
}

impl Filling<'_> {
    /// Fills the sheet at `gradebook`, or else a new one, where the LMS takes that.
    pub fn fill(&self, results: &Results, gradebook: Option<&Path>) -> Result<Export, Problem> {
        let mut roster = gradebook.map_or_else(|| self.new_sheet(results), Roster::read)?;
        let mut filler = Filler::new(self, &roster)?;
        let owned = submissions_by_student(&roster, results, &mut filler.export.warnings);
        if let Some(doubt) = filler.export.warnings.first().filter(|_| self.zeroes_missing) {
            return Err(Problem::new(format!(
                "--zero-missing needs every submission to be matched to its students. {doubt}"
            )));
        }
        let maxima = filler.maximum.zip(results.submissions.first().map(|first| first.max));
        if let Some((theirs, ours)) = maxima.filter(|(theirs, ours)| theirs != ours) {
            let warning =
                format!("The sheet's column is out of {theirs}, and the suite out of {ours}. Nothing was scaled.");
            filler.export.warnings.push(warning);
        }
        let mut left_out = BTreeSet::new();
        for (student, theirs) in roster.students.iter().zip(&owned) {
            if !filler.fill_row(student, theirs, &mut roster.sheet.rows[student.row]) {
                left_out.insert(student.row);
            }
        }
        Ok(filler.finish(roster, &left_out))
    }

    fn new_sheet(&self, results: &Results) -> Result<Roster, Problem> {
        let (title, path) = (self.column.unwrap_or(&results.suite), Path::new("the new sheet"));
        let is_from_canvas = |result: &SubmissionResult| result.origin.lms.as_deref() == Some("Canvas");
        let people = by_person(results).into_iter();
        let (mut sheet, rows): (Sheet, Vec<Row>) = match self.target {
            Target::Canvas if results.submissions.iter().any(|result| result.origin.anonymous) => {
                return Err(Problem::new(
                    "this download is anonymous, and its ids are no students'; show the names in Canvas, and download it again",
                ));
            }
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
            Target::Moodle | Target::Blackboard | Target::Other => (Sheet::new(path, &[]), Vec::new()),
        };
        if rows.is_empty() {
            return Err(Problem::new(
                "export the gradebook or grading worksheet from the LMS, and give it as --gradebook FILE",
            ));
        }
        sheet.rows = rows;
        Roster::of(sheet)
    }
}

impl<'a> Filler<'a> {
    fn new(filling: &'a Filling, roster: &Roster) -> Result<Self, Problem> {
        let target = filling.target.as_shown_by(&roster.sheet.header);
        let column = target.grade_column(roster, filling.column);
        let column = column.map_err(|cause| roster.sheet.problem(&roster.sheet.header, cause))?;
        // A sheet of several assignments does not say whose its comments are.
        let comments = target
            .comments_column(&roster.sheet.header)
            .filter(|_| target.other_assignments(roster, column).is_empty());
        let has_comma = roster.sheet.has_decimal_comma(&[column, column + 1]) && target != Target::Brightspace;
        let (export, remarks) = (Export::default(), Vec::new());
        Ok(Self {
            filling,
            target,
            column,
            comments,
            maximum: target.maximum(roster, column),
            has_comma,
            export,
            remarks,
        })
    }

    /// False where the row is to be left out.
    fn fill_row(&mut self, student: &Student, theirs: &[&SubmissionResult], row: &mut Row) -> bool {
        let (name, old) = (student.person.label(), row.get(self.column));
        if theirs.is_empty() && old.is_empty() && self.filling.zeroes_missing {
            row.set(self.column, "0".to_owned());
            self.remarks.push((name.to_owned(), "Given 0, with no submission"));
            return true;
        }
        let is_excused = ["ex", "excused"].contains(&old.to_lowercase().as_str());
        if is_excused || theirs.is_empty() {
            let why = if is_excused { "the gradebook has them excused" } else { "there is no submission" };
            self.export.left_out.push((name.to_owned(), why.to_owned()));
            return false;
        }
        let Some(result) = self.export.award(&student.person, theirs, self.filling.provisional) else { return false };
        let most = self.maximum.unwrap_or(result.max);
        let points = if self.filling.caps { result.points.min(most) } else { result.points };
        let is_replaced = !old.is_empty() && sheet::number(&old) != Some(points);
        let told = [
            self.fate_of_a_bonus()
                .filter(|_| result.points > most)
                .map(|fate| (format!("{name} has {}", result.points), fate)),
            is_replaced.then(|| (format!("{name} ({old})"), "Earlier grades replaced")),
            (student.extension.is_some() && result.origin.late).then(|| {
                (
                    name.to_owned(),
                    "Counted as late, with an extension in this sheet; as --roster, the sheet would apply it",
                )
            }),
        ];
        self.remarks.extend(told.into_iter().flatten());
        row.set(self.column, sheet::decimal(points, self.has_comma));
        if let Some(comments) = self.comments {
            row.set(comments, remark::added_to(row.verbatim(comments), result));
        }
        true
    }

    /// What becomes of a score over the sheet's maximum, where the TA may not expect it.
    fn fate_of_a_bonus(&self) -> Option<&'static str> {
        match self.target {
            _ if self.filling.caps => Some("Capped at the maximum"),
            Target::Moodle => Some("Over the maximum, so Moodle will drop it unless you raise that or give --cap"),
            Target::Brightspace => {
                Some("Over the maximum, so Brightspace will cap it unless the item has Can Exceed set")
            }
            Target::Blackboard => Some("Over the column's maximum"),
            Target::Canvas | Target::Other => None,
        }
    }

    fn finish(mut self, mut roster: Roster, left_out: &BTreeSet<usize>) -> Export {
        let told = text::by_cause(std::mem::take(&mut self.remarks));
        let warnings = &mut self.export.warnings;
        warnings.extend(told.into_iter().map(|(names, heading)| format!("{heading}: {}.", names.join("; "))));
        if self.target == Target::Blackboard && self.comments.is_none() {
            let advice =
                "No comment was filled in. For that, download this one column from Blackboard, with its comments.";
            warnings.push(advice.to_owned());
        }
        let others = self.target.other_assignments(&roster, self.column);
        if !others.is_empty() && !self.filling.only_column {
            let warning = "The sheet also holds other assignments, and importing it undoes any change made to them since you exported it. --only-column leaves them out.";
            warnings.push(warning.to_owned());
        }
        let sheet = &mut roster.sheet;
        let is_stray =
            |row: &Row| row.is_blank() || self.target == Target::Moodle && worksheet::participant(row).is_none();
        let rows = std::mem::take(&mut sheet.rows).into_iter().enumerate();
        let kept = rows.filter(|(index, row)| !left_out.contains(index) && !is_stray(row));
        let unread: Vec<usize> =
            (0..sheet.header.width()).filter(|&at| !self.target.imports(&sheet.header, at)).collect();
        sheet.rows = kept.map(|(_, row)| defused(row, &unread)).collect();
        if let Some(format) = sheet.header.column(&["feedback format"]).filter(|_| self.comments.is_some()) {
            sheet.rows.iter_mut().for_each(|row| row.set(format, "HTML".to_owned()));
        }
        if self.filling.only_column {
            sheet.remove_columns(&others);
        }
        if self.target != Target::Other {
            // An LMS takes the first row for the header.
            sheet.above.clear();
        }
        Export { bytes: sheet.to_bytes(), students: roster.students.len() - left_out.len(), ..self.export }
    }
}

/// Students type their own names and Moodle's online text, and the LMS exports them as they are.
fn defused(mut row: Row, columns: &[usize]) -> Row {
    for &column in columns {
        let (cell, guarded) = (row.get(column), text::spreadsheet_text(row.verbatim(column)));
        if cell != "-" && sheet::number(&cell).is_none() && guarded.starts_with('\'') && !cell.starts_with('\'') {
            row.set(column, guarded);
        }
    }
    row
}
