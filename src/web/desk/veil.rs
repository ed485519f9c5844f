//! Hides whose a submission is, as far as text allows. A picture or a PDF may still show a name.

use regex::Regex;
use sha2::{Digest, Sha256};

use crate::evidence::SubmissionResult;
use crate::text::{self, sheet::unaccented};

const HIDDEN: &str = "▒▒▒";

/// The same on every copy of a results folder.
pub fn alias(id: &str, seed: u32) -> String {
    format!("Paper {}", text::hex(&Sha256::digest(format!("{seed} {id}"))[..4]))
}

/// Finds the words that would give a submission's authors away.
pub struct Veil(Option<Regex>);

impl Veil {
    /// `named` is the submission under its own id.
    pub fn over(named: &SubmissionResult) -> Self {
        let people = named.origin.people.iter();
        let names = people.clone().flat_map(|person| person.name.split([' ', ',', '-']));
        let keys =
            people.flat_map(|person| [&person.id, &person.number, &person.login, &person.email]).chain([&named.id]);
        Self::of(names.chain(keys.chain(&named.origin.group).map(String::as_str)))
    }

    pub fn of<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut words: Vec<String> = words
            .filter(|word| word.chars().count() > 1)
            .flat_map(|word| [word.to_owned(), unaccented(word)])
            .collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let any = words.iter().map(|word| regex::escape(word)).collect::<Vec<_>>().join("|");
        // An underscore ends a word here, as in a file's name.
        Self(Regex::new(&format!(r"(?i)(\b|_)(?:{any})(\b|_)")).ok().filter(|_| !words.is_empty()))
    }

    pub fn cover(&self, text: &mut String) {
        // Twice, since two names may share the underscore between them.
        for words in self.0.iter().chain(&self.0) {
            *text = words.replace_all(text, format!("${{1}}{HIDDEN}${{2}}")).into_owned();
        }
    }

    pub fn cover_result(&self, result: &mut SubmissionResult) {
        for finding in result.parts.iter_mut().flat_map(|part| &mut part.findings) {
            finding.replay = None;
            [&mut finding.message].into_iter().chain(&mut finding.output).for_each(|text| self.cover(text));
        }
        let papers = &mut result.paperwork;
        let files = papers.documents.iter_mut().flat_map(|document| &mut document.files);
        let files = files.chain(&mut papers.readme).chain(&mut papers.test_descriptions);
        let notes = result.origin.flags.iter_mut().chain(&mut result.origin.repairs).chain(&mut result.settings);
        files.chain(notes).chain(result.inferred.iter_mut().map(|(_, fact)| fact)).for_each(|text| self.cover(text));
    }
}
