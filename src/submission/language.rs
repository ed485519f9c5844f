//! The languages that are accepted, and how to tell their code from their comments.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Java,
    Python,
    Cpp,
    C,
    CSharp,
    VisualBasic,
}

struct Traits {
    language: Language,
    name: &'static str,
    extensions: &'static [&'static str],
    line_comment: &'static str,
    /// Python's docstrings count as comments.
    block_comments: &'static [(&'static str, &'static str)],
    quotes: &'static str,
}

const BLOCK: &[(&str, &str)] = &[("/*", "*/")];
const DOCSTRINGS: &[(&str, &str)] = &[("\"\"\"", "\"\"\""), ("'''", "'''")];

#[rustfmt::skip]
const TABLE: [Traits; 6] = [
    Traits { language: Language::Java, name: "Java", extensions: &["java"], line_comment: "//", block_comments: BLOCK, quotes: "\"'" },
    Traits { language: Language::Python, name: "Python", extensions: &["py"], line_comment: "#", block_comments: DOCSTRINGS, quotes: "\"'" },
    Traits { language: Language::Cpp, name: "C++", extensions: &["cpp", "cc", "cxx", "c++", "h", "hpp", "hh"], line_comment: "//", block_comments: BLOCK, quotes: "\"'" },
    Traits { language: Language::C, name: "C", extensions: &["c"], line_comment: "//", block_comments: BLOCK, quotes: "\"'" },
    Traits { language: Language::CSharp, name: "C#", extensions: &["cs"], line_comment: "//", block_comments: BLOCK, quotes: "\"'" },
    Traits { language: Language::VisualBasic, name: "Visual Basic", extensions: &["vb"], line_comment: "'", block_comments: &[], quotes: "\"" },
];

/// A source file taken apart. Both halves keep the file's lines.
pub struct Parts {
    pub code: String,
    pub comments: String,
}

impl Language {
    pub fn of(path: &str) -> Option<Self> {
        let extension = path.rsplit_once('.')?.1.to_lowercase();
        TABLE.iter().find(|traits| traits.extensions.contains(&extension.as_str())).map(|traits| traits.language)
    }

    /// C and C++, which one program may mix.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    fn traits(self) -> &'static Traits {
        &TABLE[self as usize]
    }

    pub fn split(self, source: &str) -> Parts {
        let traits = self.traits();
        let mut parts = Parts { code: String::new(), comments: String::new() };
        let mut rest = source;
        while let Some(first) = rest.chars().next() {
            let block = traits.block_comments.iter().find(|(open, _)| rest.starts_with(open));
            let length = if let Some((open, close)) = block {
                rest[open.len()..].find(close).map_or(rest.len(), |end| open.len() + end + close.len())
            } else if rest.starts_with(traits.line_comment) {
                rest.find('\n').unwrap_or(rest.len())
            } else {
                let length =
                    if traits.quotes.contains(first) { self.string_length(rest, first) } else { first.len_utf8() };
                parts.code.push_str(if length > first.len_utf8() { "\"\"" } else { &rest[..length] });
                parts.comments.extend((first == '\n').then_some('\n'));
                rest = &rest[length..];
                continue;
            };
            parts.comments.push_str(&rest[..length]);
            parts.code.extend(rest[..length].matches('\n'));
            rest = &rest[length..];
        }
        parts
    }

    /// A string that is never closed ends with its line.
    fn string_length(self, text: &str, quote: char) -> usize {
        let mut escaped = false;
        for (at, c) in text.char_indices().skip(1) {
            match c {
                '\n' => return at,
                c if c == quote && !escaped => return at + 1,
                c => escaped = c == '\\' && !escaped && self != Self::VisualBasic,
            }
        }
        text.len()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.traits().name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comment_marks_inside_strings_are_not_comments() {
        let parts = Language::Java.split("a(\"// \\\" no\"); // yes\n/* two\nlines */ b('\"');");
        assert_eq!(parts.code, "a(\"\"); \n\n b(\"\");");
        assert_eq!(parts.comments, "// yes\n/* two\nlines */");
        assert_eq!(Language::VisualBasic.split("x = \"it's\\\" ' why").comments, "' why");
    }

    #[test]
    fn the_table_is_in_the_order_of_the_enum() {
        assert!(TABLE.iter().enumerate().all(|(index, traits)| traits.language as usize == index));
    }
}
