//! A line has the same tokens under every layout, so a search through the layouts finds them once.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::tokens::Tokens;

/// Output that is searched seldom has more.
const MOST_LINES: usize = 4000;

#[derive(Default)]
pub struct Lexicon(RefCell<FxHashMap<Box<[u8]>, Tokens>>);

impl Lexicon {
    pub fn read(&self, line: &[u8], tokens: &mut Tokens) {
        let mut known = self.0.borrow_mut();
        if let Some(found) = known.get(line) {
            return tokens.clone_from(found);
        }
        tokens.read(line);
        if known.len() < MOST_LINES {
            known.insert(line.into(), tokens.clone());
        }
    }
}
