//! Output of any size, a line at a time.

use std::io::{self, BufRead, Read};

/// Longer lines are split. A whole level of a large tree on one line loses a node at each split, and goes to review.
const LONGEST_LINE: u64 = 16 * 1024 * 1024;
pub const DEEPEST: usize = 64;

pub fn lines(mut reader: impl BufRead, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    let mut line = Vec::new();
    loop {
        // The whole lines in the buffer need no copying.
        let (buffer, mut start) = (reader.fill_buf()?, 0);
        for end in memchr::memchr_iter(b'\n', buffer) {
            take(&buffer[start..end]);
            start = end + 1;
        }
        reader.consume(start);
        line.clear();
        if reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        take(line.strip_suffix(b"\n").unwrap_or(&line));
    }
}
