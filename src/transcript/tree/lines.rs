//! Output of any size, a line at a time.

use std::io::{self, BufRead, Read};

/// Longer lines are split. A whole level of a large tree on one line loses a node at each split, and goes to review.
const LONGEST_LINE: u64 = 16 * 1024 * 1024;
pub const DEEPEST: usize = 64;

pub fn lines(mut reader: impl BufRead, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    let mut line = Vec::new();
    while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        take(line.strip_suffix(b"\n").unwrap_or(&line));
        line.clear();
    }
    Ok(())
}
