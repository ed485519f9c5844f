//! What a posted mark asks for.

use super::state::ScoredClass;
use crate::batch::{MarkError, NewMark, SeenPart};
use crate::evidence::{PersonsMark, SubmissionResult};
use crate::grade::{ADJUSTMENT, REST};
use crate::report::html::desk::{MarkDraft, rest_stands_for};
use crate::text::{self, clip};
use crate::web::exchange::{Fields, Refusal};

/// A part of a submission, by their places.
#[derive(Clone, Copy)]
pub struct DeskPlace {
    pub submission: usize,
    pub part: usize,
}

pub struct MarkForm<'a> {
    fields: &'a Fields,
    spot: DeskPlace,
    seen: Option<PersonsMark>,
    pub draft: MarkDraft,
}

impl DeskPlace {
    pub fn named(class: &ScoredClass, id: &str, part: &str) -> Result<Self, Refusal> {
        let find = |submission: usize| {
            Some(Self { submission, part: class.results[submission].parts.iter().position(|own| own.id == part)? })
        };
        let absent =
            || Refusal::missing(format!("There is no part `{}` of a submission `{}`.", clip(part, 80), clip(id, 80)));
        class.place_of(id).and_then(find).ok_or_else(absent)
    }

    pub fn in_query(class: &ScoredClass, query: &Fields) -> Result<Self, Refusal> {
        Self::named(class, query.required("submission")?, query.required("part")?)
    }

    /// The others who have a finding with this code in this part, and no mark for it.
    pub fn unmarked_with(self, class: &ScoredClass, code: &str) -> Vec<usize> {
        let has_it = |result: &SubmissionResult| {
            let part = &result.parts[self.part];
            part.mark.is_none()
                && result.disputed_marks.is_empty()
                && !result.origin.superseded
                && part.findings.iter().any(|finding| finding.code.to_string() == code)
        };
        (0..class.results.len()).filter(|&index| index != self.submission && has_it(&class.results[index])).collect()
    }
}

impl<'a> MarkForm<'a> {
    pub fn read(fields: &'a Fields, spot: DeskPlace) -> Result<Self, Refusal> {
        let seen = serde_json::from_str(fields.required("seen")?)
            .map_err(|_| Refusal::bad("The form is damaged. Reload the desk, and enter the mark again."))?;
        let draft = MarkDraft {
            points: fields.required("points")?.to_owned(),
            comment: fields.get("comment").unwrap_or_default().replace("\r\n", "\n"),
            items: fields.names_after("item-").map(str::to_owned).collect(),
        };
        Ok(Self { fields, spot, seen, draft })
    }

    pub fn has(&self, field: &str) -> bool {
        self.fields.get(field).is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.draft.points.trim().is_empty() && self.draft.items.is_empty()
    }

    pub fn reason(&self) -> String {
        clip(self.fields.get("reason").unwrap_or_default().trim(), 500)
    }

    /// The name that the mark is filed under.
    pub fn part(&self, class: &ScoredClass) -> String {
        let own = &class.results[self.spot.submission].parts[self.spot.part].id;
        (if self.has("rest") {
            REST
        } else if self.has("adjustment") {
            ADJUSTMENT
        } else {
            own
        })
        .to_owned()
    }

    /// None where the mark is to be cleared.
    pub fn new_mark(&self, class: &ScoredClass) -> Result<Option<NewMark>, MarkError> {
        let (MarkDraft { points, comment, items }, part) = (&self.draft, self.part(class));
        let (typed, invalid) = (text::sheet::number(points.trim()), |cause: String| Err(MarkError::Invalid(cause)));
        let mut new = NewMark { points: typed.unwrap_or_default(), comment: comment.clone(), items: items.clone() };
        match typed {
            _ if self.has("clear") => return Ok(None),
            _ if self.has("rest") => return Ok(Some(NewMark { comment: new.comment, ..NewMark::default() })),
            None if self.is_blank() => return invalid("the points must be a number, and none was entered".to_owned()),
            None if !points.trim().is_empty() => {
                return invalid(format!("the points must be a number, not `{}`", clip(points, 40)));
            }
            _ => {}
        }
        let rubric = class.book.rubric_of(&part);
        new.items.sort_by_key(|id| rubric.iter().position(|item| item.id == *id));
        let worth = class.book.worth(&part, &new)?.points;
        match typed {
            Some(typed) if !items.is_empty() && typed != worth => {
                invalid(format!("the ticked items give {worth}, and the points say {typed}; keep one or the other"))
            }
            _ => Ok(Some(new)),
        }
    }

    /// The submission itself, and then each other that is to get the same mark.
    pub fn targets(&self, class: &ScoredClass) -> Result<Vec<SeenPart>, MarkError> {
        let (part, own) = (self.part(class), self.spot.submission);
        let mut seen = self.seen.clone();
        if let Some(offered) = self.fields.get("rest") {
            let result = &class.results[own];
            let is_as_offered = offered == "yes" || offered == rest_stands_for(result).join(",");
            if !is_as_offered || result.parts[self.spot.part].mark != seen {
                return Err(MarkError::Conflict("some of these parts have been marked or graded meanwhile".to_owned()));
            }
            seen = class.book.mark_now(class.id(own), REST);
        }
        let target = |index: usize, mark, files: Option<&str>| SeenPart {
            id: class.id(index).to_owned(),
            part: part.clone(),
            mark,
            files: files.map(str::to_owned),
        };
        let others = if self.has("clear") || self.has("rest") { Vec::new() } else { self.others(class)? };
        let others =
            others.into_iter().map(|index| target(index, None, Some(&class.results[index].origin.files_digest)));
        Ok([target(own, seen, self.fields.get("files"))].into_iter().chain(others).collect())
    }

    fn others(&self, class: &ScoredClass) -> Result<Vec<usize>, MarkError> {
        let mut others =
            self.fields.get("finding").map(|code| self.spot.unmarked_with(class, code)).unwrap_or_default();
        for id in self.fields.get("also").unwrap_or_default().split(',').map(str::trim).filter(|id| !id.is_empty()) {
            match class.place_of(id) {
                Some(index) if index == self.spot.submission || others.contains(&index) => {}
                Some(index) if class.results[index].parts[self.spot.part].mark.is_none() => others.push(index),
                Some(_) => return Err(MarkError::Invalid(format!("`{id}` has a mark for this part already"))),
                None => return Err(MarkError::Invalid(format!("there is no submission `{}`", clip(id, 80)))),
            }
        }
        Ok(others)
    }
}
