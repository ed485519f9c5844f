//! `OUT/extensions.csv`: who has more time, and how much.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use jiff::tz::TimeZone;
use jiff::{Span, ZonedDateTime};
use regex::Regex;

use crate::evidence::Person;
use crate::gradebook::{Roster, Student, headings};
use crate::text::sheet::Sheet;
use crate::text::{Moment, Problem};

pub const EXTENSIONS: &str = "extensions.csv";

pub struct Extensions {
    pub roster: Roster,
    /// One for each of the roster's students.
    pub grants: Vec<Option<Grant>>,
    /// Grants in rows that name no student.
    pub nameless: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Grant {
    Until(Moment),
    More(Span),
}

impl Extensions {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::of(Roster::sheet_at(path, &[])?)
    }

    pub fn of(sheet: Sheet) -> Result<Self, Problem> {
        let roster = Roster::of(sheet)?;
        let sheet = &roster.sheet;
        let column = sheet.header.column(headings::EXTENSION);
        let column = column.ok_or_else(|| sheet.problem(&sheet.header, "the sheet needs a column `extension`"))?;
        let times = Moment::parse_column(&sheet.rows.iter().map(|row| row.get(column)).collect::<Vec<_>>());
        let grant = |student: &Student| {
            let (row, advice) = (&sheet.rows[student.row], "write \"2 days\", \"36 hours\" or \"2026-04-07 23:59\"");
            let read = |cell: String| {
                let refusal = || format!("`{cell}` is not an extension{}; {advice}", Moment::why_unread(&cell));
                Grant::parse(&cell)
                    .or(times[student.row].map(Grant::Until))
                    .ok_or_else(|| sheet.problem(row, refusal()))
            };
            Some(row.get(column)).filter(|cell| !cell.is_empty()).map(read).transpose()
        };
        let grants = roster.students.iter().map(grant).collect::<Result<_, _>>()?;
        let is_nameless = |index| roster.students.binary_search_by_key(&index, |student| student.row).is_err();
        let cells = sheet.filled().filter(|&(index, _)| is_nameless(index)).map(|(_, row)| row.get(column));
        let nameless = cells.filter(|cell| Grant::parse(cell).is_some()).collect();
        Ok(Self { roster, grants, nameless })
    }

    /// An extension by a name that two of the roster's students have could go to the wrong one.
    pub fn refuse_namesakes(&self, class: &Roster) -> Result<(), Problem> {
        (0..self.grants.len()).try_for_each(|index| {
            self.refuse_if_several(
                index,
                class.namesakes_of(&self.roster.students[index]).map(|student| &student.person),
            )
        })
    }

    /// `matched` are the people whom the sheet's student at `index` could be.
    pub fn refuse_if_several<'a>(
        &self,
        index: usize,
        matched: impl Iterator<Item = &'a Person>,
    ) -> Result<(), Problem> {
        let told = |person: &Person| {
            let key =
                [&person.number, &person.login, &person.email, &person.id].into_iter().find(|key| !key.is_empty());
            key.map(|key| format!("{} ({key})", person.name))
        };
        let (listed, people) = (&self.roster.students[index], BTreeSet::from_iter(matched.filter_map(told)));
        if people.len() < 2 || self.grants[index].is_none() || !listed.is_only_a_name() {
            return Ok(());
        }
        let cause = format!(
            "this could be for {}; add a column `number`, `login` or `submission`",
            Vec::from_iter(people).join(" or ")
        );
        Err(self.roster.sheet.problem(&self.roster.sheet.rows[listed.row], cause))
    }

    pub fn students_missing_from(&self, other: &Self) -> Vec<String> {
        let labels = self.roster.students.iter().map(|student| student.label());
        labels
            .filter(|label| other.roster.students.iter().all(|kept| kept.label() != *label))
            .map(str::to_owned)
            .collect()
    }
}

impl Grant {
    fn parse(cell: &str) -> Option<Self> {
        static LENGTH: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?i)^\+?([0-9]{1,4}) ?(?:(d|days?)|h|hours?)$").expect("a valid pattern"));
        let Some(found) = LENGTH.captures(cell) else { return Moment::parse(cell).map(Self::Until) };
        let count: i64 = found[1].parse().ok()?;
        Some(Self::More(if found.get(2).is_some() { Span::new().days(count) } else { Span::new().hours(count) }))
    }

    pub fn applied_to(self, due: Option<&ZonedDateTime>, zone: &TimeZone) -> Option<ZonedDateTime> {
        match self {
            Self::Until(moment) => moment.in_zone(zone),
            Self::More(span) => due?.checked_add(span).ok(),
        }
    }
}
