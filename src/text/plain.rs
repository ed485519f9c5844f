//! Keeps other people's text harmless and short.

/// Text that is safe on a terminal: control and direction characters become visible escapes. Line ends and tabs stay.
pub fn plain(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\n' | '\t' => shown.push(c),
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => shown.extend(c.escape_unicode()),
            c if c.is_control() => shown.push_str(&format!("\\x{:02x}", c as u32)),
            c => shown.push(c),
        }
    }
    shown
}

/// Like [`plain`], for a name or a table cell that must stay on its line.
pub fn one_line(text: &str) -> String {
    plain(text).replace(['\n', '\t'], " ")
}

/// At most `limit` characters, with an ellipsis where some were left out.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The first `head` and last `tail` lines, each of a readable width.
pub fn clip_lines(text: &str, head: usize, tail: usize) -> String {
    let total = text.lines().count();
    let mut kept = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if index < head || index + tail >= total || total == head + tail + 1 {
            kept.push(clip(line, 200));
        } else if index == head {
            kept.push(format!("[{} lines left out]", total - head - tail));
        }
    }
    kept.join("\n")
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_visible() {
        assert_eq!(plain("a\x1b[2J\0\rb\r\n\u{9b}\u{202e}"), "a\\x1b[2J\\x00\\x0db\n\\x9b\\u{202e}");
    }

    #[test]
    fn long_text_keeps_both_ends() {
        assert_eq!(clip_lines("1\n2\n3\n4\n5\n6", 2, 1), "1\n2\n[3 lines left out]\n6");
    }
}
