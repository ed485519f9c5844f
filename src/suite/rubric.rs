//! What a suite gives the person who marks a written part.

use serde::{Deserialize, Serialize};

const MOST_ITEMS: usize = 100;
const MOST_COMMENT_CHARS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RubricItem {
    pub id: String,
    /// What it adds to the part's full points, and so never more than 0.
    pub points: f64,
    pub comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AnswerKey {
    TreeSizes,
    Operations,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Paper {
    Readme,
    TestCases,
}

impl RubricItem {
    pub fn check(&self) -> Result<(), String> {
        let Self { id, points, comment } = self;
        if comment.trim().is_empty() || comment.chars().count() > MOST_COMMENT_CHARS {
            return Err(format!("an item needs a comment, of at most {MOST_COMMENT_CHARS} characters"));
        }
        let refusal =
            || format!("an item takes points from full marks, so `{id}` must have from -100000 to 0, not {points}");
        (-100_000.0..=0.0).contains(points).then_some(()).ok_or_else(refusal)
    }

    pub fn check_all(items: &[Self]) -> Result<(), String> {
        if items.len() > MOST_ITEMS {
            return Err(format!("it may have at most {MOST_ITEMS} items"));
        }
        for (index, item) in items.iter().enumerate() {
            if item.id.is_empty() || items[..index].iter().any(|earlier| earlier.id == item.id) {
                return Err(format!("each item needs an id of its own, and `{}` is not", item.id));
            }
            item.check()?;
        }
        Ok(())
    }
}
