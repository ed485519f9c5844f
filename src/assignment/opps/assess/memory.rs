//! Judges Part III's `memory`. Each of its rules earns its share as a whole.

use super::arrays::View;
use super::games::entries;
use super::games::memory_cleared;
use crate::assignment::common::game::PlayedCase;
use crate::assignment::common::stops;
use crate::assignment::opps::names::Name;
use crate::assignment::opps::observation::{Calls, MemoryEntry, Planted, Recall, with_mover};
use crate::assignment::opps::observe::CaseRecall;
use crate::assignment::opps::part;
use crate::assignment::opps::rules::Opps;
use crate::evidence::{Check, Code, Comparison, Finding};
use crate::game::Square;
use crate::suite::Case;

fn rule(case: &Case, group: &str, wrong: Option<Finding>) -> Check {
    case.label(Check { group: Some(group.to_owned()), ..Check::unless(part::MEMORY, wrong) })
}

pub fn recall(opps: &Opps, CaseRecall { case, recall }: &CaseRecall) -> Vec<Check> {
    let recall = match recall {
        Ok(recall) => recall,
        Err(trouble) => {
            return vec![case.label(Check {
                group: Some("repeat".to_owned()),
                ..stops::trouble(part::MEMORY, opps.names.of(Name::MakeMove), trouble)
            })];
        }
    };
    let judged = |group, wrong: Option<Finding>| rule(case, group, wrong.map(|finding| finding.at(&recall.position)));
    let Some(entry) = recall.after_new.last().filter(|_| recall.after_new.len() > recall.at_start) else {
        let message =
            opps.words("After scoring a new board, {makeMove} should add one {BoardState} for it to `{memory}`, and it added none.");
        let never = |group| judged(group, Some(Finding::new(Code::MemoryNeverWritten, &message)));
        return ["new", "stored", "repeat", "planted", "mover", "kept"].map(never).to_vec();
    };
    let wrong_state = misfiled(opps, recall, entry);
    let is_misfiled = wrong_state.is_some();
    let stored = wrong_state.or_else(|| altered(opps, recall, entry));
    let mut checks = vec![
        judged("new", miscounted(opps, recall)),
        judged("stored", stored),
        judged("repeat", repeated(opps, recall, is_misfiled)),
    ];
    // A program that cannot choose a move from any arrays says nothing of which ones it used.
    let telling =
        recall.planted.filter(|planted| planted.played == Some(planted.target) || follows(entry, planted.usual));
    checks.extend(telling.map(|planted| judged("planted", unheeded(opps, planted))));
    checks.extend(recall.other_mover.map(|added| {
        let message = "The same board with the other mover was taken for a known state. Compare whole state strings, the mover included.";
        judged("mover", (added == 0).then(|| Finding::new(Code::MemoryIgnoresMover, message)))
    }));
    checks
}

fn miscounted(opps: &Opps, recall: &Recall) -> Option<Finding> {
    let added = recall.after_new.len() - recall.at_start;
    (added != 1).then(|| {
        Finding::new(Code::MemoryEntryCount, opps.words("One new board should add one entry to `{memory}`."))
            .with_texts("1 new entry", format!("{added} new entries"))
    })
}

/// Which field is the state is a guess, so the entry is wrong only if none of them holds it.
fn misfiled(opps: &Opps, recall: &Recall, entry: &MemoryEntry) -> Option<Finding> {
    let state = recall.state.as_ref().filter(|&state| !entry.texts.contains(state))?;
    if with_mover(state, recall.position.mover).is_some_and(|whole| entry.texts.contains(&whole)) {
        return None;
    }
    let message =
        opps.words("The entry's {TTTState} should be the state that was scored, taken before the move is made.");
    let held = crate::text::clip(entry.texts.first().map_or("null", String::as_str), 2000);
    Some(Finding::new(Code::MemoryWrongState, message).with_texts(format!("{state:?}"), format!("{held:?}")))
}

fn altered(opps: &Opps, recall: &Recall, entry: &MemoryEntry) -> Option<Finding> {
    let is_kept = |later: &MemoryEntry| later.texts.first() == entry.texts.first() && later.arrays == entry.arrays;
    let message = opps
        .words("Scoring another board changed an earlier entry. Give each entry a new {BoardState} and new arrays.");
    (!recall.after_another.iter().any(is_kept)).then(|| Finding::new(Code::MemoryEntryChanged, message))
}

/// A right search cannot find an entry that is filed under another state.
fn repeated(opps: &Opps, recall: &Recall, is_misfiled: bool) -> Option<Finding> {
    let advice = if is_misfiled { "" } else { " Search it first, and compare the strings with {equality}." };
    let message = opps.words(&format!("The same board was scored twice, and `{{memory}}` grew again.{advice}"));
    let grew = || {
        Finding::new(Code::MemoryNeverRead, message)
            .with_texts(entries(recall.after_new.len()), entries(recall.after_repeat))
    };
    (recall.after_repeat != recall.after_new.len()).then(grew)
}

/// Whether this is a best square by the entry's arrays, where those can be seen.
fn follows(entry: &MemoryEntry, played: Option<Square>) -> bool {
    let Some(sum) = entry.arrays.as_ref().map(|arrays| arrays.sum()) else { return true };
    played.is_some_and(|played| sum.at(played) == sum.cells().map(|(_, value)| value).max())
}

fn unheeded(opps: &Opps, Planted { target, played, usual }: Planted) -> Option<Finding> {
    let symptom = format!("The entry for this board was changed to favour {target}, and the move did not follow.");
    let finding = if played == usual {
        let advice = opps.words("When the state is found in `{memory}`, use its arrays.");
        Finding::new(Code::MemoryNeverRead, format!("{symptom} {advice}"))
    } else {
        Finding::new(Code::WrongMove, symptom)
    };
    (played != Some(target)).then(|| finding.comparing(Comparison::Move { expected: vec![target], actual: played }))
}

/// What is stored must be what the move was chosen from. Whether those arrays are right is Part II's affair.
pub fn stored_arrays(all: &[&Calls], view: Option<View>) -> Option<Check> {
    let filed = || all.iter().filter(|calls| calls.playable && calls.stored.is_some());
    let differs = |calls: &Calls| match view {
        Some(View::Memory) => false,
        Some(view) => view.arrays(calls) != View::Memory.arrays(calls),
        None => !View::Memory.explains(calls),
    };
    let has_moved = |calls: &Calls| calls.moved.as_ref().is_ok_and(|moved| moved.board != calls.position.board);
    let Some(Calls { case, position, .. }) = filed().find(|calls| has_moved(calls) && differs(calls)) else {
        return filed().next().map(|calls| rule(calls.case, "stored", None));
    };
    let finding = match view {
        Some(View::MemorySwapped) => {
            Finding::new(Code::MemoryArraysSwapped, "The stored arrays are right, and each is in the other's field.")
        }
        _ => Finding::new(
            Code::MemoryWrongArrays,
            "The arrays stored for this state are not the ones that its move was chosen from.",
        ),
    };
    Some(rule(case, "stored", Some(finding.at(position))))
}

/// None where the game had no `C`, or nothing was remembered before it.
pub fn kept_by_restart(opps: &Opps, PlayedCase { case, recording }: &PlayedCase) -> Option<Check> {
    let telling = recording
        .restarts
        .iter()
        .filter(|restart| restart.remembered_before > Some(0) && restart.remembered_after.is_some());
    let restart = telling.min_by_key(|restart| restart.forgetting().is_none())?;
    Some(rule(case, "kept", memory_cleared(opps, restart).map(|finding| finding.at(&restart.before))))
}
