//! Writes the class report, and a page for each submission.

use std::fs;

use super::folder::Folder;
use crate::evidence::Results;
use crate::report::html::{self, Reader};
use crate::text::{self, Problem};

/// A submission's page, from the top of the results folder.
pub fn page_address(id: &str) -> String {
    format!("submissions/{}/report.html", Folder::key(id))
}

pub fn write(folder: &Folder, results: &Results) -> Result<(), Problem> {
    for result in &results.submissions {
        let path = folder.path().join(page_address(&result.id));
        let page = html::student_page(&results.suite, result, Reader::Staff { is_served: false });
        // One new mark changes one page. A page can be made again, so none waits for the disk as an atomic write does.
        if !fs::read(&path).is_ok_and(|old| old == page.as_bytes()) {
            let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, page));
            written.map_err(|error| Problem::unwritten(&path, error))?;
        }
    }
    text::write_atomically(&folder.path().join("index.html"), html::class_page(results, &page_address, None))
}
