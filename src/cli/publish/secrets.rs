//! Checks a kit for whatever students are not to see. It goes by the finished files, and not by how they were made.

use std::io::Cursor;

use super::contents::KitFile;
use crate::assignment::Exam;
use crate::submission::{Handin, KIT_BINARIES};
use crate::suite::{Case, Source, Suite};
use crate::text::{self, Problem};

/// Gives the warnings. An error says what the kit would give away.
pub fn verify(Exam { suite, .. }: &Exam, files: &[KitFile]) -> Result<Vec<String>, Problem> {
    let folder = tempfile::tempdir().map_err(|error| Problem::new(error.to_string()))?;
    let (binaries, texts): (Vec<&KitFile>, _) = files.iter().partition(|(path, _)| path.starts_with(KIT_BINARIES));
    crate::batch::bundles::write_folder(folder.path(), texts.iter().map(|&file| file.clone()))?;
    if suite.scored_cases().all(|case| case.hidden) {
        return Err(Problem::new("every case is hidden, so students would have nothing to check against"));
    }
    let kit = Exam::open_stored(&folder.path().join("cases").join(&suite.name).display().to_string())?.suite;
    kit.problems().first().map_or(Ok(()), |(_, problem)| Err((*problem).clone()))?;
    let rules = &kit.rules;
    if rules.seed.is_some()
        || rules.reference.is_some()
        || !rules.hidden.is_empty()
        || rules.parts.iter().any(|part| !part.rubric.is_empty())
    {
        return Err(Problem::new("the kit's suite.yaml would keep a setting that is for staff"));
    }
    if let Some((hidden, public)) = twin_of_a_hidden_case(suite, &kit) {
        return Err(Problem::new(format!(
            "the case {public} has the board and the moves of the hidden {hidden}; change one, or hide both"
        )));
    }
    refuse_the_reference(suite, &texts)?;
    binaries.into_iter().try_for_each(refuse_a_packed_suite)?;
    let mut built_in = Source::all_built_in().filter_map(|source| Exam::read(String::new(), source).ok());
    let known = built_in.find_map(|built_in| twin_of_a_hidden_case(suite, &built_in.suite));
    Ok(known
        .into_iter()
        .map(|(hidden, _)| format!("Hidden cases such as {hidden} are built into tictac, where anyone can read them."))
        .collect())
}

/// The names of a hidden case, and of a case of `other` that is the same.
fn twin_of_a_hidden_case(suite: &Suite, other: &Suite) -> Option<(String, String)> {
    let twin = |hidden: &Case| {
        let same =
            other.cases.iter().find(|case| (&case.position, &case.script) == (&hidden.position, &hidden.script))?;
        Some((hidden.name.clone(), same.name.clone()))
    };
    suite.cases.iter().filter(|case| case.hidden).find_map(twin)
}

/// A model solution may share the earlier assignment's classes with `provided`, and must have something of its own.
fn refuse_the_reference(suite: &Suite, files: &[&KitFile]) -> Result<(), Problem> {
    let path = suite.rules.reference.as_ref().map(|reference| suite.source.case_path(reference));
    let sources = path.and_then(|path| Handin::at(&path).ok()).map(|model| model.open().sources()).unwrap_or_default();
    let unspaced = |text: &str| text.split_whitespace().collect::<String>();
    let is_in_kit = |text: &str| files.iter().any(|(_, content)| unspaced(&text::decode(content).0) == unspaced(text));
    match sources.iter().max_by_key(|source| source.text.len()).filter(|largest| is_in_kit(&largest.text)) {
        Some(source) => {
            Err(Problem::new(format!("`provided` holds {}, the main file of the reference", source.name())))
        }
        None => Ok(()),
    }
}

/// As an autograder zip is.
fn refuse_a_packed_suite((path, content): &KitFile) -> Result<(), Problem> {
    let mut names: Vec<String> = vec![path.clone()];
    if let Ok(archive) = zip::ZipArchive::new(Cursor::new(content)) {
        let directory = archive.metadata();
        names.extend(
            (0..directory.len()).filter_map(|index| Some(text::decode(directory.entry(index).ok()?.name_raw()).0)),
        );
    }
    let mut tarball = tar::Archive::new(flate2::read::GzDecoder::new(&content[..]));
    names.extend(
        tarball.entries().into_iter().flatten().map_while(Result::ok).map(|entry| text::decode(&entry.path_bytes()).0),
    );
    match names.iter().find(|name| [".board", ".snapshot", "suite.yaml"].iter().any(|end| name.ends_with(end))) {
        Some(name) => Err(Problem::new(format!("{path} is no build of tictac: it holds {name}"))),
        None => Ok(()),
    }
}
