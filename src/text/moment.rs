//! Times as LMSs and people write them. 04/05/2026 has two meanings, and is read only beside dates that show which.

use std::fmt;
use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    Exact(Timestamp),
    /// By the course's clocks.
    Local(DateTime),
}

/// In English, German, Portuguese, Spanish, French, Italian and Dutch, without accents.
const MONTHS: [&str; 12] = [
    "january januar janner janeiro enero janvier gennaio januari",
    "february februar fevereiro febrero fevrier febbraio februari",
    "march marz marco marzo mars maart",
    "april abril avril aprile",
    "may maio mayo maggio mei",
    "june juni junho junio juin giugno",
    "july juli julho julio juillet luglio",
    "august agosto aout augustus",
    "september setembro septiembre septembre settembre",
    "october oktober outubro octubre octobre ottobre",
    "november novembro noviembre novembre",
    "december dezember dezembro diciembre decembre dicembre",
];

static FORMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    let time = r"(?:(?:[-t]|,? +|,| +- +)(?:(?:at|um|as|a) )?(?<h>\d\d?)[-:]?(?<min>\d\d)(?:[-:](?<s>\d\d)(?:\.\d+)?)? ?(?:(?<half>[ap]m)|uhr)? ?(?<zone>z|utc|[-+]\d\d(?::?\d\d)?)?)?";
    [
        r"(?<y>\d{4})[-/.](?<m>\d\d?)[-/.](?<d>\d\d?)",
        r"(?:[a-z]+, )?(?<m>[a-z]{3,})\.? (?<d>\d\d?),? (?<y>\d{4})",
        r"(?:[a-z-]+\.?,? )?(?<d>\d\d?)\.?[- ](?:de )?(?<m>[a-z]{3,})\.?,?[- ](?:de )?(?<y>\d{4})",
        r"(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.](?<y>\d{4})",
    ]
    .map(|date| Regex::new(&format!("^{date}{time}$")).expect("a valid pattern"))
});

/// For a date in digits that ends with its year.
#[derive(Clone, Copy, PartialEq)]
enum DateOrder {
    DayFirst,
    MonthFirst,
}

fn month_named(word: &str) -> Option<i8> {
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| names.split(' ').any(|name| name.starts_with(word)));
    months.next().filter(|_| months.next().is_none()).map(|(month, _)| month)
}

impl Moment {
    /// A date alone means the last minute of that day.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_column(&[text])[0]
    }

    /// A date that can be read only one way shows how the others are to be.
    pub fn parse_column(cells: &[impl AsRef<str>]) -> Vec<Option<Self>> {
        let read =
            |cell: &_| [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| Self::read(AsRef::as_ref(cell), order));
        let readings: Vec<[Option<Self>; 2]> = cells.iter().map(read).collect();
        let needs = |order: usize| readings.iter().any(|both| both[order].is_some() && both[1 - order].is_none());
        let settled = (needs(0) != needs(1)).then(|| usize::from(needs(1)));
        let choose = |both: &[Option<Self>; 2]| match *both {
            [Some(one), Some(other)] if one != other => both[settled?],
            [one, other] => one.or(other),
        };
        readings.iter().map(choose).collect()
    }

    fn read(text: &str, order: DateOrder) -> Option<Self> {
        let text = super::sheet::unaccented(&super::tidy(text)).to_lowercase();
        let found = FORMS.iter().find_map(|form| form.captures(&text))?;
        let field = |name: &str| found.name(name).and_then(|digits| digits.as_str().parse::<i8>().ok());
        let [day, month] = if order == DateOrder::DayFirst { ["first", "second"] } else { ["second", "first"] };
        let day = field("d").or_else(|| field(day))?;
        let month = field("m").or_else(|| field(month)).or_else(|| month_named(found.name("m")?.as_str()))?;
        let hour = match (field("h").unwrap_or(23), found.name("half").map(|half| half.as_str())) {
            (hour, None) => hour,
            (hour @ 1..=12, Some(half)) => hour % 12 + if half == "pm" { 12 } else { 0 },
            _ => return None,
        };
        let time = Time::new(hour, field("min").unwrap_or(59), field("s").unwrap_or(0), 0).ok()?;
        let local = Date::new(found["y"].parse().ok()?, month, day).ok()?.to_datetime(time);
        match found.name("zone").map(|zone| zone.as_str().replace("utc", "z")) {
            Some(offset) => format!("{local}{offset}").parse().ok().map(Self::Exact),
            None => Some(Self::Local(local)),
        }
    }

    /// A clause for the message about a time that `parse` refused. A spreadsheet saves dates this way unasked.
    pub fn why_unread(text: &str) -> &'static str {
        static YEAR_LAST: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^\s*\d\d?[-/.]\d\d?[-/.]\d\d").expect("a valid pattern"));
        if YEAR_LAST.is_match(text) { ", since countries order the day and month differently" } else { "" }
    }

    pub fn in_zone(self, zone: &TimeZone) -> Option<jiff::ZonedDateTime> {
        match self {
            Self::Exact(instant) => Some(instant.to_zoned_datetime(zone.clone())),
            Self::Local(local) => local.to_zoned_datetime(zone.clone()).ok(),
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(instant) => instant.fmt(f),
            Self::Local(local) => local.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worksheet_s_time_is_read_in_its_language() {
        for text in [
            "Donnerstag, 16. April 2026, 09:30",
            "quinta-feira, 16 de abril de 2026 às 09:30",
            "quinta, 16 abr. 2026, 09:30",
            "jeudi 16 avril 2026, 09:30",
            "4/16/2026 9:30 AM",
            "16.04.2026 09:30",
        ] {
            assert_eq!(Moment::parse(text).expect(text).to_string(), "2026-04-16T09:30:00");
        }
        assert_eq!(Moment::parse("16 marraskuuta 2026"), None);
    }

    #[test]
    fn one_date_settles_its_column_unless_another_contradicts_it() {
        let first =
            |others: &[&str]| Moment::parse_column(&[&["04/05/2026"], others].concat())[0].map(|at| at.to_string());
        assert_eq!(first(&["4/16/2026"]).as_deref(), Some("2026-04-05T23:59:00"));
        assert_eq!(first(&["16/4/2026"]).as_deref(), Some("2026-05-04T23:59:00"));
        assert_eq!([first(&["4/4/2026", "2026-04-16"]), first(&["4/16/2026", "16/4/2026"])], [None, None]);
    }

    #[test]
    fn each_system_s_form_is_read() {
        let read = |text| Moment::parse(text).map(|moment| moment.to_string()).unwrap_or_default();
        for text in ["2026-04-05-23-41-00", "Apr 5, 2026 1141 PM", "Sunday, 5 April 2026, 11:41 PM", "2026/4/5 23:41"] {
            assert_eq!(read(text), "2026-04-05T23:41:00", "{text}");
        }
        for text in ["2026-04-06 03:41:07.746365000 Z", "2026-04-05T23:41:07-04:00", "2026-04-06T03:41:07Z"] {
            assert_eq!(read(text), "2026-04-06T03:41:07Z", "{text}");
        }
        assert_eq!(read("Apr 6, 2026 1205 AM"), "2026-04-06T00:05:00");
        assert_eq!(read("Apr 6, 2026 926 PM"), "2026-04-06T21:26:00");
        assert_eq!(["2026-04-05 -0400", "2026-04-05 - 04:00"].map(read), ["", "2026-04-05T04:00:00"]);
        assert_eq!(read("2026-04-05"), "2026-04-05T23:59:00");
        assert_eq!(["04/05/2026", "2026-02-30", "2026-04-05 13:00 PM", "2026-04-05 23:59 EST"].map(read), [""; 4]);
    }
}
