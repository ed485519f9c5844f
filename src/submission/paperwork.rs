//! Gathers evidence for the parts that a person marks. It gives no mark.

use super::intake::paths::{extension, name};
use super::{Submission, comments};
use crate::evidence::{Document, Paperwork};
use crate::text::{self, sheet::squeezed};

/// Documents whose text we cannot read, and which may hold anything.
const OPAQUE: [&str; 9] = ["pdf", "doc", "docx", "odt", "rtf", "pages", "png", "jpg", "jpeg"];

/// A written part, as the suite describes it.
pub struct Wanted<'a> {
    pub part: &'a str,
    pub file: Option<&'a str>,
    pub header: Option<&'a str>,
    pub mentions: &'a [String],
}

pub fn gather(submission: &Submission, wanted: &[Wanted], provided: &[&str]) -> Paperwork {
    let is_prose = |path: &str| {
        !name(path).contains('.') || ["txt", "md", "rst", "tex", "html"].contains(&extension(path).as_str())
    };
    let prose: Vec<(&String, String)> = submission
        .files
        .iter()
        .filter(|(path, _)| is_prose(path))
        .map(|(path, bytes)| (path, text::decode(bytes).0))
        .collect();
    let opaque: Vec<&String> =
        submission.files.keys().filter(|path| OPAQUE.contains(&extension(path).as_str())).collect();

    let readmes = submission.files.keys().filter(|path| squeezed(name(path)).starts_with("readme"));
    let describes_tests = |(path, text): &&(&String, String)| {
        squeezed(text).contains("testcase")
            || squeezed(name(path)).contains("test") && text.split_whitespace().count() > 30
    };
    let named_tests =
        opaque.iter().copied().filter(|path| squeezed(path).contains("test") || squeezed(path).contains("screenshot"));
    Paperwork {
        comments: comments::count(&submission.sources(), provided),
        readme: readmes.min_by_key(|path| path.len()).cloned(),
        test_descriptions: prose
            .iter()
            .filter(describes_tests)
            .map(|(path, _)| *path)
            .chain(named_tests)
            .cloned()
            .collect(),
        documents: wanted.iter().map(|part| find_document(part, &prose, &opaque)).collect(),
    }
}

fn find_document(wanted: &Wanted, prose: &[(&String, String)], opaque: &[&String]) -> Document {
    let stem = |path: &str| squeezed(name(path).split('.').next().unwrap_or_default());
    let named: Vec<_> =
        prose.iter().filter(|(path, _)| wanted.file.is_some_and(|file| stem(path) == stem(file))).collect();
    let mentions = |text: &str| wanted.mentions.iter().any(|word| squeezed(text).contains(&squeezed(word)));
    let mentioning = prose.iter().filter(|(path, text)| mentions(path) || mentions(text));
    let found: Vec<_> = if named.is_empty() { mentioning.collect() } else { named.clone() };
    // `PartI` is the start of `PartIV`, so what follows the header matters.
    let has_header = |header: &str| {
        let ends_there = |line: &str| {
            let words: Vec<String> = line.split(|c: char| !c.is_alphanumeric()).map(squeezed).collect();
            (1..=words.len()).any(|count| words[..count].concat().ends_with(&squeezed(header)))
        };
        found.iter().any(|(_, text)| text.lines().take(20).any(|line| ends_there(&text::clip(line, 300))))
    };
    let unknown: Vec<&String> = opaque.iter().copied().filter(|_| named.is_empty()).collect();
    Document {
        part: wanted.part.to_owned(),
        has_header: wanted.header.map(has_header).filter(|&is_there| is_there || unknown.is_empty()),
        files: found.iter().map(|(path, _)| *path).chain(unknown).cloned().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gathered(files: &[(&str, &str)]) -> Paperwork {
        let files = files.iter().map(|&(path, text)| (path.to_owned(), text.into())).collect();
        let wanted = Wanted {
            part: "words",
            file: Some("Part1.txt"),
            header: Some("HW4-PartI"),
            mentions: &["linked list".into()],
        };
        gather(&Submission { files, ..Submission::default() }, &[wanted], &[])
    }

    #[test]
    fn a_written_part_is_found_by_name_then_by_content() {
        let named = &gathered(&[("a/part 1.TXT", "hw4 – Part I, Student A"), ("x.pdf", "")]).documents[0];
        assert_eq!((&named.files[..], named.has_header), (&["a/part 1.TXT".to_owned()][..], Some(true)));
        let other =
            &gathered(&[("notes.md", "HW4-PartIV\nA Linked List is"), ("x.pdf", ""), ("in.txt", "3")]).documents[0];
        assert_eq!((other.files.join(" "), other.has_header), ("notes.md x.pdf".to_owned(), None));
        assert_eq!(gathered(&[("notes.md", "HW4-PartIV\nA Linked List is")]).documents[0].has_header, Some(false));
    }
}
