//! A journal's changes, for a terminal.

use crate::evidence::PastChange;
use crate::text::one_line;

pub fn history(changes: &[PastChange]) -> String {
    let line = |change: &PastChange| {
        let about: Vec<&str> = [&change.submission, &change.part].into_iter().flatten().map(String::as_str).collect();
        let words = [&change.when(), &change.marker, &about.join(" "), &change.change, &change.reason];
        one_line(&words.into_iter().filter(|words| !words.is_empty()).cloned().collect::<Vec<_>>().join("  ")) + "\n"
    };
    if changes.is_empty() { "The journal has no entry yet.\n".to_owned() } else { changes.iter().map(line).collect() }
}
