//! Which of a submission's files is the module.

use std::cmp::Reverse;

use super::part::FUNCTIONS;
use crate::assignment::common::unplayed::unknown_entry;
use crate::evidence::{Assumption, Code, Finding};
use crate::submission::{Language, Settings, SourceFile, Submission};

const NAME: &str = "tictactoe.py";

pub struct ChosenFile {
    pub source: SourceFile,
    /// Where another file has as good a claim.
    pub doubt: Option<Assumption>,
}

/// None where no file could be the module. The error is for an `entry` that is not there.
pub fn choose(submission: &Submission, settings: &Settings) -> Result<Option<ChosenFile>, Finding> {
    let mut sources = submission.sources();
    sources.retain(|source| source.language == Language::Python);
    if let Some(entry) = &settings.entry {
        let by = |name: fn(&SourceFile) -> &str| sources.iter().find(|it| name(it).eq_ignore_ascii_case(entry));
        let named = by(|it| &it.path).or_else(|| by(SourceFile::name)).or_else(|| by(SourceFile::stem));
        let source = named.ok_or_else(|| unknown_entry(sources.iter().map(|source| source.path.as_str())))?;
        return Ok(Some(ChosenFile { source: source.clone(), doubt: None }));
    }
    sources.retain(|source| has_the_name(source) || definitions(source) > 0);
    sources.sort_by_cached_key(|source| Reverse((claim(source), definitions(source))));
    let Some((best, others)) = sources.split_first() else { return Ok(None) };
    let is_rival =
        |other: &&SourceFile| other.code != best.code && (claim(other) == claim(best) || has_the_name(other));
    let doubt = others.iter().find(is_rival).map(|rival| {
        let (best, rival, file) = (&best.path, &rival.path, Settings::FILE);
        let doubt =
            format!("{best} was tested, and {rival} may be the one that was meant. `entry` in {file} says which.");
        Assumption::new(Code::SeveralPrograms, doubt)
    });
    Ok(Some(ChosenFile { source: best.clone(), doubt }))
}

/// The name counts first, except on the handout's untouched file, which may lie beside a renamed solution.
fn claim(source: &SourceFile) -> [bool; 2] {
    let written = definitions(source).saturating_sub(source.code.matches("NotImplementedError").count());
    let is_untouched = written == 0 && definitions(source) > 0;
    let is_mostly_written = written * 2 > FUNCTIONS.len();
    [has_the_name(source) && !is_untouched, is_mostly_written]
}

fn has_the_name(source: &SourceFile) -> bool {
    source.name().eq_ignore_ascii_case(NAME)
}

fn definitions(source: &SourceFile) -> usize {
    let names = || source.code.lines().filter_map(|line| line.strip_prefix("def ")?.split('(').next());
    FUNCTIONS.iter().filter(|&&function| names().any(|name| name.trim() == function)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(files: &[(&str, &str)]) -> Option<(String, bool)> {
        let module = |body: &str| FUNCTIONS.map(|name| format!("def {name}(board):\n    {body}\n")).concat();
        let file = |&(path, body): &(&str, &str)| {
            (path.to_owned(), if body.is_empty() { "import pygame".into() } else { module(body).into() })
        };
        let submission = Submission { files: files.iter().map(file).collect(), ..Submission::default() };
        choose(&submission, &Settings::default()).unwrap().map(|it| (it.source.path, it.doubt.is_some()))
    }

    #[test]
    fn the_module_is_known_by_its_name_or_its_functions() {
        let is = |path: &str, is_in_doubt| Some((path.to_owned(), is_in_doubt));
        assert_eq!(chosen(&[("old.py", "return 1"), ("tictactoe.py", "return 2")]), is("tictactoe.py", false));
        assert_eq!(chosen(&[("runner.py", ""), ("ttt-1.py", "return 1")]), is("ttt-1.py", false));
        assert_eq!(chosen(&[("mine.py", "return 1"), (NAME, "raise NotImplementedError")]), is("mine.py", true));
        assert_eq!(chosen(&[("a.py", "return 1"), ("b.py", "return 2")]), is("a.py", true));
        assert_eq!(chosen(&[("runner.py", "")]), None);
    }
}
