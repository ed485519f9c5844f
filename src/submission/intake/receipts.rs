//! The files in which an LMS says who handed something in, and when.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde_yaml::Value;

use super::item::Item;
use crate::evidence::Person;
use crate::text::{self, Moment, yaml};

const MOST_RECEIPT_BYTES: u64 = 1 << 20;
const MOST_METADATA_BYTES: u64 = 48 << 20;

fn text_of(item: &Item, limit: u64) -> Option<String> {
    item.read(limit).ok().filter(|bytes| bytes.len() as u64 <= limit).map(|bytes| text::decode(&bytes).0)
}

/// Blackboard's. Its labels are translated, so only the shape of its lines is relied on.
#[derive(Default)]
pub struct Receipt {
    pub person: Person,
    /// The name that each file had, by the name that Blackboard gave it.
    pub original_names: BTreeMap<String, String>,
}

pub fn blackboard(item: &Item) -> Receipt {
    static WHO: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^(.*) \((.+)\)$").expect("a valid pattern"));
    let receipt = text_of(item, MOST_RECEIPT_BYTES).unwrap_or_default();
    let value = |line: &str| line.split_once(':').map(|(_, value)| value.trim().to_owned());
    let first = receipt.lines().next().and_then(value).unwrap_or_default();
    let who = WHO.captures(&first).map(|who| Person { name: who[1].into(), login: who[2].into(), ..Person::default() });
    let listed: Vec<String> = receipt.lines().filter(|line| line.starts_with(['\t', ' '])).filter_map(value).collect();
    let original_names = listed.windows(2).map(|pair| (pair[1].clone(), pair[0].clone())).collect();
    Receipt { person: who.unwrap_or_default(), original_names }
}

/// Sakai's `timestamp.txt`: an ISO instant, or in older versions seventeen digits in UTC.
pub fn sakai(item: &Item) -> Option<Moment> {
    let stamp = text_of(item, MOST_RECEIPT_BYTES)?;
    Moment::parse(&stamp).or_else(|| {
        let digits = stamp.trim().get(..14)?;
        Moment::parse(&format!("{}Z", jiff::civil::DateTime::strptime("%Y%m%d%H%M%S", digits).ok()?))
    })
}

pub type Submitters = BTreeMap<String, (Vec<Person>, Option<Moment>)>;

/// Gradescope's `submission_metadata.yml`. Only two keys are parsed, since the rest holds programs' output, Ruby's
/// aliases and stray end markers.
pub fn gradescope(item: &Item) -> Submitters {
    let metadata = text_of(item, MOST_METADATA_BYTES).unwrap_or_default();
    let (mut wanted, mut id, mut is_wanted) = (BTreeMap::<&str, String>::new(), "", false);
    for line in metadata.lines() {
        if let Some(number) = line.strip_prefix("submission_") {
            id = number.trim_end().trim_end_matches(':');
        }
        if !line.starts_with("   ") && !line.starts_with("  -") {
            is_wanted = line.starts_with("  :submitters:") || line.starts_with("  :created_at:");
        }
        if is_wanted {
            wanted.entry(id).or_default().extend([line, "\n"]);
        }
    }
    let scalar = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    let person = |who: &Value| Person {
        name: scalar(&who[":name"]),
        number: scalar(&who[":sid"]),
        email: scalar(&who[":email"]),
        ..Person::default()
    };
    let entry = |(id, block): (&str, String)| {
        let entry: Value = yaml::parse(&block).ok()?;
        let people = entry[":submitters"].as_sequence()?.iter().map(person).collect();
        Some((id.to_owned(), (people, Moment::parse(&scalar(&entry[":created_at"])))))
    };
    wanted.into_iter().filter_map(entry).collect()
}
