//! Text as people save it: decoding, errors that point at a line, and text made safe to show.

mod decode;
mod files;
mod moment;
mod plain;
mod problem;
pub mod sheet;
mod table;
mod workbook;
pub mod yaml;

pub use decode::{decode, lines, tidy};
pub use files::{read_bytes, read_text, write_atomically};
pub use moment::Moment;
pub use plain::{by_cause, clip, clip_lines, counted, grouped, hex, one_line, plain, some_of, unhex, without_escapes};
pub use problem::Problem;
pub use table::{spreadsheet_text, table};
