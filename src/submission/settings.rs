//! `tictac.yaml`: what a student or a TA says about a program, in place of what would be inferred.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::Submission;
use crate::game::board_file::FileForm;
use crate::record::{Glyph, NodeLine, Syntax};
use crate::text::{self, Problem, yaml};

const VERSION: u32 = 1;
const MOST_ANSWERS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    version: Option<u32>,
    /// A shell command, run in the submission's folder.
    pub build: Option<String>,
    /// The command that starts the program. The board file is added as its last argument.
    pub run: Option<String>,
    /// The source file or class to start, where there are several.
    pub entry: Option<String>,
    pub args: Option<Words>,
    pub opening: Option<Words>,
    #[serde(rename = "move")]
    pub syntax: Option<Syntax>,
    /// The answers to questions that come between moves, by some of each question's words.
    pub between: BTreeMap<String, String>,
    /// What the board shows for X, and for O.
    marks: Option<Words>,
    /// Words by which it says that it has won, for a program that does not show that move.
    pub won: Option<String>,
    pub tree: Option<NodeLine>,
    pub file_form: Option<FileForm>,
    pub terminal: Option<bool>,
    /// How the alpha-beta version differs.
    pub alpha_beta: Option<Box<Settings>>,
}

/// A list in which `1` and `y` need no quotes, and one word needs no brackets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words(pub Vec<String>);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a word or a list of words; put quotes around any that has braces")]
        enum Word {
            Text(String),
            Number(i64),
            Flag(bool),
        }
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a word or a list of words; put quotes around any that has braces")]
        enum OneOrMany {
            One(Word),
            Many(Vec<Word>),
        }
        let words = match OneOrMany::deserialize(deserializer)? {
            OneOrMany::One(word) => vec![word],
            OneOrMany::Many(words) => words,
        };
        if words.len() > MOST_ANSWERS {
            return Err(serde::de::Error::custom(format!("at most {MOST_ANSWERS} words are allowed")));
        }
        let text = |word| match word {
            Word::Text(text) => text,
            Word::Number(number) => number.to_string(),
            Word::Flag(flag) => flag.to_string(),
        };
        Ok(Self(words.into_iter().map(text).collect()))
    }
}

impl Settings {
    pub const FILE: &str = "tictac.yaml";
    pub const MOST_BYTES: usize = 16 * 1024;

    /// The submission's own, from the copy nearest its top.
    pub fn of(submission: &Submission) -> Result<Self, Problem> {
        let is_settings = |path: &str| {
            let name = super::paths::name(path).to_lowercase();
            [Self::FILE, "tictac.yml"].contains(&name.trim_end_matches(".txt"))
        };
        let found = submission
            .files
            .iter()
            .filter(|(path, _)| is_settings(path))
            .min_by_key(|(path, _)| path.matches('/').count());
        found.map_or_else(
            || Ok(Self::default()),
            |(path, bytes)| Self::parse(bytes).map_err(|problem| problem.of_file(path.as_ref())),
        )
    }

    pub fn read(path: &std::path::Path) -> Result<Self, Problem> {
        Self::parse(&text::read_bytes(path, Self::MOST_BYTES as u64)?).map_err(|problem| problem.of_file(path))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(Problem::new(format!("the file is larger than the limit of {} KB", Self::MOST_BYTES / 1024)));
        }
        let settings: Self = yaml::parse(&text::decode(bytes).0)?;
        if let Some(version) = settings.version.filter(|&version| version != VERSION) {
            return Err(Problem::other_version(version, VERSION));
        }
        match &settings.alpha_beta {
            Some(variant) if variant.build.is_some() || variant.alpha_beta.is_some() => {
                Err(Problem::new("alpha_beta: `build` and `alpha_beta` belong at the top level"))
            }
            _ if settings.build.is_some() && settings.run.is_none() => {
                Err(Problem::new("`build` needs a `run` beside it"))
            }
            _ if settings.marks.is_some() && settings.glyphs().is_none() => {
                Err(Problem::new("marks: give two different signs of a few letters at most, for X and then for O"))
            }
            _ if settings.won.as_ref().is_some_and(|words| !words.contains(char::is_alphabetic)) => {
                Err(Problem::new("won: give some of the words by which the program says that it has won"))
            }
            _ => Ok(settings),
        }
    }

    /// Without anything that says how the program is played.
    pub fn only_how_to_start(self) -> Self {
        let Self { build, run, entry, args, file_form, .. } = self;
        Self { build, run, entry, args, file_form, ..Self::default() }
    }

    /// The lines of a `tictac.yaml` that give its commands and arguments.
    pub fn how_to_start(&self) -> String {
        let keys = [
            ("build", json!(self.build)),
            ("run", json!(self.run)),
            ("args", json!(self.args.as_ref().map(|args| &args.0))),
        ];
        keys.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| format!("{key}: {value}\n")).collect()
    }

    pub fn glyphs(&self) -> Option<[Glyph; 2]> {
        let [x, o] = &self.marks.as_ref()?.0[..] else { return None };
        let glyph = |text: &str| Glyph::from(text.trim()).ok().filter(|glyph| !glyph.is_empty());
        Some([glyph(x)?, glyph(o)?]).filter(|[x, o]| x != o)
    }

    /// The alpha-beta version's settings in full, if it has any.
    pub fn for_alpha_beta(&self) -> Option<Self> {
        let own = (**self.alpha_beta.as_ref()?).clone();
        Some(Self {
            run: own.run.or_else(|| self.run.clone().filter(|_| own.entry.is_none())),
            entry: own.entry.or_else(|| self.entry.clone()),
            syntax: own.syntax.or_else(|| self.syntax.clone()),
            file_form: own.file_form.or(self.file_form),
            terminal: own.terminal.or(self.terminal),
            between: self.between.clone().into_iter().chain(own.between).collect(),
            marks: own.marks.or_else(|| self.marks.clone()),
            won: own.won.or_else(|| self.won.clone()),
            tree: own.tree.or_else(|| self.tree.clone()),
            ..own
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_need_no_quotes() {
        let settings = Settings::parse(b"opening: [1, y, \"{you}\"]\nargs: --ab\nmove: \"{n1}\"").unwrap();
        assert_eq!(settings.opening.unwrap().0, ["1", "y", "{you}"]);
        assert_eq!(settings.args.unwrap().0, ["--ab"]);
        assert_eq!(Settings::parse(b"# nothing yet"), Ok(Settings::default()));
    }

    #[test]
    fn mistakes_are_named() {
        let cause = |text: &str| Settings::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(cause("entry: a\nopenning: [1]").starts_with("line 2: unknown field `openning`"));
        assert!(cause("entry: a\nmove: \"{row0}\"").starts_with("line 2: move: the template must name a whole square"));
        assert!(cause("opening: [{you}]").contains("put quotes around"));
        assert!(cause("marks: [X]").contains("two different signs"));
        assert!(cause("tree: {line: '{n1}'}").contains("must have a `{value}`"));
        assert!(cause("won: ' '").contains("some of the words"));
        assert!(cause("build: make").contains("needs a `run`"));
    }
}
