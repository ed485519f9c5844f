//! The one door to the YAML parser. It refuses repeated keys, which the parser lets win silently, and aliases, which
//! can cost it hundreds of megabytes.

use std::sync::LazyLock;

use regex::Regex;
use serde::de::DeserializeOwned;

use super::{Problem, lines};

/// An alias needs an anchor, and an anchor stands where a node starts.
static ANCHOR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(^\s*|[:?-]\s+|["']:|[\[{,]\s*|!\S*\s+)&([\w-]+)"#).expect("a valid pattern"));

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let text: String = lines(text).map(|(_, line)| plain_quotes(plain_spaces(line)) + "\n").collect();
    for (number, line) in lines(&text) {
        if ANCHOR.captures_iter(line).any(|found| text.contains(&format!("*{}", &found[2]))) {
            return Err(Problem::at_line(&text, number, "anchors and aliases are not allowed; write the value out"));
        }
        if line.chars().take_while(|c| c.is_whitespace()).any(|c| c == '\t') && !line.trim().is_empty() {
            return Err(Problem::at_line(&text, number, "this line is indented with a tab, and YAML needs spaces"));
        }
    }
    // Only the untyped tree checks for repeated keys, and only the typed read knows lines.
    let tree = serde_yaml::from_str::<serde_yaml::Value>(&text).map_err(|error| explain(&text, &error))?;
    serde_yaml::from_str(if tree.is_null() { "{}" } else { &text }).map_err(|error| explain(&text, &error))
}

/// One top-level key with its value, as lines of a file.
pub fn block(key: &str, value: &serde_json::Value) -> String {
    serde_yaml::to_string(&std::collections::BTreeMap::from([(key, value)])).unwrap_or_default()
}

/// The text with the lines of a top-level key replaced, or with the block added at its end.
pub fn with_block(text: &str, key: &str, block: &str) -> String {
    let all: Vec<String> = lines(text).map(|(_, line)| format!("{line}\n")).collect();
    let opens = |line: &String| {
        line.split_once(':').is_some_and(|(found, _)| found.trim_matches(['"', '\'']).trim_end() == key)
    };
    let start = all.iter().position(opens).unwrap_or(all.len());
    let is_aside = |line: &String| line.trim().is_empty() || line.starts_with('#');
    let below = all.iter().skip(start + 1).take_while(|line| is_aside(line) || line.starts_with([' ', '-', ']', '}']));
    let end = below.enumerate().filter(|(_, line)| !is_aside(line)).last().map_or(1, |(last, _)| last + 2) + start;
    all[..start].concat() + block + &all[end.min(all.len())..].concat()
}

/// The same problem, at the line of another text that has the key of which it speaks.
pub fn relocated(problem: Problem, text: &str) -> Problem {
    let unknown = problem
        .cause
        .split_once("unknown ")
        .and_then(|(_, rest)| rest.split('`').nth(1))
        .filter(|key| text.contains(&format!("{key}:")));
    let path = problem.cause.split(':').next().and_then(|path| path.split('[').next());
    let key = unknown.or_else(|| path?.rsplit('.').next()).unwrap_or_default();
    problem_at(text, key, &problem.cause)
}

/// A problem with the value of a key, at the first line that has that key.
pub fn problem_at(text: &str, key: &str, cause: impl Into<String>) -> Problem {
    let has_key = |line: &str| {
        let keys = line.split('#').next().unwrap_or_default().split(['{', ',']).filter_map(|item| item.split_once(':'));
        keys.into_iter().any(|(found, _)| found.trim_matches([' ', '"', '\'']) == key)
    };
    match lines(text).find(|(_, line)| has_key(line)) {
        Some((number, _)) => Problem::at_line(text, number, cause),
        None => Problem::new(cause),
    }
}

/// Spaces pasted from a web page or typed on an East Asian keyboard would become part of a key.
fn plain_spaces(line: &str) -> String {
    line.replace(['\u{A0}', '\u{3000}', '\u{2009}', '\u{202F}'], " ").replace(['\u{FEFF}', '\u{200B}', '\u{1A}'], "")
}

/// A word processor curls the quotes around a value, which would make them part of it.
fn plain_quotes(line: String) -> String {
    static CURLED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"([:\-\[,]\s*)[“”„‘’]([^“”‘’"]*)[“”‘’]"#).expect("a valid pattern"));
    if line.contains('"') { line } else { CURLED.replace_all(&line, "$1\"$2\"").into_owned() }
}

/// What to do about the commonest slips, which the parser tells in its own terms.
fn advice(cause: &str, line: &str) -> Option<&'static str> {
    let value = line.split_once(':').map_or("", |(_, value)| value);
    let says = |words: &[&str]| words.iter().any(|word| cause.contains(word));
    if !value.is_empty()
        && !value.starts_with(' ')
        && says(&["expected struct", "could not find expected ':'", "mapping values"])
    {
        Some("put a space after the colon")
    } else if line.starts_with("```") {
        Some("remove the lines of backticks, which only frame the text on a page")
    } else if says(&["expected f64", "expected u32", "expected usize"]) {
        Some("write a plain number, with a point for decimals, and no unit or quotes")
    } else if says(&[
        "unknown anchor",
        "did not find expected",
        "cannot start any token",
        "invalid type: map, expected a string",
    ]) && value.contains(['{', '*', '@', '%'])
    {
        Some("put double quotes around text that holds {, *, @ or %")
    } else {
        None
    }
}

fn explain(text: &str, error: &serde_yaml::Error) -> Problem {
    let message = error.to_string();
    match error.location() {
        Some(at) => {
            let cause = message.replace(&format!(" at line {} column {}", at.line(), at.column()), "");
            let line = lines(text).nth(at.line().saturating_sub(1)).map_or("", |(_, line)| line);
            Problem::at_line(
                text,
                at.line(),
                advice(&cause, line).map_or(cause.clone(), |advice| format!("{cause}; {advice}")),
            )
        }
        None => Problem::new(message),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn cause(text: &str) -> String {
        parse::<BTreeMap<String, serde_yaml::Value>>(text).unwrap_err().to_string()
    }

    #[test]
    fn repeated_keys_aliases_and_tabs_are_refused() {
        assert!(cause("a: 1\na: 2").contains("duplicate entry"));
        assert!(cause("a: &x [1]\nb: *x").starts_with("line 1: anchors"));
        assert!(cause("a: #\u{2029}  &x [1]\nb: *x").starts_with("line 2: anchors"));
        assert!(cause("a:\n\tb: 1").starts_with("line 2: this line is indented with a tab"));
    }

    #[test]
    fn common_slips_get_advice() {
        #[derive(Debug, serde::Deserialize)]
        struct Keys {
            #[serde(rename = "n")]
            _number: f64,
        }
        for (text, advice) in [
            ("n:1", "a space"),
            ("n: 70%", "plain number"),
            ("a: {b} {c}", "quotes"),
            ("a: [*-4]", "quotes"),
            ("```yaml\nn: 1\n```", "backticks"),
        ] {
            assert!(parse::<Keys>(text).unwrap_err().cause.contains(advice), "{text}");
        }
    }

    #[test]
    fn curled_quotes_are_quotes() {
        let read: BTreeMap<String, Vec<String>> = parse("a: [“{n1}”, ‘3’, it’s]").unwrap();
        assert_eq!(read["a"], ["{n1}", "3", "it’s"]);
    }

    #[test]
    fn shell_text_is_not_an_alias() {
        let read: BTreeMap<String, String> = parse("build: make && cc *.c").unwrap();
        assert_eq!(read["build"], "make && cc *.c");
    }
}
