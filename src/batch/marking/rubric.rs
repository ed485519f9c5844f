//! A part's rubric: the suite's items, as the journal has added to them and changed them.

use super::entry::{GivenMark, JournalEntry, Matter};
use super::journal::Journal;
use super::sheet::normal;
use crate::evidence::PersonsMark;
use crate::suite::{PartRule, RubricItem};

pub struct Rubric {
    pub items: Vec<RubricItem>,
    max: f64,
    /// Each item that two markers changed differently, and both sides in words.
    pub disputes: Vec<(String, String)>,
}

impl Rubric {
    pub fn of(rule: &PartRule, journal: &Journal) -> Self {
        let mut rubric = Self { items: rule.rubric.clone(), max: rule.points, disputes: Vec::new() };
        let is_own = |matter: &&Matter| matches!(matter, Matter::Item { part, .. } if *part == rule.id);
        let mut changed: Vec<&Matter> = journal.matters_from(Matter::item(&rule.id, "")).take_while(is_own).collect();
        // An item keeps its place, and so its key, when others are added.
        changed.sort_by_key(|matter| journal.about(matter).map(|entry| &entry.time).min());
        changed.into_iter().for_each(|matter| rubric.take_in(&journal.heads(matter)));
        rubric
    }

    fn take_in(&mut self, heads: &[&JournalEntry]) {
        let Some(item) = heads.iter().find_map(|head| head.item()) else { return };
        if heads.iter().any(|head| head.item() != Some(item)) {
            let side = |head: &&JournalEntry| match head.item() {
                Some(item) => format!("{} made it {} ({})", head.author(), item.points, item.comment),
                None => format!("{} took the change back", head.author()),
            };
            self.disputes.push((item.id.clone(), heads.iter().map(side).collect::<Vec<_>>().join("; ")));
        }
        match self.items.iter_mut().find(|known| known.id == item.id) {
            Some(known) => *known = item.clone(),
            None => self.items.push(item.clone()),
        }
    }

    pub fn item(&self, id: &str) -> Option<&RubricItem> {
        self.items.iter().find(|item| item.id == id)
    }

    /// The items' comments, a line each.
    pub fn words(&self, ids: &[String]) -> String {
        let line = |item: &RubricItem| match item.points {
            0.0 => format!("{}\n", item.comment),
            points => format!("{} ({points})\n", item.comment),
        };
        ids.iter().filter_map(|id| self.item(id)).map(line).collect()
    }

    /// The error says why these items give no mark.
    pub fn apply(&self, ids: &[String], note: &str) -> Result<PersonsMark, String> {
        let worth = |id: &String| match (self.item(id), self.disputes.iter().find(|(disputed, _)| disputed == id)) {
            (None, _) => Err(format!("it uses the item `{id}`, which the rubric no longer has")),
            (_, Some((_, sides))) => Err(format!("it uses an item on which markers differ: {sides}")),
            (Some(item), None) => Ok(item.points),
        };
        let points = self.max + ids.iter().map(worth).sum::<Result<f64, _>>()?;
        Ok(normal(points.max(0.0), &(self.words(ids) + note)))
    }

    pub fn worth_of(&self, mark: &GivenMark) -> Result<PersonsMark, String> {
        if mark.items.is_empty() { Ok(mark.shown.clone()) } else { self.apply(&mark.items, &mark.note) }
    }
}
