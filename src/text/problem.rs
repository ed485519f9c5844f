//! What is wrong with a file that somebody supplied, and where.

use std::fmt;
use std::io::ErrorKind;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{clip, lines, one_line, plain};

/// A cause, with the file and line when they are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: Option<String>,
    /// The line's number, from 1, and its text.
    pub line: Option<(usize, String)>,
    pub cause: String,
    /// The machine is then at fault, and not the input.
    pub is_disk_full: bool,
}

impl Problem {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { file: None, line: None, cause: cause.into(), is_disk_full: false }
    }

    pub fn in_file(path: &Path, cause: impl Into<String>) -> Self {
        Self::new(cause).of_file(path)
    }

    pub fn unwritten(path: &Path, error: std::io::Error) -> Self {
        let is_disk_full = matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        Self { is_disk_full, ..Self::in_file(path, format!("cannot be written: {error}")) }
    }

    /// A problem on line `number` of `text`.
    pub fn at_line(text: &str, number: usize, cause: impl Into<String>) -> Self {
        let line = lines(text).find(|&(found, _)| found == number).map_or("", |(_, line)| line);
        Self { line: Some((number, clip(line, 120))), ..Self::new(cause) }
    }

    /// A stored format that another release wrote.
    pub fn other_version(found: impl fmt::Display, known: impl fmt::Display) -> Self {
        Self::new(format!("this is version {found} of the format, and this tictac reads {known}"))
    }

    /// Names the file, for parsers that saw only its text.
    pub fn of_file(self, path: &Path) -> Self {
        Self { file: Some(path.display().to_string()), ..self }
    }

    /// The message for a terminal, with the line quoted.
    pub fn render(&self) -> String {
        let (Some(file), Some((number, line))) = (&self.file, &self.line) else {
            return format!("error: {}", plain(&self.to_string()));
        };
        let (file, line, cause) = (one_line(file), one_line(line), one_line(&self.cause));
        let snippet = Snippet::source(&line)
            .line_start(*number)
            .path(&file)
            .annotation(AnnotationKind::Primary.span(0..line.len()));
        Renderer::styled().render(&[Level::ERROR.primary_title(&cause).element(snippet)])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, &self.line) {
            (Some(file), Some((number, _))) => write!(f, "{file}:{number}: {}", self.cause),
            (Some(file), None) => write!(f, "{file}: {}", self.cause),
            (None, Some((number, _))) => write!(f, "line {number}: {}", self.cause),
            (None, None) => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Problem {}
