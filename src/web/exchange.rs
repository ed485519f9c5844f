//! The fields of a request, and the kinds of answer.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};

use crate::report::html::refusal_page;
use crate::text::{Problem, clip};

pub type WebAnswer = Result<Response, Refusal>;

/// A status, and its cause in words.
pub struct Refusal(pub StatusCode, pub String);

pub fn page(status: StatusCode, html: String) -> WebAnswer {
    Ok((status, Html(html)).into_response())
}

pub fn redirect(address: &str) -> WebAnswer {
    Ok(Redirect::to(address).into_response())
}

impl Refusal {
    pub fn bad(cause: impl Into<String>) -> Self {
        Self(StatusCode::BAD_REQUEST, cause.into())
    }

    /// Shows what a form held, so that it is not lost with the refusal.
    pub fn keeping(self, form: &Fields) -> Self {
        let [points, comment] = ["points", "comment"].map(|name| form.get(name).unwrap_or_default());
        if points.is_empty() && comment.is_empty() {
            self
        } else {
            Self(self.0, format!("Not saved: {}\nYou entered {points}: {comment}", self.1))
        }
    }

    pub fn missing(cause: impl Into<String>) -> Self {
        Self(StatusCode::NOT_FOUND, cause.into())
    }
}

/// A file of the results folder is at fault.
impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(StatusCode::CONFLICT, format!("{problem}\nMend this, then reload the page."))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Html(refusal_page("This page cannot be shown", &self.1))).into_response()
    }
}

/// The fields of an address's query, or of a form.
#[derive(Default)]
pub struct Fields(BTreeMap<String, String>);

impl Fields {
    pub fn parse(encoded: &[u8]) -> Result<Self, Refusal> {
        let fields = serde_urlencoded::from_bytes(encoded);
        fields.map(Self).map_err(|error| Refusal::bad(format!("The fields cannot be read: {error}.")))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The rest of each name that starts so.
    pub fn names_after<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.keys().filter_map(move |name| name.strip_prefix(start))
    }

    pub fn required(&self, name: &str) -> Result<&str, Refusal> {
        self.get(name).ok_or_else(|| Refusal::bad(format!("The field `{name}` is missing.")))
    }

    /// An optional field, which `read` turns into what is `wanted`.
    pub fn read<T>(&self, name: &str, wanted: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Refusal> {
        let refuse = |text: &str| Refusal::bad(format!("`{name}` must be {wanted}, and it is `{}`.", clip(text, 80)));
        self.get(name).map(|text| read(text).ok_or_else(|| refuse(text))).transpose()
    }
}
