//! Text as people save it: decoding, errors that point at a line, and text made safe to show.

mod decode;
mod files;
mod plain;
mod problem;
pub mod yaml;

pub use decode::{Encoding, decode, lines, tidy};
pub use files::{read_bytes, read_text, write_atomically};
pub use plain::{clip, clip_lines, counted, one_line, plain};
pub use problem::Problem;
