//! Drives the pages in headless browsers. `chromium`, `chromedriver`, `firefox` and `geckodriver` must be on `PATH`.

mod browser;
mod desk;
mod marking;
mod pastes;
mod reports;
pub mod served;
mod simulator;
mod walkthroughs;

use tempfile::TempDir;

use crate::common;

/// Wherever a page takes this for markup, it has a `u` element.
const MARKUP: &str = "<u>'a' & \"b\"";
const RIGHT: &str = "right-textbook";

/// A folder whose `out` holds the results of two submissions: [`MARKUP`], which misses the anti-diagonal, and [`RIGHT`].
fn graded() -> TempDir {
    let folder = TempDir::new().unwrap();
    let class = folder.path().join("class");
    common::copy(&format!("examples/opps/{RIGHT}"), &class.join(RIGHT));
    common::copy("examples/opps/wrong-missing-anti-diagonal", &class.join(MARKUP));
    common::write(&class.join(MARKUP), "Part1.txt", format!("My answers: {MARKUP}"));
    common::write(&class.join(MARKUP), "notes.html", "</pre><u>notes</u>");
    common::write(&class.join(MARKUP), "answers.pdf", "%PDF-1.4");
    crate::taped::grade_by_built_in(folder.path(), "class", "opps");
    folder
}
