//! Compares text with text, for courses that fix a format.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use sha2::{Digest, Sha256};

use crate::evidence::{Code, Finding};
use crate::record::Exchange;
use crate::text;

/// How many lines are kept at each end of a long reply. A digest stands for the rest.
const KEPT: usize = 20;

pub type Transcript = Vec<(Option<String>, Vec<String>)>;

/// The text as a snapshot keeps it. Line ends and trailing spaces do not count, since editors change them.
pub fn transcript(exchanges: &[Exchange]) -> io::Result<Transcript> {
    exchanges.iter().map(|exchange| Ok((exchange.sent.clone(), lines(exchange)?))).collect()
}

fn lines(exchange: &Exchange) -> io::Result<Vec<String>> {
    let (mut head, mut tail, mut digest, mut folded) = (Vec::new(), VecDeque::new(), Sha256::new(), 0);
    let shown =
        |line: &[u8]| text::plain(String::from_utf8_lossy(line).trim_end()).replace(['\u{2028}', '\u{85}'], " ");
    for line in exchange.output.reader()?.split(b'\n') {
        if head.len() < KEPT {
            head.push(shown(&line?));
            continue;
        }
        tail.push_back(line?);
        if let Some(line) = (tail.len() > KEPT).then(|| tail.pop_front()).flatten() {
            digest.update(line.trim_ascii_end());
            digest.update(b"\n");
            folded += 1;
        }
    }
    head.extend(
        (folded > 0)
            .then(|| format!("[{} with SHA-256 {}]", text::counted(folded, "line"), text::hex(&digest.finalize()))),
    );
    head.extend(tail.iter().map(|line| shown(line)));
    Ok(head)
}

pub fn compare(expected: &Transcript, actual: &Transcript) -> Option<Finding> {
    let written = |transcript: &Transcript| {
        let lines = transcript
            .iter()
            .flat_map(|(sent, lines)| sent.iter().map(|sent| format!(">>> {}", sent.trim_end())).chain(lines.clone()));
        lines.map(|line| text::clip(&line, 400) + "\n").collect::<String>()
    };
    (expected != actual).then(|| {
        Finding::new(Code::TextDiffers, "The output is not the expected text.")
            .with_texts(written(expected), written(actual))
    })
}
