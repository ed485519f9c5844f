//! Reads a printed game tree as a stream: lines become compact records, and records become a tree.
//!
//! A [`Layout`] is one guess at how the tree was printed. The reader knows the root position and the rules of the game,
//! and no value.

mod announced;
mod arena;
mod build;
mod graphviz;
mod layout;
mod legend;
mod lexicon;
mod lines;
mod meaning;
mod nested;
mod notation;
mod parse;
mod records;
mod shape;
mod source;
mod taught;
#[cfg(test)]
mod tests;
mod tokens;

pub use announced::{Announced, Announcements};
pub use arena::{Root, Tree};
pub use layout::Layout;
pub use parse::{MOST_BYTES_TO_SEARCH, Parsed, TreeParser, quote, says_more, structures};
pub use source::restated;
pub use taught::Explained;
