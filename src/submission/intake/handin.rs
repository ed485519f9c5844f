//! One submission, from being found to being read.

use std::collections::BTreeSet;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::item::{Item, Place};
use super::{listing, notebook, paths, repair, unpack, versions};
use crate::evidence::Origin;
use crate::submission::Submission;
use crate::text::{self, Problem};

/// A submission that has been found and not yet read.
pub struct Handin {
    pub id: String,
    pub(super) items: Vec<Item>,
    /// Each set of data files that were taken for versions of one, under the names that they came with.
    pub(super) may_be_opened: Vec<Vec<Item>>,
    pub(super) origin: Origin,
    pub(super) notes: repair::Notes,
    pub(super) unreadable: Option<String>,
}

impl Handin {
    pub(super) fn of(id: &str, items: Vec<Item>) -> Self {
        Self {
            id: id.to_owned(),
            items,
            may_be_opened: Vec::new(),
            origin: Origin::default(),
            notes: repair::Notes::default(),
            unreadable: None,
        }
    }

    /// One folder, archive or file.
    pub fn at(path: &Path) -> Result<Self, Problem> {
        let whole = path.canonicalize().map_err(|error| Problem::in_file(path, format!("cannot be read: {error}")))?;
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if whole.is_file() {
            let id = paths::archive_stem(&name).filter(|stem| !stem.is_empty()).unwrap_or(&name);
            return Ok(Self::of(id, vec![Item::new(&name, Place::Disk(whole))]));
        }
        if !whole.is_dir() {
            return Err(Problem::in_file(path, "this is neither a file nor a folder"));
        }
        Ok(match listing::folder(&whole, unpack::ROOM) {
            Ok(items) => Self::of(&name, items),
            Err(why) => Self { unreadable: Some(format!("{name} {why}")), ..Self::of(&name, Vec::new()) },
        })
    }

    pub fn open(&self) -> Submission {
        let mut unpacker = unpack::Unpacker::default();
        (unpacker.notes, unpacker.unreadable) = (self.notes.clone(), self.unreadable.clone());
        let mut files = unpacker.read(&self.items, &[]);
        let opened: Vec<_> =
            self.may_be_opened.iter().filter(|versions| is_opened_by_number(versions, &files)).collect();
        for versions in opened {
            files.extend(unpacker.read(versions, &[]));
            versions
                .iter()
                .for_each(|item| unpacker.notes.list("Kept as it came, since the program names it", item.path.clone()));
        }
        repair::all(&mut files, &mut unpacker.notes);
        versions::sort_out(&mut files, &mut unpacker.notes);
        if let Err(why) = notebook::add_scripts(&mut files, &mut unpacker.notes) {
            unpacker.give_up(why);
        }
        let mut submission =
            Submission { id: self.id.clone(), files, origin: self.origin.clone(), unreadable: unpacker.unreadable };
        unpacker.notes.add_to(&mut submission.origin);
        submission.take_digests();
        submission
    }
}

impl Submission {
    /// Some LMSs give only the latest attempt. Where that holds no program, `earlier` adds the files that were graded before.
    pub fn complete_from(&mut self, earlier: impl FnOnce() -> Option<Self>) {
        let has_program = |submission: &Self| submission.files.keys().any(|path| paths::is_source(path));
        if self.origin.lms.is_none() || self.unreadable.is_some() || has_program(self) {
            return;
        }
        let Some(mut earlier) = earlier().filter(has_program) else { return };
        earlier
            .files
            .retain(|path, _| self.files.keys().all(|own| !paths::name(own).eq_ignore_ascii_case(paths::name(path))));
        self.files.extend(earlier.files);
        self.origin
            .flags
            .push("The latest attempt holds no program, so that of an earlier download was kept.".to_owned());
        self.take_digests();
    }

    fn take_digests(&mut self) {
        (self.origin.files_digest, self.origin.source_digest) = (self.fingerprint(), source_digest(self));
    }
}

/// Whether a source names one of these files with its number, whole or as in `"input-" + n`.
fn is_opened_by_number(versions: &[Item], files: &repair::Files) -> bool {
    let mut starts = versions.iter().filter_map(|item| Some(&item.path[..=item.path.rfind('-')?]));
    let sources = || files.iter().filter(|(path, _)| paths::is_source(path));
    starts.any(|start| sources().any(|(_, bytes)| memchr::memmem::find(bytes, start.as_bytes()).is_some()))
}

fn source_digest(submission: &Submission) -> Option<String> {
    // A notebook counts through its script, which leaves out what the cells printed.
    let is_code = |path: &str| paths::is_source(path) && !paths::is_notebook(path);
    let sources = submission.files.iter().filter(|(path, bytes)| is_code(path) && !bytes.trim_ascii().is_empty());
    let unspaced =
        |bytes: &Vec<u8>| bytes.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
    let each: BTreeSet<String> = sources.map(|(_, bytes)| text::hex(&Sha256::digest(unspaced(bytes)))).collect();
    (!each.is_empty()).then(|| text::hex(&Sha256::digest(String::from_iter(each))))
}
