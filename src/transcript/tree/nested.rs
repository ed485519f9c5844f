//! Trees that are nested in brackets, such as JSON, rewritten as indented lines.

use std::io::{self, BufRead};
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::lines::DEEPEST;

const LONGEST_NODE: usize = 4096;

/// Gives each group's own text, and the key that it stands under, when its bracket closes.
pub fn each_group(reader: impl BufRead, [opener, closer]: [u8; 2], take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    let mut open: Vec<Vec<u8>> = Vec::new();
    let mut quote = None;
    for byte in reader.bytes() {
        let (byte, depth) = (byte?, open.len());
        match (byte, open.last_mut()) {
            (_, parent) if byte == opener && quote.is_none() && depth < DEEPEST => {
                let mut text = vec![b' '; 2 * depth];
                text.extend(b"node ");
                text.extend(parent.map(take_key).unwrap_or_default());
                open.push(text);
            }
            (_, Some(text)) if byte == closer && quote.is_none() => {
                // A list that only holds children is no node.
                if opener == b'{' || text.iter().any(u8::is_ascii_digit) {
                    take(text);
                }
                open.pop();
            }
            (_, None) => {}
            (b'n', Some(text)) if text.last() == Some(&b'\\') => drop(text.splice(text.len() - 1.., *b"/")),
            (_, Some(text)) => {
                quote = match (quote, byte) {
                    (None, b'"' | b'\'') => Some(byte),
                    (Some(opened), _) if opened == byte || byte == b'\n' => None,
                    _ => quote,
                };
                let is_space = quote.is_none() && byte.is_ascii_whitespace();
                if text.len() < LONGEST_NODE && !(is_space && text.last() == Some(&b' ')) {
                    text.push(if is_space { b' ' } else { byte });
                }
            }
        }
    }
    Ok(())
}

/// Starts a line at each key that names a square, indented by the braces around it.
pub fn each_key(reader: impl BufRead, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    let (mut text, mut depth) = (Vec::new(), 0);
    for byte in reader.bytes() {
        match byte? {
            b'{' => depth += 1,
            b'}' => depth -= usize::from(depth > 0),
            _ if depth == 0 => {}
            b':' => {
                text.push(b':');
                let key = take_key(&mut text);
                if key.iter().any(u8::is_ascii_digit) {
                    take(&text);
                    text = vec![b' '; 2 * depth.min(DEEPEST)];
                }
                text.extend(key);
            }
            byte if byte.is_ascii_whitespace() && text.last().is_none_or(u8::is_ascii_whitespace) => {}
            byte if text.len() < LONGEST_NODE => text.push(if byte.is_ascii_whitespace() { b' ' } else { byte }),
            _ => {}
        }
    }
    take(&text);
    Ok(())
}

/// Removes a trailing `"key":` from an object's text.
fn take_key(text: &mut Vec<u8>) -> Vec<u8> {
    static KEY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"("[^"]*"|'[^']*'|\([^()]*\)|\w+) ?: ?$"#).expect("a valid pattern"));
    KEY.find(text).map(|key| key.start()).map(|start| text.split_off(start)).unwrap_or_default()
}
