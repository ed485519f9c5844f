//! Serves a results folder's reports and its marking desk, and saves marks.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use axum::http::StatusCode;

use super::exchange::{Fields, Refusal, WebAnswer, page, redirect};
use super::{files, guard};
use crate::batch::{self, Folder, MarkError, MarkSheet};
use crate::evidence::{PersonsMark, Results};
use crate::grade::REST;
use crate::report::html::desk::{self as drawn, MarkDraft, Queue, QueueItem};
use crate::report::html::{self, Reader};
use crate::text::{self, Problem, clip};

/// The token follows this in an address. A cookie would also go to every other server on this machine.
pub const PREFIX: &str = "/results/";

pub struct Desk {
    folder: Folder,
    token: String,
    scored: Mutex<Option<Scored>>,
    /// Held while a mark is saved and the reports are written.
    saving: Mutex<()>,
}

/// Results, and the state of the folder from which they came.
struct Scored {
    sheets: BTreeMap<PathBuf, Vec<u8>>,
    changed: [Option<SystemTime>; 2],
    results: Arc<Results>,
}

impl Desk {
    pub fn open(folder: Folder) -> Result<Self, Problem> {
        let token = guard::new_token().map_err(|error| Problem::new(error.to_string()))?;
        let desk = Self { folder, token, scored: Mutex::default(), saving: Mutex::default() };
        desk.results()?;
        Ok(desk)
    }

    pub(super) fn token(&self) -> &str {
        &self.token
    }

    /// When a run last began, and when one last ended.
    fn changed(&self) -> [Option<SystemTime>; 2] {
        ["run.json", "results.json"].map(|name| fs::metadata(self.folder.path().join(name)).ok()?.modified().ok())
    }

    /// What a person may edit: the marks, the roster and the like. Times are too coarse to tell two quick edits apart.
    fn sheets(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(self.folder.path()).into_iter().flatten().flatten().map(|entry| entry.path());
        let sheets = paths.filter(|path| {
            path.extension().is_some_and(|kind| kind == "csv" || kind == "yaml") && !path.ends_with("grades.csv")
        });
        sheets.filter_map(|path| fs::read(&path).ok().map(|content| (path, content))).collect()
    }

    /// Scores the class again only after its sheets or its run have changed.
    fn results(&self) -> Result<Arc<Results>, Problem> {
        let mut scored = self.scored.lock().unwrap_or_else(PoisonError::into_inner);
        let (sheets, changed) = (self.sheets(), self.changed());
        if let Some(fresh) = scored.as_ref().filter(|scored| scored.sheets == sheets && scored.changed == changed) {
            return Ok(fresh.results.clone());
        }
        let results = Arc::new(batch::results(&self.folder, &self.folder.graded()?)?);
        *scored = Some(Scored { sheets, changed, results: results.clone() });
        Ok(results)
    }

    fn publish(&self) -> Result<(), Problem> {
        let _lock = self.folder.lock()?;
        batch::publish(&self.folder, &*self.results()?)?;
        // Our own writing is no reason to score again.
        self.scored
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter_mut()
            .for_each(|scored| scored.changed = self.changed());
        Ok(())
    }

    pub(super) fn answer(&self, name: &str, query: &Fields) -> WebAnswer {
        let results = self.results()?;
        let mut class = results.submissions.iter();
        match name {
            "" => redirect(&format!("{PREFIX}{}/desk", self.token)),
            "index.html" => page(StatusCode::OK, html::class_page(&results, &batch::page_address, Some("desk"))),
            "desk" if query.get("submission").is_some() => self.draw(&results, query, None),
            "desk" => match Queue::of(&results).first() {
                Some(item) => redirect(&item.address()),
                None => page(StatusCode::OK, drawn::empty_page()),
            },
            "file" => {
                let id = query.required("submission")?;
                let result = class
                    .find(|result| result.id == id)
                    .ok_or_else(|| Refusal::missing("There is no such submission."))?;
                files::send(&self.folder.files_of(&result.id), query.required("name")?)
            }
            _ => match class.find(|result| batch::page_address(&result.id) == name) {
                Some(result) => page(StatusCode::OK, html::student_page(&results.suite, result, Reader::Staff)),
                None => Err(Refusal::missing("These results have no such page.")),
            },
        }
    }

    fn draw(&self, results: &Results, query: &Fields, refused: Option<(StatusCode, MarkDraft, String)>) -> WebAnswer {
        let item = named_item(results, query)?;
        let id = &item.result.id;
        let transcript = self.folder.stored(id)?.and_then(|stored| stored.examination.transcript);
        let status = refused.as_ref().map_or(StatusCode::OK, |(status, ..)| *status);
        let desk = drawn::DeskPage {
            queue: &Queue::of(results),
            item,
            files: &files::shown(&self.folder.files_of(id)),
            transcript: transcript.as_deref(),
            report: &batch::page_address(id),
            saved: query
                .get("saved")
                .zip(query.get("saved-part"))
                .and_then(|(id, part)| QueueItem::find(results, id, part)),
            refused: refused.map(|(_, draft, cause)| (draft, cause)),
        };
        page(status, desk.page())
    }

    pub(super) fn save(&self, query: &Fields, form: &Fields) -> WebAnswer {
        let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let (id, part) = (query.required("submission")?, query.required("part")?);
        let seen: Option<PersonsMark> = serde_json::from_str(form.required("seen")?)
            .map_err(|_| Refusal::bad("The form is damaged. Reload the desk, and enter the mark again."))?;
        let comment = form.get("comment").unwrap_or_default().replace("\r\n", "\n");
        let draft = MarkDraft { points: form.required("points")?.to_owned(), comment };
        let clears = form.get("clear").is_some();
        let (marked, new) = match form.get("rest") {
            Some(_) => (REST, Ok(Some(PersonsMark { points: 0.0, comment: draft.comment.clone() }))),
            None => (part, if clears { Ok(None) } else { read_mark(&draft).map(Some) }),
        };
        let manifest = self.folder.graded()?;
        let saved =
            new.and_then(|new| MarkSheet::save_one(&self.folder, &manifest, id, marked, seen.as_ref(), new.as_ref()));
        if let Err(error) = saved {
            let (status, cause) = explained(error);
            return match self.results() {
                Ok(results) => self.draw(&results, query, Some((status, draft, cause))),
                Err(_) => {
                    Err(Refusal(status, format!("Not saved: {cause}\nYou entered {}: {}", draft.points, draft.comment)))
                }
            };
        }
        self.publish().map_err(|problem| {
            let cause = format!("The mark is saved, and the reports are not yet up to date: {problem}. `tictac report` or the next mark updates them.");
            Refusal(StatusCode::CONFLICT, cause)
        })?;
        let results = self.results()?;
        let item = named_item(&results, query)?;
        let next = Queue::of(&results).next_open(Some(item)).filter(|_| !clears).unwrap_or(item);
        let saved = serde_urlencoded::to_string([("saved", id), ("saved-part", part)]).unwrap_or_default();
        redirect(&format!("{}&{saved}", next.address()))
    }
}

fn named_item<'a>(results: &'a Results, query: &Fields) -> Result<QueueItem<'a>, Refusal> {
    let (id, part) = (query.required("submission")?, query.required("part")?);
    let absent =
        || Refusal::missing(format!("There is no part `{}` of a submission `{}`.", clip(part, 80), clip(id, 80)));
    QueueItem::find(results, id, part).ok_or_else(absent)
}

fn read_mark(draft: &MarkDraft) -> Result<PersonsMark, MarkError> {
    let invalid = || MarkError::Invalid(format!("the points must be a number, not `{}`", clip(&draft.points, 40)));
    Ok(PersonsMark {
        points: text::sheet::number(draft.points.trim()).ok_or_else(invalid)?,
        comment: draft.comment.clone(),
    })
}

fn explained(error: MarkError) -> (StatusCode, String) {
    let now = match error {
        MarkError::Invalid(cause) => return (StatusCode::BAD_REQUEST, format!("{cause}.")),
        MarkError::File(problem) => return (StatusCode::CONFLICT, problem.to_string()),
        MarkError::Conflict(None) => "no mark".to_owned(),
        MarkError::Conflict(Some(mark)) if mark.comment.is_empty() => mark.points.to_string(),
        MarkError::Conflict(Some(mark)) => format!("{} ({})", mark.points, mark.comment),
    };
    (
        StatusCode::CONFLICT,
        format!("marks.csv was changed meanwhile, and now gives this part {now}. Save again to replace that."),
    )
}
