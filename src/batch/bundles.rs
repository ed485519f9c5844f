//! Exports that are a folder or a zip, with something for each student or submission.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use walkdir::WalkDir;

use super::folder::Folder;
use crate::evidence::{Results, SubmissionResult};
use crate::gradebook::{self, Enclosure, Parcel};
use crate::report;
use crate::submission::Handin;
use crate::text::{self, Problem};

/// Shows that a folder was made by an export, and so may be replaced by one.
const STAMP: &str = ".tictac-export";

/// Replaces a folder's content, so that nothing stays from an earlier export.
pub fn write_folder(top: &Path, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<(), Problem> {
    let failed = |error: std::io::Error| Problem::unwritten(top, error);
    let mut written: Vec<String> = Vec::new();
    let earlier = text::read_text(&top.join(STAMP), text::sheet::MOST_BYTES).unwrap_or_default();
    let earlier: std::collections::BTreeSet<&Path> = earlier.lines().chain([STAMP]).map(Path::new).collect();
    let present: Vec<_> = WalkDir::new(top).min_depth(1).contents_first(true).into_iter().flatten().collect();
    let is_foreign = |entry: &&walkdir::DirEntry| {
        !entry.file_type().is_dir() && !entry.path().strip_prefix(top).is_ok_and(|name| earlier.contains(name))
    };
    if let Some(entry) = present.iter().find(is_foreign) {
        return Err(Problem::in_file(
            entry.path(),
            "no export wrote this, so its folder was left alone; choose an empty one",
        ));
    }
    for entry in present {
        if entry.file_type().is_dir() { fs::remove_dir(entry.path()) } else { fs::remove_file(entry.path()) }
            .map_err(failed)?;
    }
    fs::create_dir_all(top).map_err(failed)?;
    let outcome = files.into_iter().try_for_each(|(name, content)| {
        let path = top.join(&name);
        written.push(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, content))
    });
    text::write_atomically(&top.join(STAMP), written.join("\n")).and(outcome.map_err(failed))
}

/// A name for a submission that is safe on any disk, and starts with its id.
pub fn file_stem(result: &SubmissionResult) -> String {
    Folder::key(&result.id)
}

/// One name for each of a submission's students.
pub fn file_stems(result: &SubmissionResult) -> Vec<String> {
    let plain = |name: &str| {
        text::clip(name, 30)
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("-")
    };
    let mut stems: Vec<String> = Vec::new();
    for person in &result.origin.people {
        let stem = format!("{}.{}", file_stem(result), plain(person.label()).to_lowercase());
        stems.push(if stems.contains(&stem) { format!("{stem}.{}", stems.len() + 1) } else { stem });
    }
    if stems.is_empty() { vec![file_stem(result)] } else { stems }
}

/// Every submission's sources, as they were repaired for grading, and nothing else.
pub fn sources<'a>(folder: &'a Folder, results: &'a Results) -> impl Iterator<Item = (String, Vec<u8>)> + 'a {
    results.submissions.iter().flat_map(|result| {
        let sources =
            Handin::at(&folder.files_of(&result.id)).map(|handin| handin.open().sources()).unwrap_or_default();
        sources.into_iter().map(|source| (format!("{}/{}", file_stem(result), source.path), source.text.into_bytes()))
    })
}

pub fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default())?;
        archive.write_all(&content)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub fn return_zip(parcels: &[Parcel], suite: &str, suite_to_replay: &str) -> zip::result::ZipResult<Vec<u8>> {
    let file = |Parcel { path, enclosure, result }: &Parcel| {
        let page = || report::feedback_page(result, suite, suite_to_replay).into_bytes();
        let content = match enclosure {
            Enclosure::Page => page(),
            Enclosure::ZippedPage => zipped([("feedback.html".to_owned(), page())])?,
            Enclosure::Text => report::feedback(result, suite, suite_to_replay).into_bytes(),
            Enclosure::Remark => gradebook::remark(result).into_bytes(),
        };
        Ok((path.clone(), content))
    };
    zipped(parcels.iter().map(file).collect::<zip::result::ZipResult<Vec<_>>>()?)
}
