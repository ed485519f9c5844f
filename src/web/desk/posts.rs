//! The desk's changes: a mark, a rubric's item and an undo, and the preview of a mark.

use axum::http::StatusCode;

use super::form::{DeskPlace, MarkForm};
use super::state::{ScoredClass, Seat};
use super::view::{self, Unsaved, item_at};
use crate::batch::MarkError;
use crate::report::html::desk as drawn;
use crate::suite::RubricItem;
use crate::text;
use crate::web::exchange::{Fields, Refusal, WebAnswer, page, redirect};

pub fn answer(seat: &Seat, class: &mut ScoredClass, name: &str, query: &Fields, fields: &Fields) -> WebAnswer {
    let spot = DeskPlace::in_query(class, query)?;
    let done = match name {
        "desk" => return save(seat, class, spot, MarkForm::read(fields, spot)?),
        "preview" => return page(StatusCode::OK, preview(class, spot, &MarkForm::read(fields, spot)?)),
        "undo" => class.book.undo(fields.required("time")?),
        _ => {
            let part = item_at(class, spot).part.id.clone();
            item_in(fields).and_then(|item| class.book.save_item(&part, item))
        }
    };
    match done {
        Ok(time) => {
            after_a_change(seat, class)?;
            redirect(&with_query(&item_at(class, spot).address(), &[("done", &time)]))
        }
        Err(error) => refuse(seat, class, spot, error, None),
    }
}

fn save(seat: &Seat, class: &mut ScoredClass, spot: DeskPlace, form: MarkForm) -> WebAnswer {
    let asked = form.new_mark(class).and_then(|new| Ok((form.targets(class)?, new)));
    let is_adjustment = form.has("adjustment");
    let time = match asked.and_then(|(targets, new)| class.book.save(&targets, new.as_ref(), &form.reason())) {
        Ok(time) => time,
        Err(error) if is_adjustment => {
            let entered = format!("{error}. You entered {}: {}", form.draft.points, form.draft.comment);
            return refuse(seat, class, spot, MarkError::Invalid(entered), None);
        }
        Err(error) => return refuse(seat, class, spot, error, Some(form.draft)),
    };
    after_a_change(seat, class)?;
    let item = item_at(class, spot);
    if is_adjustment {
        return redirect(&with_query(&item.address(), &[("done", &time)]));
    }
    let next = seat.queue(class).next_open(Some(item)).filter(|_| !form.has("clear")).unwrap_or(item);
    redirect(&with_query(
        &next.address(),
        &[("saved", &item.result.id), ("saved-part", &item.part.id), ("done", &time)],
    ))
}

fn after_a_change(seat: &Seat, class: &mut ScoredClass) -> Result<(), Refusal> {
    seat.publisher.after_a_save(class.results.len());
    Ok(class.refresh(&seat.folder)?)
}

fn refuse(
    seat: &Seat,
    class: &mut ScoredClass,
    spot: DeskPlace,
    error: MarkError,
    draft: Option<drawn::MarkDraft>,
) -> WebAnswer {
    let status = if matches!(error, MarkError::Invalid(_)) { StatusCode::BAD_REQUEST } else { StatusCode::CONFLICT };
    page(
        status,
        view::draw(seat, class, spot, &Fields::default(), Some(Unsaved { draft, cause: format!("{error}.") }))?,
    )
}

fn with_query(address: &str, fields: &[(&str, &str)]) -> String {
    format!("{address}&{}", serde_urlencoded::to_string(fields).unwrap_or_default())
}

fn item_in(fields: &Fields) -> Result<RubricItem, MarkError> {
    let [id, off, comment] =
        ["item", "off", "comment"].map(|name| fields.get(name).unwrap_or_default().trim().to_owned());
    let refusal = || {
        MarkError::Invalid(format!(
            "the points off must be a number, not `{}`. You entered: {comment}",
            text::clip(&off, 40)
        ))
    };
    Ok(RubricItem { id, points: crate::grade::rounded(-text::sheet::number(&off).ok_or_else(refusal)?.abs()), comment })
}

fn preview(class: &ScoredClass, spot: DeskPlace, form: &MarkForm) -> String {
    let drawn = || {
        let (part, others) = (form.part(class), form.targets(class)?.len() - 1);
        let mark = class.book.worth(&part, &form.new_mark(class)?.unwrap_or_default())?;
        let after = class.score(spot.submission, &class.marks[spot.submission].with(&part, mark.clone()));
        Ok::<_, MarkError>(drawn::preview(&class.results[spot.submission], &after, &mark, others))
    };
    if form.is_blank() {
        String::new()
    } else {
        drawn().unwrap_or_else(|error| drawn::refused_preview(&format!("{error}.")))
    }
}
