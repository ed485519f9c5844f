//! One key of `suite.yaml` with a new value, and the file with that change made.

use std::fmt;

use serde_json::{Map, Value};

use crate::text::{Problem, yaml};

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// Such as `game.goal`.
    key: String,
    /// Null takes the key out.
    value: Value,
}

impl Setting {
    pub fn new(key: &str, value: impl Into<Value>) -> Self {
        Self { key: key.to_owned(), value: value.into() }
    }

    pub fn removed(key: &str) -> Self {
        Self::new(key, Value::Null)
    }

    /// Each top-level key of a file.
    pub fn all_in(text: &str) -> Result<Vec<Self>, Problem> {
        Ok(yaml::parse::<Map<String, Value>>(text)?.into_iter().map(|(key, value)| Self { key, value }).collect())
    }

    /// The file with the lines of this setting's top-level key written anew. All else, comments included, stays.
    pub fn applied_to(&self, text: &str) -> Result<String, Problem> {
        let (mut whole, steps): (Value, Vec<&str>) = (yaml::parse(text)?, self.key.split('.').collect());
        let mut place = &mut whole;
        for step in &steps {
            if !place.is_object() {
                *place = Map::new().into();
            }
            place = &mut place[step];
        }
        *place = self.value.clone();
        let block =
            without_nulls(whole[steps[0]].take()).map(|value| yaml::block(steps[0], &value)).unwrap_or_default();
        Ok(yaml::with_block(text, steps[0], &block))
    }
}

fn without_nulls(value: Value) -> Option<Value> {
    let Value::Object(fields) = value else { return Some(value).filter(|value| !value.is_null()) };
    let kept: Map<_, _> = fields.into_iter().filter_map(|(key, value)| Some((key, without_nulls(value)?))).collect();
    (!kept.is_empty()).then(|| kept.into())
}

/// `KEY=VALUE`, with the value in YAML.
impl std::str::FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, value) = text
            .split_once('=')
            .filter(|(key, _)| !key.trim().is_empty())
            .ok_or("expected KEY=VALUE, such as game.goal=avoid")?;
        // A blank such as `*` or `-` means something else to YAML.
        let read = yaml::parse::<Map<String, Value>>(&format!("value: {value}"))
            .ok()
            .and_then(|mut read| read.remove("value"));
        Ok(Self::new(key.trim(), read.filter(|read| !read.is_null()).unwrap_or_else(|| value.trim().into())))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Null => write!(f, "no `{}`", self.key),
            Value::String(word) if word.chars().all(char::is_alphanumeric) => write!(f, "`{}: {word}`", self.key),
            value => write!(f, "`{}: {value}`", self.key),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_key_that_is_set_is_written_anew() {
        let text = "# Mine.\nversion: 1\ngame:\n  run: 3\n\n# Few.\nhidden:\n- exam\ngenerated: 2";
        let set = |setting: &str| setting.parse::<Setting>().unwrap().applied_to(text).unwrap();
        assert_eq!(
            set("game.goal=avoid"),
            "# Mine.\nversion: 1\ngame:\n  goal: avoid\n  run: 3\n\n# Few.\nhidden:\n- exam\ngenerated: 2\n"
        );
        assert!(set("hidden=[]").ends_with("# Few.\nhidden: []\ngenerated: 2\n"));
        assert!(set("opps.blank=*").ends_with("generated: 2\nopps:\n  blank: '*'\n"));
        assert!(!Setting::removed("game.run").applied_to(text).unwrap().contains("game"));
    }
}
