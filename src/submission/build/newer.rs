//! How an older toolchain refuses what a newer one takes. Each sign counts only on a toolchain from before its feature.

use std::sync::LazyLock;

use regex::Regex;

use crate::submission::ToolVersion;

pub struct NewerFeatures(Vec<(ToolVersion, Regex)>);

impl NewerFeatures {
    fn of(signs: &[(&str, &str)]) -> Self {
        let feature = |&(since, sign): &(&str, &str)| {
            (ToolVersion::parse(since).expect("a version"), Regex::new(sign).expect("a valid pattern"))
        };
        Self(signs.iter().map(feature).collect())
    }

    /// Whether a toolchain of this version said these words for being too old.
    pub fn explain(&self, version: ToolVersion, said: &str) -> bool {
        self.0.iter().any(|(since, sign)| version < *since && sign.is_match(said))
    }
}

/// Python quotes the line that it stopped at.
pub static PYTHON: LazyLock<NewerFeatures> = LazyLock::new(|| {
    NewerFeatures::of(&[
        ("3.8", r":=|, */ *[,)]"),
        ("3.10", r"(?m)^\s*(match .*:|with \()"),
        ("3.11", r"(?m)^\s*except *\*|\[\*\w"),
        ("3.12", r"(?m)^\s*(type \w+.*=|(async )?(def|class) \w+\[)|SyntaxError: f-string"),
        ("3.12", r#"\bf["'].*\{[^}]*\n.*\n.*(unterminated string|EOL while)"#),
        ("3.13", r"(?m)^\s*(type|def|class) \w+\[[^\]]*="),
        ("3.14", r#"(?m)^\s*except\*? *[\w.]+( *, *[\w.]+)+ *:|[\s(=,+\[](t|rt|tr)["'].*\{"#),
        ("3.15", r"(?m)^\s*lazy (import|from) |unpacking cannot be used in (dict )?comprehension"),
    ])
});

pub static JAVA: LazyLock<NewerFeatures> = LazyLock::new(|| {
    NewerFeatures::of(&[
        ("14", r"illegal start of (expression|type)\n.*switch \(|: expected\n\s*case .*->"),
        ("15", r#"unclosed string literal\n.*"""|symbol: +method (formatted|stripIndent|indent)\("#),
        ("16", r"(?m)^\s*(\w+ )*record \w+\(|symbol: +(class record\b|method toList\()|instanceof [\w.]+ \w"),
        ("17", r"(?m)^\s*(\w+ )*sealed |package java\.util\.random|no suitable method found for nextInt\(int,int\)"),
        (
            "21",
            r"symbol: +(method ((get|remove|add|put)(First|Last)|reversed|clamp|repeat|ofVirtual)\(|class Sequenced)",
        ),
        ("21", r"(?m)^.*(\bcase|instanceof) [\w.]+\([\w.]+ \w|^\s*case [\w.]+ \w+ when |^\s*case null\b"),
        ("22", r"'_' is a keyword"),
        ("24", r"symbol: +(variable Gatherers|method gather\()"),
        ("25", r"symbol: +variable IO\b|(?m)^\s*import module [\w.]+;|call to (super|this) must be first statement"),
        ("25", r"before supertype constructor has been called\n\s*this\.\w+ *=[^=]"),
    ])
});

/// A compiler for C or C++ is tried with its newest standard, so these are read from that attempt, whatever its version.
pub static NATIVE: LazyLock<Regex> = LazyLock::new(|| {
    let signs = [
        r"\b(format|format_to|print|println|expected|unexpected|mdspan|generator|flat_map|flat_set|inplace_vector|to_underlying|unreachable|move_only_function|span|ssize|erase_if). (is not a member of|in namespace) .std\b",
        r"is not a member of .std::(ranges|views)|.std::(ranges|views). has not been declared",
        r"(string|set|map)\b.* has no member named .(contains|starts_with|ends_with)\b",
        r"has no member named .((append|insert|assign)_range|and_then|or_else)\b",
        r"no (member|template) named .* in namespace 'std",
        r"no member named '(contains|starts_with|ends_with)' in 'std::(basic_string|string|set|map|unordered)",
        r"only available with|is a C\+\+2\w extension|sorry, unimplemented|invalid preprocessing directive #embed",
        r"(?m)^[\d |]*(import std|.*[(,] *this (const )?\w+ *&* *\w+ *[,)])",
        r"\.[ch]:\d+:\d+: error: .*\b(nullptr|constexpr|typeof_unqual)\b",
        r"\.[ch]:\d+:\d+: error: .*\n[\d |]*(static )?(constexpr |(typedef )?enum( \w+)? *:)",
    ];
    Regex::new(&signs.join("|")).expect("a valid pattern")
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_counts_only_before_its_feature() {
        let version = |text| ToolVersion::parse(text).unwrap();
        for (features, said, old, new) in [
            (&PYTHON, "    except ValueError, IndexError:\nSyntaxError: invalid syntax", "3.13", "3.14"),
            (&PYTHON, "    print(t'{mark} wins')\nSyntaxError: invalid syntax", "3.13", "3.14"),
            (&JAVA, "A.java:1: error: '.' expected\nimport module java.base;", "17", "25"),
            (&JAVA, "A.java:9: error: call to super must be first statement in constructor", "21", "25"),
            (&JAVA, "error: cannot find symbol\n  symbol:   method getFirst()", "17", "21"),
        ] {
            assert!(features.explain(version(old), said) && !features.explain(version(new), said), "{said}");
        }
        assert!(!PYTHON.explain(version("3.8"), "    except ValueError\nSyntaxError: expected ':'"));
        assert!(!JAVA.explain(version("11"), "A.java:3: error: ';' expected\n  int x = 1"));
    }

    #[test]
    fn a_missing_member_is_newer_only_on_a_class_that_has_it_now() {
        assert!(
            NATIVE.is_match("error: ‘std::string’ {aka ‘class basic_string<char>’} has no member named ‘contains’")
        );
        assert!(NATIVE.is_match("error: ‘enumerate’ is not a member of ‘std::views’"));
        assert!(!NATIVE.is_match("error: ‘class std::vector<int>’ has no member named ‘contains’"));
        assert!(!NATIVE.is_match("error: ‘cuot’ is not a member of ‘std’"));
    }
}
