//! `grades.csv`: one row for each submission.

use crate::evidence::Results;
use crate::text::spreadsheet_text;

pub fn grades_csv(results: &Results) -> Vec<u8> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    let parts = results.submissions.iter().take(1).flat_map(|first| &first.parts);
    let mut header: Vec<String> =
        ["submission", "names", "points", "max", "provisional", "adjustment"].map(str::to_owned).to_vec();
    header.extend(parts.flat_map(|part| [part.id.clone(), format!("{} verdict", part.id)]));
    let rows = results.submissions.iter().map(|result| {
        let names: Vec<&str> = result.origin.people.iter().map(|person| person.name.as_str()).collect();
        let adjustment = crate::grade::rounded(result.adjustments.iter().map(|adjustment| adjustment.points).sum());
        let mut row = vec![spreadsheet_text(&result.id), spreadsheet_text(&names.join("; "))];
        row.extend([
            result.points.to_string(),
            result.max.to_string(),
            result.provisional.to_string(),
            adjustment.to_string(),
        ]);
        row.extend(result.parts.iter().flat_map(|part| [part.points.to_string(), part.verdict.to_string()]));
        row
    });
    // Rows of one length, written to memory, cannot fail.
    [header].into_iter().chain(rows).for_each(|row| drop(sheet.write_record(row)));
    sheet.into_inner().unwrap_or_default()
}
