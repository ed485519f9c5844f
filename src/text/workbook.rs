//! The first sheet of an `.xlsx` workbook, as the CSV text that a spreadsheet would save.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};

const MOST_UNPACKED_BYTES: u64 = 64 << 20;
const MOST_ROWS: usize = 20_000;
const MOST_COLUMNS: usize = 500;

/// The error is a clause that says why the workbook cannot be used.
pub fn as_csv(bytes: &[u8]) -> Result<String, String> {
    check_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let first = workbook.sheet_names().into_iter().next().ok_or("this workbook has no sheet")?;
    let (mut cells, mut rows) = (workbook.worksheet_cells_reader(&first).map_err(unreadable)?, Vec::new());
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let (text, (row, column)) = (shown(cell.get_value()), cell.get_position());
        if !text.is_empty() {
            *place(&mut rows, row as usize, column as usize)? = text;
        }
    }
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.write_record(row)).map_err(unreadable)?;
    String::from_utf8(writer.into_inner().map_err(unreadable)?).map_err(unreadable)
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("this cannot be read as an .xlsx workbook ({error}); save it as CSV")
}

/// The reader holds all of a workbook's text in memory, whatever size the zip claims.
fn check_size(bytes: &[u8]) -> Result<(), String> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?, MOST_UNPACKED_BYTES);
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index).map_err(unreadable)?.take(room + 1), &mut io::sink());
        room = room
            .checked_sub(size.map_err(unreadable)?)
            .ok_or(format!("this workbook unpacks to more than the limit of {} MB", MOST_UNPACKED_BYTES >> 20))?;
    }
    Ok(())
}

fn place(rows: &mut Vec<Vec<String>>, row: usize, column: usize) -> Result<&mut String, String> {
    if row >= MOST_ROWS || column >= MOST_COLUMNS {
        return Err(format!("this workbook passes the limit of {MOST_ROWS} rows and {MOST_COLUMNS} columns"));
    }
    rows.resize(rows.len().max(row + 1), vec![String::new()]);
    let cells = &mut rows[row];
    cells.resize(cells.len().max(column + 1), String::new());
    Ok(&mut cells[column])
}

fn shown(value: &DataRef) -> String {
    match value {
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            // A date with no time is stored as its midnight.
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        other => calamine::Data::from(other.clone()).to_string(),
    }
}
