//! A CSV file as a spreadsheet or a person saved it, which can be written back the way it came.

use std::ops::Range;
use std::path::{Path, PathBuf};

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Problem, clip, decode, read_bytes, tidy, workbook};

pub const MOST_BYTES: u64 = 16 * 1024 * 1024;
const SEPARATORS: [u8; 4] = *b",;\t|";
const MOST_TITLE_ROWS: usize = 20;

#[derive(Clone, Debug)]
pub struct Sheet {
    /// Title rows, kept as they are.
    pub above: Vec<Row>,
    pub header: Row,
    pub rows: Vec<Row>,
    pub separator: u8,
    path: PathBuf,
    encoding: &'static Encoding,
    has_bom: bool,
    line_end: &'static str,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    cells: Vec<String>,
    line: usize,
    /// The row as it was written, until a cell changes.
    written: Option<String>,
}

impl Row {
    pub fn of(cells: impl IntoIterator<Item = String>) -> Self {
        Self { cells: cells.into_iter().collect(), ..Self::default() }
    }

    /// A cell without stray spaces or odd characters. A short row ends in empty cells.
    pub fn get(&self, column: usize) -> String {
        tidy(self.verbatim(column))
    }

    pub fn verbatim(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn set(&mut self, column: usize, cell: String) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        (self.cells[column], self.written) = (cell, None);
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| tidy(cell).is_empty())
    }

    /// The column of the first of `names` that is a cell of this row, whatever its case, spaces and punctuation.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.cells.iter().position(|cell| squeezed(cell) == squeezed(name)))
    }
}

impl Sheet {
    pub fn new(path: &Path, header: &[&str]) -> Self {
        let header = Row::of(header.iter().map(|&name| name.to_owned()));
        let (above, rows, path) = (Vec::new(), Vec::new(), path.to_owned());
        Self { above, header, rows, separator: b',', path, encoding: UTF_8, has_bom: false, line_end: "\n" }
    }

    /// `wanted` describes the header that `is_header` looks for.
    pub fn read(path: &Path, wanted: &str, is_header: impl Fn(&Row) -> bool) -> Result<Self, Problem> {
        Self::parse(path, &read_bytes(path, MOST_BYTES)?, wanted, is_header)
    }

    pub fn parse(path: &Path, bytes: &[u8], wanted: &str, is_header: impl Fn(&Row) -> bool) -> Result<Self, Problem> {
        if bytes.starts_with(b"PK\x03\x04") {
            let text = workbook::as_csv(bytes).map_err(|cause| Problem::in_file(path, cause))?;
            return Self::parse_text(path, format!("\u{FEFF}{text}").as_bytes(), wanted, is_header);
        }
        if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(Problem::in_file(path, "this is an old or encrypted workbook; save it as .xlsx or CSV"));
        }
        Self::parse_text(path, bytes, wanted, is_header)
    }

    fn parse_text(path: &Path, bytes: &[u8], wanted: &str, is_header: impl Fn(&Row) -> bool) -> Result<Self, Problem> {
        let (text, encoding) = decode(bytes);
        let headers = SEPARATORS.into_iter().filter_map(|separator| {
            let mut top = rows(&text, separator).filter(|row| !row.is_blank()).take(MOST_TITLE_ROWS);
            // A title such as "Name,Homework 4" can pass for a header, and is narrower than the real one.
            let filled = |row: &Row| (0..row.width()).filter(|&column| !row.get(column).is_empty()).count();
            let first = top.find(|row| is_header(row))?;
            let wider = top.take(3).find(|row| is_header(row) && filled(&first) < 3 && filled(row) > filled(&first));
            Some((separator, wider.unwrap_or(first)))
        });
        let Some((separator, header)) = headers.min_by_key(|(_, header)| std::cmp::Reverse(header.width())) else {
            let first = text.lines().map(tidy).find(|line| !line.is_empty()).unwrap_or_default();
            let cause =
                format!("no known heading was found in `{}` or below it; the sheet needs {wanted}", clip(&first, 120));
            return Err(Problem::in_file(path, cause));
        };
        let (above, rows) =
            rows(&text, separator).filter(|row| row.line != header.line).partition(|row| row.line < header.line);
        // A break inside a quoted cell may be of another kind than those between rows.
        let after_header = header.written.as_ref().and_then(|written| Some(text.split_once(written.as_str())?.1));
        let is_used = |end: &&str| after_header.is_some_and(|rest| rest.starts_with(end));
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(is_used).unwrap_or("\n");
        let sheet = Self {
            above,
            header,
            rows,
            separator,
            path: path.to_owned(),
            encoding,
            has_bom: Encoding::for_bom(bytes).is_some(),
            line_end,
        };
        sheet.check_rows().map(|()| sheet)
    }

    /// A stray quote swallows the rows after it, and a stray separator moves cells under the wrong heading.
    fn check_rows(&self) -> Result<(), Problem> {
        let separator = regex::escape(&char::from(self.separator).to_string());
        let cell = format!(r#"( *"([^"]|"")*" *|([^"\r\n{separator}][^\r\n{separator}]*)?)"#);
        let well_quoted = Regex::new(&format!("^{cell}({separator}{cell})*$")).expect("a valid pattern");
        let last_line = self.rows.last().unwrap_or(&self.header).line;
        for row in self.above.iter().chain([&self.header]).chain(&self.rows) {
            let text = row.written.as_deref().unwrap_or_default();
            // An open quote on the last line has swallowed nothing yet, and would take the next row to be added.
            let is_suspect = text.contains(['\r', '\n']) || row.line == last_line && text.matches('"').count() % 2 == 1;
            if is_suspect && !well_quoted.is_match(text) {
                return Err(self.problem(row, "a quotation mark on this line is never closed"));
            }
        }
        for row in &self.rows {
            if (self.header.width()..row.width()).any(|column| !row.get(column).is_empty()) {
                let separator = char::from(self.separator);
                let cause = format!("this row has more cells than the header; quote any cell that holds {separator:?}");
                return Err(self.problem(row, cause));
            }
        }
        Ok(())
    }

    pub fn problem(&self, row: &Row, cause: impl Into<String>) -> Problem {
        let text = row.written.as_deref().and_then(|text| text.lines().next()).unwrap_or_default();
        Problem { line: Some((row.line, clip(text, 120))), ..Problem::in_file(&self.path, cause) }
    }

    /// The rows that hold something, without any repeat of the header where sheets were joined.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &Row)> {
        let repeats = |row: &Row| (0..self.header.width()).all(|column| row.get(column) == self.header.get(column));
        self.rows.iter().enumerate().filter(move |(_, row)| !row.is_blank() && !repeats(row))
    }

    /// By the numbers that `columns` already hold, or else by what goes with the separator.
    pub fn has_decimal_comma(&self, columns: &[usize]) -> bool {
        let cells = self.rows.iter().flat_map(|row| columns.iter().map(|&column| row.get(column)));
        let marked = cells.filter(|cell| number(cell).is_some()).find(|cell| cell.contains(['.', ',']));
        marked.map_or(self.separator == b';', |cell| cell.contains(','))
    }

    pub fn remove_columns(&mut self, columns: &[usize]) {
        for row in [&mut self.header].into_iter().chain(&mut self.rows).filter(|_| !columns.is_empty()) {
            let kept = std::mem::take(&mut row.cells).into_iter().enumerate().filter(|(at, _)| !columns.contains(at));
            (row.cells, row.written) = (kept.map(|(_, cell)| cell).collect(), None);
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let line = |row: &Row| row.written.clone().unwrap_or_else(|| self.joined(row)) + self.line_end;
        let text: String = self.above.iter().chain([&self.header]).chain(&self.rows).map(line).collect();
        let marked = format!("\u{FEFF}{text}");
        match self.encoding.encode(&text) {
            // The library reads UTF-16 and does not write it.
            _ if self.encoding == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if self.encoding == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            (bytes, _, false) if !self.has_bom => bytes.into_owned(),
            // A new letter that the old encoding lacks must not be lost.
            _ => marked.into_bytes(),
        }
    }

    fn joined(&self, row: &Row) -> String {
        let mut writer = csv::WriterBuilder::new().delimiter(self.separator).from_writer(Vec::new());
        // Writing one row to memory cannot fail.
        drop(writer.write_record((0..row.width().max(self.header.width())).map(|column| row.verbatim(column))));
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end_matches('\n').to_owned()
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = (Vec<String>, Range<usize>)> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    std::iter::from_fn(move || {
        let (start, mut record) = (reader.position().byte() as usize, csv::StringRecord::new());
        reader.read_record(&mut record).ok().filter(|&has_more| has_more)?;
        Some((record.iter().map(str::to_owned).collect(), start..reader.position().byte() as usize))
    })
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let before_quote =
        format!(r#"(^|{})[\s\u{{FEFF}}&&[^\t\r\n]]+""#, regex::escape(&char::from(separator).to_string()));
    let before_quote = Regex::new(&before_quote).expect("a valid pattern");
    let (mut line, mut counted) = (1, 0);
    records(text, separator).map(move |(mut cells, span)| {
        let body = text[span.clone()].trim_start_matches(['\r', '\n']);
        let passed = &text[std::mem::replace(&mut counted, span.end - body.len())..counted];
        line += passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
        // After a space, the parser takes a quotation mark for text.
        if cells.iter().any(|cell| !cell.starts_with('"') && tidy(cell).starts_with('"')) {
            let closed_up = before_quote.replace_all(body, "$1\"");
            cells = records(&closed_up, separator).next().map_or(cells, |(cells, _)| cells);
        }
        Row { cells, line, written: Some(body.trim_end_matches(['\r', '\n']).to_owned()) }
    })
}

/// Letters and digits alone, in lower case.
pub fn squeezed(text: &str) -> String {
    tidy(text).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn unaccented(text: &str) -> String {
    text.nfkd().filter(|&c| !unicode_normalization::char::is_combining_mark(c)).collect()
}

/// An id without what a spreadsheet does to one that is a number: `007`, `7` and `7.0` are the same.
pub fn key(cell: &str) -> String {
    let whole = cell.split_once(['.', ',']).filter(|(_, rest)| rest.chars().all(|c| c == '0'));
    let digits = whole.map_or(cell, |(digits, _)| digits);
    digits.parse::<u128>().map_or_else(|_| cell.to_lowercase(), |number| number.to_string())
}

pub fn decimal(number: f64, has_comma: bool) -> String {
    number.to_string().replace('.', if has_comma { "," } else { "." })
}

/// A plain decimal number, with a point or a comma.
pub fn number(cell: &str) -> Option<f64> {
    let cell = tidy(cell).replace(',', ".").replace('\u{2212}', "-");
    cell.chars().all(|c| c.is_ascii_digit() || "+-.".contains(c)).then(|| cell.parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(bytes: &[u8]) -> Result<Sheet, Problem> {
        Sheet::parse(Path::new("s.csv"), bytes, "a name", |row| row.column(&["full name"]).is_some())
    }

    #[test]
    fn a_sheet_is_written_back_as_it_came() {
        let mut sheet = parsed(b"Title\r\n;\r\nFull Name;n\r\n\"\xC9, A\";1,5\r\nB;\r\n").unwrap();
        assert_eq!((sheet.rows[0].get(0).as_str(), sheet.rows[1].line), ("É, A", 5));
        let points = decimal(2.25, sheet.has_decimal_comma(&[1]));
        sheet.rows[1].set(1, points);
        assert_eq!(sheet.to_bytes(), b"Title\r\n;\r\nFull Name;n\r\n\"\xC9, A\";1,5\r\nB;2,25\r\n");
    }

    #[test]
    fn any_mix_of_line_ends_keeps_every_row() {
        for (end, inside) in [("\r", "\n"), ("\n", "\r\n"), ("\r\n", "\n"), ("\n", "\r")] {
            let text = format!("full name,n{end}A,1{end}B,\"two{inside}lines\"{end}C,3{end}");
            let sheet = parsed(text.as_bytes()).unwrap();
            assert_eq!(sheet.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [2, 3, 5], "{text:?}");
            assert_eq!(sheet.to_bytes(), text.as_bytes());
        }
    }

    #[test]
    fn a_space_before_a_quote_does_not_split_the_cell() {
        assert_eq!(parsed(b"n, full_name\n1, \"A, Student\" \n").unwrap().rows[0].get(1), "A, Student");
    }

    #[test]
    fn stray_quotes_and_separators_are_refused() {
        let refusal = |text: &str| parsed(text.as_bytes()).unwrap_err().to_string();
        assert!(refusal("full name,n\n\nA,\"x\nB,y\n").starts_with("s.csv:3: a quotation mark"));
        assert!(refusal("full name,n\nA,\"x\nB,\"y\n").starts_with("s.csv:2: a quotation mark"));
        assert!(refusal("full name,\"n\nA,1\n").starts_with("s.csv:1: a quotation mark"));
        assert!(refusal("full name,n\nA,\"x\n").starts_with("s.csv:2: a quotation mark"));
        assert!(refusal("full name,n\nA,7,5\n").contains("more cells"));
        assert!(refusal("a,b\n").contains("needs a name"));
    }
}
