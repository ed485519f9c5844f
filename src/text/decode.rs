//! Bytes to text, whichever editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Tells the detector to prefer Windows-1252, since a few accented names fit many encodings.
const WESTERN_DOMAIN: &[u8] = b"uk";

/// The text, and how it was encoded.
pub fn decode(bytes: &[u8]) -> (String, &'static encoding_rs::Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes);
    (text.into_owned(), encoding)
}

/// Lines numbered from 1, ended by LF, CRLF or a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let split =
        text.lines().flat_map(|line| line.trim_end_matches('\r').split(['\r', '\u{2028}', '\u{2029}', '\u{85}']));
    split.enumerate().map(|(index, line)| (index + 1, line))
}

/// Undoes what keyboards and word processors do to typed text: full-width forms, odd spaces, invisible marks.
pub fn tidy(text: &str) -> String {
    let tidied = text.chars().filter_map(|c| match c {
        '\0' | '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{AD}' | '\u{1A}' => None,
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0),
        c if c.is_whitespace() => Some(' '),
        c => Some(c),
    });
    tidied.collect::<String>().trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let units = || "\u{FEFF}Muñoz–Søren, Zoë".encode_utf16();
        let (little, big): (Vec<u8>, Vec<u8>) =
            (units().flat_map(u16::to_le_bytes).collect(), units().flat_map(u16::to_be_bytes).collect());
        let marked = "\u{FEFF}Muñoz–Søren, Zoë".as_bytes();
        for bytes in [&little[..], &big, marked, &marked[3..], b"Mu\xF1oz\x96S\xF8ren, Zo\xEB"] {
            assert_eq!(decode(bytes).0, "Muñoz–Søren, Zoë", "{bytes:?}");
        }
    }

    #[test]
    fn any_one_letter_of_windows_1252_is_kept() {
        for letter in "áéíóúàèñçãõäöüßåøæœš’–…€".chars() {
            for text in [format!("a{letter}b,1"), format!("{letter}"), format!("Jos{letter};x\n")] {
                assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(&text).0).0, text);
            }
        }
    }

    #[test]
    fn lines_end_three_ways() {
        assert_eq!(lines("a\r\nb\rc\n").collect::<Vec<_>>(), [(1, "a"), (2, "b"), (3, "c")]);
    }
}
