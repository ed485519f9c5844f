//! `OUT/marked.json`, in which a folder with no journal notes the files that each mark was given for.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::sheet::normal;
use crate::batch::folder::{self, Folder};
use crate::evidence::PersonsMark;
use crate::text::Problem;

#[derive(Default, Deserialize)]
pub struct Marked {
    /// By submission, then part: the mark, and the digest of the files.
    marks: BTreeMap<String, BTreeMap<String, (PersonsMark, String)>>,
}

impl Marked {
    pub fn read(folder: &Folder) -> Result<Self, Problem> {
        Ok(folder::read(&folder.path().join("marked.json"))?.unwrap_or_default())
    }

    pub fn files_of(&self, id: &str, part: &str, mark: &PersonsMark) -> Option<String> {
        let (noted, files) = self.marks.get(id)?.get(part)?;
        (normal(noted.points, &noted.comment) == *mark).then(|| files.clone())
    }
}
