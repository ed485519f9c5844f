//! The desk's routes.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;

use super::files;
use super::form::DeskPlace;
use super::posts;
use super::state::{ScoredClass, Seat};
use super::view;
use crate::batch::{self, Folder, MarkingShare};
use crate::evidence::SubmissionResult;
use crate::report::html::desk::{self as drawn, QueueItem};
use crate::report::html::{self, Reader};
use crate::suite::AnswerKey;
use crate::text::Problem;
use crate::text::sheet::{squeezed, unaccented};
use crate::web::exchange::{Fields, Refusal, WebAnswer, page, redirect};
use crate::web::guard;

/// The token follows this in an address. A cookie would also go to every other server on this machine.
pub const PREFIX: &str = "/results/";
/// The pages that take a form.
pub const POSTS: [&str; 4] = ["desk", "preview", "item", "undo"];

pub struct Desk {
    token: String,
    seat: Seat,
    class: Mutex<ScoredClass>,
    answer_keys: Mutex<BTreeMap<AnswerKey, String>>,
}

impl Desk {
    pub fn open(folder: Folder, share: MarkingShare, hides_names: bool) -> Result<Self, Problem> {
        let token = guard::new_token().map_err(|error| Problem::new(error.to_string()))?;
        let mut class = ScoredClass::read(&folder, hides_names)?;
        if share != MarkingShare::default() || class.book.shares().iter().any(|(marker, _)| *marker == folder.marker) {
            class.book.take_share(&share)?;
        }
        Ok(Self {
            token,
            seat: Seat::new(folder, share, hides_names),
            class: Mutex::new(class),
            answer_keys: Mutex::default(),
        })
    }

    pub(in crate::web) fn token(&self) -> &str {
        &self.token
    }

    pub(in crate::web) fn has_report(&self) -> bool {
        !self.seat.hides_names
    }

    fn class(&self) -> Result<MutexGuard<'_, ScoredClass>, Problem> {
        let mut class = self.class.lock().unwrap_or_else(PoisonError::into_inner);
        class.refresh(&self.seat.folder).map(|()| class)
    }

    pub(in crate::web) fn post(&self, name: &str, query: &Fields, form: &Fields) -> WebAnswer {
        let mut class = self.class().map_err(|problem| Refusal::from(problem).keeping(form))?;
        posts::answer(&self.seat, &mut class, name, query, form)
    }

    pub(in crate::web) fn answer(&self, name: &str, query: &Fields) -> WebAnswer {
        match name {
            "" => redirect(&format!("{PREFIX}{}/desk", self.token)),
            "desk" => self.desk(query),
            "key" => self.answer_key(query),
            "file" => self.file(query),
            _ if !self.has_report() => {
                Err(Refusal::missing("The reports show names, so they are not served with --hide-names."))
            }
            _ => self.report(name),
        }
    }

    fn desk(&self, query: &Fields) -> WebAnswer {
        let (mut class, part) = (self.class()?, query.get("part").unwrap_or_default());
        if let Some(wanted) = query.get("find") {
            let found = class.results.iter().filter(|result| is_called(result, wanted));
            let found: Vec<QueueItem> = found.filter_map(|result| QueueItem::near(result, part)).collect();
            return match found[..] {
                [only] => redirect(&only.address()),
                _ => page(StatusCode::OK, drawn::found_page(wanted, part, &found, self.has_report())),
            };
        }
        if query.get("submission").is_some() {
            let spot = DeskPlace::in_query(&class, query)?;
            return page(StatusCode::OK, view::draw(&self.seat, &mut class, spot, query, None)?);
        }
        match self.seat.queue(&class).first() {
            Some(item) => redirect(&item.address()),
            None => page(StatusCode::OK, drawn::empty_page(self.has_report())),
        }
    }

    fn answer_key(&self, query: &Fields) -> WebAnswer {
        let rules = self.class()?.book.manifest.rules.clone();
        let key = rules.part(query.required("part")?).and_then(|rule| rule.answer_key);
        let key = key.ok_or_else(|| Refusal::missing("This part has no answer key."))?;
        let mut known = self.answer_keys.lock().unwrap_or_else(PoisonError::into_inner);
        page(StatusCode::OK, known.entry(key).or_insert_with(|| drawn::answer_key(key, &rules.variant())).clone())
    }

    fn file(&self, query: &Fields) -> WebAnswer {
        let class = self.class()?;
        let index = class
            .place_of(query.required("submission")?)
            .ok_or_else(|| Refusal::missing("There is no such submission."))?;
        let (top, veil) = (self.seat.folder.files_of(class.id(index)), self.seat.veil(&class, index));
        drop(class);
        files::send(&top, query, &veil)
    }

    fn report(&self, name: &str) -> WebAnswer {
        let class = self.class()?;
        if name == "index.html" {
            return page(
                StatusCode::OK,
                html::class_page(&class.ledger.results(&class.book), &batch::page_address, Some("desk")),
            );
        }
        let result = class.results.iter().find(|result| batch::page_address(&result.id) == name);
        let result = result.ok_or_else(|| Refusal::missing("These results have no such page."))?;
        let result = SubmissionResult { history: class.book.history_of(&result.id), ..result.clone() };
        page(StatusCode::OK, html::student_page(&class.book.manifest.suite, &result, Reader::Staff { is_served: true }))
    }
}

fn is_called(result: &SubmissionResult, wanted: &str) -> bool {
    let people =
        result.origin.people.iter().flat_map(|person| [&person.name, &person.login, &person.number, &person.email]);
    let known: Vec<String> = people.chain([&result.id]).map(|text| squeezed(&unaccented(text))).collect();
    wanted
        .split([' ', ','])
        .map(|word| squeezed(&unaccented(word)))
        .all(|word| known.iter().any(|text| text.contains(&word)))
}
