//! Whether two records are of one person.

use crate::evidence::Person;
use crate::text::sheet::{self, squeezed};

/// A person's details, in the forms that are compared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identity {
    id: String,
    /// The student number, the login and the address.
    keys: [String; 3],
    words: Vec<String>,
    /// The name run together, starting from each of its words: "A, Student" and `astudent` are "Student A".
    spellings: Vec<String>,
}

/// Stronger evidence first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Key,
    /// One's key stands under another heading of the other's.
    OtherKey,
    Name,
}

/// What an LMS's ids are worth against one sheet.
#[derive(Clone, Copy)]
pub struct Ids {
    /// The sheet has the same LMS's ids, so two that differ are two people.
    pub are_shared: bool,
    /// Canvas files a group under its own name and one member's id. Moodle gives it a number that may be anyone's.
    pub outrank_names: bool,
}

impl Identity {
    pub fn of(person: &Person) -> Self {
        let key = |text: &String| sheet::key(text);
        let words: Vec<String> = sheet::unaccented(&person.name)
            .split([' ', ',', '_', '-', '.'])
            .map(squeezed)
            .filter(|word| !word.is_empty())
            .collect();
        let spellings =
            (0..words.len().min(8)).map(|start| words[start..].concat() + &words[..start].concat()).collect();
        Self { id: key(&person.id), keys: [&person.number, &person.login, &person.email].map(key), words, spellings }
    }

    pub fn has_key(&self) -> bool {
        self.keys.iter().chain([&self.id]).any(|key| !key.is_empty())
    }

    pub fn has_name_of(&self, other: &Self) -> bool {
        let spells = |one: &Self, two: &Self| one.spellings.first().is_some_and(|whole| two.spellings.contains(whole));
        spells(self, other) || spells(other, self)
    }

    /// Allows for a middle name or a nickname that only one of them has.
    pub fn may_be_called_as(&self, other: &Self) -> bool {
        let is_nameless = self.words.is_empty() || other.words.is_empty();
        is_nameless || self.has_name_of(other) || self.words.iter().any(|word| other.words.contains(word))
    }

    pub fn likeness(&self, listed: &Self, ids: Ids) -> Option<Likeness> {
        let compared = |one: &String, two: &String| (!one.is_empty() && !two.is_empty()).then(|| one == two);
        let keys = [0, 1, 2].map(|kind| compared(&self.keys[kind], &listed.keys[kind]));
        let id = compared(&self.id, &listed.id);
        let names_allow = || ids.outrank_names || self.may_be_called_as(listed);
        if keys.contains(&Some(true)) || id == Some(true) && names_allow() {
            return Some(Likeness::Key);
        }
        if id == Some(false) && ids.are_shared {
            return None;
        }
        let is_listed = |key: &String| {
            let is_mailbox = || listed.keys[2].strip_prefix(key.as_str()).is_some_and(|rest| rest.starts_with('@'));
            !key.is_empty() && (listed.id == *key || listed.keys.contains(key) || is_mailbox())
        };
        let is_nameless = self.words.is_empty() || listed.words.is_empty();
        // Brightspace may put the student number among the words of the name.
        let is_in_name =
            |key: &String| key.contains(|c: char| c.is_ascii_digit()) && key.len() > 3 && self.words.contains(key);
        if self.keys.iter().any(is_listed) && self.may_be_called_as(listed)
            || is_listed(&self.id) && (ids.outrank_names || is_nameless || self.has_name_of(listed))
            || listed.keys.iter().any(is_in_name)
        {
            return Some(Likeness::OtherKey);
        }
        (self.has_name_of(listed) && !keys.contains(&Some(false))).then_some(Likeness::Name)
    }
}
