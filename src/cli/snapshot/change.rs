//! Shows what a new snapshot changes: answers first, then trees and games, and wording last of all.

use std::sync::LazyLock;

use regex::Regex;

use crate::report;
use crate::suite::{Case, Snapshot, Suite};
use crate::text::{self, counted, one_line};

/// What a line says apart from its words: numbers and marks.
static SUBSTANCE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"-?\d+|\b[XO]+\b").expect("a valid pattern"));

pub struct Change<'a> {
    pub case: &'a Case,
    pub proposed: Snapshot,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    Answers,
    Game,
    Wording,
}

/// The snapshot without its game's text.
fn answers(snapshot: &Snapshot) -> String {
    Snapshot { transcript: Vec::new(), ..snapshot.clone() }.to_string()
}

fn printed(snapshot: &Snapshot) -> impl Iterator<Item = &String> {
    snapshot.transcript.iter().flat_map(|(_, lines)| lines)
}

fn substance(line: &str) -> Vec<&str> {
    SUBSTANCE.find_iter(line).map(|found| found.as_str()).collect()
}

/// The first two lines, old and new, that differ in more than words. In a tree, that is its first changed node.
fn first_difference<'a>(old: &'a Snapshot, new: &'a Snapshot) -> Option<[&'a str; 2]> {
    // The digest of a long tree's middle changes with its wording, so it counts only where all else is the same.
    let is_reworded = printed(old).zip(printed(new)).any(|(old, new)| old != new && !Snapshot::is_fold(old));
    let telling = |snapshot: &'a Snapshot| {
        let lines = printed(snapshot)
            .filter(move |line| !(substance(line).is_empty() || is_reworded && Snapshot::is_fold(line)));
        lines.map(String::as_str).chain([""])
    };
    telling(old).zip(telling(new)).find(|(old, new)| substance(old) != substance(new)).map(Into::into)
}

impl Change<'_> {
    fn extent(&self) -> Extent {
        match &self.case.snapshot {
            Ok(old) if answers(old) == answers(&self.proposed) => {
                first_difference(old, &self.proposed).map_or(Extent::Wording, |_| Extent::Game)
            }
            _ => Extent::Answers,
        }
    }
}

/// Each group takes one decision. Changes of wording are one group, and the last.
pub fn grouped(mut changes: Vec<Change>) -> Vec<Vec<Change>> {
    changes.sort_by_cached_key(Change::extent);
    let reworded = changes.split_off(changes.partition_point(|change| change.extent() != Extent::Wording));
    changes.into_iter().map(|change| vec![change]).chain((!reworded.is_empty()).then_some(reworded)).collect()
}

pub fn describe(suite: &Suite, group: &[Change]) -> String {
    let Some(change @ Change { case, proposed }) = group.first() else { return String::new() };
    let (name, stored) =
        (one_line(&case.name), suite.source.snapshot_text(&case.name).unwrap_or_default().replace("\r\n", "\n"));
    let diff = |old: &str, new: &str, most| text::clip_lines(&report::diff(old, new), most, 2);
    if change.extent() == Extent::Wording {
        let example = diff(&stored, &proposed.to_string(), 10);
        return format!(
            "Only the wording changes in {}, such as {name}:\n{example}\n\n",
            counted(group.len(), "snapshot")
        );
    }
    let state = match &case.snapshot {
        _ if stored.is_empty() => "has no snapshot".to_owned(),
        Err(problem) => format!("cannot be used: {}", one_line(&problem.to_string())),
        Ok(_) if change.extent() == Extent::Answers => "has other answers".to_owned(),
        Ok(_) => "has the same answers".to_owned(),
    };
    let old_answers: String =
        stored.lines().take_while(|line| !line.starts_with(['<', '>'])).map(|line| format!("{line}\n")).collect();
    let mut shown =
        format!("{name} {state}\n{}\n", diff(&old_answers, &answers(proposed), 60).trim_end()).replace("\n\n", "\n");
    if let Some([old, new]) = case.snapshot.as_ref().ok().and_then(|old| first_difference(old, proposed)) {
        let has_tree = proposed.turns.iter().any(|(_, facts)| facts.nodes.is_some());
        let what = if has_tree { "The first node or move" } else { "The first line" };
        shown += &format!(
            "{what} that differs in its game:\n{}\n",
            diff(&format!("{old}\n"), &format!("{new}\n"), 4).trim_end()
        );
    }
    shown + "\n"
}
